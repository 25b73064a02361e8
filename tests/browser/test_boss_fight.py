"""Open Legend: four heroes against a boss and its minions, with scripted dice."""

import httpx2
import pytest
from playwright.sync_api import expect
from support.browsing import aim, combatant, do, pick, tap, throw
from support.gathering import Served

CAST = {
    "Archer": "attributes: {agility: 4, fortitude: 2}, wielding: Longbow",
    "Mage": "attributes: {energy: 5, will: 2}",
    "Priest": "attributes: {protection: 4, creation: 3, will: 2}",
    "Knight": "attributes: {might: 4, fortitude: 4}, wielding: Club",
    "Ogre": "kind: boss, attributes: {might: 4}, hit_points: 30, guard: 15, toughness: 14",
    "Imp": "kind: minion, attributes: {might: 2}, hit_points: 4, guard: 11",
}


@pytest.fixture
def fight(page, tmp_path):
    with Served(tmp_path / "boss.everyroll") as server:
        with httpx2.Client(headers=server.headers, trust_env=False, timeout=30) as gm:
            for name, keys in CAST.items():
                file = f"{{game: open-legend, name: {name}, {keys}}}"
                gm.post(f"{server.api}/files", content=file).raise_for_status()
        page.goto(server.link)
        tap(page, "How many Imp: one more")
        throw(page, "Roll initiative", 9, 8, 15, 13, 11, 19, 5, 3)
        yield


@pytest.mark.sizes("desktop")
def test_four_heroes_beat_a_boss_and_its_minions(page, fight):
    turn, latest, go = page.locator("h1"), page.locator("main .latest"), page.locator("#next")

    def left(name):
        return combatant(page, name).locator(".left")

    expect(page.locator(".combatant .name")).to_have_text(
        ["Ogre", "Archer", "Mage", "Priest", "Knight", "Imp 1", "Imp 2"]
    )

    expect(turn).to_have_text("Ogre’s turn")
    aim(page, "Knight")
    throw(page, go, 15, 8, 2)
    throw(page, "Defend with Might 4", 18, 9)
    expect(latest).to_contain_text("Knight defends")
    expect(left("Knight")).to_have_text("18 / 18")
    expect(combatant(page, "Knight")).to_contain_text("Owes a major action")
    tap(page, "End turn")

    # A plain attack: a target, the button, and waving on the Defend.
    aim(page, "Ogre")
    throw(page, go, 12, 7)
    expect(page.locator("#defending h2")).to_have_text("19 hits Ogre’s Guard of 15")
    tap(page, "Take 4 damage")
    expect(left("Ogre")).to_have_text("26 / 30")
    expect(page.locator("#left .spent")).to_contain_text(["Major"])
    tap(page, "End turn")

    expect(turn).to_have_text("Ogre’s boss action")
    tap(page, "End turn")

    expect(turn).to_have_text("Mage’s turn")
    pick(page, "How many, or what area", "Cube")
    pick(page, "Its size", "10 ft")
    aim(page, "Imp 1")
    aim(page, "Imp 2")
    expect(page.locator(".outlook")).to_contain_text("disadvantage 2")
    expect(go).to_have_text("Attack 3 targets")
    throw(page, go, 14, 2, 3, 4, 5)
    tap(page, "Take 4 damage")
    expect(page.locator(".combatant.down .name")).to_have_text(["Imp 1", "Imp 2"])
    expect(left("Ogre")).to_have_text("22 / 30")
    tap(page, "End turn")

    expect(turn).to_have_text("Priest’s turn")
    do(page, "Boon")
    pick(page, "Boon", "Resistance")
    pick(page, "Kind of damage", "Fire")
    aim(page, "Knight")
    throw(page, go, 12, 6)
    expect(combatant(page, "Knight")).to_contain_text("Resistance")
    tap(page, "End turn")

    # The Knight's Defend took this turn's major action.
    expect(turn).to_have_text("Knight’s turn")
    do(page, "Bane")
    pick(page, "Bane", "Knockdown")
    expect(page.locator(".fault")).to_contain_text("major action")
    expect(go).to_contain_text("Allow it anyway")
    throw(page, go, 14, 5, 2, overruling=True)
    tap(page, "Take Knockdown")
    expect(combatant(page, "Ogre")).to_contain_text("Knockdown")
    expect(page.locator(".entries")).to_contain_text("The GM allows it")
    tap(page, "End turn")

    expect(turn).to_have_text("Ogre’s turn")
    tap(page, "End turn")

    # The last attack again is one tap.
    expect(go).to_contain_text("Attack Ogre")
    throw(page, go, 3, 2)
    expect(latest).to_contain_text("Archer attacks Ogre with Longbow")
    expect(latest).to_contain_text("Miss")
    tap(page, "3 damage to Ogre")
    tap(page, "Move 10 ft")
    expect(left("Ogre")).to_have_text("19 / 30")
    tap(page, "End turn")
    expect(turn).to_have_text("Ogre’s boss action")
    tap(page, "End turn")
    expect(turn).to_have_text("Mage’s turn")
    tap(page, "End turn")

    tap(page, "Sustain Resistance")
    tap(page, "End turn")
    expect(turn).to_have_text("Knight’s turn")
    expect(combatant(page, "Knight")).to_contain_text("Resistance")
    do(page, "Attack")
    throw(page, go, 20, 9, 8)
    tap(page, "Take")
    expect(turn).to_have_text("The party wins")
