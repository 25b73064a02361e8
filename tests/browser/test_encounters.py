import re

import pytest
from playwright.sync_api import expect
from support import ROOT, Server
from support.browsing import settle, tap, visit

SLOW = 120_000


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "new.everyroll") as server:
        yield server


def test_build_simulate_balance_save_and_start(page, server):
    page.goto(server.link)
    for name in ("tamsin", "raider"):
        file = (ROOT / "examples" / f"{name}.yaml").read_bytes()
        assert page.request.post(f"{server.api}/files", data=file).ok
    page.goto(server.home)
    visit(page, "Encounters")
    expect(page.locator("#simulate")).to_be_disabled()
    page.get_by_label("Add a foe").select_option("bestiary:Thatch Nipper")
    settle(page)
    tap(page, "Count of foe 1: one more")
    page.get_by_text("Assumptions").click()
    page.get_by_label("Tactics").select_option("Plain attacks")
    settle(page)
    expect(page.locator("#rating")).to_contain_text("The book calls this easy")

    tap(page, "Simulate")
    expect(page.locator("h2.wins:not(.so-far)")).to_contain_text(
        re.compile(r"wins .?\d"), timeout=SLOW
    )
    assert page.locator("h2.wins").bounding_box()["y"] < page.viewport_size["height"] * 0.6
    expect(page.locator(".fighters tbody th")).to_have_text(
        ["Tamsin", "Thatch Nipper 1", "Thatch Nipper 2"]
    )
    tap(page, page.get_by_label("The worst"))
    expect(page.locator("#told")).to_contain_text("Initiative for Tamsin")

    page.get_by_label("Party wins").select_option("50%")
    settle(page)
    tap(page, "Balance")
    expect(page.locator("#balanced li")).to_have_count(3, timeout=SLOW)
    offer = page.locator("#balanced li").filter(has=page.get_by_role("link", name="Use")).first
    count = int(offer.locator("b").first.inner_text().split()[0])
    visit(page, "Use")
    expect(page.locator("#count-1")).to_have_value(str(count))
    expect(page.locator("#balanced li")).to_have_count(3)
    expect(page.locator("#balanced .in-use")).to_have_count(1)
    expect(page.locator("#balanced .outdated")).to_have_count(0)
    page.get_by_label("The encounter’s name").fill("<b>Roof</b>")
    settle(page)
    tap(page, "Save")
    tap(page, "Dismiss")
    tap(page, "Remove <b>Roof</b>")
    tap(page, "Dismiss")
    page.get_by_text("Removed or replaced").click()
    tap(page, "Bring back <b>Roof</b>")
    tap(page, "Dismiss")

    page.locator("#saved").get_by_role("button", name="Start").click()
    page.wait_for_url(server.home)
    board = page.request.get(server.api).json()
    assert len(board["fight"]["combatants"]) == 1 + count
    expect(page.locator("#chance")).to_contain_text(re.compile(r"here: \d+%"), timeout=SLOW)
    assert server.interrupt() == (0, "")
