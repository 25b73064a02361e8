import operator

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from everyroll import InvalidInput, odds

ROLLS = st.sampled_from(["d6", "2d4 - 9", "4d6kh3", "5", "2 * d3", "d4 + 6", "-d8", "d4!"])


def test_the_figures_of_two_dice():
    dice = odds("2d6")
    assert dict(dice.items()) == approx({t: (6 - abs(t - 7)) / 36 for t in range(2, 13)})
    assert (dice.mean, dice.spread) == approx((7, (35 / 6) ** 0.5))
    assert (dice.exactly(4), dice.at_least(10), dice.at_most(3)) == approx((1 / 12, 1 / 6, 1 / 12))
    assert (dice.botch, dice.botch_severity) == (0, {})
    assert repr(dice) == "<Distribution: mean 7, spread 2.41523>"


def test_what_is_certain_or_impossible_is_exactly_so():
    dice = odds("7d10")
    assert [dice.at_least(7), dice.at_least(-(10**30)), dice.at_most(70), dice > 6] == [1] * 4
    assert [dice.at_least(71), dice.at_most(6), dice.exactly(6), dice.exactly(10**30)] == [0] * 4
    assert list(odds("2 * d2").items()) == [(2, 0.5), (4, 0.5)]


def test_a_near_certainty_is_never_rounded_to_one():
    dice = odds("50d6")
    nearly = [dice.at_least(51), dice.at_most(299), dice > 50, dice < 300, dice >= odds("3d20")]
    assert all(1 - 1e-12 < chance < 1 for chance in [*nearly, dice != 50])
    best = odds("1000d20kh1")
    assert 1 - 1e-12 < best.exactly(20) == (best == 20) < 1
    assert (best != 20) == approx(0.95**1000, rel=1e-9, abs=0)


def test_a_rare_tail_keeps_its_digits():
    assert odds("100d6").at_least(600) == approx(6.0**-100, rel=1e-12, abs=0)
    assert odds("100d6").at_most(101) == approx(101 * 6.0**-100, rel=1e-12, abs=0)
    assert odds("50d20kl1").exactly(20) == approx(20.0**-50, rel=1e-12, abs=0)
    assert odds("s20").at_least(161) == approx(20.0**-8, rel=1e-9, abs=0)


def test_an_explosion_is_followed_until_next_to_nothing_is_left():
    last, _ = list(odds("d6!").items())[-1]
    assert 1e-23 < 6.0 ** -(last // 6 + 1) < 1e-20


@pytest.mark.parametrize(
    ("text", "percent", "total"),
    [
        ("d20", 5, 1),
        ("d20", 5.01, 2),
        ("d10", 30, 3),
        ("d6", 50, 3),
        ("3d6", 50, 10),
        ("-d4", 99, -1),
    ],
)
def test_a_percentile_is_the_lowest_total_that_covers_it(text, percent, total):
    assert odds(text).percentile(percent) == total


@pytest.mark.parametrize("percent", [0, 100, -1, float("nan")])
def test_a_percentile_outside_its_range_is_refused(percent):
    with pytest.raises(InvalidInput, match="between 0 and 100"):
        odds("d6").percentile(percent)


@given(ROLLS, ROLLS, st.sampled_from(["gt", "ge", "lt", "le", "eq", "ne"]))
def test_a_comparison_is_a_chance(first, second, name):
    a, b, holds = odds(first), odds(second), getattr(operator, name)
    expected = sum(p * q for x, p in a.items() for y, q in b.items() if holds(x, y))
    assert holds(a, b) == approx(expected, abs=1e-12)
    assert holds(a, 5) == approx(sum(p for x, p in a.items() if holds(x, 5)), abs=1e-12)
    assert holds(5, a) == approx(sum(p for x, p in a.items() if holds(5, x)), abs=1e-12)


def test_arithmetic_is_that_of_the_notation():
    d6, d4 = odds("d6"), odds("d4")
    for text, combined in {
        "2d6": d6 + d6,
        "d6 - d4": d6 - d4,
        "d6 * d4": d6 * d4,
        "-d6 / d4": -d6 // d4,
        "3 + 2 * d6": 3 + 2 * d6,
        "10 - d6 / 2": 10 - d6 // 2,
        "12 / d4": 12 // d4,
        "d6 + 2": np.int64(2) + d6,
        "d6 + d4": sum([d6, d4]),
    }.items():
        assert dict(combined.items()) == approx(dict(odds(text).items()), abs=1e-15), text


def test_botches_go_through_arithmetic():
    one = odds("s20", botch_dice=2)
    assert one.botch_severity == approx({1: 10 / 720, 2: 1 / 720})
    assert (one + 5).botch == approx(11 / 720)
    assert (one - one).botch_severity == approx(odds("2s20", botch_dice=2).botch_severity)
    assert odds("s20", botch_dice=0).botch == 0


def test_arithmetic_refuses_what_it_cannot_do():
    d6 = odds("d6")
    with pytest.raises(TypeError, match="whole number"):
        d6 + 0.5
    with pytest.raises(InvalidInput, match="Division by zero"):
        d6 // (d6 - 1)
    with pytest.raises(InvalidInput, match="18 digits"):
        d6 + 10**18
    with pytest.raises(InvalidInput, match="10,000,000"):
        d6 * 10**7
