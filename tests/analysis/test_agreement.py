"""The simulator agrees with exact answers, with the table, and with itself."""

from collections import Counter
from functools import cache
from math import sqrt

import pytest
from support import RULES
from support.simulating import HEROES, TREE_BOOK, TREE_PARTY, Replayed, setup, simulated

from everyroll.analysis.simulation.playing import Player, Transcript
from everyroll.analysis.simulation.setup import setup_from_here
from everyroll.analysis.simulation.workers import Workers
from everyroll.campaign.fights.entering import StartFight
from everyroll.campaign.play import play
from everyroll.campaign.state import Member, State
from everyroll.dice.sources import Recording
from everyroll.engine.turns import ChangeHealth
from everyroll.games.world_tree.rules.game import WorldTree

TREE_FOES = ["Sapwood Mauler, count: 2", "Gall Hopper, count: 2"]


def exploding(sides):
    return {
        depth * sides + face: sides ** -(depth + 1)
        for depth in range(7)
        for face in range(1, sides)
    }


def added(one, other):
    found = Counter()
    for a, p in one.items():
        for b, q in other.items():
            found[a + b] += p * q
    return found


def duel(blows):
    """The first's chance, on their own turn and on the other's. `blows` gives damage's chances."""

    @cache
    def wins(first, second):
        if min(first, second) <= 0:
            return (float(second <= 0),) * 2
        ours, theirs = blows(0, first, second), blows(1, second, first)
        hit = sum(p * wins(first, second - damage)[1] for damage, p in ours.items() if damage)
        struck = sum(p * wins(first - damage, second)[0] for damage, p in theirs.items() if damage)
        own_turn = (hit + ours[0] * struck) / (1 - ours[0] * theirs[0])
        return own_turn, struck + theirs[0] * own_turn

    return wins


def agrees(found, exact):
    error = sqrt(exact * (1 - exact) / found.fights)
    return 0.2 < exact < 0.8 and abs(found.party_wins - exact) < 4 * error


def test_an_open_legend_duel_has_its_exact_chance():
    rolls = [added(exploding(20), exploding(sides)) for sides in (8, 6)]
    guards = 13, 15

    @cache
    def blows(who, own, theirs):
        found = Counter()
        for total, chance in rolls[who].items():
            margin = total - guards[1 - who]
            found[max(margin, 3) if margin >= 0 else 0] += chance
        return found

    # The first has the higher Agility, and so wins a tie.
    first = sum(p * q for a, p in rolls[0].items() for b, q in rolls[1].items() if a >= b)
    leading, following = duel(blows)(12, 15)
    made = "{{name: {}, kind: npc, attributes: {{agility: {}}}, hit points: {}, guard: {}}}".format
    found = simulated(setup([made("A", 3, 12, 13)], [made("B", 2, 15, 15)], "plain"), 10_000)
    assert agrees(found, first * leading + (1 - first) * following)


def test_a_world_tree_duel_has_its_exact_chance():
    lives, attacks, defenses, damages = (12, 16), (6, 3), (4, 2), (5, 4)
    die = {face: chance for face, chance in exploding(20).items() if face < 80}

    def trouble(who, left):
        return 6 if left <= lives[who] / 4 else 3 if left <= lives[who] / 2 else 0

    @cache
    def troubled(who, own, theirs):
        sound = die | {1: die[1] * (5 / 6) ** (1 + own // 2)}
        found = Counter()
        for a, p in sound.items():
            for d, q in die.items():
                margin = (a + attacks[who] - own) - (d + defenses[1 - who] - theirs)
                if margin >= (0 if RULES.of(WorldTree).settings.equal_attack_hits else 1):
                    found[damages[who] + 2 * (margin // 10)] += p * q
        found[0] = 1 - sum(found.values())
        return found

    def blows(who, own, theirs):
        return troubled(who, trouble(who, own), trouble(1 - who, theirs))

    made = (
        "{{name: {}, life: {}, attributes: {{dexterity: {}, agility: {}}}, weapons: [{}]}}".format
    )
    weapon = "{{name: Stick, damage: {}, increment: 2}}".format
    sides = zip("AB", lives, attacks, defenses, map(weapon, damages), strict=True)
    party, foes = ([made(*each)] for each in sides)
    assert agrees(
        simulated(setup(party, foes, "plain", "world-tree"), 8_000), duel(blows)(*lives)[0]
    )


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
