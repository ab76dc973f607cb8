import json
import subprocess
import sys


def match(data, *arguments):
    command = [sys.executable, "-m", "igroskaz", "match", "--json", *arguments]
    output = subprocess.run(command, input=data, capture_output=True, check=True).stdout
    return [json.loads(line) for line in output.splitlines()]


def test_each_line_gets_one_answer_even_a_blank_or_undecodable_one():
    data = "\ufeffПрилетела синичка.\r\n\n".encode() + b"\xff\xfe\n" + "Перебиваю!".encode()
    bird, blank, broken, command = match(data, "--lang", "ru", "--cards", "птица")
    assert bird["text"] == "Прилетела синичка."
    assert [(each["card"], each["words"]) for each in bird["mentions"]] == [("Птица", "синичка")]
    assert blank == {"text": "", "mentions": [], "command": None}
    assert broken["mentions"] == command["mentions"] == []
    assert command["command"]["command"] == "interrupt"


def test_utf16_from_a_windows_tool_is_read():
    (line,) = match("A sparrow came.\r\n".encode("utf-16"), "--lang", "en", "--keywords")
    assert "Bird" in [each["card"] for each in line["mentions"]]
