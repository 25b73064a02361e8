"""Two hundred NPCs are filed, a few enter a scene, and the evening is ended."""

import os
import re
from itertools import product

import pytest
from playwright.sync_api import expect
from support.browsing import combatant, settle, tap, visit

from everyroll.web.http.seating import seat_link

FIRST = ["Alder", "Bryn", "Corin", "Dessa", "Edda", "Fenn", "Garrow", "Hale", "Isolde", "Jory"]
LAST = ["Miller", "Reed", "Thatch", "Ferry", "Marsh", "Cole", "Wick", "Tanner", "Brook", "Stone"]


def look(page, name):
    if folder := os.environ.get("SHOTS"):
        page.screenshot(path=f"{folder}/{name}-{page.viewport_size['width']}.png")


def search(page, words):
    page.get_by_label("Search the cast").fill(words)
    settle(page)


@pytest.mark.usefixtures("unhurried")
def test_a_large_cast_is_filed_and_the_evening_is_ended(page, group, tmp_path):
    names = [" ".join(each).strip() for each in product(FIRST, LAST, ("", "the Younger"))]
    rows = ["Name,Level,HP,Agility", *(f"{name},1,12,3" for name in names)]
    (sheet := tmp_path / "town.csv").write_text("\n".join(rows))
    ann = group.join("Ann", group.id_of("Ione Sarn"))
    page.goto(group.address + seat_link(group.campaign, group.gm.token))
    visit(page, "Characters")
    look(page, "demo")
    page.locator("[data-upload=foes]").set_input_files(sheet)
    tap(page, "Add all 200")
    expect(page.locator("#toast")).to_contain_text("The 200 new foes wait outside the scene")
    page.locator("#foes-title").evaluate("title => title.scrollIntoView()")
    look(page, "crowd")

    search(page, "miller young")
    tap(page, "Change all 10")
    look(page, "all")
    page.get_by_label("A tag to add").fill("the mill")
    tap(page, page.get_by_role("button", name="Add", exact=True))
    tap(page, "Change all 10")
    tap(page, page.get_by_role("button", name="Neutral", exact=True))
    look(page, "found")
    search(page, "edda reed")
    tap(page, page.get_by_role("button", name="Role and tags of Edda Reed", exact=True))
    look(page, "filing")
    tap(page, page.get_by_role("button", name="Ally", exact=True))
    assert "Edda" not in ann.page().text + ann.get("/log").text
    tap(page, page.get_by_role("button", name="Edda Reed is in the scene"))

    visit(page, "Table")
    tap(page, "Who is here")
    tap(page, page.locator("dialog").get_by_role("button", name="Clear the scene"))
    page.get_by_label("A name or a tag").fill("The Mill")
    tap(page, "Bring in")
    tap(page, page.get_by_role("switch", name="Players see Bryn Miller the Younger"))
    expect(page.locator(".here > li")).to_have_count(11)
    look(page, "here")
    page.keyboard.press("Escape")
    look(page, "setup")
    page.goto(f"{group.address}{group.gm.home}/play/open-legend")
    settle(page)
    expect(page.locator(".combatant")).to_have_count(14)
    expect(combatant(page, "Edda Reed")).to_contain_text("Ally")
    look(page, "calm")
    seen = ann.page().text
    assert "Bryn Miller" in seen and "Alder" not in seen and "the mill" not in seen

    visit(page, "Table")
    page.get_by_text("Neutrals who join the foes").click()
    page.get_by_role("spinbutton", name="How many Bryn Miller the Younger").fill("1")
    tap(page, page.get_by_role("form", name="Open Legend").locator(".primary"))
    tap(page, "Late arrivals")
    page.get_by_label("Who", exact=True).select_option(label="Jory Stone")
    page.get_by_role("button", name="Bring in").scroll_into_view_if_needed()
    look(page, "arrivals")
    tap(page, "Bring in")
    group.gm.do({"type": "damage", "who": "Jory Stone", "amount": 12})

    visit(page, "Log")
    tap(page, "End the evening")
    look(page, "ending")
    page.get_by_role("button", name="End it").click()
    expect(page.locator("article .prose")).to_contain_text("Jory Stone fell")
    page.wait_for_load_state()
    look(page, "draft")
    tap(page, "Publish the recap")
    assert "Jory Stone fell" in ann.page().text
    group.gm.do({"type": "end-fight"})
    visit(page, "Log")
    page.get_by_text("1 evening").click()
    expect(page.locator("#whole-log h2")).to_have_text(["This evening", re.compile("Evening 1, ")])
    look(page, "log")
