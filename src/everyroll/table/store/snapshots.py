"""States saved along the log, so that opening and undoing replay only a few steps.

They only save work: one that cannot be read is passed over, and another is taken in its place.
Each field of a state is a part, deflated and kept once, however many snapshots have it.
"""

import hashlib
import json
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields
from typing import Any

from pydantic import TypeAdapter

from everyroll.campaign.state import State

# Raise this whenever `State` changes shape, or a migration changes what old events lead to.
# Other snapshots are then passed over.
SNAPSHOT_VERSION = 10
SNAPSHOT_EVERY = 50


def is_kept(depth: int, latest: int) -> bool:
    """The last four are, and then two in each doubling of the distance: 18 of 20,000 steps."""
    distance = max(latest - depth, 0) // SNAPSHOT_EVERY
    return depth % (SNAPSHOT_EVERY << max(distance.bit_length() - 2, 0)) == 0


class Snapshots:
    def __init__(self, run: Callable[..., list[Any]], adapter: TypeAdapter[State]) -> None:
        self._run, self._adapter = run, adapter
        # By field, the latest tuple and its part's hash. The packs are large, and seldom change.
        self._lasting: dict[str, tuple[object, str]] = {}

    def save(self, step: int, state: State) -> None:
        parts = {each.name: self._save_part(state, each.name) for each in fields(State)}
        row = (step, SNAPSHOT_VERSION, json.dumps(parts))
        self._run("INSERT OR REPLACE INTO snapshots VALUES (?, ?, ?)", *row)

    def thin_out(self, latest: int) -> None:
        run = self._run
        query = "SELECT step, snapshots.version, depth FROM snapshots JOIN steps ON step = seq"
        for step, version, depth in run(query):
            if version != SNAPSHOT_VERSION or not is_kept(depth, latest):
                run("DELETE FROM snapshots WHERE step = ?", step)
        run(
            """DELETE FROM snapshot_parts WHERE hash NOT IN
            (SELECT value FROM snapshots, json_each(iif(json_valid(state), state, '{}')))"""
        )

    def load(self, step: int) -> State | None:
        query = "SELECT state FROM snapshots WHERE step = ? AND version = ?"
        for (text,) in self._run(query, step, SNAPSHOT_VERSION):
            with suppress(ValueError, LookupError, TypeError, zlib.error):
                parts = json.loads(text)
                if set(parts) == {each.name for each in fields(State)}:
                    return State(**{name: self._load_part(name, parts[name]) for name in parts})
        return None

    def _save_part(self, state: State, name: str) -> str:
        value, (known, key) = getattr(state, name), self._lasting.get(name, (None, ""))
        if value is known and self._run("SELECT 1 FROM snapshot_parts WHERE hash = ?", key):
            return key
        text = self._adapter.dump_json(state, include={name})
        key = hashlib.sha256(text).hexdigest()[:32]
        # Written even if it is there, since that one may be why a snapshot was passed over.
        query = "INSERT OR REPLACE INTO snapshot_parts VALUES (?, ?)"
        self._run(query, key, zlib.compress(text, 4))
        self._remember(name, value, key)
        return key

    def _load_part(self, name: str, key: str) -> Any:
        known, known_key = self._lasting.get(name, (None, None))
        if key == known_key:
            return known
        ((data,),) = self._run("SELECT data FROM snapshot_parts WHERE hash = ?", key)
        value = getattr(self._adapter.validate_json(zlib.decompress(data)), name)
        self._remember(name, value, key)
        return value

    def _remember(self, name: str, value: object, key: str) -> None:
        if isinstance(value, tuple):
            self._lasting[name] = (value, key)


def sharing(state: State, other: State) -> State:
    """With the other's own objects where they are equal, since caches know those by identity."""
    if state.packs == other.packs:
        state.packs = other.packs
    for key, member in state.members.items():
        if (same := other.members.get(key)) == member:
            state.members[key] = same or member
    return state
