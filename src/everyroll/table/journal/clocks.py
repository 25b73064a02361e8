"""So many successes before so many failures. Rolls are counted from the log, so undo holds."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from functools import cache
from itertools import takewhile

from everyroll.dice.limits import within
from everyroll.engine.events import ChoiceClosed, Opening, Rolled
from everyroll.engine.names import written
from everyroll.errors import InvalidInput
from everyroll.table.access.seats import GM, Seat
from everyroll.table.store.database import CampaignFile
from everyroll.table.store.log import Log, Step

MOST_CLOCKS, MOST_MARKS, LONGEST_NAME = 12, 20, 80
_REMEMBERED = 500


@dataclass(frozen=True, slots=True)
class Clock:
    """`roll` is as a page would word it. The GM set its marks to `given` and `taken` after the
    step `since`, and only later rolls add to them.
    """

    id: int
    name: str
    successes: int
    failures: int
    roll: str
    secret: bool
    given: int = 0
    taken: int = 0
    since: int = 0


@dataclass(frozen=True, slots=True)
class _Count:
    # Each one's step, roller and success.
    rolls: tuple[tuple[int, str, bool], ...] = ()
    # The keys of its calls that are still open.
    calls: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class Progress:
    successes: int
    failures: int
    rollers: tuple[str, ...]


def chance(successes: int, failures: int, chances: Sequence[float]) -> float:
    """Of that many more successes before that many failures, with `chances` taken in turn."""

    @cache
    def onward(won: int, lost: int) -> float:
        if won >= successes or lost >= failures:
            return float(won >= successes)
        own = chances[(won + lost) % len(chances)]
        return own * onward(won + 1, lost) + (1 - own) * onward(won, lost + 1)

    return onward(0, 0)


class Clocks:
    def __init__(self, file: CampaignFile) -> None:
        self._file = file
        self.all: dict[int, Clock] = {}
        self._counts: dict[tuple[int, int], _Count] = {}

    def load(self) -> None:
        rows = self._file.run(
            "SELECT id, name, successes, failures, roll, secret, given, taken, since FROM clocks"
        )
        self.all = {row[0]: replace(Clock(*row), secret=bool(row[5])) for row in rows}
        self._counts = {}

    def seen_by(self, seat: Seat) -> list[Clock]:
        return [clock for clock in self.all.values() if seat.is_gm or not clock.secret]

    def get(self, clock_id: int) -> Clock:
        if clock_id not in self.all:
            raise InvalidInput("There is no such clock.")
        return self.all[clock_id]

    def put(self, clock: Clock) -> None:
        """One whose id is 0 is new."""
        clock = replace(clock, name=written(clock.name), roll=written(clock.roll))
        within("The length of a clock’s name", len(clock.name), 1, LONGEST_NAME)
        within("A clock’s successes", clock.successes, 1, MOST_MARKS)
        within("A clock’s failures", clock.failures, 1, MOST_MARKS)
        if any(each.name == clock.name and each.id != clock.id for each in self.all.values()):
            raise InvalidInput(f"There is already a clock called {clock.name}.")
        if not clock.id and len(self.all) >= MOST_CLOCKS:
            raise InvalidInput(f"A campaign has at most {MOST_CLOCKS} clocks. Remove one.")
        with self._file.transaction():
            self._file.run(
                "INSERT OR REPLACE INTO clocks VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                *(clock.id or None, *astuple(clock)[1:]),
            )
        self.load()

    def remove(self, clock_id: int) -> None:
        with self._file.transaction():
            self._file.run("DELETE FROM clocks WHERE id = ?", clock_id)
            self._file.run("DELETE FROM clock_calls WHERE clock = ?", clock_id)
        self.load()

    def expect(self, clock_id: int, request: str) -> None:
        """The call that the GM is about to send with this id will feed the clock."""
        with self._file.transaction():
            insert = "INSERT OR IGNORE INTO clock_calls VALUES (?, ?)"
            self._file.run(insert, f"{GM.id}:{request}", self.get(clock_id).id)

    def progress(self, clock: Clock, log: Log, head: int) -> Progress:
        won, lost, rollers = clock.given, clock.taken, []
        for seq, name, success in self._counted(clock.id, log, head).rolls:
            if won >= clock.successes or lost >= clock.failures:
                break
            if seq > clock.since:
                won, lost = won + success, lost + (not success)
            rollers.append(name)
        return Progress(won, lost, tuple(rollers))

    def marked(
        self, clock: Clock, log: Log, head: int, successes: int | None, failures: int | None
    ) -> Clock:
        """With those marks, whatever has been rolled so far."""
        was, rolls = self.progress(clock, log, head), self._counted(clock.id, log, head).rolls
        won = was.successes if successes is None else min(successes, clock.successes)
        lost = was.failures if failures is None else min(failures, clock.failures)
        if (won, lost) == (was.successes, was.failures):
            return clock
        return replace(clock, given=won, taken=lost, since=max((r[0] for r in rolls), default=0))

    def put_away_decided(self, log: Log, head: int) -> None:
        """When play moves on, the players' screens need the room."""
        for clock in [each for each in self.all.values() if not each.secret]:
            so_far = self.progress(clock, log, head)
            if so_far.successes >= clock.successes or so_far.failures >= clock.failures:
                self.put(replace(clock, secret=True))

    def _counted(self, clock_id: int, log: Log, head: int) -> _Count:
        known, count, steps = self._counts, _Count(), []
        if found := known.get((clock_id, head)):
            return found
        query = "SELECT seq FROM clock_calls JOIN log USING (request) WHERE clock = ?"
        calls = {seq for (seq,) in self._file.run(query, clock_id)}
        first = min(calls, default=head + 1)
        for step in takewhile(lambda step: step.seq >= first, log.line(head)):
            if found := known.get((clock_id, step.seq)):
                count = found
                break
            steps.append(step)
        for step in reversed(steps):
            count = _after(count, step, step.seq in calls)
        if len(known) > _REMEMBERED:
            known.clear()
        known[clock_id, head] = count
        return count


def _after(count: _Count, step: Step, is_call: bool) -> _Count:
    """A roll that answers a call is followed by that call's change, or its closing."""
    rolls, calls, answer = count.rolls, set(count.calls), None
    for event in step.events:
        if isinstance(event, Rolled) and event.success is not None:
            answer = answer or (step.seq, event.name, event.success)
        elif isinstance(event, Opening) and is_call:
            calls.add(event.key)
        elif isinstance(event, Opening | ChoiceClosed) and event.key in calls:
            rolls += (answer,) if answer else ()
            # Without an answer, it has been withdrawn, or another call has its key.
            if isinstance(event, ChoiceClosed) or not answer:
                calls.remove(event.key)
            answer = None
    return _Count(rolls, frozenset(calls))
