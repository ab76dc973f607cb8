"""Checkpoints of other shapes, as small networks with random weights that transformers saves."""

import json

import numpy as np
import pytest
import torch
from transformers import WhisperConfig, WhisperForConditionalGeneration

from models.hub import ModelError
from models.whisper.checkpoint import read_checkpoint
from models.whisper.published import log_mel_spectrogram
from models.whisper.transcriber import WhisperTranscriber
from models.whisper.vocabulary import Vocabulary

SOUND = np.random.default_rng(0).uniform(-0.6, 0.6, 16_000).astype(np.float32)


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("IGROSKAZ_CACHE", str(tmp_path / "cache"))


def save(folder, *, bands=128, vocabulary=51_866, seed=0, **options):
    """As large-v3-turbo is: 128 mel bands, one more language, and a shallow decoder."""
    torch.manual_seed(seed)
    sizes = {"d_model": 32, "encoder_ffn_dim": 128, "decoder_ffn_dim": 128, "init_std": 0.1}
    layers = {"encoder_layers": 3, "decoder_layers": 2}
    heads = {"encoder_attention_heads": 2, "decoder_attention_heads": 2}
    config = WhisperConfig(vocab_size=vocabulary, num_mel_bins=bands, **sizes, **layers, **heads)
    model = WhisperForConditionalGeneration(config).eval()
    model.save_pretrained(folder, **options)
    return model


def edit(path, **changes):
    path.write_text(json.dumps(json.loads(path.read_bytes()) | changes), encoding="utf-8")


@torch.inference_mode()
def test_the_shape_of_large_v3_turbo_scores_tokens_as_transformers_does(tmp_path):
    model = save(tmp_path, max_shard_size="100KB")
    assert len(read_checkpoint(tmp_path).weights) > 1
    transcriber = WhisperTranscriber(str(tmp_path))
    sound = np.tile(SOUND, 10)
    opening = Vocabulary(100, "ru").opening("")
    assert opening == [50258, 50263, 50360, 50364], "as in large-v3's own tokenizer"

    transcriber._encode(sound[:-160], rough=False)
    ours = transcriber._network.head(transcriber._decoder.feed(opening))
    encoder = model.model.encoder
    encoder.embed_positions = torch.nn.Embedding.from_pretrained(
        encoder.embed_positions.weight[:500]
    )
    model.config.max_source_positions = 500
    mel = log_mel_spectrogram(sound, 128)[None]
    theirs = model(mel, decoder_input_ids=torch.tensor([opening])).logits[0]
    assert torch.cosine_similarity(ours, theirs).min() > 0.995
    assert transcriber.transcribe(SOUND, "ru").words


def test_weights_that_were_replaced_in_their_folder_are_converted_again(tmp_path):
    heard = []
    for seed in (0, 1):
        save(tmp_path, bands=80, vocabulary=51_865, seed=seed)
        heard.append(WhisperTranscriber(str(tmp_path)).transcribe(SOUND, "en"))
    assert heard[0] != heard[1]


def test_a_model_for_english_alone_says_so(tmp_path):
    save(tmp_path, bands=80, vocabulary=51_864)
    transcriber = WhisperTranscriber(str(tmp_path))
    assert transcriber.transcribe(SOUND, "en").language == 1
    with pytest.raises(ModelError, match="only English"):
        transcriber.transcribe(SOUND, "ru")


def test_a_distilled_model_does_not_use_the_alignment_heads_of_its_teacher(tmp_path):
    save(tmp_path)
    edit(tmp_path / "generation_config.json", alignment_heads=[[7, 0], [25, 6]])
    assert read_checkpoint(tmp_path).alignment_heads == ((1, 0), (1, 1))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda folder: (folder / "config.json").unlink(), "no config.json"),
        (lambda folder: (folder / "model.safetensors").unlink(), "no model.safetensors"),
        (lambda folder: (folder / "model.safetensors").write_bytes(b"cut"), "damaged.*check"),
        (lambda folder: edit(folder / "config.json", model_type="bert"), "no Whisper.*bert"),
        (lambda folder: edit(folder / "config.json", vocab_size=900), "900 tokens"),
        (lambda folder: edit(folder / "config.json", decoder_layers=3), "damaged"),
    ],
)
def test_a_folder_that_cannot_be_used_is_refused_with_the_cause(tmp_path, spoil, cause):
    save(tmp_path)
    spoil(tmp_path)
    with pytest.raises(ModelError, match=cause):
        WhisperTranscriber(str(tmp_path))
