import pytest
from support import SCHEMAS
from support.mapping import Mapped, creature, said

from everyroll.campaign.fights.entering import Arrive, EndFight, StartFight
from everyroll.campaign.gm.hiding import Hide
from everyroll.campaign.map.drawing import (
    DrawDoor,
    DrawWall,
    Erase,
    Paint,
    SetDoor,
    SetFog,
    SetLabel,
)
from everyroll.campaign.map.making import ChangeMap, MakeMap, RemoveMap, ShowMap
from everyroll.campaign.map.party import MoveParty
from everyroll.campaign.sheets.edits import Edit
from everyroll.content.changes import Change
from everyroll.engine.grid.actions import MoveToken, PlaceToken, UseDoor
from everyroll.engine.grid.battle_map import Picture
from everyroll.errors import Forbidden, InvalidInput, NotAllowed, NotYours
from everyroll.table.instructions import Redo, Undo
from everyroll.table.views.map_view import map_view

DOOR = (6, 3, 6, 4)
HEALTHY = {"open-legend": "", "world-tree": "skills: {life base: 5}"}


def folk(name):
    return creature(name, HEALTHY["world-tree"], "world-tree")


@pytest.fixture
def hall(table):
    """Two rooms, with a door between them."""
    mapped = Mapped(table, [(folk("Ada"), "B2"), (folk("Bo"), "B3")], [(folk("Wolf"), "J4")])
    mapped.do(DrawWall(((6, 0), (6, 8))))
    mapped.do(DrawDoor(DOOR))
    return mapped


@pytest.mark.parametrize("game", HEALTHY)
def test_a_blank_map_has_both_sides_placed_a_move_apart(table, game):
    party = [
        table.add(creature(name, HEALTHY[game], game), "party") for name in ("Ada", "Bo", "Cy")
    ]
    wolf = table.add(creature("Wolf", HEALTHY[game], game), "foes")
    table.do(StartFight(dict.fromkeys(party, 1) | {wolf: 3}))
    table.do(MakeMap())
    tokens = map_view(table.campaign.now).tokens
    assert {(t.side, t.x) for t in tokens} == {("party", 7), ("foes", 13)}
    assert len({t.at for t in tokens}) == 6
    assert {(t.initials, t.number) for t in tokens if t.side == "foes"} == {
        ("Wo", n) for n in (1, 2, 3)
    }


def test_tokens_pass_into_a_fight_and_out_of_it(hall):
    hall.do(StartFight({hall.ids["Ada"]: 1, hall.ids["Wolf"]: 2}))
    assert hall.places() == {"Ada": "B2", "Wolf 1": "J4", "Wolf 2": "J3"}
    hall.do(MoveToken("Ada", "C5"))
    hall.do(Arrive({hall.ids["Bo"]: 1, hall.ids["Wolf"]: 1}))
    assert (hall.places()["Bo"], hall.places()["Wolf 3"]) == ("B3", "J5")
    hall.do(EndFight())
    assert hall.places() == {"Ada": "C5", "Bo": "B3"}
    assert hall.view().unplaced == ("Wolf",)


def test_a_token_follows_a_new_name(hall):
    hall.do(Edit(hall.ids["Ada"], (Change("name", "Eve"),)))
    assert hall.places()["Eve"] == "B2"


def test_every_change_is_one_step_and_outlasts_a_restart(hall):
    table, states = hall.table, [hall.table.state]
    for command in (
        Paint(("C3:D4", "A1"), "difficult"),
        DrawWall(((0, 0), (2.5, 1), (20, 1))),
        Erase(((6, 3, 6, 0),)),
        SetDoor(DOOR),
        SetLabel("c3", " The  well "),
        SetFog(True, ("G1:L8",)),
        MoveToken("Ada", "E5", height=10),
        PlaceToken("Wolf", "H2", size=2),
        UseDoor("Ada", DOOR, False),
        MoveParty("B7"),
        ChangeMap("Crypt", 9, 9, "alternating", Picture("0" * 64, 900, 900, 100)),
        StartFight({hall.ids["Ada"]: 1, hall.ids["Wolf"]: 2}),
        MakeMap("Yard"),
        ShowMap("crypt"),
        RemoveMap("Yard"),
        EndFight(),
        ShowMap(),
    ):
        hall.do(command)
        assert table.state != states[-1]
        assert SCHEMAS.state.validate_json(SCHEMAS.state.dump_json(table.state)) == table.state
        states.append(table.state)
    table.restart()
    for state in reversed(states[1:]):
        assert table.state == state
        table.do(Undo())
    assert table.state == states[0]
    table.do(Redo())
    assert hall.view().floor.terrain[2] == "..~~........"


def test_a_map_that_is_put_away_keeps_its_places_and_fog(hall):
    hall.do(SetFog(True, room="J1"))
    before = hall.view()
    hall.do(MakeMap())
    assert (hall.view().name, hall.view().unplaced) == ("Map 2", ("Wolf",))
    hall.do(ShowMap(before.id))
    assert hall.view() == before


def test_a_step_and_a_snapshot_stay_small_on_a_large_map(table):
    mapped = Mapped(table, [(folk("Ada"), "B2")], rows=["." * 100] * 100)
    mapped.do(DrawWall(tuple((n * 37 % 100, n // 20 + n % 2) for n in range(2001))))
    for command in (SetFog(True), SetFog(False, ("A1:Z40",)), Paint(("A50:CV99",), "difficult")):
        assert len(SCHEMAS.events.dump_json(mapped.do(command))) < 200
    assert len(SCHEMAS.state.dump_json(table.state)) < 10_000


def test_a_room_is_revealed_with_its_door_and_whoever_is_in_it(hall):
    hall.start().do(SetFog(True))
    ann = hall.seat("Ada")
    assert (hall.view(ann).doors, hall.view(ann).floor.walls) == ((), ())
    hall.do(SetFog(False, room="A1"))
    assert hall.view(ann).floor.fog[0] == "......######"
    assert (len(hall.view(ann).doors), list(hall.places(ann))) == (1, ["Ada", "Bo"])
    assert [t.hidden for t in hall.view().tokens] == [False, False, True]
    with pytest.raises(Forbidden, match="H4 is under fog"):
        hall.play("Ada", MoveToken("Ada", "H4"))
    hall.do(SetFog(False, room="L8"))
    assert hall.places(ann)["Wolf"] == "J4"


def test_between_fights_a_foe_shows_only_once_it_is_shown(hall):
    assert "Wolf" not in hall.places(hall.seat("Ada"))
    hall.do(Hide("Wolf", False))
    assert hall.places(hall.seat("Ada"))["Wolf"] == "J4"
    hall.do(SetFog(True, ("J4",)))
    assert "Wolf" not in hall.places(hall.seat("Ada"))


def test_world_tree_enforces_nothing_but_whose_token_it_is(hall):
    hall.start()
    assert said(hall.play("Bo", MoveToken("Bo", "J4"))) == ["Bo moves 40 ft to J4"]
    assert said(hall.play("Ada", UseDoor("Ada", DOOR))) == ["Ada opens a door"]
    for command in (MoveToken("Bo", "A1"), PlaceToken("Ada", "A1"), SetFog(True), SetDoor(DOOR)):
        with pytest.raises(NotYours):
            hall.play("Ada", command)


def test_someone_painted_over_steps_aside(hall):
    hall.do(Paint(("B2",), "solid"))
    assert hall.places()["Ada"] == "B1"


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (MakeMap(width=401), "400"),
        (MakeMap(picture=Picture("x", 9, 9, 3)), "hash"),
        (MakeMap(picture=Picture("0" * 64, 9, 9, float("nan"))), "at least 1 pixel"),
        (ChangeMap(height=0), "height"),
        (ShowMap("Mop"), "Did you mean Map"),
        (Paint(("A1:M2",), "solid"), "M2 is off the map"),
        (Paint((), "solid"), "Name from 1"),
        (DrawWall(((1, 1), (1, 1))), "two different points"),
        (DrawWall(((1, 1), (float("inf"), 1))), "within 800"),
        (Erase(((0, 0, 1, 1),)), "no wall or door"),
        (SetDoor((1e308, 0, 0, 0)), "no door"),
        (SetDoor(DOOR, False), "already closed"),
        (SetFog(False), "already revealed"),
        (MoveToken("Ada", "B2"), "already at B2"),
        (MoveToken("Ada", "2B"), "not a square"),
        (MoveToken("Ada", "A1", height=-5), "Height"),
        (PlaceToken("Wolf", "L8", size=2), "partly off the map"),
        (PlaceToken("Ada", ""), "Only a foe"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(hall, command, words):
    before = hall.table.state
    with pytest.raises((InvalidInput, NotAllowed), match=words):
        hall.do(command)
    assert hall.table.state == before


@pytest.mark.parametrize("door_first", [False, True])
def test_a_door_along_a_wall_can_be_seen_through_once_it_is_open(table, door_first):
    mapped = Mapped(table, [(creature("Ada"), "A1")])
    steps = [DrawWall(((6, 8), (6, 0))), DrawDoor((6, 3, 6, 4))]
    for command in steps[:: -1 if door_first else 1]:
        mapped.do(command)
    assert mapped.view().floor.walls == ((6, 0, 6, 3), (6, 4, 6, 8))
    assert not mapped.now().state.map_up.grid.line((3, 3), (9, 3))
    mapped.do(SetDoor((6, 3, 6, 4)))
    assert mapped.now().state.map_up.grid.line((3, 3), (9, 3))


@pytest.mark.parametrize("fighting", [False, True])
def test_the_whole_party_is_moved_into_one_room_which_can_be_revealed(hall, fighting):
    if fighting:
        hall.start()
    hall.do(SetFog(True))
    hall.do(Paint(("H1",), "solid"))
    with pytest.raises(NotAllowed, match="no room to stand at H1"):
        hall.do(MoveParty("H1"))
    with pytest.raises(NotYours):
        hall.play("Ada", MoveParty("G1"))
    hall.do(MoveParty("G1", reveal=True))
    assert hall.places() == {"Ada": "G1", "Bo": "G2", "Wolf": "J4"}
    assert hall.view().floor.fog[4] == "######......"
    hall.do(MoveParty("J4"))
    assert hall.places() == {"Ada": "J3", "Bo": "J5", "Wolf": "J4"}


def test_two_kinds_of_creature_never_share_their_initials(table):
    names = "Bark Borer", "Branch Bandit", "Wolf", "Worg"
    foes = [(folk(name), f"D{row}") for row, name in enumerate(names, 1)]
    tokens = Mapped(table, [(folk("Ada"), "A1")], foes).start().view().tokens
    assert sorted(token.initials for token in tokens) == ["Ad", "BB", "Br", "Wo", "Wr"]
