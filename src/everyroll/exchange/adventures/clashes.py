"""What becomes of something in an adventure when the campaign has something of its name."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Generic, Literal, TypeAlias, TypeVar

from everyroll.engine.names import fold

Theirs = TypeVar("Theirs")
Mine = TypeVar("Mine")

Clashes: TypeAlias = Literal["keep", "replace", "both"]
Found: TypeAlias = Literal["new", "same", "differs"]

# With its number, it is short enough for anything's name.
_LONGEST = 72


@dataclass(frozen=True, slots=True)
class Fate(Generic[Mine]):
    """It will be `called` that. It is added if it has no `mine`, which it otherwise becomes."""

    name: str
    found: Found
    called: str
    mine: Mine | None = None
    replaces: bool = False

    @property
    def is_written(self) -> bool:
        return self.mine is None or self.replaces


def unnumbered(name: str) -> str:
    """What an earlier import's "Goblin (2)" has in common with "Goblin"."""
    return fold(re.sub(r" \([0-9]{1,4}\)$", "", name)[:_LONGEST])


def fates(
    theirs: Sequence[tuple[str, Theirs]],
    mine: Sequence[tuple[str, Mine]],
    is_same: Callable[[Theirs, Mine], bool],
    clashes: Clashes,
    reserved: Iterable[str] = (),
) -> list[Fate[Mine]]:
    """Both lists have each thing's name. A `reserved` name is taken, and is never replaced."""
    free: dict[str, list[tuple[str, Mine]]] = {}
    for each in mine:
        free.setdefault(unnumbered(each[0]), []).append(each)
    matches: dict[int, tuple[Found, str, Mine]] = {}
    # The surest matches come first, since two pages may share a title.
    for by_name, by_content in ((True, True), (False, True), (True, False)):
        for place, (name, thing) in enumerate(theirs):
            rivals = free.get(unnumbered(name), []) if place not in matches else []
            for at, (called, own) in enumerate(rivals):
                if by_name and fold(called) != fold(name):
                    continue
                if not by_content or is_same(thing, own):
                    matches[place] = ("same" if by_content else "differs", *rivals.pop(at))
                    break
    here = {*map(fold, reserved), *(fold(name) for name, _ in mine)}
    taken = here | {fold(name) for name, _ in theirs}

    def fate(place: int, name: str) -> Fate[Mine]:
        match = matches.get(place)
        if match and (match[0] == "same" or clashes != "both"):
            found, called, own = match
            replaces = found == "differs" and clashes == "replace"
            return Fate(name, found, name if replaces else called, own, replaces)
        if fold(called := name) in here:
            numbered = (f"{name[:_LONGEST].strip()} ({number})" for number in count(2))
            taken.add(fold(called := next(n for n in numbered if fold(n) not in taken)))
        return Fate(name, "differs" if match else "new", called)

    return [fate(place, name) for place, (name, _) in enumerate(theirs)]
