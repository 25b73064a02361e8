"""A campaign's pictures. Events name one by its hash, so the log and undo never copy it."""

import hashlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

from everyroll.errors import InvalidInput, StorageError
from everyroll.table.store.database import CampaignFile, Reading

MOST_BYTES, MOST_DERIVED_BYTES = 400_000_000, 100_000_000


class Blob(NamedTuple):
    data: bytes
    media_type: str


class Pictures:
    """It does not know who may see a picture. Whatever serves one must ask that first."""

    def __init__(self, file: CampaignFile) -> None:
        self._file = file
        # Those that may go to make room for a new one, in the order in which they should.
        self.spare: Callable[[], Iterable[str]] = tuple

    def put(self, data: bytes, media_type: str) -> str:
        """Returns its hash. The same bytes again take no more room."""
        key = hash_of(data)
        with self._file.transaction():
            if self.has(key):
                return key
            self._make_room(len(data))
            self._file.run(
                "INSERT OR REPLACE INTO pictures VALUES (?, ?, ?)", key, media_type, len(data)
            )
            if self.total() > MOST_BYTES:
                self._file.run("DELETE FROM pictures WHERE hash = ?", key)
                raise InvalidInput(
                    f"A campaign holds at most {MOST_BYTES // 10**6} MB of pictures, and this one "
                    f"has no room for another {len(data) / 1e6:.1f} MB."
                )
            self._file.run("INSERT INTO picture_bytes VALUES (?, ?)", key, data)
        return key

    def _make_room(self, size: int) -> None:
        """Nothing goes unless that makes enough."""
        if (lacking := self.total() + size - MOST_BYTES) <= 0:
            return
        sizes, going = self.sizes(), []
        for key in self.spare():
            going.append(key)
            if (lacking := lacking - sizes.get(key, 0)) <= 0:
                self.remove(going)
                return

    def get(self, key: str) -> Blob | None:
        query = (
            "SELECT data, media_type FROM pictures JOIN picture_bytes USING (hash) WHERE hash = ?"
        )
        return next((Blob(*row) for row in self._file.run(query, key)), None)

    def has(self, key: str) -> bool:
        return bool(self._file.run("SELECT 1 FROM picture_bytes WHERE hash = ?", key))

    def sizes(self) -> dict[str, int]:
        """Each picture's bytes, by its hash."""
        return dict(self._file.run("SELECT hash, size FROM pictures"))

    def total(self) -> int:
        """The bytes that count towards the limit."""
        return int(self._file.run("SELECT total(size) FROM pictures")[0][0])

    def remove(self, keys: Iterable[str]) -> None:
        """With what was derived from them. Undo does not bring them back, but a backup does."""
        with self._file.transaction():
            for key in keys:
                for table in ("derived", "picture_bytes", "pictures"):
                    self._file.run(f"DELETE FROM {table} WHERE hash = ?", key)

    def derived(self, key: str, name: str, make: Callable[[], Blob]) -> Blob:
        """Something made from a picture, such as a tile. The `name` says all that it depends on.

        It is only a saving of work: it is left out of backups and exports, the oldest goes to make
        room, and it is then made again. No lock is held while it is made.
        """
        query = "SELECT data, media_type FROM derived WHERE hash = ? AND name = ?"
        for row in self._file.run(query, key, name):
            return Blob(*row)
        made = make()
        # On a full disk it can still be shown.
        with suppress(StorageError):
            self.keep_derived(key, {name: made})
        return made

    def keep_derived(self, key: str, made: dict[str, Blob]) -> None:
        """Several at once, such as all of a map's tiles from one decoding of it."""
        with self._file.transaction():
            for name, (data, media_type) in made.items() if self.has(key) else ():
                self._file.run(
                    "INSERT OR REPLACE INTO derived VALUES (?, ?, ?, ?)",
                    key,
                    name,
                    media_type,
                    data,
                )
            self._file.run(
                """DELETE FROM derived WHERE rowid IN (SELECT id FROM (
                    SELECT rowid AS id, sum(length(data)) OVER (ORDER BY rowid DESC) AS so_far
                    FROM derived
                ) WHERE so_far > ?)""",
                MOST_DERIVED_BYTES,
            )


def hash_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def missing(file: CampaignFile | Reading) -> list[str]:
    """The hashes of those that a backup lacks, having been moved away from its folder."""
    query = "SELECT hash FROM pictures EXCEPT SELECT hash FROM picture_bytes"
    return [key for (key,) in file.run(query)]
