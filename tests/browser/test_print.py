"""The Print page, as a GM uses it."""

import re

from playwright.sync_api import expect
from support.gathering import Served
from support.reading import Pdf


def test_the_paper_and_the_counts_reach_the_download(page, tmp_path):
    with Served(tmp_path / "print.everyroll", demo=True) as server:
        page.goto(server.link)
        page.goto(f"{server.home}/print")
        page.get_by_label("Letter").check()
        page.get_by_label("How many Toll Wight: one more").click()
        link = page.get_by_role("link", name="These foes")
        expect(link).to_have_attribute("href", re.compile("=2.*paper=letter"))
        with page.expect_download() as saved:
            link.click()
        assert saved.value.suggested_filename == "stat-cards.pdf"
        pdf = Pdf(saved.value.path().read_bytes())
        assert (pdf.lacks("Toll Wight", "×2"), pdf.sizes) == ([], {(612, 792)})
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
