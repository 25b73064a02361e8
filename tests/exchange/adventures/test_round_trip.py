"""Export and then import changes nothing. `ADVENTURES=200` tries more of them."""

import os
import random
from contextlib import closing
from dataclasses import replace
from uuid import uuid4

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from support import RULES, Table
from support.adventuring import exported, imported, png, prepared

from everyroll.campaign.cast.commands import Archive, LeaveScene, SetRole, SetTags
from everyroll.campaign.encounters.commands import SaveEncounter
from everyroll.campaign.encounters.lineups import FoePick, Lineup
from everyroll.campaign.map.drawing import DrawDoor, DrawWall, Paint, SetDoor, SetFog, SetLabel
from everyroll.campaign.map.making import AddMap, ShowMap
from everyroll.campaign.roster.packs import LoadPack
from everyroll.campaign.roster.portraits import SetPortrait
from everyroll.content import bestiary
from everyroll.content.demo import demo_characters, demo_packs
from everyroll.content.encounters import Assumptions, PlannedHazard
from everyroll.engine.grid.battle_map import BattleMap
from everyroll.engine.grid.floor import Door, blank, built_on
from everyroll.engine.grid.squares import name_of
from everyroll.engine.names import written
from everyroll.exchange.adventures.adventure import Adventure, Page
from everyroll.exchange.adventures.reading import read_adventure
from everyroll.exchange.adventures.writing import write_adventure
from everyroll.formats.archives import unzipped
from everyroll.formats.pictures import read_square
from everyroll.table.access.seats import GM
from everyroll.table.journal.clocks import Clock
from everyroll.table.journal.notes_files import keep_picture
from everyroll.table.journal.pages import checked_text, own_shelf
from everyroll.web.map import tiles

NAMES = [
    *("None", "null", "yes", "12", "a/b: c?", "../up", "CON", "Café", "竜の巣", "😀", ".hidden"),
    *("// x", "```", "- [x]", "#1", "O’Neil & <b>", "Goblin", "Goblin (2)", "x" * 80, "a\\b|c*"),
]
LINES = [
    *("> [!note] A callout", "---\ntags: x\n---", "![[lost.png]]", "[see](Other.md)", "%PDF"),
    *("no\u00a0break", "e\u0301", "trailing  ", "\ufeffmark", "a\u2028b\x85", "[[Goblin|it]]"),
    *("Agility CR 18", "", "\tindented", "`../pictures/x.webp`", f"![](picture:{'0' * 64})"),
]
HAZARDS = {
    "open-legend": [(0, "Resolve", ""), (4, "", ""), (None, "", "2d6")],
    "world-tree": [(0, "", "3"), (None, "", "1d6 + 2")],
}
HEROES = [character for side, character in demo_characters(RULES) if side == "party"]


def seated(path):
    table = Table(path)
    table.campaign.file.run("PRAGMA synchronous = OFF")
    return table, {table.add(hero, "party"): hero.game for hero in HEROES}


def prepare(table, heroes, rng):
    campaign, shades = table.campaign, iter(range(1_000))

    def maybe(chance=0.5):
        return rng.random() < chance

    def some(things):
        return rng.sample(list(things), rng.randint(0, min(len(things), 3)))

    def square():
        return name_of((rng.randrange(8), rng.randrange(6)))

    def point():
        return rng.choice([rng.randint(0, 8), rng.randint(0, 8_000) / 1_000]), rng.randint(0, 6)

    table.do(LoadPack(demo_packs(RULES)[0]))
    foes = {game: [] for game in RULES.games}
    creatures = [entry for entry in bestiary.entries(RULES) if entry.kind != "hero"]
    characters = [entry.character(RULES) for entry in rng.sample(creatures, 4)]
    characters += [character for side, character in demo_characters(RULES) if side == "foes"]
    for character, name in zip(characters, rng.sample(NAMES, len(characters)), strict=True):
        id = table.add(replace(character, name=name), "foes")
        if (role := rng.choice(["foe", "foe", "neutral", "ally"])) != "foe":
            table.do(SetRole((id,), role))
        foes[character.game] += [id] * (role != "ally")
        table.do(SetTags((id,), tuple(tag[:30] for tag in some(NAMES)), only=True))
        if maybe():
            table.do(rng.choice([LeaveScene, Archive])((id,)))
        if maybe():
            face = read_square(png(next(shades), mode=rng.choice(["RGB", "RGBA"])), "", side=512)
            table.do(SetPortrait(id, campaign.pictures.put(face.data, face.media_type)))
    for name in some(NAMES):
        picture = maybe() and tiles.keep(campaign.pictures, png(next(shades)), "")
        picture = picture and replace(picture, square=rng.uniform(1, 90), left=rng.uniform(-9, 9))
        # A Universal VTT file may leave a wall behind a door.
        shut = built_on(blank(9, 7), [(0, 0, 4_000, 0)], [Door((1_000, 0, 2_000, 0))])
        floor = shut if maybe() else blank(9, 7, "alternating")
        table.do(AddMap(BattleMap(floor, name=name, picture=picture or None)))
        table.do(Paint((f"{square()}:{square()}",), "difficult"))
        table.do(SetLabel(square(), rng.choice(NAMES)))
        if maybe():
            table.do(DrawWall((point(), (9, 7), point())))
            table.do(DrawDoor((9, 0, 9, 1))), table.do(SetDoor((9, 0, 9, 1)))
        if maybe():
            table.do(SetFog(True, (f"{square()}:{square()}", square())))
        table.do(ShowMap())
    for name in rng.sample(NAMES, 4):
        game, maps = rng.choice(list(foes)), table.state.maps
        map_id = rng.choice(maps).id if maps and maybe(0.8) else None
        party = [id for id, its in heroes.items() if its == game]
        named = next(entry.name for entry in creatures if entry.character(RULES).game == game)
        sources = [{"character": id} for id in some(foes[game])] + [{"bestiary": named}]
        picks = [
            FoePick(
                **source,
                count=(count := rng.randint(1, 3)),
                level=rng.choice([None, 3])
                if "bestiary" in source and game == "open-legend"
                else None,
                at=tuple(square() for _ in range(rng.randint(0, count) if map_id else 0)),
                round=rng.randint(1, 3) if place else 1,
                **{term: maybe() for term in ("surprised", "hidden", "group", "automatic")},
            )
            for place, source in enumerate(sources)
        ]
        lineup = Lineup(
            name=name,
            game=game,
            party=tuple(some(party)) or None,
            foes=tuple(picks),
            assumptions=Assumptions(rng.choice([None, 0, 30]), rng.randint(1, 3)),
            map=map_id,
            party_at={id: square() for id in some(party) if map_id},
            surprised=tuple(some(party)),
            hazards=tuple(
                PlannedHazard(each, *rng.choice(HAZARDS[game]), rng.randint(1, 2), maybe())
                for each in some(NAMES)
            ),
        )
        table.do(SaveEncounter(lineup))
    for title in rng.choices([*NAMES, "goblin", "Cafe\u0301"], k=8):
        shown = (keep_picture(campaign.file, png(next(shades)), "a.png") for _ in some(NAMES))
        lines = some(LINES) + [f"![{rng.choice(['', *NAMES])}](picture:{key})" for key in shown]
        campaign.pages.add(uuid4().hex, GM, own_shelf(GM), title, "\n".join(lines))
    for name in some(NAMES):
        marks = rng.randint(1, 20), rng.randint(1, 20)
        campaign.clocks.put(Clock(0, name, *marks, rng.choice(["", "Wits (Hard)"]), maybe()))


@pytest.mark.parametrize("seed", range(int(os.environ.get("ADVENTURES", "6"))))
def test_export_then_import_changes_nothing(tmp_path, seed):
    (tmp_path / "there").mkdir()
    (here, heroes), (there, _) = (
        seated(at / "a.everyroll") for at in (tmp_path, tmp_path / "there")
    )
    with closing(here.campaign), closing(there.campaign):
        prepare(here, heroes, random.Random(seed))
        before, data = prepared(here.campaign), exported(here.campaign)
        assert set(imported(there.campaign, data).values()) == {"new"}
        there.campaign.load()
        assert prepared(there.campaign) == before
        assert unzipped(exported(there.campaign), "") == unzipped(data, "")
        for campaign in (here.campaign, there.campaign):
            assert set(imported(campaign, data).values()) == {"same"}
            assert prepared(campaign) == before


@settings(max_examples=50)
@example("Inn", "> Rain.\n\nAgility CR 18")
@given(
    st.text(min_size=1, max_size=30).map(written).filter(bool),
    st.lists(st.text() | st.sampled_from(LINES)).map("\n".join).map(checked_text),
)
def test_any_page_reads_back(title, text):
    adventure = Adventure(name=title, pages={"pages/A page.md": Page(title, text)})
    assert read_adventure(write_adventure(adventure, RULES), "", RULES) == adventure
