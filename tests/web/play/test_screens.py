"""Portraits, the shared screen, the banner, and what a campaign chooses to show."""

import re
from io import BytesIO

import pytest
from PIL import Image
from support import read

from everyroll.campaign.roster.commands import AddCharacter
from everyroll.table.access.seats import GM

IONE, DUNSTAN, STALKER = "Ione Sarn", "Dunstan Marl", "Reed Stalker"
TOLLIVER, SENNET = "Tolliver Ash", "Sennet Vaile"
CHANCE = re.compile(r"\d%(?![0-9A-F]{2})|\bnan\b|\d\.\d <small>mean|on average|likely-[1-5]", re.I)


def picture(colour, size=(600, 900)):
    Image.new("RGB", size, colour).save(out := BytesIO(), "PNG")
    return out.getvalue()


def portray(person, character, colour):
    answer = person.upload("/portraits", picture(colour), character=character)
    assert answer.is_success, answer.text
    return answer.json()["events"][0]["picture"]


def main(answer):
    assert answer.is_success, answer.text
    return answer.text.partition("<main")[2].partition("</main>")[0]


def fight(group, *names, **keys):
    """In the order of their names, and at the turn of the first."""
    entrants = dict.fromkeys(map(group.id_of, names), 1)
    group.gm.do({"type": "start-fight", "entrants": entrants, **keys})
    for place, name in enumerate(names, 1):
        group.gm.do({"type": "reorder", "name": name, "place": place})
    while (going := group.campaign.now.state.fight).acting != names[0] or going.round == 1:
        assert going.round < 3
        group.gm.do({"type": "end-turn"})


def test_an_owner_gives_a_portrait_which_is_square_and_can_be_undone(group):
    ione = group.id_of(IONE)
    ann = group.join("Ann", ione)
    key = portray(ann, ione, "red")
    assert Image.open(BytesIO(ann.get(f"/portraits/{key}").content)).size == (512, 512)
    assert all(key in ann.page(path).text for path in ("", "/characters", f"/characters/{ione}"))
    refused = ann.upload("/portraits", b"words", character=ione, file="notes.txt")
    assert refused.json()["error"] == "notes.txt is not a PNG, JPEG or WebP picture."
    other = ann.upload("/portraits", picture("blue"), character=group.id_of(DUNSTAN))
    assert other.status_code == 403 and len(group.campaign.pictures.sizes()) == 1
    ann.do({"type": "remove-portrait", "character": ione})
    assert key not in ann.page().text
    ann.do({"type": "undo"})
    assert key in ann.page().text


def test_a_hidden_foes_portrait_reaches_no_player_until_it_is_seen(group):
    foe = group.id_of(STALKER)
    people = [group.join("Ann", group.id_of(IONE)), group.join("Wall", role="screen")]
    key = portray(group.gm, foe, "green")

    def reaches(person):
        said = [person.page(), person.page("/log"), person.get(), person.get("/map")]
        return any(key in each.text for each in said), person.get(f"/portraits/{key}").is_success

    assert {*map(reaches, people)} == {(False, False)}
    fight(group, IONE, hidden=[foe], entrants={group.id_of(IONE): 1, foe: 1})
    group.gm.do({"type": "make-map"})
    assert {*map(reaches, people)} == {(False, False)} and reaches(group.gm) == (True, True)
    group.gm.do({"type": "hide", "name": STALKER, "hidden": False})
    assert {*map(reaches, people)} == {(True, True)}
    tokens = people[0].get("/map").json()["map"]["tokens"]
    assert {each["name"]: each["portrait"] for each in tokens} == {IONE: None, STALKER: key}
    assert len({each["hue"] for each in tokens}) == 2


def test_the_shared_screen_holds_the_roll_through_all_bookkeeping(group):
    wall = group.join("Wall", role="screen")
    fight(group, IONE, STALKER, DUNSTAN)
    assert 'id="no-roll"' in main(wall.page()) and "<nav" not in wall.page().text
    group.gm.do({"type": "roll", "expression": "d20! # The leap"}, dice=[20, 20, 12])
    group.gm.do({"type": "roll", "expression": "d6 # Unseen"}, secret=True)
    for number in range(18):
        group.gm.do({"type": "use-dice", "character": group.id_of(IONE), "real": number % 2 == 0})
    group.gm.do({"type": "end-turn"})
    shown = main(wall.page())
    assert "The leap" in shown and ">52</b>" in shown and "Unseen" not in shown
    assert f"{IONE} uses" not in shown
    assert f"{STALKER}’s turn" in shown and f"<small>Next</small>{DUNSTAN}" in shown


def test_the_shared_screens_roll_follows_undo_and_redo_when_it_is_watched_at_each_step(group):
    wall = group.join("Wall", role="screen")
    fight(group, IONE, STALKER)
    for command, held in [
        ({"type": "roll", "expression": "d6 # The leap"}, ["The leap"]),
        ({"type": "end-turn"}, ["The leap"]),
        ({"type": "roll", "expression": "d6 # The fall"}, ["The fall"]),
        ({"type": "undo"}, ["The leap"]),
        ({"type": "redo"}, ["The fall"]),
        ({"type": "end-turn"}, ["The fall"]),
        ({"type": "end-fight"}, []),
        ({"type": "undo"}, ["The fall"]),
    ]:
        group.gm.do(command)
        assert re.findall("The leap|The fall", main(wall.page())) == held


def test_a_bosss_actions_stand_in_the_gms_order_where_they_then_fall(group):
    ogre = "{game: open-legend, name: Ogre, kind: boss, edge: 2, hit_points: 30}"
    group.gm.upload("/files", ogre).raise_for_status()
    fight(group, "Ogre", IONE, STALKER, DUNSTAN, "Hesper Quill")
    order = main(group.gm.page()).partition('<ol id="order"')[2].partition("</ol>")[0]
    planned = re.findall(r'class="(?:name|interlude)">([^<]+?) ?<', order)
    played = []
    while (going := group.campaign.now.state.fight).round == 2:
        is_extra = going.combatants[going.acting].ledger.boss_turn
        played.append("Boss action" if is_extra else going.acting)
        group.gm.do({"type": "end-turn"})
    assert planned == played, (planned, played)
    assert planned.count("Boss action") == 2, planned
    assert "interlude" not in group.join("Ann").page().text


def test_a_player_learns_on_every_page_that_play_waits_on_them(group):
    ann, bea = group.join("Ann", group.id_of(IONE)), group.join("Bea", group.id_of(DUNSTAN))

    def titles(person):
        pages = (person.page(path).text for path in ("", "/log", "/characters", "/rules"))
        return {re.search("<title>(?:● (.*?) · )?", page)[1] for page in pages}

    fight(group, IONE, STALKER, DUNSTAN)
    assert (titles(ann), titles(bea), titles(group.gm)) == ({f"Your turn: {IONE}"}, {None}, {None})
    group.gm.do({"type": "end-turn"})
    attack = {"type": "open-legend.attack", "attacker": STALKER, "targets": [DUNSTAN]}
    group.gm.do({"type": "use-dice", "character": group.id_of(STALKER), "real": True})
    group.gm.do(attack, overrule=True, answers=[{"total": 24}])
    assert (titles(ann), titles(bea)) == ({None}, {f"Defend: {DUNSTAN}"})


@pytest.mark.parametrize(
    ("hero", "foe"), [("Hesper Quill", STALKER), (SENNET, "Branch Bandit")], ids=["legend", "tree"]
)
def test_hidden_odds_are_in_nothing_that_a_player_is_sent(group, hero, foe):
    own = group.id_of(hero)
    ann = group.join("Ann", own)
    fight(group, hero, foe)
    group.gm.do({"type": "make-map"})
    forms = re.findall(r'name="do" value="([\w-]+)"', ann.page().text)

    def chances():
        ann.heard.clear()
        for do in forms:
            assert ann.page(do=do).is_success
        for path in ("/characters/{}", "/characters/{}/build", "/print/characters/{}/sheet.pdf"):
            ann.page(path.format(own))
        ann.page("/odds")
        ann.get("/map/moves", name=hero)
        texts = [text.replace("&#34;", '"') for text in ann.heard]
        found = [m for text in texts for m in re.finditer(rf'{CHANCE.pattern}|": ?0\.\d', text)]
        return [m.string[m.start() - 60 : m.end() + 20] for m in found]

    assert len(chances()) > 20
    group.gm.do({"type": "hide-odds", "hidden": True})
    assert not (left := chances()), left[:4]
    offered = re.search(r"id=\"next\" data-command='(.*?)'", ann.page().text)[1]
    for person, is_told in ((ann, False), (group.gm, True)):
        body, headers = f'{{"command": {offered}}}', {"Content-Type": "application/json"}
        answer = person.ask("POST", f"{person.api}/previews", content=body, headers=headers)
        assert bool(answer.json()["odds"]) == is_told
    assert CHANCE.search(main(group.gm.page()))


def test_a_campaign_hides_the_game_that_it_does_not_play(group):
    def controls():
        pages = (group.gm.page(path).text for path in ("", "/characters", "/odds", "/bestiary"))
        marks = ('data-rolls="ol 5"', "Build a hero", "/play/open-legend", "Pauper")
        marks += (">Science fiction<",)
        return {mark for page in pages for mark in marks if mark in page}

    assert len(controls()) == 5
    group.gm.do({"type": "choose-games", "games": ["world-tree"]})
    assert controls() == set() and "/play/world-tree" in group.gm.page().text
    assert IONE in group.gm.page(f"/characters/{group.id_of(IONE)}").text
    group.gm.do({"type": "choose-games"})
    assert len(controls()) == 5


def test_junk_comes_last_on_the_ground(group):
    spade, ione = {"name": "Grave spade", "like": "Club", "quantity": 3}, group.id_of(IONE)
    for item, name in ((spade, "Grave spade"), ("Chainmail", "Chainmail")):
        group.gm.do({"type": "add-item", "character": ione, "item": item})
        group.gm.do({"type": "drop-item", "character": ione, "item": name})
    first, _, folded = group.gm.page().text.partition("Odds and ends")
    assert "Take Chainmail" in first and "Take Grave spade" in folded
    assert '"index": 0' in folded.partition("Take Grave spade")[2].partition(">")[0]


def test_a_group_is_one_on_the_stage_and_its_pips_are_in_order(group):
    ione, stalker = group.id_of(IONE), group.id_of(STALKER)
    group.gm.do({"type": "start-fight", "entrants": {ione: 1, stalker: 11}})
    group.gm.do({"type": "reorder", "name": f"{STALKER} 11", "place": 1})
    group.gm.do({"type": "set-group", "name": f"{STALKER} 1"})
    for person in (group.gm, screen := group.join("Wall", role="screen")):
        pips = re.findall(r'class="pip[ "][^>]*>(\d+)<', main(person.page()))
        assert pips == [str(number) for number in range(1, 12)]
    assert main(screen.page()).count('<li id="cast-') == 2


def test_a_groups_bane_is_asked_about_as_a_bane_and_its_moves_are_no_news(group):
    ione, imp = group.id_of(IONE), "{game: open-legend, name: Imp, attributes: {might: 9}}"
    (joined,) = group.campaign.perform("adding-imps", GM, AddCharacter(read(imp), "foes"))
    group.gm.do({"type": "make-map", "width": 8, "height": 4})
    at = {ione: ["A1"], joined.member.id: ["E1", "E2"]}
    entrants = {ione: 1, joined.member.id: 2}
    group.gm.do({"type": "start-fight", "entrants": entrants, "at": at, "group_from": 2})
    while group.campaign.now.state.fight.acting != "Imp 1":
        group.gm.do({"type": "end-turn"})
    attack = {"type": "group-attack", "targets": [IONE], "bane": "Knockdown"}
    group.gm.do(attack | {"modifier": 9})
    assert f"{IONE} takes Knockdown" in main(group.join("Ann", ione).page())
    stage = main(group.join("Wall", role="screen").page())
    assert "Imp 2 attacks" in stage and "Imp 2 moves" not in stage


def test_copies_are_offered_as_targets_by_their_numbers(group):
    entrants = {group.id_of(IONE): 1, group.id_of(STALKER): 10}
    group.gm.do({"type": "start-fight", "entrants": entrants})
    group.gm.do({"type": "reorder", "name": f"{STALKER} 10", "place": 1})
    page = main(group.gm.page(actor=IONE, do="attack"))
    offered = re.findall(rf'name="target" value="{STALKER} (\d+)"', page)
    assert offered == [str(number) for number in range(1, 11)]


def test_the_shared_screen_marks_those_who_have_yet_to_make_a_called_roll(group):
    wall = group.join("Wall", role="screen")
    fight(group, IONE, STALKER, DUNSTAN)
    group.gm.do({"type": "open-legend.call", "rollers": {IONE: "Will", DUNSTAN: "Will"}})
    (key,) = group.campaign.now.state.fight.choices
    assert main(wall.page()).count(" awaited") == 2
    group.gm.do({"type": "open-legend.roll", "roller": IONE, "call": key})
    assert main(wall.page()).count(" awaited") == 1 and f"Over to {DUNSTAN}." in wall.page().text


def test_a_call_heads_all_of_its_rolls_on_the_shared_screen(group):
    group.gm.do(
        {"type": "open-legend.call", "rollers": {IONE: "Will", DUNSTAN: "Will"}, "now": True}
    )
    heading, *throws = main(group.join("Wall", role="screen").page()).split('<div class="throw">')
    assert "The GM calls for" in heading and len(throws) == 2


def test_the_order_says_that_a_defense_is_immune(group):
    cart = "{game: open-legend, name: Cart, kind: npc, resolve: 17, mount: {immune: [resolve]}}"
    group.campaign.perform("adding-a-cart", GM, AddCharacter(read(cart), "foes"))
    fight(group, IONE, STALKER, "Cart")
    ann = group.join("Ann", group.id_of(IONE))
    for person in (group.gm, ann):
        card = main(person.page()).partition('id="place-Cart"')[2].partition("</li>")[0]
        assert "Resolve <b>Immune</b>" in card and ">17<" not in card
    group.gm.do({"type": "hide-defenses", "hidden": True})
    assert "Immune" not in main(ann.page())


def test_foes_of_the_same_initials_look_different_between_fights(group):
    order = group.gm.page("/play/world-tree").text.partition('id="order"')[2].partition("</ol>")[0]
    looks = re.findall(r'hue-(\d+) foes"[^>]*data-initials="(\w+)"', order)
    assert "Bark Borer" in order and "Branch Bandit" in order
    assert [len(set(each)) for each in zip(*looks, strict=True)] == [2, 2]
