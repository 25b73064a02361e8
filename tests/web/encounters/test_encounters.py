import os
import time
from multiprocessing import active_children

import pytest
from fastapi.testclient import TestClient
from support import RULES, SCHEMAS
from support.simulating import HEROES, text

from everyroll.campaign.encounters.commands import StartEncounter
from everyroll.table.access.seats import GM
from everyroll.table.instructions import Undo
from everyroll.web.app import create_app
from everyroll.web.encounters import api, pages

BOARS = {"name": "Secret boars", "foes": [{"bestiary": "Kiln Boar", "count": 2, "level": 1}]}


def client_of(app, table, token):
    root = f"http://127.0.0.1:8420/api/campaigns/{table.campaign.id}"
    return TestClient(app, root, headers={"Authorization": f"Bearer {token}"})


@pytest.fixture
def app(table):
    table.add("ranger", "party")
    yield (app := create_app(RULES, table.campaign))
    app.state.simulations.close()


@pytest.fixture
def gm(app, table):
    return client_of(app, table, table.campaign.seats.issue_token(GM))


def do(client, kind, **keys):
    return client.post("commands", json={"command": {"type": kind, **keys}})


def finished(gm, started):
    for _ in range(600):
        if (found := gm.get(f"simulations/{started.json()['id']}").json())["status"] != "running":
            return found
        time.sleep(0.1)
    raise AssertionError("It never finished.")


def test_a_saved_encounter_outlasts_a_restart_and_starts_as_one_step(table, gm):
    assert do(gm, "save-encounter", encounter=BOARS).status_code == 200
    table.restart()
    before = table.state
    table.do(StartEncounter("secret boars"))
    assert list(table.fight.combatants)[1:] == ["Kiln Boar 1", "Kiln Boar 2"]
    table.do(Undo())
    assert table.state == before


def test_starting_again_reuses_its_foes_and_keeps_other_levels_apart(table, gm):
    for level in (1, 1, 3, 3):
        lineup = {"foes": [{"bestiary": "Kiln Boar", "level": level}]}
        assert do(gm, "start-encounter", encounter=lineup).status_code == 200
        do(gm, "end-fight")
    names = [member.character.name for member in table.state.members.values()]
    assert names[1:] == ["Kiln Boar", "Kiln Boar (level 3)"]


def test_what_is_removed_or_replaced_can_come_back(gm):
    do(gm, "save-encounter", encounter=BOARS)
    (first,) = gm.get("encounters").json()["encounters"]
    do(gm, "save-encounter", encounter=BOARS | {"foes": [{"bestiary": "Tallow Friar"}]})
    do(gm, "remove-encounter", name="Secret boars")
    found = gm.get("encounters").json()
    assert (found["encounters"], len(found["former"])) == ([], 2)
    do(gm, "save-encounter", encounter=found["former"][0])
    assert gm.get("encounters").json()["encounters"] == [first]


def test_a_file_goes_in_and_comes_out(table, gm):
    file = text(
        HEROES[:2], ["Thatch Nipper, count: 3, level: 2"], more="assumptions: {distance: 45}"
    )
    assert "Thatch Nipper joins" in gm.post("encounter-file?file=Roof.yaml", content=file).text
    before = table.state
    written = gm.get("encounter-file?name=Roof").text
    assert gm.post("encounter-file", content=written).status_code == 200
    assert (table.state.members, table.state.encounters) == (before.members, before.encounters)
    assert before.encounters[0].assumptions.distance == 45
    refused = gm.post(
        "encounter-file", content="{game: open-legend, party: [a.yaml], foes: [b.yaml]}"
    )
    assert "cannot be opened from here" in refused.json()["error"]


def test_players_can_reach_and_learn_none_of_it(app, table, gm):
    do(gm, "save-encounter", encounter=BOARS)
    seat, token = table.campaign.seats.join("Player", "player")
    player = client_of(app, table, token)
    for route in (*api.routes.router(SCHEMAS).routes, *pages.router.routes):
        path = route.path.format(campaign_id=table.campaign.id, simulation_id="x", which="worst")
        answer = player.request(*route.methods, f"http://127.0.0.1:8420{path}")
        assert answer.status_code == 403, path
    for kind in ("save-encounter", "start-encounter"):
        assert do(player, kind, encounter=BOARS).status_code == 403
    assert table.campaign.now.seen_by(seat).state.encounters == ()
    do(gm, "start-encounter", encounter="Secret boars")
    home = f"http://127.0.0.1:8420/c/{table.campaign.id}"
    assert "party-chance" in gm.get(home).text
    for page in (home, f"{home}/log", home.replace("/c/", "/api/campaigns/")):
        shown = player.get(page)
        assert shown.status_code == 200
        assert "Secret boars" not in shown.text
        assert "party-chance" not in shown.text


def test_simulations_run_apart_at_low_priority_and_can_be_cancelled(table, gm):
    endless = gm.post("simulations", json={"encounter": BOARS, "fights": 100_000})
    assert do(gm, "start-encounter", encounter=BOARS).status_code == 200
    chance = gm.post("simulations", json={"fights": 20})
    assert gm.post("simulations", json={"fights": 20}).json()["id"] == chance.json()["id"]
    assert (found := finished(gm, chance))["report"]["fights"] == 20
    assert found["chance_interval"] == found["report"]["chance_interval"]
    assert (
        gm.get(f"simulations/{chance.json()['id']}/fights/worst")
        .json()[-1]
        .endswith(("win", "wins"))
    )
    if hasattr(os, "getpriority"):
        priorities = [os.getpriority(os.PRIO_PROCESS, each.pid) for each in active_children()]
        assert max(priorities) >= 10
    gm.post(f"simulations/{endless.json()['id']}/cancel")
    stopped = finished(gm, endless)
    assert (stopped["status"], stopped["report"]) == ("cancelled", None)


@pytest.mark.parametrize(
    ("wanted", "words"),
    [
        ({}, "No fight is going on"),
        ({"encounter": {}}, "no foes"),
        ({"encounter": "Lost"}, "no saved encounters"),
        ({"encounter": BOARS | {"party": []}}, "No one of the party"),
        ({"encounter": {"foes": [{"bestiary": "Gall Hopper"}]}}, "one game"),
        ({"encounter": {"foes": [{"bestiary": "Kiln Boar", "count": 101}]}}, "100"),
        ({"encounter": {"foes": [{"bestiary": "Kiln Boar", "level": 0}]}}, "20"),
        ({"encounter": {"foes": [{"character": "abc"}]}}, "no longer among"),
        ({"encounter": BOARS, "fights": 100_001}, "100000"),
        ({"encounter": BOARS, "precision": 0}, "0.05"),
        ({"encounter": BOARS, "goal": 85}, "99%"),
    ],
)
def test_bad_input_is_refused_before_any_work(gm, wanted, words):
    assert words in gm.post("simulations", json=wanted).json()["error"]


@pytest.mark.parametrize(
    "query",
    ["foe=bestiary:Nobody", "foe=x&count=-1&level=99", "game=world-tree&name=<blink>", "catches=0"],
)
def test_the_page_takes_any_address(table, gm, query):
    page = gm.get(f"http://127.0.0.1:8420/c/{table.campaign.id}/encounters?{query}")
    assert page.status_code == 200
    assert "<blink>" not in page.text
