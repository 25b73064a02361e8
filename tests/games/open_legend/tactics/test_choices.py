"""Feats that need a choice, mounts, legend points and morale, under the default tactics."""

import re

import pytest
from support.simulating import HEROES, TREE_PARTY, on_map, setup, simulated, text, told

import everyroll

WALL = "{name: Wall, kind: npc, hit points: 120, guard: 13, attributes: {might: 3}}"
THUG = "{name: Thug, kind: npc, hit points: 25, guard: 13, attributes: {might: 5}}"
PAL = "{name: Pal, kind: npc, hit points: 60, attributes: {might: 5}, wielding: Club}"
DAGGER = "attributes: {agility: 5}, wielding: Dagger"


def hero(keys):
    return f"{{name: Ada, hit points: 60, {keys}}}"


@pytest.mark.parametrize(
    ("feat", "keys", "foes", "words"),
    [
        (
            "Reckless Attack",
            "attributes: {might: 5}, feats: [Battle Trance, Reckless Attack]",
            [WALL],
            r"\(reckless\)",
        ),
        (
            "Reactionary Trance",
            "attributes: {might: 1, will: 5}, feats: [Battle Trance, Reactionary Trance]",
            [THUG, THUG, THUG],
            r"Thug \d attacks Ada.*\nAda enters a battle trance",
        ),
        (
            "Lethal Strike",
            DAGGER + ", feats: [Lethal Strike III]",
            [WALL],
            "lethal",
        ),
        (
            "Death Blow",
            DAGGER + ", feats: [Lethal Strike III, Death Blow]",
            [THUG, THUG, THUG],
            "Fell Thug",
        ),
        (
            "Multi-Bane Specialist",
            "kind: npc, attributes: {entropy: 9}, attacks: [{using: Entropy}], "
            "feats: [Multi-Bane Specialist (Blinded + Persistent Damage)]",
            [WALL.replace("might: 3", "might: 9")],
            "inflict Blinded .*Persistent Damage",
        ),
        (
            "Attack Redirection",
            "attributes: {might: 7}, role: guardian, "
            "feats: [Defensive Reflexes, Attack Redirection]",
            [THUG, THUG, THUG],
            "Redirect it to: Thug",
        ),
        (
            "Multi-Target Boon Specialist",
            "attributes: {presence: 8}, boons: [Bolster], "
            "feats: [Multi-Target Boon Specialist III]",
            [WALL],
            "invokes Bolster on (Pal and Ada|Ada and Pal)",
        ),
        (
            "Alternate Form",
            "attributes: {might: 1}, feats: [Alternate Form], "
            "forms: [{name: Bear, attributes: {might: 5}}]",
            [WALL],
            "Ada changes into Bear",
        ),
    ],
)
def test_a_feat_that_needs_a_choice_is_used(feat, keys, foes, words):
    prepared = setup([hero(keys), PAL], foes)
    assert re.search(words, told(prepared, 8))
    assert feat not in simulated(prepared, 8).unused.get("Ada", ())


def test_a_hospitaler_tends_an_ally_who_is_worth_more_than_their_own_attack():
    stricken = PAL.replace("might: 5}", "might: 9}, conditions: [{name: Incapacitated, power: 7}]")
    prepared = setup([hero("feats: [Hospitaler]"), stricken], [WALL])
    assert "Pal resists Incapacitated 7: 2d20kh1" in told(prepared, 4)


def test_a_rider_mounts_and_gives_the_mount_its_attack():
    rider = hero("attributes: {agility: 1}, companions: [{name: Fang, mount: Dire Wolf}]")
    prepared = setup([rider], [WALL])
    assert re.search(r"Ada mounts Fang\n(.*\n)?Fang attacks Wall", told(prepared, 1))
    assert simulated(prepared, 5).combatants[1].damage_dealt > 10


def test_on_a_map_the_mount_carries_its_rider():
    rider = "attributes: {might: 7}, wielding: Club, companions: [{name: Dobbin, mount: Horse}]"
    rows = " ".join(["A" + "." * 30 + "O", *["." * 32] * 3])
    log = told(on_map(rows, A=f"kind: hero, {rider}", O="speed: 0, hit points: 60"), 1)
    assert re.search(r"A mounts Dobbin\n(.*\n)*Dobbin moves 80 ft(.*\n)*A attacks O", log)
    assert "A moves" not in log


def test_heroes_spend_legend_points_only_where_that_is_assumed():
    ada = "{name: Ada, attributes: {might: 4, fortitude: 2}, wielding: Club, legend points: 6}"
    kept, spent = (
        setup([ada], [THUG], more=f"assumptions: {{legend points: {on}}}") for on in (False, True)
    )
    assert "spends" not in told(kept)
    assert re.search(r"Ada attacks Thug with Club: .* \+ 2 = \d+\nAda spends 2 legend", told(spent))
    before, after = simulated(kept, 400), simulated(spent, 400)
    assert after.interval[0] > before.interval[1]
    assert ("Legend points" in before.unused["Ada"], "Ada" in after.unused) == (True, False)
    assert "only to survive" in " ".join(before.assumptions)
    assert "spend their legend points" in " ".join(after.assumptions)


@pytest.mark.parametrize(
    ("game", "party", "foe"),
    [("open-legend", HEROES, "Turnpike Cudgeller"), ("world-tree", TREE_PARTY, "Sapwood Mauler")],
)
def test_foes_flee_at_their_morale(tmp_path, game, party, foe):
    (file := tmp_path / "fight.yaml").write_text(text(party, [f"{foe}, count: 3"], game))
    firm, shaky, plain = (
        everyroll.simulate(file, fights=25, seed=1, **options)
        for options in ({}, {"morale": 60}, {"morale": 60, "tactics": "plain"})
    )

    def fled(report, side="foes"):
        return sum(each.fled for each in report.combatants if each.side == side)

    assert fled(firm) == fled(plain) == fled(shaky, "party") == 0
    assert fled(shaky) > 0.8
    assert shaky.mean_rounds < firm.mean_rounds
    said = [" ".join(each.assumptions) for each in (firm, shaky, plain)]
    assert ["flees or surrenders" in each for each in said] == [True, False, True]
    assert "60%" in said[1]
    with pytest.raises(everyroll.InvalidInput, match="99"):
        everyroll.simulate(file, morale=100)


def test_no_foe_flees_before_their_side_is_down_to_its_morale():
    for damage, flees in ((12, False), (13, True)):
        hurt = THUG.replace("kind:", f"damage: {damage}, kind:")
        harmless = "{name: Ada, hit points: 99, conditions: [Incapacitated]}"
        log = told(setup([harmless], [hurt], more="assumptions: {morale: 50}"), 1)
        assert ("Thug attacks" not in log.partition("Round 2")[0]) == flees
