import subprocess
import sys

import numpy as np
import pytest
import torch
from safetensors.torch import save_file

from models.whisper.alignment import token_starts
from models.whisper.transcriber import repeated_tail
from models.whisper.weights import converted
from tests.sound import spoken


def text(words):
    return " ".join(word.text for word in words).lower().replace(",", "").rstrip(".")


@pytest.fixture(scope="module")
def sound():
    return spoken("en", "The old king", 1, "went into the forest.")


@pytest.fixture(scope="module")
def words(recogniser, sound):
    return recogniser.transcribe(sound, "en").words


def test_speech_is_transcribed_with_the_time_of_each_word(words, sound):
    assert text(words) == "the old king went into the forest"
    assert words[1].end < 1.2 < 2.2 < words[4].start < len(sound) / 16_000


def test_a_wrong_draft_does_not_change_the_words(recogniser, sound, words):
    draft = [words[0], words[-1], *words[2:], *words]
    assert text(recogniser.transcribe(sound, "en", draft=draft).words) == text(words)


def test_the_transcript_goes_on_from_its_fixed_words(recogniser, sound, words):
    assert text(recogniser.transcribe(sound, "en", fixed=words[:2]).words) == text(words)


def test_rough_updates_follow_growing_speech_and_leave_no_trace(recogniser, sound, words):
    draft = ()
    for end in [*range(12_000, len(sound), 8_000), len(sound)]:
        draft = recogniser.transcribe(sound[:end], "en", draft=draft, rough=True).words
    assert text(draft) == text(words)
    recogniser.transcribe(spoken("en", "A much longer tale was told", 2, "in another room."), "en")
    assert recogniser.transcribe(sound, "en").words == words


def test_other_sound_is_not_taken_for_the_same_speech_going_on(recogniser, sound):
    draft = recogniser.transcribe(sound[:30_000], "en", rough=True).words
    other = spoken("en", "A young queen sailed over the sea.")
    heard = recogniser.transcribe(other, "en", draft=draft, rough=True).words
    assert text(heard) == "a young queen sailed over the sea"


def test_a_favoured_text_wins_only_if_it_fits_the_sound(recogniser):
    sound = spoken("en", "The knight came.")
    for fitting in ("The night came.", "The knight came."):
        favoured = dict.fromkeys(["The king came.", fitting], 10)
        heard = recogniser.transcribe(sound, "en", favoured=favoured).words
        assert " ".join(word.text for word in heard) == fitting
    for wrong in ("The king came.", "The knight."):
        assert text(recogniser.transcribe(sound, "en", favoured={wrong: 4}).words).endswith(
            "ight came"
        )


def test_whisper_is_imported_without_its_compiler():
    program = "import sys, models.whisper.transcriber; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def test_a_loop_is_cut_back_to_one_turn_but_a_tale_may_say_a_thing_three_times():
    assert repeated_tail([9, *[1, 2] * 4]) == 6
    assert repeated_tail([9, *[1, 2] * 3]) == 0
    assert repeated_tail([*range(8)] * 3) == 16


def test_a_decoder_that_starts_the_window_over_is_cut_off_where_it_did():
    assert repeated_tail([*range(40), *range(3, 19)]) == 16
    assert repeated_tail([*range(40), *range(3, 12)]) == 0


def test_tokens_are_placed_where_attention_lies():
    attention = np.eye(3, dtype=np.float32).repeat([4, 10, 6], axis=1)[None]
    assert token_starts(attention) == [0, 4, 14]


def test_converted_weights_are_cached_and_a_damaged_cache_is_made_again(tmp_path):
    original, cached = tmp_path / "model.safetensors", tmp_path / "int8.safetensors"
    weight = torch.linspace(-1, 1, 32).reshape(4, 8)
    save_file({"model.encoder.layers.0.fc1.weight": weight}, original)
    cached.write_bytes(b"cut off")
    converted([original], cached)
    tensors = converted([tmp_path / "gone"], cached)
    values, scale = (tensors[f"encoder.blocks.0.mlp.0.{name}"] for name in ("weight", "scale"))
    assert values.dtype == torch.int8
    assert torch.equal(values.abs().amax(dim=1), torch.full((4,), 64))
    assert ((values - weight / scale[:, None]).abs() <= 0.5).all()
