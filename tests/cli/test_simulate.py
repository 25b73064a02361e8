import json

import pytest
from click.testing import CliRunner
from support import FILES
from support.simulating import text

import everyroll
from everyroll.analysis.simulation.luck.estimate import interval
from everyroll.cli.main import main

SKIRMISH = str(FILES / "skirmish.yaml")


def run(*arguments):
    return CliRunner().invoke(main, ["simulate", *map(str, arguments)], catch_exceptions=False)


def test_the_interval_is_wilsons():
    assert interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


def test_the_report_adds_up_and_its_fights_can_be_read():
    found = everyroll.simulate(SKIRMISH, fights=400, seed=2, tactics="plain")
    assert found.party_wins + found.foes_win == pytest.approx(sum(found.lengths(3).values())) == 1
    dealt = sum(each.damage_dealt for each in found.combatants if each.side == "party")
    taken = sum(each.damage_taken for each in found.combatants if each.side == "foes")
    assert dealt == pytest.approx(taken)
    assert found.combatants[1].down == found.foes_win
    endings = [
        everyroll.fight_log(SKIRMISH, number, seed=2, tactics="plain")[-1]
        for number in (found.typical, found.worst)
    ]
    assert endings == ["The party wins", "The foes win"]


def test_a_precision_stops_the_fights_and_fights_cap_it():
    how = SKIRMISH, "--tactics", "plain", "--seed", 1, "--json", "--precision"
    found = json.loads(run(*how, 1).stdout)
    low, high = found["chance_interval"]
    assert found["chance"] - 0.01 <= low < 0.8855 < high <= found["chance"] + 0.01
    assert found["interval"][1] - found["interval"][0] > 2 * (high - low)
    assert json.loads(run(*how, 0.1, "--fights", 70).stdout)["fights"] == 70


def test_a_log_comes_with_the_report():
    found = json.loads(run(SKIRMISH, "--fights", 9, "--log", "Worst", "--json").stdout)
    assert found["log"] == everyroll.fight_log(SKIRMISH, found["worst"], seed=found["seed"])


def test_progress_is_told_and_can_cancel():
    played = []

    def progress(fights):
        played.append(fights)
        if sum(played) > 10:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        everyroll.simulate(SKIRMISH, fights=1_000_000, progress=progress)
    assert sum(played) < 1_000


@pytest.mark.parametrize(
    ("game", "party", "foe"),
    [
        ("open-legend", ["Orsolya Brandt", "Teodric Pell"], "Turnpike Cudgeller"),
        ("world-tree", ["Sapwood Mauler, count: 3"], "Gall Hopper"),
    ],
)
def test_a_suggestion_holds_when_it_is_played_afresh(tmp_path, game, party, foe):
    (file := tmp_path / "fight.yaml").write_text(text(party, [foe], game))
    found = everyroll.balance(file, 0.7, seed=1, tactics="plain", precision=2)
    assert len({each.foes for each in found}) == 3
    (foes,) = found[0].foes
    file.write_text(text(party, [f"{foe}, count: {foes.count}, level: {foes.level or ''}"], game))
    again = everyroll.simulate(file, seed=2, tactics="plain", precision=2).chance
    assert again == pytest.approx(found[0].chance, abs=0.06)
    assert again == pytest.approx(0.7, abs=0.15)


def test_the_command_balances():
    shown = run(SKIRMISH, "--balance", 50, "--tactics", "plain", "--fights", 50, "--jobs", 1).stdout
    assert shown.count("× Thug at level") == 3
    assert "confirmed on 50 fresh fights" in shown


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["missing.yaml"], "missing.yaml"),
        ([FILES / "thug.yaml"], "not an encounter"),
        ([SKIRMISH, "--fights", 0], "10,000,000"),
        ([SKIRMISH, "--fights", 10_000_001], "10,000,000"),
        ([SKIRMISH, "--precision", 0], "0.05 to 50 points"),
        ([SKIRMISH, "--precision", "nan"], "0.05 to 50 points"),
        ([SKIRMISH, "--precision", 51, "--balance", 70], "0.05 to 50 points"),
        ([SKIRMISH, "--precision", 9, "--log", 9_000, "--seed", 1], "fight’s number"),
        ([SKIRMISH, "--jobs", 0], "61"),
        ([SKIRMISH, "--seed", -1], "seed"),
        ([SKIRMISH, "--tactics", "plian"], "Did you mean plain"),
        ([SKIRMISH, "--distance", -5], "distance"),
        ([SKIRMISH, "--area-catches", 0], "100"),
        ([SKIRMISH, "--log", "best"], "typical"),
        ([SKIRMISH, "--log", ""], "typical"),
        ([SKIRMISH, "--fights", 5, "--log", 6], "5"),
        ([SKIRMISH, "--balance", 100], "99%"),
        ([SKIRMISH, "--balance", "nan"], "99%"),
        ([text(["Kiln Boar"], [])], "no one under foes"),
        ([text(["Kiln Boar"], ["Gall Hopper"])], "one game"),
        ([text(["Kiln Boar"], ["Kiln Boar, count: 101"])], "100"),
        ([text(["{name: Gone, damage: 99}"], ["Kiln Boar"])], "No one among the party"),
    ],
)
def test_bad_input_is_named(tmp_path, arguments, words):
    if str(arguments[0]).startswith("game:"):
        (tmp_path / "fight.yaml").write_text(arguments[0])
        arguments = [tmp_path / "fight.yaml"]
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr
