"""Spoken commands, as the same moves that buttons make.

A voice proves nobody's identity. So whatever would cost a player something, or show what is in
their hand, becomes a private question on their phone, and the table sees the same either way.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace

from games.game import Offer, Seat
from igroskaz.plugin_api.referee import Prompt, RefereeContext
from igroskaz.plugins.igroskaz.referee.hints import Hints, view_of
from igroskaz.refusal import Refusal
from voice.events import Command

CONFIRM_SECONDS = 8.0
NOT_ME_SECONDS = 15.0
UNDO_SECONDS = 10.0

Play = Callable[[Seat, Offer], None]


class SpokenCommands:
    def __init__(self, room: RefereeContext, hints: Hints, play: Play) -> None:
        self._room = room
        self._hints = hints
        self._play = play
        self._asked: list[tuple[Seat, Prompt]] = []

    def obey(self, command: Command, speaker: Seat | None) -> None:
        """`speaker` is the owner of the phone that heard it, if a phone did."""
        named = self._room.seat_of(command.player)
        # The storyteller's phone is open all through their turn, and hears the neighbours too.
        if named is None and speaker != view_of(self._room, None)["storyteller"]:
            named = speaker
        try:
            match command.command:
                case "interrupt" | "challenge":
                    self._take_over(command.command, command.card, named)
                case "lay":
                    self._lay(command.card)
                case "applaud" if named is not None:
                    self._applaud(named, 1 if command.amount is None else command.amount)
                case "applaud" | "claim_applause":
                    self._open_applause()
                case "pass" | "ending":
                    self._pass_or_end(command.command)
                case "object":
                    self._object(command.card, named)
                case "vote":
                    self._vote(command, named)
                case "undo":
                    self._room.undo_spoken(UNDO_SECONDS)
                    self._room.notify("undone")
        except Refusal:
            self._room.notify("not_now")

    def prompts(self, seat: Seat) -> Iterator[Prompt]:
        """The questions that are still open, the newest first."""
        now = self._room.now()
        self._asked = [(whom, prompt) for whom, prompt in self._asked if prompt.until > now]
        for whom, prompt in reversed(self._asked):
            offer = prompt.offer
            if (
                whom == seat
                and offer
                and self._room.offered(seat, offer.type, **offer.args) == offer
            ):
                yield prompt

    def answered(self, seat: Seat, type: str) -> None:
        """The player has made such a move themselves."""
        self._asked = [
            (whom, prompt)
            for whom, prompt in self._asked
            if not (whom == seat and prompt.offer and prompt.offer.type == type)
        ]

    def _take_over(self, type: str, title: str | None, named: Seat | None) -> None:
        for seat in self._seats(named):
            prompted = {p.card for p in self._hints.prompts(seat) if p.kind == type}
            for card in view_of(self._room, seat)["hand"]:
                offer = self._room.offered(seat, type, card=card["id"])
                if offer is None:
                    continue
                if card["title"] == title and title in prompted:
                    self._play(seat, offer)
                    return
                any_challenge = type == "challenge" and title is None
                if card["title"] == title or (any_challenge and card["title"] not in prompted):
                    self._confirm(seat, offer, card["title"], card["id"])
        self._hold(f"{type}_heard")

    def _lay(self, title: str | None) -> None:
        storyteller = view_of(self._room, None)["storyteller"]
        for seat in self._seats(None):
            for card in view_of(self._room, seat)["hand"]:
                if card["title"] != title:
                    continue
                if seat == storyteller:
                    if offer := self._room.offered(seat, "lay", card=card["id"]):
                        self._play(seat, offer)
                        return
                elif offer := self._room.offered(seat, "interrupt", card=card["id"]):
                    self._confirm(seat, offer, title, card["id"])
        self._room.notify("lay_heard")

    def _applaud(self, seat: Seat, amount: int) -> None:
        view = view_of(self._room, seat)
        cards = [card for card in view["laid"] if card["seat"] != seat]
        if (ovation := view["ovation"]) and ovation["seat"] != seat:
            cards = [card for card in cards if card["id"] == ovation["card"]["id"]]
        if not cards:
            self._room.notify("applause_needs_a_card")
            return
        card = cards[-1]
        before = view["gifts"].get(card["id"], 0)
        # Offered or not, the answer is the same: it must not tell what they gave before.
        if offer := self._room.offered(seat, "applaud", card=card["id"], amount=amount):
            self._play(seat, offer)
        back = self._room.offered(seat, "applaud", card=card["id"], amount=before)
        if back and amount != before:
            until = self._room.now() + NOT_ME_SECONDS
            self._ask(seat, Prompt("not_me", until, back, card["title"], card["id"]))
        self._room.notify("applause_heard", name=self._room.name_of(seat), amount=amount)

    def _open_applause(self) -> None:
        if not view_of(self._room, None)["laid"]:
            self._room.notify("applause_needs_a_card")
        elif not self._room.report("claim_applause"):
            self._room.notify("not_now")

    def _pass_or_end(self, type: str) -> None:
        if version := self._room.offered(None, "finish_version"):
            self._room.move(None, version.type, version.args, spoken=True)
            return
        storyteller = view_of(self._room, None)["storyteller"]
        offer = self._room.offered(storyteller, type)
        if offer:
            self._confirm(storyteller, offer)
        self._room.notify("confirm_heard" if offer else "not_now")

    def _object(self, title: str | None, named: Seat | None) -> None:
        if view_of(self._room, None)["contest"]:
            self._vote(Command("vote", choice="no"), named)
            return
        able = {seat: o for seat in self._seats(named) if (o := self._protest(seat, title))}
        if len(able) == 1:
            self._play(*able.popitem())
        elif able:
            for seat, offer in able.items():
                self._confirm(seat, offer)
            self._hold("object_heard")
        else:
            self._room.notify("not_now")

    def _protest(self, seat: Seat, title: str | None) -> Offer | None:
        """What "I object" means at this moment."""
        view = view_of(self._room, seat)
        flags = view["flags"]
        call = self._room.offered(seat, "call", flag=flags[-1]["flag"]) if flags else None
        urgent = self._room.offered(seat, "dispute") or call
        twist = self._room.offered(seat, "object", cards=[])
        named = [card for card in view["laid"] if card["title"] == title]
        if view["finale"]:
            return urgent or twist
        cards = [card["id"] for card in named or view["laid"][-1:]]
        about_card = self._room.offered(seat, "object", cards=cards)
        phrases = view["pace"]["phrases"]
        # Once the tale has moved past the latest card, it is the twist that they mean.
        if not named and phrases and not phrases[-1]["cards"]:
            return urgent or twist or about_card
        return urgent or about_card or twist

    def _vote(self, command: Command, voter: Seat | None) -> None:
        view = view_of(self._room, None)
        if not (view["contest"] or view["finale"]):
            return
        if voter is None:
            self._room.notify("vote_needs_a_name")
            return
        choice: str | Seat | None = command.choice
        if choice not in ("yes", "no"):
            choice = self._room.seat_of(command.choice)
        if contest := view["contest"]:
            sides: dict[str | Seat | None, str | Seat] = {
                contest["against"]: "yes",
                contest["by"]: "no",
            }
            if contest["kind"] == "challenge":
                sides = {side: seat for seat, side in sides.items() if seat is not None}
            offer = self._room.offered(voter, "vote", choice=sides.get(choice, choice))
            if offer:
                # With no card named, one word answers every open question.
                about = [q["card"] for q in contest["questions"] if q["card"]]
                card = next(({"card": c["id"]} for c in about if c["title"] == command.card), {})
                offer = replace(offer, args={"choice": offer.args["choice"], **card})
        elif choice == "yes":
            offer = self._room.offered(voter, "accept_ending")
        else:
            offer = self._room.offered(voter, "object", cards=[]) if choice == "no" else None
        if offer is None:
            self._room.notify("not_now")
            return
        self._play(voter, offer)

    def _seats(self, named: Seat | None) -> list[Seat]:
        return view_of(self._room, None)["order"] if named is None else [named]

    def _hold(self, notice: str) -> None:
        if self._room.report("hold"):
            self._hints.hold(CONFIRM_SECONDS)
            self._room.notify(notice)
        else:
            self._room.notify("not_now")

    def _confirm(
        self, seat: Seat, offer: Offer, title: str | None = None, card: str | None = None
    ) -> None:
        self._ask(seat, Prompt("confirm", self._room.now() + CONFIRM_SECONDS, offer, title, card))

    def _ask(self, seat: Seat, prompt: Prompt) -> None:
        about = (seat, prompt.kind, prompt.card)
        self._asked = [(whom, p) for whom, p in self._asked if (whom, p.kind, p.card) != about]
        self._asked.append((seat, prompt))
