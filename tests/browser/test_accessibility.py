"""axe-core on every page and kind of dialog, in both themes, for each kind of seat."""

import json
import re
from contextlib import contextmanager
from io import BytesIO
from urllib.parse import urlsplit

import httpx2
import pytest
from axe_playwright_python.base import AXE_SCRIPT
from PIL import Image
from starlette.routing import compile_path
from support import Server
from support.browsing import aim, combatant, do, pick, settle, tap, throw, visit
from support.gathering import routes
from support.importing import FOES, HERO

from everyroll.games.open_legend.web.builder.pages import STEPS
from everyroll.games.world_tree.web.builder import STEPS as GUIDE

PHONE, DESKTOP = {"width": 390, "height": 844}, {"width": 1440, "height": 900}
ADDRESS = "http://table.example"
CELLAR = {
    "resolution": {"map_size": {"x": 6, "y": 4}, "pixels_per_grid": 100},
    "line_of_sight": [[{"x": 3, "y": 0}, {"x": 3, "y": 4}]],
}
# The rules whose result can change with the theme or the width.
OF_LOOKS = ["color-contrast", "link-in-text-block", "scrollable-region-focusable"]
FAULTS = """async ([theme, rules, within]) => {
  document.documentElement.dataset.theme = theme;
  const part = document.querySelector("dialog[open]") ?? document.querySelector(within);
  const folded = [...part.querySelectorAll("details:not([open])")];
  for (const each of folded) each.open = true;
  // Long lists repeat one piece of markup, and would take most of the time.
  const exclude = [":is(.creatures, .rows, .entries, .screen, .articles) > :nth-child(n + 9)"];
  const options = { resultTypes: ["violations"], preload: false, ...(rules && { runOnly: rules }) };
  const { violations } = await axe.run({ include: [part], exclude }, options);
  for (const each of folded) each.open = false;
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 150)} ${nodes[0].failureSummary}`);
}"""


class Walk:
    def __init__(self, browser, server):
        self.browser, self.server = browser, server
        self.faults, self.paths, self.contexts = [], set(), []

    def visitor(self):
        self.contexts.append(self.browser.new_context(viewport=PHONE, reduced_motion="reduce"))
        self.contexts[-1].route(f"{ADDRESS}/**", lambda route: route.abort())
        return self.contexts[-1].new_page()

    def check(self, page, within="html"):
        """Dark on a phone, and then light on a desktop."""
        # The browser's debugger runs this, so the page's content security policy stays as it is.
        if page.evaluate("typeof axe") == "undefined":
            page.evaluate(AXE_SCRIPT)
        settle(page)
        found = page.evaluate(FAULTS, ["dark", None, within])
        page.set_viewport_size(DESKTOP)
        found += page.evaluate(FAULTS, ["light", OF_LOOKS, within])
        page.set_viewport_size(PHONE)
        self.faults += [f"{page.url}: {fault}" for fault in found]

    def pages(self, page, *paths, status=200):
        """A path that starts with // is outside the campaign."""
        for path in paths:
            root = self.server.home.partition("/c/")[0]
            url = root + path[1:] if path.startswith("//") else self.server.home + path
            assert page.goto(url).status == status, path
            self.check(page)
            if status == 200:
                self.paths.add(urlsplit(page.url).path)

    @contextmanager
    def fetching(self, page):
        """What the page fetches meanwhile counts as seen, so check it before leaving."""

        def note(response):
            if response.ok:
                self.paths.add(urlsplit(response.url).path)

        page.on("response", note)
        yield
        page.remove_listener("response", note)

    def dialog(self, page):
        page.wait_for_selector("dialog[open]")
        self.check(page)
        page.keyboard.press("Escape")

    def dialogs(self, page, *buttons):
        with self.fetching(page):
            for button in buttons:
                tap(page, button)
                self.dialog(page)

    def api(self, path="", **sent):
        url, headers = self.server.api + path, self.server.headers
        method = "POST" if sent else "GET"
        answer = httpx2.request(method, url, headers=headers, trust_env=False, timeout=60, **sent)
        assert answer.is_success, answer.text
        return answer.json()

    def command(self, type, **fields):
        self.api("/commands", json={"command": {"type": type, **fields}})

    def ids(self):
        return {each["character"]["name"]: each["id"] for each in self.api()["characters"]}

    def actions(self, page, *names):
        for name in names:
            do(page, name)
            self.check(page, ".stage")


@pytest.fixture
def walk(browser, tmp_path):
    # The address gives the Group page a code to scan. `visitor` keeps the page from asking it.
    with Server(tmp_path / "demo.everyroll", "--demo", "--url", ADDRESS) as server:
        walk = Walk(browser, server)
        yield walk
        for context in walk.contexts:
            context.close()


def page_routes():
    others = r"^/api/|^/openapi\.json$|^/here$|\.pdf$|/seat$"  # Data, downloads, and a redirection.
    return sorted({path for _, path in routes() if not re.search(others, path)})


def picture():
    Image.new("RGB", (600, 400), "olive").save(data := BytesIO(), "PNG")
    return data.getvalue()


def preparing(walk, gm, hero, mage):
    walk.pages(gm, "", "/settings", "/party", "/packs", "/print", "/foe", "/rules?q=stun")
    walk.pages(gm, "/bestiary?name=Big+Deirdre", "/screen/open-legend", "//rules", "//odds")
    walk.pages(gm, "/help", "/help/players/playing", "//help", "//help/scripts/api")
    walk.pages(gm, "/odds?tab=open-legend", "/odds?tab=world-tree", f"{mage}/edit", mage)
    walk.pages(gm, *(f"{hero}/build?step={step}" for step in STEPS), hero)
    walk.dialogs(gm, "Guard 21", gm.locator("#open-roller"))
    walk.pages(gm, "/characters")
    gm.locator("[type=file]").first.set_input_files([HERO, FOES])
    gm.wait_for_selector("dialog[open]")
    walk.check(gm)
    walk.pages(gm, "/keeping")
    walk.dialogs(gm, "Go back")
    gm.get_by_label("A new campaign’s name").fill("Second")
    tap(gm, "Start it")
    walk.pages(gm, "", "//")


def growing(walk, gm, mage):
    walk.pages(gm, *(f"{mage}/guide?step={step}" for step in GUIDE))
    walk.pages(gm, f"{mage}/advisor", f"{mage}/experience")
    walk.dialogs(gm, gm.locator("#award-experience"))
    walk.pages(gm, "/book")
    walk.dialogs(gm, gm.locator("#new-spells"))
    with walk.fetching(gm):
        tap(gm, gm.locator("#paste-weapons"))
        gm.get_by_label("Paste a table").fill("Weapon\tSkill\tDamage\tPrice\nOar\tStaves\t4\t3")
        gm.get_by_role("button", name="Add 1 entry").wait_for()
        walk.check(gm)
    tap(gm, "Add 1 entry")
    walk.dialogs(gm, "Change Oar")


def planning(walk, gm):
    walk.pages(gm, "/encounters")
    pick(gm, "Add a foe", "bestiary:Thatch Nipper")
    tap(gm, "Simulate")
    gm.wait_for_selector("h2.wins", timeout=120_000)
    walk.check(gm)


def joining(walk, gm, player, screen, hero):
    walk.pages(player, "", status=401)
    walk.pages(gm, "/group")
    invitation = "/join?" + urlsplit(gm.locator("#join-link").input_value()).query
    walk.pages(player, invitation)
    player.get_by_label("Your name").fill("Player")
    player.get_by_role("button", name="Take a seat").click()
    player.wait_for_url("**/group")
    walk.check(player)
    tap(player, "Claim Dunstan Marl")
    walk.pages(player, "/characters", f"/print{hero}")
    walk.dialogs(gm, "Player’s link")
    screen.goto(f"{walk.server.home}{invitation}")
    with screen.expect_navigation():
        screen.get_by_role("button", name="Use this as a shared screen").click()
    walk.pages(screen, "/group")


def open_legend(walk, gm, player):
    walk.pages(gm, "/play/open-legend")
    walk.dialogs(gm, "Time passes", "Ad hoc damage", "Awards")
    walk.actions(gm, "Ask")
    visit(gm, "Fight")
    throw(gm, "Roll initiative", 19, *[1, 2] * 7)
    walk.actions(gm, "Bane", "Boon", "More")
    walk.dialogs(
        gm, "Out of turn", "Late arrivals", combatant(gm, "Dunstan Marl").locator(".summary")
    )
    walk.pages(player, "")
    do(gm, "Attack")
    aim(gm, "Toll Wight")
    throw(gm, gm.locator("#next"), 19, 6, 2, 3)
    walk.check(gm)
    tap(gm, "Take")
    while not gm.locator("#suggest").count():
        tap(gm, gm.get_by_role("button", name=re.compile("^(Skip the choice and e|E)nd turn")))
    walk.dialogs(gm, gm.locator("#suggest"))
    tap(gm, "End fight")


def journal(walk, gm, player, screen):
    art = walk.api("/journal/pictures", content=picture())["markdown"]
    encounter = walk.api("/encounters")["encounters"][0]["name"]
    text = (
        f"> The river is loud.\n\n{art}\n\nCrossing is Agility CR 18, or 2d6 damage. "
        f"See [[Stunned]], [[Ione Sarn]] and [[Nowhere]]. Then [[{encounter}]]."
    )
    page = walk.api("/journal/pages", json={"title": "The ford", "text": text})["id"]
    clock = {"name": "Cross the river", "successes": 4, "failures": 3, "roll": "Agility CR 18"}
    walk.api("/journal/clocks", json=clock)
    walk.api(f"/journal/pages/{page}/show", json={"version": 1, "part": 0})
    walk.pages(gm, f"/journal/edit?page={page}", f"/journal?page={page}")
    walk.dialogs(gm, "Agility CR 18", "Stunned", encounter, "Show to", "Change", "New clock")
    walk.pages(player, "/journal")
    walk.pages(screen, "")
    tap(player, "Put away")
    walk.api("/journal/put-away", json={})
    with walk.fetching(gm):
        visit(gm, "Open beside the table")
        gm.wait_for_selector("#beside .prose")
        walk.check(gm)
    tap(gm, gm.locator("#beside").get_by_role("button", name="Close"))


def cast_and_recap(walk, gm):
    wisp = walk.ids()["Bog Wisp"]
    walk.command("set-role", characters=[wisp], role="neutral")
    walk.pages(gm, "/characters?among=scene")
    walk.dialogs(gm, "Change all", "Role and tags of Bog Wisp")
    walk.pages(gm, "")
    walk.dialogs(gm, "Who is here")
    walk.command("set-role", characters=[wisp], role="foe")
    draft = walk.api("/evenings", json={})["recap"]
    walk.command("roll", expression="d6")
    walk.pages(gm, f"/journal?page={draft}", "/log")
    walk.dialogs(gm, "End the evening")


def mounts(walk, gm, hero):
    walk.pages(gm, f"{hero}/build?step=item&name=Wand&grant=Energy&level=3")
    walk.pages(gm, f"{hero}/build?step=mounts")
    walk.dialogs(gm, "Buy…")
    tap(gm, "Add Hydropod")
    walk.pages(gm, f"{hero}-0", f"{hero}-0/build?step=mounts")
    walk.pages(gm, "/play/open-legend?actor=Dunstan+Marl&do=ride")
    gm.wait_for_selector("#riding")


def crowded_map(walk, gm, player, screen):
    ids = walk.ids()
    walk.command("start-fight", entrants={ids["Dunstan Marl"]: 1, ids["Toll Wight"]: 3})
    walk.command("set-group", name="Toll Wight 1")
    walk.command("add-hazard", name="Geyser", damage="1d4")
    walk.command("make-map")
    for name in ("Geyser", "Toll Wight 1", "Dunstan Marl"):
        walk.command("reorder", name=name, place=1)
    for _ in range(5):
        if (acting := walk.api()["fight"]["acting"]) != "Dunstan Marl":
            walk.command("end-turn")
    assert acting == "Dunstan Marl"
    for page in (player, gm):
        page.goto(walk.server.home)
        page.wait_for_selector("#map[data-drawn] .token")
        walk.check(page)
    tap(gm, gm.locator("[data-opens-kit=draw]"))
    tap(gm, gm.locator("[data-map-tool=label]"))
    walk.check(gm, "#map")
    gm.locator(".map-surface").press("Enter")
    walk.dialog(gm)
    tap(gm, gm.locator("[data-map-tool=move]"))
    gm.keyboard.press("?")
    walk.dialog(gm)
    walk.dialogs(gm, gm.locator("#add-hazard"))
    walk.dialogs(gm, *(combatant(gm, n).locator(".summary") for n in ("Toll Wight", "Geyser")))
    maps = gm.locator("#map").get_by_role("button", name="Maps")
    walk.dialogs(gm, maps)
    for name, content, form in (
        ("Marsh.png", picture(), ".map-align"),
        ("Cellar.uvtt", json.dumps(CELLAR).encode(), "form:not(.map-align) [name=covered]"),
    ):
        tap(gm, maps)
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        gm.locator("dialog [data-map-file]").set_input_files(file)
        gm.wait_for_selector(f"dialog[open] {form}")
        walk.dialog(gm)

    walk.command("end-turn")
    gm.get_by_role("button", name="All 3 attack").wait_for()
    walk.check(gm, ".stage")
    walk.command("end-group-turn")
    gm.get_by_role("button", name="Strike").wait_for()
    walk.check(gm, ".stage")
    tap(gm, gm.locator("#next"))
    walk.pages(screen, "")
    walk.pages(gm, "-tv", "?do=contest")
    walk.command("show-map")
    tap(gm, "End fight")


def world_tree(walk, gm):
    visit(gm, "World Tree")
    pick(gm, "Acting as", "Tolliver Ash")
    walk.actions(gm, "Cast", "Improvise", "Meditate")
    walk.dialogs(gm, "Quick foe")
    visit(gm, "Fight")
    tap(gm, "Start the fight")
    aim(gm, "Bark Borer")
    throw(gm, gm.locator("#next"), 20, 5, 4)
    walk.check(gm)
    tap(gm, "Deep cut")
    tap(gm, "End turn")
    tap(gm, combatant(gm, "Tolliver Ash").locator(".summary"))
    walk.check(gm)
    tap(gm, gm.get_by_role("switch", name="Throws real dice"))
    walk.dialogs(gm, gm.locator("#next"))
    walk.pages(gm, "/log")
    walk.dialogs(gm, gm.locator("li:has(.wound) .mend").first)


def test_no_page_has_a_serious_fault(walk):
    gm, player, screen = walk.visitor(), walk.visitor(), walk.visitor()
    ids = walk.ids()
    hero, mage = (f"/characters/{ids[name]}" for name in ("Dunstan Marl", "Tolliver Ash"))
    gm.goto(walk.server.link)
    preparing(walk, gm, hero, mage)
    growing(walk, gm, mage)
    planning(walk, gm)
    joining(walk, gm, player, screen, hero)
    journal(walk, gm, player, screen)
    cast_and_recap(walk, gm)
    open_legend(walk, gm, player)
    mounts(walk, gm, hero)
    crowded_map(walk, gm, player, screen)
    world_tree(walk, gm)
    assert not walk.faults, "\n".join(walk.faults)
    left_out = [p for p in page_routes() if not any(map(compile_path(p)[0].match, walk.paths))]
    assert left_out == [], "Add these pages to the walk."

    gm.keyboard.press("Escape")
    gm.evaluate("document.querySelector('main').append(document.createElement('button'))")
    walk.check(gm)
    assert "button-name" in "".join(walk.faults), "axe did not see a planted fault"
