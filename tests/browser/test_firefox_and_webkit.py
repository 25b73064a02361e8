"""A short fight on the map in Firefox, and in WebKit, the engine of Safari and of iPhones.

With `SCREENSHOTS=FOLDER`, it leaves pictures there to be looked at.
"""

import os
import shutil
import subprocess
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException, TimeoutException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from support import RULES
from support.gathering import Gathering
from support.mapping import creature

from everyroll.campaign.fights.entering import StartFight
from everyroll.campaign.map.drawing import SetFog
from everyroll.campaign.roster.commands import AddCharacter
from everyroll.engine.grid.actions import PlaceToken
from everyroll.engine.grid.squares import square_named
from everyroll.engine.turns import Reorder
from everyroll.table.access.seats import GM
from everyroll.table.campaign import Campaign
from everyroll.web.http.seating import join_link

OLIVE = (110, 130, 60)
FIGHTER = "hit_points: 500, attributes: {might: 1}, wielding: Longsword"
WATCH_FOR_FAULTS = """window.faults = [];
for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"])
  addEventListener(kind, (e) => faults.push(`${kind} ${e.message ?? e.reason ?? e.blockedURI}`))"""
READY = "return document.readyState === 'complete' && !document.body.hasAttribute('aria-busy')"
FITS = "return document.documentElement.scrollWidth <= innerWidth"
PIXEL = """const list = document.querySelector(".map-tokens"), box = list.getBoundingClientRect();
const side = parseFloat(list.style.getPropertyValue("--square"));
return [box.left + (arguments[0] + 0.5) * side, box.top + (arguments[1] + 0.5) * side];"""


def program(*names):
    if not (found := next(filter(None, map(shutil.which, names)), None)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not on PATH")
    return found


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    path = program("WebKitWebDriver")
    screen = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1600x1100x24"]
    with subprocess.Popen(screen, stdout=subprocess.PIPE, text=True) as display:
        try:
            env = os.environ | {"DISPLAY": f":{display.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(path, env=env | {"GDK_BACKEND": "x11"})
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            display.terminate()


class Window:
    def __init__(self, driver, name):
        self.driver, self.name = driver, name

    def until(self, holds, what):
        waiting = WebDriverWait(self.driver, 30, 0.05, [StaleElementReferenceException])
        try:
            return waiting.until(lambda _: holds())
        except TimeoutException:
            self.keep("failed")
            shown = self.driver.execute_script("return document.body.innerText")
            pytest.fail(f"Waited in vain for {what}. The page says:\n{shown}")

    def find(self, selector):
        return self.until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector), selector)

    def reads(self, selector, text):
        self.until(lambda: text in self.find(selector).get_property("textContent"), text)

    def stands(self, name, at):
        self.find(f".token[data-name='{name}'][data-at='{at}']")

    def tap(self, selector):
        self.find(selector)
        self.until(lambda: self.driver.execute_script(READY), "the page's scripts")
        target = self.find(selector)
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", target)
        target.click()

    def pixel(self, at):
        self.find("#map[data-drawn]")
        self.driver.execute_async_script("scrollTo(0, 0); requestAnimationFrame(arguments[0])")
        return tuple(map(round, self.driver.execute_script(PIXEL, *square_named(at))))

    def drag(self, *squares):
        first, *rest = map(self.pixel, squares)
        actions = webdriver.ActionChains(self.driver, duration=30).w3c_actions
        actions.pointer_action.move_to_location(*first).pointer_down()
        for point in rest:
            actions.pointer_action.move_to_location(*point)
        actions.pointer_action.pointer_up()
        actions.perform()

    def is_ground(self, at):
        """Whether the screen shows the map's picture there."""
        point = self.pixel(at)
        screen = Image.open(BytesIO(self.driver.get_screenshot_as_png())).convert("RGB")
        return screen.getpixel(point) == pytest.approx(OLIVE, abs=12)

    def shows_ground(self, at):
        self.until(lambda: self.is_ground(at), f"the picture at {at}")

    def keep(self, moment):
        if folder := os.environ.get("SCREENSHOTS"):
            self.driver.save_screenshot(Path(folder) / f"{self.name}-{moment}.png")

    def check(self, moment):
        self.keep(moment)
        assert self.driver.execute_script("return faults") == []
        assert self.driver.execute_script(FITS)
        assert not self.find(".old-browser").is_displayed()


@pytest.fixture(params=[firefox, webkit])
def window(request, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("no_proxy", "*")
    with request.param() as driver:
        yield Window(driver, request.param.__name__)


@pytest.fixture
def group(tmp_path):
    with Gathering(Campaign(tmp_path / "map.everyroll", RULES)) as group:
        for side, name in (("party", "Ada"), ("foes", "Wolf")):
            adding = AddCharacter(creature(name, FIGHTER, "open-legend"), side)
            group.campaign.perform(f"adding-{name}", GM, adding)
        yield group


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium warns of itself.
def test_a_player_joins_and_fights_and_the_gm_lifts_the_fog(window, group):
    Image.new("RGB", (400, 300), OLIVE).save(data := BytesIO(), "PNG")
    picture = group.gm.upload("/map/pictures", data.getvalue()).json() | {"square": 50}
    group.gm.do({"type": "make-map", "width": 8, "height": 6, "picture": picture})
    for name, at in (("Ada", "B3"), ("Wolf", "E3")):
        group.gm.do(PlaceToken(name, at), overrule=True)
    group.gm.do(SetFog(True, ("G1:H6",)))
    group.gm.do(StartFight(dict.fromkeys(map(group.id_of, ("Ada", "Wolf")), 1)))
    group.gm.do(Reorder("Ada", 1))

    window.driver.set_window_size(450, 950)
    window.driver.get(group.address + join_link(group.campaign))
    window.find("[name=player]").send_keys("Ann", webdriver.Keys.ENTER)
    window.tap("[aria-label='Claim Ada']")
    window.stands("Ada", "B3")
    window.driver.execute_script(WATCH_FOR_FAULTS)
    window.shows_ground("F6")
    assert not window.is_ground("G3")
    window.drag("B3", "C3", "D3")
    window.stands("Ada", "D3")
    window.reads(".token[data-name=Wolf] .token-chance", "%")
    window.check("turn")
    window.tap("#next")
    window.reads(".latest", "Ada attacks Wolf")
    window.find(".latest .die")
    window.check("attack")

    # What the GM does arrives by itself.
    group.gm.do(PlaceToken("Wolf", "E5"), overrule=True)
    window.stands("Wolf", "E5")

    window.driver.delete_all_cookies()
    window.driver.set_window_size(1440, 1000)
    window.driver.get(f"{group.address}{group.gm.home}/seat?token={group.gm.token}")
    window.stands("Wolf", "E5")
    window.driver.execute_script(WATCH_FOR_FAULTS)
    window.tap("#undo")
    window.stands("Wolf", "E3")
    window.tap("#toast [aria-label=Dismiss]")
    window.tap("[data-opens-kit=fog]")
    window.drag("G1", "G3", "H6")
    window.shows_ground("G3")
    assert "#" not in "".join(group.gm.get("/map").json()["map"]["floor"]["fog"])
    window.check("gm")
    order, number = window.find(".order > ol"), window.find(".order button.number")
    assert order.get_property("scrollHeight") == order.get_property("clientHeight")
    assert number.value_of_css_property("text-decoration-style") == "dotted"
