"""Mistakes in a lesson's file, each with its line."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

from svmdemo.language import _


class Mistake(ValueError):
    def __init__(self, line: int, sentence: str) -> None:
        super().__init__(sentence)
        self.line = line


@contextmanager
def at_line(line: int) -> Iterator[None]:
    try:
        yield
    except Mistake:
        raise
    except ValueError as error:
        raise Mistake(line, str(error)) from error


def unknown(name: str, known: Iterable[str]) -> ValueError:
    if near := get_close_matches(name, list(known), 1):
        message = _("“{name}” means nothing here: did you mean “{near}”?")
        return ValueError(message.format(name=name, near=near[0]))
    message = _("“{name}” means nothing here: choose from {choices}.")
    return ValueError(message.format(name=name, choices=", ".join(known)))
