"""Whatever is typed stays as it is or is refused in plain words, and nothing is lost unasked."""

import json

import pytest

from everyroll.campaign.sheets.edits import Edit
from everyroll.content.changes import Change
from everyroll.engine.names import written

JOINED = ["می\u200cشود", "Ann 👩\u200d👩\u200d👧", "🏴\U000e0067\U000e0062\U000e007f"]
HALF = "Bad \ud83d half"


def lineup(name="Ambush", count=1):
    foes = [{"bestiary": "Quillback Heron", "count": count}]
    return {"game": "open-legend", "name": name, "foes": foes}


@pytest.mark.parametrize("name", JOINED)
def test_names_keep_their_joiners(group, name):
    group.join(name)
    group.gm.do({"type": "save-encounter", "encounter": lineup(name)})
    group.gm.do(Edit(hero := group.id_of("Ione Sarn"), (Change("name", name),)))
    for path in ("/seats", "/encounters", f"/characters/{hero}/export?format=json"):
        assert name in group.gm.ask("GET", group.gm.api + path).text
    assert name in group.gm.do({"type": "roll", "expression": f"d6 # {name}"})["summary"]
    assert written(name) == name


def test_joiners_alone_make_no_name_and_tell_no_two_seats_apart(group):
    assert [group.knock(name).status_code for name in ("\u200d", "G\u200dM")] == [422, 409]
    assert group.gm.post("/campaigns", name=JOINED[0]).is_success


@pytest.mark.usefixtures("unhurried")
def test_half_a_surrogate_pair_breaks_nothing(group):
    tree, gm = "Tolliver Ash", group.gm
    commands = [
        {"type": "world-tree.add-effect", "name": tree, "effect": HALF},
        {"type": "roll", "expression": f"d6 # {HALF}"},
        {"type": "save-encounter", "encounter": lineup(HALF)},
        {"type": "open-legend.call", "rollers": {HALF: HALF}, "label": HALF},
        {
            "type": "edit-character",
            "character": group.id_of(tree),
            "changes": [{"path": "skills/", "key": HALF, "value": 2}],
        },
    ]
    bodies = [("/commands", {"command": each}) for each in commands]
    bodies += [
        ("/notes", {"text": HALF}),
        ("/campaigns", {"name": HALF}),
        ("/commands", {HALF: HALF}),
    ]
    headers = {"Content-Type": "application/json"}
    found = [
        gm.ask("POST", gm.api + to, content=json.dumps(body), headers=headers)
        for to, body in bodies
    ]
    assert [answer.status_code for answer in found] == [200, 200, 200, 422, 200, 200, 422, 422]
    for path in ("", "/log", "/play/world-tree", "/encounters"):
        assert gm.page(path).is_success


@pytest.mark.parametrize(
    "path, query, said",
    [
        ("/odds", {"target": "1e3"}, "The target must be a whole number, not &#39;1e3&#39;."),
        ("/encounters", {"count": ""}, "The count must be a whole number, and is empty."),
        ("/bestiary", {"level": 0}, "The level must be at least 1, not &#39;0&#39;."),
        ("/print", {"paper": "a9"}, "The paper must be &#39;a4&#39; or &#39;letter&#39;"),
        ("/combatant", {}, "The game is missing."),
    ],
)
def test_a_page_refuses_in_plain_words(group, path, query, said):
    answer = group.gm.page(path, **query)
    assert (answer.status_code, said in answer.text, "Input should" in answer.text) == (
        422,
        True,
        False,
    )


def test_an_encounter_is_replaced_unasked_only_for_a_script(group):
    def save(count, **order):
        return group.gm.send({"type": "save-encounter", "encounter": lineup(count=count)}, **order)

    assert save(1, ask_first=True).is_success and save(1, ask_first=True).is_success
    file = group.gm.get("/encounter-file", name="Ambush").text
    assert save(2, ask_first=True).json()["confirm"] == "Replace it"
    assert group.campaign.now.state.encounters[-1].foes[0].count == 1
    assert save(2).is_success
    assert group.gm.upload("/encounter-file", file, ask_first=True).status_code == 409
    assert group.gm.upload("/encounter-file", file).is_success


def test_a_call_is_dropped_unasked_only_for_a_script(group):
    gm = group.gm
    call = {"type": "open-legend.call", "rollers": {"Ione Sarn": "Will"}, "label": "Fear"}
    for command in ({"type": "start-encounter", "encounter": lineup()}, {"type": "end-fight"}):
        gm.do(call, ask_first=True)
        assert "“Fear”" in gm.send(command, ask_first=True).json()["error"]
        gm.do(command)
    gm.do(call)
    gm.do({"type": "open-legend.roll", "roller": "Ione Sarn", "call": "call 1"}, ask_first=True)
    assert "call 1" not in group.campaign.now.state.choices


def test_a_simulation_stays_on_the_page_when_a_sheet_is_edited(group):
    query = {"game": "open-legend", "foe": "bestiary:Quillback Heron"}
    started = group.gm.post("/simulations", encounter=lineup(), fights=100_000).json()["id"]
    try:
        assert "has changed since" not in group.gm.page("/encounters", **query).text
        group.gm.do(Edit(group.id_of("Ione Sarn"), (Change("xp", 1),)))
        page = group.gm.page("/encounters", **query).text
        assert started in page and "has changed since" in page
    finally:
        group.app.state.simulations.close()
