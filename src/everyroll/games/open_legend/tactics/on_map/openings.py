"""Every attack that someone could make this turn, with the squares that it could be made from."""

from collections.abc import Iterator
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from everyroll.engine.grid.areas import Placement
from everyroll.engine.grid.bitboards import Bits
from everyroll.engine.grid.squares import FEET, Token, distance
from everyroll.errors import EveryrollError
from everyroll.games.open_legend.rules.content.items import Area
from everyroll.games.open_legend.rules.map import aiming, areas, positions
from everyroll.games.open_legend.rules.map.positions import Someone
from everyroll.games.open_legend.rules.play.state import Combatant
from everyroll.games.open_legend.tactics.on_map import shapes
from everyroll.games.open_legend.tactics.on_map.footing import Footing
from everyroll.games.open_legend.tactics.on_map.ranges import Range
from everyroll.games.open_legend.tactics.ratings import WORTH, Ratings, Stance
from everyroll.games.open_legend.tactics.repertoire import Move

# Of an area's placements, only the few that catch most are looked into.
_PLACEMENTS = 3


class Opening(NamedTuple):
    """It also needs a clear line to what it is `aimed_at`. An area has the way that it `lies`."""

    worth: float
    where: Bits
    aimed_at: Token
    move: Move
    targets: tuple[str, ...]
    stance: Stance
    lies: tuple[Area, shapes.Shape, Token | None] | None = None


class Openings:
    """With `lurking`, they gain by an ally beside the target, wherever they are themselves."""

    def __init__(
        self,
        ratings: Ratings,
        footing: Footing,
        actor: Combatant,
        enemies: list[Combatant],
        own: Range,
        *,
        lurking: bool,
    ) -> None:
        self._ratings, self._footing, self._actor, self._range = ratings, footing, actor, own
        self._enemies = {each.name: each for each in enemies}
        self._seen, self._lurking = ratings.seen(actor), lurking
        self._count = min(len(enemies), 2)

    def within(self, feet: int, *, charging: bool = False) -> list[Opening]:
        """From no farther off than this, the best first."""
        footing, rate, actor, seen = self._footing, self._ratings.of, self._actor, self._seen
        found: list[Opening] = []
        spread: dict[Move, list[Opening]] = {}
        for name, enemy in self._enemies.items():
            there = footing.tokens[name]
            for stance, where in self._stances(there, name, feet, charging):
                singles, several, _ = rate(actor, seen, enemy, stance, self._count)
                for worth, move in singles:
                    found.append(Opening(worth, where, there, move, (name,), stance))
                for worth, move in several if where & footing.here else ():
                    opening = Opening(worth, footing.here, there, move, (name,), stance)
                    spread.setdefault(move, []).append(opening)
        for each in spread.values():
            found += self._sweep(each)
        for move, area in () if charging else self._range.areas.items():
            found += self._areas(move, area, feet)
        found.sort(key=WORTH, reverse=True)
        return found

    def _stances(
        self, there: Token, name: str, feet: int, charging: bool = False
    ) -> Iterator[tuple[Stance, Bits]]:
        """With no `name`, it is a place and not a creature."""
        footing = self._footing
        left, reach, apart = (
            footing.around(feet),
            footing.view.reach,
            distance(footing.token, there),
        )
        beside = bool(self._lurking and name and self._partners(name, there))
        for edge in self._range.edges:
            if not left or (charging and edge > reach):
                return
            if edge + feet < apart or not (where := footing.within(there, edge) & left):
                continue
            left &= ~where
            wanted = self._range.closes if edge <= reach else edge <= self._range.far
            if not (where := where if wanted else where & footing.here):
                continue
            if edge <= reach and name:
                flanks = 0
                for ally in self._partners(name, there):
                    flanks |= footing.board.flanking(there, ally, reach)
                if flanks := flanks & where:
                    yield Stance(edge, True, True, beside, charging), flanks
                if where := where & ~flanks:
                    yield Stance(edge, True, False, beside, charging), where
                continue
            if free := where & ~footing.engaged:
                yield Stance(edge, False, False, beside), free
            if where & ~free & footing.here:
                yield Stance(edge, True, False, beside), footing.here

    def _partners(self, name: str, there: Token) -> list[Token]:
        return self._footing.view.partners(Someone(name, there))

    def _sweep(self, each: list[Opening]) -> list[Opening]:
        """At the best of them who are near enough together."""
        footing, most = self._footing, each[0].move.targets
        seen = [o for o in each if footing.sight.seeing(o.aimed_at, footing.here)]
        seen.sort(key=WORTH, reverse=True)
        for count in range(min(most, len(seen)), 1, -1):
            for group in combinations(seen, count):
                close = all((o.stance.distance or 0) <= footing.view.reach for o in group)
                if close or aiming.within_spread([o.aimed_at for o in group]):
                    names = tuple(o.targets[0] for o in group)
                    stance = Stance(beside=all(o.stance.beside for o in group))
                    worth = sum(o.worth for o in group)
                    return [group[0]._replace(worth=worth, targets=names, stance=stance)]
        return seen[:1]

    @cached_property
    def _friends(self) -> dict[str, Token]:
        """The fallen too, and whoever has surrendered."""
        footing, side = self._footing, self._actor.side
        here = footing.scene.fight.combatants
        return {
            name: token
            for name, token in positions.present(footing.scene, footing.name)
            if here[name].side == side or here[name].out
        }

    def _areas(self, move: Move, area: Area, feet: int) -> Iterator[Opening]:
        footing, board, is_cone = self._footing, self._footing.board, area.shape == "cone"
        if areas.span_of(area) * FEET > areas.LARGEST_AREA:
            return
        friends = [token for token in self._friends.values() if token != footing.token]
        enemies = [Someone(name, footing.tokens[name]) for name in self._enemies]
        among = footing.around(feet) if is_cone else -1
        groups = list(shapes.catches(board, area, enemies, friends, among))
        groups.sort(key=lambda group: -len(group[2]))
        every = shapes.shapes_of(area, board.size)
        for place, anchors, names in groups if is_cone else groups[:_PLACEMENTS]:
            if is_cone:
                stance = Stance(FEET, bool(anchors & footing.engaged))
                lies, first = (area, every[place], None), footing.tokens[names[0]]
                if worth := self._worth(move, names, stance):
                    yield Opening(worth, anchors, first, move, names, stance, lies)
                continue
            catching_them = shapes.anchors(board, area, footing.token)[place]
            x, y = board.closest(anchors & ~catching_them or anchors, footing.token.at)
            spot = Token(x, y, areas.span_of(area) if area.shape == "cube" else 1)
            inside = 0
            for i, j in every[place].squares if area.shape == "line" else ((0, 0),):
                on_the_map = board.grid.floor.holds((x + i, y + j))
                inside |= board.within(spot.moved((x + i, y + j)), 0) if on_the_map else 0
            for stance, where in self._stances(spot, "", feet):
                if (where := where & ~inside) and (worth := self._worth(move, names, stance)):
                    first = footing.tokens[names[0]]
                    yield Opening(
                        worth, where, first, move, names, stance, (area, every[place], spot)
                    )

    def _worth(self, move: Move, names: tuple[str, ...], stance: Stance) -> float:
        rate, actor, seen, count = self._ratings.of, self._actor, self._seen, self._count
        rated = (rate(actor, seen, self._enemies[name], stance, count) for name in names)
        return sum([each.areas.get(move, 0) for each in rated])

    def placement(self, opening: Opening) -> Placement | None:
        """From where they stand, if by the rules it catches those that it is for, and no friend."""
        assert opening.lies
        (area, shape, spot), footing = opening.lies, self._footing
        placement = shape.at((spot or footing.token).at)
        try:
            placed = areas.placed(footing.view, area, placement)
        except EveryrollError:
            return None
        wanted = [Someone(name, footing.tokens[name]) for name in opening.targets]
        friends = [Someone(*each) for each in self._friends.items()]
        fit = placed.distance is not None and len(placed.catches(wanted)) == len(wanted)
        return placement if fit and not placed.catches(friends) else None
