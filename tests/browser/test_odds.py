import re

import pytest
from playwright.sync_api import expect
from support.browsing import settle, tap
from support.gathering import Served


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Served(tmp_path_factory.mktemp("odds") / "odds.everyroll") as server:
        yield server


def cells(page, heading):
    header = page.get_by_role("rowheader", name=re.compile(rf"^{re.escape(heading)}(?!\d)"))
    return page.locator("#answer").get_by_role("row").filter(has=header).locator("td")


def test_curves_follow_what_is_typed_with_no_seat(page, server):
    page.goto(server.home.partition("/c/")[0] + "/odds")
    expect(page.locator("polyline")).to_have_count(3)
    expect(page.get_by_label("Roll 5")).to_be_hidden()

    page.get_by_label("Roll 4").fill("1d20 + 2d6 + 3d8 + 4d4 + 1d12 + oops + 5d10 + 17")
    fault = page.locator("#answer").get_by_role("alert")
    expect(fault).to_contain_text("position 33")
    # A wrapped line would part the pointer from its place.
    expect(fault.locator("pre")).to_have_css("white-space", "pre")
    settle(page)

    page.get_by_label("Roll 4").fill("4d6kh3")
    expect(cells(page, "Mean")).to_have_text(["19.45", "21.34", "21.59", "12.24"])
    expect(page.get_by_label("Roll 4")).to_be_focused()
    expect(page.get_by_label("Roll 5")).to_be_visible()
    page.get_by_label("Target number").fill("18")
    expect(cells(page, "At least 18").last).to_have_text("1.62%")
    tap(page, page.get_by_label("Exactly"))
    expect(page.locator("#answer h2")).to_have_text("Chance of each total")

    shown = page.locator("#answer").inner_text()
    page.reload()
    assert page.locator("#answer").inner_text() == shown


@pytest.mark.sizes("desktop")
def test_each_games_tab_follows_its_controls(page, server):
    page.goto(server.link)
    page.goto(f"{server.home}/odds")
    tabs = page.get_by_role("navigation", name="Odds")
    tabs.get_by_role("link", name="Open Legend").click()
    verdict = page.locator(".verdict-line")
    expect(verdict).to_have_text("At score 5, advantage 1 is worth more")
    expect(cells(page, "20").nth(5)).to_have_text("46")
    page.wait_for_load_state()
    tap(page, "Score: one less")
    expect(verdict).to_have_text("At score 4, one more point is worth more")
    tap(page, "Advantage: one more")
    expect(cells(page, "20").nth(5)).to_have_text("56")

    page.get_by_label("Advantage", exact=True).fill("12")
    expect(page.locator("#toast")).to_contain_text("9")
    expect(cells(page, "20").nth(5)).to_have_text("56")

    tabs.get_by_role("link", name="World Tree").click()
    expect(cells(page, "+9")).to_have_text(["99", "75", "50", "25", "5"])
    page.wait_for_load_state()
    tap(page, page.get_by_label("d20", exact=True))
    tap(page, "Trouble: one more")
    expect(cells(page, "+9")).to_have_text(["95", "70", "45", "20", "0"])
