"""A table of named players, so that a test reads as a scene."""

from contextlib import contextmanager
from dataclasses import replace

import pytest

from games.game import Action, IllegalMove, Setup
from games.igroskaz.game import Igroskaz

GAME = Igroskaz()
HANDS = {
    "petya": "kingdom master ghost monster fire tree battle",
    "lena": "old-person child servant island love swamp cave",
    "danila": "bird beast casket knight loss forest spell",
    "ivan": "evil minstrel jester fairy poison flower happy",
}


@contextmanager
def refused(code):
    with pytest.raises(IllegalMove) as caught:
        yield caught
    assert caught.value.code == code


class Player:
    def __init__(self, table, seat):
        self.table, self.seat = table, seat
        self.drew = 0

    def does(self, move, **args):
        self.table.apply(move, self.seat, **args)

    def lays(self, card, **args):
        self.does("lay", card=card, **args)

    def interrupts(self, card):
        self.does("interrupt", card=card)

    def challenges(self, card):
        self.does("challenge", card=card)

    def objects(self, *cards):
        self.does("object", cards=list(cards))

    def votes(self, choice, card=None):
        self.does("vote", choice=getattr(choice, "seat", choice), card=card)

    def applauds(self, card, amount):
        self.does("applaud", card=card, amount=amount)

    def lays_all(self):
        for card in self.hand:
            self.lays(card)

    def offers(self, move):
        return [offer for offer in GAME.actions(self.table.story, self.seat) if offer.type == move]

    @property
    def view(self):
        return GAME.view(self.table.story, self.seat)

    @property
    def hand(self):
        return [card["id"] for card in self.view["hand"]]

    @property
    def applause(self):
        return self.view["players"][self.seat]["applause"]


class Table:
    """Petya begins. The hands are known, and `deck` cuts the pile to that many cards."""

    def __init__(self, players=4, deck=None, **options):
        built_in = GAME.deck("en")
        story = GAME.start(Setup(players, first=0, options=options), built_in)
        cards = {card.id: card for card in built_in.cards}
        self.players = [Player(self, seat) for seat in range(players)]
        for player, (name, hand) in zip(self.players, HANDS.items(), strict=False):
            story = story.with_player(player.seat, hand=tuple(map(cards.pop, hand.split())))
            setattr(self, name, player)
        pile = tuple(cards.values())[:deck]
        self.story = replace(story, deck=pile, size=(7 * players + len(pile), story.size[1]))
        self.now = 0.0
        self.chronicle = {}
        self.phrases = 0
        self.read_news()

    def apply(self, move, seat=None, **args):
        before = self.story
        self.story = GAME.apply(before, Action(move, seat, args, self.now))
        GAME.check(self.story)
        for player in self.players:
            player.drew += len(set(before.deck) & set(self.story.players[player.seat].hand))
        self.read_news()

    def read_news(self):
        for entry in GAME.news(self.story):
            self.chronicle.setdefault(entry["key"], {}).update(entry)

    def wait(self, seconds):
        self.now += seconds
        self.apply("tick")

    def listens(self):
        self.apply("hearing", on=True)

    def transcribes(self, start, end, *mentions, **args):
        self.phrases += 1
        phrase = f"p{self.phrases}"
        args |= {"start": start, "end": end, "mentions": list(mentions)}
        self.apply("phrase", phrase=phrase, text=f"Phrase {self.phrases}.", **args)
        return phrase

    def hears(self, *mentions, seconds=2, **args):
        """A phrase is spoken from now on, and its transcript comes half a second after it."""
        start = self.now
        self.apply("speech", doubtful=args.get("doubtful", False))
        self.wait(seconds + 0.5)
        return self.transcribes(start, start + seconds, *mentions, **args)

    def reads(self, *mentions):
        """A phrase is typed, and its mentions follow."""
        self.wait(1)
        phrase = self.transcribes(self.now, self.now, typed=True)
        self.apply("mentions", phrase=phrase, cards=list(mentions))
        return phrase

    def rewind(self, earlier, **args):
        self.story = GAME.rewind(earlier, self.story, Action("undo", None, args, self.now, 7))
        GAME.check(self.story)
        self.read_news()

    def entries(self, kind):
        return [entry for entry in self.chronicle.values() if entry["type"] == kind]

    def card(self, card):
        return [entry for entry in self.entries("card") if entry["card"]["id"] == card][-1]

    def phrase(self, phrase):
        return self.chronicle[f"phrase-{phrase}"]

    def phrase_of(self, card):
        return self.chronicle[self.card(card)["phrase"]]["id"]

    @property
    def view(self):
        return GAME.view(self.story, None)

    @property
    def storyteller(self):
        return self.players[self.view["storyteller"]]

    @property
    def laid(self):
        return [card["id"] for card in self.view["laid"]]

    @property
    def flags(self):
        return [flag["flag"] for flag in self.view["flags"]]

    @property
    def outcome(self):
        return GAME.outcome(self.story)
