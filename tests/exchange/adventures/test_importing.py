import re
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image
from support import ROOT, RULES
from support.adventuring import exported, imported, pages_of, png, prepared, zip_of

from everyroll.campaign.cast.commands import EnterScene
from everyroll.campaign.encounters.commands import StartEncounter
from everyroll.campaign.map.making import ChangeMap, RemoveMap, ShowMap
from everyroll.campaign.roster.commands import AddDemo, RemoveCharacter
from everyroll.engine.grid.squares import name_of
from everyroll.errors import InvalidInput, NotAllowed
from everyroll.exchange.adventures.reading import read_adventure
from everyroll.formats.archives import unzipped
from everyroll.table.access.seats import GM
from everyroll.table.instructions import Undo
from everyroll.table.journal import clocks

RAID = {
    "adventure.yaml": """adventure: The raid
creatures: [{file: creatures/guide.yaml, role: ally, tags: "None, Inn", portrait: face.png}]
clocks: [{name: Chase, successes: 3, failures: 2, roll: Agility CR 18}]""",
    "pages/Café.md": "![[face.png]] A [[Goblin]], [[Ambush|a fight]], [[Chase]] and [[The end]].",
    "pages/The end.md": "| [[Guide]] | [[Goblin]] |\n|-|-|",
    "creatures/guide.yaml": "game: open-legend\nname: Guide",
    "creatures/goblin.yaml": "game: open-legend\nname: Goblin\nkind: npc\nhit_points: 9",
    "maps/Yard.yaml": "rows: [......, ......]\npicture: ../face.png",
    "encounters/Ambush.yaml": """game: open-legend
map: ../maps/Yard.yaml
party: [{at: A1, surprised: true}, {hero: Dunstan Marl, at: A2}, {file: guide.yaml, at: B1}]
foes: [{file: ../creatures/goblin.yaml, at: F2}]""",
    "face.png": png(1),
}
SEQUEL = RAID | {
    "pages/Café.md": "Again a [[Goblin]], in [[ambush]].\n\n| [[Goblin]] |\n|-|",
    "creatures/goblin.yaml": "game: open-legend\nname: Goblin\nkind: npc\nhit_points: 30",
    "maps/Yard.yaml": "rows: [.~~~.., ......]",
}


def read(files):
    return read_adventure(unzipped(zip_of(files), "it.zip"), "it.zip", RULES)


def member(table, name):
    return next(m for m in table.state.members.values() if m.character.name == name)


def goblin_of(table, encounter):
    (lineup,) = (each for each in table.state.encounters if each.name == encounter)
    return table.state.members[lineup.foes[0].character].character.stated["hit_points"]


def on_a_mac(files):
    """Archive Utility writes UTF-8 with loose accents, and does not say so."""
    moved = {f"Raid/{path}".replace("é", "e\u0301"): data for path, data in files.items()}
    moved |= {"__MACOSX/Raid/pages/._The end.md": b"\0\5\26\7", "Raid/.DS_Store": b"\0"}
    return zip_of({path.replace("\u0301", "@@"): data for path, data in moved.items()}).replace(
        b"Cafe@@", "Cafe\u0301".encode()
    )


def in_notepad(data):
    return data.replace("\n", "\r\n").encode("utf-16") if isinstance(data, str) else data


@pytest.mark.parametrize(
    "data",
    [
        zip_of({"Downloads/": "", **{f"Downloads/Raid v2/{p}": d for p, d in RAID.items()}}),
        zip_of({"Raid\\" + path.replace("/", "\\"): data for path, data in RAID.items()}),
        zip_of({path.replace("é", "@"): data for path, data in RAID.items()}).replace(
            b"Caf@", "Café".encode("cp437")
        ),
        zip_of({f"./{path}": data for path, data in RAID.items()} | {"Thumbs.db": ""}, 0),
        zip_of({path: in_notepad(data) for path, data in RAID.items()}),
        zip_of({path.replace("face.png", "art/Face.PNG"): data for path, data in RAID.items()}),
        zip_of(RAID | {".obsidian/app.json": "{}", ".trash/Old.md": "Gone"}),
        on_a_mac(RAID),
    ],
    ids=["wrapped", "backslashes", "cp437", "dots", "notepad", "moved", "obsidian", "mac"],
)
def test_a_zip_as_people_make_it_reads_like_a_clean_one(data):
    clean = read(RAID)
    assert [page.title for page in clean.pages.values()] == ["Café", "The end"]
    assert clean.creatures["creatures/guide.yaml"].listing.tags == ("None", "Inn")
    assert read_adventure(unzipped(data, "it.zip"), "it.zip", RULES) == clean


def test_a_vault_of_notes_needs_no_list():
    vault = read(
        {
            "Vault/Act 10/Notes.md": "![[map (1).png|The mill]] ![Old|300](../art/map%20(1).png)",
            "Vault/Act 2/Notes.md": '[Back](../Start%20here.md#Top) ![](<art/map (1).png> "Mill")',
            "Vault/Start here.md": "[[Act 2/Notes]] ![[Lost.png]] [Site](https://example.com/a.md)",
            "Vault/art/map (1).png": png(1),
            "Vault/maps/leaflet.json": "[1]",
            "Vault/rules.pdf": "%PDF",
            "Vault/.obsidian/app.json": "{}",
        }
    )
    (key,) = vault.pictures
    assert (vault.name, vault.left_out) == ("Vault", ("maps/leaflet.json", "rules.pdf"))
    assert [(page.title, page.text) for page in vault.pages.values()] == [
        ("Start here", "[[Act 2/Notes]] ![[Lost.png]] [Site](https://example.com/a.md)"),
        ("Act 2/Notes", f"[[Start here|Back]] ![](picture:{key})"),
        ("Act 10/Notes", f"![The mill](picture:{key}) ![Old](picture:{key})"),
    ]


def test_only_a_webp_with_nothing_but_its_pixels_is_kept_as_it_is():
    def kept(data):
        return next(iter(read({"A.md": "![[a.webp]]", "a.webp": data}).pictures.values()))

    def webp(size=(9, 9), **more):
        Image.effect_noise(size, 50).convert("RGB").save(out := BytesIO(), "WEBP", **more)
        return out.getvalue()

    plain = webp()
    assert kept(plain) == plain
    for data in (webp(exif=b"Exif\0\0Zqhome"), webp(xmp=b"Zqhome"), plain + b"Zqhome"):
        assert b"Zqhome" in data and b"Zqhome" not in kept(data)
    assert Image.open(BytesIO(kept(webp((4_800, 2))))).width == 2_400


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"pages/Zed.md": "x" * 50_001}, "pages/Zed.md: A page has at most 50,000"),
        ({"face.png": png(1)[:50]}, "face.png is damaged"),
        ({"creatures/goblin.yaml": "game: open-legend\nmight: ["}, "goblin.yaml, line 2"),
        ({"creatures/twin.yaml": RAID["creatures/goblin.yaml"]}, "twin.yaml have one name"),
        ({"maps/Yard.yaml": "rows: [..]"}, "Ambush.yaml, line 4: F2 is off the map"),
        ({"maps/Yard.yaml": "rows: [..]\npicture: /etc/a.png"}, "has no file '/etc/a.png'"),
        ({"maps/Yard.yaml": "file: ../../a.dd2vtt"}, "cannot be opened from here"),
        ({"maps/Yard.yaml": "rows: [..]\npicture: face.png\nsquare: nan"}, "at least 1 pixel"),
        ({"encounters/Z.yaml": "game: open-legend\nfoes: [{bestiary: Zq}]"}, "encounters/Z.yaml"),
        ({"encounters/Z.yaml": "game: open-legend\nfoes: [{file: guide.yaml}]"}, "Z.yaml: Guide"),
        ({"adventure.yaml": "format: 2\nchapters: 3"}, "a newer Everyroll"),
        ({"adventure.yaml": "pages: [Lost.md]"}, "line 1: the zip has no file 'Lost.md'"),
    ],
)
def test_a_fault_is_named_and_nothing_goes_in(table, change, said):
    before = table.path.read_bytes()
    with pytest.raises(InvalidInput, match=said):
        imported(table.campaign, RAID | change)
    assert table.path.read_bytes() == before


def test_a_refusal_at_the_very_end_leaves_nothing_behind(table, monkeypatch):
    campaign, before = table.campaign, prepared(table.campaign)
    assert campaign.pages.search(GM, "goblin") == []
    with monkeypatch.context() as patch, pytest.raises(InvalidInput, match="at most 0 clocks"):
        patch.setattr(clocks, "MOST_CLOCKS", 0)
        imported(campaign, RAID)
    assert (prepared(campaign), campaign.pages.search(GM, "goblin")) == (before, [])
    assert set(imported(campaign, RAID).values()) == {"new"}
    assert len(campaign.pages.search(GM, "goblin")) == 2


def test_a_clash_needs_a_choice_and_keeping_mine_changes_nothing(table):
    imported(table.campaign, RAID)
    before = prepared(table.campaign)
    with pytest.raises(NotAllowed, match="its own Café, Goblin and Yard"):
        imported(table.campaign, SEQUEL)
    imported(table.campaign, SEQUEL, "keep")
    assert prepared(table.campaign) == before


def test_replacing_keeps_ids_and_earlier_versions(table):
    imported(table.campaign, RAID)
    table.do(ShowMap("Yard"))
    ids, (first, _) = list(table.state.members), pages_of(table.campaign)
    imported(table.campaign, SEQUEL, "replace")
    assert (list(table.state.members), goblin_of(table, "Ambush")) == (ids, 30)
    (yard,), (ambush,) = table.state.maps, table.state.encounters
    assert (ambush.map, yard.floor.rows[0], yard.picture) == (yard.id, ".~~~..", None)
    page = table.campaign.pages.get(GM, 1)
    assert (page.text, table.campaign.pages.as_of(page, 1).text) == (
        SEQUEL["pages/Café.md"],
        first[1],
    )
    table.do(Undo())
    assert goblin_of(table, "Ambush") == 9


def test_having_both_leads_the_links_to_the_copies_and_is_done_once(table):
    imported(table.campaign, RAID)
    mine, found = pages_of(table.campaign), imported(table.campaign, SEQUEL, "both")
    copies = [name for name in found if found[name] == "differs"]
    assert copies == ["Café (2)", "Ambush (2)", "Goblin (2)", "Yard (2)"]
    assert (goblin_of(table, "Ambush"), goblin_of(table, "Ambush (2)")) == (9, 30)
    text = "Again a [[Goblin (2)|Goblin]], in [[Ambush (2)|ambush]].\n\n"
    text += "| [[Goblin (2)\\|Goblin]] |\n|-|"
    assert pages_of(table.campaign) == [*mine, ("Café (2)", text)]
    for files in (SEQUEL, RAID):
        assert set(imported(table.campaign, files).values()) == {"same"}


def test_an_import_that_was_undone_comes_back_without_a_second_set_of_pages(table):
    imported(table.campaign, RAID)
    table.do(Undo())
    found = imported(table.campaign, RAID)
    assert (found["Café"], found["Goblin"], len(pages_of(table.campaign))) == ("same", "new", 2)


def test_a_hero_is_never_replaced_by_an_ally(table):
    hero = replace(read(RAID).creatures["creatures/guide.yaml"].character, description="Mine")
    id = table.add(hero, "party")
    assert imported(table.campaign, RAID, "replace")["Guide (2)"] == "new"
    assert table.state.members[id].character == hero
    assert set(imported(table.campaign, RAID).values()) == {"same"}


def test_heroes_who_join_later_stand_where_the_adventure_puts_the_party(table):
    imported(table.campaign, RAID)
    table.do(AddDemo()), table.do(EnterScene((member(table, "Guide").id,)))
    assert set(imported(table.campaign, RAID).values()) == {"same"}
    table.do(StartEncounter("Ambush"))
    at = {name: name_of(token.at) for name, token in table.fight.map.tokens.items()}
    assert at.items() >= {"Hesper Quill": "A1", "Dunstan Marl": "A2", "Guide": "B1"}.items()
    everyone = table.fight.combatants.values()
    caught = [c.name for c in everyone if "Surprised" in (k.name for k in c.character.conditions)]
    assert caught == ["Hesper Quill"]


def test_a_part_has_only_what_it_leads_to(table):
    table.do(AddDemo(encounters=True))
    imported(table.campaign, RAID | {"pages/Aside.md": "[[Café]]"})

    def files(**part):
        return {
            path.rpartition("-")[0] if "pictures" in path else path
            for path in unzipped(exported(table.campaign, **part), "")
        }

    fight = {"adventure.yaml", "creatures/goblin.yaml", "creatures/guide.yaml", "maps/yard.yaml"}
    fight |= {"encounters/ambush.yaml", "pictures/guide", "pictures/yard"}
    assert files(encounter="ambush") == fight
    first = table.campaign.pages.named(GM, "Café")
    assert files(page=first) == fight | {"pages/Café.md", "pages/The end.md", "pictures/café"}
    assert b"Chase" in unzipped(exported(table.campaign, page=first), "")["adventure.yaml"]
    assert not any("dunstan" in path for path in files())


@pytest.mark.parametrize("loss", ["foe", "squares", "map"])
def test_an_encounter_that_has_lost_something_still_goes_out_and_in(table, loss):
    foes = "game: open-legend\nmap: Yard.yaml\nfoes:\n- {file: goblin.yaml, at: F2}\n"
    imported(
        table.campaign,
        RAID | {"encounters/Ambush.yaml": foes + "- {bestiary: Kiln Boar, round: 2}"},
    )
    table.do(ShowMap("Yard"))
    gone = {"foe": RemoveCharacter(member(table, "Goblin").id), "map": RemoveMap("Yard")}
    table.do(gone.get(loss, ChangeMap(width=3)))
    data = exported(table.campaign)
    (lineup,) = read_adventure(unzipped(data, ""), "", RULES).encounters.values()
    assert [(pick.round, pick.at) for pick in lineup.foes] == [(1, ()), (2, ())][
        : 1 + (loss != "foe")
    ]
    imported(table.campaign, data, "replace")


def test_the_manuals_example_imports(table):
    manual = (ROOT / "docs" / "reference" / "adventure-zip.md").read_text("utf-8")
    files = dict(re.findall(r"```yaml\n# (\S+)\n(.*?)```", manual, re.DOTALL))
    files |= {"pages/The ford.md": "", "pictures/ford.png": png(1)}
    imported(table.campaign, files | {"creatures/troll.yaml": "game: open-legend"})
    (ambush,), (ford,) = table.state.encounters, table.state.maps
    assert (ambush.map, ambush.hazards[0].name, ford.picture.square) == (ford.id, "The current", 2)
