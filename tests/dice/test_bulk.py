import numpy as np
import pytest

from everyroll import InvalidInput, odds, rolls

NO_ODDS = "2d1000000000"


@pytest.mark.parametrize("text", ["ol 5 adv 1", NO_ODDS])
def test_a_seed_repeats_an_array_of_whole_numbers(text):
    first = rolls(text, 500, seed=7)
    assert (first.dtype, first.shape) == (np.int64, (500,))
    assert (first == rolls(text, 500, seed=7)).all()
    assert (first != rolls(text, 500, seed=8)).any()
    assert (rolls(text, 500) != rolls(text, 500)).any()
    assert rolls(text, 0, seed=-1).shape == (0,)


@pytest.mark.parametrize("text", ["ol 5 adv 1", "2 * d6 - 20", "s6", "7"])
def test_the_totals_fit_the_odds(text):
    drawn, exact = np.sort(rolls(text, 200_000, seed=1)), dict(odds(text).items())
    assert set(drawn.tolist()) <= set(exact)
    seen = drawn.searchsorted(list(exact), side="right") / len(drawn)
    # Kolmogorov's bound, which fair dice pass 999 times in 1,000.
    assert abs(seen - np.cumsum(list(exact.values()))).max() < 1.95 / len(drawn) ** 0.5


def test_dice_with_no_exact_odds_are_rolled_one_by_one():
    with pytest.raises(InvalidInput):
        odds(NO_ODDS)
    drawn = rolls(NO_ODDS, 5000, seed=1)
    assert 2 <= drawn.min() < drawn.max() <= 2e9
    assert (drawn.mean(), drawn.std()) == pytest.approx((1e9, 1e9 / 6**0.5), rel=0.03)


def test_the_longest_totals_lose_no_digit():
    assert set(rolls("999999999999999990 + d2", 99, seed=1).tolist()) == {10**18 - 9, 10**18 - 8}


@pytest.mark.parametrize(
    ("text", "count", "message"),
    [
        ("d6", -1, "from 0 to 10,000,000"),
        ("d6", 10_000_001, "from 0 to 10,000,000"),
        (NO_ODDS, 5_000_001, "10,000,002 throws; the limit is 10,000,000"),
        ("d6 / (d2 - 1)", 1, "Division by zero"),
        ("d6 +", 1, "Expected a number"),
    ],
)
def test_a_refusal_names_its_cause(text, count, message):
    with pytest.raises(InvalidInput, match=message):
        rolls(text, count)
