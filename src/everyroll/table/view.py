"""What a seat sees, built field by field. The pages and the API both show these."""

from dataclasses import dataclass
from itertools import groupby

from everyroll.catalog.rules import Sheet
from everyroll.core.fight import Side
from everyroll.core.game import Health
from everyroll.core.modifiers import Breakdown
from everyroll.core.problems import Problem
from everyroll.games.open_legend.defend import Hit
from everyroll.games.open_legend.items import Item
from everyroll.table.campaign import Campaign
from everyroll.table.events import Event, Joined
from everyroll.table.log import Step
from everyroll.table.moment import Moment
from everyroll.table.state import Character, Member


@dataclass(frozen=True, slots=True)
class CharacterView:
    """A companion is listed after its `owner`, whose id that is."""

    id: str
    owner: str | None
    side: Side
    character: Character
    health: Health
    numbers: dict[str, Breakdown]
    problems: tuple[Problem, ...]
    real_dice: bool


@dataclass(frozen=True, slots=True)
class CombatantView:
    name: str
    side: Side
    character: str
    initiative: int | None
    health: Health
    numbers: dict[str, Breakdown]
    owes_action: bool
    real_dice: bool


@dataclass(frozen=True, slots=True)
class FightView:
    """`combatants` are in turn order."""

    game: str
    round: int
    acting: str
    action: str
    over: bool
    winner: Side | None
    combatants: tuple[CombatantView, ...]
    choices: tuple[Hit, ...]


@dataclass(frozen=True, slots=True)
class Action:
    """One undo step."""

    seq: int
    summary: str
    events: tuple[Event, ...]

    @property
    def is_attack(self) -> bool:
        return self.events[0].type.endswith(".attacked")


@dataclass(frozen=True, slots=True)
class LogPage:
    """The latest action first. `older` is where the next page starts, if there is one."""

    actions: tuple[Action, ...]
    older: int | None


@dataclass(frozen=True, slots=True)
class Board:
    """`undo` and `redo` say what each would reverse or bring back."""

    id: str
    name: str
    characters: tuple[CharacterView, ...]
    fight: FightView | None
    ground: tuple[Item, ...]
    starting_level: int
    packs: tuple[str, ...]
    undo: str | None
    redo: str | None


def board(campaign: Campaign, now: Moment) -> Board:
    undo, redo = campaign.undoable(now.position), campaign.redoable(now.position)
    return Board(
        campaign.id,
        campaign.name,
        tuple(character(now, member) for member in now.state.everyone()),
        _fight(now),
        now.state.ground,
        now.state.starting_level,
        tuple(pack.name for pack in now.state.packs),
        summary(undo.events) if undo else None,
        summary(redo.events) if redo else None,
    )


def sheet(now: Moment, member: Member) -> Sheet:
    return now.rules.sheet(now.state.current(member.id).character)


def character(now: Moment, member: Member) -> CharacterView:
    found = sheet(now, member)
    written = now.state.current(member.id).character
    return CharacterView(
        member.id,
        None if member.place is None else member.owner,
        member.side,
        written,
        found.health,
        found.numbers,
        found.problems,
        member.real_dice,
    )


def log_page(campaign: Campaign, start: int, steps: int) -> LogPage:
    found = campaign.log.steps(start, steps)
    while found and found[-1].action not in (0, found[-1].seq):
        found += campaign.log.steps(found[-1].parent, 1)
    actions = (_action(list(group)) for _, group in groupby(found, lambda step: step.action))
    return LogPage(tuple(actions), (found[-1].parent or None) if found else None)


def summary(events: tuple[Event, ...]) -> str:
    if len(events) > 1 and isinstance(events[0], Joined):
        return f"{len(events)} characters join"
    return str(events[0]) if events else ""


def _action(latest_first: list[Step]) -> Action:
    events = tuple(event for step in reversed(latest_first) for event in step.events)
    return Action(latest_first[0].seq, summary(events), events)


def _fight(now: Moment) -> FightView | None:
    fight = now.state.fight
    if not fight:
        return None
    combatants = []
    for name in fight.order:
        c = fight.combatants[name]
        found = now.rules.sheet(c.as_wounded)
        origin = now.state.origins[name]
        combatants.append(
            CombatantView(
                name,
                c.side,
                origin,
                c.initiative,
                found.health,
                found.numbers,
                c.owes_action,
                now.state.throws_real_dice(name),
            )
        )
    return FightView(
        fight.game,
        fight.round,
        fight.acting,
        fight.action,
        fight.over,
        fight.winner,
        tuple(combatants),
        tuple(fight.choices.values()),
    )
