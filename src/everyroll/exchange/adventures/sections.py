"""The keys of an adventure's own files. Its creatures and packs are in their usual formats."""

from typing import Annotated, Any, get_args

from pydantic import BeforeValidator

from everyroll.campaign.cast.commands import MOST_TAGS
from everyroll.campaign.cast.listings import Where
from everyroll.content.encounters import (
    MOST_A_SIDE,
    MOST_HAZARDS,
    AssumptionsSection,
    GroupSection,
    HazardSection,
)
from everyroll.content.maps import MapSection
from everyroll.engine.fight import Role
from everyroll.engine.grid.squares import HIGHEST
from everyroll.engine.names import quoted
from everyroll.formats.archives import MOST_ENTRIES
from everyroll.formats.document import Node
from everyroll.formats.fields import Flag, Later, Name, Section, Text, listing, name, one_of, whole
from everyroll.table.journal.clocks import MOST_CLOCKS, MOST_MARKS

# The list of contents and a map can be far longer than a character's file.
LARGEST_YAML, MOST_VALUES = 3_000_000, 150_000


def _names(most: int) -> BeforeValidator:
    """A tag or a hero may well be called None, which other lists take for no entry."""

    def read(node: Node) -> list[str]:
        if not isinstance(node.value, list):
            return [part.strip() for part in name(node, 1_000).split(",") if part.strip()][:most]
        if len(node.value) > most:
            raise node.error(f"{node.key} has {len(node.value):,} entries; the limit is {most:,}.")
        return [name(each) for each in node.value if each.value is not None]

    return BeforeValidator(read)


def _pixels(node: Node) -> float:
    try:
        return float((text := name(node)).replace(",", ".").replace("−", "-"))
    except ValueError:
        raise node.error(f"{node.key} must be a number of pixels, not {quoted(text)}.") from None


def _list(most: int = MOST_ENTRIES) -> Any:
    return listing(commas=False, most=most)


_Pixels = Annotated[float | None, BeforeValidator(_pixels)]


class Entry(Section):
    """One of the zip's files. A bare path will do."""

    aliases = {"path": "file"}
    file: Text


class PageEntry(Entry):
    title: Name = ""
    exact: Flag = False


class CreatureEntry(Entry):
    role: Annotated[Role, one_of(get_args(Role), "role")] = "foe"
    tags: Annotated[list[str], _names(MOST_TAGS)] = []
    where: Annotated[Where, one_of(get_args(Where), "place")] = "elsewhere"
    portrait: Text = ""


class ClockSection(Section):
    name: Name
    successes: Annotated[int, whole(1, MOST_MARKS)]
    failures: Annotated[int, whole(1, MOST_MARKS)]
    roll: Name = ""
    secret: Flag = False


class ContentsFile(Section):
    aliases = {"name": "adventure", "cast": "creatures"}
    adventure: Name = ""
    format: Annotated[int, whole(1, 1_000)] = 1
    description: Text = ""
    pages: Annotated[list[Later], _list()] = []
    packs: Annotated[list[Later], _list()] = []
    creatures: Annotated[list[Later], _list()] = []
    maps: Annotated[list[Later], _list()] = []
    encounters: Annotated[list[Later], _list()] = []
    clocks: Annotated[list[ClockSection], _list(MOST_CLOCKS)] = []


class TokenSection(Entry):
    at: Name
    size: Annotated[int, whole(1, MOST_A_SIDE)] = 1
    height: Annotated[int, whole(0, HIGHEST)] = 0


class MapFile(MapSection):
    name: Name = ""
    walls: Annotated[list[Later], _list(MOST_VALUES)] = []
    covered: Annotated[list[Later], listing(most=MOST_VALUES)] = []
    picture: Text = ""
    square: _Pixels = None
    left: _Pixels = None
    top: _Pixels = None
    tokens: Annotated[list[TokenSection], _list()] = []
    exact: Flag = False


class PlaceSection(Section):
    """Where one of the party starts: a hero by name, one of the zip's allies, or else anyone."""

    hero: Name = ""
    file: Text = ""
    at: Name = ""
    surprised: Flag = False


class EncounterFile(Section):
    aliases = {"heroes": "party", "enemies": "foes"}
    game: Name
    name: Name = ""
    map: Text = ""
    party: Annotated[list[PlaceSection], _list(5 * MOST_A_SIDE)] = []
    only: Annotated[list[PlaceSection] | None, _list(5 * MOST_A_SIDE)] = None
    foes: Annotated[list[GroupSection], _list(MOST_A_SIDE)]
    hazards: Annotated[list[HazardSection], _list(MOST_HAZARDS)] = []
    assumptions: AssumptionsSection | None = None
