"""The exception for every request that the application turns down."""

from http import HTTPStatus

from igroskaz.words import say


class Refusal(Exception):
    """A request that changed nothing. Its words are under `errors.CODE` in the language files."""

    def __init__(self, code: str, status: int = HTTPStatus.CONFLICT, /, **details: object) -> None:
        super().__init__(code)
        self.code = code
        self.status = status
        self.details = details

    def message(self, lang: str) -> str:
        return say(lang, f"errors.{self.code}", **self.details)


def malformed(code: str, /, **details: object) -> Refusal:
    """A request that would be wrong at any moment."""
    return Refusal(code, HTTPStatus.BAD_REQUEST, **details)
