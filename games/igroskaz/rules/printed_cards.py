"""Playing with printed cards: the hands are on paper, and each player tells the game theirs.

Nothing here compares one hand with another, so no answer can tell what somebody else holds.
"""

from collections.abc import Iterator
from dataclasses import replace
from hashlib import blake2b

from games.args import Args
from games.game import IllegalMove, Offer, Seat
from games.igroskaz.cards import KINDS, Card, Ending
from games.igroskaz.decks.builtin_decks import builtin_ids
from games.igroskaz.rules.turns import restart_pause
from games.igroskaz.story import Dictation, Story
from games.titles import plain

TITLE_CHARACTERS = 100
DICTATION_SECONDS = 30  # A forgotten dictation must not keep narration out of the tale.
DICTATIONS_KEPT = 24  # Transcripts lag, so those that are over are remembered.
BLANK_CARD = {"title": "", "kind": "", "interrupt": False}
BLANK_ENDINGS = tuple(Ending(f"paper-{number}", "") for number in range(13))  # 12 seats, 1 spare.


def offers(story: Story, seat: Seat) -> Iterator[Offer]:
    player = story.players[seat]
    if player.owed:
        yield Offer("enter", blanks=BLANK_CARD)
        yield Offer("forgo")
    for card in player.hand:
        yield Offer("correct", {"card": card.id}, blanks=BLANK_CARD)
    if not _has_declared_ending(story, seat):
        yield Offer("write_ending", blanks={"words": ""})


def enter(story: Story, seat: Seat, args: Args) -> Story:
    """Name a card that was drawn from the printed deck."""
    player = story.players[seat]
    if not player.owed:
        raise IllegalMove("nothing_to_enter")
    card = _card(args, player.hand)
    return _set_owed(story.with_player(seat, hand=(*player.hand, card)), seat, player.owed - 1)


def forgo(story: Story, seat: Seat) -> Story:
    """The printed deck has run out."""
    if not story.players[seat].owed:
        raise IllegalMove("nothing_to_enter")
    return _set_owed(story, seat, 0)


def correct(story: Story, seat: Seat, args: Args) -> Story:
    _require_printed(story)
    hand, wrong = story.players[seat].hand, story.held(seat, args.one("card", str))
    right = _card(args, tuple(card for card in hand if card != wrong))
    return story.with_player(seat, hand=tuple(right if card == wrong else card for card in hand))


def write_ending(story: Story, seat: Seat, words: str) -> Story:
    _require_printed(story)
    ending = story.players[seat].ending
    if ending is None or _has_declared_ending(story, seat):
        raise IllegalMove("ending_laid")
    return story.with_player(seat, ending=replace(ending, text=words.strip()))


def dictate(story: Story, seat: Seat, *, on: bool) -> Story:
    """A player begins or stops reading titles to their phone. No pause is counted meanwhile."""
    _require_printed(story)
    if seat not in story.order:
        raise IllegalMove("no_such_player")
    dictations = tuple(
        replace(each, until=min(each.until, story.now)) if each.seat == seat else each
        for each in story.dictations
    )
    if on:
        dictations += (Dictation(seat, story.now, story.now + DICTATION_SECONDS),)
    return restart_pause(replace(story, dictations=dictations[-DICTATIONS_KEPT:]))


def review(story: Story) -> Story:
    """Forget cards that went under a deck, and give a second card with one title its own id."""
    if not story.rules.printed:
        return story
    laid = {each.card.id for each in story.table}
    for seat, player in enumerate(story.players):
        hand: list[Card] = []
        for card in player.hand:
            while card.id in laid or any(card.id == other.id for other in hand):
                card = replace(card, id=f"{card.id}+")
            hand.append(card)
        if tuple(hand) != player.hand:
            story = story.with_player(seat, hand=tuple(hand))
    return replace(story, deck=(), endings=tuple(replace(e, text="") for e in story.endings))


def _set_owed(story: Story, seat: Seat, owed: int) -> Story:
    after = story.with_player(seat, owed=owed)
    return restart_pause(after) if story.busy_with_cards else after


def _card(args: Args, others: tuple[Card, ...]) -> Card:
    title, kind = " ".join(args.one("title", str).split()), args.one("kind", str)
    if not any(letter.isalnum() for letter in title):
        raise IllegalMove("no_title")
    if len(title) > TITLE_CHARACTERS:
        raise IllegalMove("text_too_long", most=TITLE_CHARACTERS)
    if kind not in KINDS:
        raise IllegalMove("no_kind")
    if any(plain(card.title) == plain(title) for card in others):
        raise IllegalMove("held_already", title=title)
    own = f"own-{blake2b(plain(title).encode(), digest_size=6).hexdigest()}"
    id = builtin_ids().get(plain(title), own)
    return Card(id, title, kind, args.flag("interrupt"))


def _has_declared_ending(story: Story, seat: Seat) -> bool:
    return story.finale is not None and seat == story.storyteller


def _require_printed(story: Story) -> None:
    if not story.rules.printed:
        raise IllegalMove("unknown_move")
