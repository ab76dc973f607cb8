from random import Random

import pytest

from games.imaginarium.deck import Deck, Picture, builtin
from games.imaginarium.track import FLAGS, breaks_form
from igroskaz.plugins.imaginarium.bot import ImaginariumBot
from igroskaz.words import LANGUAGES
from scripts.eval.picture_bot import CHOICES, found, written_clues


@pytest.mark.parametrize("lang", LANGUAGES)
def test_bots_beat_chance_on_clues_that_a_person_might_give(lang):
    clues = written_clues(lang)
    shares = found(lang, lambda picture: clues[picture.id], 1, 10, Random(0))
    assert sum(shares) / len(shares) > 1.6 / CHOICES


def leading(lang, form, card):
    """The view of a leader who holds one picture."""
    play = {"thinking": [0], "association": None, "round": 1, "stage": "associate", "chosen": []}
    return {
        "seat": 0,
        "lang": lang,
        "players": [{"seat": n, "name": name, "left": False} for n, name in enumerate("AB")],
        "play": {**play, "form": form},
        "actions": [{"type": "associate", "card": card, "text": ""}],
    }


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_bots_clue_is_a_theme_of_its_picture_in_the_form_that_the_flag_asks_for(lang):
    deck = builtin(lang)
    for form in (None, *FLAGS):
        for picture in deck.pictures:
            (wish,) = ImaginariumBot(deck, picture.id).plan(leading(lang, form, picture.id))
            clue = wish.ticket["text"]
            assert not breaks_form(form, clue)
            assert any(theme.lower() in clue.lower() for theme in picture.themes)


def test_a_photo_with_no_description_still_gets_a_clue():
    (wish,) = ImaginariumBot(Deck((Picture("photo", "IMG 1"),)), "").plan(
        leading("en", None, "photo")
    )
    assert wish.ticket["text"]
