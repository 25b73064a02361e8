"""World Tree: a day at the table with scripted dice, and making what a group plays with."""

import pytest
from playwright.sync_api import expect
from support.browsing import aim, combatant, do, pick, settle, tap, throw, visit
from support.gathering import Served

SENNET, TOLLIVER, BORER, BANDIT = "Sennet Vaile", "Tolliver Ash", "Bark Borer", "Branch Bandit"


@pytest.fixture(autouse=True)
def demo(page, tmp_path):
    with Served(tmp_path / "demo.everyroll", demo=True) as server:
        page.goto(server.link)
        yield


def enter(page, button, **fields):
    dialog = page.locator("#dialog")
    for label, value in fields.items():
        dialog.get_by_label(label, exact=True).fill(str(value))
    tap(page, dialog.get_by_role("button", name=button))
    expect(dialog).to_be_hidden()


@pytest.mark.sizes("desktop")
def test_a_day_from_dawn_to_meditation(page):
    turn, latest, go = page.locator("h1"), page.locator("main .latest"), page.locator("#next")
    sennet, tolliver, bandit = (combatant(page, name) for name in (SENNET, TOLLIVER, BANDIT))

    visit(page, "World Tree")
    throw(page, page.locator("#dawn"), 2, 4, 1)
    expect(sennet).to_contain_text("Cley 5")
    expect(tolliver).to_contain_text("Cley 10")

    pick(page, "Acting as", SENNET)
    pick(page, "Attribute", "Charisma")
    pick(page, "Skill", "Etiquette")
    tap(page, "Routine")
    throw(page, go, 1, 1)
    expect(latest.locator(".verdict .tag")).to_have_text(["Failure", "Botch"])
    expect(latest.locator(".total")).to_have_text("9")

    visit(page, "Fight")
    tap(page, "Start the fight")
    expect(turn).to_have_text(f"{SENNET}’s turn")
    aim(page, BORER)
    throw(page, go, 20, 5, 4)
    expect(latest).to_contain_text("Triumph 3, damage 14")
    throw(page, "Deep cut", 3)
    expect(combatant(page, BORER)).to_contain_text("Incapacitated")
    tap(page, "End turn")

    do(page, "Cast")
    tap(page, page.get_by_role("radio", name="Splinter Volley"))
    throw(page, go, 10)
    expect(page.locator("#resisting-spell h2")).to_contain_text("Power 25")
    throw(page, "Resist with no cley", 3, 4)
    expect(bandit.locator(".left")).to_have_text("7 / 15")
    expect(tolliver).to_contain_text("Cley 9")
    tap(page, "End turn")

    expect(turn).to_have_text(f"{BANDIT}’s turn")
    aim(page, SENNET)
    throw(page, go, 20, 20, 19, 2)
    tap(page, "Skip")
    expect(sennet.locator(".left")).to_have_text("1 / 21")
    tap(page, "End turn")

    # Badly Hurt, so with Trouble 6.
    expect(page.locator(".acting")).to_contain_text("Trouble 6")
    tap(page, "End turn")
    do(page, "Improvise")
    tap(page, page.locator("#spell-effect summary"))
    page.get_by_role("textbox", name="Damage").fill("2d6")
    settle(page)
    aim(page, BANDIT)
    throw(page, go, 2, 15, 16, 5, 6)
    expect(page.locator("#resisting-spell h2")).to_contain_text("Power 27")
    throw(page, "Resist with 1 cley", 12, 14)
    expect(latest.locator(".verdict").last).to_contain_text("Success")
    expect(bandit.locator(".left")).to_have_text("7 / 15")
    expect(bandit).to_contain_text("Cley 2")
    expect(tolliver).to_contain_text("Cley 7")
    tap(page, "End turn")

    throw(page, go, 12, 3)
    expect(page.get_by_role("alert").filter(has_text="is dying")).to_contain_text(SENNET)
    tap(page, "End turn")

    expect(turn).to_have_text(f"{TOLLIVER}’s turn")
    do(page, "Cast")
    tap(page, page.get_by_role("radio", name="Knit the Flesh"))
    expect(page.get_by_role("radio", name=SENNET)).to_be_checked()
    throw(page, go, 19)
    expect(page.locator(".dying")).to_have_count(0)
    expect(sennet.locator(".left")).to_have_text("3 / 21")
    expect(sennet).to_contain_text("Trouble 12")

    tap(page, bandit.locator(".summary"))
    page.get_by_text("Order, flight and sides").click()
    tap(page, "Surrender")
    expect(turn).to_have_text("The party wins")
    tap(page, "Finish")

    visit(page, "World Tree")
    pick(page, "Acting as", TOLLIVER)
    do(page, "Meditate")
    tap(page, "Cley to regain: one more")
    expect(page.locator(".outlook")).to_contain_text("Expected time")
    # The targets are 20 and then 22.
    throw(page, go, 12, 13, 14)
    expect(latest).to_contain_text("regains 2 cley in 45 minutes, and has 8")


def test_a_new_character_takes_from_the_book_and_meets_a_quick_foe(page):
    visit(page, "Characters")
    visit(page, "Book")
    tap(page, page.locator("#new-weapons"))
    enter(page, "Add it", Name="Boathook", Skill="Polearms", Attack=1, Damage=5, Increment=2)
    tap(page, page.locator("#new-spells"))
    for art in ("Creoc", "Pyrador"):
        page.get_by_label(art).check()
    enter(page, "Add it", Name="Ember", Complexity=5, Damage="1d6")

    visit(page, "Characters")
    page.get_by_role("button", name="World Tree character").click()
    page.wait_for_url("**/guide")
    visit(page, "All on one page")
    for label, value in {"Name": "Pilot", "Stamina": "2", "Creoc": "3", "Pyrador": "4"}.items():
        page.get_by_label(label, exact=True).first.fill(value)
        page.keyboard.press("Tab")
        settle(page)
    page.get_by_label("A new skill").fill("Polearms")
    page.get_by_label("Its score").fill("6")
    tap(page, page.locator("#new-skill button"))
    page.get_by_label("Life Base", exact=True).fill("4")
    page.keyboard.press("Tab")
    settle(page)
    for kind in ("weapons", "spells"):
        tap(page, page.locator(f"#{kind}").get_by_role("button", name="Add from the book"))
    expect(page.locator("#spells")).to_contain_text("Ember")
    expect(page.locator("#totals dd").first).to_have_text("18")

    visit(page, "Table")
    for name in (SENNET, TOLLIVER):
        page.get_by_role("checkbox", name=name).uncheck()
    tap(page, "Start the fight")
    expect(page.locator("h1")).to_have_text("Pilot’s turn")
    tap(page, "Quick foe")
    enter(page, "Into the fight", Name="Eel", Attack=4, Defense=3, Soak=1, Life=12, Damage=3)
    aim(page, "Eel")
    throw(page, page.locator("#next"), 15, 6)
    # 22 against 9 is Triumph 1, for 5 + 2 − 1.
    expect(combatant(page, "Eel").locator(".left")).to_have_text("6 / 12")
