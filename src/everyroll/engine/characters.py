"""The little that shared code knows of any game's character, sheet and pack."""

from collections.abc import Mapping, Sequence
from dataclasses import Field, dataclass, fields, replace
from typing import Annotated, Any, ClassVar, Protocol, Self, TypeAlias, runtime_checkable

from everyroll.engine.modifiers import Breakdown
from everyroll.engine.problems import Problem
from everyroll.engine.slots import Slot

# A game may give its characters this field and key. Only their own player and the GM read it.
PRIVATE_NOTES = "private_notes"


class Written(Protocol):
    """A frozen dataclass of what its player wrote, and of what play has left on it."""

    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]

    @property
    def game(self) -> str: ...

    @property
    def name(self) -> str: ...

    @property
    def damage(self) -> int: ...

    def companions_in_play(self) -> Sequence[Self]:
        """Those who are kept inside it, and have turns of their own."""

    def with_companion(self, place: int, companion: Self) -> Self: ...

    def following_edit(self, was: Self, edited: Self) -> Self:
        """A copy in a fight, once its original is edited. What the fight has changed stands."""

    def as_entry(self, entry: Self) -> Self:
        """A foe, less what it has suffered or spent since it was `entry`. What has mended stays."""

    def unhurt(self) -> Self:
        """Alive, and without any wound."""


class Alone:
    """For a character of a game that has no companions."""

    __slots__ = ()

    def companions_in_play(self) -> Sequence[Self]:
        return ()

    def with_companion(self, place: int, companion: Self) -> Self:
        raise IndexError("It has no companions.")

    def as_entry(self, entry: Any) -> Self:
        """For a game in which play leaves nothing but damage."""
        own: Any = self
        found: Self = replace(own, damage=min(own.damage, entry.damage))
        return found

    def unhurt(self) -> Self:
        own: Any = self
        found: Self = replace(own, damage=0)
        return found


@dataclass(frozen=True, slots=True)
class Health:
    full: Breakdown
    left: int
    condition: str
    down: bool

    @property
    def damage(self) -> int:
        return self.full.total - self.left


class Sheet(Protocol):
    """All that is derived from a character."""

    @property
    def game(self) -> str: ...

    @property
    def name(self) -> str: ...

    @property
    def health(self) -> Health: ...

    @property
    def numbers(self) -> dict[str, Breakdown]: ...

    @property
    def effects(self) -> tuple[str, ...]: ...

    @property
    def problems(self) -> tuple[Problem, ...]: ...

    def health_at(self, damage: int) -> Health: ...


@runtime_checkable
class Content(Protocol):
    """A content pack."""

    @property
    def game(self) -> str: ...

    @property
    def name(self) -> str: ...

    @property
    def sections(self) -> Mapping[str, Mapping[str, Any]]:
        """Its entries by name, under the keys of its file."""


Character: TypeAlias = Annotated[Written, Slot("character")]
Pack: TypeAlias = Annotated[Content, Slot("pack")]
GameId: TypeAlias = Annotated[str, Slot("game")]
# For a field that may be left empty, which means the first game that the table plays.
GameOrFirst: TypeAlias = Annotated[str, Slot("game or first")]


def changed_in_play(was: Any, edited: Any, copy: Any) -> dict[str, Any]:
    """The fields in which a copy differs from what its original `was`, merged with the edit."""
    kept = {}
    for name in (field.name for field in fields(edited)):
        before, after, own = (getattr(each, name) for each in (was, edited, copy))
        if own != before:
            kept[name] = _by_key(before, after, own) if isinstance(own, dict) else own
    return kept


def _by_key(old: dict[str, Any], new: dict[str, Any], copy: dict[str, Any]) -> dict[str, Any]:
    found = {k: (new if copy.get(k) == old.get(k) else copy).get(k) for k in new | copy}
    return {key: value for key, value in found.items() if value is not None}
