"""Takes the manual's pictures from the running demo: `python tools/screenshots.py [NAME]...`.

It needs Chromium. Install the Inter font first, or the pictures will be in another.
"""

import shutil
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from PIL import Image
from playwright.sync_api import Browser, Page, expect, sync_playwright
from pypdfium2 import PdfDocument

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests"))

from support import RULES  # noqa: E402
from support.browsing import aim, do, settle, tap, throw, visit  # noqa: E402
from support.gathering import Gathering, Person  # noqa: E402

from everyroll.campaign.fights.entering import StartFight  # noqa: E402
from everyroll.engine.grid.actions import PlaceToken  # noqa: E402
from everyroll.engine.grid.squares import square_named  # noqa: E402
from everyroll.engine.turns import Reorder  # noqa: E402
from everyroll.table.campaign import Campaign  # noqa: E402

PICTURES = ROOT / "docs" / "pictures"
DESK, PHONE = {"width": 1440, "height": 860}, {"width": 390, "height": 780}
HERO, FOE = "Ione Sarn", "Reed Stalker 2"
expect.set_options(timeout=60_000)


def save(name: str, shown: Page | Image.Image) -> None:
    if sys.argv[1:] and name not in sys.argv[1:]:
        return
    taken = Image.open(BytesIO(shown.screenshot())) if isinstance(shown, Page) else shown
    picture = taken.convert("RGB")
    # With a palette, a picture is a third of the size.
    few = picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=3, dither=Image.Dither.NONE)
    few.save(file := PICTURES / f"{name}.png", optimize=True)
    print(f"{file.name}: {file.stat().st_size // 1000} KB")


def device(browser: Browser, group: Gathering, person: Person, size: dict[str, int]) -> Page:
    context = browser.new_context(viewport=size, color_scheme="dark", reduced_motion="reduce")
    page = context.new_page()
    page.set_default_timeout(60_000)
    page.goto(f"{group.address}{person.home}/seat?token={person.token}")
    return page


def go(page: Page, group: Gathering, path: str = "") -> None:
    page.goto(group.address + group.gm.home + path)
    settle(page)


def middle(page: Page, square: str) -> list[float]:
    page.wait_for_selector("#map[data-drawn]")
    tokens = page.locator(".map-tokens")
    side = tokens.evaluate("(list) => parseFloat(list.style.getPropertyValue('--square'))")
    left, top = tokens.evaluate("(list) => (({x, y}) => [x, y])(list.getBoundingClientRect())")
    column, row = square_named(square)
    return [left + (column + 0.5) * side, top + (row + 0.5) * side]


def preparing(gm: Page, group: Gathering) -> None:
    go(gm, group, "/group")
    save("group", gm)
    go(gm, group, f"/characters/{group.id_of(HERO)}/build?step=attributes")
    save("builder", gm)
    go(gm, group, "/bestiary?name=Kiln+Boar")
    save("bestiary", gm)
    pdf = group.gm.page(f"/print/characters/{group.id_of(HERO)}/sheet.pdf").content
    sheet = PdfDocument(pdf)[0].render(scale=1.5).to_pil()
    save("printed", sheet.crop((0, 0, sheet.width, sheet.height // 2)))


def without_a_map(gm: Page, group: Gathering) -> None:
    fighting = {HERO: 1, "Dunstan Marl": 1, "Hesper Quill": 1, "Reed Stalker": 2}
    group.gm.do(StartFight({group.id_of(name): count for name, count in fighting.items()}))
    give_turn(group, "Dunstan Marl", HERO)
    go(gm, group)
    throw(gm, gm.locator("#next"), 12, 6, 4, 1)
    if gm.locator("#defending").count():
        tap(gm, gm.locator("#next"))
    tap(gm, "End turn")
    gm.wait_for_timeout(1000)
    save("table", gm)
    group.gm.do({"type": "end-fight"})


def give_turn(group: Gathering, *order: str) -> None:
    for place, name in enumerate(order, 1):
        group.gm.do(Reorder(name, place))
    while group.campaign.now.state.fight.acting != order[0]:
        group.gm.do({"type": "end-turn"})


def open_legend(gm: Page, phone: Page, group: Gathering) -> None:
    go(phone, group, "/group")
    save("player-claim", phone)
    with phone.expect_navigation():
        phone.get_by_role("button", name=f"Claim {HERO}").click()
    go(phone, group, f"/characters/{group.id_of(HERO)}")
    save("player-sheet", phone)

    group.gm.do({"type": "start-encounter", "encounter": "The toll house"})
    give_turn(group, HERO, FOE, "Hesper Quill", "Reed Stalker 1", "Dunstan Marl")
    for name, at in ((HERO, "G8"), ("Dunstan Marl", "I6"), ("Hesper Quill", "E6")):
        group.gm.do(PlaceToken(name, at), overrule=True)

    go(gm, group)
    middle(gm, "A1")
    tap(gm, "Show the whole map")
    gm.wait_for_timeout(1000)
    gm.mouse.move(*middle(gm, "G8"))
    gm.mouse.down()
    gm.mouse.move(*middle(gm, "J8"), steps=4)
    expect(gm.locator(".map-says")).to_contain_text("To J8")
    gm.wait_for_timeout(1000)
    save("fight", gm)
    gm.keyboard.press("Escape")
    gm.mouse.up()

    go(phone, group)
    aim(phone, FOE)
    middle(phone, "A1")
    phone.evaluate("scrollTo(0, 0)")
    phone.wait_for_timeout(1000)
    save("player-turn", phone)

    group.gm.do(PlaceToken(FOE, "H9"), overrule=True)
    group.gm.do({"type": "end-turn"})
    attack = {"attacker": FOE, "targets": [HERO], "using": "Barbed Foreleg"}
    group.gm.do({"type": "open-legend.attack", **attack}, dice=[8, 10, 3])
    phone.locator("#defending").evaluate("(card) => card.scrollIntoView({block: 'end'})")
    phone.evaluate("scrollBy(0, 80)")
    phone.wait_for_timeout(1000)
    save("player-defend", phone)
    group.gm.do({"type": "open-legend.take-hit"})
    group.gm.do({"type": "end-fight"})


def world_tree(gm: Page, group: Gathering) -> None:
    group.gm.do({"type": "show-map"})
    go(gm, group, "/play/world-tree")
    throw(gm, gm.locator("#dawn"), 2, 4, 1)
    visit(gm, "Fight")
    tap(gm, "Start the fight")
    tap(gm, "End turn")
    do(gm, "Cast")
    tap(gm, gm.get_by_role("radio", name="Splinter Volley"))
    gm.wait_for_timeout(1000)
    save("world-tree", gm)


def main() -> None:
    # The code that the pictures show leads nowhere: the server listens on this machine alone.
    network = patch("everyroll.web.http.reach.lan_addresses", return_value=["192.168.1.20"])
    with TemporaryDirectory() as folder, network, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        campaign = Campaign(Path(folder) / "Demo.everyroll", RULES, demo=True)
        with Gathering(campaign, lan=True) as group:
            phone = device(browser, group, group.join("Ann"), PHONE)
            gm = device(browser, group, group.gm, DESK)
            preparing(gm, group)
            without_a_map(gm, group)
            open_legend(gm, phone, group)
            world_tree(gm, group)
            browser.close()


if __name__ == "__main__":
    main()
