"""An evening that has ended. The one that is going on has no record yet."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True, slots=True)
class Evening:
    """It ends with that `step` of the log, and its `recap` is a page of the journal.

    The journal is outside the log, so `last_page` marks how far it had come.
    """

    number: int
    date: date
    step: int
    recap: int = 0
    last_page: int = 0

    def __str__(self) -> str:
        return f"Evening {self.number}, {self.date.day} {self.date:%B} {self.date.year}"

    def for_players(self) -> "Evening":
        return Evening(self.number, self.date, self.step)


def evening_of(evenings: Sequence[Evening], step: int) -> Evening | None:
    """None is the one that is going on."""
    return next((evening for evening in evenings if step <= evening.step), None)
