"""Who may use each route, and send each command."""

from dataclasses import replace

import pytest
from support import RULES, SCHEMAS
from support.gathering import Gathering, filled, routes
from support.plotting import SEEN, Plot

from everyroll.campaign.free_roll import RollDice
from everyroll.campaign.roster.commands import AddCharacter, UseDice
from everyroll.campaign.roster.create import NewCharacter
from everyroll.campaign.roster.packs import LoadPack
from everyroll.campaign.roster.portraits import RemovePortrait
from everyroll.campaign.roster.standing_orders import SetStandingOrder
from everyroll.campaign.sheets.edits import Edit
from everyroll.content.changes import Change
from everyroll.engine import turns
from everyroll.engine.grid.actions import MoveToken, UseDoor
from everyroll.errors import NotYours
from everyroll.games.open_legend.campaign.crafting import CraftItem
from everyroll.games.open_legend.campaign.gear import GetItem, MoveItem, TakeItem
from everyroll.games.open_legend.campaign.heroes import ChangeForm
from everyroll.games.open_legend.campaign.mounts import GetMount
from everyroll.games.open_legend.campaign.sheet_rolls import RollAttack, RollAttribute, RollBoon
from everyroll.games.open_legend.rules.actions.act import Act
from everyroll.games.open_legend.rules.actions.attack import Attack
from everyroll.games.open_legend.rules.actions.choose import Choose
from everyroll.games.open_legend.rules.actions.defend import Defend, TakeHit
from everyroll.games.open_legend.rules.actions.invoke import Invoke
from everyroll.games.open_legend.rules.actions.on_map import ChooseSquare, LetPass, ShiftBarrier
from everyroll.games.open_legend.rules.actions.resist import Resist
from everyroll.games.open_legend.rules.actions.ride import Dismount, GoFasterThanLight, Ride
from everyroll.games.open_legend.rules.actions.roll import Roll
from everyroll.games.open_legend.rules.actions.use_item import UseItem
from everyroll.games.open_legend.rules.actions.use_trait import UseTrait
from everyroll.games.open_legend.rules.character.written import PreferredAttack, PreferredBoon
from everyroll.games.open_legend.rules.play.state import Pick, Step
from everyroll.games.world_tree.campaign.writing import AddSkill, SaveSheetEntry
from everyroll.games.world_tree.rules.actions import attack as wt_attack
from everyroll.games.world_tree.rules.actions import cast
from everyroll.games.world_tree.rules.actions import roll as wt_roll
from everyroll.games.world_tree.rules.actions.attack import TakeOptions
from everyroll.games.world_tree.rules.actions.cast import Cast
from everyroll.games.world_tree.rules.actions.choose_critical import ChooseCritical
from everyroll.games.world_tree.rules.actions.experience import SpendExperience
from everyroll.games.world_tree.rules.actions.meditate import Meditate
from everyroll.games.world_tree.rules.actions.release import (
    DismissSpell,
    ReleaseSpell,
    UseEnchantedItem,
)
from everyroll.games.world_tree.rules.play.state import Critical
from everyroll.table.access.permissions import require
from everyroll.table.access.seats import Seat
from everyroll.table.campaign import Campaign
from everyroll.table.instructions import Redo, Undo

API, PAGE = "/api/campaigns/{campaign_id}", "/c/{campaign_id}"
# They hold nothing of any campaign. The last two need a seat once others can reach the server.
PUBLIC = {("GET", "/openapi.json"), ("GET", "/odds"), ("GET", "/rules")}
# Any route that is not listed here must refuse a player.
FOR_PLAYERS = {
    *PUBLIC,
    *(("GET", at + "/help" + path) for at in ("", PAGE) for path in ("", "/{folder}/{name}")),
    # It goes by a question that only the GM's page has, and not by a seat.
    ("GET", "/here"),
    *(("GET", API + "/journal" + path) for path in ("", "/pages/{page}", "/pictures/{hash}")),
    *(("POST", API + "/journal/pages" + path) for path in ("", "/{page}", "/{page}/changes")),
    *(("GET", PAGE + "/journal" + path) for path in ("", "/beside", "/edit")),
    ("POST", API + "/journal/put-away"),
    ("GET", API + "/evenings"),
    *(("POST", API + "/portraits"), ("GET", API + "/portraits/{hash}")),
    *(("GET", API + "/map" + path) for path in ("", "/moves", "/areas")),
    *(("GET", API + "/map/tiles/{span}/{column}/{row}"), ("POST", API + "/map/pings")),
    *(("GET", path) for path in ("/", "/api/campaigns")),
    *(("GET", API + path) for path in ("", "/stream", "/log", "/log.md", "/seats", "/proposals")),
    *(("GET", API + "/characters/{character_id}" + path) for path in ("/file", "/export")),
    *(("GET", PAGE + "/print/characters/{character_id}" + path) for path in ("", "/sheet.pdf")),
    *(("POST", API + path) for path in ("/files", "/previews", "/commands", "/claims", "/notes")),
    *(("POST", API + path) for path in ("/notes/{note}", "/seats/{seat}/link", "/join")),
    *(("GET", API + "/notices"), ("POST", API + "/notices/{notice}"), ("POST", API + "/leave")),
    *(("GET", PAGE + "/print/{game}/blank.pdf"), ("POST", PAGE + "/seats/{seat}/link")),
    *(("GET", PAGE + path) for path in ("", "/play/{game}", "/combatant", "/screen/{game}")),
    *(("GET", PAGE + path) for path in ("/characters", "/log", "/odds", "/rules", "/group")),
    *(("GET", PAGE + path) for path in ("/seat", "/join")),
    *(("GET", PAGE + "/characters/{character_id}" + path) for path in ("", "/build", "/edit")),
    *(("GET", PAGE + "/characters/{character_id}" + path) for path in ("/guide", "/advisor")),
    ("GET", PAGE + "/characters/{character_id}/experience"),
}


def asked(person, group, method, path, **values):
    address = filled(path, campaign_id=group.campaign.id, game="open-legend", **values)
    body = {"token": "wrong", "name": "Eve"} if path.endswith("/join") else {}
    return person.ask(method, address, json=body if method == "POST" else None)


@pytest.mark.usefixtures("unhurried")
def test_every_route_refuses_a_stranger(tmp_path):
    with Gathering(
        Campaign(tmp_path / "a.everyroll", RULES, demo=True), url="http://table.test"
    ) as group:
        other = group.gm.post("/campaigns", name="Other").json()["link"].partition("token=")[2]
        removed = group.join("Removed")
        group.gm.post(f"/seats/{removed.seat}", decision="remove")
        group.join("Ann")
        knocking = group.knock("Ann").json()["token"]
        tokens = (None, "wrong", removed.token, knocking, group.campaign.seats.invitation, other)
        before = group.campaign.file.path.read_bytes()
        everywhere = routes(group.app)
        assert len(everywhere) > 40
        for person in map(group.person, tokens):
            for method, path in everywhere:
                if path != "/openapi.json" and (person.token != other or "{campaign_id}" in path):
                    answer = asked(person, group, method, path)
                    assert answer.status_code in (401, 403), (method, path, person.token)
                    assert "Ione" not in answer.text
        assert group.campaign.file.path.read_bytes() == before


@pytest.mark.parametrize("role", ["player", "screen"])
def test_the_gms_routes_refuse_everyone_else(group, role):
    person = group.join("Ann", role=role)
    assert set(routes(group.app)) >= FOR_PLAYERS
    for method, path in set(routes(group.app)) - FOR_PLAYERS:
        assert asked(person, group, method, path).status_code == 403, (method, path)
    for page in ("build", "edit", "guide"):
        for name in ("Ione Sarn", "Tolliver Ash"):
            path = f"/characters/{group.id_of(name)}/{page}"
            assert person.page(path).status_code in (403, 404, 409)
    assert person.post("/seats/1/link").status_code == 403
    assert person.ask("POST", f"{person.home}/seats/1/link").status_code == 403


def test_a_screen_changes_nothing(group):
    screen, hero = group.join("Wall", role="screen"), group.id_of("Ione Sarn")
    group.gm.post("/notes", text="Open to all")
    file, seat = screen.get(f"/characters/{hero}/file").content, screen.seat
    before = group.campaign.file.path.read_bytes()
    answers = [
        screen.upload("/files", file),
        screen.post("/claims", character=hero, seat=seat),
        screen.post("/claims", character=hero, seat=None),
        screen.post("/notes", text="Hello"),
        screen.post("/notes/1", deleted=True),
        *map(screen.send, (RollDice("d6"), Undo(), NewCharacter(game="open-legend"))),
    ]
    assert [answer.status_code for answer in answers] == [403] * len(answers)
    assert group.campaign.file.path.read_bytes() == before


def as_done_by(name, id):
    """One of each command that a player may send for a character of their own."""
    return [
        turns.Leave(name, "fled"),
        turns.ChangeHealth(name, 1, "heal"),
        turns.ChangeHealth(id, 1, "damage"),
        Attack(attacker=name, targets=("Ada",)),
        Invoke(invoker=name, boon="Heal", targets=("Ada",)),
        Defend("Ada", name, "Might"),
        TakeHit(name),
        Choose(f"pick of {name}"),
        Roll(roller=name),
        Resist(name),
        Resist("Ada", helper=name),
        Act(name, "move"),
        UseTrait(name, "Brash", "open-legend.play-flaw"),
        wt_attack.Attack(attacker=name, target="Ada", using="Pike"),
        TakeOptions(name),
        ChooseCritical(f"critical of {name}"),
        Cast(caster=name, spell="Dart"),
        cast.Resist(name),
        wt_roll.Roll(roller=name),
        Meditate(name),
        ReleaseSpell(name=name, spell="Dart"),
        DismissSpell(name, "Dart"),
        UseEnchantedItem(name=name, item="Wand"),
        SpendExperience(name=name, score="Dodge"),
        AddSkill(id, "Swimming"),
        SaveSheetEntry(id, "armor", {"name": "Cap"}),
        MoveToken(name, "A1"),
        LetPass(name),
        ChooseSquare(Step.key_of(name)),
        ShiftBarrier(name, "A1"),
        UseDoor(name, (0, 0, 1, 0)),
        UseDice(id, True),
        RemovePortrait(id),
        SetStandingOrder(id, "defend", "never"),
        Edit(id, (Change("name", "Eve"),)),
        ChangeForm(id),
        RollAttribute(id, "Might"),
        RollAttack(id, PreferredAttack()),
        RollBoon(id, PreferredBoon(boon="Heal")),
        GetItem(character=id, item="Rope", type="add-item"),
        MoveItem(character=id, item="Rope", type="drop-item"),
        TakeItem(character=id, item="Rope"),
        Ride(rider=name, mount="Ada"),
        Dismount(rider=name),
        GoFasterThanLight(pilot=name),
        UseItem(actor=name, item="Horn"),
        CraftItem(character=id, item="Rope"),
        GetMount(character=id, mount="Horse"),
    ]


def test_a_player_sends_only_the_listed_commands_and_only_for_their_own(table):
    plot = Plot(table.campaign, "open-legend", 0)
    plot.start()
    seat = Seat(2, "player", "Ann", frozenset([plot.ids["Ada"]]))
    state = table.campaign.now.seen_by(seat).state.copy()
    for name in ("Ada", "Bo", SEEN):
        state.fight.choices[Step.key_of(name)] = Step(name, name, "", 5)
        state.fight.choices[f"pick of {name}"] = Pick(name, "", ())
        state.fight.choices[f"critical of {name}"] = Critical(name, "Ada", 0)
    state.fight.acting = "Ada"
    free = [RollDice("d6"), Undo(), Redo(), NewCharacter()]
    allowed = [*as_done_by("Ada", plot.ids["Ada"]), turns.EndTurn(), *free]
    kinds = {*SCHEMAS.orders, AddCharacter, LoadPack}
    # These have no fields at all, so a refusal cannot depend on what is in them.
    gms = [object.__new__(kind) for kind in kinds - set(map(type, allowed))]
    assert len(gms) > 30
    for command in allowed:
        require(state, seat, command)
        with pytest.raises(NotYours, match="only watches"):
            require(state, replace(seat, role="screen"), command)
    state.fight.acting = "Bo"
    attack = wt_attack.Attack(attacker="Ada", target=SEEN, using="Pike")
    overreaching = [
        *(turns.EndTurn(), turns.Leave("Ada", ""), TakeHit(), cast.Resist()),
        *(NewCharacter("npc"), replace(attack, defense_modifier=-5)),
        *(replace(attack, target_options=()), replace(attack, waive_defense_trouble=True)),
        Cast(caster="Ada", spell="Dart", targets=(SEEN,), willing=(SEEN,)),
        ReleaseSpell(name="Ada", spell="Dart", targets=(SEEN,), willing=(SEEN,)),
    ]
    others = [c for name in ("Bo", SEEN) for c in as_done_by(name, plot.ids[name])]
    for command in [*gms, *overreaching, *others]:
        with pytest.raises(NotYours):
            require(state, seat, command)


def test_a_player_cannot_overrule_give_faces_or_act_in_secret(group):
    hero = group.id_of("Ione Sarn")
    player, roll = group.join("Ann", hero), RollAttribute(hero, "Might")
    for order in ({"overrule": True}, {"dice": [20, 1]}, {"secret": True}):
        assert player.send(roll, **order).status_code == 403
    player.do(roll)
