"""Evenings, their recaps, and the players' version of the log."""

import re
import shutil
from datetime import date

import pytest
from support import RULES
from support.gathering import Gathering, new_id
from support.playing import PLAIN, character
from support.storing import STORED

from everyroll.campaign.roster.commands import AddCharacter
from everyroll.table.access.seats import GM
from everyroll.table.campaign import Campaign
from everyroll.table.evenings import ending

pytestmark = pytest.mark.usefixtures("unhurried")


@pytest.fixture
def night(table):
    """Ada and Bo, with Wolf and a Lurker waiting."""
    foe = f"kind: npc, {PLAIN}"
    for side, name, keys in (
        ("party", "Ada", "might: 3, perks: [Lucky], wealth: 2"),
        ("party", "Bo", ""),
        ("foes", "Wolf", foe + ", wielding: Dagger"),
        ("foes", "Lurker", foe),
    ):
        table.campaign.perform(new_id(), GM, AddCharacter(character(name, keys), side))
    with Gathering(table.campaign) as group:
        yield group


def end(group, **how):
    answer = group.gm.post("/evenings", **{"date": "2027-03-05"} | how)
    assert answer.is_success, answer.text
    return answer.json()


def recap(group, **how):
    return group.gm.get(f"/journal/pages/{end(group, **how)['recap']}").json()


def show(group, title, to="everyone"):
    page = group.gm.post("/journal/pages", title=title, text=f"Of {title}").json()
    assert group.gm.post(f"/journal/pages/{page['id']}/show", version=1, to=to).is_success


def titles(person, section):
    return [page["title"] for page in person.get("/journal", section=section).json()["pages"]]


def fight(group):
    ids = {name: group.id_of(name) for name in ("Ada", "Bo", "Wolf", "Lurker")}
    entrants = dict.fromkeys(ids.values(), 1) | {ids["Wolf"]: 3}
    group.gm.do({"type": "start-fight", "entrants": entrants, "hidden": [ids["Lurker"]]})


def fell(group, *names):
    for name in names:
        group.gm.do({"type": "damage", "who": name, "amount": 50})


def test_the_recap_has_what_everyone_was_shown_and_nothing_else(night):
    gm, ada = night.gm, night.id_of("Ada")
    player = night.join("Ann", ada)
    gm.do({"type": "add-item", "character": ada, "item": "Longsword"})
    show(night, "The ford")
    show(night, "A whisper", player.seat)
    might = {"type": "roll-attribute", "character": ada, "attribute": "Might"}
    gm.do(might, dice=[19, 7])
    gm.do(might, dice=[20, 19, 7], secret=True)
    gm.do({"type": "roll", "expression": "1d6 + 900"})
    fight(night)
    gm.do({"type": "leave", "name": "Wolf 3", "how": "fled"})
    fell(night, "Bo", "Lurker", "Wolf 1", "Wolf 2")
    gm.do({"type": "end-fight"})
    gm.do({"type": "take-item", "character": ada, "item": "Dagger", "quantity": 1})
    gm.do({"type": "add-item", "character": ada, "item": "Shortbow"}, secret=True)
    gm.do({"type": "award-xp", "amount": 2})
    page = recap(night)
    assert page["title"] == "Evening 1, 5 March 2027"
    assert page["text"].replace("\n\n", "\n").splitlines() == [
        *("The story of evening 1.", "## Scenes", "- [[The ford]]"),
        *("## Foes beaten", "- The party won in round 1. Wolf × 2 fell. Wolf 3 fled."),
        *("## Who fell", "- Bo went down"),
        *("## The biggest rolls", "- **26**: Ada rolls Might"),
        *("## Loot", "- Dagger", "- Dagger, left on the ground"),
        *("## XP", "- Ada and Bo earned 2 each"),
    ]
    assert titles(player, "shown") == ["A whisper", "The ford"]
    assert player.get(f"/journal/pages/{page['id']}").status_code == 403
    assert [(e["recap"], e["published"]) for e in player.get("/evenings").json()] == [(None, None)]


def test_publishing_again_takes_the_place_of_the_first_and_is_no_scene(night):
    gm, player = night.gm, night.join("Ann")
    page = recap(night)
    assert "Publish the recap" in gm.page("/journal", page=page["id"]).text
    gm.post("/evenings/1/publish")
    assert "Publish the recap" not in gm.page("/journal", page=page["id"]).text
    gm.post(f"/journal/pages/{page['id']}", title="Wolves", text="We ran.", version=1)
    assert "We ran." not in player.page().text
    gm.post("/evenings/1/publish")
    assert titles(player, "shown") == ["Wolves"]
    (evening,) = player.get("/evenings").json()
    assert player.get(f"/journal/pages/{evening['published']}").json()["text"] == "We ran."
    assert "nothing to end" in gm.post("/evenings").json()["error"]
    show(night, "The mill")
    assert recap(night)["text"] == "The story of evening 2.\n\n## Scenes\n\n- [[The mill]]"
    assert gm.post("/evenings/3/publish").json()["error"] == "No evening 3 has ended."
    assert player.post("/evenings/1/publish").status_code == 403


def test_a_fight_left_halfway_is_shared_between_two_recaps(night):
    fight(night)
    fell(night, "Wolf 1")
    assert "- The fight goes on in round 1. Wolf 1 fell." in recap(night)["text"]
    fell(night, "Wolf 2")
    night.gm.do({"type": "end-fight"})
    assert "- The fight ended in round 1. Wolf 2 fell." in recap(night)["text"]


def test_undo_opens_the_evening_again_and_keeps_what_the_gm_wrote(night):
    gm, once = night.gm, new_id()
    assert end(night, id=once) == end(night, id=once)
    gm.do({"type": "undo"})
    assert gm.get("/evenings").json() == []
    gm.do({"type": "award-xp", "amount": 1})
    page = recap(night)
    assert titles(gm, "own") == ["Evening 1, 5 March 2027"] and "earned 1 each" in page["text"]
    gm.post(f"/journal/pages/{page['id']}", title="Mine", text="My words", version=1)
    gm.post("/evenings/1/publish")
    gm.do({"type": "undo"})
    gm.do({"type": "redo"})
    assert gm.get("/evenings").json()[0]["recap"] == page["id"]
    gm.do({"type": "undo"})
    assert "Scenes" not in recap(night)["text"]
    gm.post("/evenings/1/publish")
    assert titles(gm, "own") == ["Mine", "Evening 1, 5 March 2027"]
    assert titles(gm, "shown") == ["Evening 1, 5 March 2027"]


def test_the_log_and_its_exports_are_divided_into_evenings(night):
    gm, player = night.gm, night.join("Ann")
    assert "## Evening" not in gm.get("/log.md").text
    gm.post("/notes", text="First words")
    gm.post("/notes", text="A plot", secret=True)
    player.post("/notes", text="A doubt", secret=True)
    assert end(night, recap=False)["recap"] is None
    assert "has no recap" in gm.post("/evenings/1/publish").json()["error"]
    gm.post("/notes", text="Second words")
    fight(night)
    end(night, date="2027-03-12")
    gm.post("/notes", text="Third words")
    text = gm.get("/log.md", players=True).text
    order = [
        *("## Evening 1, 5 March 2027", "First words", "## Evening 2, 12 March 2027"),
        *("Second words", "### A fight begins", "## Evening 3, so far", "Third words"),
    ]
    assert sorted(order, key=text.index) == order
    assert not any(secret in text for secret in ("Lurker", "A plot", "A doubt"))
    assert text == night.join("Screen", role="screen").get("/log.md").text
    second = gm.get("/log.md", evening=2).text
    assert [each in second for each in order] == [False, False, True, True, True, False, False]
    assert gm.get("/log.md", evening=3).json()["error"] == "No evening 3 has ended."
    page = player.page("/log").text.partition('id="whole-log"')[2]
    order = ["This evening", "Third words", "Evening 2, 12", "Second words", "Evening 1, 5"]
    assert sorted(order, key=page.index) == order


def test_perks_come_back_and_evenings_outlast_a_restart(night):
    night.gm.do({"type": "open-legend.use-perk", "name": "Ada", "trait": "Lucky"})
    ada = night.id_of("Ada")
    assert night.campaign.now.state.member(ada).character.used == ("Lucky",)
    end(night)
    for _ in range(50):
        night.gm.do({"type": "roll", "expression": "d6"})
    night.campaign.load()
    state = night.campaign.now.state
    assert (state.member(ada).character.used, state.evenings[0].date) == ((), date(2027, 3, 5))


def test_a_world_tree_evening(group):
    gm, state = group.gm, group.campaign.now.state
    own = [m for m in state.members.values() if m.character.game == "world-tree"]
    hero, foe = (next(m for m in own if m.side == side) for side in ("party", "foes"))
    name = hero.character.name
    gm.do({"type": "world-tree.roll", "roller": name, "attribute": "wits", "threshold": 10})
    gm.do({"type": "world-tree.award-experience", "names": [name], "points": 5})
    gear = {"path": "gear", "value": [*hero.character.gear, "A *brass* key"]}
    gm.do({"type": "edit-character", "character": hero.id, "changes": [gear]})
    gm.do({"type": "hide", "name": foe.character.name, "hidden": False})
    gm.do({"type": "damage", "who": foe.id, "amount": 500})
    text = recap(group)["text"]
    for line in (f"{foe.character.name} fell.", r"A \*brass\* key", f"{name} earned 5"):
        assert f"- {line}" in text
    assert f"**: {name} " in text


def test_an_empty_campaign_has_nothing_to_end(tmp_path):
    with Gathering(Campaign(tmp_path / "empty.everyroll", RULES)) as group:
        assert "End the evening" not in group.gm.page("/log").text
        assert group.gm.post("/evenings").status_code == 409
        assert group.gm.post("/evenings", date="Friday").status_code == 422


@pytest.mark.parametrize("game", ["open-legend", "world-tree"])
def test_a_released_campaign_has_its_whole_log_as_its_first_evening(tmp_path, game):
    shutil.copy(STORED / f"format-1-{game}.sqlite", path := tmp_path / "old.everyroll")
    with Gathering(Campaign(path, RULES)) as group:
        assert group.gm.get("/evenings").json() == []
        assert {each["where"] for each in group.gm.get("/cast").json()} == {"scene"}
        text = recap(group)["text"]
        assert "- The fight goes on in round" in text
        # The Ogre's purse was a secret until it was looted.
        told = group.gm.get("/log.md", players=True).text
        assert set(re.findall(r"Zq\w+", text)) <= {"Zqpurse"} & set(re.findall(r"Zq\w+", told))


def test_what_was_bought_is_no_loot(night):
    ada = night.id_of("Ada")
    night.gm.do({"type": "roll", "expression": "d6"})
    night.gm.do({"type": "buy-item", "character": ada, "item": "Dagger"})
    night.gm.do({"type": "add-item", "character": ada, "item": "Longsword"})
    assert recap(night)["text"].endswith("## Loot\n\n- Longsword")


def test_a_draft_says_when_it_has_not_read_the_whole_evening(night, monkeypatch):
    monkeypatch.setattr(ending, "MOST_STEPS", 2)
    assert recap(night)["text"].startswith("The story of evening 1, from its latest 2 steps.")
    for _ in range(2):
        night.gm.do({"type": "roll", "expression": "d6"})
    assert recap(night)["text"].startswith("The story of evening 2.")


def test_what_is_shown_again_is_in_that_evenings_recap_and_is_kept_once(night):
    player = night.join("Ann")
    text = (
        "> The fog came in. It stayed.\n\n> “Run!” she says, and goes on, " + "and on, " * 9 + "\n"
    )
    page = night.gm.post("/journal/pages", title="Secret", text=text).json()["id"]
    told = ["The fog came in.", "“Run!” she says, and goes on, and on, and on, and on, and…"]
    for to in ("everyone", "screen"):
        for part in (0, 1, 1):
            night.gm.post(f"/journal/pages/{page}/show", version=1, part=part, to=to)
        assert re.findall(r"\[\[(.*)\]\]", recap(night)["text"]) == told
        assert titles(player, "shown") == told[::-1]
        assert "she says" in player.page().text


@pytest.mark.parametrize("move_on", [fight, end])
def test_a_decided_clock_leaves_the_players_screens_when_play_moves_on(night, move_on):
    player = night.join("Ann")
    for name in ("Chase", "Ritual"):
        night.gm.post("/journal/clocks", name=name, successes=2, failures=2)
    night.gm.post("/journal/clocks/1", failed=2)
    assert "Start again" in night.gm.page("/journal").text and "Chase" in player.page().text
    move_on(night)
    assert [each["name"] for each in player.get("/journal").json()["clocks"]] == ["Ritual"]
    assert night.gm.get("/journal").json()["clocks"][0]["failed"] == 2


@pytest.mark.parametrize("role", ["ally", "neutral", "foe"])
def test_a_hero_can_take_the_name_of_someone_whom_the_players_cannot_see(night, role):
    ada, lurker = night.id_of("Ada"), night.id_of("Lurker")
    night.gm.do({"type": "leave-scene", "characters": [lurker]})
    night.gm.send({"type": "set-role", "characters": [lurker], "role": role})
    player = night.join("Ann", ada)

    def rename(name):
        changes = [{"path": "name", "value": name}]
        return player.send({"type": "edit-character", "character": ada, "changes": changes})

    assert "already has a Bo" in rename("Bo").text
    answer = rename("Lurker")
    assert answer.is_success and "Lurker 2" not in answer.text + player.get("/log").text
    members = night.campaign.now.state.members
    assert members[ada].character.name == "Lurker"
    assert members[lurker].character.name == ("Lurker 2" if role == "ally" else "Lurker")
