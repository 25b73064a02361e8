"""Looks for the chained lines that catch the most. There are far too many to try them all."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Set
from functools import cache
from typing import NamedTuple

from everyroll.engine.grid.areas import joined
from everyroll.engine.grid.grid import Grid
from everyroll.engine.grid.squares import DIRECTIONS, Square

# How many chains are carried on to the next piece: in all, and of those that catch the same.
_KEPT, _KEPT_ALIKE = 40, 4
_OFFERED = 8


class _Chain(NamedTuple):
    squares: tuple[Square, ...]
    caught: frozenset[str]


def bent_lines(
    grid: Grid,
    starts: Iterable[Square],
    pieces: int,
    wanted: Mapping[Square, str],
    spared: Set[Square],
) -> list[tuple[Square, ...]]:
    """Those that catch the most of the `wanted`, and touch none of the `spared`."""

    @cache
    def beside(square: Square) -> list[Square]:
        around = ((square[0] + x, square[1] + y) for x, y in DIRECTIONS.values())
        return [each for each in around if each not in spared and joined(grid, square, each)]

    @cache
    def to_the_next(square: Square, caught: frozenset[str]) -> int:
        left = (at for at, name in wanted.items() if name not in caught)
        return min((max(abs(x - square[0]), abs(y - square[1])) for x, y in left), default=0)

    def longer(chain: _Chain, firsts: Iterable[Square]) -> Iterator[_Chain]:
        for piece in ((first, second) for first in firsts for second in beside(first)):
            if piece[0] not in chain.squares and piece[1] not in chain.squares:
                caught = chain.caught.union(wanted[at] for at in piece if at in wanted)
                yield _Chain(chain.squares + piece, caught)

    def promise(chain: _Chain) -> tuple[int, int]:
        return -len(chain.caught), min(to_the_next(at, chain.caught) for at in chain.squares[-2:])

    found: dict[frozenset[str], tuple[Square, ...]] = {}
    chains = list(longer(_Chain((), frozenset()), (at for at in starts if at not in spared)))
    for _ in range(pieces):
        kept, alike = list[_Chain](), Counter[frozenset[str]]()
        for chain in sorted(chains, key=promise):
            alike[chain.caught] += 1
            if alike[chain.caught] <= _KEPT_ALIKE and len(kept) < _KEPT:
                kept.append(chain)
                found.setdefault(chain.caught, chain.squares)
        if len(kept[0].caught if kept else ()) == len(set(wanted.values())):
            break
        chains = [
            each
            for chain in kept
            for each in longer(chain, sorted({n for at in chain.squares[-2:] for n in beside(at)}))
        ]
    best = sorted(found, key=len, reverse=True)[:_OFFERED]
    return [found[caught] for caught in best if not any(caught < other for other in best)]
