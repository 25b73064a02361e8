"""What a campaign holds at one point of its log."""

from collections.abc import Container
from dataclasses import dataclass, field, replace
from itertools import chain, count
from typing import Annotated, Any, TypeAlias

from everyroll.campaign.cast.listings import UNFILED, Listing
from everyroll.campaign.encounters.lineups import Lineup
from everyroll.campaign.evenings.evening import Evening
from everyroll.campaign.fights.bands import Wave
from everyroll.engine import fight as core
from everyroll.engine.characters import Character, Pack
from everyroll.engine.grid.battle_map import BattleMap
from everyroll.engine.grid.squares import Token
from everyroll.engine.names import fold
from everyroll.engine.settings import Value
from everyroll.engine.slots import Slot
from everyroll.errors import InvalidInput, NotAllowed

Choice: TypeAlias = Annotated[core.Pending, Slot("choice")]
Ledger: TypeAlias = Annotated[Any, Slot("ledger")]
Item: TypeAlias = Annotated[Any, Slot("item")]
Combatant: TypeAlias = core.Combatant[Character, Ledger]
Fight: TypeAlias = core.Fight[Character, Choice, Ledger]

MOST_FORMER = 50


def game_of(typed: Any) -> str:
    """A game's own actions and choices have its id before the full stop of their `type`."""
    return str(typed.type.rpartition(".")[0])


def unused(name: str, taken: Container[str], first: int = 0) -> str:
    """The name, numbered if its fold is `taken`. With `first`, it is numbered from there anyway."""
    numbered = (f"{name} {number}" for number in count(first or 2))
    return next(n for n in chain([name] * (not first), numbered) if fold(n) not in taken)


@dataclass(frozen=True, slots=True)
class Member:
    """A character in the campaign. The party's wounds last; a foe is copied into each fight.

    A companion is kept inside its owner. Its id is the owner's, a hyphen and its place.
    """

    id: str
    side: core.Side
    character: Character
    real_dice: bool = False
    absent: bool = False
    orders: dict[str, str] = field(default_factory=dict)

    @property
    def owner(self) -> str:
        """The id under which it is kept: its owner's, or its own."""
        return self.id.partition("-")[0]

    @property
    def place(self) -> int | None:
        """Which of its owner's companions it is."""
        return None if self.id == self.owner else int(self.id.partition("-")[2])

    @property
    def companions(self) -> "list[Member]":
        return [
            replace(self, id=f"{self.id}-{place}", character=companion)
            for place, companion in enumerate(self.character.companions_in_play())
        ]

    def holding(self, member: "Member", character: Character) -> "Member":
        """With `member`, itself or one of its companions, changed to this character."""
        if member.place is None:
            return replace(self, character=character)
        return replace(self, character=self.character.with_companion(member.place, character))


@dataclass(slots=True)
class State:
    members: dict[str, Member] = field(default_factory=dict)
    fight: Fight | None = None
    # For each combatant's name, the member that it is, or is a copy of.
    origins: dict[str, str] = field(default_factory=dict)
    fights: int = 0
    packs: tuple[Pack, ...] = ()
    starting_level: int = 1
    # What has been dropped or looted, for anyone to take.
    ground: tuple[Item, ...] = ()
    # By game, those that are not at their defaults.
    settings: dict[str, dict[str, Value]] = field(default_factory=dict)
    # These two are the `calm`'s, between fights.
    choices: dict[str, Choice] = field(default_factory=dict)
    clock: int = 0
    # Players see every foe in a fight but the `hidden`, by name, and between fights only the
    # `revealed`, by id.
    hidden: frozenset[str] = frozenset()
    revealed: frozenset[str] = frozenset()
    secret_defenses: bool = False
    # The foes that they saw in earlier fights, whose spells may still lie on someone.
    met: frozenset[str] = frozenset()
    # What has been removed or replaced, the latest last, so that it can be brought back.
    former_members: tuple[Member, ...] = ()
    former_packs: tuple[Pack, ...] = ()
    # By the action and the name: the damage that the GM has since put in the place of its own.
    corrections: dict[str, int] = field(default_factory=dict)
    encounters: tuple[Lineup, ...] = ()
    former_encounters: tuple[Lineup, ...] = ()
    # By id, each foe that play has marked between fights, as it was written. The member is then
    # one creature of that kind, until it enters a fight.
    entries: dict[str, Character] = field(default_factory=dict)
    # The map that is up, which a fight takes over. `places` are its tokens outside the fight.
    map: BattleMap | None = None
    places: dict[str, Token] = field(default_factory=dict)
    # Those that are put away. Their tokens, like `places`, are by members' ids.
    maps: tuple[BattleMap, ...] = ()
    # Those that the fight's encounter has still to come, the earliest first.
    waves: tuple[Wave, ...] = ()
    # So that a new one never has the id by which an encounter knew one that was removed.
    maps_made: int = 0
    # Those whose controls the pages show. With none, all.
    games: tuple[str, ...] = ()
    secret_odds: bool = False
    # By members' ids, the hashes of their pictures.
    portraits: dict[str, str] = field(default_factory=dict)
    # The players are not told which member a foe in a fight is, so they have these by name.
    foes_portraits: dict[str, str] = field(default_factory=dict)
    # By members' ids. One with none is in the scene.
    listings: dict[str, Listing] = field(default_factory=dict)
    # Those that have ended, the earliest first.
    evenings: tuple[Evening, ...] = ()

    def copy(self) -> "State":
        fight = self.fight.copy() if self.fight else None
        return replace(self, members=dict(self.members), fight=fight, origins=dict(self.origins))

    def set_aside(self, member_id: str) -> None:
        member = self.members[member_id]
        former = replace(member, character=self.entry(member))
        self.former_members = (*self.former_members, former)[-MOST_FORMER:]
        self.forget_entries(member_id)

    def entry(self, member: Member) -> Character:
        """What a new copy of this foe is made from, with its companions."""
        for companion in member.companions if self.entries else ():
            member = member.holding(companion, self.entry(companion))
        written = self.entries.get(member.id)
        return member.character.as_entry(written) if written else member.character

    def set_entry(self, member_id: str, entry: Character | None) -> None:
        others = {key: each for key, each in self.entries.items() if key != member_id}
        self.entries = others | {member_id: entry} if entry else others

    def forget_entries(self, owner: str) -> None:
        self.entries = {k: e for k, e in self.entries.items() if k.partition("-")[0] != owner}

    def renew(self, member_id: str) -> None:
        """The creature that play had marked is gone from the foe's entry."""
        member = self.member(member_id)
        self.store(member, member.character.as_entry(self.entries.get(member_id, member.character)))
        self.set_entry(member_id, None)

    def everyone(self) -> list[Member]:
        return [each for member in self.members.values() for each in (member, *member.companions)]

    def listing(self, member: Member) -> Listing:
        return self.listings.get(member.owner, UNFILED) if self.listings else UNFILED

    def role_of(self, member: Member) -> core.Role:
        return self.listing(member).role_on(member.side)

    def in_scene(self, member: Member) -> bool:
        return self.listing(member).where == "scene"

    def with_party(self, member: Member) -> bool:
        """One of the party, or an ally, who is in the scene. The players see all of these."""
        return member.side == "party" and self.in_scene(member)

    def in_party(self, member: Member) -> bool:
        """Neither an ally nor in the archive."""
        return member.side == "party" and self.in_scene(member) and not self.listing(member).role

    def find(self, member_id: str) -> Member | None:
        owner = self.members.get(member_id.partition("-")[0])
        if not owner or owner.id == member_id:
            return owner
        return next((member for member in owner.companions if member.id == member_id), None)

    def member(self, member_id: str) -> Member:
        if not (member := self.find(member_id)):
            raise InvalidInput("That character is not in the campaign.")
        return member

    def running_fight(self) -> Fight:
        if not self.fight:
            raise NotAllowed("No fight is going on.")
        return self.fight

    def unseen(self) -> frozenset[str]:
        """The fight's hidden foes, with what they summon or carry, and those under fog."""
        fight = self.running_fight()
        heroes = {name for name, id in self.origins.items() if self.member(id).side == "party"}
        foes = {name for name, c in fight.combatants.items() if c.side == "foes"} - heroes
        hidden = self.hidden & foes
        hidden = hidden.union(name for name in foes if fight.controller_of(name) in hidden)
        if not (fight.map and fight.map.fog):
            return hidden
        covers = fight.map.covers
        return hidden.union(name for name in foes if covers(fight.combatants[name].bearer or name))

    def note_unseen(self) -> None:
        """For the map's rules, which see only the fight."""
        if self.fight and self.fight.map:
            self.fight.unseen = self.unseen()

    @property
    def map_up(self) -> BattleMap | None:
        """Without its tokens, between fights. The `calm`'s has them."""
        return (self.fight or self).map

    def cast(self) -> dict[str, Member]:
        """Everyone by the name that they go by between fights: their own, unless it is shared."""
        named: dict[str, Member] = {}
        taken: set[str] = set()
        for member in sorted(
            self.everyone(), key=lambda m: (not self.in_scene(m), m.side != "party")
        ):
            named[name := unused(member.character.name, taken)] = member
            taken.add(fold(name))
        return named

    def calm(self, game: str = "", also: Container[str] = ()) -> Fight:
        """Those in the scene, or one game's part of them, as the rules see them outside a fight.

        `also` has the ids of others who are wanted in it, each with their companions.
        """
        cast = self.cast()
        combatants: dict[str, Combatant] = {
            name: core.Combatant(
                name,
                member.side,
                replace(member.character, name=name)
                if name != member.character.name
                else member.character,
                member.character.damage,
                out="absent" if member.absent else "",
                orders=member.orders,
                role=self.listing(member).role,
            )
            for name, member in cast.items()
            if game in ("", member.character.game)
            and (self.in_scene(member) or member.owner in also)
        }
        choices = {key: each for key, each in self.choices.items() if game in ("", game_of(each))}
        calm = core.Fight(game, combatants, choices=choices, clock=self.clock)
        if self.map:
            placed = {name: m for name, m in cast.items() if m.id in self.places}
            calm.map = self.map.with_tokens({n: self.places[m.id] for n, m in placed.items()})
            foes = ((name, m.id) for name, m in placed.items() if m.side == "foes")
            calm.unseen = frozenset(n for n, id in foes if id not in self.revealed)
        return calm

    def keep(self, calm: Fight) -> None:
        """Takes back what has happened in the calm."""
        others = {key: c for key, c in self.choices.items() if calm.game not in ("", game_of(c))}
        self.choices, self.clock = others | calm.choices, calm.clock
        cast = self.cast()
        if calm.map:
            self.map = calm.map.with_tokens({})
            self.places = {cast[name].id: token for name, token in calm.map.tokens.items()}
        for name, member in cast.items():
            if combatant := calm.combatants.get(name):
                self.store(member, replace(combatant.as_wounded, name=member.character.name))

    def store(self, member: Member, character: Character) -> None:
        """As play has left them."""
        if character == member.character:
            return
        self.members[member.owner] = self.members[member.owner].holding(member, character)
        if member.side == "foes":
            entry = character.as_entry(self.entries.get(member.id, member.character))
            self.set_entry(member.id, entry if entry != character else None)

    def combatants_of(self, member: Member) -> list[Combatant]:
        names = [name for name, origin in self.origins.items() if origin == member.id]
        return [self.running_fight().combatants[name] for name in names]

    def fighting_as(self, member: Member) -> Combatant | None:
        """The combatant who carries this party member's wounds for now."""
        return next(iter(self.combatants_of(member)), None) if member.side == "party" else None

    def member_named(self, name: str) -> Member | None:
        """The member that a combatant is, or is a copy of. A summoned creature has none."""
        return self.find(self.origins.get(name, "")) if self.fight else self.cast().get(name)

    def portrait_of(self, name: str) -> str | None:
        member = self.member_named(name) if self.portraits else None
        return self.portraits.get(member.id) if member else self.foes_portraits.get(name)

    def controller(self, name: str) -> Member | None:
        """Whose player acts for them: they, or whoever owns, summoned or carries them."""
        member = self.member_named(self.fight.controller_of(name) if self.fight else name)
        return member and self.members[member.owner]

    def name_of(self, member: Member) -> str:
        """What they are called where play is now. It is empty if they are not there as one."""
        if self.fight:
            found = self.combatants_of(member)
            return found[0].name if len(found) == 1 else ""
        return self.name_in_cast(member) if self.in_scene(member) else ""

    def name_in_cast(self, member: Member) -> str:
        return next(name for name, each in self.cast().items() if each.id == member.id)

    def current(self, member_id: str) -> Member:
        """As the fight so far has left it, and its companions."""
        member = self.member(member_id)
        if combatant := self.fighting_as(member):
            member = replace(
                member, character=replace(combatant.as_wounded, name=member.character.name)
            )
        for companion in member.companions if self.fight else ():
            member = member.holding(companion, self.current(companion.id).character)
        return member
