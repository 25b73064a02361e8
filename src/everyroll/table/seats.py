"""Who may sit at a campaign's table. Only a hash of each token is stored."""

import hashlib
import secrets
from dataclasses import dataclass
from typing import Literal

from everyroll.table.file import CampaignFile


@dataclass(frozen=True, slots=True)
class Seat:
    id: int
    role: Literal["gm"]


GM = Seat(1, "gm")


class Seats:
    def __init__(self, file: CampaignFile) -> None:
        self._file = file

    def add(self, seat: Seat) -> None:
        self._file.run("INSERT INTO seats VALUES (?, ?)", seat.id, seat.role)

    def issue_token(self, seat: Seat) -> str:
        """A new token. Earlier ones stay good, so an open page outlives a restart."""
        token = secrets.token_urlsafe(18)
        self._file.run("INSERT INTO tokens VALUES (?, ?)", _hash(token), seat.id)
        return token

    def holder(self, token: str) -> Seat | None:
        rows = self._file.run(
            "SELECT id, role FROM seats JOIN tokens ON seat = id WHERE hash = ?", _hash(token)
        )
        return Seat(*rows[0]) if rows else None


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
