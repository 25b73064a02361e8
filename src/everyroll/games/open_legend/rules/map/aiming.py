"""What the map makes of an attack or an invocation: whom it catches, and how they stand."""

from collections.abc import Sequence
from dataclasses import fields, replace
from operator import attrgetter
from typing import NamedTuple

from everyroll.engine.grid.areas import Placement
from everyroll.engine.grid.events import map_of
from everyroll.engine.grid.squares import FEET, Square, Token
from everyroll.engine.names import choose
from everyroll.engine.referee import Referee
from everyroll.engine.situation import Situation, Standing
from everyroll.errors import InvalidInput, NotAllowed
from everyroll.games.open_legend.rules.character.build import Build
from everyroll.games.open_legend.rules.content.items import Area
from everyroll.games.open_legend.rules.map import areas, zones
from everyroll.games.open_legend.rules.map.positions import Someone, Viewpoint, present, token_at
from everyroll.games.open_legend.rules.play.scene import Scene
from everyroll.games.open_legend.rules.rolls import targeting
from everyroll.games.open_legend.rules.rolls.advantage import IN_THE_MIND, situations
from everyroll.games.open_legend.rules.rolls.attack_dice import Approach, attack_roll
from everyroll.games.open_legend.rules.rolls.blows import stated_in
from everyroll.games.open_legend.rules.rolls.boon_roll import Invoking, boon_roll
from everyroll.games.open_legend.rules.rolls.targeting import Reach

SPREAD = 25
_invoked_as = attrgetter(*(each.name for each in fields(Invoking)))


class Aimed(NamedTuple):
    """`squares` are those of its area, or its one spot."""

    targets: tuple[str, ...]
    situation: Situation
    squares: frozenset[Square] = frozenset()


def reach_at(build: Build, how: Approach | Invoking, distance: int | None = None) -> Reach:
    """Its area, and whether it is ranged. Whether it is allowed is asked later."""
    lenient = Referee(overruling=True)
    stated = _invoked_as(how) if isinstance(how, Invoking) else stated_in(how)
    if known := build.memo.get(key := (reach_at, isinstance(how, Invoking), stated, distance)):
        return Reach(*known)
    how = replace(how, distance=distance)
    if isinstance(how, Invoking):
        means = boon_roll(build, 1, how, (), lenient).way.means
        return build.memo.keep(key, targeting.reach(build, means, 1, how, lenient))
    return build.memo.keep(key, attack_roll(build, 1, how, referee=lenient).reach)


def aim(
    scene: Scene,
    name: str,
    how: Approach | Invoking,
    targets: tuple[str, ...],
    placement: Placement | None,
    manner: str = "",
) -> Aimed:
    """An area catches whoever is in it. With no placement, it is fitted round those named.

    Between fights nothing is held to a range, and nor is what an Aura does to those inside it.
    """
    build, stated = scene.build(name), targeting.stated(how)
    if placement:
        map_of(scene.fight)
    elif manner == "aura" or not scene.fighting:
        return Aimed(targets, Situation((stated,) * len(targets)))
    area = reach_at(build, how).area
    if placement and not area:
        raise InvalidInput("Only an area has a placement. Name its area, or its targets.")
    if area and (placement := placement or _fitted(scene, name, area, targets)):
        return _in_area(scene, name, area, placement)
    if area:
        return Aimed(targets, Situation((stated,) * len(targets)))
    situation = scene.situation(name, targets, stated)
    several = targets[1:] and IN_THE_MIND not in situations(build, how)
    if several and reach_at(build, how, situation.worst.distance).ranged:
        tokens = [token for each in targets if (token := token_at(scene, scene[each].name))]
        if tokens and not within_spread(tokens):
            scene.forbid(f"Several targets at range must all be within one {SPREAD} ft square.")
    return Aimed(targets, situation)


def aim_boon(
    scene: Scene,
    name: str,
    how: Invoking,
    targets: tuple[str, ...],
    placement: Placement | None,
    manner: str,
) -> Aimed:
    """Only a boon that lies on squares has any. Its invoker bears it, whoever is in it."""
    if not zones.lies_on_squares(choose(how.boon, scene.catalog.boons, "boon"), bool(placement)):
        return aim(scene, name, how, targets, placement, manner)._replace(squares=frozenset())
    view, area = Viewpoint(scene, name), reach_at(scene.build(name), how).area
    fit = area or Area("cube", FEET)
    if not (placement := placement or (_fitted(scene, name, area, targets) if area else None)):
        return Aimed(targets, Situation((targeting.stated(how),) * len(targets)))
    found = _seen(scene, view, areas.placed(view, fit, placement))
    return Aimed((name,), Situation([Standing(found.distance)]), found.squares)


def _in_area(scene: Scene, name: str, area: Area, placement: Placement) -> Aimed:
    view = Viewpoint(scene, name)
    found = _seen(scene, view, areas.placed(view, area, placement))
    if not found.catches(present(scene, name)):
        raise NotAllowed(f"That {area.shape} catches no one.")
    caught = tuple(sorted(found.catches(present(scene))))
    standing = Standing(found.distance, bool(view.token and view.engaged(view.token)))
    return Aimed(caught, Situation((standing,) * len(caught)), found.squares)


def _seen(scene: Scene, view: Viewpoint, found: areas.Placed) -> areas.Placed:
    if found.distance is None:
        scene.forbid(f"{view.name} has no clear line to there.")
    return found


def _fitted(scene: Scene, name: str, area: Area, targets: Sequence[str]) -> Placement | None:
    named = (scene[each].name for each in targets)
    wanted = [Someone(each, token) for each in named if (token := token_at(scene, each))]
    if not wanted:
        raise InvalidInput(f"On a map, place the {area.shape}, or name those that it must catch.")
    found = areas.fitted(Viewpoint(scene, name), area, wanted, present(scene, name))
    if not found:
        scene.forbid(f"No {area.shape} of that size, from where {name} stands, catches them all.")
    return found


def within_spread(tokens: Sequence[Token]) -> bool:
    across = max(t.x for t in tokens) - min(t.x + t.size - 1 for t in tokens)
    down = max(t.y for t in tokens) - min(t.y + t.size - 1 for t in tokens)
    return max(across, down) < SPREAD // FEET
