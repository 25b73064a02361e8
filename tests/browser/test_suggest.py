"""The GM has a foe's turn suggested, changes one, and accepts another."""

from playwright.sync_api import expect
from support.browsing import settle, tap, throw
from support.gathering import Gathering
from support.mapping import Mapped, creature

from everyroll.engine.turns import EndTurn


def test_a_suggestion_is_accepted_undone_and_changed(page, table):
    hero = "hit_points: 40, guard: 12, attributes: {agility: 2}"
    party = [(creature("Ada", hero), "A1"), (creature("Bo", hero), "A6")]
    orc = creature("Orc", "kind: npc, attributes: {might: 4}, wielding: Club")
    mapped = Mapped(table, party, [(orc, "F1")]).start()
    with Gathering(table.campaign) as group:
        page.goto(f"{group.address}{group.gm.home}/seat?token={group.gm.token}")
        expect(page.locator("#suggest")).to_have_count(0)
        table.do(EndTurn())
        table.do(EndTurn())
        tap(page, "Suggest")
        expect(page.locator("#suggestion li")).to_contain_text("Moves to B1, to reach Ada")
        throw(page, page.locator("#accept"), 10, 5)
        expect(page.locator("#suggest")).to_have_count(0)
        tap(page, "Take 3 damage")
        expect(page.locator("h1")).to_have_text("Ada’s turn")

        tap(page, "Undo")
        assert mapped.places()["Orc"] == "F1"
        tap(page, "Suggest")
        tap(page, page.locator("#suggestion").get_by_role("button", name="Bo"))
        expect(page.locator("#suggestion li")).to_contain_text("Attacks Bo with Club")
        with page.expect_navigation():
            page.locator("#change").click()
        settle(page)
        expect(page.locator("#next")).to_contain_text("Attack Bo")
        assert (table.fight.acting, mapped.places()["Orc"]) == ("Orc", "B5")
        page.wait_for_selector("#map[data-drawn]")
