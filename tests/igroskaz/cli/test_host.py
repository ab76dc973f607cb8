import socket

from tests import needs
from tests.igroskaz.party import eventually
from tests.igroskaz.program import LOOPBACK, deaf_host, hosting, run


def refusal(*arguments):
    """The one line with which the program refuses to host."""
    result = run(*LOOPBACK, "--lang", "en", *arguments)
    assert (result.returncode, result.stdout) == (2, "")
    [line] = result.stderr.splitlines()
    return line


def test_a_busy_port_is_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        line = refusal("--mic", "none", "--port", port, "--data-dir", tmp_path)
    assert f"Port {port} is already in use" in line


def test_a_missing_recording_is_one_line(tmp_path):
    assert "gone.wav" in refusal("--audio", tmp_path / "gone.wav", "--data-dir", tmp_path)


def test_an_unknown_microphone_is_one_line(tmp_path):
    line = refusal("--mic", "Golden Horn", "--data-dir", tmp_path)
    assert "Golden Horn" in line or "PortAudio" in line


def test_an_unknown_flag_is_one_line():
    assert "--loud" in refusal("--loud")


def test_a_failed_download_leaves_the_pages_served_and_says_why(tmp_path):
    with deaf_host(tmp_path) as host:
        table = host.room()
        problem = eventually(lambda: table.view()["live"]["problem"], 120)
        assert "\n" not in problem
        assert host.http.get("/health").json() == {"ready": False}


def test_a_recording_of_a_real_voice_is_written_into_the_tale(tmp_path):
    recording = needs.shared("speech/ru/festvox_0176.flac")
    with hosting(tmp_path, "--audio", recording) as host:
        assert host.http.get("/").status_code == 200
        table, *_ = host.game("Петя", "Лена", lang="ru")

        def told():
            return " ".join(e["text"] for e in table.view()["tale"] if e["type"] == "phrase")

        eventually(lambda: "старичок" in told().lower(), 240)
