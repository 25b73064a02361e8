"""The battle map, with a GM at a desk, a player on a touch phone, and a shared screen."""

import json
import re
from io import BytesIO

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from PIL import Image
from playwright.sync_api import expect
from support import RULES
from support.browsing import do, pick, settle, tap, throw
from support.gathering import Gathering
from support.mapping import creature

from everyroll.campaign.fights.entering import StartFight
from everyroll.campaign.map.making import MakeMap
from everyroll.campaign.roster.commands import AddCharacter
from everyroll.engine.grid.actions import PlaceToken
from everyroll.engine.grid.squares import square_named
from everyroll.engine.turns import Reorder
from everyroll.table.access.seats import GM
from everyroll.table.campaign import Campaign

DESK, TELEVISION = {"width": 1440, "height": 900}, {"width": 1920, "height": 1080}
PHONE = {"width": 390, "height": 844}
FIGHTER = "hit_points: 500, attributes: {might: 1, energy: 5}, wielding: Longsword"
SWORD = "skills: {life base: 5}, weapons: [{name: Sword, damage: 2}]"
PIXEL = """(list, [x, y]) => {
  const [box, side] = [list.getBoundingClientRect(), list.style.getPropertyValue("--square")];
  return [box.left + x * parseFloat(side), box.top + y * parseFloat(side)];
}"""
expect.set_options(timeout=20_000)


@pytest.fixture
def group(tmp_path):
    with Gathering(Campaign(tmp_path / "map.everyroll", RULES)) as gathering:
        yield gathering


@pytest.fixture
def device(browser, group):
    contexts, faults = [], []

    def opened(person, size):
        options = {"viewport": size, "has_touch": size is PHONE, "reduced_motion": "reduce"}
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.set_default_timeout(90_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Content Security" in line.text and faults.append(line))
        page.on("response", lambda got: got.status in (404, 500) and faults.append(got.url))
        # The party's chance is not what is tested here, and it would take a whole processor.
        page.route("**/simulations*", lambda route: route.abort())
        page.goto(f"{group.address}{person.home}/seat?token={person.token}")
        return page

    yield opened
    for context in contexts:
        context.close()
    assert faults == []


def add(group, side, *names, keys=FIGHTER, game="open-legend"):
    for name in names:
        adding = AddCharacter(creature(name, keys, game), side)
        group.campaign.perform(f"adding-{name}", GM, adding)


def start(group, **places):
    for name, at in places.items():
        group.gm.do(PlaceToken(name, at), overrule=True)
    group.gm.do(StartFight(dict.fromkeys(map(group.id_of, places), 1)))
    for place, name in enumerate(places, 1):
        group.gm.do(Reorder(name, place))


def pixel(page, at):
    """Of a point, or of the middle of a square."""
    page.wait_for_selector("#map[data-drawn]")
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    point = [each + 0.5 for each in square_named(at)] if isinstance(at, str) else at
    return page.locator(".map-tokens").evaluate(PIXEL, point)


def touch(page, at):
    (page.touchscreen.tap if page.viewport_size == PHONE else page.mouse.click)(*pixel(page, at))
    settle(page)


def drag(page, start, end, drop=True):
    page.mouse.move(*pixel(page, start))
    page.mouse.down()
    page.mouse.move(*pixel(page, end), steps=3)
    if drop:
        page.mouse.up()
        settle(page)


def fingers(page, *moments):
    session = page.context.new_cdp_session(page)
    kinds = ["touchStart", *["touchMove"] * (len(moments) - 1), "touchEnd"]
    for kind, points in zip(kinds, [*moments, ()], strict=True):
        touches = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})


def press(page, name):
    tap(page, page.locator("#map").get_by_role("button", name=name, exact=True))


def token(page, name):
    return page.locator(f".token[data-name='{name}']")


def stands(name, at, *pages):
    for page in pages:
        expect(token(page, name)).to_have_attribute("data-at", at)


def chance(page, name):
    expect(badge := token(page, name).locator(".token-chance")).to_have_text(re.compile(r"\d%"))
    return int(badge.inner_text().strip("<>%"))


def says(page, text):
    expect(page.locator(".map-says")).to_contain_text(text)


def seen(group):
    return group.gm.get("/map").json()["map"]


def test_a_fight_with_a_flank_an_opening_a_door_fog_a_cone_and_an_undo(group, device):
    add(group, "party", "Ada", "Bo")
    add(group, "foes", "Wolf", "Ghoul", "Wight")
    gm, phone = device(group.gm, DESK), device(group.join("Ann", group.id_of("Ada")), PHONE)
    wall = device(group.join("Wall", role="screen"), TELEVISION)
    tap(gm, "Blank map")
    press(gm, "Draw")
    drag(gm, (11, 0.1), (11, 13.9))
    press(gm, "Door")
    touch(gm, (11, 6.5))
    press(gm, "Fog")
    press(gm, "Cover")
    touch(gm, "P7")
    assert seen(group)["floor"]["fog"] == ["." * 11 + "#" * 9] * 14
    start(group, Ada="H6", Bo="G7", Wolf="H7", Ghoul="M7", Wight="M8")
    stands("Ghoul", "M7", gm)
    stands("Wolf", "H7", phone, wall)
    assert "Ghoul" not in phone.content() + wall.content()

    # A flank: its better chance shows before the move is made.
    expect(phone.locator("#your-turn")).to_be_attached()
    tap(phone, phone.get_by_role("radio", name="Longsword").first)
    phone.evaluate("scrollTo(0, 0)")
    alone = chance(phone, "Wolf")
    touch(phone, "H6")
    touch(phone, "I7")
    says(phone, "To I7, 5 ft.")
    expect(phone.locator(".map-notes")).to_have_text("5 ft")
    flanking = chance(phone, "Wolf")
    assert flanking > alone
    assert phone.get_by_role("button", name="Move").last.bounding_box()["y"] > 600
    stands("Ada", "H6", gm)
    touch(phone, "I7")
    stands("Ada", "I7", gm, phone, wall)
    expect(token(phone, "Wolf").locator(".token-chance")).to_have_text(f"{flanking}%")

    # An opportunity attack, which the move waits for.
    fingers(phone, *([pixel(phone, at)] for at in ("I7", "J7", "K7")))
    says(phone, "It provokes Wolf.")
    tap(phone, phone.locator(".map-choices .primary"))
    says(phone, "Play waits for a choice.")
    throw(gm, gm.get_by_role("button", name="Opportunity attack with Longsword"), 1, 1, 1)
    stands("Ada", "K7", gm, phone, wall)

    # A door, and the room behind it.
    phone.evaluate("scrollTo(0, 0)")
    touch(phone, (11, 6.5))
    press(phone, "Open it")
    assert seen(group)["doors"] == [{"ends": [11, 6, 11, 7], "open": True}]
    press(gm, "Move")
    press(gm, "Reveal the room")
    stands("Ghoul", "M7", phone, wall)
    tap(gm, gm.locator("#undo"))
    for page in (phone, wall):
        expect(token(page, "Ghoul")).to_have_count(0)
    tap(gm, gm.locator("#redo"))
    stands("Ghoul", "M7", phone, wall)

    # A cone: the best one, one that would catch a friend, and the best again.
    tap(phone, phone.get_by_role("radio", name="Energy").first)
    pick(phone, "How many, or what area", "cone")
    pick(phone, "Its size", "4")
    phone.evaluate("scrollTo(0, 0)")
    says(phone, "The cone catches 2.")
    touch(phone, "H7")
    says(phone, "with Bo on your side")
    expect(token(phone, "Bo")).to_have_attribute("data-states", "ally")
    press(phone, "Best placement")
    expect(phone.locator("[name=target][value=Wight]")).to_be_checked()
    assert chance(phone, "Ghoul") == chance(phone, "Wight")
    tap(phone, phone.locator("#next"))
    assert any("Ghoul" in each and "Wight" in each for each in group.gm.log()[:1])

    # A pinch, and a ping.
    before = token(phone, "Ada").bounding_box()["width"]
    phone.evaluate("scrollTo(0, 0)")
    fingers(phone, *([(195 - n, 400), (195 + n, 400)] for n in (30, 45, 60)))
    pixel(phone, "A1")
    assert token(phone, "Ada").bounding_box()["width"] == pytest.approx(2 * before, rel=0.05)
    press(gm, "Ping")
    touch(gm, "C3")
    expect(wall.locator(".map-ping")).to_have_text("GM")


def test_a_line_is_bent_a_push_asks_for_a_square_and_a_barrier_is_laid(group, device):
    add(group, "party", "Ada", keys="attributes: {energy: 5, movement: 5, protection: 9}")
    add(group, "foes", "Wolf", "Ghoul")
    group.gm.do(MakeMap())
    start(group, Ada="C3", Wolf="E3", Ghoul="F5")
    gm = device(group.gm, DESK)
    tap(gm, gm.get_by_role("radio", name="Energy").first)
    # The first size's best placement arrives just after the second size has been picked.
    late, pages = [], []
    gm.route("**/map/areas*", lambda route: late.append(route), times=1)
    with gm.expect_request("**/map/areas*"):
        pick(gm, "How many, or what area", "line")
    gm.route("**/*size=2*", lambda route: pages.append(route), times=1)
    with gm.expect_request("**/*size=2*"):
        gm.get_by_role("combobox", name="Its size").select_option("2")
    gm.evaluate("0")
    late[0].continue_()
    says(gm, "The line catches 1.")
    pages[0].continue_()
    says(gm, "The line catches 2.")
    touch(gm, "E3")
    says(gm, "The line catches 1.")
    press(gm, "Bend it")
    for square in ("D3", "E3", "F4", "F5"):
        touch(gm, square)
    says(gm, "The line catches 2.")
    placement = json.loads(gm.locator("#next").get_attribute("data-command"))["placement"]
    assert placement["squares"] == ["D3", "E3", "F4", "F5"]

    push = {"attacker": "Ada", "targets": ["Wolf"], "bane": "Forced Move", "using": "Movement"}
    group.gm.do({"type": "open-legend.attack", **push}, dice=[19, 5, 5])
    group.gm.do({"type": "open-legend.take-hit"})
    says(gm, "Forced Move: where does Wolf go")
    expect(gm.locator("#map").get_by_role("button", name="Stay")).to_be_visible()
    drag(gm, "E3", "G2")
    stands("Wolf", "G2", gm)

    for _ in range(3):
        group.gm.do({"type": "end-turn"})
    expect(gm.locator("#round")).to_contain_text("Round 2")
    do(gm, "Boon")
    pick(gm, "Boon", "Barrier")
    pick(gm, "How many, or what area", "cube")
    tap(gm, gm.get_by_role("checkbox", name="Mobile"))
    says(gm, "The cube catches")
    touch(gm, "C6")
    invoking = json.loads(gm.locator("#next").get_attribute("data-command"))
    assert (invoking["placement"]["at"], invoking["properties"]) == ("C6", ["mobile"])
    group.gm.do(invoking, dice=[19, 9, 9, 9])
    tap(gm, gm.get_by_role("button", name="Move it", exact=True))
    says(gm, "Tap a square for the Barrier")
    touch(gm, "D7")
    expect(gm.locator("#toast")).to_contain_text("already taken this turn’s major action")
    tap(gm, gm.locator("#toast").get_by_role("button", name="Allow it anyway"))
    assert seen(group)["zones"][0]["squares"] == [[3, 6]]


def test_a_phone_shows_the_roll_the_reach_of_darkness_and_flies_by_default(group, device):
    add(group, "party", "Ada", keys="attributes: {entropy: 9}, feats: Flying")
    add(group, "foes", "Wolf")
    group.gm.do(MakeMap())
    start(group, Ada="C3", Wolf="F3")
    group.gm.do(PlaceToken("Ada", "C3", 10))
    while group.campaign.now.state.fight.acting != "Ada":
        group.gm.do({"type": "end-turn"})
    phone = device(group.join("Ann", group.id_of("Ada")), PHONE)
    do(phone, "More")
    tap(phone, phone.locator("#deeds").get_by_role("button", name="Move", exact=True))
    says(phone, "Ada (fly)")
    expect(phone.locator(".map-surface")).to_be_in_viewport(ratio=0.9)
    press(phone, "Cancel")

    do(phone, "Boon")
    pick(phone, "Boon", "Darkness")
    phone.locator("select[name=power]").select_option("1")
    settle(phone)
    phone.evaluate("scrollTo(0, 0)")
    touch(phone, "E5")
    aim = json.loads(phone.locator("[data-map-aim]").get_attribute("data-map-aim"))
    assert aim["spread"] == ["D4:F6"]
    tap(phone, phone.locator("#next"))
    expect(phone.locator(".map-peek")).to_contain_text("Ada invokes Darkness")
    touch(phone, "E6")
    expect(phone.locator(".map-peek")).to_have_count(0)


def test_the_keyboard_moves_measures_and_is_told_what_is_there(group, device):
    for side, name in (("party", "Ada"), ("foes", "Wolf")):
        add(group, side, name, keys=SWORD, game="world-tree")
    group.gm.do(MakeMap())
    group.gm.do({"type": "draw-wall", "points": [[3, 0], [3, 14]]})
    start(group, Ada="C3", Wolf="F3")
    page = device(group.join("Ann", group.id_of("Ada")), DESK)

    def keys(*names):
        for name in names:
            page.keyboard.press(name)
        settle(page)

    stands("Ada", "C3", page)
    assert chance(page, "Wolf") > 0
    page.locator(".map-surface").focus()
    keys("ArrowDown")
    expect(page.locator("#spoken")).to_have_text("C4, 5 ft south of Ada, wall to the east")
    keys("Home", "n")
    expect(page.locator("#spoken")).to_contain_text("Wolf at F3, 15 ft east of Ada")
    keys("Home", "Enter", "Shift+ArrowRight", "Shift+ArrowRight", "Enter")
    says(page, "To M3, 50 ft.")
    keys("Enter")
    stands("Ada", "M3", page)
    keys("r", "Enter", "ArrowUp", "ArrowUp", "Enter")
    says(page, "M3 to M1 is 10 ft north.")
    page.evaluate(AXE_SCRIPT)
    assert page.evaluate("axe.run('#map').then((found) => found.violations.map((v) => v.id))") == []


def test_a_picture_is_aligned_by_one_square_and_saved_with_an_encounter(group, device):
    add(group, "party", "Ada")
    add(group, "foes", "Wolf")
    Image.new("RGB", (1200, 800), "olive").save(data := BytesIO(), "PNG")
    gm = device(group.gm, DESK)
    file = {"name": "Marsh.png", "mimeType": "image/png", "buffer": data.getvalue()}
    gm.locator("[data-map-file]").set_input_files(file)
    expect(gm.get_by_label("Squares across")).to_have_value("20")
    gm.keyboard.type("30")
    expect(gm.locator(".map-align output")).to_have_text("30 by 20 squares")
    box = gm.locator(".map-align canvas").bounding_box()
    x, y, square = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, box["height"] / 8
    gm.mouse.move(x + 1, y - 1)
    gm.mouse.down()
    gm.mouse.move(x + square + 2, y + square, steps=3)
    gm.mouse.up()
    expect(gm.locator(".map-align output")).to_have_text("12 by 8 squares")
    gm.get_by_label("Start under fog").check()
    tap(gm, "Use this grid")
    press(gm, "Choose where the party starts")
    touch(gm, "D4")
    stands("Ada", "D4", gm)
    assert "#" not in "".join(seen(group)["floor"]["fog"])
    assert gm.locator("#map").bounding_box()["width"] > 900
    assert (seen(group)["name"], seen(group)["picture"]["square"]) == ("Marsh", 100)

    drag(gm, token(gm, "Ada").get_attribute("data-at"), "B2")
    stands("Ada", "B2", gm)
    press(gm, "Maps")
    tap(gm, "Place Wolf")
    touch(gm, "K7")
    for button in ("Save the encounter", "Put it away"):
        press(gm, "Maps")
        tap(gm, button)
    expect(gm.locator("#map")).to_be_hidden()
    group.gm.do({"type": "start-encounter", "encounter": "Marsh"})
    stands("Ada", "B2", gm)
    stands("Wolf", "K7", gm)
