"""A group's attacks as one table, with a row for each, where its sentences would fill a screen."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from everyroll.campaign.events import Event
from everyroll.dice.record import Record
from everyroll.engine.events import Noted, Wounded
from everyroll.engine.groups import kind_of
from everyroll.table.views.transcript import Action
from everyroll.web.play.news import is_bookkeeping, rolls_of


@dataclass(slots=True)
class Shot:
    """`verdict` is the event that says whether it hit. There is none while it can be answered."""

    attack: Any
    target: str
    rolls: list[Record]
    verdict: Any = None
    damage: int = 0


@dataclass(frozen=True, slots=True)
class Volley:
    """`rest` is what else came of the action."""

    title: str
    shots: Sequence[Shot]
    rest: Action


def volley(action: Action) -> Volley | None:
    attackers = {getattr(event, "attacker", "") for event in action.events if _target(event)}
    kinds = Counter(map(kind_of, sorted(attackers)))
    if not (kind := next((each for each in kinds if kinds[each] > 1), "")):
        return None
    shots, rest = list[Shot](), list[Event]()
    latest: Shot | None = None
    event: Any
    for event in action.told:
        if (target := _target(event)) and kind_of(event.attacker) == kind:
            verdict = event if hasattr(event, "hit") else None
            shots.append(latest := Shot(event, target, rolls_of(event), verdict))
        elif settled := next((each for each in shots if _settles(event, each)), None):
            settled.verdict, latest = event, settled
        elif isinstance(event, Wounded) and latest and _comes_of(event, latest):
            latest.damage = event.change
            if event.down and (fall := Noted(f"{event.name} is {event.condition}")) not in rest:
                rest.append(fall)
        elif not is_bookkeeping(event):
            rest.append(event)
            latest = None if rolls_of(event) else latest
    ways = {str(s.attack).removeprefix(f"{s.attack.attacker} attacks {s.target}") for s in shots}
    title = f"The {kind} group attacks{ways.pop() if len(ways) == 1 else ''}"
    return Volley(title, shots, replace(action, events=tuple(rest)))


def _target(event: Any) -> str:
    """Of an attack on one. It is empty for any other event."""
    if not (hasattr(event, "attacker") and rolls_of(event)):
        return ""
    targets = getattr(event, "targets", None) or [getattr(event, "target", "")]
    return "" if targets[1:] else str(targets[0])


def _settles(event: Any, shot: Shot) -> bool:
    if shot.verdict or not hasattr(event, "hit"):
        return False
    return (event.target, getattr(event, "total", None)) == (shot.target, shot.rolls[0].total)


def _comes_of(wound: Wounded, shot: Shot) -> bool:
    is_hit = bool(shot.verdict and shot.verdict.hit)
    return is_hit and not shot.damage and wound.name == shot.target and wound.change > 0
