"""Moves that a rule gives outside anyone's actions. Each asks its owner for a square."""

from everyroll.engine.grid.events import map_of, moved
from everyroll.engine.grid.routes import Way, reachable, setting_out, ways
from everyroll.engine.grid.squares import FEET, Square, Token, distance, overlap
from everyroll.games.open_legend.rules.map import going, positions
from everyroll.games.open_legend.rules.map.areas import around
from everyroll.games.open_legend.rules.play import economy, riding
from everyroll.games.open_legend.rules.play.events import ChoiceOpened
from everyroll.games.open_legend.rules.play.scene import Scene
from everyroll.games.open_legend.rules.play.state import Passage, Step

TELEKINESIS = "Telekinesis"
RUN_UP = 10


def ask(
    scene: Scene,
    why: str,
    name: str,
    feet: int,
    passage: Passage = "step",
    owner: str = "",
    along: str = "",
) -> None:
    """Where `name` goes, as they or the `owner` choose. With no map, people say so themselves."""
    battle_map = scene.fight.map
    if not (battle_map and name in battle_map.tokens and feet >= FEET):
        return
    if passage == "step" and not along and not can_step(scene, name):
        return
    owner = owner if owner in scene.fight.combatants else name
    step = Step(owner, name, why, min(feet, going.FARTHEST_STROLL), passage, along)
    scene.emit(ChoiceOpened(step.key, step))


def can_step(scene: Scene, name: str) -> bool:
    return not economy.unable(scene, name) and going.is_mobile(scene, name)


def start_of(scene: Scene, step: Step) -> Token | None:
    """A thing that Telekinesis holds starts from where it was last put."""
    battle_map = map_of(scene.fight)
    if step.passage != "carried":
        return battle_map.tokens.get(step.name)
    held = (z for z in battle_map.zones if (z.name, z.owner) == (TELEKINESIS, step.owner))
    own = battle_map.tokens.get(step.name)
    return next((Token(*zone.squares[0]) for zone in held), own and Token(*own.at))


def squares_for(scene: Scene, step: Step) -> dict[Square, Way]:
    """All that can be chosen, as its owner knows the map."""
    if not ({step.owner, step.name} <= scene.fight.combatants.keys()):
        return {}
    if not (token := start_of(scene, step)):
        return {}
    start, view = setting_out(token.at), positions.Viewpoint(scene, step.owner)
    if step.passage in ("step", "jump"):
        jumping = step.passage == "jump"
        provoking = jumping and step.name == scene.fight.acting
        course = going.course(
            scene, step.name, token, flying=jumping, provoking=provoking, feet=step.feet
        )
        return reachable(course.grid, course.mover, start, step.feet)
    others = [
        there
        for name, there in positions.present(scene, step.owner)
        if not (scene[name].down or riding.together(scene, name, step.name))
        if step.passage != "carried"
    ]
    if step.passage in ("pushed", "carried"):
        return reachable(view.grid, going.pushed(token, others), start, step.feet)
    found = {}
    for at in around(Token(*token.at), step.feet // FEET):
        there, feet = token.moved(at), view.grid.distance(Token(*token.at), Token(*at))
        if feet > step.feet or not view.grid.fits(there) or any(overlap(there, t) for t in others):
            continue
        if step.passage == "teleport unseen" or (view.token and view.clear(view.token, there)):
            found[at] = Way(feet, 0, 0, at, start)
    return found


def way_to_defend(scene: Scene, name: str, target: str) -> Way | None:
    """To a square beside whoever they defend. Only a round's first Defend comes with a move."""
    token, there = positions.token_at(scene, name), positions.token_at(scene, target)
    if name == target or not (token and there):
        return setting_out(token.at if token else (0, 0))
    grid, reach = positions.grid_known_to(scene, name), positions.reach_of(scene, name, token)
    if grid.reaches(token, there, reach):
        return setting_out(token.at)
    feet = 0 if scene.ledger(name).defends else scene.sheet(name).speed.total // 2
    if distance(token, there) > feet + reach or not can_step(scene, name):
        return None
    course = going.course(scene, name, token)
    nearest_first = ways(course.grid, course.mover, setting_out(token.at), feet)
    free = (way for way in nearest_first if way.at not in course.mover.taken)
    return next((way for way in free if grid.reaches(token.moved(way.at), there, reach)), None)


def defend(scene: Scene, name: str, target: str, way: Way | None) -> None:
    """They get there first. What is left of their half-speed move is theirs to use."""
    token, there = positions.token_at(scene, name), positions.token_at(scene, target)
    if token and way and way.feet:
        token = token.moved(way.at)
        hidden = (t for n, t in positions.present(scene) if n != name and not scene[n].down)
        if not any(overlap(token, other) for other in hidden):
            scene.emit(moved(name, token, "moves", way.feet))
    if scene.ledger(name).defends == 1:
        ask(scene, "Defend", name, scene.sheet(name).speed.total // 2 - (way.feet if way else 0))
        if name != target and token and there and distance(token, there) <= FEET:
            ask(scene, "Defend", target, scene.sheet(target).speed.total // 2)
