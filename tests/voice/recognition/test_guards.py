import pytest

from models.whisper.transcript import Transcript, Word
from voice.recognition.guards import is_invented, may_be_echo, without_overrun, without_tags
from voice.sound.frames import Frame

PROMPT = "Lena, Peter. Interrupt! I have another version. Bravo! I pass."


def written(text, logprob=-0.1, no_speech=0.0):
    return Transcript(tuple(Word(word, (1,), 0, 1, logprob) for word in text.split()), no_speech)


def voice(belief, frames=20):
    return [Frame(None, 0, belief, True, -20)] * frames


@pytest.mark.parametrize("tag", ["(аплодисменты)", "[loud applause]", "*claps*", "♪ la ♪", "СМЕХ"])
def test_the_name_of_a_sound_is_no_speech(tag):
    assert not without_tags(written(tag).words)


def test_words_around_a_tag_are_kept():
    words = without_tags(written("He (laughs loudly) fell").words)
    assert [word.text for word in words] == ["He", "fell"]


def test_an_unclear_voice_needs_a_sure_transcript():
    assert not is_invented(written("Bravo!"), voice(0.7))
    assert not is_invented(written("Bravo!", logprob=-0.7), voice(0.98))
    assert is_invented(written("Bravo!", logprob=-0.7), voice(0.7))
    assert is_invented(written("Bravo!", no_speech=0.8), voice(0.7))


def test_more_words_than_anybody_could_say_in_the_time_are_invented():
    assert is_invented(written("Thanks for watching and please subscribe"), voice(0.98, frames=8))


def test_the_prompt_is_suspected_only_when_it_is_unsure_or_copied_at_length():
    assert may_be_echo(written("I pass.", logprob=-0.7), PROMPT)
    assert may_be_echo(written(PROMPT), PROMPT)
    assert may_be_echo(written("Interrupt! Bravo! I pass."), PROMPT)
    assert not may_be_echo(written("I pass."), PROMPT)
    assert not may_be_echo(written("I walked.", logprob=-0.7), PROMPT)


@pytest.mark.parametrize(("begins", "kept"), [(2.0, 7), (3.9, 3)])
def test_a_sentence_that_is_written_after_the_sound_has_ended_is_dropped(begins, kept):
    first = [Word(text, (1,), 0, 2, -0.1) for text in ("He", "went", "home.")]
    second = [Word(text, (1,), begins, 4, -0.1) for text in ("Then", "he", "went", "home.")]
    assert len(without_overrun([*first, *second], 4.0)) == kept


@pytest.mark.parametrize(("ends", "kept"), [(2.3, 3), (3.5, 6)])
def test_a_sentence_is_written_twice_only_if_there_was_time_to_say_it_twice(ends, kept):
    first = [Word(text, (1,), 0, 2, -0.1) for text in ("He", "went", "home.")]
    again = [Word(text, (1,), 2, ends, -0.1) for text in ("He", "went", "home.")]
    assert len(without_overrun([*first, *again], 4.0)) == kept
