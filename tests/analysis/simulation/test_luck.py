"""Taking the luck out of an estimate leaves it unbiased, and its interval honest."""

from statistics import fmean, stdev

import numpy as np
import pytest
from support.duels import open_legend_duel, world_tree_duel
from support.simulating import HEROES, TREE_BOOK, TREE_PARTY, setup, simulated

from everyroll.analysis.simulation import report
from everyroll.analysis.simulation.luck.estimate import Sums, interval
from everyroll.analysis.simulation.luck.learning import Lesson, learn
from everyroll.analysis.simulation.luck.outlook import Outlook, Ways
from everyroll.analysis.simulation.luck.rolls import joined
from everyroll.analysis.simulation.playing import Player
from everyroll.analysis.simulation.workers import Workers

NIPPERS = ["Orsolya Brandt", "Teodric Pell"], ["Turnpike Cudgeller, count: 3"]


@pytest.mark.parametrize("duel", [open_legend_duel, world_tree_duel])
def test_over_many_seeds_the_chance_has_no_bias_and_its_interval_holds(duel):
    (prepared, exact), workers = duel(), Workers(1)
    found = [simulated(prepared, 45, seed, workers) for seed in range(40)]
    chances = [each.chance for each in found]
    assert abs(fmean(chances) - exact) < 3 * stdev(chances) / len(found) ** 0.5
    assert sum(low <= exact <= high for low, high in (f.chance_interval for f in found)) >= 35
    assert stdev(chances) < stdev(each.party_wins for each in found) / 2


@pytest.mark.parametrize(
    ("arguments", "settings"),
    [
        ((HEROES, ["Mother Nettlecap", "Kiln Boar"]), {"foes_defend": True}),
        (NIPPERS, {"critical_hits": True}),
        ((TREE_PARTY, ["Sapwood Mauler, count: 3"], "default", "world-tree", TREE_BOOK), {}),
    ],
)
def test_rolls_go_each_way_as_often_as_their_stakes_say(arguments, settings):
    player = Player(setup(*arguments, **settings))
    tally, rolls = player.watched(1, range(40))
    assert rolls.chances.sum(axis=1) == pytest.approx(1, abs=1e-6)
    assert rolls.chances[np.arange(len(rolls.way)), rolls.way].all()
    expected, went = rolls.chances.sum(axis=0), np.bincount(rolls.way, minlength=18)
    assert (abs(went - expected) < 4 * np.sqrt(expected + 1)).all()
    assert player.watched(1, range(5))[0] == player.tally(1, range(5))
    assert tally.ended("party") == rolls.won.sum()


def test_no_fight_is_judged_by_an_outlook_that_has_seen_it():
    player = Player(setup(*NIPPERS, "plain"))
    fights = [player.watched(1, range(n, n + 1))[1] for n in range(31)]
    one, other = learn(fights[:30], Lesson()), learn([fights[30], *fights[1:30]], Lesson())
    assert np.array_equal(one.by_pile[0].weights, other.by_pile[0].weights)
    assert not np.array_equal(one.by_pile[1].weights, other.by_pile[1].weights)
    own = (Ways(each).luck(one.by_pile[n % 3])[0] for n, each in enumerate(fights[:30]))
    rolls = joined(fights[:30])
    expected = Sums.of(rolls.won, np.array(list(own)))
    assert one.sums.total == pytest.approx(expected.total, rel=1e-4)
    assert Ways(rolls).luck(Outlook()).any()


def test_a_seed_gives_one_result_whatever_the_jobs_and_however_it_stops():
    prepared, seen = setup(*NIPPERS, "plain"), []
    alone = report.simulate(prepared, 9_999, 4, Workers(1), print, seen.append, precision=2)
    assert seen[0].fights == 10
    assert seen[-1] == (alone.chance, alone.chance_interval, alone.fights)
    assert seen[-1].points <= 2 < seen[-2].points
    assert alone.chance != alone.party_wins
    assert simulated(prepared, alone.fights, 4) == alone
    with Workers(2, background=True) as two:
        assert simulated(prepared, 9_999, 4, two, precision=2) == alone


def test_with_too_little_to_go_on_it_is_the_plain_share():
    walkover = setup(HEROES, ["Thatch Nipper"], "plain")
    found = simulated(walkover, 9_999, precision=2)
    assert (found.chance, found.chance_interval) == (1, interval(found.fights, found.fights))
    assert 189 <= found.fights < 220
    few = simulated(setup(*NIPPERS, "plain"), 29)
    assert (few.chance, few.chance_interval) == (few.party_wins, few.interval)
