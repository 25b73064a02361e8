"""What the stream pushes is the page that a fetch would give."""

import re

import pytest

IONE, TOLLIVER = "Ione Sarn", "Tolliver Ash"
FIGHTS = {"open-legend": (IONE, "Reed Stalker"), "world-tree": (TOLLIVER, "Branch Bandit")}


class Screen:
    def __init__(self, person):
        self.person, self.stream, self.own, self.regions = person, person.listen("own=true"), {}, {}
        assert "own" not in self.stream.next()

    def next(self):
        message = self.stream.next()
        for held, patches in ((self.own, message["own"]), (self.regions, message["regions"])):
            for name, pieces in patches.items():
                held[name] = [held[name][p] if isinstance(p, int) else p for p in pieces]
        return message

    @property
    def page(self):
        parts = "".join(map("".join, self.own.values()))
        return re.sub(r"<!--region ([\w-]+)-->", lambda gap: "".join(self.regions[gap[1]]), parts)


def main(page):
    return re.search(r"<main[^>]*>(.*)</main>", page, re.DOTALL)[1]


def start(group, game):
    hero, foe = map(group.id_of, FIGHTS[game])
    ann = group.join("Ann", hero)
    group.gm.do({"type": "start-fight", "entrants": {hero: 1, foe: 2}})
    return ann, hero


@pytest.mark.parametrize("game", FIGHTS)
def test_a_pushed_page_is_the_fetched_one_after_every_kind_of_change(group, game):
    ann, hero = start(group, game)
    screens = [Screen(each) for each in (group.gm, ann, group.join("Wall", role="screen"))]
    for command in [
        *[{"type": "end-turn"}] * 3,
        {"type": "damage", "who": hero, "amount": 2},
        {"type": "hide-odds", "hidden": True},
        {"type": "roll", "expression": "d6 # <!--cut--><!--region order-->"},
        {"type": "make-map"},
        {"type": "undo"},
    ]:
        group.gm.do(command)
        for screen in screens:
            screen.next()
            assert main(screen.page) == main(screen.person.page().text)


def test_only_what_has_changed_is_sent_and_a_secret_step_sends_nothing(group):
    ann, _ = start(group, "open-legend")
    screen = Screen(ann)
    group.gm.do({"type": "roll", "expression": "d6"})
    screen.next()
    group.gm.do({"type": "roll", "expression": "d6"}, secret=True)
    group.gm.do({"type": "roll", "expression": "d6 # open"})
    message = screen.next()
    assert (message["own"], set(message["regions"])) == ({}, {"latest", "recent"})
    assert "open" in "".join(screen.regions["latest"])


def test_edits_to_a_build_leave_the_fights_page_and_nothing_else(group):
    ann, hero = start(group, "open-legend")
    ann.do({"type": "roll", "expression": "d6 # for luck"})
    for number in range(17):
        if number == 16:
            older = ann.listen("table=true")
            older.next()
        change = {"path": "description", "value": f"Tale {number}"}
        ann.do({"type": "edit-character", "character": hero, "changes": [change]})
    edited = ann.log()[0]
    for person in (ann, group.gm):
        page = main(person.page().text)
        assert "for luck" in page and edited not in page
        assert edited in main(person.page("/log").text)
    assert edited in older.next()["regions"]["recent"]


def test_what_a_screen_already_has_of_the_order_and_the_log_is_not_sent_again(group):
    ann, hero = start(group, "open-legend")
    screen = Screen(ann)
    group.gm.do({"type": "roll", "expression": "d6 # First"})
    screen.next()
    group.gm.do({"type": "damage", "who": hero, "amount": 2})
    sent = {name: str(pieces) for name, pieces in screen.next()["regions"].items()}
    assert IONE in sent["order"]
    assert "Stalker" not in sent["order"]
    assert "First" not in sent["recent"]
    assert "First" in screen.page
