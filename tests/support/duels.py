"""A duel in each game, with its exact chance worked out apart from the rules' code."""

from collections import Counter
from functools import cache

from everyroll.games.world_tree.rules.game import WorldTree
from support import RULES
from support.simulating import setup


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


def open_legend_duel():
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
    prepared = setup([made("A", 3, 12, 13)], [made("B", 2, 15, 15)], "plain")
    return prepared, first * leading + (1 - first) * following


def world_tree_duel():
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
    return setup(party, foes, "plain", "world-tree"), duel(blows)(*lives)[0]
