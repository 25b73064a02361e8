"""Tables as CSV, in which text stays text when a spreadsheet opens it."""

import csv
import re
from collections.abc import Iterable
from typing import IO, TypeAlias

Cell: TypeAlias = str | int | float | None

# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_TEXT = re.compile(r"'*(\s*[-=+@\uff0d\uff1d\uff0b\uff20]|([\d\s.,:/%e-]+|true|false)$)", re.I)


def write_csv(rows: Iterable[Iterable[Cell]], file: IO[str]) -> None:
    csv.writer(file, lineterminator="\n").writerows(map(_guarded, row) for row in rows)


def _guarded(cell: Cell) -> Cell:
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return f"'{cell}" if isinstance(cell, str) and _NOT_TEXT.match(cell) else cell


def unguarded(cell: str) -> str:
    """Without the apostrophe that kept it as text."""
    return cell[1:] if cell.startswith("'") and _NOT_TEXT.match(cell) else cell
