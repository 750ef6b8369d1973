"""Errors whose message is written for the GM."""


class InputError(ValueError):
    """Something the GM gave or asked for cannot be used. The message names the cause."""


class NotationError(InputError):
    """A line of notation cannot be read. `start` and `end` span the word at fault."""

    def __init__(self, message: str, start: int = 0, end: int = 0) -> None:
        super().__init__(message)
        self.start = start
        self.end = end
