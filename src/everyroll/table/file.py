"""The campaign's SQLite file: opening it safely, and writing to it durably."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from threading import RLock
from typing import Any

from filelock import FileLock, Timeout

from everyroll.errors import StorageError

APPLICATION_ID = int.from_bytes(b"EvRl")
FORMAT_VERSION = 1

_SCHEMA = (
    "CREATE TABLE campaign (id TEXT NOT NULL)",
    "CREATE TABLE seats (id INTEGER PRIMARY KEY, role TEXT NOT NULL)",
    "CREATE TABLE tokens (hash TEXT PRIMARY KEY, seat INTEGER NOT NULL REFERENCES seats)",
    """CREATE TABLE log (
        seq INTEGER PRIMARY KEY,
        request TEXT NOT NULL UNIQUE,
        seat INTEGER NOT NULL REFERENCES seats,
        at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
        kind TEXT NOT NULL,
        head INTEGER NOT NULL,
        redo INTEGER NOT NULL
    )""",
    """CREATE TABLE steps (
        seq INTEGER PRIMARY KEY REFERENCES log,
        parent INTEGER NOT NULL,
        action INTEGER NOT NULL,
        depth INTEGER NOT NULL,
        unfinished INTEGER NOT NULL,
        version INTEGER NOT NULL,
        events TEXT NOT NULL
    )""",
    """CREATE TABLE snapshots (
        step INTEGER PRIMARY KEY REFERENCES steps,
        version INTEGER NOT NULL,
        state TEXT NOT NULL
    )""",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)


class CampaignFile:
    """Held by one process at a time. Any thread may use it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._threads = RLock()
        with ExitStack() as opened, self._explained("opened"):
            if path.is_dir():
                raise StorageError(f"{path} is a folder. Name a campaign file.")
            if not path.parent.is_dir():
                raise StorageError(f"{path} cannot be made: there is no folder {path.parent}.")
            self._db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
            opened.callback(self._db.close)
            self._is_new()  # Refuses someone else's file before a lock is left beside it.
            # SQLite itself would admit a second server, whose state would drift from ours.
            lock = FileLock(f"{path.resolve()}.lock", blocking=False, thread_local=False)
            opened.enter_context(lock)
            self.is_new = self._is_new()
            # With a write-ahead log, a copy of the one file could lack the latest commits.
            self._db.execute("PRAGMA journal_mode = DELETE")
            self._db.execute("PRAGMA synchronous = FULL")
            self._opened = opened.pop_all()

    def create_tables(self) -> None:
        for statement in _SCHEMA:
            self.run(statement)

    def run(self, statement: str, *values: object) -> list[Any]:
        with self._threads, self._explained("used"):
            return self._db.execute(statement, values).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All of it is on the disk when this ends, or none of it."""
        with self._threads, self._explained("saved"):
            self._db.execute("BEGIN IMMEDIATE")
            try:
                yield
                self._db.execute("COMMIT")
            finally:
                if self._db.in_transaction:
                    self._db.execute("ROLLBACK")

    def close(self) -> None:
        with self._threads:
            self._opened.close()

    def _is_new(self) -> bool:
        ((application,),) = self._db.execute("PRAGMA application_id")
        ((version,),) = self._db.execute("PRAGMA user_version")
        ((tables,),) = self._db.execute("SELECT count(*) FROM sqlite_master")
        if not application and not tables and self.path.stat().st_size != 1:
            return True  # SQLite takes any file of one byte for an empty database.
        if application != APPLICATION_ID:
            raise self._not_a_campaign()
        if version > FORMAT_VERSION:
            raise StorageError(
                f"{self.path} was saved by a newer Everyroll (format {version}; this one reads "
                f"up to {FORMAT_VERSION}). Update Everyroll to open it."
            )
        return False

    def _not_a_campaign(self) -> StorageError:
        return StorageError(f"{self.path} is not an Everyroll campaign. It was left as it is.")

    @contextmanager
    def _explained(self, verb: str) -> Iterator[None]:
        try:
            yield
        except Timeout:
            raise StorageError(
                f"{self.path} is open in another Everyroll. Stop that one first."
            ) from None
        except (sqlite3.Error, OSError) as error:
            if getattr(error, "sqlite_errorname", "") == "SQLITE_NOTADB":
                raise self._not_a_campaign() from None
            reason = getattr(error, "strerror", None) or error
            raise StorageError(f"{self.path} could not be {verb}: {reason}.") from error
