import re

import pytest
from playwright.sync_api import expect
from support import ROOT
from support.browsing import settle, tap, visit
from support.gathering import Served

PACK = ROOT / "src/everyroll/games/open_legend/data/starters/pack.yaml"


@pytest.fixture
def server(page, tmp_path):
    with Served(tmp_path / "new.everyroll") as server:
        page.goto(server.link)
        yield server


def press(page, name):
    tap(page, page.get_by_role("button", name=name, exact=True))


def leave_by(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).click()
    settle(page)


def step(page, name):
    with page.expect_navigation():
        page.get_by_role("navigation", name="Steps").get_by_role("link", name=name).click()
    settle(page)


def pick(page, label, option):
    page.get_by_label(label, exact=isinstance(label, str)).first.select_option(option)
    settle(page)


def upload(page, tmp_path, text):
    (file := tmp_path / "upload.yaml").write_text(text, "utf-8")
    page.locator("[type=file]").first.set_input_files(file)
    settle(page)


def test_build_a_hero_from_nothing_level_up_and_roll(page, server):
    leave_by(page, "Build a hero")
    page.get_by_label("Name", exact=True).fill("Wren")
    page.get_by_label("Archetype").fill("Scout")
    visit(page, "Next: Attributes")

    expect(page.locator("h1")).to_have_text("Wren")
    scores = {"Agility": 5, "Perception": 4, "Fortitude": 3, "Will": 2, "Might": 2, "Presence": 2}
    for name, score in scores.items():
        press(page, f"Give {name} {score}")
    expect(page.locator("#attribute-left")).to_have_text("0 left")
    expect(page.locator("#placing")).to_contain_text("All are placed.")
    expect(page.locator(".status .number")).to_have_text(["24", "17", "15", "14"])
    tap(page, page.locator(".row", has_text="Agility"))
    expect(page.locator("#dialog tr").nth(4)).to_contain_text(re.compile("2d6.*Blinded", re.S))
    page.keyboard.press("Escape")
    visit(page, "Next: Defenses")
    visit(page, "Next: Feats")

    pick(page, re.compile("Attack Specialization: a weapon"), "Longbow")
    press(page, "Take Attack Specialization")
    press(page, "Take Tough as Nails")
    page.get_by_label("Find a feat").fill("death blow")
    expect(page.locator("#locked-found .harm")).to_have_text(
        "Needs Agility 6; and Lethal Strike I; and 2 more feat points."
    )
    visit(page, "Next: Equipment")

    press(page, "Add Longbow")
    tap(page, page.get_by_label("Armor", exact=True))
    press(page, "Add Chainmail")
    page.get_by_label("Plain gear", exact=True).fill("Torch x3")
    press(page, "Add plain gear")
    expect(page.locator("#allowance")).to_have_text("2 so far")
    expect(page.locator("#carried .row b")).to_have_text(["Longbow", "Chainmail", "Torch × 3"])
    visit(page, "Next: Perks and flaws")

    page.get_by_label("Find a perk").fill("lucky")
    press(page, "Take Lucky")
    visit(page, "Next: Attacks and boons")
    press(page, "Prefer Longbow")
    press(page, "Prefer Heal")
    visit(page, "Finish")

    expect(page.locator("#problems")).to_have_count(0)
    expect(page.locator(".tile b").first).to_have_text("19")
    expect(page.locator(".health .number")).to_have_text("29 / 29")
    for _ in range(6):
        press(page, "Gain 1 XP")
    expect(page.locator("#toast")).to_contain_text("level 3, 3 attribute points, 1 feat point")
    expect(page.locator("#to-spend")).to_contain_text("Scores can reach 6")
    visit(page, "18 attribute points")
    press(page, "Agility: one more")
    expect(page.locator("#attribute-left")).to_have_text("12 left")
    step(page, "Feats")
    press(page, "Raise to Attack Specialization II (Longbow)")
    visit(page, "Sheet")

    tap(page, page.locator("#roll-Agility"))
    expect(page.locator(".result")).to_contain_text(re.compile("rolls Agility.*Agility 6", re.S))
    assert page.locator(".result .d8").count() >= 2
    tap(page, page.locator(".row[data-stamp]", has_text="Longbow").first)
    expect(page.locator(".result")).to_contain_text(re.compile("advantage 2.*Hits a Guard", re.S))
    expect(page.locator(".result .dropped")).to_have_count(2)
    press(page, "Dismiss")
    tap(page, page.locator(".row[data-stamp]", has_text="Heal"))
    expect(page.locator(".result")).to_contain_text(re.compile(r"Heal [12] \(CR 1[24]\)"))

    visit(page, "Characters")
    visit(page, "Builds")
    expect(page.get_by_role("region", name="Wren")).to_contain_text(
        re.compile("Legal.*Level 3.*Scout.*Agility 6.*Lucky", re.S)
    )


def test_nothing_half_typed_is_lost(page, server):
    leave_by(page, "Build a hero")
    page.get_by_label("Player", exact=True).fill("Sam")
    page.get_by_role("textbox", name="Description").press_sequentially("Tall, with a sc", delay=20)
    settle(page)
    expect(page.get_by_role("textbox", name="Description")).to_be_focused()
    page.reload()
    settle(page)
    expect(page.get_by_role("textbox", name="Description")).to_have_value("Tall, with a sc")
    expect(page.get_by_label("Player", exact=True)).to_have_value("Sam")

    step(page, "Feats")
    page.get_by_label("Knowledge: a subject").fill("Herb")
    press(page, "Take Climbing")
    page.reload()
    expect(page.get_by_label("Knowledge: a subject")).to_have_value("Herb")

    step(page, "Equipment")
    visit(page, "Build a weapon")
    page.get_by_label("Name", exact=True).press_sequentially("Ember Bo", delay=20)
    page.reload()
    expect(page.get_by_label("Name", exact=True)).to_have_value("Ember Bo")
    visit(page, "Sheet")
    expect(page.locator(".lead")).to_have_text("Tall, with a sc")


def test_quick_taps_all_count_and_a_number_set_by_hand_is_marked(page, server):
    leave_by(page, "Build a hero")
    step(page, "Attributes")
    tap(page, page.get_by_label("Point buy"))
    page.get_by_role("button", name="Might: one more").click(click_count=6)
    settle(page)
    expect(page.locator("#attribute-left")).to_have_text("19 left")
    expect(page.locator("#problems")).to_contain_text("Might is 6; level 1 allows 5.")
    expect(page.locator(".attribute", has_text="Might")).to_contain_text("Level 1 allows 5")
    expect(page.get_by_role("button", name="1 problem")).to_be_in_viewport()
    step(page, "Defenses")
    page.get_by_text("set a number by hand").click()
    page.get_by_label("Guard").fill("21")
    visit(page, "Sheet")
    tap(page, "Guard 21 by hand")
    expect(page.locator("#dialog")).to_contain_text("The rules would give 16")


def test_build_an_item_buy_it_and_pass_it_on(page, server, tmp_path):
    upload(page, tmp_path, "{game: open-legend, name: Bo}")
    visit(page, "Characters")
    upload(page, tmp_path, "{game: open-legend, name: Ada, wealth: 2}")
    visit(page, "Ada")
    visit(page, "Add or buy")
    visit(page, "Build a weapon")
    page.get_by_label("Name", exact=True).fill("Nettle Darts")
    page.get_by_label("Quantity").fill("3")
    tap(page, page.get_by_label("Augmenting"))
    pick(page, "Grants", "Stunned")
    pick(page, "At the score or power level", "6")
    expect(page.locator("#built")).to_contain_text("so it must be Expendable")
    tap(page, page.get_by_label("Expendable"))
    expect(page.locator("#built")).to_contain_text(re.compile("Wealth level 3.*falls by 1", re.S))
    leave_by(page, "Buy it")
    expect(page.get_by_label("Wealth", exact=True)).to_have_value("1")

    for button in ("Give", "Drop"):
        tap(page, page.locator("#carried .row"))
        press(page, button)
    visit(page, "Characters")
    visit(page, re.compile(r"^Bo\b"))
    press(page, "Take Nettle Darts")
    expect(page.locator(".row b", has_text="Nettle")).to_have_text("Nettle Darts × 2")
    expect(page.locator("#ground")).to_have_count(0)


def test_a_companion_and_a_form(page, server, tmp_path):
    keys = "attributes: {will: 2}, feats: [Companion, Alternate Form]"
    upload(page, tmp_path, f"{{game: open-legend, name: Ada, {keys}}}")
    visit(page, "Characters")
    visit(page, "Ada")
    visit(page, "Edit feats")
    press(page, "Add the companion")
    press(page, "Add the form")
    visit(page, "Build Form 1")
    page.get_by_label("Name", exact=True).fill("Bear")
    step(page, "Attributes")
    expect(page.locator("#attribute-left")).to_have_text("20 left")
    page.get_by_label("Fortitude", exact=True).fill("4")
    visit(page, "Sheet")
    expect(page.locator(".health .number")).to_have_text("14 / 14")
    press(page, "Bear")
    expect(page.locator(".health .number")).to_have_text("18 / 18")
    visit(page, "Companion 1")
    expect(page.locator("#to-spend")).to_contain_text("24 attribute points")


def test_make_a_foe_and_duplicate_it(page, server):
    visit(page, "Make a foe")
    page.get_by_label("Name").fill("Troll")
    tap(page, page.get_by_label("Boss", exact=True))
    press(page, "Level: one more")
    press(page, "Level: one more")
    tap(page, page.locator("#primary-Might"))
    pick(page, re.compile("^Weapon"), "Club")
    leave_by(page, "Add this foe")
    expect(page.locator(".health .number")).to_have_text("60 / 60")
    expect(page.locator(".row[data-stamp]").first).to_contain_text("Might 7 vs Guard · advantage 2")
    visit(page, "Characters")
    press(page, "Duplicate Troll")
    expect(page.locator(".roster .name")).to_have_text(["Troll", "Troll 2"])


def test_a_pack_is_loaded_and_found_by_the_search_box(page, server, tmp_path):
    visit(page, "Characters")
    visit(page, "Packs")
    text = PACK.read_text("utf-8").replace("$name", "Fens")
    upload(page, tmp_path, text.replace("stat: speed", "stat: sped"))
    expect(page.locator("#toast")).to_contain_text("line 16: Unknown stat 'sped'")
    upload(page, tmp_path, text)
    expect(page.locator("main h2").first).to_contain_text("Fens 1 feat, 1 bane")
    for link, words, first in (("Log", "bog wlaker", "Bog Walker"), ("Odds", "triumf", "Triumph")):
        visit(page, link)
        page.get_by_label("Look up a rule").fill(words)
        expect(page.locator("#looked-up h2").first).to_contain_text(first)
    page.keyboard.press("Enter")
    expect(page.locator("#found h2").first).to_contain_text("Triumph")


def open_sheet(page, tmp_path, keys):
    upload(page, tmp_path, f"{{game: open-legend, name: Ada, {keys}}}")
    visit(page, "Characters")
    visit(page, "Ada")


def overlap(first, second):
    a, b = first.bounding_box(), second.bounding_box()
    return all(
        a[p] < b[p] + b[s] and b[p] < a[p] + a[s] for p, s in (("x", "width"), ("y", "height"))
    )


def test_a_potion_heals_and_a_roll_leads_to_the_table(page, server, tmp_path):
    keys = "attributes: {creation: 3}, damage: 9, items: Potion of Minor Healing x2"
    open_sheet(page, tmp_path, keys)
    tap(page, page.locator(".row[data-stamp]", has_text="Heal"))
    expect(page.locator(".result")).to_contain_text("This only rolls")
    expect(page.locator(".health .number")).to_have_text("1 / 10")
    page.locator("#roll-Might").focus()
    for _ in range(12):
        page.keyboard.press("Tab")
        page.evaluate("new Promise(requestAnimationFrame)")
        assert not overlap(page.locator(":focus"), page.locator(".result"))
    page.keyboard.press("Escape")
    expect(page.locator(".result")).to_be_hidden()

    press(page, "Use Potion of Minor Healing: Heal")
    expect(page.locator(".health .number")).not_to_have_text("1 / 10")
    expect(page.locator("#doses b")).to_have_text("Potion of Minor Healing")
    tap(page, page.locator(".row[data-stamp]", has_text="Regeneration"))
    visit(page, "Do it at the table")
    expect(page.locator("[name=boon]")).to_have_value("Regeneration")


def test_rows_stay_under_the_finger_and_the_focus_stays_near(page, server, tmp_path):
    open_sheet(page, tmp_path, "wealth: 2")
    visit(page, "Add or buy")
    for name in ("Add Club", "Add Dagger", "Add Longbow"):
        button = page.get_by_role("button", name=name, exact=True)
        button.evaluate("button => button.scrollIntoView({block: 'center'})")
        before = button.bounding_box()["y"]
        tap(page, button)
        assert button.bounding_box()["y"] == pytest.approx(before, abs=1)
    assert not overlap(page.locator("#toast"), page.locator(".status"))
    assert not overlap(page.locator("#toast"), page.locator("#onward"))

    step(page, "Feats")
    for name, section in (
        ("Take Climbing", "#open"),
        ("Take Swimming", "#open"),
        ("Remove Swimming", "#taken"),
    ):
        page.get_by_role("button", name=name, exact=True).press("Enter")
        settle(page)
        expect(page.locator(f"{section} :focus")).to_have_count(1)
    step(page, "Describe")
    page.get_by_label("Player", exact=True).focus()
    expect(page.locator("label:has(:focus)")).to_have_css("outline-style", "none")
