"""Finding characters in a large cast. It works out no sheet, so it is quick for hundreds."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Literal, TypeAlias

from everyroll.campaign.cast.listings import Where
from everyroll.campaign.state import Member
from everyroll.engine.fight import Role
from everyroll.engine.names import fold
from everyroll.table.access.seat_view import Moment
from everyroll.table.store.log import searchable

# "all" is everyone outside the archive.
Among: TypeAlias = Literal["all", "scene", "elsewhere", "archive"]


@dataclass(frozen=True, slots=True)
class CastEntry:
    id: str
    name: str
    game: str
    role: Role
    tags: tuple[str, ...]
    where: Where


def entry(now: Moment, member: Member) -> CastEntry:
    listing, own = now.state.listing(member), member.character
    role = listing.role_on(member.side)
    return CastEntry(member.id, own.name, own.game, role, listing.tags, listing.where)


def found(
    now: Moment, words: str = "", tag: str = "", among: Among = "all", role: Role | None = None
) -> list[CastEntry]:
    """By name. Each word is in its name, tags, role or description, or a companion's name."""
    wanted, entries = searchable(words).split(), []
    for member in now.state.members.values():
        each = entry(now, member)
        if not (each.where != "archive" if among == "all" else each.where == among):
            continue
        if role not in (None, each.role) or (tag and fold(tag) not in map(fold, each.tags)):
            continue
        text = _text(member, each) if wanted else ""
        if all(word.lstrip("#") in text for word in wanted):
            entries.append(each)
    return sorted(entries, key=_in_order)


def tags(entries: list[CastEntry]) -> dict[str, int]:
    """With how many have each, in the order of the alphabet."""
    counts = Counter(tag for each in entries for tag in each.tags)
    return dict(sorted(counts.items(), key=lambda count: searchable(count[0])))


def _text(member: Member, each: CastEntry) -> str:
    companions = (companion.character.name for companion in member.companions)
    description = getattr(member.character, "description", "")
    return searchable(" ".join((each.name, each.role, *each.tags, description, *companions)))


def _in_order(each: CastEntry) -> tuple[str, str]:
    """Guard 9 comes before Guard 10."""
    return each.game, re.sub(r"[0-9]+", lambda number: number[0].zfill(9), searchable(each.name))
