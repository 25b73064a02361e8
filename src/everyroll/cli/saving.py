"""Writing a new file, and never over an old one."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from everyroll.errors import InvalidInput


def refuse_if_there(paths: Iterable[Path]) -> None:
    """So that several files are written all together, or not at all."""
    for path in paths:
        # Any other fault with the path is named when it is written.
        with suppress(OSError):
            path.lstat()
            raise InvalidInput(f"{path} is already there. Nothing was written.")


def write_new(path: Path, text: str) -> None:
    refuse_if_there([path])
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise InvalidInput(f"{path} cannot be written: {error.strerror}.") from None
