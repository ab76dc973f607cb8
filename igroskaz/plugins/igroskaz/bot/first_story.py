"""The guided first story: arranged hands, its steps, and the bots that play along.

Each step follows from the state of the game alone, so the guide also copes with moves and
sentences that it did not ask for.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from games.game import Json
from games.igroskaz.cards import Card
from games.igroskaz.story import Phrase, Story, Turn
from igroskaz.plugin_api.bot import Bot, PlannedMove, ticket
from igroskaz.plugins.igroskaz.bot.storyteller import Storyteller, card_matcher
from igroskaz.words import say
from voice.table import CardText

NEWCOMER = 0
# The deck has one card, so the newcomer never holds any but these three, and has a line for each.
FIRST, SECOND, DRAWN = "forest", "bird", "key"
TUTORS = "old-person"
HANDS = ((FIRST, SECOND), (TUTORS, "mill", "storm"), ("wedding", "mirror", "ship"))
ENDING = "ending-1"
MISSES = 2  # After this many sentences without the card that was asked for, the story moves on.
PROMPT_SECONDS = 1.5

# The steps that show the same progress stand together.
STEPS = (
    ("tell", "tell_again"),
    ("lay", "lay_anyway"),
    ("go_on", "go_on_again", "overheard", "pass"),
    ("applaud", "applaud_anyway", "applaud_passed", "vote"),
    ("listen", "interrupt"),
    ("tell_last", "tell_last_again", "lay_last", "lay_last_anyway"),
    ("ending", "wait"),
    ("done",),
)


class Tutor(Storyteller):
    """It does just what the next step needs, and otherwise waits for the newcomer."""

    def tell(self, view: Json) -> Iterator[PlannedMove]:
        guide, lang = view["guide"], view["lang"]
        told = [entry["text"] for entry in view["tale"] if entry["type"] == "phrase"]
        answer = _line(lang, "answer")
        if guide["step"] == "wait":
            move = ticket(view, "pass")
        elif answer not in told:
            move = _saying(view, answer)
        elif lay := ticket(view, "lay", card=TUTORS):
            move = lay if view["play"]["reason"] == "pass" else None
        else:
            move = None
        if move is None and guide["step"] == "listen" and guide["card_id"]:
            move = _saying(view, _line(lang, f"cues.{guide['card_id']}"))
        if move:
            yield PlannedMove(f"{move['type']} {move.get('text')}", PROMPT_SECONDS, move)

    def listen(self, view: Json) -> Iterator[PlannedMove]:
        move = ticket(view, "accept_ending")
        if view["guide"]["step"] == "overheard":
            move = ticket(view, "interrupt", card=TUTORS)
        if move:
            yield PlannedMove(move["type"], PROMPT_SECONDS, move)

    def applaud(self, view: Json) -> Iterator[PlannedMove]:
        for card in view["play"]["laid"]:
            gift = ticket(view, "applaud", card=card["id"], amount=min(view["seat"], 2))
            if gift and card["seat"] == NEWCOMER and card["id"] not in view["play"]["gifts"]:
                yield PlannedMove(card["key"], view["seat"] * PROMPT_SECONDS / 2, gift)


class FirstStory:
    """See `igroskaz.plugin_api.bot.Lesson`."""

    bots = len(HANDS) - 1
    tutor: type[Bot] = Tutor

    def __init__(self) -> None:
        self.options: Json = {"pace": "off"}

    def arrange(self, play: Story) -> Story:
        cards = {c.id: c for pile in (play.deck, *(p.hand for p in play.players)) for c in pile}
        endings = [*play.endings, *(player.ending for player in play.players if player.ending)]
        endings.sort(key=lambda ending: ending.id != ENDING)
        for seat, hand in enumerate(HANDS):
            dealt = tuple(cards[card] for card in hand)
            play = play.with_player(seat, hand=dealt, ending=endings.pop(0))
        size = (sum(map(len, HANDS)) + 1, play.size[1])
        return replace(play, deck=(cards[DRAWN],), endings=tuple(endings), size=size)

    def step(self, play: Story, lang: str) -> Json:
        """`move` is what the step asks for, as part of a ticket. `aloud` is the same in words."""
        name, card, move = _step(play, lang)
        ending = play.players[NEWCOMER].ending if name == "ending" else None
        words = {"card": card.title if card else "", "ending": ending.text if ending else ""}
        aloud = move and (move.get("text") or say(lang, f"guide.aloud.{move['type']}", **words))
        return {
            "step": name,
            "number": next(n for n, names in enumerate(STEPS, 1) if name in names),
            "steps": len(STEPS),
            "move": move,
            "aloud": aloud,
            "card_id": card and card.id,
            **words,
        }


Step = tuple[str, Card | None, Json | None]  # Its name, the card that it is about, and its move.


def _step(play: Story, lang: str) -> Step:
    if play.outcome:
        return "done", None, None
    if play.contest:
        return "vote", None, None
    hand = play.players[NEWCOMER].hand
    own = [laid for laid in play.table if laid.seat == NEWCOMER]
    if play.finale:
        return "wait", None, None
    if play.storyteller != NEWCOMER:
        return _listening(play, lang)
    if play.turn.reason == "start" and own:
        return _inviting(play, lang)
    if not hand:
        return "ending", None, {"type": "ending"}
    if play.turn.reason == "dispute":
        return "pass", None, {"type": "pass"}
    return _telling(play.turn, hand[0], lang, "" if play.turn.reason == "start" else "_last")


def _telling(turn: Turn, card: Card, lang: str, suffix: str) -> Step:
    """A sentence for a card, and then the card."""
    told, lay = _since_last_card(turn), {"type": "lay", "card": card.id}
    if _mention(told, card, lang):
        return f"lay{suffix}", card, lay
    if len(told) >= MISSES:
        return f"lay{suffix}_anyway", card, lay
    name = f"tell{suffix}_again" if told else f"tell{suffix}"
    return name, card, {"type": "say", "text": _line(lang, f"cards.{card.id}")}


def _inviting(play: Story, lang: str) -> Step:
    """The newcomer is led to mention the tutor's card, so as to be interrupted."""
    told, card = _since_last_card(play.turn), play.players[1].hand[0]
    if _mention(told, card, lang) or len(told) >= MISSES or not play.players[NEWCOMER].hand:
        return "overheard", card, None
    return "go_on_again" if told else "go_on", card, {"type": "say", "text": _line(lang, "go_on")}


def _listening(play: Story, lang: str) -> Step:
    """A bot tells. The newcomer applauds its card, and then interrupts it."""
    hand, laid = play.players[NEWCOMER].hand, play.laid(TUTORS)
    if laid and not laid.gifts and laid.turn == play.turn.id:
        heard = play.previous is not None and _mention(play.previous.phrases, laid.card, lang)
        name = "applaud_passed" if laid.how == "lay" else "applaud" if heard else "applaud_anyway"
        return name, laid.card, {"type": "applaud", "card": laid.card.id}
    has_interrupted = any(each.seat == NEWCOMER and each.how != "lay" for each in play.table)
    if has_interrupted or not (hand or play.dispute):
        return "wait", None, None
    if not hand:  # The card that the newcomer is about to draw.
        return "listen", None, None
    card = next((card for card in hand if card.id == SECOND), hand[0])
    if any(phrase.text == _line(lang, f"cues.{card.id}") for phrase in play.turn.phrases):
        return "interrupt", card, {"type": "interrupt", "card": card.id}
    return "listen", card, None


def _since_last_card(turn: Turn) -> Sequence[Phrase]:
    if not turn.plays:
        return turn.phrases
    last, ids = turn.plays[-1], [phrase.id for phrase in turn.phrases]
    if last.phrase in ids:
        return turn.phrases[ids.index(last.phrase) + 1 :]
    return [phrase for phrase in turn.phrases if phrase.start >= last.at]


def _mention(phrases: Sequence[Phrase], card: Card, lang: str) -> bool:
    """Keywords are also tried here, since the listener may still be loading."""
    return any(
        card.id in phrase.mentions or card_matcher(lang, CardText(card.title)).match(phrase.text)
        for phrase in phrases
    )


def _saying(view: Json, text: str) -> Json | None:
    say = ticket(view, "say")
    return say and {**say, "text": text}


def _line(lang: str, name: str) -> str:
    return say(lang, f"guide.lines.{name}")
