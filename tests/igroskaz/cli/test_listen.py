"""`igroskaz listen` with the real networks."""

import json

import numpy as np
import pytest
from rapidfuzz.distance import Levenshtein

from igroskaz.cli.main import main
from scripts.eval.speech import words_of
from scripts.eval.tsv import read_rows
from tests import needs
from tests.sound import read, silence, speech, spoken, write_wav
from voice.pipeline import networks
from voice.sound.frames import FRAME_SECONDS


@pytest.fixture
def listen(recogniser, monkeypatch, capsys):
    monkeypatch.setattr(networks, "load_recogniser", lambda model: recogniser)

    def listen(*arguments, status=0):
        assert main(["listen", "--json", *map(str, arguments)]) == status
        output = capsys.readouterr()
        listen.errors = output.err.splitlines()
        return [json.loads(line) for line in output.out.splitlines()]

    return listen


def of_type(events, kind):
    return [event for event in events if event["type"] == kind]


def test_narration_and_a_command_give_the_events_of_the_contract(listen, tmp_path):
    sound = spoken("ru", 0.5, "Старик пошёл в тёмный лес.", 1.5, "Браво!", 1)
    path = write_wav(tmp_path / "tale.wav", sound)
    mention, phrase, _, command = listen(path, "--lang", "ru", "--cards", "Лес,Птица")
    assert mention == {
        "file": str(path),
        "at": phrase["at"],
        "type": "mention",
        "card": "Лес",
        "words": "лес",
        "speaker": None,
    }
    assert 0.5 - FRAME_SECONDS < phrase["start"] < phrase["end"] < phrase["at"] < command["at"]
    assert set(command) == {
        "file",
        "at",
        "type",
        "command",
        "player",
        "amount",
        "card",
        "choice",
        "speaker",
    }
    assert (command["command"], command["amount"], command["card"]) == ("applaud", 1, None)


def test_the_card_in_a_command_is_no_mention(listen, tmp_path):
    path = write_wav(tmp_path / "lay.wav", spoken("en", "I play the card Forest."))
    events = listen(path, "--lang", "en", "--cards", "Forest")
    assert [event["type"] for event in events] == ["phrase", "command"]
    assert (events[1]["command"], events[1]["card"]) == ("lay", "Forest")


def test_in_real_time_events_are_stamped_by_the_wall_clock(listen, tmp_path):
    path = write_wav(tmp_path / "tale.wav", spoken("en", 1, "A bird sat on the roof."))
    events = listen(path, "--lang", "en", "--cards", "Bird", "--realtime")
    (mention,), (phrase,) = of_type(events, "mention"), of_type(events, "phrase")
    assert 1 < phrase["start"] < mention["at"] <= phrase["at"]


@pytest.mark.parametrize("gain", [0.01, 30])
def test_a_quiet_voice_and_a_clipped_one_are_both_heard(listen, tmp_path, gain):
    sound = np.clip(spoken("en", "The king rode into the forest.") * gain, -1, 1)
    events = listen(write_wav(tmp_path / "tale.wav", sound), "--lang", "en", "--cards", "Forest")
    assert of_type(events, "mention")


@pytest.mark.parametrize(("lang", "most_errors"), [("ru", 0.2), ("en", 0.12)])
def test_real_speech_that_outlasts_the_window_is_heard_whole(listen, lang, most_errors):
    folder = needs.shared("speech")
    rows = read_rows(folder / "clips.tsv")
    clips = [row for row in rows if row["lang"] == lang and float(row["seconds"]) > 10][:4]
    assert len(clips) == 4, "one clip has too few words to give a rate of errors"
    events = listen(*(folder / clip["file"] for clip in clips), "--lang", lang, "--cards", "Dragon")
    said = words_of(" ".join(clip["text"] for clip in clips))
    heard = words_of(" ".join(event["text"] for event in of_type(events, "phrase")))
    assert Levenshtein.distance(said, heard) <= most_errors * len(said)
    gaps = Levenshtein.opcodes(said, heard)
    lost_or_doubled = (abs((g.src_end - g.src_start) - (g.dest_end - g.dest_start)) for g in gaps)
    assert max(lost_or_doubled) <= 2
    assert not of_type(events, "command")


@pytest.mark.parametrize("lang", ["ru", "en"])
def test_noise_gives_no_command_no_mention_and_hardly_a_phrase(listen, lang):
    clips = sorted(needs.shared("noise").glob("*.flac"))
    kinds = [event["type"] for event in listen(*clips, "--lang", lang, "--players", "Lena,Peter")]
    assert set(kinds) <= {"phrase"}
    assert len(kinds) <= len(clips) / 20


@pytest.mark.parametrize(("lang", "word"), [("ru", "Браво!"), ("en", "Bravo!")])
def test_one_short_word_is_read_in_the_language_of_the_table(listen, tmp_path, lang, word):
    path = write_wav(tmp_path / "word.wav", spoken("ru", 0.5, "Браво!", 1))
    phrase, command = listen(path, "--lang", lang, "--cards", "Dragon")
    assert words_of(phrase["text"]) == words_of(word)
    assert command["command"] == "applaud"


def test_near_silence_does_not_echo_the_prompt(listen, tmp_path):
    # Speech backwards passes for a voice, and leaves the decoder nothing but its prompt.
    murmur = spoken("en", 1, "Well, yes.", 1)[::-1] * 0.02
    path = write_wav(tmp_path / "murmur.wav", murmur + silence(len(murmur) / 16_000))
    events = listen(path, "--lang", "en", "--players", "Lena,Peter", "--cards", "Bird")
    assert not of_type(events, "command")
    assert not any("Peter" in phrase["text"] for phrase in of_type(events, "phrase"))


@pytest.mark.parametrize("before", [(), ("The miller walked slowly home along the river.", 0.1)])
def test_applause_by_names_is_not_mistaken_for_the_list_of_players(listen, tmp_path, before):
    path = write_wav(tmp_path / "two.wav", spoken("en", 0.5, *before, "Lena two, Peter one.", 1.5))
    events = listen(path, "--lang", "en", "--players", "Lena,Peter,Daniel", "--cards", "Bird")
    given = [(event["player"], event["amount"]) for event in of_type(events, "command")]
    assert given == [("Lena", 2), ("Peter", 1)]


@pytest.mark.parametrize(
    ("said", "field", "meant"),
    [("Браво от Данилы!", "player", "Данила"), ("Кладу карту Лес.", "card", "Лес")],
)
def test_a_command_keeps_the_name_that_the_prompt_would_drop(listen, tmp_path, said, field, meant):
    path = write_wav(tmp_path / "said.wav", spoken("ru", 0.5, said, 1.5))
    events = listen(path, "--lang", "ru", "--players", "Лена,Петя,Данила", "--cards", "Лес,Яд")
    assert [event[field] for event in of_type(events, "command")] == [meant]


def test_a_command_takes_its_first_word_back_from_the_narration(listen, tmp_path):
    sound = spoken("en", 0.5, "He walked home along the river", 0.1, "Two applause from Lena", 1.5)
    path = write_wav(tmp_path / "two.wav", sound)
    events = listen(path, "--lang", "en", "--players", "Lena,Peter", "--cards", "Bird")
    assert [(e["player"], e["amount"]) for e in of_type(events, "command")] == [("Lena", 2)]
    assert words_of(of_type(events, "phrase")[0]["text"])[-1] == "river"


def test_a_heavy_accent_is_not_bent_into_commands(listen):
    clips = sorted(needs.shared("speech").glob("en/speechocean_*.flac"))
    events = listen(*clips, "--lang", "en", "--players", "Lena,Peter,Daniel,Ivan")
    assert of_type(events, "phrase") and not of_type(events, "command")


@pytest.mark.parametrize("name", ["scratch_cough-male", "scratch_laugh-female"])
def test_a_real_cough_or_laugh_leaves_a_sentence_whole(listen, tmp_path, name):
    noise = read(needs.shared(f"noise/{name}.flac")) * 0.3
    first, second = speech("The old king put on his", "en"), speech("wife's best hat.", "en")
    sound = np.concatenate([first[:-3000], noise, second[2000:], silence(2)])
    events = listen(write_wav(tmp_path / "tale.wav", sound), "--lang", "en", "--cards", "Bird")
    (phrase,) = of_type(events, "phrase")
    assert {"king", "hat"} <= set(words_of(phrase["text"]))


def test_a_bad_file_gets_one_line_and_the_others_are_still_read(listen, tmp_path):
    good = write_wav(tmp_path / "good.wav", spoken("en", "The king went home."))
    quiet = write_wav(tmp_path / "quiet.wav", silence(2))
    events = listen(tmp_path / "gone.wav", quiet, good, "--lang", "en", "--cards", "Bird", status=2)
    assert [event["file"] for event in events] == [str(good)]
    (line,) = listen.errors
    assert "gone.wav: no such file" in line


def test_an_unknown_microphone_gets_one_line(listen, microphone):
    assert not listen("--mic", "Gramophone", status=2)
    (line,) = listen.errors
    assert 'no microphone is called "Gramophone"' in line


def test_each_phrase_holds_one_voice_and_is_given_to_its_player_or_to_nobody(listen, tmp_path):
    folder = needs.shared("voices/librispeech-speakers")

    def clip(reader, number):
        return sorted(folder.glob(f"{reader}-*"))[number]

    voices = ["--voice", f"Anna={clip(1998, 0)}", "--voice", f"Boris={clip(2033, 1)}"]
    parts = [read(clip(reader, 2))[16_000:72_000] for reader in (1998, 2033, 3331)]
    path = write_wav(tmp_path / "talk.wav", np.concatenate(parts))
    phrases = of_type(listen(path, "--lang", "en", "--cards", "Bird", *voices), "phrase")
    for word, speaker in (("temperature", "Anna"), ("repeated", "Boris"), ("consequence", None)):
        assert {phrase["speaker"] for phrase in phrases if word in phrase["text"]} == {speaker}


@pytest.mark.parametrize(
    ("voice", "cause"),
    [("Lena", "NAME=FILE"), ("Lena=gone.wav", "no such file"), ("Lena={}", "too little speech")],
)
def test_a_voice_that_cannot_be_learnt_is_refused_with_its_cause(listen, tmp_path, voice, cause):
    path = write_wav(tmp_path / "quiet.wav", silence(2))
    assert listen(path, "--voice", voice.format(path), status=2) == []
    (error,) = listen.errors
    assert cause in error
