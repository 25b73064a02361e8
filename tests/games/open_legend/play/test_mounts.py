from contextlib import suppress

import pytest
from support import RULES, read
from support.mapping import where
from support.playing import CATALOG, PLAIN, Play, attack, character, roll

from everyroll.analysis.map_odds import Asked
from everyroll.campaign.fights.entering import EndFight, StartFight
from everyroll.campaign.map.making import MakeMap
from everyroll.campaign.map.party import MoveParty
from everyroll.content.characters import reread
from everyroll.engine.grid.actions import MoveToken, PlaceToken
from everyroll.errors import NotAllowed
from everyroll.formats import document
from everyroll.games.open_legend.campaign.mounts import GetMount, NewMount
from everyroll.games.open_legend.files import pack, pack_writing
from everyroll.games.open_legend.odds.on_map import moves
from everyroll.games.open_legend.rules.actions.act import Act
from everyroll.games.open_legend.rules.actions.on_map import LetPass
from everyroll.games.open_legend.rules.actions.ride import Dismount, GoFasterThanLight, Ride
from everyroll.games.open_legend.rules.actions.time import PassTime, Rest

DAY = 24 * 60


def stable(kind="Horse", ada="", bo="", orc=""):
    party = [character("Ada", ada), character("Bo", bo)]
    play = Play(party, [character("Orc", orc, f"kind: npc, {PLAIN}")])
    play.do(GetMount(play.ids["Ada"], kind, "Steed"))
    play.ids |= {"Steed": play.ids["Ada"] + "-0"}
    play.ids["Orc"] = play.ids.pop("Orc")
    return play


def riding(kind="Horse", **keys):
    return stable(kind, **keys).do(Ride("Ada", "Steed")).start("Ada", "Steed", "Bo", "Orc")


def on_a_map(orc="H8"):
    play = stable().do(Ride("Ada", "Steed")).do(MakeMap(width=20, height=10))
    at = {"Ada": "B2", "Steed": "B2", "Bo": "A9", "Orc": orc}
    for name in ("Orc", "Bo", "Steed"):
        play.do(PlaceToken(name, at[name]), overruling=True)
    return play.start("Ada", "Steed", "Bo", "Orc")


@pytest.mark.parametrize("kind", CATALOG.mounts)
def test_each_example_is_legal_can_attack_and_survives_its_file(kind):
    play = riding(kind)
    assert play.sheet().problems == () and play.sheet("Steed").problems == ()
    assert reread(play.sheet().character, RULES) == play.sheet().character
    assert play.attack(14, by="Steed").damage() == 4


def test_buying_follows_the_rules_of_wealth_and_takes_no_feat():
    play = Play([character("Ada", "wealth: 2, feats: [Companion I], companions: [{name: Rex}]")])
    ada = play.ids["Ada"]
    play.refuses(GetMount(ada, "Griffin", type="buy-mount"), "cannot buy")
    play.do(GetMount(ada, "Horse", type="buy-mount")).do(GetMount(ada, "horse"))
    own = play.sheet().character
    bonds = [(each.name, each.bond.feat, each.bond.tier) for each in own.companions_in_play()]
    assert own.wealth == 1
    assert bonds == [("Rex", "Companion", 1), ("Horse", "Mount", 0), ("Horse 2", "Mount", 0)]


def test_a_file_and_a_pack_make_their_own():
    own = read("{game: open-legend, name: Nag, speed: 35, mount: {like: Horse, dt: 2}}")
    assert (own.kind, own.size, own.mount.damage_threshold) == ("npc", "large", 2)
    assert (own.stated["speed"], own.stated["guard"], own.mount.wealth_level) == (35, 15, 3)
    entry = {"name": "Skiff", "guard": 12, "mount": {"wl": 2, "immune": ["resolve"]}}
    made = pack.read(document.of({"game": "open-legend", "pack": "P", "mounts": [entry]}), CATALOG)
    assert made.catalog.mounts["Skiff"].mount.immune == ("resolve",)
    assert pack.read(document.of(pack_writing.write(made, CATALOG)), CATALOG) == made


def test_mounting_and_dismounting_are_move_actions():
    play = stable().start("Ada", "Steed", "Bo", "Orc").refuses(Act("Steed", "move"), "Ada’s turn")
    play.refuses(Ride("Ada", "Orc"), "not a mount").do(Ride("Ada", "Steed"))
    assert play.effects("Ada") == ["Riding Steed"]
    play.refuses(Act("Ada", "move"), "must dismount")
    assert "moves up to 40 ft" in play.act("move", by="Steed").said
    play.refuses(Dismount("Ada"), "no move action left").until("Ada").do(Dismount("Ada"))
    assert play.effects("Ada") == []
    play.refuses(attack("Steed"), "Ada’s turn")


def test_the_mount_spends_its_riders_actions_and_uses_its_own_scores():
    play = riding(ada="might: 1, feats: ['Attack Specialization I (Unarmed Strike)']")
    odds = play.odds(attack("Steed"))
    assert (odds.score.amount, odds.advantage.total) == (4, 0)
    play.attack(14, by="Steed").refuses(attack(), "already taken")
    play.until("Ada").attack(14).refuses(attack("Steed"), "already taken")


def test_a_passenger_gives_no_actions():
    play = riding().until("Bo").do(Ride("Bo", "Steed"))
    assert play.effects("Bo") == ["Aboard Steed"]
    play.refuses(attack("Steed"), "Bo’s turn")


def test_its_turn_passes_by_itself_but_its_banes_act():
    play = riding().put("Steed", "Persistent Damage", 2).end([3])
    assert (play.fight.acting, play.damage("Steed")) == ("Bo", 3)


def test_it_keeps_no_side_standing_unless_the_side_is_only_mounts():
    assert riding().hurt("Bo", 99).hurt("Ada", 99).fight.winner == "foes"
    play = Play([character("Ada")])
    play.ids["Galleon"] = play.do(NewMount("Galleon")).events[0].member.id
    assert play.start("Galleon", "Ada").act("move", by="Galleon").fight.acting == "Galleon"


def test_damage_carries_over_into_levels_until_it_is_disabled():
    play = riding("Mech Unit").hurt("Steed", 22 * 2 + 5)
    assert (play.effects("Steed"), play.sheet("Steed").health.left) == (["Damage level 2"], 17)
    assert play.edge(attack("Steed")) == play.edge(roll("Energy", "Steed")) == -2
    assert play.hurt("Steed", 17).sheet("Steed").health.condition == "disabled"
    play.refuses(attack("Steed"), "is disabled").do(Dismount("Ada"))


@pytest.mark.parametrize("split", [[8 * DAY], [1, 8 * DAY - 1], [3 * DAY, 2 * DAY, 3 * DAY]])
def test_each_level_takes_a_day_for_each_wealth_level(split):
    play = riding("Mech Unit").hurt("Steed", 99).do(EndFight())
    for minutes in split:
        play.do(PassTime(minutes))
    assert play.effects("Steed") == ["Damage level 1"] and not play.scene["Steed"].down
    assert play.do(PassTime(4 * DAY - 1)).effects("Steed")
    assert not play.do(PassTime(1)).effects("Steed")


def test_a_rest_does_not_wake_the_disabled():
    assert stable().hurt("Steed", 28).do(Rest()).scene["Steed"].down


def test_an_immune_defense_is_untouched():
    play = riding("Galleon", orc="influence: 5").until("Orc")
    how = {"by": "Orc", "at": "Steed", "using": "Influence"}
    assert play.odds(attack(**how, bane="Demoralized")).targets[0].hit == 0
    assert play.attack(60, **how, vs="resolve").damage("Steed") == 0


def test_guided_weapons_keep_the_higher_d20_against_guard_only():
    play = riding("Fighter Ship")
    dice = [play.odds(attack("Steed", vs=vs)).dice.count("2d20") for vs in ("guard", "toughness")]
    assert dice == [1, 0]
    assert play.attack([3, 12, 1, 1], by="Steed").damage() == 4


@pytest.mark.parametrize(("agility", "edge"), [(5, 0), (6, 0), (8, 2)])
def test_targeted_weapons(agility, edge):
    assert riding("Fighter Ship", ada=f"agility: {agility}").edge(attack("Steed")) == edge


def test_each_pilot_gives_actions_but_it_moves_twice_a_round():
    play = stable("Galleon").do(Ride("Ada", "Steed")).do(Ride("Bo", "Steed"))
    play.start("Ada", "Steed", "Bo", "Orc").act("move", by="Steed").act("move", by="Steed").end()
    assert play.state.controller("Steed").character.name == "Bo"
    play.refuses(Act("Steed", "move"), "2 move actions").attack(14, by="Steed")
    play.until("Ada").act("move", by="Steed")


def test_an_independent_mount_has_major_actions_that_are_not_moves():
    play = riding("Battle Cruiser").attack(13, by="Steed").end()
    play.refuses(Act("Steed", "move"), "cannot be move").refuses(Act("Steed", "extra move"), "move")
    play.attack(13, by="Steed").attack(13, by="Steed").refuses(attack("Steed"), "already taken")


def test_faster_than_light_takes_three_rounds_running():
    play, jump = riding("Fighter Ship"), GoFasterThanLight("Ada")
    play.do(jump).refuses(attack("Steed"), "whole turn").until("Ada").until("Ada")
    assert "round 1 of 3" in play.do(jump).said
    play.until("Ada").do(jump).until("Ada").do(jump)
    assert [play.scene[name].out for name in ("Ada", "Steed", "Bo")] == ["fled", "fled", ""]
    riding().refuses(jump, "not the pilot")


def test_a_rider_whose_mount_stays_out_of_the_fight_is_on_foot():
    assert stable().do(Ride("Ada", "Steed")).start("Ada", "Orc").effects("Ada") == []


def test_each_copy_of_a_foe_rides_a_copy_of_its_mount():
    keys = "kind: npc, conditions: [{name: Riding, source: Dire Wolf}]"
    play = Play([character("Ada")], [character("Orc", keys)])
    wolf = play.do(NewMount("Dire Wolf")).events[0].member.id
    play.do(StartFight({play.ids["Ada"]: 1, play.ids["Orc"]: 2, wolf: 2}), 50, 40, 30, 20, 10)
    assert [play.effects(f"Orc {n}") for n in (1, 2)] == [[f"Riding Dire Wolf {n}"] for n in (1, 2)]


def test_a_rider_moves_with_the_mount_and_reaches_from_all_its_squares():
    play = on_a_map(orc="L3").do(MoveToken("Ada", "J2"))
    assert (where(play), where(play, "Steed")) == ("J2", "J2")
    assert play.attack(14).damage() == 4
    play.refuses(MoveToken("Ada", "I2"), "no move action")


def test_riding_away_gives_an_opening():
    play = on_a_map(orc="D2").do(MoveToken("Ada", "B7"))
    assert play.odds(attack("Orc", "Ada", manner="opportunity"))
    assert where(play.attack(2, by="Orc", at="Steed", manner="opportunity")) == "B7"
    assert where(on_a_map(orc="D2").do(MoveToken("Ada", "B7")).do(LetPass("Orc"))) == "B7"


def test_leaving_the_mount_on_a_map():
    play = on_a_map().do(Dismount("Ada"))
    assert where(play) not in ("B2", "B3", "C2", "C3")
    play = on_a_map().do(PlaceToken("Ada", "K5"))
    assert (where(play), play.effects("Ada")) == ("K5", [])
    play.refuses(Ride("Ada", "Steed"), "within 5 ft")


def test_a_rider_stays_on_when_the_whole_party_is_moved():
    play = on_a_map().do(MoveParty("P4"))
    assert (where(play), where(play, "Steed"), where(play, "Bo")) == ("P4", "P4", "P3")
    assert play.effects("Ada") == on_a_map().effects("Ada") != []


def test_a_pilot_is_told_their_odds_from_wherever_the_mount_can_go():
    play = on_a_map(orc="G3")
    found, start = moves(play.scene, "Ada", "walk", Asked()), play.state
    assert any(each.shots for each in found.squares)
    for said in (each for each in found.squares[1::2] if not each.provokes and each.x < 10):
        play.state, odds = start, []
        play.do(MoveToken("Ada", said.at))
        with suppress(NotAllowed):
            odds = [play.odds(attack(using=found.using)).targets[0].hit]
        assert [found.shots[n].hit for n in said.shots] == odds
