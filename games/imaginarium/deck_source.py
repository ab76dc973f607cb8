"""Imaginarium's pictures for the lobby: the built-in ones, the host's own, or both."""

from dataclasses import replace

from games.deck_source import DeckError, Reading
from games.game import IllegalMove, Json
from games.imaginarium.dealing import PLAYERS, pictures_needed
from games.imaginarium.deck import NAMES, Deck, builtin


class ImaginariumDecks:
    names: tuple[str, ...] = NAMES

    def read(self, content: bytes, file_name: str, lang: str) -> Reading[Deck]:
        """Pictures come one file each, through a route of the plugin."""
        raise DeckError("not_for_game")

    def choose(self, builtin: str | None, own: Deck | None) -> Deck:
        return replace(own or Deck(()), adds_to=builtin)

    def whole(self, chosen: Deck, lang: str) -> Deck:
        if chosen.adds_to is None:
            return chosen
        return Deck(builtin(lang, chosen.adds_to).pictures + chosen.pictures)

    def summary(self, chosen: Deck, lang: str) -> Json:
        count = len(self.whole(chosen, lang).pictures)
        return {
            "name": None,
            "builtin": chosen.adds_to,
            "cards": count,
            "own": len(chosen.pictures),
            "serves": [each for each in PLAYERS if count >= pictures_needed("classic", each)],
        }

    def listing(self, deck: Deck) -> Json:
        return {
            "cards": [{"id": it.id, "title": it.title, "dark": it.dark} for it in deck.pictures]
        }

    def check(self, deck: Deck, players: int) -> None:
        """For the children's game, which needs the fewest. The start checks the chosen mode."""
        if len(deck.pictures) < (needed := pictures_needed("children", players)):
            raise IllegalMove("too_few_pictures", needed=needed, found=len(deck.pictures))
