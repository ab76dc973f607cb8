"""Dealing a game, and players who join, go away and leave."""

from dataclasses import replace
from random import Random

from games.game import IllegalMove, Seat, Setting, Setup, chosen
from games.igroskaz.cards import Deck
from games.igroskaz.rules import ending, printed_cards, voting
from games.igroskaz.rules.piles import draw
from games.igroskaz.rules.turns import begin_turn, pass_on
from games.igroskaz.story import Player, Rules, Story, Turn

PLAYERS = range(2, 13)
SETTINGS = (
    Setting("pace", "flag", ("flag", "strict", "off")),
    Setting("pause", 8, (5, 6, 7, 8, 9, 10, 0)),
    Setting("open_hands", False, (False, True)),
    Setting("clocks", True, (True, False)),
    Setting("printed", False, (False, True)),
)


def hand_size(players: int) -> int:
    return max(5, 11 - players)


def is_enough(deck: Deck, players: int) -> bool:
    return len(deck.cards) >= players * hand_size(players) and len(deck.endings) >= players


def check_deck(deck: Deck, players: int) -> None:
    if not is_enough(deck, players):
        raise IllegalMove(
            "deck_too_small",
            players=players,
            cards=players * hand_size(players),
            endings=players,
            has_cards=len(deck.cards),
            has_endings=len(deck.endings),
        )


def deal(setup: Setup, deck: Deck) -> Story:
    count = setup.players
    if count not in PLAYERS:
        raise IllegalMove("bad_player_count", min=PLAYERS[0], max=PLAYERS[-1])
    if setup.first is not None and setup.first not in range(count):
        raise IllegalMove("no_such_player")
    options = chosen(SETTINGS, setup.options)
    if options["printed"]:
        deck = Deck((), printed_cards.BLANK_ENDINGS)
    else:
        check_deck(deck, count)
    dice = Random(setup.seed)
    cards = dice.sample(deck.cards, len(deck.cards))
    endings = dice.sample(deck.endings, len(deck.endings))
    first = dice.randrange(count) if setup.first is None else setup.first
    story = Story(
        Rules(
            str(options["pace"]),
            int(options["pause"]),
            open_hands=bool(options["open_hands"]),
            printed=bool(options["printed"]),
            clocks=bool(options["clocks"]),
        ),
        players=tuple(Player((), dealt) for dealt in endings[:count]),
        order=tuple(range(count)),
        deck=tuple(cards),
        endings=tuple(endings[count:]),
        size=(len(cards), len(endings)),
        turn=Turn(0, first, "start"),
    )
    for seat in story.order:
        story = draw(story, seat, hand_size(count))
    return begin_turn(story, first, "start")


def join(story: Story) -> Story:
    """A newcomer gets a hand, an ending and the last place in the order."""
    return _deal_in(story, len(story.players))


def rejoin(story: Story, seat: Seat) -> Story:
    """Someone who left is dealt in as a newcomer is, and keeps their applause."""
    return story if _is_seated(story, seat) else _deal_in(story, seat)


def _deal_in(story: Story, seat: Seat) -> Story:
    if len(story.order) >= PLAYERS[-1]:
        raise IllegalMove("table_full", max=PLAYERS[-1])
    if not story.endings:
        raise IllegalMove("no_endings_left")
    # With fewer cards than anyone else, a newcomer would be the nearest to the ending's bonus.
    fewest = min((len(story.players[other].hand) for other in story.order), default=0)
    needed = max(1, min(fewest, hand_size(len(story.order) + 1)))
    if not story.rules.printed and len(story.deck) < needed:
        raise IllegalMove("no_cards_left")
    story = replace(
        story,
        players=(*story.players[:seat], Player((), story.endings[0]), *story.players[seat + 1 :]),
        order=(*story.order, seat),
        endings=story.endings[1:],
    )
    return draw(story, seat, hand_size(len(story.order)))


def set_away(story: Story, seat: Seat, away: bool) -> Story:
    return story.with_player(seat, away=away) if _is_seated(story, seat) else story


def leave(story: Story, seat: Seat) -> Story:
    """Their cards go under the decks. What they laid stays, and so does the applause they gave."""
    if not _is_seated(story, seat):
        return story
    story = story.with_player(seat, away=True)
    contest = story.contest
    if contest and contest.kind == "challenge" and seat == contest.by:
        story = voting.forfeit(story, contest, stands=True)
    elif contest and seat == story.storyteller:
        story = voting.forfeit(story, contest, stands=False)
    order = tuple(other for other in story.order if other != seat)
    if order and seat == story.storyteller:
        story = pass_on(story, "leave")
    player = story.players[seat]
    assert player.ending
    story = replace(
        story.with_player(seat, hand=(), ending=None, away=False, owed=0),
        order=order,
        deck=story.deck + player.hand,
        endings=(*story.endings, player.ending),
    )
    return story if order else ending.close(story)


def reorder(story: Story, order: tuple[Seat, ...]) -> Story:
    """Seat the players as they really sit. Those who left may be named, and are passed over."""
    seated = tuple(seat for seat in order if _is_seated(story, seat))
    if sorted(seated) != sorted(story.order):
        raise IllegalMove("bad_order")
    return replace(story, order=seated)


def _is_seated(story: Story, seat: Seat) -> bool:
    if seat not in range(len(story.players)):
        raise IllegalMove("no_such_player")
    return seat in story.order
