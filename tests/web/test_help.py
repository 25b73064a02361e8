"""The table serves the whole manual."""

from html.parser import HTMLParser
from urllib.parse import urldefrag, urljoin

import pytest
from support import ROOT


class Read(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.links, self.pictures, self.ids, self.inside = [], [], [], False
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.inside |= tag == "article"
        self.ids += [attributes["id"]] if "id" in attributes else []
        if self.inside and tag == "a":
            self.links.append(attributes["href"])
        if self.inside and tag == "img":
            self.pictures.append(attributes)

    def handle_endtag(self, tag):
        self.inside &= tag != "article"


@pytest.mark.usefixtures("unhurried")
@pytest.mark.parametrize("seated", [True, False])
def test_the_index_leads_to_every_page_and_every_link_and_picture_works(group, seated):
    reader = group.join("Ann") if seated else group.person()
    index = reader.home * seated + "/help"
    pages, waiting = {}, [index]
    while waiting:
        address, anchor = urldefrag(waiting.pop())
        if address not in pages:
            answer = reader.http.get(address)
            assert answer.status_code == 200, address
            is_picture = answer.headers["content-type"] == "image/png"
            page = pages[address] = Read("" if is_picture else answer.text)
            assert len(page.ids) == len(set(page.ids)), address
            assert all(each["alt"] and each["src"] in page.links for each in page.pictures), address
            waiting += [urljoin(address, each) for each in page.links if "://" not in each]
        assert not anchor or anchor in pages[address].ids, (address, anchor)
    served = [each for each in (ROOT / "docs").rglob("*") if each.suffix in (".md", ".png")]
    assert len(pages) == len(served)


def test_help_opens_at_the_page_for_its_reader(group):
    assert f'id="help" href="{group.gm.home}/help"' in group.gm.page("/log").text
    player = group.join("Ann")
    assert f'id="help" href="{player.home}/help/players/playing"' in player.page("/log").text


@pytest.mark.parametrize("path", ["gm/nothing", "%2E%2E/README", "pictures/fight", "gm/table.md"])
def test_only_the_manuals_pages_are_served(group, path):
    answer = group.gm.page(f"/help/{path}")
    assert (answer.status_code, "no such page" in answer.text) == (404, True)
