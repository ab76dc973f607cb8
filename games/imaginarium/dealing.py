"""The settings, how much of the deck is in play, and cards going in and out of hands."""

from dataclasses import replace
from random import Random

from games.game import IllegalMove, Seat, Setting, Setup, chosen
from games.imaginarium import track
from games.imaginarium.deck import Deck
from games.imaginarium.state import FROM_THE_DECK, HAND, Card, Cards, Player, Rules, State, Variant

MODES = ("classic", "clouds", "dixit", "children")
PLAYERS = range(2, 8)
SETTINGS = (
    Setting("finish", 0, (0, 5, 10, 15, 20, 25, 30, 34)),
    Setting("reshuffle", False, (False, True)),
    Setting("second_lap", True, (True, False)),
    Setting("form", "flags", ("flags", "free", *track.FLAGS)),
    Setting("printed", False, (False, True)),
)
PRINTED_PICTURES = 98
MOST_ROUNDS = {3: 15, 4: 24, 5: 15, 6: 12, 7: 14}  # By the number of players.


def variant_of(mode: str, players: int) -> Variant:
    if mode == "children":
        return "children"
    return "mammoth" if players == 2 else "three" if players == 3 else "classic"


def pictures_needed(mode: str, players: int) -> int:
    """The smallest deck that deals full hands and lets everyone lead equally often."""
    variant = variant_of(mode, players)
    if variant in ("mammoth", "children"):
        return HAND * (1 if variant == "children" else players) + FROM_THE_DECK[variant]
    circuits = -(-HAND // players)
    return circuits * players * (players + FROM_THE_DECK[variant])


def start(setup: Setup, deck: Deck) -> State:
    mode, players = setup.mode or MODES[0], setup.players
    if mode not in MODES:
        raise IllegalMove("unknown_mode", modes=", ".join(MODES))
    if players not in PLAYERS:
        raise IllegalMove("bad_player_count", min=PLAYERS[0], max=PLAYERS[-1])
    if setup.first is not None and setup.first not in range(players):
        raise IllegalMove("no_such_player")
    if chosen(SETTINGS, setup.options)["printed"]:
        return _start_printed(setup, mode)
    cards = [Card(p.id, p.title) for p in deck.pictures if not (p.dark and mode == "children")]
    if len(cards) < (needed := pictures_needed(mode, players)):
        raise IllegalMove("too_few_pictures", needed=needed, found=len(cards))
    rules, dice = _rules(setup, mode, len(cards)), Random(setup.seed)
    dice.shuffle(cards)
    aside = 0
    if rules.rounds and rules.variant != "children":
        aside = rules.rounds * FROM_THE_DECK[rules.variant]
        del cards[rules.rounds * players + aside :]
    leader = setup.first if rules.adult is None else rules.adult
    state = State(
        rules,
        players=(Player(),) * players,
        order=tuple(range(players)),
        leader=dice.randrange(players) if leader is None else leader,
        steps=(0,) * players,
        deck=tuple(cards[aside:]),
        cards=len(cards),
        aside=tuple(cards[:aside]),
    )
    return refill(state, dice)


def _start_printed(setup: Setup, mode: str) -> State:
    rules, players = replace(_rules(setup, mode, PRINTED_PICTURES), printed=True), setup.players
    first = setup.first if rules.adult is None else rules.adult
    leader = Random(setup.seed).randrange(players) if first is None else first
    return State(rules, (Player(),) * players, tuple(range(players)), leader, (0,) * players, (), 0)


def _rules(setup: Setup, mode: str, cards: int) -> Rules:
    options, variant = chosen(SETTINGS, setup.options), variant_of(mode, setup.players)
    form, finish = str(options["form"]), int(options["finish"]) or None
    if variant == "mammoth":
        return Rules(variant, mode, form, None, track.MAMMOTH_FINISH, None)
    if not options["second_lap"]:
        finish = finish or track.LAST_CELL
    rounds = None if options["reshuffle"] else _rounds(variant, setup.players, cards)
    if variant == "children":
        form = "free" if form == "flags" else form
        return Rules(variant, mode, form, rounds, finish, setup.first or 0)
    return Rules(variant, mode, form, rounds, finish, None)


def _rounds(variant: Variant, players: int, cards: int) -> int:
    if variant == "children":
        # The adult holds a full hand in the last round too, and all but one of it stays unplayed.
        return (cards - HAND + 1) // (1 + FROM_THE_DECK[variant])
    supplied = cards // (players + FROM_THE_DECK[variant])
    return min(supplied - supplied % players, MOST_ROUNDS[players])


def refill(state: State, dice: Random) -> State:
    for seat, player in enumerate(state.players):
        if state.cards_due(seat):
            state, drawn = _draw(state, HAND - len(player.hand), dice)
            state = state.with_player(seat, hand=player.hand + drawn)
    return state


def from_the_deck(state: State, dice: Random) -> tuple[State, Cards]:
    """Draw the cards that join a round from the deck, as the mammoth's does."""
    count = FROM_THE_DECK[state.rules.variant]
    if state.aside:
        return replace(state, aside=state.aside[count:]), state.aside[:count]
    return _draw(state, count, dice)


def discard(state: State, seat: Seat, count: int) -> State:
    """Discard the cards that the player has held the longest."""
    hand = state.players[seat].hand
    state = state.with_player(seat, hand=hand[count:])
    return replace(state, discards=state.discards + hand[:count])


def _draw(state: State, count: int, dice: Random) -> tuple[State, Cards]:
    if len(state.deck) < count and state.rules.rounds is None:
        shuffled = tuple(dice.sample(state.discards, len(state.discards)))
        state = replace(state, deck=state.deck + shuffled, discards=())
    return replace(state, deck=state.deck[count:]), state.deck[:count]
