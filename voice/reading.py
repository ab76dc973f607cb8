"""What is found in the text of a phrase: commands, narration and mentions of cards."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Match:
    """Words that touch a card."""

    card: str  # Its title.
    words: str  # As they stand in the text.
    score: float  # From 0 to 1; see `voice.matching.thresholds`.


@dataclass(frozen=True)
class Command:
    """Something that a player asked of the game."""

    command: str  # Its name in the game's file of commands.
    player: str | None = None  # As the table spells the name.
    amount: int | None = None
    card: str | None = None  # Its title.
    choice: str | None = None  # A value from the file of commands, or the name of a player.
    doubtful: bool = False  # The words may mean something else, so ask before acting on it.
    # No number was said, so `amount` is only the usual one: "Bravo!"
    cheer: bool = field(default=False, compare=False)

    def public_fields(self) -> dict[str, str | int | None]:
        """The command as `igroskaz listen` and `igroskaz match` print it."""
        names = ("command", "player", "amount", "card", "choice")
        return {name: getattr(self, name) for name in names}


@dataclass(frozen=True)
class Reading:
    """One phrase, split into what was asked and what was told."""

    commands: tuple[Command, ...]  # "Lena two, Petya one" holds two.
    narration: str  # The rest; empty for a bare command, a sound tag or a short exclamation.
    # The words of a doubtful command stay in the narration.
    before: str = field(default="", compare=False)  # The narration up to the first command.
    after: str = field(default="", compare=False)  # The rest of the narration.
    text: str = field(default="", compare=False)  # All that was said, without sound tags.
