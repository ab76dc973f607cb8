from dataclasses import replace
from random import Random

import pytest

from games.novosely import rounds, timing
from games.novosely.houses import FEATURES


@pytest.fixture
def loaded(monkeypatch):
    """A list of houses, as whose features the dice will fall."""
    houses, roll = [], rounds.roll

    def loaded_roll(village, seat, dice, chance):
        features = FEATURES[houses.pop(0)]
        rolled = roll(village, seat, dice, Random(0))
        faces = {die: features[die] for die in dice}
        return replace(rolled, round=replace(rolled.round, faces=faces))

    monkeypatch.setattr(rounds, "roll", loaded_roll)
    monkeypatch.setattr(rounds, "TUMBLE_SECONDS", 0.2)
    monkeypatch.setattr(timing, "NAMING_SECONDS", 60)  # For a busy machine.
    return houses
