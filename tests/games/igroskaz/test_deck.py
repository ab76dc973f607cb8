from collections import Counter

import pytest

from games.igroskaz.cards import KINDS
from games.igroskaz.decks.builtin_decks import builtin


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_the_deck_is_even_over_the_kinds_and_a_fifth_of_it_interrupts(lang):
    deck = builtin(lang)
    assert Counter(card.kind for card in deck.cards) == dict.fromkeys(KINDS, 25)
    assert Counter(card.kind for card in deck.cards if card.interrupt) == dict.fromkeys(KINDS, 5)
    assert len({card.title for card in deck.cards}) == len({card.id for card in deck.cards}) == 125
    assert len({ending.text for ending in deck.endings}) >= 50


def test_a_card_is_the_same_card_in_both_languages():
    english, russian = ({card.id: card for card in builtin(lang).cards} for lang in ("en", "ru"))
    assert (english["casket"].title, russian["casket"].title) == ("Casket", "Шкатулка")
    assert [(c.id, c.kind, c.interrupt) for c in english.values()] == [
        (c.id, c.kind, c.interrupt) for c in russian.values()
    ]
