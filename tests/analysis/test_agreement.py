"""The simulator agrees with exact answers, with the table, and with itself."""

from math import sqrt

import pytest
from support.duels import open_legend_duel, world_tree_duel
from support.simulating import HEROES, TREE_BOOK, TREE_PARTY, Replayed, setup, simulated

from everyroll.analysis.simulation.playing import Player, Transcript
from everyroll.analysis.simulation.report import log
from everyroll.analysis.simulation.setup import setup_from_here
from everyroll.analysis.simulation.workers import Workers
from everyroll.campaign.fights.entering import StartFight
from everyroll.campaign.play import play
from everyroll.campaign.state import Member, State
from everyroll.dice.sources import Recording
from everyroll.engine.turns import ChangeHealth

TREE_FOES = ["Sapwood Mauler, count: 2", "Gall Hopper, count: 2"]


@pytest.mark.parametrize(
    ("duel", "fights", "plain_fights"),
    [(open_legend_duel, 4_000, 40_000), (world_tree_duel, 3_000, 20_000)],
)
def test_a_duel_has_its_exact_chance(duel, fights, plain_fights):
    """Its chance is held as tightly as the plain share of far more fights could be."""
    prepared, exact = duel()
    found, spread = simulated(prepared, fights), sqrt(exact * (1 - exact))
    assert 0.2 < exact < 0.8
    assert abs(found.party_wins - exact) < 4 * spread / sqrt(fights)
    assert abs(found.chance - exact) < 4 * spread / sqrt(plain_fights)
    assert found.chance_interval[1] - found.chance_interval[0] < 4 * spread / sqrt(plain_fights)


@pytest.mark.parametrize(
    ("party", "foes", "game", "more", "settings"),
    [
        (HEROES, ["Mother Nettlecap", "Tallow Friar"], "open-legend", "", {"boss_finale": True}),
        (HEROES, ["Kiln Boar", "Lullaby Moth"], "open-legend", "assumptions: {distance: 60}", {}),
        (HEROES, ["The Drowned Miller"], "open-legend", "", {"critical_hits": True}),
        (TREE_PARTY, ["Sapwood Mauler", "Gall Hopper"], "world-tree", TREE_BOOK, {}),
    ],
)
def test_a_fight_replayed_at_the_table_ends_in_the_same_state(party, foes, game, more, settings):
    prepared = setup(party, foes, "default", game, more, **settings)
    player, everyone = Player(prepared), prepared.fight.combatants.values()
    for number in range(4):
        player.dice.start(3, number)
        player.play(kept := Transcript(), thrown := Recording(player.dice))
        members = {f"m{n}": Member(f"m{n}", c.side, c.character) for n, c in enumerate(everyone)}
        state, dice, events = State(members), Replayed(thrown.rolls), []
        for command in (StartFight(dict.fromkeys(members, 1)), *kept.commands):
            # Rules that have remembered nothing, so that a stale answer would show.
            rules = prepared.rules.with_packs(prepared.rules.packs)
            events += play(state, command, rules, dice)
        assert (state.fight, dice.rolls) == (kept.fight, [])
        assert events[1:] == kept.events


@pytest.mark.parametrize(
    "arguments",
    [
        (HEROES, ["Mother Nettlecap", "Kiln Boar"]),
        (HEROES, ["Kiln Boar, count: 3, level: 1"]),
        (TREE_PARTY, TREE_FOES, "default", "world-tree"),
    ],
)
def test_a_fight_is_the_same_whatever_was_played_before_it(arguments):
    together = Player(setup(*arguments))
    together.tally(5, range(25))
    for number in (25, 3, 11, 17):
        assert together.transcript(5, number) == Player(setup(*arguments)).transcript(5, number)


def test_any_number_of_jobs_gives_the_same_result():
    prepared = setup(HEROES, ["Turnpike Cudgeller, count: 3"])
    with Workers(2, background=True) as two:
        assert two.tally(prepared, 9, range(40)) == Workers(1).tally(prepared, 9, range(40))


def test_the_chance_from_here_starts_from_the_fight_as_it_is(table):
    table.start(["cutpurse"], ["raider"])
    before, rules = table.fight.copy(), table.campaign.now.rules
    even = simulated(setup_from_here(table.fight, rules), 150).party_wins
    assert table.fight == before
    foe = table.fight.standing("foes")[0]
    table.do(ChangeHealth(foe.name, rules.sheet(foe.character).health.left - 1, "damage"))
    assert simulated(setup_from_here(table.fight, rules), 150).party_wins > even + 0.2


@pytest.mark.parametrize("foes", [["Mother Nettlecap", "Tallow Friar"], ["Kiln Boar, count: 3"]])
def test_plain_fights_go_the_same_way_when_every_offer_is_made_and_passed_over(foes):
    prepared = setup(HEROES, foes, "plain")
    unasked, asked = Player(prepared), Player(prepared)
    asked.game = prepared.rules.games["open-legend"]
    for number in range(8):
        assert log(unasked, 1, number) == log(asked, 1, number)
    assert len(unasked.transcript(1, 0)[0].commands) < len(asked.transcript(1, 0)[0].commands)
