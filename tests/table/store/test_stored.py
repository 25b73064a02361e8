"""Campaigns as earlier versions saved them. Every later version must open these."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from support import RULES, storing_adventure
from support.adventuring import imported
from support.gathering import Gathering
from support.plotting import GAMES, MARK
from support.storing import STORED, make, summary

from everyroll.engine.turns import EndTurn
from everyroll.table.campaign import Campaign
from everyroll.table.instructions import Redo, Undo

FILES = sorted(STORED.glob("*.sqlite"))
ANSWERS = {
    "open-legend": {"type": "open-legend.take-hit"},
    "world-tree": {"type": "world-tree.resist", "yields": True},
}


def recorded(file):
    return json.loads(file.with_suffix(".json").read_text("utf-8"))


def assert_holds(campaign, record):
    assert summary(campaign) == record["holds"]
    if "adventure" in record:
        assert storing_adventure.summary(campaign) == record["adventure"]
        assert storing_adventure.at_the_table(campaign) == record["table"]


def test_each_game_has_one():
    assert {recorded(file)["holds"]["fight"][0] for file in FILES} == set(GAMES)


@pytest.mark.parametrize("snapshots", ["kept", "dropped"])
@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_it_holds_what_was_recorded(file, snapshots, tmp_path):
    copy = shutil.copy(file, tmp_path / "old.everyroll")
    if snapshots == "dropped":
        with closing(sqlite3.connect(copy, isolation_level=None)) as db:
            assert db.execute("DELETE FROM snapshots").rowcount
    with closing(Campaign(copy, RULES)) as campaign:
        assert_holds(campaign, recorded(file))


@pytest.mark.parametrize("file", sorted(STORED.glob("*.zip")), ids=lambda file: file.stem)
def test_its_adventure_imports_whole(file, table):
    imported(table.campaign, file.read_bytes())
    assert storing_adventure.summary(table.campaign) == recorded(file)["zip"]


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_its_group_plays_on(file, tmp_path):
    with Gathering(Campaign(shutil.copy(file, tmp_path / "old.everyroll"), RULES)) as group:
        gm, player = map(group.person, recorded(file)["tokens"].values())
        for who in (gm, player):
            assert {who.page(path).status_code for path in ("", "/log", "/group")} == {200}
            assert (MARK + "lurker" in who.get("/log.md").text) == (who is gm)
        before = gm.get().json()["fight"]
        gm.do(Undo(back_to=1)), gm.do(Redo())
        assert gm.get().json()["fight"] == before
        player.do({"target": "Bo", **ANSWERS[before["game"]]})
        gm.do(EndTurn())


@pytest.mark.parametrize("game", GAMES)
def test_the_script_still_stores_every_kind_of_event(game, tmp_path):
    with closing(Campaign(file := make(tmp_path, game), RULES)) as campaign:
        assert_holds(campaign, recorded(file))
    for part in ("clocks", "cast", "maps", "encounters"):
        assert recorded(file)["zip"][part] == recorded(file)["adventure"][part]
