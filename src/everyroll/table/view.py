"""What a seat sees, built field by field. The pages and the API both show these."""

from dataclasses import dataclass
from itertools import groupby

from everyroll.catalog.rules import Sheet
from everyroll.core.fight import Out, Side
from everyroll.core.game import Health
from everyroll.core.modifiers import Breakdown
from everyroll.core.problems import Problem
from everyroll.games.open_legend.items import Item
from everyroll.table.campaign import Campaign
from everyroll.table.events import Event, Joined
from everyroll.table.log import Step
from everyroll.table.moment import Moment
from everyroll.table.state import Character, Choice, Combatant, Ledger, Member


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
    effects: tuple[str, ...]
    real_dice: bool
    absent: bool


@dataclass(frozen=True, slots=True)
class CombatantView:
    """`character` is the id of the member that it is, or is a copy of, if there is one."""

    name: str
    side: Side
    character: str | None
    initiative: int | None
    health: Health
    down: bool
    out: Out
    numbers: dict[str, Breakdown]
    effects: tuple[str, ...]
    ledger: Ledger | None
    real_dice: bool


@dataclass(frozen=True, slots=True)
class FightView:
    """`combatants` are in turn order."""

    game: str
    round: int
    acting: str
    over: bool
    winner: Side | None
    combatants: tuple[CombatantView, ...]


@dataclass(frozen=True, slots=True)
class Action:
    """One undo step."""

    seq: int
    summary: str
    events: tuple[Event, ...]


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
    choices: dict[str, Choice]
    clock: int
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
        (now.state.fight or now.state).choices,
        now.state.clock,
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
        found.effects,
        member.real_dice,
        member.absent,
    )


def log_page(campaign: Campaign, start: int, steps: int) -> LogPage:
    found = campaign.log.steps(start, steps)
    while found and found[-1].action not in (0, found[-1].seq):
        found += campaign.log.steps(found[-1].parent, 1)
    actions = (_action(list(group)) for _, group in groupby(found, lambda step: step.action))
    return LogPage(tuple(actions), (found[-1].parent or None) if found else None)


def summary(events: tuple[Event, ...]) -> str:
    if (joined := sum(isinstance(event, Joined) for event in events)) > 1:
        return f"{joined} characters join"
    return next(filter(None, map(str, events)), "")


def _action(latest_first: list[Step]) -> Action:
    events = tuple(event for step in reversed(latest_first) for event in step.events)
    return Action(latest_first[0].seq, summary(events), events)


def combatant(now: Moment, c: Combatant) -> CombatantView:
    found, member = now.rules.sheet(c.as_wounded), now.state.member_named(c.name)
    return CombatantView(
        c.name,
        c.side,
        member.id if member else None,
        c.initiative,
        found.health,
        c.down,
        c.out,
        found.numbers,
        found.effects,
        c.ledger,
        bool(member and member.real_dice),
    )


def _fight(now: Moment) -> FightView | None:
    if not (fight := now.state.fight):
        return None
    present = (fight.combatants[name] for name in fight.order)
    combatants = tuple(combatant(now, c) for c in present if c.out != "gone")
    return FightView(fight.game, fight.round, fight.acting, fight.over, fight.winner, combatants)
