"""Whatever is said at the table, nobody learns what is in another hand."""

import secrets
from random import Random

import pytest

from tests.igroskaz.playing import pick

SAID = (
    "A sparrow sat on the fence.",
    "They hid in a cave by the mill.",
    "A knight rode by with a baby.",
    "Interrupt!",
    "Interrupt: Poison",
    "Lena interrupts with Mirror",
    "I lay the card Poison",
    "I have another version",
    "Bravo from Lena",
    "Applause, please!",
    "Objection!",
    "Undo",
)
SECRET_HANDS = (["Bird", "Poison", "Ghost"], ["Cave", "Mirror", "Island"])


def evening(scene, hand, seed):
    """All that Petya and the table are shown while Lena holds this hand and keeps still."""
    dice = Random(seed)
    petya, _, ivan = scene.deal(Petya=["Knight", "Forest", "Sea"], Lena=hand, Ivan=["Child"])
    for _ in range(25):
        move = pick(petya.view, dice)
        # A drawn card would differ, since the deck holds whatever Lena does not.
        if move and move["type"] in ("lay", "claim_applause", "strike"):
            petya.post(move)
        scene.hears(dice.choice(SAID))
        for viewer in (scene.table, petya, ivan):
            view = viewer.view
            yield {**view, "notices": [notice["text"] for notice in view["notices"]]}


@pytest.mark.parametrize("seed", range(6))
def test_views_actions_and_prompts_do_not_depend_on_another_hand(stage, monkeypatch, seed):
    monkeypatch.setattr(secrets, "randbits", lambda bits: seed)
    monkeypatch.setattr(secrets, "token_hex", lambda length: "same")
    one, other = (list(evening(stage(pace="off"), hand, seed)) for hand in SECRET_HANDS)
    assert any(view.get("prompts") for view in one)
    assert one == other
