"""What of the log is news to a table that is playing, and what is only bookkeeping."""

from collections.abc import Iterator
from dataclasses import fields, replace
from itertools import islice
from typing import Any, cast
from weakref import WeakKeyDictionary

from everyroll.campaign.events import Event
from everyroll.dice.record import Record
from everyroll.engine.events import Noted
from everyroll.table.access.seat_view import Moment
from everyroll.table.campaign import Campaign
from everyroll.table.store.log import Log, Step
from everyroll.table.views import transcript
from everyroll.table.views.transcript import Action, LogPage

RECENT_STEPS = 16
_FURTHEST = 200
_SCENE_CHANGES = ("fight-started", "fight-ended")
_BOOKKEEPING = (
    *("round-began", "turn-began", "ordered", "fight-won", "ground-changed"),
    *("edited", "hidden-set", "token-moved"),
)
_SEARCHED = WeakKeyDictionary[Log, tuple[int, int]]()


def recent(campaign: Campaign, now: Moment, *, edits: bool) -> LogPage:
    """Without `edits` to builds, it reaches further back, so that they push nothing out."""
    left_out: set[int] = set()
    for count, step in enumerate(() if edits else _line(now)):
        if count - len(left_out) == RECENT_STEPS:
            break
        if all(getattr(event, "building", False) for event in step.events):
            left_out.add(step.seq)
    page = transcript.page(campaign, now, None, RECENT_STEPS + len(left_out))
    return replace(page, actions=tuple(a for a in page.actions if a.note or a.seq not in left_out))


def latest_roll(campaign: Campaign, now: Moment) -> Action | None:
    """The latest action of this scene that rolled in the open, with only what is news of it."""
    end, action = _latest_roll(campaign, now)
    _SEARCHED[now.log] = now.position.head, end
    return action


def _latest_roll(campaign: Campaign, now: Moment) -> tuple[int, Action | None]:
    """With the last step of the action at which the search stopped."""
    ends: dict[int, int] = {}
    for step in _unsearched(now):
        end = ends.setdefault(step.action or step.seq, step.seq)
        kinds = {event.type for event in step.events}
        if kinds.intersection(_SCENE_CHANGES):
            return end, None
        if step.rolled and "arrived" not in kinds and any(map(_tells, step.seen_by(now.seat))):
            found = transcript.page(campaign, now, end, 1).actions
            action = next(each for each in found if not each.note)
            # Time that passes may throw dice, and is no roll to watch.
            if kinds.isdisjoint(("time-passed", "turn-began")) or any(map(rolls_of, action.told)):
                return end, replace(action, events=tuple(filter(_tells, action.told)))
    return 0, None


def _unsearched(now: Moment) -> Iterator[Step]:
    """It skips what the last search passed over, as a long run of moves would be read each time."""
    start, end = _SEARCHED.get(now.log, (0, 0))
    for step in _line(now):
        if step.seq == start:
            yield from islice(now.log.line(end), _FURTHEST)
            return
        yield step


def _line(now: Moment) -> Iterator[Step]:
    return islice(now.log.line(now.position.head), _FURTHEST)


def _tells(event: Event) -> bool:
    is_aside = isinstance(event, Noted) and event.kind != "note"
    return bool(str(event)) and not is_aside and not is_bookkeeping(event)


def is_bookkeeping(event: Event) -> bool:
    return event.type in _BOOKKEEPING


def rolls_of(event: Event) -> list[Record]:
    values = (getattr(event, each.name) for each in fields(cast(Any, event)))
    return [each for each in values if isinstance(each, Record)]


def by_roll(action: Action) -> list[Action]:
    """A hit that waited for a choice is settled later, and goes back beside its own roll."""
    parts: list[list[Event]] = [[]]
    part = parts[0]
    for event in action.told:
        if rolls_of(event) and any(map(rolls_of, parts[-1])):
            parts.append(part := [])
        else:
            part = next((each for each in parts if _is_settled_by(each, event)), part)
        part.append(event)
    return [replace(action, events=tuple(part)) for part in parts]


def _is_settled_by(part: list[Event], event: Event) -> bool:
    target, total = getattr(event, "target", None), getattr(event, "total", None)
    # By its sentence, which is all that is told of the attack of a foe whose numbers are secret.
    rolls = (getattr(each, "roll", None) for each in part if target and target in str(each))
    is_open = not any(type(e) is type(event) and getattr(e, "target", "") == target for e in part)
    return is_open and any(roll and roll.total == total for roll in rolls)
