"""What an evening came to, gathered only from what every player was shown or could see."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from heapq import nlargest

from everyroll.campaign.events import Event, evolve
from everyroll.campaign.fights.events import FightEnded
from everyroll.campaign.provider import GameCampaign, Holdings
from everyroll.campaign.roster.events import Joined
from everyroll.campaign.sheets.events import Edited, HealthChanged
from everyroll.campaign.state import Combatant, Member, State
from everyroll.content.rules import Rules
from everyroll.dice.record import Record
from everyroll.engine.events import Left, Rolled, Wounded
from everyroll.table.access.secrets import secrets_of
from everyroll.table.store.log import Step

BIGGEST = 3


@dataclass(frozen=True, slots=True)
class Beaten:
    """The foes of one fight, or one felled outside any. `how` is empty for one who was felled."""

    how: dict[str, str]
    outcome: str = ""


@dataclass(slots=True)
class Happenings:
    beaten: list[Beaten] = field(default_factory=list)
    # By name, the state in which each last fell.
    fell: dict[str, str] = field(default_factory=dict)
    rolls: list[tuple[int, str]] = field(default_factory=list)
    # What the party has gained between them, and what it has left lying.
    loot: Counter[str] = field(default_factory=Counter)
    on_ground: list[str] = field(default_factory=list)
    experience: Counter[str] = field(default_factory=Counter)
    # How many steps were read, if the evening had more.
    only_latest: int = 0


def gather(start: State, steps: Iterable[Step], rules: Rules) -> Happenings:
    """`steps` follow `start`, the earliest first."""
    gathering = _Gathering(start, rules)
    for step in steps:
        gathering.take(step)
    return gathering.done()


class _Gathering:
    def __init__(self, start: State, rules: Rules) -> None:
        self._state, self._rules, self._found = start.copy(), rules, Happenings()
        self._ground = start.ground
        self._party = self._members()
        # Until dice are next rolled, what a newcomer gains is the building of them.
        self._new: set[str] = set()
        self._earned = Counter[str]()
        self._names: dict[str, str] = {}
        # A fight that was left halfway has had its first part in an earlier recap.
        self._told = set(self._foes_beaten()) if start.fight else set()

    def take(self, step: Step) -> None:
        state, shown = self._state, () if step.secret else step.shown
        if any(isinstance(event, FightEnded) for event in step.events):
            self._fight()
        heroes = {name for name in _named(shown) if self._is_of_party(name)}
        evolve(state, step.events)
        self._holdings(step, counts=bool(shown))
        for event in shown:
            self._fall(event, heroes)
            self._found.rolls += _roll(event)
        if shown and not state.fight:
            self._felled_in_calm(step.events)

    def done(self) -> Happenings:
        found = self._found
        if self._state.fight:
            self._fight(ended=False)
        found.rolls = nlargest(BIGGEST, found.rolls, key=lambda roll: roll[0])
        found.loot = +found.loot
        found.on_ground = [str(item) for item in self._state.ground if item not in self._ground]
        for id, points in (+self._earned).items():
            found.experience[self._names[id]] += points
        return found

    def _members(self) -> dict[str, Member]:
        state = self._state
        return {m.id: state.current(m.id) for m in state.members.values() if state.with_party(m)}

    def _holdings(self, step: Step, *, counts: bool) -> None:
        before, self._party = self._party, self._members()
        building = all(getattr(event, "building", False) for event in step.events)
        self._new = set() if step.rolled else self._new
        self._new.update(e.member.id for e in step.events if isinstance(e, Joined))
        for id, member in self._party.items():
            was = before.get(id)
            if not (counts and was) or was.character == member.character:
                continue
            if id in self._new and (building or isinstance(step.events[0], Joined)):
                continue
            old, new = self._held(was), self._held(member)
            if not any(isinstance(event, Edited) and event.bought for event in step.events):
                self._found.loot.update(new.things)
                self._found.loot.subtract(old.things)
            self._earned[id] += new.experience - old.experience
            self._names[id] = member.character.name

    def _held(self, member: Member) -> Holdings:
        return GameCampaign.of(self._rules, member.character.game).holdings(member.character)

    def _is_of_party(self, name: str) -> bool:
        member = self._state.member_named(name)
        return bool(member and self._state.with_party(member))

    def _fall(self, event: Event, heroes: set[str]) -> None:
        fell = self._found.fell
        if isinstance(event, HealthChanged) and event.wound.down and event.wound.change > 0:
            fell[event.wound.name] = event.wound.condition
        elif isinstance(event, Wounded) and event.name in heroes:
            if event.down and event.change >= 0:
                fell[event.name] = event.condition
            elif not event.down and fell.get(event.name) == "dead":
                fell[event.name] = ""
        elif isinstance(event, Left) and event.name in heroes and event.how == "dead":
            fell[event.name] = "dead"

    def _felled_in_calm(self, events: Sequence[Event]) -> None:
        felled = [e.name for e in events if isinstance(e, Wounded) and e.down and e.change > 0]
        seen = secrets_of(self._state, self._rules).foes if felled else ()
        told = {name for each in self._found.beaten if not each.outcome for name in each.how}
        if new := [name for name in felled if name in seen and name not in told]:
            self._found.beaten.append(Beaten(dict.fromkeys(new, "")))

    def _foes_beaten(self) -> dict[str, str]:
        state, fight = self._state, self._state.running_fight()
        seen = secrets_of(state, self._rules).foes
        return {
            name: c.out if c.out in ("fled", "surrendered") else ""
            for name, c in fight.combatants.items()
            if name in seen and _is_beaten(c)
        }

    def _fight(self, *, ended: bool = True) -> None:
        fight = self._state.running_fight()
        outcome = {"party": "The party won", "foes": "The party was beaten"}.get(
            fight.winner or "", "The fight ended" if ended or fight.over else "The fight goes on"
        )
        how = {name: way for name, way in self._foes_beaten().items() if name not in self._told}
        self._found.beaten.append(Beaten(how, f"{outcome} in round {fight.round}"))
        self._told = set()


def _is_beaten(c: Combatant) -> bool:
    return not (c.bearer or c.able or c.out in ("gone", "absent", "watching"))


def _named(events: Iterable[Event]) -> set[str]:
    return {event.name for event in events if isinstance(event, Wounded | Left)}


def _roll(event: Event) -> Iterator[tuple[int, str]]:
    """Someone's try at something. Loose dice, damage and initiative are no feat."""
    roll = getattr(event, "roll", None) or getattr(event, "attack", None)
    if isinstance(event, Rolled):
        is_try = bool(event.name and (event.score or event.bonus or event.success is not None))
    else:
        is_try = hasattr(event, "attacker") or hasattr(event, "score")
    if is_try and isinstance(roll, Record):
        yield roll.total, str(event)
