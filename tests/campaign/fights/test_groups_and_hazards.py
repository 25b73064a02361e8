"""Groups, hazards, tags, standing orders and waves, in both games, as orders to a campaign."""

import pytest
from support import RULES, read
from support.boss_fight import HEROES, IMPS, Boss, attacks

from everyroll.analysis.simulation.setup import setup_from_here
from everyroll.campaign.encounters.commands import ImportEncounter
from everyroll.campaign.encounters.saved import encounter_of as from_lineup
from everyroll.content.characters import keys_of
from everyroll.content.encounters import encounter_of, write_encounter
from everyroll.engine import groups
from everyroll.errors import InvalidInput, NotAllowed, NotYours
from everyroll.formats import document
from everyroll.formats.plain import as_yaml
from everyroll.table.files import command_for

LEGEND, TREE = "open-legend", "world-tree"
both = pytest.mark.parametrize("game", [LEGEND, TREE])


@pytest.mark.parametrize(
    ("text", "short"),
    [
        ("Imp 1, Imp 2 and Imp 3 act as a group", "Imp 1 to 3 act as a group"),
        ("is Ada, Old Rat 9, Old Rat 10, Old Rat 11, Bo", "is Ada, Old Rat 9 to 11, Bo"),
        ("Imp 1, Imp 2, Imp 4, Rat 5, Ada and Imp 5", "Imp 1, Imp 2, Imp 4, Rat 5, Ada and Imp 5"),
    ],
)
def test_the_page_names_a_run_of_copies_once(text, short):
    assert groups.shortened(text) == short


@both
def test_a_group_has_one_place_however_the_order_changes(table, game):
    boss = Boss(table, game).start()
    changes = [
        ("reorder", {"name": "Imp 5", "place": 2}),
        ("reorder", {"name": "Mage", "place": 3}),
    ]
    for kind, keys in changes + [("*.shuffle", {})] * 5 * (game == TREE):
        boss.do(kind, **keys)
        order = boss.fight.order
        assert order[order.index("Imp 1") :][:8] == IMPS
        assert len(groups.leaders(boss.fight, order)) == 6
    boss.do("set-group", name="Imp 1", together=False)
    assert groups.members(boss.fight, "Imp 2") == list(IMPS[1:])
    boss.do("reorder", name="Imp 1", place=7)
    boss.do("set-group", name="Imp 4")
    order = boss.fight.order
    first = min(map(order.index, IMPS))
    assert set(order[first : first + 8]) == set(IMPS)


@both
def test_a_group_shares_out_its_targets_and_is_one_undo_step(table, game):
    boss = Boss(table, game).start("Imp 1")
    before = table.state.copy()
    events = boss.do("group-attack", targets=["Mage", "Knight"], aims={"Imp 8": "Archer"})
    assert attacks(events) == list(
        zip(IMPS, [*["Mage", "Knight"] * 3, "Mage", "Archer"], strict=True)
    )
    if game == LEGEND:
        assert len(boss.waiting) == 8
        boss.do("*.take-hit", seat=boss.seat("Mage"), target="Mage")
        boss.do(
            "*.defend",
            target="Knight",
            defender="Knight",
            attribute="Might",
            hit=2,
            takes_rest=True,
        )
        assert [hit.target for hit in boss.waiting] == ["Archer"]
        boss.do("*.take-hit")
    for key in list(boss.fight.choices):
        boss.do("*.choose" if game == LEGEND else "*.choose-critical", key=key)
    assert boss.fight.acting not in IMPS
    after = table.state.copy()
    table.restart()
    assert table.state == after
    boss.do("undo")
    assert table.state == before


@pytest.mark.parametrize("keys", [{"bane": "slowed"}, {"using": "Tar spit"}])
def test_a_group_inflicts_a_bane_or_makes_a_named_attack(table, keys):
    spit = "{name: Tar spit, bane: Slowed, advantage: 2}"
    boss = Boss(table, LEGEND, Imp=f"kind: minion, attributes: {{entropy: 3}}, attacks: [{spit}]")
    boss.start("Imp 1")
    with pytest.raises(InvalidInput, match="bane for Imp 1"):
        boss.do("group-attack", targets=HEROES, bane="Death")
    events = boss.do("group-attack", targets=HEROES, modifier=1, **keys)
    made = [e for e in events if e.type.endswith(".attacked")]
    assert [e.attacker for e in made] == list(IMPS)
    assert all(e.banes[0].startswith("Slowed") for e in made)
    assert {sum(part.amount for part in e.advantage) for e in made} == {1 + 2 * ("using" in keys)}


@both
def test_those_whose_target_has_fallen_turn_to_another(table, game):
    frail = {LEGEND: "hit_points: 1, guard: 2", TREE: "life: 1"}[game]
    boss = Boss(table, game, Mage=frail).start("Imp 1")
    for hero in HEROES if game == LEGEND else ():
        boss.order(hero, "defend", "never")
    events = boss.do("group-attack", targets=["Mage", "Knight"])
    hit = [e for e in events if e.type == "wounded" and e.name == "Mage"]
    assert len(attacks(events)) == 8 and len(hit) <= 1 and not boss.waiting


@both
def test_only_the_gm_sends_a_group_and_only_in_its_turn(table, game):
    boss = Boss(table, game).start("Mage")
    with pytest.raises(NotAllowed, match="not a group’s"):
        boss.do("group-attack", targets=["Knight"])
    boss.until("Imp 1")
    with pytest.raises(NotYours):
        boss.do("group-attack", seat=boss.seat("Mage"), targets=["Knight"])
    with pytest.raises(InvalidInput, match="Choose whom"):
        boss.do("group-attack")
    with pytest.raises(NotYours):
        boss.do(
            "set-standing-order", seat=boss.seat("Mage"), character=boss.ids["Knight"], order="x"
        )


@both
def test_a_hidden_one_of_a_group_reaches_no_player(table, game):
    boss = Boss(table, game)
    imp = boss.ids.pop("Imp")
    bands = [{"character": imp, "count": 8, "group": True, "hidden": True}]
    boss.do(
        "start-fight", entrants=dict.fromkeys(boss.ids.values(), 1), bands=bands, usual_orders=True
    )
    for name in IMPS[1:]:
        boss.do("hide", name=name, hidden=False)
    boss.until("Imp 1").do("group-attack", targets=HEROES)
    known = boss.known_to_players()
    assert "Imp 2" in known and "Imp 1" not in known and "never" not in known


def test_on_a_map_a_group_closes_in_on_the_nearest(table):
    boss = Boss(table, LEGEND)
    boss.do("make-map", width=30, height=12)
    at = {boss.ids["Mage"]: ["B2"], boss.ids["Knight"]: ["B11"]}
    at[boss.ids["Imp"]] = ["F1", "F12", "F2", "F11", "F3", "F10", "AD1", "AD12"]
    at |= {boss.ids["Archer"]: ["A6"], boss.ids["Priest"]: ["A7"], boss.ids["Ogre"]: ["P6"]}
    boss.start("Imp 1", at=at)
    events = boss.do("group-attack", targets=["Mage", "Knight"])
    assert attacks(events) == list(zip(IMPS[:6], ["Mage", "Knight"] * 3, strict=True))
    # Those who are too far spend the turn coming nearer.
    assert boss.fight.map.tokens["Imp 7"].x == 29 - 12


def test_one_of_a_group_that_has_spent_its_action_is_not_said_to_have_no_line(table):
    boss = Boss(table, LEGEND)
    boss.do("make-map", width=20, height=12)
    squares = zip((*HEROES, "Ogre"), ("A1", "A4", "A12", "H5", "T12"), strict=True)
    at = {boss.ids[name]: [square] for name, square in squares}
    boss.start("Imp 1", at=at | {boss.ids["Imp"]: ["G5", *(f"D{row}" for row in range(1, 8))]})
    boss.order("Knight", "defend", "never")
    boss.do("paint", squares=["F2:F8"], terrain="solid")
    boss.do("*.attack", dice=[5, 2], attacker="Imp 1", targets=["Knight"], using="Might")
    events = boss.do("group-attack", targets=["Mage"], aims={"Imp 1": "Mage"})
    (told,) = (str(each) for each in events if "Imp 1 makes no attack" in str(each))
    assert "major action" in told, told


@both
def test_those_of_a_group_who_stand_beside_a_target_stay_on_it(table, game):
    armed = {"Knight": "attributes: {might: 4}, hit_points: 300, wielding: Club"}
    boss = Boss(table, game, **armed if game == LEGEND else {})
    boss.do("make-map", width=20, height=12)
    squares = zip((*HEROES, "Ogre"), ("A1", "D4", "A12", "H5", "T12"), strict=True)
    at = {boss.ids[name]: [square] for name, square in squares}
    at[boss.ids["Imp"]] = ["G4", "H4", "I4", "G5", "I5", "H6", "H8", "F8"]
    boss.start("Imp 1", at=at)
    events = boss.do("group-attack", targets=["Mage", "Knight"])
    assert attacks(events) == list(zip(IMPS, ["Knight"] * 6 + ["Mage"] * 2, strict=True))
    assert "opportunity attack" not in boss.fight.choices


@pytest.mark.parametrize(
    ("order", "hit_points", "waits"),
    [
        ("", 50, True),
        ("never", 5, False),
        ("5", 50, True),
        ("8", 50, False),
        ("8", 8, True),
        ("felling", 9, False),
        ("felling", 8, True),
    ],
)
def test_a_standing_order_says_which_hits_wait(table, order, hit_points, waits):
    boss = Boss(table, LEGEND, Mage=f"hit_points: {hit_points}, guard: 10").start("Ogre")
    for hero in HEROES:
        boss.order(hero, "defend", order if hero == "Mage" else "never")
    boss.do("*.attack", (12, 6, 1), attacker="Ogre", targets=["Mage"], using="Might")
    assert bool(boss.waiting) == waits
    boss.order("Mage", "defend", "never")
    assert boss.fight.combatants["Mage"].damage == min(8, hit_points)


def test_minions_start_at_never_only_when_that_is_asked_for(table):
    boss = Boss(table, LEGEND)
    boss.do("start-fight", entrants=dict.fromkeys(boss.ids.values(), 1))
    assert not boss.fight.combatants["Imp"].orders
    boss.do("end-fight")
    assert boss.start().fight.combatants["Imp 1"].orders == {"defend": "never"}
    boss.order("Imp", "defend", "")
    boss.do("end-fight")
    assert boss.start().fight.order_of("Imp 1", "defend") == ""


@pytest.mark.parametrize("always", [True, False])
def test_a_boon_is_sustained_by_order_and_never_dropped_unseen(table, always):
    boss = Boss(table, LEGEND).start("Priest")
    boss.do("*.add-effect", name="Knight", effect="Haste", power=2, source="Priest")
    boss.order("Priest", "sustain", "always" * always)
    boss.do(
        "*.attack", (15, 5), attacker="Priest", targets=["Imp 1"], using="Might", ends_turn=True
    )
    assert (boss.fight.acting != "Priest") == always
    assert boss.fight.combatants["Knight"].character.conditions


def test_a_turn_that_is_to_end_waits_for_a_defend(table):
    boss = Boss(table, LEGEND).start("Knight")
    boss.do("*.attack", (15, 5), attacker="Knight", targets=["Ogre"], using="Might", ends_turn=True)
    assert boss.fight.acting == "Knight"
    boss.do("*.take-hit")
    assert boss.fight.acting != "Knight" and not boss.fight.ending


def test_a_spell_is_resisted_with_the_cley_that_was_ordered(table):
    spell = "{name: Zap, arts: [creoc, pyrador], complexity: 5, damage: 3}"
    caster = f"life: 60, cley: 9, arts: {{creoc: 20, pyrador: 20}}, spells: [{spell}]"
    boss = Boss(table, TREE, Ogre=caster).start("Ogre")
    boss.order("Mage", "resist", "5")
    while not any(
        e.type == "rolled" and e.name == "Mage"
        for e in boss.do("*.cast", caster="Ogre", spell="Zap", targets=["Mage", "Knight"])
    ):
        boss.do("undo")
    assert [each.target for each in boss.waiting] == ["Knight"]
    assert boss.fight.combatants["Mage"].character.cley == 0


@both
@pytest.mark.parametrize("attacking", [True, False])
def test_a_secret_hazard_has_a_turn_and_keeps_no_fight_going(table, game, attacking):
    boss = Boss(table, game)
    if attacking:
        boss.do("make-map", width=12, height=12)
    boss.start()
    keys = {LEGEND: {"attack": 5}, TREE: {"attack": 90, "damage": "4"}}[game]
    boss.do(
        "add-hazard",
        name="Geyser",
        victims=4,
        hidden=True,
        **keys if attacking else {"damage": "4"},
    )
    for hero in HEROES if game == LEGEND else ():
        boss.order(hero, "defend", "never")
    boss.until("Geyser")
    assert setup_from_here(boss.fight, RULES).fight.combatants["Geyser"].out
    boss.do("hazard-strikes")
    assert boss.fight.acting != "Geyser"
    assert sum(bool(boss.fight.combatants[hero].damage) for hero in HEROES) >= 4 - 2 * attacking
    for name in ("Ogre", *IMPS):
        boss.do("damage", who=name, amount=500)
    assert boss.fight.over and table.campaign.now.seen_by(boss.seat("Mage")).state.fight.over
    boss.do("end-fight")
    assert "Geyser" not in boss.known_to_players()


@both
def test_a_hazard_put_before_the_turn_waits_for_the_next_round(table, game):
    boss = Boss(table, game).start()
    boss.do("add-hazard", name="Geyser", damage="1d6", place=1)
    assert boss.until("Geyser").fight.round == 2
    boss.do("remove-hazard", name="Geyser")
    assert boss.fight.acting != "Geyser"
    with pytest.raises(InvalidInput, match="needs an attack"):
        boss.do("add-hazard", name="Mist")


def test_tags_add_up_run_out_and_are_kept_in_a_file(table):
    boss = Boss(table, LEGEND).start("Mage")
    boss.do("*.add-tag", name="Mage", text="On the ledge", stat="guard", amount=2, rounds=1)
    boss.do("*.add-tag", name="Mage", text="Behind a crate", stat="Guard", amount=3)

    def mage():
        return RULES.sheet(boss.fight.combatants["Mage"].character)

    assert mage().guard.total == 7
    assert mage().effects == ("On the ledge, Guard +2, 1 round", "Behind a crate, Guard +3")
    assert read(as_yaml(keys_of(mage().character, RULES))).conditions == mage().character.conditions
    boss.do("end-turn")
    assert mage().guard.total == 5
    boss.do("*.add-tag", name="Mage", text="Behind a crate", stat="guard", amount=1)
    scene = RULES.games[LEGEND].scene(boss.fight)
    assert scene.sheet("Mage").guard.total == 3
    boss.do("*.lift-effect", name="Mage", effect="behind a crate")
    assert mage().effects == ()


AMBUSH = """
game: %s
name: Ambush
party: [{character: {name: Ada}, surprised: true}, {character: {name: Bo}}]
foes:
  - {character: {name: Wolf}, count: 3, group: true}
  - {character: {name: Wolf}, hidden: true}
  - {character: {name: Troll}, count: 2, group: yes, round: 3}
"""


@both
def test_a_saved_ambush_starts_as_one_and_its_wave_is_a_secret(table, game):
    life = {LEGEND: "", TREE: ", life: 9"}[game]
    text = AMBUSH % game
    for name in ("Ada", "Bo", "Wolf", "Troll"):
        text = text.replace(f"name: {name}", f"name: {name}{life}")
    encounter = encounter_of(document.parse(text.encode(), "ambush.yaml"), RULES)
    boss = Boss(table, game)
    table.do(ImportEncounter(encounter))
    kept = write_encounter(from_lineup(table.state, table.state.encounters[0], RULES), RULES)
    assert encounter_of(document.parse(kept.encode(), "kept.yaml"), RULES) == encounter

    events = boss.do("start-encounter", encounter="Ambush")
    assert groups.members(boss.fight, "Wolf 1") == ["Wolf 1", "Wolf 2", "Wolf 3"]
    assert table.state.hidden == {"Wolf 4"}
    assert any("Ada" in str(e) and "urprised" in str(e) for e in events)
    assert not any(word in boss.known_to_players() for word in ("Troll", "Wolf 4"))
    table.restart()
    boss.do("call-wave", round=3)
    assert groups.members(boss.fight, "Troll 1") == ["Troll 1", "Troll 2"]
    with pytest.raises(NotAllowed, match="No wave"):
        boss.do("call-wave", round=3)


@pytest.mark.parametrize(
    ("was", "now", "fault"),
    [("surprised: true", "hidden: true", "only foes take"), ("round: 3", "round: 0", "round")],
)
def test_an_encounters_terms_are_checked(was, now, fault):
    with pytest.raises(InvalidInput, match=fault):
        encounter_of(document.parse((AMBUSH % LEGEND).replace(was, now).encode(), "a.yaml"), RULES)


def _ambush(table, game, more):
    text = (AMBUSH % game).replace("round: 3", "round: 2, automatic: yes") + more
    for name in ("Ada", "Bo", "Wolf", "Troll") if game == TREE else ():
        text = text.replace(f"name: {name}", f"name: {name}, life: 9")
    encounter = encounter_of(document.parse(text.encode(), "ambush.yaml"), RULES)
    table.do(ImportEncounter(encounter))
    return encounter


@both
def test_a_saved_encounter_keeps_its_hazards(table, game):
    attack = {LEGEND: "attack: 0, vs: Toughness", TREE: "attack: 7, damage: 3"}[game]
    more = f"hazards: [{{name: Geyser, {attack}}}, {{name: Gas, damage: 1d6, hidden: yes}}]"
    boss, encounter = Boss(table, game), _ambush(table, game, more)
    kept = write_encounter(from_lineup(table.state, table.state.encounters[0], RULES), RULES)
    assert encounter_of(document.parse(kept.encode(), "kept.yaml"), RULES) == encounter

    boss.do("make-map")
    boss.do("start-encounter", encounter="Ambush")
    assert boss.fight.order[-2:] == ("Geyser", "Gas")
    assert boss.fight.combatants["Geyser"].hazard.attack == {LEGEND: 0, TREE: 7}[game]
    assert "Geyser" in boss.known_to_players() and "Gas" not in boss.known_to_players()
    boss.do("remove-hazard", name="Geyser")
    boss.do("save-placements", name="Again")
    assert table.state.encounters[-1].hazards == encounter.hazards[1:]


@pytest.mark.parametrize(
    ("hazard", "fault"),
    [
        ("name: Gas", "line 9.*needs an attack"),
        ("name: Gas, damage: lots", "line 9"),
        ("name: Gas, attack: 40", "Gas: A hazard’s attack score"),
    ],
)
def test_a_saved_hazard_is_checked(table, hazard, fault):
    with pytest.raises(InvalidInput, match=fault):
        _ambush(table, LEGEND, f"hazards: [{{{hazard}}}]")
    assert not table.state.encounters


@both
@pytest.mark.parametrize("lost", [False, True], ids=["whole", "its foe is removed"])
def test_an_automatic_wave_arrives_as_its_round_begins(table, game, lost):
    boss = Boss(table, game)
    _ambush(table, game, "")
    boss.do("make-map")
    boss.do("start-encounter", encounter="Ambush")
    if lost:
        boss.do("remove-character", character=table.state.waves[0].bands[0].character)
    while boss.fight.round == 1:
        assert "Troll" not in boss.known_to_players()
        before = table.state.copy()
        boss.do("end-turn")
    assert ("Troll 2" in boss.fight.order, "Troll 2" in boss.fight.map.tokens) == (not lost,) * 2
    assert [wave.automatic for wave in table.state.waves] == [False] * lost
    after = table.state.copy()
    table.restart()
    assert table.state == after
    boss.do("undo")
    assert table.state == before


def test_a_world_tree_group_draws_one_card(table):
    boss = Boss(table, TREE)
    pack = b"{game: world-tree, pack: Cards, turn_order: cards}"
    table.do(command_for(pack, "cards.yaml", None, RULES))
    boss.start()
    for _ in range(3):
        events = boss.do("*.shuffle")
        assert sum(" draws the " in str(event) for event in events) == 6
        order = boss.fight.order
        assert order[order.index("Imp 1") :][:8] == IMPS
