"""Sets of squares as the bits of one number, for asking about thousands of moves a second.

A whole ring of a search is a few shifts. The tests hold every answer to `routes` and `Grid`.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from everyroll.engine.caches import Memo
from everyroll.engine.grid.grid import Grid
from everyroll.engine.grid.routes import FARTHEST
from everyroll.engine.grid.squares import FEET, Square, Token, distance, flank

# Places for a token's top-left square.
Bits: TypeAlias = int

# The straight ones come first, so that a route found by them looks natural.
_WAYS = (0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)
_NO_WAYS = (0,) * len(_WAYS)
_BYTES_REMEMBERED = 4_000_000


class Flood(NamedTuple):
    """A ring's key is twice its cost in squares, and 1 more after an odd diagonal."""

    rings: dict[int, Bits]
    reached: Bits
    rough: Bits
    ignores_terrain: bool
    forbidden: Sequence[Bits] | None

    def nearest(self, wanted: Bits) -> Bits:
        for ring in self.rings.values() if wanted & self.reached else ():
            if ring & wanted:
                return ring & wanted
        return 0


class Board:
    """One grid, for tokens of one size. It learns its squares as they are first reached."""

    def __init__(self, grid: Grid, size: int) -> None:
        self.grid, self.size, self.width = grid, size, grid.width
        self._shifts = [down * grid.width + across for across, down in _WAYS]
        self._alternating = grid.floor.diagonals == "alternating"
        # For each way, the places from which a step enters open ground, and difficult ground.
        self._easy, self._hard = [*_NO_WAYS], [*_NO_WAYS]
        self._known = self._looked_at = self._doorways = 0
        self.memo = Memo(_BYTES_REMEMBERED // (grid.width * grid.height // 8 + 200))

    def bit(self, at: Square) -> Bits:
        return 1 << at[1] * self.width + at[0]

    def of(self, squares: Iterable[Square]) -> Bits:
        """Those that are off the map are left out."""
        found, width, height = 0, self.width, self.grid.height
        for x, y in squares:
            if 0 <= x < width and 0 <= y < height:
                found |= 1 << y * width + x
        return found

    def squares(self, bits: Bits) -> Iterator[Square]:
        while bits:
            y, x = divmod(place := bits.bit_length() - 1, self.width)
            bits ^= 1 << place
            yield x, y

    def closest(self, bits: Bits, to: Square) -> Square:
        """As the crow flies."""
        x, y = to
        return min(self.squares(bits), key=lambda at: (at[0] - x) ** 2 + (at[1] - y) ** 2)

    def within(self, other: Token, feet: int) -> Bits:
        """Where it is no farther from the other than this, leaving out walls and height."""
        found: Bits | None = self.memo.get(key := (other, feet))
        if found is not None:
            return found
        (x, y, size, _), far, found = other, feet // FEET, 0
        for row in range(max(y - far - self.size + 1, 0), min(y + size + far, self.grid.height)):
            down, across = max(y - row - self.size + 1, row - y - size + 1, 0), far
            while self._alternating and (
                distance(Token(0, 0), Token(across, down), "alternating") > feet
            ):
                across -= 1
            left, right = max(x - across - self.size + 1, 0), min(x + size + across, self.width)
            found |= (1 << right - left) - 1 << row * self.width + left
        return self.memo.keep(key, found)

    def reaching(self, other: Token, feet: int) -> Bits:
        """Where it has the other in a reach of so many feet, and would be in such a reach."""
        found: Bits | None = self.memo.get(key := (feet, other))
        if found is None:
            (x, y, size, height), far = other, feet // FEET
            ring = Token(
                x - far - self.size + 1, y - far - self.size + 1, size + 2 * far + self.size
            )
            places = (Token(*at, self.size, height) for at in self.squares(self.of(ring.squares)))
            near = (each.at for each in places if self.grid.reaches(each, other, feet))
            found = self.memo.keep(key, self.of(near))
        return found

    def flanking(self, target: Token, ally: Token, feet: int) -> Bits:
        found: Bits | None = self.memo.get(key := (target, ally, feet))
        if found is None:
            near = self.squares(self.reaching(target, feet))
            opposite = (at for at in near if flank(Token(*at, self.size), ally, target))
            found = self.memo.keep(key, self.of(opposite))
        return found

    def seeing(self, other: Token, among: Bits) -> Bits:
        """Those of the places from which it has a clear line to the other."""
        tried, clear = self.memo.get(other) or (0, 0)
        if untried := among & ~tried:
            places = [Token(*at, self.size) for at in self.squares(untried)]
            squares = {square for each in places for square in each.squares}
            seen = set().union(*(self.grid.seen_from(own, squares) for own in other.squares))
            clear |= self.of(each.at for each in places if not seen.isdisjoint(each.squares))
            self.memo.keep(other, (tried | untried, clear))
        found: Bits = clear & among
        return found

    def doorways(self, among: Bits) -> Bits:
        """Those of the places that are the only way between the squares round them."""
        if untried := among & ~self._looked_at:
            self._doorways |= self.of(filter(self._is_doorway, self.squares(untried)))
            self._looked_at |= untried
        return among & self._doorways

    def _is_doorway(self, at: Square) -> bool:
        apart = {to for to, _, _ in self.grid.steps(at, self.size)}
        joined = [apart.pop()] if apart else []
        for each in joined:
            beside = apart.intersection(to for to, _, _ in self.grid.steps(each, self.size))
            joined += beside
            apart -= beside
        return bool(apart)

    def leaving(self, reaches: Iterable[Bits]) -> list[Bits]:
        """For each way, the places from which a step leaves one of these."""
        found = [*_NO_WAYS]
        for reach in reaches:
            for way, shift in enumerate(self._shifts):
                found[way] |= reach & ~(reach >> shift if shift > 0 else reach << -shift)
        return found

    def flood(
        self,
        start: Square,
        feet: int = FARTHEST,
        barred: Bits = 0,
        *,
        diagonals: int = 0,
        rough: Bits = 0,
        ignores_terrain: bool = False,
        forbidden: Sequence[Bits] | None = None,
        until: Bits = 0,
    ) -> Flood:
        """As far as `feet`, or `until` one of those places. It takes no `forbidden` step."""
        width, odd_costs, last = self.width, int(self._alternating), feet // FEET * 2 + 1
        key = diagonals & odd_costs
        waiting, rings, seen, kinds = {key: self.bit(start)}, {}, [barred, barred], None
        seen[key] &= ~waiting[key]
        reached = 0
        while waiting and (key := min(waiting)) <= last:
            odd = key & 1
            if not (ring := waiting.pop(key) & ~seen[odd]):
                continue
            rings[key], reached = ring, reached | ring
            seen[odd] |= ring
            if ring & until:
                break
            if key // 2 == last // 2:
                continue
            if self._learn(ring) or not kinds:
                kinds = self._kinds(ignores_terrain, forbidden)
            for times, (n, s, e, w, ne, se, sw, nw) in kinds:
                straight = (ring & n) >> width | (ring & s) << width
                straight |= (ring & e) << 1 | (ring & w) >> 1
                slanted = (ring & ne) >> width - 1 | (ring & se) << width + 1
                slanted |= (ring & sw) << width - 1 | (ring & nw) >> width + 1
                if not (odd_costs or rough):
                    to = key + 2 * times
                    waiting[to] = waiting.get(to, 0) | straight | slanted
                    continue
                turned = key ^ odd_costs
                for bits, start_key, cost in ((straight, key, 2), (slanted, turned, 2 + 2 * odd)):
                    for part, slowed in ((bits & ~rough, times), (bits & rough, 2)):
                        to = start_key + cost * slowed
                        waiting[to] = waiting.get(to, 0) | part
        return Flood(rings, reached, rough, ignores_terrain, forbidden)

    def route(self, flood: Flood, to: Square) -> list[tuple[Square, int]]:
        """Each step to a place that was reached, with the feet so far."""
        rings, place, found = flood.rings, to[1] * self.width + to[0], []
        key, first = next(k for k, ring in rings.items() if ring >> place & 1), next(iter(rings))
        kinds = self._kinds(flood.ignores_terrain, flood.forbidden)
        while key != first:
            found.append(((place % self.width, place // self.width), key // 2 * FEET))
            key, place = self._before(rings, kinds, key, place, flood.rough >> place & 1)
        return found[::-1]

    def _before(
        self,
        rings: dict[int, Bits],
        kinds: list[tuple[int, list[Bits]]],
        key: int,
        place: int,
        rough: int,
    ) -> tuple[int, int]:
        for way, shift in enumerate(self._shifts):
            turned = key ^ 1 if way > 3 and self._alternating else key
            cost = 4 if turned != key and turned & 1 else 2
            for times, steps in kinds if place >= shift else ():
                before = turned - cost * (2 if rough else times)
                if (rings.get(before, 0) & steps[way]) >> place - shift & 1:
                    return before, place - shift
        raise AssertionError("Every place in a flood was reached from another.")

    def _kinds(
        self, ignores_terrain: bool, forbidden: Sequence[Bits] | None
    ) -> list[tuple[int, list[Bits]]]:
        """How many times over a step counts, and for each way the places that have such a step."""
        kinds = [(1, self._easy)]
        if any(self._hard):
            kinds.append((1 if ignores_terrain else 2, self._hard))
        if not forbidden:
            return kinds
        return [
            (times, [bits & ~barred for bits, barred in zip(steps, forbidden, strict=True)])
            for times, steps in kinds
        ]

    def _learn(self, ring: Bits) -> Bits:
        if new := ring & ~self._known:
            self._known |= new
            for x, y in self.squares(new):
                for (to_x, to_y), _, difficult in self.grid.steps((x, y), self.size):
                    way = _WAYS.index((to_x - x, to_y - y))
                    (self._hard if difficult else self._easy)[way] |= 1 << y * self.width + x
        return new
