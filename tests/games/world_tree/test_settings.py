"""Each value of each table setting: what scripted dice then do, and what the preview said."""

import re
from dataclasses import replace

import pytest
from support import ROOT
from support.branches import S20, at_least, beats, botch_chance, rolls, sabre, spell, totals

from everyroll import InvalidInput, NotAllowed
from everyroll.campaign.roster.commands import ChangeSetting
from everyroll.engine.settings import described
from everyroll.engine.turns import EndTurn
from everyroll.games.world_tree.rules.actions.cast import Resist
from everyroll.games.world_tree.rules.actions.confirm_death import ConfirmDeath
from everyroll.games.world_tree.rules.actions.meditate import Meditate
from everyroll.games.world_tree.rules.actions.roll import Roll
from everyroll.games.world_tree.rules.actions.time import Dawn
from everyroll.games.world_tree.rules.game import WorldTree
from everyroll.games.world_tree.rules.settings import Settings

SETTINGS = {setting.name: setting for setting in described(Settings())}
SCENES = {}
BARE = Roll(roller="Orrel", threshold=10)


def scene(expected):
    """The function is named for its setting. It returns what was played, and the odds before."""
    return lambda play: SCENES.setdefault(play.__name__, (play, expected))[0]


def allowed(attempt, *arguments):
    try:
        attempt(*arguments)
    except NotAllowed:
        return False
    return True


def trouble_felt(tree, command=BARE):
    """By what it takes off a 19, and by the chance of reaching 10."""
    chance = tree.odds(command).marks[0].chance
    return 19 - totals(tree.do(command, [19]))[0], chance


def under(*troubles):
    return list(troubles), [at_least(10 + trouble) for trouble in troubles]


def at_each_damage(tree, *steps):
    felt = [(tree.hurt("Orrel", step), trouble_felt(tree))[1] for step in steps]
    return map(list, zip(*felt, strict=True))


def incoming(tree):
    """Power 20, against Brakka's resistance of 5."""
    tree.do(spell("Spark", "Brakka"), [3])
    return Resist("Brakka")


@scene(
    {
        True: ([True] * 4, [0.55, 0.3, 0.45 * 0.55, 0.3]),
        False: ([False] * 4, [0.5, 0.25, 0.4 * 0.5, 0.25]),
    }
)
def equal_roll_succeeds(tree):
    tree.set("Orrel", cley=5)
    sitting, spark = Meditate("Orrel"), spell("Spark", spontaneous=True)
    odds = [tree.odds(BARE).marks[0].chance, tree.odds(sitting).chance, tree.odds(spark).cast]
    made = [rolls(tree.do(BARE, [10]))[0], rolls(tree.do(sitting, [15]))[0]]
    made.append(rolls(tree.do(spark, [1, 12, 2]))[1])
    odds.append(tree.odds(resist := incoming(tree)).marks[0].chance)
    return [each.success for each in (*made, *rolls(tree.do(resist, [15])))], odds


@scene({False: (False, beats(8, 1)), True: (True, beats(8, 0))})
def equal_attack_hits(tree):
    return tree.do(sabre(), [5, 13])[0].hit, tree.odds(sabre()).targets[0].hit


@scene({n: (n, beats(8, 10 * n)) for n in range(2, 7)})
def critical_triumph(tree):
    chance = tree.odds(sabre()).targets[0].critical
    blows = (tree.do(sabre(modifier=10 * n), [2, 10])[0] for n in range(1, 7))
    tree.edit("Brakka", "life", 500)
    return next(blow.triumph for blow in blows if blow.critical), chance


@scene({"2/3": under(0, 3, 3, 3), "1/2": under(0, 0, 3, 3), "1/3": under(0, 0, 0, 3)})
def hurt(tree):
    return at_each_damage(tree, 7, 1, 4, 4)


@scene({"1/3": under(3, 6, 6, 6), "1/4": under(3, 3, 6, 6), "1/5": under(3, 3, 3, 6)})
def badly_hurt(tree):
    return at_each_damage(tree, 15, 1, 2, 2)


@scene({"at once": (1, None), "this round": (2, None), "next round": (3, None)})
def dying(tree):
    tree.begin(Brakka=2)
    tree.hurt("Brakka 1", 46)
    while not allowed(tree.do, ConfirmDeath("Brakka 1")):
        assert tree.fight.round < 5
        tree.end_turns()
    return tree.fight.round, None


@scene({n: (n, botch_chance(n)) for n in range(7)})
def botch_dice(tree):
    ones = [1] * tree.odds(BARE).botch_dice
    return rolls(tree.do(BARE, [1, *ones]))[0].roll.botch, tree.odds(BARE).botch


@scene(
    {
        "actions": ([False, False, True], [beats(8), beats(-8)]),
        "all": ([False, True, False], [beats(edge, failing=(True, True)) for edge in (8, -8)]),
        "none": ([True, False, True], [beats(edge, failing=(False, False)) for edge in (8, -8)]),
    }
)
def botch_fails(tree):
    chances = [tree.odds(sabre(modifier=n)).targets[0].hit for n in (0, -16)]
    attack = tree.do(sabre(), [1, 1, 2])[0].hit
    defense = tree.do(sabre(defense_modifier=50), [2, 1, 1])[0].hit
    resist = replace(incoming(tree), modifier=50)
    return [attack, defense, rolls(tree.do(resist, [1, 1]))[0].success], chances


@scene({False: (2, botch_chance(2)), True: (3, botch_chance(3))})
def odd_trouble_rounds_up(tree):
    tree.set("Orrel", trouble=3)
    return botch_dice(tree)


@scene({"sources": under(8), "all": under(11), "highest": under(6)})
def trouble_adds(tree):
    tree.set("Orrel", trouble=2)
    return at_each_damage(tree, 18)


@scene({"all": under(2, 2, 2), "stress": under(2, 0, 2), "actions": under(2, 2, 0)})
def trouble_applies(tree):
    resist = replace(incoming(tree), modifier=5)
    tree.set("Orrel", trouble=2)
    tree.set("Brakka", trouble=2)
    felt = [trouble_felt(tree), trouble_felt(tree, replace(BARE, die="d20"))]
    lost, chance = trouble_felt(tree, resist)
    return map(list, zip(*felt, (lost + 10, chance), strict=True))


@scene({"gm": under(2, 2, 2), "dawn": under(2, 2, 0), "healed": under(2, 0, 0)})
def revival_trouble(tree):
    tree.hurt("Orrel", 24)
    steps = (lambda: tree.heal("Orrel", 23), lambda: tree.heal("Orrel", 1), lambda: tree.do(Dawn()))
    return map(list, zip(*[(step(), trouble_felt(tree))[1] for step in steps], strict=True))


@scene({"arts": (3, 1 - (1 - botch_chance(3)) ** 3), "one": (1, 1 - (1 - botch_chance(1)) ** 3)})
def complexity_botch_dice(tree):
    odds = tree.odds(breeze := spell("Breeze", spontaneous=True))
    ones = [1] * odds.checks[0].botch_dice
    return rolls(tree.do(breeze, [1, 1, *ones, 9, 9]))[1].roll.botch, odds.botch


FORMS = 0.45 * 0.55


@scene({"all": (3, 2), "one": (1, 1 + FORMS), "none": (0, 2 * FORMS)})
def failed_spell_costs(tree):
    tree.set("Orrel", cley=5)
    odds = tree.odds(spark := spell("Spark", spontaneous=True))
    tree.do(spark, [3, 2, 2])
    return 5 - tree.own("Orrel").cley, odds.mean_cley


MEAN_S20 = sum(total * chance for total, chance in S20.items())


@scene(
    {
        "fewer dice": ([3, 27, 29, 19 + 5], [FORMS, 19 + MEAN_S20]),
        "full dice": ([3, 27, 29, 19 + 15], [FORMS, 19 + 2 * MEAN_S20]),
        "fails": ([3], [FORMS / 3, 19 + MEAN_S20]),
    }
)
def short_of_cley(tree):
    tree.set("Orrel", cley=1)
    odds = tree.odds(spark := spell("Spark", spontaneous=True))
    for dice in ([3], [3, 19, 19, 5], [3, 19, 19, 5, 5, 5]):
        try:
            events = tree.do(spark, dice)
        except InvalidInput:
            continue
        assert tree.own("Orrel").cley == 0
        return totals(events), [odds.cast, odds.mean_power]
    raise AssertionError("No number of dice would do.")


@scene({"dawn": (7, 0), "best": (12, 5), "none": (15, 8)})
def meditation_limit(tree):
    tree.do(Dawn(), [1, 1])
    offered = sum(allowed(tree.odds, Meditate("Orrel", cley)) for cley in range(1, 9))
    for _ in range(8):
        allowed(tree.do, Meditate("Orrel", modifier=50), [2])
    return tree.own("Orrel").cley, offered


@scene({"success": ([20, 20, 22], 0.2), "try": ([20, 22, 24], 0.1), "sitting": ([20] * 3, 0.3)})
def meditation_rises(tree):
    tree.set("Orrel", cley=0)
    tries = rolls(tree.do(Meditate("Orrel", tries=2), [2, 19]))
    chance = tree.odds(Meditate("Orrel")).chance
    tries += rolls(tree.do(Meditate("Orrel"), [2]))
    return [int(re.search(r"\d+", each.result)[0]) for each in tries], chance


@scene({False: (["Orrel", "Orrel"], None), True: (["Brakka", "Orrel"], None)})
def random_order(tree):
    drawn = tree.campaign.now.rules.of(WorldTree).settings.random_order
    tree.begin([2] * drawn)
    first = tree.fight.acting
    tree.end_turns()
    tree.do(EndTurn(), [2] * drawn)
    return [first, tree.fight.acting], None


def test_every_value_of_every_setting_has_its_own_result():
    assert SCENES.keys() == SETTINGS.keys()
    for name, (_, expected) in SCENES.items():
        assert expected.keys() == SETTINGS[name].options.keys()
        played, odds = (
            {repr(each) for each in half} for half in zip(*expected.values(), strict=True)
        )
        assert len(played) == len(expected), name
        # These two settle no roll that has a preview.
        assert len(odds) == (1 if name in ("dying", "random_order") else len(expected)), name


@pytest.mark.parametrize(
    ("name", "value"), [(name, value) for name, (_, values) in SCENES.items() for value in values]
)
def test_a_setting_reaches_play_and_odds_and_leaves_the_past_alone(tree, name, value):
    play, expected = SCENES[name]
    tree.setting(name, value)
    played, odds = play(tree)
    assert played == expected[value][0]
    assert odds == pytest.approx(expected[value][1], abs=1e-10)

    head, state = tree.campaign.now.position.head, tree.state
    past = list(tree.campaign.log.line(head))
    tree.setting(name, next(other for other in expected if other != value))
    tree.restart()
    assert list(tree.campaign.log.line(head)) == past
    assert replace(tree.state, settings={}) == replace(state, settings={})


def test_an_unknown_setting_or_value_is_refused(tree):
    tree.refused(ChangeSetting("world-tree", "hurt", "1/7"), "value for hurt")
    tree.refused(ChangeSetting("world-tree", "botch die", 2), "Did you mean botch_dice")


def test_the_manual_has_every_setting_with_our_reading_first():
    manual = (ROOT / "docs" / "reference" / "world-tree.md").read_text("utf-8")
    table = manual.partition("| Our reading | Other values |\n| --- | --- | --- | --- |\n")[2]
    rows = []
    for name, setting in SETTINGS.items():
        worded = {
            value: label + f" (`{str(value).lower()}`)" * (label != str(value))
            for value, label in setting.options.items()
        }
        ours = worded.pop(setting.value)
        rows.append(f"| {setting.label} | `{name}` | {ours} | {'; '.join(worded.values())} |")
    assert table.partition("\n\n")[0].splitlines() == rows
