"""Igroskaz behind the interface that all games share.

Moves of a seat. Cards are ids.

    lay {card}                  The storyteller; `nudged: true` may be added, and never fouls.
                                `said` is the time of a spoken command.
    pass
    ending                      With no story cards left. It waits for an open window.
    strike {phrase}             One of this turn's phrases was table talk.
    move_line {phrase}          A recent line is this player's narration.
    claim_applause              Opens the applause prompt. The table may send it too.
    interrupt {card}            Anyone else.
    challenge {card, against}   `against` is the challenged card, and may be left out.
    dispute                     The interruption in the open window.
    object {cards}              One card of this turn, or several. An empty list means the twist
                                itself, or the ending once it is laid.
    call {flag, card}           A flag: pace, pause or second_card (only that one has a card).
    accept_ending
    applaud {card, amount}      0, 1 or 2, for any card that another player laid.
    finish_version              The challenger, or the table.
    concede                     Either contender of a challenge; the storyteller in a dispute or
                                an objection.
    accept, ask_vote            The storyteller's answers to a call.
    vote {choice, card}         "yes" lets the storyteller's card, twist or turn stand, and "no"
                                rejects it; in a challenge, the seat voted for. `card` names the
                                question, and may be left out to answer all that are open.

With printed cards, a seat also has these. All but `card` are blanks.

    enter {title, kind, interrupt}          Names a card that was drawn.
    correct {card, title, kind, interrupt}
    forgo                                   There was nothing left to draw.
    write_ending {words}

Moves of the table.

    close                       Ends the story unfinished.
    skip                        Passes the turn of a storyteller who is away.
    strike {phrase}             A recent line was table talk.
    move_line {phrase, player}  A recent line is that teller's narration.

Facts, which the room reports with seat None and which are never offered.

    tick, join, away {player}, back {player}, leave {player}, rejoin {player}
    reorder {order}             The seats, clockwise.
    hearing {on}                The pause clock runs only while a microphone listens.
    speech {doubtful}           Somebody is speaking now. Unless doubtful, a phrase has begun.
    reaction                    The table claps or laughs.
    phrase {phrase, text, start, end, mentions, doubtful, voice, ruled_out}
                                `voice` surely said it, and the seats in `ruled_out` did not.
    phrase {phrase, text, typed, teller}
                                Without a teller, it goes to whoever last had the floor.
    mentions {phrase, cards}    Adds to a phrase's mentions, before or after it arrives.
    dictation {player, on}      Printed titles are being read to a phone.
    hold {kind, player, said}   An interruption, challenge or objection was asked for aloud.
    backdate {said}             The latest change of floor was asked for at this time.
"""

from collections.abc import Sequence
from random import Random

from games.game import Action, IllegalMove, Json, Offer, Outcome, Seat, Setting, Setup
from games.igroskaz import invariants, moves, observation, offers, random_play
from games.igroskaz.cards import Deck
from games.igroskaz.decks.builtin_decks import builtin
from games.igroskaz.rules import clocks, seats
from games.igroskaz.story import Story
from games.igroskaz.undo import rewind


class Igroskaz:
    """Friends tell one story from secret cards. See `games.game.Game` for the methods."""

    name = "igroskaz"
    modes: tuple[str, ...] = ("classic",)
    settings: tuple[Setting, ...] = seats.SETTINGS
    state_type = Story
    deck_type = Deck

    def players(self, mode: str) -> range:
        return seats.PLAYERS

    def deck(self, lang: str) -> Deck:
        return builtin(lang)

    def start(self, setup: Setup, deck: Deck) -> Story:
        if setup.mode not in (None, *self.modes):
            raise IllegalMove("unknown_mode", modes=", ".join(self.modes))
        return seats.deal(setup, deck)

    def actions(self, state: Story, seat: Seat | None) -> Sequence[Offer]:
        return offers.offers(state, seat)

    def apply(self, state: Story, action: Action) -> Story:
        return moves.apply(state, action)

    def view(self, state: Story, seat: Seat | None) -> Json:
        return dict(observation.view(state, seat))

    def news(self, state: Story) -> Sequence[Json]:
        return state.news

    def deadline(self, state: Story) -> float | None:
        return clocks.deadline(state)

    def outcome(self, state: Story) -> Outcome | None:
        return state.outcome

    def rewind(self, earlier: Story, present: Story, undo: Action) -> Story:
        return rewind(earlier, present, undo)

    def random_action(self, state: Story, now: float, dice: Random) -> Action:
        return random_play.random_action(state, now, dice)

    def check(self, state: Story) -> None:
        invariants.check(state)
