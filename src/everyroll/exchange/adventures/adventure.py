"""An adventure apart from any campaign. Where a campaign has an id, this has a file's path."""

from dataclasses import dataclass, field

from everyroll.campaign.cast.listings import Listing
from everyroll.campaign.encounters.lineups import Lineup
from everyroll.campaign.state import Member, State
from everyroll.engine.characters import Character, Pack
from everyroll.engine.fight import Side
from everyroll.engine.grid.battle_map import BattleMap
from everyroll.table.journal.clocks import Clock

FORMAT = 1
CONTENTS = "adventure.yaml"


@dataclass(frozen=True, slots=True)
class Page:
    title: str
    text: str


@dataclass(frozen=True, slots=True)
class Creature:
    character: Character
    side: Side
    listing: Listing
    portrait: str = ""


def as_prepared(state: State, member: Member) -> Character:
    """Without the wounds of play. An ally's last, so there is no telling which those are."""
    return member.character.unhurt() if member.side == "party" else state.entry(member)


@dataclass(frozen=True, slots=True, kw_only=True)
class Adventure:
    """All but its pictures are by their paths. Those are WebP, by their hashes.

    An encounter and a map name a creature by its path. Heroes are no part of an adventure, so an
    encounter has a `hero_key` for each.
    """

    name: str
    description: str = ""
    pages: dict[str, Page] = field(default_factory=dict)
    packs: dict[str, Pack] = field(default_factory=dict)
    creatures: dict[str, Creature] = field(default_factory=dict)
    maps: dict[str, BattleMap] = field(default_factory=dict)
    encounters: dict[str, Lineup] = field(default_factory=dict)
    clocks: tuple[Clock, ...] = ()
    pictures: dict[str, bytes] = field(default_factory=dict, repr=False)
    # The zip's files that are none of these.
    left_out: tuple[str, ...] = ()
