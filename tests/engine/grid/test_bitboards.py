"""Bitboards give what the routes and the grid give, on random maps."""

import random
from itertools import pairwise

import pytest

from everyroll.engine.grid.bitboards import Board
from everyroll.engine.grid.floor import blank
from everyroll.engine.grid.grid import Grid
from everyroll.engine.grid.routes import Mover, by_way_of, reachable, setting_out, spelled_out
from everyroll.engine.grid.segments import segment_of
from everyroll.engine.grid.squares import Token, rectangle


def scattered(seed):
    dice = random.Random(seed)
    width, height = dice.randint(1, 11), dice.randint(4, 9)
    squares = list(rectangle((0, 0), (width - 1, height - 1)))

    def some(share):
        return {each for each in squares if dice.random() < share}

    floor = blank(width, height, dice.choice(["equal", "alternating"]))
    floor = floor.painted(some(0.2), "difficult").painted(some(0.08), "solid")
    ends = ([*dice.choice(squares), *dice.choice(squares)] for _ in range(2))
    grid = Grid(floor.with_walls(segment_of(e) for e in ends if e[:2] != e[2:]))
    size = dice.choice([1, 1, 2])
    return dice, some, Board(grid, size), [at for at in squares if grid.fits(Token(*at, size))]


def test_a_flood_reaches_what_a_search_does_and_its_routes_cost_the_same():
    routes = 0
    for seed in range(150):
        dice, some, board, places = scattered(seed)
        if not places:
            continue
        start, feet, odd = dice.choice(places), dice.choice([5, 15, 30, 60]), dice.randint(0, 1)
        barred, rough, flying = some(0.05) - {start}, some(dice.choice([0, 0.2])), seed % 4 == 0
        mover = Mover(board.size, barred, rough=rough, ignores_terrain=flying)
        how = {"diagonals": odd, "rough": board.of(rough), "ignores_terrain": flying}
        flood = board.flood(start, feet, board.of(barred), **how)
        ways = reachable(board.grid, mover, setting_out(start, odd), feet)
        assert set(board.squares(flood.reached)) == ways.keys()
        for to in ways.keys() - {start}:
            steps = board.route(flood, to)
            walked = by_way_of(board.grid, mover, setting_out(start, odd), [at for at, _ in steps])
            assert (walked.at, walked.feet) == steps[-1] == (to, ways[to].feet)
            spelled = spelled_out(
                board.grid, mover, setting_out(start, odd), [at for at, _ in steps]
            )
            assert spelled == walked or not steps[1:]
            routes += 1
    assert routes > 1_000


def test_distance_reach_and_sight_are_the_grids():
    for seed in range(80):
        dice, _, board, places = scattered(seed)
        if not places:
            continue
        grid, everywhere = board.grid, board.of(places)
        other, feet = Token(*dice.choice(places), board.size), dice.choice([0, 5, 10, 25])
        for bits, holds in (
            (board.within(other, feet), lambda own: grid.distance(own, other) <= feet),  # noqa: B023
            (board.reaching(other, feet), lambda own: grid.reaches(own, other, feet)),  # noqa: B023
            (board.seeing(other, everywhere), lambda own: grid.clear(own, other)),  # noqa: B023
        ):
            wanted = {at for at in places if holds(Token(*at, board.size))}
            assert set(board.squares(bits & everywhere)) == wanted


def test_a_flood_can_keep_from_leaving_a_reach():
    board = Board(Grid(blank(7, 7)), 1)
    reach = board.reaching(Token(3, 3), 5)
    flood = board.flood((2, 3), 60, board.bit((3, 3)), forbidden=board.leaving([reach]))
    assert flood.reached == reach & ~board.bit((3, 3))
    steps = [(2, 3), *(at for at, _ in board.route(flood, (4, 3)))]
    assert all(board.grid.step(*pair) for pair in pairwise(steps))


@pytest.mark.parametrize(
    ("solid", "doorways"),
    [([(2, 0), (2, 1), (2, 3), (2, 4)], {(1, 2), (2, 2), (3, 2)}), ([(2, 2)], set())],
)
def test_a_gap_in_a_wall_is_a_doorway_and_a_pillar_makes_none(solid, doorways):
    board = Board(Grid(blank(5, 5).painted(solid, "solid")), 1)
    assert set(board.squares(board.doorways(board.flood((0, 0)).reached))) == doorways
