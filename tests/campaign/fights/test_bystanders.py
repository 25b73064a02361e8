"""A neutral who is caught in a fight, and takes no part in it."""

import pytest
from support import read
from support.boss_fight import IMPS, Boss
from support.gathering import new_id

from everyroll.campaign.roster.commands import AddCharacter
from everyroll.errors import InvalidInput, NotAllowed, NotYours
from everyroll.table.access.seats import GM

MILLERS = {"open-legend": "kind: npc, hit_points: 90", "world-tree": "life: 90"}
AIMED = {
    "open-legend": {"targets": ["Miller"], "using": "Might"},
    "world-tree": {"target": "Miller", "using": "Claws"},
}


@pytest.fixture(params=MILLERS)
def boss(request, table):
    boss = Boss(table, request.param)
    miller = read(f"{{game: {boss.game}, name: Miller, {MILLERS[boss.game]}}}")
    boss.miller = table.campaign.perform(new_id(), GM, AddCharacter(miller, "foes"))[0].member.id
    boss.do("set-role", characters=[boss.miller], role="neutral")
    return boss


def test_a_bystander_keeps_a_square_can_be_hit_and_keeps_no_fight_going(boss, table):
    boss.do("make-map")
    boss.do("place-token", name="Miller", at="A1")
    boss.do("hide", name="Miller", hidden=False)
    square = table.state.places[boss.miller]
    far = {boss.ids[name]: [f"L{row}"] for row, name in enumerate(boss.ids, 6)}
    boss.start("Knight", bystanders=[boss.miller], at=far)
    assert boss.fight.map.tokens["Miller"] == square and "Miller" in boss.known_to_players()
    assert boss.fight.combatants["Miller"].role == "neutral"

    boss.do("place-token", name="Knight", at="B2")
    boss.do("*.attack", dice=[19, 2], attacker="Knight", **AIMED[boss.game])
    assert boss.fight.combatants["Miller"].damage
    while boss.fight.round < 3:
        assert boss.fight.acting != "Miller"
        boss.do("end-group-turn")

    table.restart()
    for name in ("Ogre", *IMPS):
        boss.do("damage", who=name, amount=99)
    assert boss.fight.winner == "party"
    boss.do("end-fight")
    assert table.state.places[boss.miller] == square


def test_a_bystander_whom_no_one_has_seen_is_hidden_and_can_join_the_foes(boss, table):
    boss.start()
    boss.do("arrive", entrants={}, bystanders=[boss.miller])
    assert "Miller" not in boss.known_to_players()
    boss.do("leave", name="Miller", how="")
    assert boss.until("Miller").fight.combatants["Miller"].role == ""
    boss.do("undo"), boss.do("redo")
    boss.do("leave", name="Miller", how="watching")
    assert boss.fight.acting != "Miller"
    with pytest.raises(NotYours):
        boss.do("leave", seat=boss.seat("Mage"), name="Mage", how="watching")


def test_who_can_stand_by(boss):
    knight = {boss.ids["Knight"]: 1}
    with pytest.raises(NotAllowed, match="one foe standing"):
        boss.do("start-fight", entrants=knight, bystanders=[boss.miller])
    with pytest.raises(InvalidInput, match="but not both"):
        boss.do("start-fight", entrants=knight | {boss.miller: 1}, bystanders=[boss.miller])
    with pytest.raises(InvalidInput, match="Mage is on the party’s side"):
        boss.do("start-fight", entrants=knight, bystanders=[boss.ids["Mage"]])
