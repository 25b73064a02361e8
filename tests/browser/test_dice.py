"""The Dice roller, and real dice."""

import pytest
from playwright.sync_api import expect
from support.browsing import settle, tap
from support.gathering import Served


@pytest.fixture
def home(page, tmp_path):
    with Served(tmp_path / "demo.everyroll", demo=True) as server:
        page.goto(server.link)
        yield server.home


def press(page, dialog, name):
    tap(page, page.locator(dialog).get_by_role("button", name=name, exact=True))


def roll(page, expression):
    page.get_by_role("textbox", name="Dice").fill(expression)
    press(page, "#roller", "Roll")


def type_in(page, text, button):
    page.get_by_label("Faces or a total").fill(text)
    press(page, "#asking", button)


def test_the_roller_writes_to_the_log_from_any_page(page, home):
    total = page.locator("#last-roll .total")
    for number, path in enumerate(("", "/characters", "/odds", "/log")):
        page.goto(home + path)
        tap(page, page.locator("#open-roller"))
        roll(page, f"3d1 + {number} # try {number}")
        expect(total).to_have_text(str(3 + number))

    roll(page, "2d6 +")
    expect(page.locator("#roller").get_by_role("alert")).to_contain_text("position 6")
    press(page, "#roller", "d8")
    expect(page.locator("#roller").get_by_role("alert")).to_be_empty()
    expect(page.locator("#last-roll .die.d8")).to_have_text(total.inner_text())
    press(page, "#roller", "Close")
    expect(page.locator(".entries .what")).to_contain_text(
        ["d8", "try 3", "try 2", "try 1", "try 0"]
    )


def test_real_dice_step_by_step_or_as_a_total(page, home):
    text, thrown = page.locator("#asking-text"), page.locator("#asking-thrown .die")
    refusal, last = page.locator("#asking").get_by_role("alert"), page.locator("#last-roll")
    tap(page, page.locator("#open-roller"))
    page.get_by_label("I throw real dice").check()

    roll(page, "ol 3 adv 2")
    expect(text).to_have_text("Throw 1d20.")
    expect(page.locator("#asking-back")).to_be_disabled()
    press(page, "#asking", "20")
    expect(text).to_have_text("It explodes. Throw 1d20.")
    press(page, "#asking", "Back")
    expect(thrown).to_have_count(0)
    press(page, "#asking", "10")
    expect(page.locator("#asking-faces button")).to_have_count(8)
    type_in(page, "8 9", "Faces")
    expect(refusal).to_contain_text("A d8 cannot show 9")
    expect(thrown).to_have_text(["10"])
    type_in(page, "eight", "Faces")
    expect(refusal).to_contain_text("Type whole numbers")
    type_in(page, "8, 8 3", "Faces")
    expect(text).to_have_text("It explodes. Throw 1d8.")
    press(page, "#asking", "5")
    expect(page.locator("#asking")).to_be_hidden()
    expect(last).to_contain_text("[~8~, 8! 5, ~3~] = 23, with real dice")

    roll(page, "s20 + 4")
    type_in(page, "3", "Total")
    expect(refusal).to_contain_text("cannot come to 3")
    type_in(page, "5", "Total")
    expect(text).to_have_text("How many botch dice show 1?")
    press(page, "#asking", "1")
    expect(last).to_contain_text("= 5, botch 1, with real dice")

    roll(page, "2d1")
    press(page, "#asking", "1")
    page.keyboard.press("Escape")
    settle(page)
    expect(last).to_contain_text("= 5, botch 1")
    roll(page, "2d1")
    expect(thrown).to_have_count(0)
    press(page, "#asking", "Roll it for me")
    expect(last.locator(".total")).to_have_text("2")
    expect(last).not_to_contain_text("Real dice")


def test_one_side_of_an_opposed_roll_throws_real_dice(page, home):
    tap(page, "Start the fight")
    tap(page, page.locator(".combatant[aria-current] .summary"))
    tap(page, page.get_by_role("switch", name="Throws real dice"))
    page.keyboard.press("Escape")
    tap(page, page.locator("#next"))
    expect(page.locator("#asking-title")).to_contain_text("’s attack")
    press(page, "#asking", "13")
    attack, defense = page.locator("main .latest .roll").all()
    expect(attack.locator(".die")).to_have_text(["13"])
    expect(attack).to_contain_text("Real dice")
    expect(defense).not_to_contain_text("Real dice")
