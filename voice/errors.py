"""What can go wrong with a source of sound."""


class SoundError(Exception):
    """A file or a microphone cannot be heard. The message is one line that names the cause."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code

    def __str__(self) -> str:
        return str(self.args[1])
