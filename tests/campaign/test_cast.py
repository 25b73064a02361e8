"""Allies, neutrals, tags, the scene and the archive."""

import pytest
from support.gathering import Gathering
from support.playing import attack, calm

from everyroll.campaign.cast.commands import (
    Archive,
    ClearScene,
    EnterScene,
    LeaveScene,
    SetRole,
    SetTags,
)
from everyroll.campaign.cast.listings import Listing
from everyroll.campaign.encounters.lineups import FoePick, Lineup
from everyroll.campaign.encounters.saved import encounter_of
from everyroll.campaign.fights.entering import EndFight
from everyroll.campaign.roster.commands import MoveCharacter
from everyroll.campaign.roster.create import Duplicate
from everyroll.campaign.sheets.health import HealParty
from everyroll.games.open_legend.campaign.heroes import AwardXp
from everyroll.games.open_legend.rules.actions.award import Award
from everyroll.games.open_legend.rules.actions.time import Rest


def member(play, name):
    return play.state.member(play.ids[name])


def ids(play, *names):
    return tuple(play.ids[name] for name in names)


def test_an_ally_fights_for_the_party_keeps_its_wounds_and_rests():
    play = calm()
    play.do(SetRole(ids(play, "Imp"), "ally")).start("Ada", "Imp", "Orc")
    assert [(c.side, c.role) for c in play.fight.combatants.values()] == [
        ("party", ""),
        ("party", "ally"),
        ("foes", ""),
    ]
    play.refuses(SetRole(ids(play, "Imp"), "foe"), "Imp is in the fight")
    play.refuses(LeaveScene(ids(play, "Imp")), "Imp is in the fight")
    assert play.hurt("Imp", 7).do(EndFight()).damage("Imp") == 7
    assert play.do(Rest()).damage("Imp") == 0


def test_an_ally_earns_nothing_unless_it_is_named():
    play = calm()
    play.do(SetRole(ids(play, "Bo"), "ally")).do(AwardXp(2)).do(Award("legend"))
    earned = [member(play, name).character for name in ("Ada", "Bo")]
    assert [(c.xp, c.legend_points) for c in earned] == [(2, 1), (0, 0)]
    assert not play.scene.is_hero("Bo")
    play.do(AwardXp(1, play.ids["Bo"]))
    assert member(play, "Bo").character.xp == 1


def test_an_encounter_has_the_allies_who_are_in_the_scene_and_any_foe():
    play = calm()
    lineup = Lineup(game="open-legend", foes=(FoePick(play.ids["Orc"]),))

    def party():
        return [g.character.name for g in encounter_of(play.state, lineup, play.rules).party]

    play.do(SetRole(ids(play, "Imp"), "ally")).do(Archive(ids(play, "Orc")))
    assert party() == ["Ada", "Bo", "Imp"]
    play.do(LeaveScene(ids(play, "Imp"))).do(Archive(ids(play, "Bo")))
    assert party() == ["Ada"]


def test_a_neutral_who_is_drawn_into_a_fight_is_a_foe_until_it_ends():
    play = calm()
    play.do(SetRole(ids(play, "Orc"), "neutral")).start("Ada", "Orc")
    assert (play.scene["Orc"].side, play.scene["Orc"].role) == ("foes", "")
    assert play.do(EndFight()).scene["Orc"].role == "neutral"


def test_only_those_in_the_scene_are_at_the_table():
    play = calm()
    play.do(SetRole(ids(play, "Bo"), "ally")).do(ClearScene())
    assert list(play.fight.combatants) == ["Ada", "Bo"]
    play.refuses(attack(), "Unknown combatant 'Orc'").refuses(ClearScene(), "Only the party")
    play.refuses(LeaveScene(ids(play, "Ada")), "always in the scene")
    play.do(SetTags(ids(play, "Orc"), ("The mill",))).do(EnterScene(ids(play, "Imp")))
    play.do(EnterScene(called="the MILL", only=True, seen=True))
    assert list(play.fight.combatants) == ["Ada", "Bo", "Orc"]
    assert play.state.revealed == {play.ids["Orc"]}
    assert not play.do(ClearScene()).state.revealed


def test_an_ally_who_is_elsewhere_can_be_hurt_and_does_not_rest_with_the_party():
    play = calm()
    play.do(SetRole(ids(play, "Bo"), "ally")).do(LeaveScene(ids(play, "Bo")))
    play.hurt(play.ids["Bo"], 3).do(Rest()).refuses(HealParty("open-legend"), "No one")
    assert member(play, "Bo").character.damage == 3
    play.start("Ada", "Bo", "Orc")
    assert play.state.in_scene(member(play, "Bo"))


def test_tags_are_tidied_shared_and_limited():
    play = calm()
    play.do(SetTags(ids(play, "Orc"), (" #Mill ,  bandit,, mill, -",)))
    play.do(SetTags(ids(play, "Orc", "Imp"), ("MILL",), remove=("Bandit",)))
    assert play.state.listing(member(play, "Orc")).tags == ("Mill",)
    play.do(SetTags(ids(play, "Imp"), ("mill, ford",), only=True))
    assert play.state.listing(member(play, "Imp")).tags == ("Mill", "ford")
    play.refuses(SetTags(ids(play, "Imp"), ("x" * 31,)), "at most 30 characters")
    play.refuses(SetTags(ids(play, "Imp"), tuple("abcdefghijk")), "would have 13 tags")
    play.refuses(SetTags((), ("a",)), "Choose someone").refuses(
        EnterScene(called="fort"), "Did you mean ford"
    )


def test_a_copy_is_filed_like_its_original_and_a_move_makes_them_plain():
    play = calm()
    orc = ids(play, "Orc")
    play.do(SetRole(orc, "ally")).do(SetTags(orc, ("guide",))).do(LeaveScene(orc))
    copy = play.do(Duplicate(*orc)).events[0].member
    assert play.state.listing(copy) == Listing("ally", ("guide",), "elsewhere")
    play.do(MoveCharacter(*orc, "foes"))
    assert play.state.role_of(member(play, "Orc")) == "foe"


def test_the_archive_gives_a_hero_back_to_the_party_and_keeps_others_out_of_the_scene():
    play = calm()
    both = ids(play, "Bo", "Orc")
    play.refuses(Archive(both, False), "Bo and Orc are not in the archive")
    play.do(Archive(both)).refuses(Archive(both), "already in the archive").do(AwardXp(1))
    assert member(play, "Bo").character.xp == 0
    assert list(play.do(Archive(both, False)).fight.combatants) == ["Ada", "Bo", "Imp"]


@pytest.mark.usefixtures("unhurried")
@pytest.mark.parametrize("game", ["open-legend", "world-tree"])
def test_players_learn_of_no_tag_and_of_no_one_who_is_elsewhere(group: Gathering, game):
    gm, state = group.gm, group.campaign.now.state
    own = [m for m in state.members.values() if m.character.game == game]
    hero, foe = (next(m for m in own if m.side == side) for side in ("party", "foes"))
    player = group.join("Player", hero.id)
    them = {"characters": [foe.id]}
    rename = [{"path": "name", "value": "Zqguide"}]
    gm.do({"type": "edit-character", "character": foe.id, "changes": rename})
    gm.do({"type": "set-tags", "characters": [foe.id, hero.id], "add": ["Zqtag"]})
    gm.do({"type": "leave-scene", **them})
    gm.do({"type": "set-role", "role": "ally", **them})
    gm.do({"type": "duplicate-character", "character": foe.id})
    gm.do({"type": "damage", "who": foe.id, "amount": 1})
    gm.do({"type": "use-dice", "character": foe.id, "real": True})
    gm.do({"type": "archive", **them})

    def look():
        pages = ("", "/characters", "/log", "/group", "/seat", f"/characters/{foe.id}")
        answers = [*map(player.page, pages), *map(player.get, ("", "/log", "/log.md", "/seats"))]
        return "".join(answer.text for answer in answers)

    assert "Zq" not in look()
    for path in ("", "/characters", f"/play/{game}", f"/characters/{foe.id}"):
        assert gm.page(path).status_code == 200
    listed = next(each for each in gm.get().json()["characters"] if each["id"] == foe.id)
    assert [listed[key] for key in ("side", "role", "tags", "where")] == [
        *("party", "ally", ["Zqtag"], "archive")
    ]
    gm.do({"type": "enter-scene", **them})
    assert player.log()[0] == "Zqguide enters the scene"
    assert "Zqtag" not in (seen := look()) and "Zqguide 2" not in seen
    assert player.post("/claims", character=foe.id, seat=player.seat).status_code == 403
    assert gm.post("/claims", character=foe.id, seat=player.seat).is_success
    gm.do({"type": "archive", **them})
    assert player.log()[0] == "Zqguide leaves the scene"
    assert player.page().status_code == 200
    gm.do({"type": "undo"})
    assert player.page(f"/characters/{foe.id}").status_code == 200


def test_the_cast_is_searched_by_name_tag_role_and_place(group):
    gm, wisp = group.gm, group.id_of("Bog Wisp")
    for _ in range(9):
        gm.do({"type": "duplicate-character", "character": wisp})
    tenth = group.id_of("Bog Wisp 10")
    gm.do({"type": "set-tags", "characters": [wisp, tenth], "add": ["<b>Marée</b>"]})
    gm.do({"type": "set-role", "characters": [wisp], "role": "neutral"})

    def found(**asked):
        return [each["name"] for each in gm.get("/cast", **asked).json()]

    assert found(q="WISP bog")[-2:] == ["Bog Wisp 9", "Bog Wisp 10"]
    assert found(q="maree") == found(tag="<b>marée</b>") == ["Bog Wisp", "Bog Wisp 10"]
    assert found(q="neutral") == found(role="neutral") == ["Bog Wisp"]
    gm.do({"type": "archive", "characters": [tenth]})
    assert found(q="10") == [] and found(among="archive") == ["Bog Wisp 10"]
    page = gm.page("/characters", q="maree", tag="<b>Marée</b>").text
    assert "1 more in the archive" in page and "<b>Marée" not in page
    for listing in (gm.page(path).text for path in ("/encounters", "/print")):
        assert wisp in listing and tenth not in listing


@pytest.mark.parametrize("game", ["open-legend", "world-tree"])
def test_every_page_bears_with_someone_who_has_left_in_the_middle_of_things(group, game):
    gm, state = group.gm, group.campaign.now.state
    own = [m for m in state.members.values() if m.character.game == game]
    hero, ally = own[:2]
    player, names = group.join("Player", hero.id), [m.character.name for m in (hero, ally)]
    gm.do({"type": "set-role", "characters": [ally.id], "role": "ally"})
    gm.do({"type": "make-map", "width": 12, "height": 12})
    roll = {"open-legend": "Might CR 15", "world-tree": "Wits + Riding vs 15"}[game]
    assert gm.post("/journal/calls", roll=roll, rollers=names).is_success
    tokens = {each["name"]: each["role"] for each in player.get("/map").json()["map"]["tokens"]}
    assert (tokens[names[0]], tokens[names[1]]) == ("", "ally")
    gm.do({"type": "leave-scene", "characters": [ally.id]})
    assert names[1] not in player.get("/map").text + gm.get("/map").text
    sheet = f"/characters/{ally.id}"
    more = ("/build",) if game == "open-legend" else ("/edit", "/experience", "/advisor")
    for path in ("", f"/play/{game}", sheet, *(sheet + each for each in more)):
        assert gm.page(path).status_code == 200, path
    assert player.page().status_code == 200
    call = next(iter(group.campaign.now.state.choices))
    player.do({"type": f"{game}.roll", "roller": names[0], "call": call})
    assert gm.page(f"/play/{game}").status_code == 200


def test_a_neutral_on_the_map_is_not_saved_as_a_foe(group):
    gm, wisp, wight = group.gm, group.id_of("Bog Wisp"), group.id_of("Toll Wight")
    gm.do({"type": "set-role", "characters": [wisp], "role": "neutral"})
    gm.do({"type": "make-map", "width": 12, "height": 12})
    for name, square in (("Bog Wisp", "K1"), ("Toll Wight", "K3")):
        gm.do({"type": "place-token", "name": name, "at": square})
    gm.do({"type": "save-placements", "name": "The ferry"})
    assert [pick.character for pick in group.campaign.now.state.encounters[-1].foes] == [wight]
