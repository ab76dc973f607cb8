"""The former place of `folded_words`."""

from voice.text.words import folded_words as folded_words
