"""What a seat sees, built field by field. The pages and the API both show these."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property, partial
from typing import Literal

from everyroll.campaign.cast.listings import Where
from everyroll.campaign.events import summary
from everyroll.campaign.provider import GameCampaign
from everyroll.campaign.state import Choice, Combatant, Item, Ledger, Member
from everyroll.content.rules import Rules
from everyroll.engine.characters import Character, Health, Sheet
from everyroll.engine.fight import Hazard, Out, Role, Side
from everyroll.engine.modifiers import Breakdown
from everyroll.engine.problems import Problem
from everyroll.errors import NotAllowed
from everyroll.table.access.seat_view import Moment
from everyroll.table.by_identity import ByIdentity
from everyroll.table.campaign import Campaign
from everyroll.table.instructions import Redo, Undo
from everyroll.table.store import undo as undoing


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
    standing_orders: dict[str, str] = field(default_factory=dict)
    # An ally's `side` is the party, and a neutral's is the foes. Players are given no `tags`.
    role: Role = "party"
    tags: tuple[str, ...] = ()
    where: Where = "scene"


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
    # The name of the first of those with whom it acts as a group.
    group: str = ""
    hazard: Hazard | None = None
    role: Literal["", "ally", "neutral"] = ""
    # The keys of those `numbers` that no attack can beat.
    immune: tuple[str, ...] = ()


_COMBATANTS = ByIdentity[CombatantView](3_000)
_CHARACTERS, _SHEETS = ByIdentity[CharacterView](3_000), ByIdentity[Sheet](3_000)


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
    secret_odds: bool = False
    games: tuple[str, ...] = ()


class Outlook:
    """The board for a page, which seldom needs all of it: the costly parts wait to be asked for."""

    def __init__(self, campaign: Campaign, now: Moment) -> None:
        state, self._now = now.state, now
        self.id, self.name, self.is_gms = campaign.id, campaign.name, now.seat.is_gm
        self.choices, self.clock = (state.fight or state).choices, state.clock
        self.ground, self.starting_level = state.ground, state.starting_level
        self.packs = tuple(pack.name for pack in state.packs)
        self.secret_defenses, self.rules = state.secret_defenses, now.rules
        self.secret_odds, self.games = state.secret_odds, now.games
        self.undo = _named(now, Undo())
        self.redo = _named(now, Redo())

    @cached_property
    def characters(self) -> tuple[CharacterView, ...]:
        now = self._now
        seen = (m for m in now.state.everyone() if now.seat.is_gm or m.side == "party")
        return tuple(character(now, member) for member in seen)

    @cached_property
    def in_scene(self) -> tuple[CharacterView, ...]:
        now = self._now
        seen = now.state.in_scene if now.seat.is_gm else now.state.with_party
        return tuple(character(now, member) for member in filter(seen, now.state.everyone()))

    @cached_property
    def fight(self) -> FightView | None:
        return _fight(self._now)


def board(campaign: Campaign, now: Moment) -> Board:
    outlook = Outlook(campaign, now)
    return Board(**{each.name: getattr(outlook, each.name) for each in fields(Board)})


def sheet(now: Moment, member: Member) -> Sheet:
    def work() -> Sheet:
        return now.rules.sheet(now.state.current(member.id).character)

    return _SHEETS.get(*_basis(now, member), work)


def character(now: Moment, member: Member) -> CharacterView:
    """The very same view, for as long as nothing in it changes. Its `problems` are costly."""
    objects, facts = _basis(now, member)
    work = partial(_character, now, member)
    return _CHARACTERS.get(objects, (facts, now.state.listing(member)), work)


def _basis(now: Moment, member: Member) -> tuple[Sequence[object], Hashable]:
    """All that it depends on. A companion is made anew from its owner each time."""
    owner, fight = now.state.members[member.owner], now.state.fight
    fighting = [
        fight.combatants[name]
        for name, origin in now.state.origins.items()
        if fight and owner.side == "party" and origin.startswith(owner.id)
    ]
    objects = (now.rules, owner, *(c.character for c in fighting))
    return objects, (member.id, *(c.damage for c in fighting))


def _character(now: Moment, member: Member) -> CharacterView:
    found = sheet(now, member)
    written, listing = now.state.current(member.id).character, now.state.listing(member)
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
        member.orders,
        listing.role_on(member.side),
        listing.tags,
        listing.where,
    )


def combatant(now: Moment, c: Combatant) -> CombatantView:
    """The very same view, for as long as nothing in it changes."""
    if not (now.state.fight and now.state.fight.combatants.get(c.name) is c):
        return _remembered(now, c)
    known: dict[str, CombatantView] = now.worked_out("combatants", lambda _: {})
    return known.get(c.name) or known.setdefault(c.name, _remembered(now, c))


def _remembered(now: Moment, c: Combatant) -> CombatantView:
    member, veiled = now.state.member_named(c.name), c.name in now.veiled
    own: tuple[str | None, bool] = (None, False)
    if member and not veiled:
        own = (member.id, member.real_dice)
    hidden = now.seat.is_gm and c.name in now.secrets.hidden
    secrecy = (veiled, now.state.secret_defenses, hidden)
    facts = (c.name, c.side, c.damage, c.down, c.out, c.initiative, c.ledger, own, secrecy)
    work = partial(_combatant, now.rules, c, own[0], own[1], *secrecy)
    return _COMBATANTS.get((c.character, now.rules), (*facts, c.group, c.hazard, c.role), work)


def _combatant(
    rules: Rules,
    c: Combatant,
    member: str | None,
    real_dice: bool,
    veiled: bool,
    secret_defenses: bool,
    hidden: bool,
) -> CombatantView:
    found, game = rules.sheet(c.as_wounded), GameCampaign.of(rules, c.character.game)
    numbers = game.numbers_in_play(found, c.ledger)
    defenses = {
        key: n for key, n in numbers.items() if key in game.secrecy.defenses and not secret_defenses
    }
    return CombatantView(
        c.name,
        c.side,
        member,
        c.initiative,
        None if veiled or c.hazard else found.health,
        found.health.condition,
        c.down,
        c.out,
        {} if c.hazard else defenses if veiled else numbers,
        found.effects,
        c.ledger,
        game.reserve(c.character),
        real_dice,
        hidden,
        c.group,
        c.hazard,
        c.role,
        immune=() if veiled and secret_defenses else game.immune_defenses(c.character),
    )


def _named(now: Moment, command: Undo | Redo) -> str | None:
    """What it would reverse or bring back, if this seat may ask for it."""
    log = now.log
    try:
        if isinstance(command, Undo):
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
