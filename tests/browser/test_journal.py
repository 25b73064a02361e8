"""From an empty campaign, a scene is written, played from beside the table, and passed on."""

import os
import re

import pytest
from PIL import Image
from playwright.sync_api import expect
from support.browsing import settle, tap, visit
from support.gathering import Gathering

from everyroll.web.http.seating import seat_link

expect.set_options(timeout=30_000)
FOE = """Ford Troll (Level 1)
Attributes: Might 1
Defenses: Guard 5, Toughness 10, Resolve 10
HP: 2"""


@pytest.fixture
def group(table, unhurried):
    with Gathering(table.campaign) as gathering:
        yield gathering


def look(page, name):
    if folder := os.environ.get("SHOTS"):
        page.screenshot(path=f"{folder}/{name}.png")


@pytest.mark.sizes("desktop")
def test_a_scene_is_written_and_played(page, browser, group, tmp_path):
    encounter, hero = "Troll toll", "Wren Ashgrove"
    Image.linear_gradient("L").resize((600, 300)).save(art := tmp_path / "ford.png")
    page.goto(group.address + seat_link(group.campaign, group.gm.token))
    settle(page)
    look(page, "empty")
    tap(page, "Paste a stat block")
    page.get_by_label("Stat blocks").fill(FOE)
    tap(page, "Preview")
    tap(page, "Add it")
    group.gm.do({"type": "add-from-bestiary", "name": hero})
    ann, ben = group.join("Ann", group.id_of(hero)), group.join("Ben")
    visit(page, "Encounters")
    page.get_by_label("Add a foe").select_option(group.id_of("Ford Troll"))
    settle(page)
    page.get_by_label("The encounter’s name").fill(encounter)
    settle(page)
    tap(page, "Save")

    visit(page, "Journal")
    (note := tmp_path / "The mill.md").write_text("![[ford.png]]")
    page.get_by_label("Import notes").set_input_files([note, art])
    expect(page.locator("#contents")).to_contain_text("The mill")
    visit(page, "New page")
    page.get_by_label("Title").fill("The ford")
    scene = (
        f"> The river is loud.\n\nCrossing is Agility CR 18, or 2d6 damage. Then [[{encounter}]]."
    )
    page.get_by_label("Text").fill(scene)
    page.reload()
    expect(page.get_by_label("Text")).to_have_value(scene)
    page.get_by_label("Text").press("Control+End")
    page.get_by_label("Add a picture").set_input_files(art)
    settle(page)
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".prose .chances")).to_contain_text(hero)
    page.wait_for_load_state()
    settle(page)
    tap(page, "New clock")
    page.get_by_label("Name").fill("Cross the river")
    page.locator("dialog [name=roll]").fill("Agility CR 18")
    tap(page, "Start it")
    expect(page.locator(".clocks")).to_contain_text("to make it")
    look(page, "journal")
    for width in (320, 768, 1024, 1300, 1440):
        page.set_viewport_size({"width": width, "height": 900})
        settle(page)

    visit(page, "Open beside the table")
    beside = page.locator("#beside")
    call = beside.locator(".prose").get_by_role("button", name="Agility CR 18")
    tap(page, call)
    tap(page, "Roll for everyone in secret")
    assert "rolls Agility" in group.gm.get("/log").text
    assert "rolls Agility" not in ann.get("/log").text
    tap(page, call)
    look(page, "call")
    tap(page, "Ask them")
    assert "for Cross the river" in ann.log()[0]
    expect(page.locator("main").get_by_role("button", name=f"{hero} rolls Agility")).to_be_visible()
    tap(page, beside.locator(".picture").get_by_role("button", name="Show to"))
    tap(page, page.get_by_role("button", name="Ann", exact=True))
    assert "/journal/pictures/" not in ben.page().text

    with browser.new_context(viewport={"width": 390, "height": 844}) as context:
        phone = context.new_page()
        phone.goto(group.address + seat_link(group.campaign, ann.token))
        expect(phone.locator("#shown img")).to_have_js_property("naturalWidth", 600)
        tap(page, beside.locator("blockquote").get_by_role("button", name="Show everyone"))
        expect(phone.locator("#shown")).to_contain_text("The river is loud.")
        look(phone, "shown")
        tap(phone, "Put away")
        visit(phone, "Journal")
        expect(phone.locator("#contents li")).to_have_count(2)
        phone.get_by_label("Search the journal").fill("river")
        expect(phone.locator("#contents li")).to_have_count(1)
        visit(phone, "The river is loud")
        look(phone, "kept")

    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        screen = context.new_page()
        wall = group.join("Wall", role="screen")
        screen.goto(group.address + seat_link(group.campaign, wall.token))
        expect(screen.locator("#scene")).to_contain_text("The river is loud.")
        look(screen, "stage-words")
        tap(page, beside.locator(".picture").get_by_role("button", name="Show to"))
        tap(page, "The shared screen")
        expect(screen.locator("#scene img")).to_have_js_property("naturalWidth", 600)
        look(screen, "stage-picture")

    tap(page, beside.get_by_role("button", name=encounter))
    expect(page.locator("encounter-chance")).to_contain_text("%", timeout=120_000)
    page.get_by_role("button", name="Start this fight").click()
    page.get_by_role("button", name="Withdraw and start").click()
    expect(page.locator("#round")).to_contain_text("Round 1")
    expect(beside).to_contain_text("The river is loud.")
    page.wait_for_load_state()
    look(page, "fight")
    for _ in range(100):
        if group.campaign.now.state.fight.over:
            break
        tap(page, page.locator("#next"))
    tap(page, "Finish")

    visit(page, "Log")
    tap(page, "End the evening")
    page.get_by_role("button", name="End it").click()
    expect(page.locator("article .prose")).to_contain_text(re.compile("Foes beaten.*Troll", re.S))
    page.wait_for_load_state()
    assert "Foes beaten" not in ben.page().text
    tap(page, "Publish the recap")
    assert "Foes beaten" in ben.page().text

    with page.expect_download() as download:
        tap(page, "Export it all")
    download.value.save_as(zipped := tmp_path / download.value.suggested_filename)
    group.gm.post("/journal/pages/1", title="The mill", text="Burnt down", version=1)
    page.get_by_label("Import a zip").set_input_files(zipped)
    expect(page.get_by_label("Keep mine")).to_be_checked()
    page.get_by_label("Have both").check()
    look(page, "preview")
    tap(page, "Add the adventure")
    expect(page.locator("article h2")).to_have_text("The mill (2)")
    expect(page.locator("article img")).to_have_js_property("naturalWidth", 600)
    look(page, "imported")
