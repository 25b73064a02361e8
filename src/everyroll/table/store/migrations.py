"""Every change to what a campaign stores. A released migration is never edited or removed.

A migration names tables and JSON keys, and none of our classes, since those go on changing.
From format 2, one that reads a step's `events` or `shown` does so through `Packing`.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

from everyroll.table.store.packing import Packing

# It is given `run(statement, *values)`, inside a transaction that it must not end.
FileMigration: TypeAlias = Callable[[Callable[..., list[Any]]], object]
StoredEvents: TypeAlias = list[dict[str, Any]]
# It is given a step's events, and apart from them those that the players were shown.
EventMigration: TypeAlias = Callable[[StoredEvents], StoredEvents]


def _add_pictures(run: Callable[..., list[Any]]) -> None:
    """Their bytes have a table apart, so that a backup can list them and leave them out."""
    run(
        """CREATE TABLE pictures (
        hash TEXT PRIMARY KEY,
        media_type TEXT NOT NULL,
        size INTEGER NOT NULL
    )"""
    )
    run("CREATE TABLE picture_bytes (hash TEXT PRIMARY KEY, data BLOB NOT NULL)")
    run(
        """CREATE TABLE derived (
        hash TEXT NOT NULL,
        name TEXT NOT NULL,
        media_type TEXT NOT NULL,
        data BLOB NOT NULL,
        UNIQUE (hash, name)
    )"""
    )


def _make_small(run: Callable[..., list[Any]]) -> None:
    """A snapshot now lists its parts, and events are deflated. Opening takes new snapshots."""
    run("DELETE FROM snapshots")
    run("CREATE TABLE snapshot_parts (hash TEXT PRIMARY KEY, data BLOB NOT NULL)")
    run("CREATE TABLE primers (stretch INTEGER PRIMARY KEY, text BLOB NOT NULL)")
    packing = Packing(run)
    for (seq,) in run("SELECT seq FROM steps ORDER BY seq"):
        packed = packing.packed(seq, *run("SELECT events, shown FROM steps WHERE seq = ?", seq)[0])
        run("UPDATE steps SET events = ?, shown = ? WHERE seq = ?", *packed, seq)


def _keep_answers(run: Callable[..., list[Any]]) -> None:
    """What was taken home, what players have yet to read, and why a token no longer works."""
    run("ALTER TABLE proposals ADD COLUMN taken TEXT")
    run("CREATE TABLE taken_home (character TEXT NOT NULL, keys TEXT NOT NULL)")
    run(
        """CREATE TABLE notices (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        seat INTEGER NOT NULL REFERENCES seats,
        text TEXT NOT NULL,
        request TEXT,
        topic TEXT NOT NULL,
        at_first TEXT NOT NULL
    )"""
    )
    run(
        """CREATE TABLE ended_tokens (
        hash TEXT PRIMARY KEY,
        seat INTEGER NOT NULL REFERENCES seats,
        why TEXT NOT NULL
    )"""
    )


def _add_journal(run: Callable[..., list[Any]]) -> None:
    run(
        """CREATE TABLE pages (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        shelf TEXT NOT NULL,
        place INTEGER NOT NULL DEFAULT 0,
        deleted INTEGER NOT NULL DEFAULT 0,
        version INTEGER NOT NULL DEFAULT 0,
        size INTEGER NOT NULL DEFAULT 0,
        name TEXT NOT NULL DEFAULT '',
        title TEXT NOT NULL DEFAULT '',
        text TEXT NOT NULL DEFAULT ''
    )"""
    )
    run("CREATE INDEX pages_in_order ON pages (shelf, deleted, place, size)")
    run("CREATE INDEX pages_by_name ON pages (name, shelf)")
    run(
        """CREATE TABLE page_versions (
        page INTEGER NOT NULL REFERENCES pages,
        version INTEGER NOT NULL,
        request TEXT NOT NULL UNIQUE,
        seat INTEGER NOT NULL REFERENCES seats,
        at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
        title TEXT NOT NULL,
        text TEXT NOT NULL,
        UNIQUE (page, version)
    )"""
    )
    run(
        """CREATE TABLE page_pictures (
        hash TEXT NOT NULL,
        page INTEGER NOT NULL REFERENCES pages,
        PRIMARY KEY (hash, page)
    ) WITHOUT ROWID"""
    )
    run("CREATE TABLE picture_names (name TEXT PRIMARY KEY, hash TEXT NOT NULL) WITHOUT ROWID")
    run("CREATE TABLE on_show (seat INTEGER PRIMARY KEY, page INTEGER NOT NULL REFERENCES pages)")
    run(
        """CREATE TABLE clocks (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        successes INTEGER NOT NULL,
        failures INTEGER NOT NULL,
        roll TEXT NOT NULL,
        secret INTEGER NOT NULL,
        given INTEGER NOT NULL,
        taken INTEGER NOT NULL,
        since INTEGER NOT NULL
    )"""
    )
    run(
        """CREATE TABLE clock_calls (
        request TEXT PRIMARY KEY,
        clock INTEGER NOT NULL REFERENCES clocks
    ) WITHOUT ROWID"""
    )


def _to_format_2(run: Callable[..., list[Any]]) -> None:
    _add_pictures(run)
    _make_small(run)
    _keep_answers(run)
    _add_journal(run)


# The first of each leads from version 1 to 2, so adding one raises the version.
FILE: tuple[FileMigration, ...] = (_to_format_2,)
EVENTS: tuple[EventMigration, ...] = ()
