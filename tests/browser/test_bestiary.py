from playwright.sync_api import expect
from support.browsing import settle, tap, visit
from support.gathering import Served


def test_find_scale_and_add_a_creature_and_a_hero(page, tmp_path):
    with Served(tmp_path / "new.everyroll") as server:
        page.goto(server.link)
        page.goto(f"{server.home}/bestiary")
        page.get_by_label("Setting").select_option("Fantasy")
        page.get_by_label("Role").select_option("Blaster")
        settle(page)
        expect(page.locator(".creatures > li")).to_have_count(4)

        tap(page, page.get_by_text("Kiln Boar"))
        tap(page, "Level: one more")
        expect(page.locator("#block dd")).to_have_text(["26", "17", "19", "14"])
        tap(page, "Add to the foes")
        expect(page.locator("#toast")).to_contain_text("Kiln Boar")
        tap(page, "Dismiss")
        tap(page, page.get_by_text("Belfry Spark"))
        expect(page.locator("#level")).to_have_value("7")
        tap(page, "Add Casimir Oake to the party")
        tap(page, "Dismiss")

        page.get_by_label("Find a creature").fill("<b>nothing")
        expect(page.locator(".creatures")).to_contain_text("Nothing is like that")
        visit(page, "Characters")
        expect(page.locator(".roster .name")).to_have_text(["Casimir Oake", "Kiln Boar"])
        expect(page.locator(".roster .left").last).to_have_text("26 / 26")
