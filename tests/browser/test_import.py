from playwright.sync_api import expect
from support import FILES
from support.browsing import settle, tap, visit
from support.gathering import Served
from support.importing import FOES, HERO, PACK, imported

DROP = """(side, text) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "dropped"));
  side.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def choose(page, *files):
    page.locator("[type=file]").first.set_input_files(files)
    settle(page)


def test_a_preview_comes_first_and_the_import_is_one_step(page, tmp_path):
    with Served(tmp_path / "new.everyroll") as server:
        page.goto(server.link)
        visit(page, "Characters")
        dialog, roster = page.locator("#dialog"), page.locator(".roster .name")
        choose(page, HERO)
        expect(dialog).to_contain_text("Guard: the file has 19, and we have 17")
        tap(page, "Cancel")
        expect(dialog).to_be_hidden()
        expect(roster).to_have_count(0)

        choose(page, HERO, FOES, PACK, FILES / "faulty" / "typo.yaml")
        expect(dialog).to_contain_text("typo.yaml, line 4")
        tap(page, "Add all 6")
        expect(roster).to_have_text(["Zoë Marsh", "Bog Raider", "Wisp Née Ash"])

        page.locator(".side").first.evaluate(DROP, "Name;XP\n<i>Bo</i>;1\nZoë Marsh;2")
        settle(page)
        expect(dialog.locator("b")).to_have_text(["<i>Bo</i>", "Zoë Marsh"])
        expect(dialog.locator(".tag")).to_have_text("Replaces the one here")
        tap(page, "Add all 2")
        expect(page.locator(".side").first.locator(".name")).to_have_text(
            ["<i>Bo</i>", "Zoë Marsh"]
        )

        with page.expect_download() as download:
            page.get_by_role("link", name="Save all as a spreadsheet").click()
        assert len(imported(download.value.path()).characters) == 4
        tap(page, "Dismiss")
        tap(page, "Undo")
        tap(page, "Undo")
        expect(roster).to_have_count(0)


def test_a_pasted_stat_block_is_previewed_and_can_be_corrected(page, tmp_path):
    with Served(tmp_path / "new.everyroll") as server:
        page.goto(server.link)
        visit(page, "Characters")
        dialog, box = page.locator("#dialog"), page.get_by_label("Stat blocks")
        paste = page.get_by_role("button", name="Paste a stat block").last
        text = (FILES / "blocks" / "forum.txt").read_text("utf-8")
        paste.click()
        box.fill("See you on Friday")
        tap(page, "Preview")
        expect(dialog).to_contain_text("A stat block needs a name")
        box.fill(text)
        tap(page, "Preview")
        expect(dialog).to_contain_text("Mud in the Eye: Agility 5 vs Guard, Blinded 5")
        tap(page, "Cancel")
        paste.click()
        expect(box).to_have_value(text)
        tap(page, "Preview")
        tap(page, "Add it")
        expect(page.locator(".side").last.locator(".name")).to_have_text(["Marsh Runner"])

        paste.click()
        expect(box).to_have_value("")
        box.fill("Name\tHP\tDamage\nRat\t4\t2")
        tap(page, "Preview")
        expect(dialog.locator("dt")).to_have_text(["Name", "HP", "Damage"])
        expect(dialog.locator("dd").last).to_contain_text("A note")
