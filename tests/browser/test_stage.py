"""A crowded fight, on the GM's desk, a phone and a television."""

from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect
from support.boss_fight import add_cast
from support.browsing import settle, tap

HEROES = ("Ione Sarn", "Dunstan Marl", "Hesper Quill")
BOSS, MINION = "The Drowned Miller", "Pauper's Bones"
DESK, PHONE = (1440, 900), (390, 844)
HIDE = """() => {
  Object.defineProperty(document, "hidden", { value: true });
  dispatchEvent(new Event("visibilitychange"));
}"""
CUT_OR_SMALL = """() => [...document.querySelectorAll("main *")]
  .filter((each) => each.checkVisibility() && each.textContent.trim())
  .filter((each) => parseFloat(getComputedStyle(each).fontSize) < 12
    || (each.closest("#next") && each.scrollWidth > each.clientWidth + 1))
  .map((each) => each.outerHTML.slice(0, 80))"""
expect.set_options(timeout=20_000)


@pytest.fixture
def device(browser, group):
    contexts, faults = [], []

    def opened(person, size):
        viewport = dict(zip(("width", "height"), size, strict=True))
        contexts.append(browser.new_context(viewport=viewport, reduced_motion="reduce"))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(f"{group.address}{person.home}/seat?token={person.token}")
        return page

    yield opened
    for context in contexts:
        context.close()
    assert faults == []


def is_in_view(page, selector, above=None):
    floor = page.locator(above).bounding_box()["y"] if above else page.viewport_size["height"]
    boxes = [each.bounding_box() for each in page.locator(selector).all()]
    return bool(boxes) and all(0 <= box["y"] <= floor - box["height"] for box in boxes)


def test_a_boss_fight_on_three_screens(group, device):
    for name in (BOSS, MINION):
        group.gm.do({"type": "add-from-bestiary", "name": name})
    counts = dict.fromkeys((*HEROES, BOSS), 1) | {MINION: 8, "Bog Wisp": 4}
    group.gm.do({"type": "start-fight", "entrants": {group.id_of(n): c for n, c in counts.items()}})
    for place, name in enumerate((BOSS, HEROES[0]), 1):
        group.gm.do({"type": "reorder", "name": name, "place": place})

    def play_until(name):
        for _ in range(20):
            if group.campaign.now.state.fight.acting.startswith(name):
                return
            group.gm.do({"type": "end-turn"})

    for _ in range(20):
        if group.campaign.now.state.fight.round == 1:
            group.gm.do({"type": "end-turn"})
    gm, wall = device(group.gm, DESK), device(group.join("Wall", role="screen"), (1280, 720))
    phone = device(group.join("Ann", group.id_of(HEROES[0])), PHONE)
    expect(gm.locator(".combatant")).to_have_count(16)
    expect(gm.locator(".interlude")).to_have_count(2)
    assert is_in_view(gm, "#order > li")

    # A tab that is out of sight still learns of its turn.
    phone.evaluate(HIDE)
    play_until(HEROES[0])
    expect(phone).to_have_title(f"● Your turn: {HEROES[0]} · Round 2 · Everyroll")
    expect(phone.locator(".targets > .option")).to_have_count(13)
    assert is_in_view(phone, ".targets > .option:nth-of-type(-n + 9)", above=".go")
    tap(phone, phone.locator(f'[name=target][value="{MINION} 3"]'))
    expect(phone.locator("#next")).to_contain_text(f"Attack {MINION} 3")
    assert phone.evaluate(CUT_OR_SMALL) == []

    tap(phone, phone.locator(".combatant[aria-current] .summary"))
    Image.new("RGB", (60, 90), "teal").save(picture := BytesIO(), "PNG")
    chosen = {"name": "me.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    phone.locator("[data-portrait]").set_input_files(chosen)
    expect(wall.locator(".billing > .face img")).to_have_js_property("naturalWidth", 60)

    group.gm.do({"type": "set-group", "name": f"{MINION} 1"})
    play_until(MINION)
    expect(gm.locator("#next")).to_contain_text("All 8 attack")
    tap(gm, gm.locator("#next"))
    expect(wall.locator(".shot")).to_have_count(8)
    group.gm.send({"type": "open-legend.take-hit"})
    expect(wall.locator(".shot", has_not_text="Hit?")).to_have_count(8)
    assert [page.evaluate(CUT_OR_SMALL) for page in (gm, phone, wall)] == [[], [], []]
    group.gm.do({"type": "make-map"})
    expect(wall.locator(".token")).to_have_count(16)
    assert is_in_view(wall, ".shot .roll", above=".cast")


def test_large_text_crushes_no_heading_and_pushes_nothing_off_a_phone(group, device):
    phone = device(group.gm, PHONE)
    ione, tolliver = (f"/characters/{group.id_of(name)}" for name in (HEROES[0], "Tolliver Ash"))
    for path in (f"{ione}/build", f"{tolliver}/edit", f"{tolliver}/guide"):
        phone.goto(group.address + group.gm.home + path)
        phone.evaluate("document.documentElement.style.fontSize = '150%'")
        settle(phone)
        assert phone.locator("h1").bounding_box()["height"] < 100, path


def test_all_of_a_groups_rolls_fit_beside_the_map(group, device):
    ids = add_cast(group.campaign, "world-tree")
    group.gm.do({"type": "make-map"})
    entrants = {ids["Knight"]: 1, ids["Imp"]: 8}
    group.gm.do({"type": "start-fight", "entrants": entrants, "group_from": 4})
    while group.campaign.now.state.fight.acting != "Imp 1":
        group.gm.do({"type": "end-turn"})
    wall = device(group.join("Wall", role="screen"), (1920, 1080))
    group.gm.do({"type": "group-attack", "targets": ["Knight"]})
    expect(wall.locator(".shot", has_text="attacks")).to_have_count(8)
    wall.wait_for_selector("#map[data-drawn]")
    assert is_in_view(wall, ".shot", above="#cast")


def test_a_phone_that_was_scrolled_sees_the_map_when_a_fight_starts(group, device):
    phone = device(group.join("Ann", group.id_of(HEROES[0])), (390, 500))
    phone.wait_for_load_state()
    phone.evaluate("scrollTo(0, 300)")
    assert phone.evaluate("scrollY") > 200
    group.gm.do({"type": "start-encounter", "encounter": "The toll house"})
    phone.wait_for_selector("#map[data-drawn]")
    assert is_in_view(phone, "#round")
