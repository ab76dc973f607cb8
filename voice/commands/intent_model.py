"""A classifier of short sentences by what they ask for, from their embedding and their n-grams.

`scripts.train.intents` fits it on a game's `intents.toml`, and writes `intents.npz` beside that.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from models.embeddings.embedder import Vectors, unit
from voice.commands.names import Named, Names
from voice.text.words import Word

FILE_NAME = "intents.npz"
PLAYER_NAME = "Alex"  # The embedder reads every player's name as this one.
TALE, TALK = "tale", "talk"  # The labels of what is no command.
LETTER_GRAMS = (3, 4, 5)
LETTER_GRAM_WEIGHT = 0.5  # A word or a pair of words weighs 1.
UNSEEN_RARITY = 7.0  # The inverse document frequency of an unknown n-gram.
NEAREST_EXAMPLES = 3
LEAST_SHARED_GRAMS = 0.17  # A TF-IDF cosine that commands nearly always reach.


@dataclass(frozen=True)
class Sentence:
    """A few words of a phrase, as the classifier sees them."""

    words: Sequence[Word]
    players: Mapping[int, Named]  # By the place of their first word.
    cards: Mapping[int, Named]
    plain: str  # For the embedder: lower case, and with no mark but a closing "?".
    grams: frozenset[str]


@dataclass(frozen=True)
class Intent:
    label: str  # A command, and any value that it sets: "applaud amount=2".
    score: float  # From 0 to 1.
    tale: float  # The probability that the sentence is narration.


def sentence_of(text: str, words: Sequence[Word], players: Names, cards: Names) -> Sentence:
    """`words` are a run of those of `text`."""
    folded = [word.text for word in words]
    named, titled = players.find_all(folded), cards.find_all(folded)
    written = [text[word.start : word.end].lower() for word in words]
    masked = list(folded)
    for found, mask in ((titled, "#"), (named, "@")):
        for at, name in found.items():
            masked[at : at + name.length] = [mask, *[""] * (name.length - 1)]
    for at, name in named.items():
        written[at : at + name.length] = [PLAYER_NAME, *[""] * (name.length - 1)]
    mark = "?" if text[words[-1].end :].startswith("?") else ""
    tokens = ["^", *filter(None, masked), "$"]
    grams = {*tokens, *(f"{first} {second}" for first, second in pairwise(tokens)), f"mark {mark}"}
    for word in (f"<{token}>" for token in tokens if token.isalpha()):
        grams.update(
            f"~{word[at : at + n]}" for n in LETTER_GRAMS for at in range(len(word) - n + 1)
        )
    return Sentence(words, named, titled, " ".join(filter(None, written)) + mark, frozenset(grams))


class IntentModel:
    """A few small networks say which label fits, and the nearest examples say how far to trust it.

    A network is sure of itself even on a sentence unlike any that it has seen. Most table talk is
    like that, so its probability is multiplied by the similarity of the command's nearest examples.
    """

    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        self.labels: list[str] = arrays["labels"].tolist()
        self.fingerprint = arrays["fingerprint"].astype(np.float32)
        self._commands = np.array([label.split()[0] for label in self.labels])
        self._grams = {gram: row for row, gram in enumerate(arrays["grams"].tolist())}
        self._rarity = arrays["rarity"].astype(np.float32)
        self._centre = arrays["centre"]
        # The first axis of a network's weights is its input, and the second is which network.
        self._gram_weights, self._gram_scale = arrays["gram_weights"], arrays["gram_scale"]
        self._vector_weights = arrays["vector_weights"].astype(np.float32)
        self._hidden_bias = arrays["hidden_bias"]
        self._output_weights, self._output_bias = arrays["output_weights"], arrays["output_bias"]
        self._examples = unit(arrays["examples"].astype(np.float32))
        of_each = self._commands[arrays["example_labels"]]
        self._examples_of = {
            name: np.flatnonzero(of_each == name) for name in set(of_each.tolist())
        }
        # The n-grams of all the examples in one row, and whose each is.
        self._example_grams = arrays["example_grams"]
        self._owners = np.repeat(np.arange(len(self._examples)), arrays["example_sizes"])
        squares = self._rarity[self._example_grams] ** 2
        self._example_lengths = np.sqrt(np.bincount(self._owners, squares))

    def may_be_command(self, sentence: Sentence) -> bool:
        """A check by n-grams alone, which spares most narration a run of the embedder."""
        return bool(self._shared_grams(sentence).max() >= LEAST_SHARED_GRAMS)

    def classify(self, sentence: Sentence, vector: Vectors) -> Intent:
        """The likeliest command, however unlikely. `vector` is the embedding of `plain`."""
        centred = vector - self._centre
        chances = self._probabilities(sentence, centred)
        # Not `@`, which would wake the threads of BLAS beside Whisper's.
        meaning = np.einsum("ed,d->e", self._examples, unit(centred))
        similarity = (meaning + self._shared_grams(sentence)) / 2
        totals = {name: chances[self._commands == name].sum() for name in self._commands.tolist()}
        command = max(sorted(self._examples_of), key=totals.__getitem__)
        nearest = np.sort(similarity[self._examples_of[command]])[-NEAREST_EXAMPLES:]
        label = self.labels[int(np.argmax(chances * (self._commands == command)))]
        return Intent(label, float(totals[command] * nearest.mean()), float(totals[TALE]))

    def _probabilities(self, sentence: Sentence, centred: Vectors) -> Vectors:
        rows, weights = gram_inputs(sentence, self._grams)
        hidden = np.einsum("g,gnh->nh", weights * self._gram_scale, self._gram_weights[rows])
        hidden += np.einsum("d,dnh->nh", centred, self._vector_weights) + self._hidden_bias
        logits = np.einsum("nh,hnl->nl", hidden.clip(0), self._output_weights) + self._output_bias
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        mean: Vectors = (odds / odds.sum(axis=1, keepdims=True)).mean(axis=0)
        return mean

    def _shared_grams(self, sentence: Sentence) -> Vectors:
        """The TF-IDF cosine between the sentence and each example."""
        weights, square = np.zeros(len(self._rarity), np.float32), 0.0
        for gram in sorted(sentence.grams):
            row = self._grams.get(gram)
            rarity = gram_weight(gram) * UNSEEN_RARITY if row is None else self._rarity[row]
            square += rarity**2
            if row is not None:
                weights[row] = rarity**2
        shared = np.bincount(self._owners, weights[self._example_grams])
        cosines: Vectors = shared / self._example_lengths / np.sqrt(square)
        return cosines


def gram_weight(gram: str) -> float:
    return LETTER_GRAM_WEIGHT if gram.startswith("~") else 1.0


def gram_inputs(sentence: Sentence, known: Mapping[str, int]) -> tuple[list[int], Vectors]:
    """The rows of the known n-grams, and their inputs, which unknown n-grams make smaller."""
    length = sum(gram_weight(gram) ** 2 for gram in sentence.grams) ** 0.5
    grams = sorted(sentence.grams & known.keys())
    inputs = np.array([gram_weight(gram) / length for gram in grams], np.float32)
    return [known[gram] for gram in grams], inputs


@cache
def intent_model(commands: Path) -> IntentModel | None:
    """The model that lies beside a game's file of commands, if there is one."""
    path = commands.with_name(FILE_NAME)
    if not path.is_file():
        return None
    with np.load(path) as arrays:
        return IntentModel(arrays)
