"""What the map says beforehand is what the rules then do."""

from contextlib import nullcontext

import pytest
from support.mapping import Mapped, creature, on_map
from support.playing import attack
from support.simulating import simulated

from everyroll.analysis.map_odds import Asked
from everyroll.analysis.simulation.setup import setup_from_here
from everyroll.campaign.gm.hiding import HideDefenses
from everyroll.engine.grid.actions import MoveToken
from everyroll.engine.grid.areas import Placement
from everyroll.engine.grid.squares import name_of, rectangle
from everyroll.errors import NotAllowed, NotYours
from everyroll.games.open_legend.odds.on_map import area_odds, moves, out_of_range
from everyroll.games.open_legend.rules.actions.on_map import LetPass
from everyroll.games.open_legend.web.on_map import feet_left
from everyroll.table.views import map_view

ROWS = """
    ...~~......
    .A.~~.#..I.
    ..O...#....
    ...B..#....
    ...........
"""
WALLS = [((4, 0.5), (5.3, 2))]


@pytest.mark.parametrize("gait", ["walk", "charge", "climb"])
@pytest.mark.parametrize("diagonals", ["equal", "alternating"])
@pytest.mark.parametrize(
    "keys", ["wielding: Blow Gun", "wielding: Glaive", "wielding: Dagger", "size: large"]
)
def test_every_square_costs_provokes_and_hits_as_was_said(keys, diagonals, gait):
    rows = ROWS.replace(".A.", "A..") if "large" in keys else ROWS
    play = on_map(rows, diagonals, WALLS, ada=f"agility: 3, might: 3, {keys}")
    found, start = moves(play.scene, "Ada", gait, Asked()), play.state
    listed = {each.at: each for each in found.squares}
    assert len(listed) > 3
    for at in map(name_of, rectangle((0, 0), (10, 4))):
        play.state, said, provoked = start, listed.get(at), []
        if not said:
            play.refuses(
                MoveToken("Ada", at, gait=gait), "can go|no way|no room|is standing|off the map"
            )
            continue
        if said.feet:
            play.do(MoveToken("Ada", at, tuple(said.route.split()), gait=gait))
        while paused := play.fight.choices.get("opportunity attack"):
            provoked += paused.attackers
            play.do(LetPass())
        assert sorted(set(provoked)) == list(said.provokes)
        assert (play.scene.ledger("Ada").walked or 0) % 30 == said.feet * (
            1 + (gait == "climb")
        ) % 30
        odds = {}
        for target in ("Orc", "Imp"):
            try:
                made = play.odds(attack(at=target, using=found.using))
            except NotAllowed:
                continue
            odds[target] = made.advantage.total, made.targets[0].hit
        assert {(s := found.shots[n]).target: (s.advantage, s.hit) for n in said.shots} == odds


@pytest.mark.parametrize("height", [5, 10, 40])
def test_a_flight_to_another_height_costs_provokes_and_hits_as_was_said(height):
    play = on_map(ROWS, walls=WALLS, ada="energy: 5, feats: Flying")
    found, start = moves(play.scene, "Ada", "fly", Asked("Energy", height=height)), play.state
    assert (found.squares[0].feet, found.squares[0].provokes) == (height, ("Orc",) * (height > 5))
    assert bool(found.squares[0].shots) == (height <= 30)
    for said in found.squares[::3]:
        play.state, provoked = start, []
        play.do(MoveToken("Ada", said.at, height=height, gait="fly"))
        while paused := play.fight.choices.get("opportunity attack"):
            provoked += paused.attackers
            play.do(LetPass())
        assert sorted(set(provoked)) == list(said.provokes)
        assert play.scene.ledger("Ada").walked % 30 == said.feet % 30
        for shot in (found.shots[n] for n in said.shots):
            assert play.odds(attack(at=shot.target, using="Energy")).targets[0].hit == shot.hit
    assert moves(play.scene, "Ada", "fly", Asked(height=500)).squares == ()


def test_what_is_left_of_a_move_is_shown_with_the_actions():
    play = on_map(ROWS)
    assert feet_left(play.scene, "Ada") == []
    assert feet_left(play.do(MoveToken("Ada", "B3")).scene, "Ada") == [("25 ft", True)]


@pytest.mark.parametrize("area", ["cube:5", "cube:15", "cone:10", "line:2"])
def test_every_placement_catches_and_hits_as_was_said(area):
    play = on_map(ROWS, walls=WALLS, ada="energy: 3")
    found = area_odds(play.scene, "Ada", Asked(using="Energy", area=area))
    catching = [each for each in found.placements if each.enemies or each.allies]
    assert catching
    for each in catching:
        made = play.odds(attack(at=(), using="Energy", area=area, placement=each.placement))
        shots = [found.shots[number] for number in each.shots]
        assert [(s.target, s.hit) for s in shots] == [(t.name, t.hit) for t in made.targets]
    best = found.placements[found.best]
    assert (best.enemies, best.allies) == (("Orc",), ())


def test_the_best_placement_catches_the_most_and_spares_friends():
    play = on_map("A..B... ...OI.. .......", ada="energy: 3")
    found = area_odds(play.scene, "Ada", Asked(using="Energy", area="cube:10"))
    assert found.placements[found.best].placement == Placement("D2")
    found = area_odds(
        play.put("Ada", "Stunned", 4).act("other").scene, "Ada", Asked("Energy", area="cube:10")
    )
    assert (found.placements, "only one action" in found.fault) == ((), True)
    healer = on_map("A..B... ...OI.. .......", ada="creation: 3")
    found = area_odds(healer.scene, "Ada", Asked(boon="Heal", area="cube:10"))
    assert found.placements[found.best].enemies == ()


def test_a_barrier_is_best_laid_on_enemies():
    play = on_map("AB..... ....OI. .......", ada="protection: 5")
    found = area_odds(play.scene, "Ada", Asked(boon="Barrier", area="line:1"))
    best = found.placements[found.best]
    assert (best.enemies, best.allies) == (("Imp", "Orc"), ())


def test_the_best_line_bends_round_a_friend():
    play = on_map("A....... ...O.... ....B... ........ ....I...", ada="energy: 3")
    found = area_odds(play.scene, "Ada", Asked(using="Energy", area="line:2"))
    best = found.placements[found.best]
    assert (best.enemies, best.allies, len(best.placement.squares)) == (("Imp", "Orc"), (), 4)
    made = play.odds(attack(at=(), using="Energy", area="line:2", placement=best.placement))
    assert [target.name for target in made.targets] == ["Imp", "Orc"]


def test_out_of_turn_it_says_why_a_token_cannot_move():
    found = moves(on_map(ROWS).scene, "Bo", "walk", Asked())
    assert ([each.at for each in found.squares], found.fault) == (
        ["D4"],
        "It is Ada’s turn, not Bo’s.",
    )


def test_a_player_asks_of_their_own_and_gets_no_secret_odds(table):
    ada, orc = creature("Ada", "attributes: {energy: 3}"), creature("Orc", "kind: npc, guard: 17")
    mapped = Mapped(table, [(ada, "A1")], [(orc, "C1")]).start()

    def shots(now):
        walking = map_view.moves(now, "Ada", "walk", Asked("Energy")).shots
        return *walking, *map_view.areas(now, "Ada", Asked("Energy", area="cone:10")).shots

    assert shots(mapped.now(mapped.seat("Ada"))) == shots(mapped.now())
    mapped.do(HideDefenses(True))
    assert {(s.hit, s.mean_damage) for s in shots(mapped.now(mapped.seat("Ada")))} == {(None, None)}
    with pytest.raises(NotYours):
        map_view.moves(mapped.now(mapped.seat("Ada")), "Orc", "walk", Asked())


def test_a_fight_on_a_map_can_be_simulated_from_the_middle_of_a_move():
    play = on_map(ROWS).do(MoveToken("Ada", "A1"))
    on_it = setup_from_here(play.fight, play.rules)
    assert on_it.fight.map.tokens == play.fight.map.tokens
    assert on_it.fight.choices == play.fight.choices
    assert not simulated(on_it, 5).unfinished
    fight = setup_from_here(play.fight, play.rules, "plain").fight
    assert (fight.map, fight.choices, len(play.fight.choices)) == (None, {}, 1)


@pytest.mark.parametrize(
    ("keys", "using", "beyond"),
    [
        ("wielding: Dagger", "Dagger", {"Imp"}),
        ("wielding: Longsword", "Longsword", {"Imp", "Bo"}),
        ("wielding: Glaive", "Glaive", {"Imp"}),
        ("energy: 5", "Energy", {"Imp"}),
    ],
)
def test_those_said_to_be_out_of_range_are_those_whom_the_rules_refuse(keys, using, beyond):
    play, others = on_map(ROWS, ada=f"agility: 3, might: 3, {keys}"), ("Orc", "Bo", "Imp")
    assert out_of_range(play.scene, attack(using=using), others) == beyond
    for name in others:
        with pytest.raises(NotAllowed) if name in beyond else nullcontext():
            play.odds(attack(at=name, using=using))
