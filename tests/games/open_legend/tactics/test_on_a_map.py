"""What the default tactics do on a map."""

import json
import re

import pytest
from click.testing import CliRunner
from support import ROOT, RULES
from support.simulating import HEROES, Replayed, on_map, setup, simulated, told

from everyroll.analysis.simulation.playing import Player, Transcript
from everyroll.analysis.simulation.setup import setup_of
from everyroll.analysis.simulation.workers import Workers
from everyroll.campaign.fights.entering import StartFight
from everyroll.campaign.play import play
from everyroll.campaign.state import Member, State
from everyroll.cli.main import main
from everyroll.content import bestiary
from everyroll.content.encounters import load_encounter
from everyroll.dice.sources import Recording
from everyroll.engine.grid.squares import name_of

AMBUSH = ROOT / "examples" / "ambush-on-a-map.yaml"
TOLL_HOUSE = ROOT / "src/everyroll/games/open_legend/data/demo/encounters/toll-house.yaml"
BRUTE = "attributes: {might: 4}, wielding: Club, hit points: 40, guard: 14"
ARCHER = "attributes: {agility: 5}, wielding: Shortbow, hit points: 40, guard: 14"
POST = "speed: 0, hit points: 200, guard: 12"
FIELD = "." * 24


def first(log, pattern):
    return next(line for line in log.splitlines() if re.search(pattern, line))


def from_file(file):
    return setup_of(load_encounter(file, RULES), RULES)


@pytest.mark.parametrize("file", [AMBUSH, TOLL_HOUSE])
def test_a_fight_on_a_map_replays_at_the_table_to_the_same_state(file):
    prepared = from_file(file)
    player, everyone = Player(prepared), prepared.fight.combatants.values()
    members = {f"m{n}": Member(f"m{n}", c.side, c.character) for n, c in enumerate(everyone)}
    at = {f"m{n}": (name_of(prepared.fight.map.tokens[c.name].at),) for n, c in enumerate(everyone)}
    for number in range(2):
        player.dice.start(3, number)
        player.play(kept := Transcript(), thrown := Recording(player.dice))
        state = State(dict(members), map=prepared.fight.map.with_tokens({}))
        dice, events = Replayed(thrown.rolls), []
        # Rules that have remembered nothing of the simulation, so that a stale answer would show.
        rules = prepared.rules.with_packs(prepared.rules.packs)
        play(state, StartFight(dict.fromkeys(members, 1), at=at), rules, dice)
        for command in kept.commands:
            events += play(state, command, rules, dice)
        assert (state.fight, dice.rolls) == (kept.fight, [])
        assert events == kept.events[-len(events) :]
        assert {"move-token", "open-legend.attack"} <= {each.type for each in kept.commands}


def test_a_seed_gives_one_result_with_any_number_of_jobs():
    prepared = from_file(AMBUSH)
    with Workers(2, background=True) as two:
        shared = two.tally(prepared, 9, range(14))
    assert shared == Workers(1).tally(prepared, 9, range(14))
    assert shared.falls.total() == shared.fell.total() > 0


def test_a_fight_is_the_same_whatever_was_played_before_it():
    together = Player(from_file(TOLL_HOUSE))
    together.tally(5, range(10))
    for number in (10, 3):
        assert together.transcript(5, number) == Player(from_file(TOLL_HOUSE)).transcript(5, number)


def test_they_close_and_charge():
    log = told(on_map(f"A{FIELD}O", A=BRUTE, O=POST), 1)
    assert re.search(
        r"A moves 60 ft to M1\n(.*\n)?Round 2\nA charges 60 ft to Y1\nA attacks O", log
    )


def test_the_second_to_arrive_flanks():
    player = Player(on_map("....... .AO.... ....... B......", A=BRUTE, B=BRUTE, O=POST))
    events = player.transcript(1, 1)[0].events
    blows = [
        each for each in events if each.type == "open-legend.attacked" and each.attacker == "B"
    ]
    assert "Flanking" in [part.source for part in blows[0].advantage]


def test_an_archer_shoots_and_keeps_out_of_reach():
    slow = f"{BRUTE}, speed: 15"
    log = told(on_map(f"{FIELD}A...O", A=ARCHER, O=slow), 3)
    assert re.search(r"A attacks O with Shortbow.*\n(.*\n){1,5}A moves \d+ ft", log)
    cornered, free = (on_map(rows, A=ARCHER, O=slow) for rows in ("A...O", f"{FIELD}A...O"))
    taken = [simulated(each, 30).combatants[0].damage_taken for each in (cornered, free)]
    assert taken[1] < taken[0] * 0.7


def test_doors_are_opened_on_the_way():
    walls = "  walls: ['4,0 4,1', '4,2 4,3']\n  doors: ['4,1 4,2']"
    log = told(on_map("A...... ....... ......O", walls, A=BRUTE, O=POST), 1)
    assert re.search(r"A moves 15 ft to D2\nA opens a door\nA moves 10 ft to F.\nA attacks O", log)


def test_the_outnumbered_hold_a_doorway():
    rows = " ".join(
        f"{row[:4]}{'.' * 14}{row[4]}" for row in ["...#O", "...#.", ".A..P", "...#.", "...#Q"]
    )
    prepared = on_map(rows, A="attributes: {might: 6}, hit points: 99", O=BRUTE, P=BRUTE, Q=BRUTE)
    for number in range(4):
        log = told(prepared, 1, first=number).partition("unconscious")[0]
        assert re.findall(r"A (?:moves|charges) .* to (\w+)", log) == ["C3"]
    evenly = on_map(re.sub("[OQ]", ".", rows), A=BRUTE, P=POST)
    assert "A moves 60 ft to N3" in told(evenly, 1)


@pytest.mark.parametrize("area", ["cube:10", "cone:15", "line:2"])
def test_an_area_is_placed_on_enemies_and_never_on_a_friend(area):
    mage = f"attributes: {{energy: 7}}, attacks: [{{using: Energy, area: '{area}'}}]"
    rows = "......... A....O... .....PB.. ......... ........Q"
    log = told(on_map(rows, A=mage, B=POST, O=POST, P=POST, Q=POST), 1)
    assert "A attacks O and P with Energy" in first(log, "A attacks")
    assert not re.search(r"A attacks .*\b[AB]\b.* with", log)


def test_whoever_runs_provokes_and_the_opening_is_taken():
    wounded = f"{BRUTE}, damage: 30"
    log = told(on_map("AO......", more="assumptions: {morale: 50}", A=BRUTE, O=wounded), 8)
    assert "A attacks O with Club (opportunity)" in log
    assert re.search(r"O moves \d+ ft to H1\nO (flees|has fled)", log)


def test_a_healer_goes_to_the_fallen():
    healer = "attributes: {creation: 3}, boons: [Heal]"
    prepared = on_map(f"A........B{FIELD}O", A=healer, B=f"{BRUTE}, damage: 40", O=POST)
    assert re.search(r"A moves 20 ft to E1\nA invokes Heal on B", told(prepared, 1))


@pytest.mark.parametrize(
    ("rows", "foe"), [("A.#.O", BRUTE), ("A.#.O. ..#... ..#...", f"{BRUTE}, size: large")]
)
def test_a_fight_ends_when_no_one_can_be_reached(rows, foe):
    found = simulated(on_map(rows, A=BRUTE, O=foe), 3)
    assert (found.unfinished, found.party_wins, found.combatants[1].fled) == (0, 1, 1)
    assert found.mean_rounds < 6
    assert any("the foes leave" in line for line in found.assumptions)


def test_whoever_has_no_room_on_the_map_still_fights():
    more = "map: {rows: '..'}"
    found = simulated(setup(HEROES[:2], ["Turnpike Cudgeller, count: 2"], more=more), 4)
    assert not found.unfinished
    assert not any(each.fled for each in found.combatants)


def test_every_creature_fights_to_an_end_on_a_map():
    creatures = [e.name for e in bestiary.entries(RULES) if e.game == "open-legend"]
    rows = "\\n".join(["....#.........", "..~~~...#.....", *["." * 14] * 7])
    more = f'map: {{rows: "{rows}", diagonals: alternating, walls: ["9,3 9,6"]}}'
    for place in range(0, len(creatures) - 3, 4):
        names = [f'"{name}"' for name in creatures[place : place + 4]]
        found = simulated(setup(names[:2], names[2:], more=more), 2)
        assert not (found.unfinished or any(each.fled for each in found.combatants)), names
        assert found.falls


def test_plain_tactics_and_world_tree_play_as_if_there_were_no_map():
    for arguments in (
        (HEROES, ["Kiln Boar"], "plain", "open-legend"),
        (["Sapwood Mauler"], ["Gall Hopper"], "default", "world-tree"),
    ):
        bare, mapped = (
            simulated(setup(*arguments, more), 20) for more in ("", f"map: {{rows: {FIELD}}}")
        )
        assert (mapped.combatants, mapped.on_map, mapped.falls) == (bare.combatants, False, ())
        assert "map" in " ".join(set(mapped.assumptions) - set(bare.assumptions))


def test_the_command_draws_where_they_fall():
    def run(*more):
        options = ["--fights", "6", "--seed", "1", "--jobs", "1", *more]
        return CliRunner().invoke(main, ["simulate", str(TOLL_HOUSE), *options]).stdout

    found = json.loads(run("--json"))
    for side in ("party", "foes"):
        down = sum(each["down"] for each in found["combatants"] if each["side"] == side)
        assert sum(each[side] for each in found["falls"]) == pytest.approx(down)
    worst = max(found["falls"], key=lambda each: max(each["party"], each["foes"]))
    row = first(run().partition("Where they fall")[2], rf"^ ?{worst['y'] + 1} ")
    assert row[2 + 3 * worst["x"] + 1 :][:2] in ("P9", "f9")


@pytest.mark.parametrize(("length", "goes_round"), [(7, True), (24, False)])
def test_one_who_is_blocked_by_an_ally_goes_round_only_if_that_is_not_far(length, goes_round):
    rows = "." * length, f".{'#' * (length - 2)}.", "AOP".ljust(length, ".")
    holder = BRUTE.replace("hit points: 40", "hit points: 400, speed: 0")
    log = told(on_map(" ".join(rows), A=POST, O=holder, P=BRUTE), 1)
    assert bool(re.search("^P (moves|charges)", log, re.MULTILINE)) == goes_round
