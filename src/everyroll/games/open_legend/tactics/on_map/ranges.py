"""The distances at which someone's attacks change, found by asking the rules."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from everyroll.engine.caches import Memo
from everyroll.engine.fight import Combatant, Side
from everyroll.engine.grid.floor import Floor
from everyroll.engine.grid.squares import FEET
from everyroll.games.open_legend.rules.character.sheet import Sheet
from everyroll.games.open_legend.rules.content.items import Area
from everyroll.games.open_legend.rules.play import state
from everyroll.games.open_legend.tactics.appraisal import Appraiser, prospect, remembered
from everyroll.games.open_legend.tactics.ratings import Ratings, Stance
from everyroll.games.open_legend.tactics.repertoire import Move

# They come no nearer than it takes to do this share of their best.
_NEAR_ENOUGH = 0.75
_BANES = 0.4
# No reach is longer, so whoever is content to be farther off than this shoots.
_HAND_TO_HAND = 20


class Range(NamedTuple):
    """Nothing changes between one of the `edges` and the next. They like to be within `far`."""

    edges: tuple[int, ...]
    far: int
    shoots: bool
    # Whether they gain anything by coming within reach.
    closes: bool
    areas: dict[Move, Area]
    # What they can make an opportunity attack with, the best first.
    weapons: tuple[Move, ...]


class Ranges:
    def __init__(self, appraiser: Appraiser, ratings: Ratings, floor: Floor) -> None:
        self._appraiser, self._ratings, self.memo = appraiser, ratings, Memo(1_000)
        self._farthest = FEET * (floor.width + floor.height)

    def of(self, combatant: state.Combatant) -> Range:
        return self._of(self._appraiser.fresh(combatant), combatant.side)

    @remembered
    def _of(self, fresh: Sheet, side: Side) -> Range:
        """Against their middling enemy."""
        appraiser, ratings = self._appraiser, self._ratings
        other: Side = "foes" if side == "party" else "party"
        target = appraiser.middling_enemy(side)
        found, areas, weapons = {FEET}, {}, []
        for move in appraiser.useful(fresh, target, other):

            def rolled(feet: int, move: Move = move) -> object:
                both = ratings.aim(fresh, move, target, Stance(feet), move.targets)
                return both and (both[0].roll, both[1].reach.melee)

            found.update(_edges(rolled, self._farthest))
        for move in appraiser.moves(fresh):
            if not (both := appraiser.aimed(fresh, move, target)):
                continue
            plan, made = both
            if made.reach.area:
                areas[move] = made.reach.area
            elif made.reach.melee and made.means.physical and not plan.banes and move.targets == 1:
                weapons.append((prospect(plan.roll, plan.targets[0].defense.total, 100), move))
        weapons.sort(key=lambda each: -each[0].dealt)
        actor: state.Combatant = Combatant(fresh.name, side, fresh.character)
        enemy: state.Combatant = Combatant(target.name, other, target.character)

        # A bane lands once, so it is damage that most of a fight is spent on.
        banes = 1 if fresh.character.role in ("controller", "healer") else _BANES

        def worth(feet: int) -> float:
            singles, _, spread = ratings.of(actor, ratings.seen(actor), enemy, Stance(feet), 1)
            rated = (*singles, *((each, move) for move, each in spread.items()))
            return max([0, *(each * (banes if m.approach.bane else 1) for each, m in rated)])

        worths = {feet: worth(feet) for feet in sorted(found)}
        least = _NEAR_ENOUGH * max(worths.values())
        far = max(feet for feet, each in worths.items() if each >= least) if least else FEET
        shoots, strikes = far > _HAND_TO_HAND, tuple(move for _, move in weapons)
        closes = not shoots or worths[FEET] > worths[far]
        return Range(tuple(worths), far, shoots, closes, areas, strikes)


def _edges(rolled: Callable[[int], object], farthest: int) -> Iterator[int]:
    """The last distance of each stretch in which the attack is allowed, or is not yet."""

    def between(near: int, far: int, first: object, last: object) -> Iterator[int]:
        if first != last and far - near == FEET:
            yield near
        elif first != last:
            its = rolled(middle := (near + far) // (2 * FEET) * FEET)
            yield from between(near, middle, first, its)
            yield from between(middle, far, its, last)

    probes = [FEET * 2**n for n in range(farthest.bit_length()) if FEET * 2**n < farthest]
    known = [(feet, rolled(feet)) for feet in (*probes, farthest)]
    for (near, first), (far, last) in pairwise(known):
        yield from between(near, far, first, last)
    if known[-1][1]:
        yield farthest
