"""What keeps the rules quick: answers that are remembered, and cheap copies of frozen values."""

from collections.abc import Callable, Hashable
from dataclasses import fields
from functools import lru_cache
from operator import attrgetter
from typing import Any, Generic, ParamSpec, TypeVar, cast

Fields = ParamSpec("Fields")
Value = TypeVar("Value")
Character = TypeVar("Character")
Sheet = TypeVar("Sheet")

_MOST_SEEN, _MOST_SHEETS = 1_500, 3_000
_MOST_PLANS = 2_500
_MOST_LEDGERS = _MOST_OPTIONS = 4_000


class Memo(dict[Hashable, Any]):
    """It forgets everything when it is full, and when it goes to another process.

    A memo is equal only to itself, so in another's key it stands for whatever it is the memo of.
    """

    __slots__ = ("_most",)
    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__
    __ne__ = object.__ne__

    def __init__(self, most: int = 1_000) -> None:
        self._most = most

    def keep(self, key: Hashable, value: Value) -> Value:
        if len(self) >= self._most:
            self.clear()
        self[key] = value
        return value

    def __reduce__(self) -> tuple[Any, ...]:
        return Memo, (self._most,)


def reused(kind: Callable[Fields, Value]) -> Callable[Fields, Value]:
    """Makes each frozen value once. Finding one again is several times quicker than making it."""
    return cast(Callable[Fields, Value], lru_cache(maxsize=4096, typed=True)(kind))


def altered(frozen: Value, **changes: Any) -> Value:
    """As `replace`, many times faster, for a dataclass with no slots and no `__post_init__`."""
    made = object.__new__(type(frozen))
    values = frozen.__dict__ | changes
    if len(values) != len(frozen.__dict__):
        raise TypeError(f"{type(frozen).__name__} lacks one of {', '.join(changes)}.")
    object.__setattr__(made, "__dict__", values)
    return made


class Sheets(Generic[Character, Sheet]):
    """Derives a sheet once, however often play brings a character back to the same state.

    The `passing` fields are compared by value. Play leaves the others as the objects they were.
    It owns all that a game remembers: the sheets with their memos, `plans` and `ledgers`.
    """

    def __init__(
        self,
        kind: type[Character],
        passing: tuple[str, ...],
        derive: Callable[[Character], Sheet],
        wounded: Callable[[Sheet, Character], Sheet],
    ) -> None:
        self._made_from = kind, passing, derive, wounded
        self._derive, self._wounded = derive, wounded
        names = [each.name for each in fields(kind)]  # type: ignore[arg-type]
        self._passing = attrgetter(*passing)
        self._lasting = attrgetter(*(n for n in names if n not in (*passing, "damage")))
        # Each holds a character, and its sheets by damage.
        self._seen, self._alike = Memo(_MOST_SEEN), Memo(_MOST_SHEETS)
        self._count = 0
        self.plans, self.ledgers = Memo(_MOST_PLANS), Memo(_MOST_LEDGERS)
        # Of one build against another. In either's own memo, each would keep the other alive.
        self.options = Memo(_MOST_OPTIONS)

    def __reduce__(self) -> tuple[Any, ...]:
        return Sheets, self._made_from

    def of(self, character: Character, damage: int = 0) -> Sheet:
        try:
            return self._seen[id(character)][1][damage]  # type: ignore[no-any-return]
        except KeyError:
            pass
        sheets: dict[int, Sheet]
        if seen := self._seen.get(id(character)):
            sheets = seen[1]
        else:
            key = self._passing(character), *map(id, self._lasting(character))
            if (known := self._alike.get(key)) is None:
                known = character, {0: self._derive(altered(character, damage=0))}
                self._alike[key] = known
                self._count += 1
            sheets = self._seen.keep(id(character), (character, known[1]))[1]
        if damage not in sheets:
            sheets[damage] = self._wounded(sheets[0], altered(character, damage=damage))
            self._count += 1
        if self._count > _MOST_SHEETS:
            self._seen.clear()
            self._alike.clear()
            self._count = 0
        return sheets[damage]
