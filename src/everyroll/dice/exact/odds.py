"""From expressions to their distributions, and to the readings that the rules judge."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import product
from math import prod

import numpy as np

from everyroll.dice.exact.distribution import NO_BOTCH, Distribution
from everyroll.dice.exact.keeping import binomial
from everyroll.dice.exact.mass import CALL, CELL, NEARLY, Floats, Mass, Work, certain
from everyroll.dice.exact.pools import Pools
from everyroll.dice.expression import BOTCH_SIDES, Chain, Expression, Number, Pool, Reading, pools

_READING = 1_500


def distribution(expression: Expression) -> Distribution:
    return distributions([expression])[0]


def distributions(expressions: Sequence[Expression]) -> list[Distribution]:
    """Asked together, they share their work and its limit."""
    known = Pools(work := Work())
    found = [pools(expression) for expression in expressions]
    totals = iter(known.totals([pool for each in found for pool in each]))
    results = []
    for expression, each in zip(expressions, found, strict=True):
        botches = NO_BOTCH
        for pool in each:
            if pool.botch_dice:
                one = _botches(pool.botch_dice).scaled(1 / pool.sides)
                die = work.mix((one, certain(0).scaled(1 - 1 / pool.sides)))
                botches = work.add(botches, work.times(die, pool.count))
        results.append(Distribution(_totals(work, expression, lambda _: next(totals)), botches))
    return results


def chances_to_reach(expressions: Sequence[Expression], targets: Sequence[int]) -> Floats:
    """A row for each expression, with its chance of at least each target.

    A sum that ends in a pool is never added up. Rolls that differ only in that pool share the
    rest's chance of making up each shortfall, so their rows are one product of matrices.
    """
    known = Pools(work := Work())
    groups: dict[Expression, list[tuple[int, Pool]]] = defaultdict(list)
    for row, expression in enumerate(expressions):
        rest, last = _split(expression)
        groups[rest].append((row, last))
    table = np.empty((len(expressions), len(targets)))
    lowest = np.empty((len(expressions), 1), np.int64)
    for rest, group in groups.items():
        totals = _totals(work, rest, known.total)
        lasts = known.totals([pool for _, pool in group])
        # From `enough` up, the pool reaches every target whatever the rest shows.
        low = min(last.low for last in lasts)
        enough = max(max(targets) - totals.low, low)
        work.spend(CELL * (len(lasts) + len(targets)) * work.span(low, enough))
        shown = np.zeros((len(lasts), enough - low + 1))
        for row, (start, chances) in enumerate(lasts):
            below = chances[: max(enough - start, 0)]
            shown[row, start - low : start - low + len(below)] = below
            shown[row, -1] = np.add.reduce(chances[len(below) :])
        tails = np.append(totals.chances[::-1].cumsum()[::-1], 0)
        needed = np.array(targets) - np.arange(low, enough + 1)[:, None] - totals.low
        rows = [row for row, _ in group]
        table[rows] = shown.dot(tails.take(needed, mode="clip"))
        lowest[rows, 0] = [totals.low + last.low for last in lasts]
    np.minimum(table, NEARLY, out=table)
    table[lowest >= np.array(targets)] = 1
    return table


def _split(expression: Expression) -> tuple[Expression, Pool]:
    if isinstance(expression, Pool):
        return Number(0), expression
    if isinstance(expression, Chain) and len(expression.rest) == 1:
        operator, last = expression.rest[0]
        if operator == "+" and isinstance(last, Pool):
            return expression.first, last
    return expression, Pool(0, 1)


@lru_cache(maxsize=1024)
def readings(expression: Expression) -> tuple[tuple[Reading, float], ...]:
    """Every total and botch with its chance, the likeliest first.

    The two depend on each other only through how many stress dice show 1.
    """
    known = Pools(work := Work())
    stressed = [pool for pool in pools(expression) if pool.botch_dice]
    work.spend(10 * CALL * prod(pool.count + 1 for pool in stressed))
    ways = [list(enumerate(binomial(pool.count, 1 / pool.sides).tolist())) for pool in stressed]
    found: dict[Reading, float] = defaultdict(float)
    for way in product(*ways):
        ones = [number for number, _ in way]
        totals = _totals_given(known, expression, ones).scaled(prod(chance for _, chance in way))
        botches = _botches(sum(n * pool.botch_dice for n, pool in zip(ones, stressed, strict=True)))
        work.spend(_READING * len(totals.chances) * len(botches.chances))
        for (total, p), (botch, q) in product(totals.pairs(), botches.pairs()):
            found[Reading(total, botch)] += p * q
    return tuple(sorted(found.items(), key=lambda pair: -pair[1]))


def _botches(dice: int) -> Mass:
    return Mass(0, binomial(dice, 1 / BOTCH_SIDES)).trimmed()


def _totals_given(known: Pools, expression: Expression, ones: list[int]) -> Mass:
    numbers = iter(ones)

    def total(pool: Pool) -> Mass:
        return known.stress_total(pool, next(numbers)) if pool.botch_dice else known.total(pool)

    return _totals(known.work, expression, total)


def _totals(work: Work, node: Expression, of_pool: Callable[[Pool], Mass]) -> Mass:
    if isinstance(node, Pool):
        return of_pool(node)
    if isinstance(node, Number):
        return certain(node.value)
    totals = _totals(work, node.first, of_pool)
    for operator, operand in node.rest:
        totals = work.combine(totals, operator, _totals(work, operand, of_pool))
    return totals
