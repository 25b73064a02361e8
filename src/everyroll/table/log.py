"""The append-only log, and undo.

Steps form a tree: each names the step that it followed. Every row of the log says which step is
now the `head`, so an undo is a row that points further back, and nothing is ever deleted. A row's
`redo` is the latest undo not yet redone; redoing returns to the row just before that one.
"""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError

from everyroll.errors import StorageError
from everyroll.table.events import Event, evolve
from everyroll.table.file import CampaignFile
from everyroll.table.seats import Seat
from everyroll.table.state import State

EVENTS_VERSION = 1
# Raise this whenever `State` changes shape. Other snapshots are then passed over.
SNAPSHOT_VERSION = 1
SNAPSHOT_EVERY = 100

_EVENTS = TypeAdapter(tuple[Event, ...])
_STATE = TypeAdapter(State)


class Position(NamedTuple):
    seq: int = 0
    head: int = 0
    redo: int = 0


@dataclass(frozen=True, slots=True)
class Step:
    """The events of one command. An attack and its choices are steps of one `action`."""

    seq: int
    parent: int
    # The seq of the action's first step, or 0 for a step that cannot be undone.
    action: int
    depth: int
    unfinished: bool
    events: tuple[Event, ...]


class Log:
    def __init__(self, file: CampaignFile) -> None:
        self._file = file

    def latest(self) -> Position:
        rows = self._file.run("SELECT seq, head, redo FROM log ORDER BY seq DESC LIMIT 1")
        return Position(*rows[0]) if rows else Position()

    def position(self, seq: int) -> Position:
        return Position(*self._file.run("SELECT seq, head, redo FROM log WHERE seq = ?", seq)[0])

    def find(self, request: str) -> int | None:
        rows = self._file.run("SELECT seq FROM log WHERE request = ?", request)
        return rows[0][0] if rows else None

    def step(self, seq: int) -> Step | None:
        return next(iter(self.steps(seq, 1)), None)

    def steps(self, head: int, most: int) -> list[Step]:
        """The steps that lead to `head`, the latest first."""
        rows = self._file.run(
            """WITH RECURSIVE line AS (
                SELECT * FROM steps WHERE seq = ?
                UNION ALL SELECT steps.* FROM steps JOIN line ON steps.seq = line.parent LIMIT ?
            ) SELECT * FROM line""",
            head,
            most,
        )
        return [self._decode(*row) for row in rows]

    def state_at(self, head: int) -> State:
        """Replays from the nearest snapshot that can be read."""
        batches: list[list[Step]] = []
        while (state := self._snapshot(head)) is None:
            step = self.step(head)
            if step is None:
                raise self._damaged(head)
            batches.append(self.steps(head, step.depth % SNAPSHOT_EVERY or SNAPSHOT_EVERY))
            head = batches[-1][-1].parent
        for batch in reversed(batches):
            for step in reversed(batch):
                evolve(state, step.events)
        return state

    def mark(self, request: str, seat: Seat, kind: str, position: Position) -> None:
        self._file.run(
            "INSERT INTO log (request, seat, kind, seq, head, redo) VALUES (?, ?, ?, ?, ?, ?)",
            *(request, seat.id, kind, *position),
        )

    def append(self, request: str, seat: Seat, step: Step, state: State) -> Position:
        position = Position(step.seq, step.seq, 0)
        self.mark(request, seat, "step", position)
        self._file.run(
            "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?)",
            *(step.seq, step.parent, step.action, step.depth, step.unfinished),
            *(EVENTS_VERSION, _EVENTS.dump_json(step.events).decode()),
        )
        if step.depth % SNAPSHOT_EVERY == 0:
            snapshot = (step.seq, SNAPSHOT_VERSION, _STATE.dump_json(state).decode())
            self._file.run("INSERT INTO snapshots VALUES (?, ?, ?)", *snapshot)
        return position

    def _snapshot(self, head: int) -> State | None:
        if not head:
            return State()
        query = "SELECT state FROM snapshots WHERE step = ? AND version = ?"
        for (text,) in self._file.run(query, head, SNAPSHOT_VERSION):
            with suppress(ValidationError):
                return _STATE.validate_json(text)
        return None

    def _decode(self, *row: Any) -> Step:
        seq, parent, action, depth, unfinished, version, events = row
        if version > EVENTS_VERSION:
            raise StorageError(f"{self._file.path} was saved by a newer Everyroll. Update it.")
        try:
            return Step(seq, parent, action, depth, bool(unfinished), _EVENTS.validate_json(events))
        except ValidationError as error:
            raise self._damaged(seq) from error

    def _damaged(self, seq: int) -> StorageError:
        return StorageError(f"{self._file.path} is damaged at step {seq}. It was left as it is.")
