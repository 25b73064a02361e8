"""A file from home is merged with what has happened at the table since it was taken."""

import pytest
import yaml
from support import RULES
from support.gathering import Gathering

from everyroll.campaign.sheets.edits import Edit
from everyroll.content.changes import Change
from everyroll.content.characters import keys_of
from everyroll.content.merging import merged, rows
from everyroll.content.provider import Wording
from everyroll.table.campaign import Campaign
from everyroll.table.instructions import AnswerProposal

WREN = {
    "open-legend": ("items", "{game: open-legend, name: Wren, damage: 5, items: [Rope, Lamp]}"),
    "world-tree": (
        "gear",
        "{game: world-tree, name: Wren, life: 30, damage: 5, gear: [Rope, Lamp]}",
    ),
}


class Evening:
    def __init__(self, group, game="open-legend"):
        self.group, (self.gear, text) = group, WREN[game]
        group.gm.upload("/files", text, side="party")
        self.hero = group.id_of("Wren")
        self.ann = group.join("Ann", self.hero)

    def take(self, path="/file"):
        return yaml.safe_load(self.ann.get(f"/characters/{self.hero}{path}").text)

    def edit(self, *changes):
        self.group.gm.do(Edit(self.hero, changes))

    def bring(self, keys):
        assert self.ann.upload("/files", yaml.safe_dump(keys), updating=self.hero).is_success
        (self.waiting,) = self.group.gm.get("/proposals").json()
        return {row["what"]: row["changed"] for row in self.waiting["rows"]}

    def answer(self, *whats):
        ids = tuple(row["id"] for row in self.waiting["rows"] if row["what"] in whats)
        return self.group.gm.send(AnswerProposal(self.waiting["id"], True, rows=ids))

    @property
    def sheet(self):
        return keys_of(self.group.campaign.now.state.member(self.hero).character, RULES)

    @property
    def told(self):
        return [notice["text"] for notice in self.ann.get("/notices").json()]


@pytest.mark.parametrize("game, path", [("open-legend", "/file"), ("world-tree", "/export")])
def test_what_was_gained_and_healed_since_is_kept(group, game, path):
    evening = Evening(group, game)
    file, gear = evening.take(path), evening.gear
    evening.edit(Change("damage", 0), Change(gear, "Crown", "add"), Change("player", "Ann"))
    file |= {"description": "Tall", "player": "Annie", gear: ["Rope", "Chalk"]}
    title = gear.title()
    assert evening.bring(file) == {
        **dict.fromkeys(["Description", f"{title}, Lamp", f"{title}, Chalk"], "home"),
        **dict.fromkeys(["Damage", f"{title}, Crown"], "table"),
        "Player": "both",
    }
    assert evening.answer("Description", f"{title}, Chalk").is_success
    sheet = evening.sheet
    assert sheet[gear] == ["Rope", "Lamp", "Crown", "Chalk"]
    assert (sheet["description"], sheet["player"], sheet.get("damage")) == ("Tall", "Ann", None)
    assert evening.told == [f"The GM accepted Wren’s file, except for: Player; {title}, Lamp."]


def test_the_file_is_merged_against_the_version_that_it_was_made_from(group):
    evening = Evening(group)
    first = evening.take()
    evening.edit(Change("xp", 3))
    second = evening.take()
    evening.edit(Change("xp", 4))
    for file in (first, second):
        assert evening.bring(file | {"archetype": "Scout"}) == {"Archetype": "home", "XP": "table"}


def test_a_row_is_refused_once_the_table_has_changed_it_and_the_file_still_waits(group):
    evening = Evening(group)
    evening.bring(evening.take() | {"xp": 1})
    evening.edit(Change("xp", 6))
    assert evening.answer("XP").status_code == 409
    assert (evening.sheet["xp"], evening.told) == (6, [])
    assert group.gm.get("/proposals").json()[0]["rows"][0]["changed"] == "both"


def test_without_rows_the_file_is_taken_whole_and_each_answer_is_told_once(group):
    evening, bea = Evening(group), group.join("Bea")
    file = evening.take() | {"archetype": "Scout"}
    evening.edit(Change("xp", 3))
    for accept in (False, True):
        evening.bring(file)
        group.gm.do(AnswerProposal(evening.waiting["id"], accept))
    assert evening.sheet == file
    down, accepted = evening.told
    assert "turned down" in down and accepted == "The GM accepted Wren’s file."
    assert accepted in evening.ann.page().text and accepted not in bea.page().text
    first = evening.ann.get("/notices").json()[0]["id"]
    bea.post(f"/notices/{first + 1}"), evening.ann.post(f"/notices/{first}")
    assert evening.told == [accepted]


def test_the_version_taken_outlasts_a_restart(tmp_path):
    path = tmp_path / "a.everyroll"
    with Gathering(Campaign(path, RULES)) as group:
        evening = Evening(group)
        file = evening.take()
        evening.edit(Change("xp", 3))
    with Gathering(Campaign(path, RULES)) as group:
        evening.group, evening.ann = group, group.person(evening.ann.token)
        assert evening.bring(file | {"archetype": "Scout"}) == {"Archetype": "home", "XP": "table"}


def test_a_companion_is_merged_key_by_key_and_an_item_whole():
    def keys(damage, might, count):
        wolf = {"name": "Wolf", "damage": damage, "attributes": {"Might": might}}
        return {"name": "Wren", "companions": [wolf], "items": [{"name": "Dart", "count": count}]}

    wording = Wording(characters=("companions",))
    now, file = keys(1, 2, 5), keys(4, 3, 6)
    found = rows(keys(4, 2, 9), now, file, wording)
    assert [(row.what, row.changed) for row in found] == [
        ("Companions, Wolf, damage", "table"),
        ("Companions, Wolf, attributes, Might", "home"),
        ("Items, Dart", "both"),
    ]
    assert merged(now, file, [found[1].id], wording) == keys(1, 3, 5)
    assert merged(now, file, [row.id for row in found], wording) == file


def test_the_notice_of_an_accepted_file_follows_undo(group):
    evening = Evening(group)
    evening.bring(evening.take() | {"description": "Tall"})
    evening.answer("Description")
    accepted = ["The GM accepted Wren’s file."]
    for order, told in (("undo", []), ("redo", accepted), ("undo", [])):
        group.gm.do({"type": order})
        assert evening.told == told
    evening.edit(Change("xp", 1))
    group.campaign.load()
    assert evening.told == []


def test_the_gm_is_told_when_a_player_changes_what_is_the_gms_to_award(group):
    evening = Evening(group)

    def told():
        return [notice["text"] for notice in group.gm.get("/notices").json()]

    evening.edit(Change("xp", 3))
    evening.ann.do(Edit(evening.hero, (Change("description", "Tall"),)))
    assert told() == []
    for xp in (4, 9):
        evening.ann.do(Edit(evening.hero, (Change("xp", xp),)))
    assert told() == ["Ann set Wren’s XP to 9. It was 3."]
    evening.ann.do({"type": "undo"})
    evening.ann.do(Edit(evening.hero, (Change("wealth", 7),)))
    assert told() == ["Ann set Wren’s XP to 4. It was 3.", "Ann set Wren’s wealth to 7. It was 0."]
    assert told()[0] in group.gm.page().text and evening.told == []
    first = group.gm.get("/notices").json()[0]["id"]
    evening.ann.post(f"/notices/{first}")
    assert len(told()) == 2
    group.gm.post(f"/notices/{first}")
    evening.ann.do(Edit(evening.hero, (Change("xp", 5),)))
    assert told()[1:] == ["Ann set Wren’s XP to 5. It was 4."]
