"""How a group's turn, and what comes of it, is told on the table and the shared screen."""

import re
from html import unescape

import pytest
from support import RULES
from support.boss_fight import IMPS, add_cast
from support.gathering import Gathering

from everyroll.table.campaign import Campaign

LEGEND, TREE = "open-legend", "world-tree"


@pytest.fixture
def group(tmp_path):
    with Gathering(Campaign(tmp_path / "boss.everyroll", RULES)) as gathering:
        yield gathering


def at_the_imps_turn(group, game, count, **changed):
    ids = add_cast(group.campaign, game, **changed)
    entrants = {ids["Mage"]: 1, ids["Knight"]: 1, ids["Imp"]: count}
    group.gm.do({"type": "start-fight", "entrants": entrants, "group_from": 2})
    while group.campaign.now.state.fight.acting != IMPS[0]:
        group.gm.do({"type": "end-turn"})
    return group.gm, group.join("Ann", ids["Mage"]), group.join("Wall", role="screen")


def words(html):
    html = re.sub(r'<span class="unseen">[^<]*\[[^<]*</span>', "", html)
    return " ".join(unescape(re.sub("<[^>]+>", " ", html)).split())


def shots(person):
    """Each row's attacker and target, and what came of it."""
    rows = re.findall(r'<li class="shot.*?</li>', person.page().text, re.S)
    parts = (row.partition('<span class="outcome">') for row in rows)
    return [(re.search(r"Imp \d attacks \w+", words(a))[0], words(b)) for a, _, b in parts]


def test_each_hit_is_settled_in_its_own_row_whoever_answers_first(group):
    people = at_the_imps_turn(group, LEGEND, 4, Mage="attributes: {might: 4}, guard: 12")
    attack = {"type": "group-attack", "targets": ["Mage", "Knight"]}
    group.gm.do(attack, dice=[14, 3, 4, 2, 5, 1, 6, 3])
    aims = [f"Imp {n} attacks {'Mage' if n % 2 else 'Knight'}" for n in range(1, 5)]
    for person in people:
        assert shots(person) == list(zip(aims, ["Hit?", "Hit?", "Miss", "Hit?"], strict=True))
        assert "Play waits for Mage and Knight." in person.page().text
        assert "The Imp group’s turn" in person.page().text

    group.gm.do({"type": "open-legend.take-hit", "target": "Knight"})
    assert "Play waits for Mage." in people[2].page().text
    defend = {"type": "open-legend.defend", "target": "Mage", "attribute": "Might"}
    group.gm.do(defend | {"defender": "Mage"}, dice=[19, 9])
    results = ["Defended Miss", "4 damage", "Miss", "7 damage"]
    for person in people:
        assert shots(person) == list(zip(aims, results, strict=True))
        assert "Mage defends" in person.page().text and "Play waits for" not in person.page().text


def test_a_world_tree_row_has_both_totals_and_a_fall_is_told_once(group):
    frail = "life: 1, cley: 0"
    people = at_the_imps_turn(group, TREE, 2, Mage=frail)
    group.gm.do({"type": "group-attack", "targets": ["Knight", "Mage"]}, dice=[2, 19, 5, 4])
    health = group.campaign.now.state.fight.combatants
    for person in people:
        assert [row[1].removeprefix("Critical ") for row in shots(person)] == [
            f"{health[name].damage} damage" for name in ("Knight", "Mage")
        ]
    stage = words(people[2].page().text)
    assert "62 against v 22" in stage and "The Imp group attacks with Claws" in stage
    assert len(re.findall("Mage is (?:incapacitated|dying)", stage)) == 1


def test_with_secret_defenses_a_late_verdict_still_stands_by_its_roll(group):
    wall = at_the_imps_turn(group, LEGEND, 2)[2]
    group.gm.do({"type": "hide-defenses", "hidden": True})
    group.gm.do({"type": "group-attack", "targets": ["Mage", "Knight"]}, dice=[4, 3, 6, 2])
    group.gm.do({"type": "open-legend.take-hit"})
    throws = [words(each) for each in wall.page().text.split('<div class="throw">')[1:]]
    assert "5 damage Mage" in throws[0] and "6 damage Knight" in throws[1]


def test_a_foes_choice_waits_for_the_gm_and_names_no_one_hidden(group):
    wall = at_the_imps_turn(group, LEGEND, 2)[2]
    group.gm.do({"type": "hide", "name": "Imp 2", "hidden": True})
    attack = {"type": "open-legend.attack", "attacker": "Mage", "targets": ["Imp 1", "Imp 2"]}
    group.gm.do(attack | {"using": "Might", "advantage": 2}, overrule=True, dice=[12, 3])
    assert "Play waits for the GM." in wall.page().text


def test_what_is_looted_alike_from_copies_is_one_sentence(group):
    imp = "kind: minion, attributes: {might: 2}, hit_points: 4, wielding: Club"
    people = at_the_imps_turn(group, LEGEND, 4, Imp=imp)
    for name in IMPS[:4]:
        group.gm.do({"type": "damage", "who": name, "amount": 9})
    told = group.gm.do({"type": "loot"})["events"]
    assert sum(event["type"] == "looted" for event in told) == 4
    for person in people[:2]:
        page = person.page().text
        assert "Each of Imp 1 to 4 is looted of Club" in page and "Imp 2 is looted" not in page
    page = group.gm.page().text
    assert page.index('id="ground"') < page.index('class="gm-tools"')
