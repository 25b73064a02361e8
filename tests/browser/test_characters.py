from playwright.sync_api import expect
from support import FILES
from support.browsing import settle, tap, visit
from support.gathering import Served


def upload(page, *files, chooser=0):
    page.locator("[type=file]").nth(chooser).set_input_files(files)
    settle(page)


def test_upload_a_character_and_open_its_numbers(page, tmp_path):
    with Served(tmp_path / "new.everyroll") as server:
        page.goto(server.home)
        expect(page.locator("h1")).to_have_text("This table needs its link")
        page.goto(server.link)
        upload(page, FILES / "faulty" / "typo.yaml")
        expect(page.locator("#toast")).to_contain_text("typo.yaml, line 4: Unknown attribute")
        expect(page.locator("h1")).to_have_text("No one is here yet")

        upload(page, FILES / "as-typed" / "windows-1252.yaml", FILES / "orrel.yaml")
        visit(page, "Characters")
        visit(page, "Zoë")
        tap(page, "Guard 19")
        expect(page.locator("#dialog tr")).to_have_text(
            ["Base10", "Agility+2", "Might+5", "Chainmail+2", "Total19"]
        )
        page.keyboard.press("Escape")
        page.get_by_label("Amount").fill("7")
        tap(page, "Damage")
        expect(page.locator(".health .number")).to_have_text("28 / 35")

        tap(page, "Remove")
        expect(page.locator(".roster .name")).to_have_text(["Orrel"])
        tap(page, "Undo")
        expect(page.locator(".roster .name")).to_have_text(["Zoë", "Orrel"])
        visit(page, "Orrel")
        tap(page, page.locator(".lines .number"))
        expect(page.locator("#dialog tr")).to_have_text(
            ["Dexterity2", "edged weapons+6", "Sabre+1", "Total9"]
        )


def test_a_name_stays_text_on_every_page(page, tmp_path):
    name = """<i>O'Hara</i> & "Co" """ + "W" * 70
    file = tmp_path / "odd.yaml"
    file.write_text(f"game: open-legend\nname: >-\n  {name}\nwielding: [<i>Bat</i>]")
    with Served(tmp_path / "new.everyroll") as server:
        page.goto(server.link)
        upload(page, file)
        upload(page, file)
        tap(page, "Roll initiative")
        tap(page, page.locator("#next"))
        for link in ("Table", "Log", "Characters", "O'Hara"):
            visit(page, link)
            expect(page.locator("main")).to_contain_text(name)
            expect(page.locator("i")).to_have_count(0)
