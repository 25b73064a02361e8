"""Writes a PDF where the user asks, and never over anything else."""

import os
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from everyroll.errors import InvalidInput

_MAGIC = b"%PDF-"


def save(pdf: bytes, file: str) -> None:
    """An earlier PDF is replaced whole, or left as it was."""
    path = Path(os.path.realpath(file))
    draft = path.parent / f".{uuid4().hex}.part"
    try:
        if path.exists() and not _is_pdf(path):
            raise InvalidInput(f"{file or '.'} is already there, and is not a PDF. It was left.")
        draft.write_bytes(pdf)
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise InvalidInput(f"{file} cannot be written: {error.strerror or error}.") from None


def _is_pdf(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as opened:
        return opened.read(len(_MAGIC)) == _MAGIC
