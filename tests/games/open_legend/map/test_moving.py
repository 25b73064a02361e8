import pytest
from support.mapping import on_map, where
from support.playing import attack, roll

from everyroll.campaign.fights.entering import Arrive, EndFight
from everyroll.campaign.gm.hiding import Hide
from everyroll.campaign.map.making import ShowMap
from everyroll.engine.grid.actions import MoveToken, PlaceToken, UseDoor
from everyroll.games.open_legend.rules.actions.defend import TakeHit
from everyroll.games.open_legend.rules.actions.gm import LiftEffect
from everyroll.games.open_legend.rules.actions.on_map import ChooseSquare, LetPass
from everyroll.games.open_legend.rules.play.state import PausedMove

FIELD = "A................ ................. ................O"
MELEE = "........ .AO..... ........ ........"
ARCHER = "agility: 3, wielding: Longbow"


def go(to, name="Ada", **how):
    return MoveToken(name, to, **how)


def paused(play):
    return play.fight.choices.get(PausedMove.key)


def opportunity(by="Orc", at="Ada"):
    return attack(by, at, manner="opportunity")


def test_a_move_is_split_round_an_attack():
    play = on_map(FIELD, ada=ARCHER).do(go("C1")).attack(15).do(go("G1"))
    assert "Ada moves 20 ft to G1" in play.said
    play.refuses(go("H1"), "no move action left")


def test_a_longer_move_takes_the_major_action_too():
    play = on_map(FIELD, ada=ARCHER).refuses(go("N1"), "N1 is 65 ft away, and Ada can go 60 ft")
    play.do(go("H1")).refuses(attack(), "already taken this turn’s major").do(go("M1"))


def test_what_is_left_of_a_move_ends_with_the_turn():
    play = on_map(FIELD).do(go("B1")).end().refuses(go("C1"), "It is Orc’s turn")
    play.end().refuses(go("O1"), "can go 60 ft")


def test_alternating_diagonals_count_on_through_a_split_move():
    play = on_map("A... .... .... ...O", "alternating").do(go("B2")).do(go("C1"))
    assert "10 ft" in play.said


def test_a_change_of_speed_applies_to_what_is_left():
    play = on_map(FIELD).act("major").do(go("C1")).put("Ada", "Slowed", 1)
    play.refuses(go("E1"), "can go 5 ft").do(go("D1"))


@pytest.mark.parametrize(
    ("keys", "gait", "most"),
    [
        ("", "climb", 30),
        ("", "swim", 30),
        ("feats: Climbing", "climb", 60),
        ("feats: Flying", "fly", 60),
    ],
)
def test_each_gait_has_its_speed(keys, gait, most):
    on_map(FIELD, ada=keys).refuses(go("P1", gait=gait), f"can go {most} ft")


@pytest.mark.parametrize(("feats", "height"), [("", 0), ("feats: Flying", 15)])
def test_whoever_loses_flight_in_the_air_falls_unless_they_have_wings(feats, height):
    play = on_map("A...O..", ada=feats or "might: 1").put("Ada", "Flight", 6)
    play.do(go("B1", gait="fly", height=15)).do(LiftEffect("Ada", "Flight"))
    assert play.fight.map.tokens["Ada"].height == height


def test_flying_passes_over_hard_going_and_enemies_and_height_is_distance():
    play = on_map("A~~.O..", ada="feats: Flying", orc="wielding: Longbow")
    play.refuses(go("B1", height=10), "must climb or fly").do(go("G1", gait="fly", height=10))
    assert "flies 30 ft to G1, 10 ft up" in play.said
    play.do(go("G1", gait="fly", height=40))
    on_map(FIELD).refuses(go("B1", gait="fly"), "cannot fly")
    on_map(MELEE).do(PlaceToken("Ada", "B2", 15)).refuses(attack(), "not 15 ft")


def test_standing_up_leaves_half_a_move():
    play = on_map(FIELD).put("Ada", "Knockdown", 1).refuses(go("B1"), "prone").act("stand")
    play.act("major").refuses(go("E1"), "can go 15 ft").do(go("D1"))


def test_a_charge_is_twice_the_speed_and_one_melee_attack():
    play = on_map("A............O", ada="might: 3").do(go("M1", gait="charge"))
    assert play.edge(attack()) == on_map(MELEE, ada="might: 3").edge(attack()) - 1
    play.attack(15).refuses(attack(), "focus action")
    on_map(FIELD).refuses(go("N1", gait="charge"), "can go 60 ft")
    on_map(FIELD).do(go("B1")).refuses(go("C1", gait="charge"), "takes a whole turn")
    on_map(FIELD, ada=ARCHER).do(go("C1", gait="charge")).refuses(attack(), "melee attack")


def test_a_jump_asks_for_a_square_and_clears_hard_going():
    play = on_map("A~~~~~..O").do(roll(purpose="long jump"), 12)
    play.refuses(ChooseSquare("square for Ada", "F1"), "within 22 ft")
    assert "jumps 20 ft to E1" in play.do(ChooseSquare("square for Ada", "E1")).said


def test_a_door_is_a_minor_action_from_beside_it():
    door = (2, 0, 2, 1)
    play = on_map("A...O", doors=[door]).refuses(go("C1"), "no way to C1")
    play.refuses(UseDoor("Ada", door), "not beside").do(go("B1")).do(UseDoor("Ada", door))
    play.do(go("C1")).refuses(UseDoor("Ada", door, False), "already taken that minor action")


def test_leaving_reach_waits_for_the_opportunity_attack():
    play = on_map(MELEE).do(go("A4", via=("B3",)))
    assert (where(play), paused(play).attackers) == ("B3", ("Orc",))
    play.refuses(go("B2"), "First settle the opportunity attack").do(opportunity(), 15)
    assert where(play) == "B3"
    assert (where(play.do(TakeHit())), paused(play), play.damage("Ada")) == ("A4", None, 5)
    assert not paused(play.do(go("B3")).do(go("A4")))


def test_each_enemy_answers_and_can_let_them_go():
    play = on_map(".I... .AO.. ..... .....").do(go("A3"))
    assert paused(play).attackers == ("Orc", "Imp")
    play.refuses(LetPass("Ada"), "not waiting for Ada").do(LetPass("Imp"))
    play.refuses(opportunity("Imp"), "No one is leaving Imp’s reach")
    assert (where(play), where(play.do(LetPass("Orc")))) == ("B2", "A3")


def test_a_mover_who_is_felled_or_knocked_down_stops_there():
    felled = on_map(MELEE + " B.......").do(go("A2")).do(opportunity(), 90).do(TakeHit())
    assert (where(felled), paused(felled)) == ("B2", None)
    play = on_map(MELEE, ada="will: 3", orc="might: 4").do(go("A2")).do(opportunity(), 20)
    play.do(TakeHit()).choose("Knockdown 1", owner="Orc")
    assert (where(play), paused(play)) == ("B2", None)
    play = (
        on_map(MELEE, ada="will: 3", orc="might: 4")
        .do(go("A2"))
        .do(opportunity(), 20)
        .do(TakeHit())
    )
    assert where(play.do(LetPass("Ada"))) == "A2"


@pytest.mark.parametrize(
    "keys", [{"ada": "agility: 4, feats: Evasive Footwork"}, {"orc": "wielding: Longbow"}]
)
def test_some_give_no_opening_and_some_cannot_take_one(keys):
    assert where(on_map(MELEE, **keys).do(go("A2"))) == "A2"


def test_the_route_avoids_an_opening_where_that_costs_nothing():
    assert not paused(on_map("..O.. ..... A.... .....").do(go("E3")))


def test_a_move_stops_short_of_what_is_hidden():
    play = on_map("A..I...O").do(Hide("Imp", True)).do(go("F1"))
    assert (where(play), play.said.count("Imp")) == ("C1", 0)
    assert "stops short" in play.said


def test_two_cannot_stand_on_one_square_unless_the_gm_says_so():
    play = on_map("AB..O").refuses(go("B1"), "Bo is standing at B1")
    play.refuses(PlaceToken("Orc", "B1"), "Bo is standing at B1")
    assert where(play.do(PlaceToken("Orc", "B1"), overruling=True), "Orc") == "B1"


def test_someone_who_is_healed_under_another_steps_aside():
    play = on_map("AB..O").hurt("Bo", 99).do(go("B1")).put("Bo", "Heal", 1, 3)
    assert where(play, "Bo") == "A1"


@pytest.mark.parametrize("to", ["Q1", "C1"])
def test_the_gm_overrules_distance_walls_and_turns(to):
    play = on_map(FIELD, walls=[((2, 0), (2, 3))]).end().do(go(to), overruling=True)
    assert (where(play), "The GM allows it" in play.said) == (to, True)


def test_between_fights_a_move_is_free_and_walls_still_stop_it():
    play = on_map(FIELD, walls=[((16, 0), (16, 3))]).do(EndFight()).do(go("P1")).do(go("A3"))
    play.refuses(go("Q1"), "no way to Q1")


def test_late_arrivals_and_summoned_creatures_are_placed():
    play = on_map(FIELD, ada="creation: 5", imp="size: large")
    play.invoke("Summon Creature", 30)
    assert where(play, "Ada’s minion 1") == "A2"
    play.do(Arrive({play.ids["Imp"]: 1}), 5)
    assert (play.fight.map.tokens["Imp"].size, where(play, "Imp")) == (2, "P1")


def test_a_fight_goes_on_without_its_map():
    on_map(FIELD).refuses(attack(), "5 ft at most").do(ShowMap()).attack(15)
