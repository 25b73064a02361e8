import re

import pytest
from support import RULES
from support.adventuring import pages_of, zip_of
from support.gathering import Gathering

from everyroll.engine.grid.squares import name_of
from everyroll.exchange.adventures.ready import covers

pytestmark = pytest.mark.usefixtures("unhurried")


def ok(answer):
    assert answer.status_code == 200, answer.text
    return answer.json()


@pytest.mark.parametrize("cover", covers(RULES), ids=lambda cover: cover.game)
def test_a_ready_adventure_is_live_throughout_and_its_fights_start(table, cover):
    with Gathering(table.campaign) as group:
        gm, campaign = group.gm, table.campaign
        assert cover.name in gm.page().text
        added = ok(gm.post(f"/ready-adventures/{cover.game}"))
        assert "data-ready" not in gm.page().text
        assert f'data-ready="{cover.game}"' not in gm.page("/journal").text
        assert "here already" in ok(gm.post(f"/ready-adventures/{cover.game}"))["summary"]
        assert pages_of(campaign)[0][0] == cover.name
        scenes = [gm.page("/journal", page=added["page"] + n).text for n in (1, 2, 3)]
        for html in scenes:
            assert 'class="unlinked"' not in html
            assert "Show everyone" in html and 'class="chances"' in html
        assert "<img" in scenes[0] and "enter-scene" in scenes[0]
        assert "Show the clock to the players" in scenes[1]
        assert 0.2 < ok(gm.get("/journal"))["clocks"][0]["chance"] < 0.9
        (ally,) = (m for m in table.state.members.values() if table.state.role_of(m) == "ally")
        ann = group.join("Ann")
        assert ally.character.name not in ann.get().text
        gm.do({"type": "enter-scene", "characters": [ally.id]})
        fights = re.findall(r'"start-encounter", "encounter": "(.*?)"', scenes[2])
        assert sorted(fights) == [each.name for each in table.state.encounters]
        for lineup in table.state.encounters:
            ok(gm.post(f"/journal/pages/{added['page'] + 3}/show", version=1, part=0))
            assert "on-show" in ann.page().text
            gm.do({"type": "start-encounter", "encounter": lineup.name})
            assert "on-show" not in ann.page().text
            # The order shows the initiative, though a map is put up before it is rolled.
            assert all('<div id="latest" hidden>' in each.page().text for each in (gm, ann))
            tokens = table.fight.map.tokens
            party = {name_of(tokens[each.name].at) for each in table.fight.standing("party")}
            assert len(party) >= 3 and party <= set(lineup.party_at.values())
            assert gm.get("/map/tiles/4/0/0").status_code == 200
            first = len(table.fight.combatants)
            while table.fight.round < 3:
                gm.do({"type": "end-turn"})
            assert len(table.fight.combatants) > first
            gm.do({"type": "end-fight"})


def test_the_other_games_heroes_stay_off_a_map_that_a_fight_leaves_up(group):
    def games_on_the_map():
        state = group.campaign.now.state
        return {state.member(id).character.game for id in state.places}

    group.gm.do({"type": "start-encounter", "encounter": "The toll house"})
    group.gm.do({"type": "end-fight"})
    assert games_on_the_map() == {"open-legend"}
    group.gm.do({"type": "make-map"})
    assert games_on_the_map() == {"open-legend", "world-tree"}


def test_a_zip_is_previewed_imported_and_exported(group):
    gm, files = group.gm, {"Inn.md": "Rain", "Mill.md": "", "rules.pdf": ""}
    before = group.campaign.file.path.read_bytes()
    preview = ok(gm.upload("/adventure-previews", zip_of(files), file="My notes.zip"))
    assert (preview["name"], preview["left_out"]) == ("My notes", ["rules.pdf"])
    assert group.campaign.file.path.read_bytes() == before
    stream = gm.listen()
    stream.next()
    assert ok(gm.upload("/adventure", zip_of(files)))["summary"] == "The zip is in, with 2 pages"
    assert stream.next()["stale"]
    stream.close()
    changed = zip_of(files | {"Inn.md": "Sun"})
    parts = ok(gm.upload("/adventure-previews", changed))["parts"]
    assert [(each["name"], each["found"]) for each in parts] == [
        ("Inn", "differs"),
        ("Mill", "same"),
    ]
    assert gm.upload("/adventure", changed).status_code == 409
    assert ok(gm.upload("/adventure", changed, clashes="both"))["parts"][0]["called"] == "Inn (2)"
    ok(gm.post("/evenings"))
    ok(group.join("Ann").post("/journal/pages", title="Diary"))
    answer = gm.get("/adventure")
    assert answer.headers["content-disposition"].endswith("demo.zip")
    parts = ok(gm.upload("/adventure-previews", answer.content))["parts"]
    assert [each["name"] for each in parts if each["kind"] == "page"] == ["Inn", "Mill", "Inn (2)"]
    assert {each["found"] for each in parts} == {"same"}
    clock = {"adventure.yaml": "clocks: [{name: Run, successes: 1, failures: 1, roll: Fast}]"}
    assert "the clock Run: That is not a roll" in gm.upload("/adventure", zip_of(clock)).text
    assert "holds no Markdown page" in gm.upload("/adventure", zip_of({"a.xml": ""})).text


def test_a_player_with_a_hero_in_each_game_is_shown_the_roll_that_is_called_for(group):
    ann = group.join("Ann", group.id_of("Dunstan Marl"), group.id_of("Sennet Vaile"))
    ok(group.gm.post("/journal/calls", roll="Wits + Riding, Tricky", id="call-of-the-gm"))
    assert "Sennet Vaile rolls Wits + Riding" in ann.page().text


@pytest.mark.parametrize("cover", covers(RULES), ids=lambda cover: cover.game)
def test_an_ally_who_fell_in_play_goes_into_the_zip_unhurt(table, cover):
    with Gathering(table.campaign) as group:
        gm = group.gm
        ok(gm.post(f"/ready-adventures/{cover.game}"))
        (ally,) = (m for m in table.state.members.values() if table.state.role_of(m) == "ally")
        gm.do({"type": "enter-scene", "characters": [ally.id]})
        before = gm.get("/adventure").content
        gm.do({"type": "damage", "who": ally.character.name, "amount": 30})
        assert table.state.members[ally.id].character.damage
        assert gm.get("/adventure").content == before
        parts = ok(gm.upload("/adventure-previews", before))["parts"]
        assert {each["found"] for each in parts} == {"same"}


def test_the_button_for_a_stat_block_never_adds_to_the_party(group):
    buttons = re.findall(r'data-pastes="(\w*)">(.*?)<', group.gm.page("/characters").text)
    assert buttons == [("party", "Paste a hero"), ("foes", "Paste a stat block")]
