import numpy as np
import pytest
import tokenizers

from models.embeddings.embedder import MAX_TOKENS, Embedder
from models.embeddings.tokenizer import Tokenizer
from models.embeddings.vector_cache import VectorCache
from models.hub import EMBEDDINGS_FILES, EMBEDDINGS_REPO, ModelError, fetch
from voice.matching.semantic.example_regression import shipped_regression


def test_pieces_are_those_of_the_models_own_tokenizer_even_after_a_broken_table(tmp_path):
    source = fetch(EMBEDDINGS_REPO, EMBEDDINGS_FILES) / "tokenizer.json"
    table = tmp_path / "pieces.npy"
    table.write_bytes(b"half a file")
    pieces, reference = Tokenizer(source, table), tokenizers.Tokenizer.from_file(str(source))
    for text in ["«Жил-был ёжик…» — сказал он.", "The king's  3 newborn twins!", "word " * 200]:
        assert pieces.split(text, MAX_TOKENS)[0] == reference.encode(text).ids


def test_a_sentence_is_nearer_to_its_translation_than_to_another():
    embedder = Embedder.load()
    bird = embedder.encode("A bird sang in the tree.").whole()
    same, other = embedder.encode_examples(["На дереве пела птица.", "Купец считал деньги."])
    assert bird @ same.whole() > 0.8 > 0.4 > bird @ other.whole()


def test_vectors_fitted_on_another_model_are_refused():
    embedder = Embedder.load()
    embedder.check_matches(shipped_regression().fingerprint)
    for other in (embedder.fingerprint[::-1], embedder.fingerprint[:100]):
        with pytest.raises(ModelError, match="shipped vectors"):
            embedder.check_matches(other)


def test_a_damaged_model_gives_one_clear_error(tmp_path, monkeypatch):
    monkeypatch.setattr("models.embeddings.embedder.fetch", lambda *_: tmp_path)
    with pytest.raises(ModelError, match="cannot load the model"):
        Embedder.load()


def test_vectors_are_kept_and_a_broken_cache_is_only_empty(tmp_path):
    path = tmp_path / "vectors"
    VectorCache(path).put({"а'": np.ones(3, np.float16)})
    assert VectorCache(path).get(["а'", "b"])["а'"].tolist() == [1, 1, 1]
    path.write_bytes(b"no database" * 100)
    VectorCache(path).put({"b": np.ones(3, np.float16)})
    assert VectorCache(path).get(["b"]) == {}
