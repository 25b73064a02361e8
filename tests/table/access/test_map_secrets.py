"""Two campaigns that differ only in what players cannot see must send them the same bytes."""

import re
import shutil

import pytest
from support import RULES, Table
from support.gathering import Gathering
from support.mapping import Mapped, creature

from everyroll.campaign.gm.hiding import Hide
from everyroll.campaign.map.drawing import DrawDoor, DrawWall, Paint, SetDoor, SetFog, SetLabel
from everyroll.campaign.map.making import ChangeMap
from everyroll.campaign.roster.commands import ChangeSetting
from everyroll.engine.grid.actions import MoveToken, PlaceToken, UseDoor
from everyroll.engine.grid.areas import Placement
from everyroll.engine.grid.battle_map import Picture
from everyroll.engine.turns import EndTurn
from everyroll.games.open_legend.rules.actions.attack import Attack
from everyroll.games.open_legend.rules.actions.invoke import Invoke
from everyroll.table.access.seats import GM
from everyroll.table.campaign import Campaign

DOOR, SECRET_DOOR = (6, 3, 6, 4), (9, 1, 9, 2)
KEYS = {
    "open-legend": "attributes: {agility: 3, energy: 4}, wielding: Longbow",
    "world-tree": "skills: {life base: 5}",
}
# Each has as many steps as the other.
WORLDS = [
    [
        ChangeMap("Crypt", picture=Picture("1" * 64, 1200, 800, 100)),
        DrawWall(((2, 6), (8, 6))),
        DrawWall(((7, 0), (9, 3))),
        DrawDoor(SECRET_DOOR),
        SetDoor(SECRET_DOOR),
        Paint(("H4",), "solid"),
        SetLabel("K7", "Treasure"),
        PlaceToken("Ghoul", "H2"),
        PlaceToken("Spy", "E8"),
    ],
    [
        ChangeMap("Lair", picture=Picture("2" * 64, 1200, 800, 100)),
        DrawWall(((11, 6), (2, 6))),
        DrawDoor((10, 7, 11, 7)),
        Paint(("G1:I5",), "difficult"),
        SetLabel("G4", "Pit"),
        SetLabel("L1", "Stairs"),
        PlaceToken("Ghoul", "L1", height=10),
        PlaceToken("Ghoul", "K8"),
        PlaceToken("Spy", "F1"),
    ],
]


def heard_by_a_player(path, world):
    with Gathering(Campaign(path, RULES)) as group:
        ann = group.join("Ann", group.id_of("Ada"))
        screen = group.join("Wall", role="screen")
        for command in world:
            group.gm.do(command)
        for command in (
            *(MoveToken("Ada", to) for to in ("H4", "K8", "M1", "F4")),
            *(UseDoor("Ada", door) for door in (SECRET_DOOR, (10, 7, 11, 7), DOOR)),
            *(MoveToken(name, "A1") for name in ("Ghoul", "Spy", "Wolf")),
        ):
            ann.post("/previews", command=command)
            ann.send(command)
        for path in ("", "/map", "/log", "/log.md"):
            assert ann.get(path).is_success
        for name in ("Ada", "Ghoul", "Spy"):
            ann.get("/map/moves", name=name)
            ann.get("/map/areas", name=name, area="cube:10", using="Energy")
        assert "map-data" in ann.page().text
        assert ann.page(actor="Ada", do="attack", spread="cube", size=3, placed="G2").is_success
        assert screen.page().is_success
        seen = [token["name"] for token in ann.get("/map").json()["map"]["tokens"]]
        assert seen == ["Ada", "Wolf"]
        heard = ann.heard + screen.heard
        # The time, and what tells one run of the server from another.
        return re.sub(rf"'date': '[^']*'|{group.campaign.opening}", "", "\n".join(heard))


@pytest.mark.usefixtures("unhurried")
@pytest.mark.parametrize("fighting", [False, True])
@pytest.mark.parametrize("game", KEYS)
def test_what_is_covered_or_hidden_changes_no_byte(tmp_path, game, fighting):
    table = Table(tmp_path / "base.everyroll")
    ada, wolf, ghoul, spy = (creature(n, KEYS[game], game) for n in ("Ada", "Wolf", "Ghoul", "Spy"))
    mapped = Mapped(table, [(ada, "B2")], [(wolf, "A8"), (ghoul, "J4"), (spy, "C8")])
    for command in (DrawWall(((6, 0), (6, 8))), DrawDoor(DOOR), SetFog(True, room="J1")):
        mapped.do(command)
    if fighting:
        mapped.start(hidden=(mapped.ids["Spy"],))
    else:
        mapped.do(Hide("Wolf", False))
        mapped.do(Hide("Ghoul", False))
    table.campaign.close()
    heard = []
    for number, world in enumerate(WORLDS):
        (folder := tmp_path / str(number)).mkdir()
        heard.append(heard_by_a_player(type(folder)(shutil.copy(table.path, folder)), world))
    assert heard[0].splitlines() == heard[1].splitlines()
    assert "Ada opens a door" in heard[0]


def test_a_hidden_foe_that_an_area_or_a_barrier_touches_is_never_named(table):
    ada = creature("Ada", "attributes: {energy: 9, protection: 9}")
    wolf, spy = (creature(name, "kind: npc, hit_points: 500") for name in ("Wolf", "Zqspy"))
    mapped = Mapped(table, [(ada, "A1")], [(spy, "D1"), (wolf, "D2")])
    mapped.do(ChangeSetting("open-legend", "foes_defend", False))
    mapped.start(hidden=(mapped.ids["Zqspy"],))
    cube = {"targets": (), "area": "cube:10", "placement": Placement("D1"), "advantage": 10}
    heard = [mapped.play("Ada", Attack(attacker="Ada", using="Energy", **cube))]
    assert table.fight.combatants["Zqspy"].damage
    mapped.do(Invoke(invoker="Ada", boon="Barrier", manner="free", **cube), overruling=True)
    hurt = table.fight.combatants["Zqspy"].damage
    mapped.do(EndTurn()), mapped.do(EndTurn())
    assert table.fight.combatants["Zqspy"].damage > hurt
    heard += [step.shown for step in table.campaign.log.line(table.campaign.now.position.head)]
    assert "Zqspy" not in repr((heard, mapped.now(mapped.seat("Ada")).state))


@pytest.mark.parametrize("covered", [True, False])
def test_a_summoned_creature_does_not_name_a_summoner_who_is_under_fog(table, covered):
    witch = creature("Zqwitch", "kind: npc, attributes: {creation: 9}")
    mapped = Mapped(table, [(creature("Ada"), "A1")], [(witch, "K7")])
    mapped.do(SetFog(covered=True, squares=("H1:L8" if covered else "L1",)))
    mapped.start()
    while table.fight.acting != "Zqwitch":
        mapped.do(EndTurn())
    summon = Invoke(invoker="Zqwitch", boon="Summon Creature", targets=("Zqwitch",), manner="free")
    while len(table.fight.order) < 3:
        mapped.do(summon, overruling=True)
    (minion,) = set(table.fight.order) - {"Ada", "Zqwitch"}
    mapped.do(PlaceToken(minion, "B1"))
    ann = mapped.seat("Ada")
    assert mapped.places(ann)[minion] == "B1"
    seen = mapped.now(ann).state
    for _ in range(4):
        mapped.do(EndTurn())
    heard = [step.shown for step in table.campaign.log.line(table.campaign.now.position.head)]
    assert ("Zqwitch" in repr((heard, seen))) != covered
    assert minion == ("Summoned creature 1" if covered else "Zqwitch’s minion 1")


def test_a_foe_has_one_colour_on_every_screen_while_another_is_hidden(table):
    foes = [(creature("Reed Stalker"), "K1"), (creature("Bog Wisp"), "C1")]
    mapped = Mapped(table, [(creature("Ada"), "A1")], foes).start()
    mapped.do(SetFog(True, ("K1",)))
    ours, theirs = (
        {t.name: t.hue for t in mapped.view(s).tokens} for s in (GM, mapped.seat("Ada"))
    )
    assert theirs.items() < ours.items() and len(set(ours.values())) == 3
