"""What a seat sees, built field by field. The pages and the API both show these."""

from dataclasses import dataclass

from everyroll.catalog.rules import Sheet
from everyroll.core.fight import Out, Side
from everyroll.core.game import Health
from everyroll.core.modifiers import Breakdown
from everyroll.core.problems import Problem
from everyroll.errors import NotAllowed
from everyroll.games.open_legend.items import Item
from everyroll.table import commands, undoing
from everyroll.table.campaign import Campaign
from everyroll.table.events import summary
from everyroll.table.log import Log
from everyroll.table.moment import Moment
from everyroll.table.state import Character, Choice, Combatant, Ledger, Member

_DEFENSES = ("guard", "toughness", "resolve", "defense_base", "soak", "trouble", "magic_resistance")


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
    """`character` is the id of the member that it is, or is a copy of, if there is one.

    A player is not given a foe's `health` or `character`, nor its `numbers` if they are secret.
    """

    name: str
    side: Side
    character: str | None
    initiative: int | None
    health: Health | None
    condition: str
    down: bool
    out: Out
    numbers: dict[str, Breakdown]
    effects: tuple[str, ...]
    ledger: Ledger | None
    cley: int | None
    real_dice: bool
    hidden: bool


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
    secret_defenses: bool
    undo: str | None
    redo: str | None


def board(campaign: Campaign, now: Moment) -> Board:
    everyone = [m for m in now.state.everyone() if now.seat.is_gm or m.side == "party"]
    return Board(
        campaign.id,
        campaign.name,
        tuple(character(now, member) for member in everyone),
        _fight(now),
        (now.state.fight or now.state).choices,
        now.state.clock,
        now.state.ground,
        now.state.starting_level,
        tuple(pack.name for pack in now.state.packs),
        now.state.secret_defenses,
        _named(campaign.log, now, commands.Undo()),
        _named(campaign.log, now, commands.Redo()),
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


def combatant(now: Moment, c: Combatant) -> CombatantView:
    found, member = now.rules.sheet(c.as_wounded), now.state.member_named(c.name)
    veiled = c.name in now.veiled
    defenses = {} if now.state.secret_defenses else found.numbers
    return CombatantView(
        c.name,
        c.side,
        member.id if member and not veiled else None,
        c.initiative,
        None if veiled else found.health,
        found.health.condition,
        c.down,
        c.out,
        {key: n for key, n in defenses.items() if key in _DEFENSES} if veiled else found.numbers,
        found.effects,
        c.ledger,
        getattr(c.character, "cley", None),
        bool(member and member.real_dice and not veiled),
        now.seat.is_gm and c.name in now.secrets.hidden,
    )


def _named(log: Log, now: Moment, command: commands.Undo | commands.Redo) -> str | None:
    """What it would reverse or bring back, if this seat may ask for it."""
    try:
        if isinstance(command, commands.Undo):
            step = undoing.reversed_by(log, now.position, now.seat, command)[-1]
        else:
            step = next(log.line(undoing.restored_by(log, now.position, now.seat).head))
            step = log.step(step.action) or step
    except NotAllowed:
        return None
    return summary(step.seen_by(now.seat)) or "the last step"


def _fight(now: Moment) -> FightView | None:
    if not (fight := now.state.fight):
        return None
    present = (fight.combatants[name] for name in fight.order)
    combatants = tuple(combatant(now, c) for c in present if c.out != "gone")
    return FightView(fight.game, fight.round, fight.acting, fight.over, fight.winner, combatants)
