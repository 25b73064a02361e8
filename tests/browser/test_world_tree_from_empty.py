"""World Tree from an empty campaign: a small book, a caster, a day, and what it taught her."""

import pytest
from playwright.sync_api import expect
from support.browsing import combatant, do, pick, settle, tap, throw, visit
from support.gathering import Served

WEAPONS = "Weapon\tSkill\tAttack\tBase Damage\tIncr.\tPrice\nStaff\tStaves\t+1\t4\t2\t3 coins"
SPELLS = """Name,Verb,Noun,Complexity,Damage,Healing,Targets
Knit,Healoc,Corpador,8,,power / 3,1
Ember,Creoc,Pyrador,5,1d6 + power / 10,,
"""


@pytest.fixture(autouse=True)
def empty(page, tmp_path):
    with Served(tmp_path / "empty.everyroll") as server:
        page.goto(server.link)
        yield


def fill(page, within, **fields):
    for label, value in fields.items():
        within.get_by_label(label.replace("_", " "), exact=True).first.fill(str(value))
        page.keyboard.press("Tab")
        settle(page)


def enter(page, opener, button, **fields):
    tap(page, page.locator(opener))
    fill(page, dialog := page.locator("#dialog"), **fields)
    tap(page, dialog.get_by_role("button", name=button))


def write_the_book(page):
    main, dialog = page.locator("main"), page.locator("#dialog")
    visit(page, "World Tree book")
    tap(page, page.locator("#new-species"))
    dialog.get_by_text("A natural weapon").click()
    fill(page, dialog, Name="Otterfolk", Modifiers="Memory 1, Defence 1", Its_name="Bite", Damage=3)
    tap(page, "Add it")
    expect(dialog.get_by_role("alert")).to_contain_text("Did you mean Defense?")
    fill(page, dialog, Modifiers="Memory 1, Defense 1")
    tap(page, "Add it")
    expect(page.locator("#species")).to_contain_text("Memory +1 · Defense +1 · Bite (damage 3)")
    enter(page, "#new-advantages", "Add it", Name="Devout", Modifiers="Faith 1", Points_it_costs=2)

    tap(page, page.locator("#paste-weapons"))
    dialog.get_by_label("Paste a table").fill(WEAPONS)
    expect(dialog).to_contain_text("Price: not read")
    tap(page, "Add 1 entry")
    tap(page, page.locator("#paste-spells"))
    file = {"name": "spells.csv", "mimeType": "text/csv", "buffer": SPELLS.encode()}
    dialog.locator("[type=file]").set_input_files(file)
    tap(page, "Add 2 entries")
    expect(page.locator("#spells li")).to_have_count(2)

    fill(page, main, Points_for_advantages=2, Points_for_attributes=5, Points_for_Arts=12)
    fill(page, page.locator("#costs"), Skills="score", Arts="2 * score")
    tap(page, "By cards")
    expect(page.locator("#order-is")).to_contain_text("drawing cards")


def build_wren(page):
    main = page.locator("main")
    page.get_by_role("button", name="World Tree character").click()
    page.wait_for_url("**/guide")
    fill(page, main, Name="Wren")
    tap(page, "Otterfolk")
    visit(page, "Next")
    tap(page, "Devout")
    expect(page.locator("#advantages-left")).to_have_text("0 left")
    visit(page, "Next")
    fill(page, main, Memory=2, Stamina=4)
    expect(page.locator("#row-attributes-Memory")).to_contain_text("3 with Otterfolk (+1)")
    expect(page.locator("#problems")).to_contain_text("take 6 points, and the group allows 5")
    tap(page, "Stamina: one less")
    expect(page.locator("#problems")).to_have_count(0)
    visit(page, "Next")
    tap(page, "Add the skill Staves")
    fill(page, main, Life_Base=4, Cley_Base=3, Staves=3, A_new_skill="staves")
    tap(page, page.locator("#new-skill button"))
    expect(page.locator("#toast")).to_contain_text("already has Staves, at 3")
    tap(page, "Dismiss")
    visit(page, "Next")
    fill(page, main, Healoc=4, Corpador=4, Creoc=2, Pyrador=2)
    visit(page, "Next")
    expect(page.get_by_role("button", name="Knit")).to_contain_text("their highest pattern is 11")
    tap(page, "Knit")
    visit(page, "Next")
    tap(page, "Staff")
    visit(page, "Finish")


def play_a_day(page):
    go, latest, wren = page.locator("#next"), page.locator("main .latest"), combatant(page, "Wren")
    visit(page, "Act at the table")
    throw(page, page.locator("#dawn"), 4)
    expect(wren).to_contain_text("Cley 8")
    do(page, "Cast")
    tap(page, page.get_by_label("Bind it for later"))
    fill(page, page.locator("main"), Its_trigger="When I am hurt")
    throw(page, go, 13)
    expect(latest).to_contain_text("Wren holds Knit, at Power 24")

    enter(page, "#quick-foe", "Add to the foes", Name="Eel", Attack=9, Defense=1, Life=5, Damage=9)
    visit(page, "Fight")
    throw(page, "Start the fight", 1, 51)
    expect(combatant(page, "Eel")).to_contain_text("A♠")
    throw(page, go, 5, 6)
    expect(wren.locator(".left")).to_have_text("12 / 21")
    tap(page, "Release Knit on Wren")
    expect(wren.locator(".left")).to_have_text("20 / 21")
    expect(wren).to_contain_text("Cley 7")
    expect(page.locator("#bound")).to_have_count(0)
    tap(page, "End turn")
    throw(page, go, 15, 2)
    tap(page, "Finish")


def spend_what_it_taught(page):
    visit(page, "World Tree")
    enter(page, "#award-experience", "Award", Points=10, What_for="The eel")
    enter(page, "#award-experience", "Award", Points=4, Only_for="staves")
    visit(page, "Characters")
    visit(page, "Wren")
    visit(page, "Experience")
    expect(page.locator("#gains")).to_contain_text("Attack Base with Staff4 → 5")
    expect(page.locator("#gains")).to_contain_text("To hit Defense Base 10 with Staff")
    tap(page, "Raise Staves to 4")
    pick(page, "Raise", "Healoc")
    expect(page.locator("#grid-gains")).to_contain_text("Healoc Corpador11 → 12")
    tap(page, "Raise Healoc to 5")
    expect(page.locator("#spending")).to_contain_text("costs 12 experience, and Wren has 0")
    expect(page.locator("#next")).to_be_disabled()
    expect(page.locator("#ledger tbody th")).to_have_text(
        ["Healoc raised to 5", "Staves raised to 4", "Awarded, for Staves", "The eel"]
    )
    visit(page, "Sheet")
    expect(page.locator("#problems")).to_have_count(0)
    visit(page, "Magic’s advisor")
    expect(page.locator("#way-calm")).to_contain_text("Likeliest")


def test_a_caster_is_built_plays_a_day_and_grows(page):
    write_the_book(page)
    build_wren(page)
    play_a_day(page)
    spend_what_it_taught(page)
