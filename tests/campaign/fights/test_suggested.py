"""Suggest: a foe's or a group's whole turn from the tactics, as one order to a campaign."""

import re
from dataclasses import replace
from html import unescape
from uuid import uuid4

import pytest
from support import ORDER, RULES
from support.boss_fight import IMPS, Boss, attacks
from support.gathering import Gathering
from support.mapping import Mapped, creature, said

from everyroll.campaign.fights.entering import StartFight
from everyroll.campaign.fights.suggested import PlaySuggestion
from everyroll.campaign.map.making import MakeMap
from everyroll.content import bestiary
from everyroll.dice.asking import Answer, NeedsDice
from everyroll.engine.grid.actions import PlaceToken
from everyroll.engine.turns import EndTurn
from everyroll.errors import InvalidInput, NotAllowed, NotYours, Stale
from everyroll.games.open_legend.rules.actions.on_map import LetPass
from everyroll.table.access.seats import GM
from everyroll.table.instructions import Undo

LEGEND, TREE = "open-legend", "world-tree"
both = pytest.mark.parametrize("game", [LEGEND, TREE])


def suggested(table, **keys):
    now = table.campaign.now
    return PlaySuggestion(**keys).plan(now.state, now.rules, False)


def answer_all(table):
    """With no Defend, no opportunity attack, and nothing chosen."""
    while choices := table.fight.choices:
        key, choice = min(choices.items(), key=lambda each: not each[1].type.endswith(".hit"))
        kind = choice.type.partition(".")[2]
        order = {
            "hit": {"type": "open-legend.take-hit"},
            "pick": {"type": "open-legend.choose", "key": key},
            "step": {"type": "open-legend.choose-square", "key": key},
            "paused-move": {"type": "open-legend.let-pass"},
            "incoming": {"type": "world-tree.resist"},
            "critical": {"type": "world-tree.choose-critical", "key": key},
        }
        table.do(ORDER.validate_python(order[kind]))


@both
def test_a_group_plays_its_whole_turn_as_one_undo_step(table, game):
    boss = Boss(table, game).start("Imp 1")
    before, shown = table.state.copy(), suggested(table)
    assert table.state == before
    assert [turn.name for turn in shown.turns] == list(IMPS)
    assert all(re.search(r"\d+%|worth|One roll", turn.reason) for turn in shown.turns)
    made = attacks(boss.do("play-suggestion"))
    assert [name for name, _ in made] == list(IMPS)
    assert f"Attacks {made[0][1]} " in shown.turns[0].deeds[0]
    answer_all(table)
    assert boss.fight.acting not in IMPS
    boss.do("undo")
    assert table.state == before


@both
def test_the_gm_can_name_the_target(table, game):
    boss = Boss(table, game).start("Imp 1")
    for hero in ("Mage", "Knight"):
        assert suggested(table, target=hero).turns[0].deeds[0].startswith(f"Attacks {hero} with")
    assert attacks(boss.do("play-suggestion", target="knight"))[0] == ("Imp 1", "Knight")
    boss.do("undo")
    with pytest.raises(NotAllowed, match="not one of the party"):
        boss.do("play-suggestion", target="Imp 2")


@both
def test_it_is_for_the_gm_and_for_a_foes_turn(table, game):
    boss = Boss(table, game).start("Imp 1")
    with pytest.raises(NotYours):
        boss.do("play-suggestion", seat=boss.seat("Mage"))
    reason = suggested(table).turns[0].reason
    boss.do("play-suggestion")
    assert reason not in boss.known_to_players()
    answer_all(table)
    with pytest.raises(NotAllowed, match="Only a foe"):
        boss.until("Mage").do("play-suggestion")


def duel(table, foe, hero="hit_points: 40, guard: 12, attributes: {agility: 2}", at=("A1", "F1")):
    ada, orc = creature("Ada", hero), creature("Orc", f"kind: npc, {foe}")
    mapped = Mapped(table, [(ada, at[0])], [(orc, at[1])]).start()
    table.do(EndTurn())
    return mapped


def test_on_a_map_it_moves_and_attacks_and_the_player_is_asked_to_defend(table):
    mapped = duel(table, "attributes: {might: 4}, wielding: Club")
    before = table.state.copy()
    (turn,) = suggested(table).turns
    assert turn.deeds == ["Moves to B1, to reach Ada", "Attacks Ada with Club"]
    table.do(PlaySuggestion(), [10, 5])
    assert (mapped.places()["Orc"], list(table.fight.choices)) == ("B1", ["hit on Ada"])
    with pytest.raises(NotAllowed, match="First settle"):
        suggested(table)
    from_player = {"type": "open-legend.take-hit", "target": "Ada"}
    mapped.play("Ada", ORDER.validate_python(from_player))
    assert (table.fight.acting, table.fight.combatants["Ada"].damage) == ("Ada", 3)
    table.do(Undo())
    assert table.state == before


def test_leading_up_stops_short_of_the_attack(table):
    mapped = duel(table, "attributes: {might: 4}, wielding: Club")
    assert said(table.do(PlaySuggestion(lead_up=True))) == ["Orc moves 20 ft to B1"]
    assert (table.fight.acting, mapped.places()["Orc"]) == ("Orc", "B1")
    assert suggested(table).turns[0].deeds == ["Attacks Ada with Club"]


def test_a_move_that_provokes_waits_for_the_player_and_is_then_taken_up(table):
    bow = "attributes: {agility: 6}, wielding: Longbow"
    mapped = duel(table, bow, "hit_points: 40, guard: 22, attributes: {will: 1}", ("C3", "D3"))
    table.do(
        ORDER.validate_python({"type": "open-legend.add-effect", "name": "Orc", "effect": "Fear"})
    )
    assert suggested(table).waits
    table.do(PlaySuggestion())
    assert list(table.fight.choices) == ["opportunity attack"]
    mapped.play("Ada", LetPass("Ada"))
    assert mapped.places()["Orc"] != "D3"


def test_a_suggestion_that_the_table_has_moved_on_from_is_refused(table):
    duel(table, "attributes: {might: 4}")
    stamp = table.campaign.now.stamp(PlaySuggestion())
    table.do(PlaceToken("Ada", "L8"))
    with pytest.raises(Stale):
        table.do(PlaySuggestion(), stamp=stamp)


def test_real_dice_are_asked_for_and_a_wrong_face_is_not_passed_over(table):
    mapped = duel(table, "attributes: {might: 4}, wielding: Club")
    table.do(
        ORDER.validate_python({"type": "use-dice", "character": mapped.ids["Orc"], "real": True})
    )
    before, request = table.state.copy(), uuid4().hex

    def send(*faces):
        answers = [Answer(faces)] * bool(faces)
        return table.campaign.perform(request, GM, PlaySuggestion(), answers=answers)

    with pytest.raises(NeedsDice, match="Orc"):
        send()
    with pytest.raises(InvalidInput):
        send(25, 3)
    assert table.state == before
    assert [each.roll.total for each in send(2, 3) if each.type.endswith("attacked")] == [5]
    assert table.fight.acting == "Ada"


def test_hidden_foes_play_their_turn_unseen(table):
    boss = Boss(table, LEGEND).start("Imp 1")
    for name in IMPS:
        boss.do("hide", name=name, hidden=True)
    start = table.campaign.now.position.head
    boss.do("play-suggestion")
    steps = table.campaign.now.log.line(table.campaign.now.position.head)
    told = [step.seen_by(boss.seat("Mage")) for step in steps if step.seq > start]
    assert "Imp" not in repr(told)


def changed(gm):
    """The order on the button of the form that Change opens."""
    link = re.search(r'id="change" href="([^"]+)"', gm.page("/suggestion").text)[1]
    form = gm.ask("GET", unescape(link)).text
    return ORDER.validate_json(re.search("id=\"next\" data-command='([^']+)'", form)[1])


def essence(table, order):
    """A digest of its roll, and of whom that is at."""
    if hasattr(order, "targets"):
        order = replace(order, targets=tuple(sorted(order.targets)))
    return table.campaign.now.stamp(order)


@pytest.mark.parametrize("mapped", [False, True])
@both
def test_the_bestiarys_foes_can_be_played_by_it_and_each_change_opens_the_same_attack(
    table, unhurried, game, mapped
):
    entries = [e for e in bestiary.entries(RULES) if e.game == game and e.kind != "hero"]
    foes = entries[mapped::8] if game == LEGEND else entries[mapped::2]
    keys = "hit_points: 400, guard: 14" if game == LEGEND else "life: 400"
    keys += ", attributes: {might: 5}" * (game == LEGEND)
    ids = [table.add(creature(name, keys, game), "party") for name in ("Ada", "Bo")]
    ids += [table.add(each.character(RULES), "foes") for each in foes]
    if mapped:
        table.do(MakeMap())
    table.do(StartFight(dict.fromkeys(ids, 1)))
    played = set()
    with Gathering(table.campaign) as group:
        while table.fight.round < 2:
            fight = table.fight
            if fight.choices:
                answer_all(table)
            elif fight.combatants[fight.acting].side == "party":
                table.do(EndTurn())
            else:
                if (shown := suggested(table)).main and not shown.leads_up:
                    assert essence(table, shown.main) == essence(table, changed(group.gm))
                offer = group.gm.get("/suggestion").json()
                played.add(fight.acting)
                sent = group.gm.post("/commands", command=offer["command"], stamp=offer["stamp"])
                assert sent.is_success, sent.text
        assert played >= {each.name for each in foes}


def test_a_groups_turns_that_are_alike_are_told_once(table):
    Boss(table, TREE).start("Imp 1")
    with Gathering(table.campaign) as group:
        page = group.gm.page("/suggestion").text
    assert re.findall("<li><b>(.*?)</b>", page) == [f"{', '.join(IMPS)}, each"]
