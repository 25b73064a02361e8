"""An encounter's hazards and its automatic wave, through the page's form and back."""

import json
import re
from html import unescape


def test_the_page_saves_a_hazard_and_opens_it_again(group):
    picks = {"name": "Vents", "foe": ["bestiary:Kiln Boar"] * 2, "round": [1, 2]}
    picks |= {"term": ["2 automatic"], "hazard": ["", "Gas", ""], "hazard_hidden": [2]}
    picks |= {"hazard_attack": ["3", ""], "hazard_damage": ["", "3d7"], "hazard_victims": [1, 2]}

    def saving(page):
        return json.loads(unescape(re.search(r"id=\"save\" data-command='([^']*)'", page.text)[1]))

    command = saving(group.gm.page("/encounters", **picks))
    gas = {"name": "Gas", "attack": None, "against": "", "damage": "3d7", "victims": 2}
    assert command["encounter"]["hazards"] == [gas | {"hidden": True}]
    assert [foe["automatic"] for foe in command["encounter"]["foes"]] == [False, True]
    group.gm.do(command)
    link = re.search(r'href="(\?[^"]*)"><b>Vents', group.gm.page("/encounters").text)[1]
    again = group.gm.http.get(f"{group.gm.home}/encounters{unescape(link)}")
    assert saving(again) == command and "<option selected>3d7</option>" in again.text
