"""The public story of one game, gathered from its news."""

from collections.abc import Iterable
from itertools import islice

from games.game import Json


class Chronicle:
    def __init__(self, news: Iterable[Json] = ()) -> None:
        self._entries: dict[str, Json] = {}
        self.add(news)

    def add(self, news: Iterable[Json]) -> None:
        for entry in news:
            self._entries[entry["key"]] = {**self._entries.get(entry["key"], {}), **entry}

    def entries(self) -> list[Json]:
        return list(self._entries.values())

    def latest(self, count: int) -> list[Json]:
        return list(islice(reversed(self._entries.values()), count))[::-1]
