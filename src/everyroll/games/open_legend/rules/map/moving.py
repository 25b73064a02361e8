"""A move, step by step. It pauses for an opportunity attack, and for what an Aura does."""

from typing import NamedTuple

from everyroll.engine.caches import altered
from everyroll.engine.grid.actions import MOST_WAYPOINTS, Gait, MoveToken
from everyroll.engine.grid.events import map_of, moved
from everyroll.engine.grid.map_rules import destination, room_for, token_of
from everyroll.engine.grid.routes import FARTHEST, by_way_of, setting_out, spelled_out
from everyroll.engine.grid.squares import Token, name_of, overlap
from everyroll.errors import InvalidInput, NotAllowed
from everyroll.games.open_legend.rules.map import fields, going, positions
from everyroll.games.open_legend.rules.play import economy, riding
from everyroll.games.open_legend.rules.play.events import ChoiceOpened, ConditionChanged
from everyroll.games.open_legend.rules.play.scene import Scene
from everyroll.games.open_legend.rules.play.state import Hit, PausedMove, Pick
from everyroll.games.open_legend.rules.rolls.advantage import reminders

_VERBS = {"walk": "moves", "fly": "flies"}
_FLIGHT = "Flight"


class Stop(NamedTuple):
    """A step of a move, with the feet and the diagonals so far."""

    token: Token
    feet: int
    diagonals: int = 0


class Move(NamedTuple):
    """With no `gait`, it is a jump, and has been paid for."""

    name: str
    gait: Gait | None
    stops: tuple[Stop, ...]


def plan(scene: Scene, command: MoveToken) -> Move:
    (name, token), gait = token_of(scene, command.name), command.gait
    there = destination(scene, name, token, command.to, command.height)
    if len(command.via) > MOST_WAYPOINTS:
        raise InvalidInput(f"A move has at most {MOST_WAYPOINTS} waypoints.")
    require_moving(scene, name, gait)
    if there.height != token.height and gait not in going.RISING:
        scene.forbid(f"{name} must climb or fly to change height.")
    require_room(scene, name, there)
    ledger, rise = scene.ledger(name), abs(there.height - token.height)
    waypoints = [*map(map_of(scene.fight).floor.square, command.via), there.at]
    most, counted = going.FARTHEST_STROLL, scene.fighting and not scene.fight.over
    start, flying, way = setting_out(token.at, ledger.diagonals), gait == "fly", None
    if counted:
        effort = going.effort(scene, name, gait)
        if command.via:
            course = going.course(scene, name, token, there.height, flying=flying)
            way = spelled_out(course.grid, course.mover, start, waypoints)
        enough = max(way.feet, rise) * effort if way else FARTHEST
        most = going.budgets(scene, name, gait, enough)[-1][0] // effort
    provoking = counted and scene.has_turn(name)
    # The second search is only to say how far it is.
    for feet in () if way else dict.fromkeys((most, max(most, going.FARTHEST_STROLL))):
        course = going.course(
            scene, name, token, there.height, flying=flying, provoking=provoking, feet=feet
        )
        if way := by_way_of(course.grid, course.mover, start, waypoints, feet):
            break
    if not way:
        scene.forbid(f"{name} has no way to {name_of(there.at)}.")
        stops = [Stop(there, map_of(scene.fight).grid.distance(token, there))]
    else:
        steps = way.steps or [way]
        stops = [Stop(there.moved(s.at), max(s.feet, rise), s.diagonals) for s in steps]
    if counted and (feet := stops[-1].feet) > most:
        if not most:
            going.paying(scene, name, gait, feet * going.effort(scene, name, gait))
        scene.forbid(f"{name_of(there.at)} is {feet} ft away, and {name} can go {most} ft.")
    return Move(name, gait, tuple(stops))


def cost_and_openings(scene: Scene, name: str, square: str) -> tuple[int, list[str]]:
    """Of a walk on their own turn, whatever their speed."""
    name, token = token_of(scene, name)
    to = map_of(scene.fight).floor.square(square)
    require_room(scene, name, token.moved(to))
    course = going.course(scene, name, token, provoking=True)
    if not (way := by_way_of(course.grid, course.mover, setting_out(token.at), [to], FARTHEST)):
        raise NotAllowed(f"{name} has no way to {name_of(to)}.")
    return way.feet, course.provoked(way.provoked)


def require_moving(scene: Scene, name: str, gait: Gait) -> None:
    if scene.fight.over:
        scene.require_settled()
        if reason := economy.unable(scene, name):
            scene.forbid(f"{name} {reason}, and cannot act.")
    else:
        economy.require_able(scene, name)
    economy.require_mobile(scene, name)
    if scene.sheet(name).speed.total and not going.speed(scene, name, gait):
        scene.forbid(f"{name} cannot fly.")


def require_room(scene: Scene, name: str, token: Token, viewer: str | None = None) -> None:
    """`viewer` is whose knowledge it goes by. That is their own, unless it is given."""
    viewer, where = name if viewer is None else viewer, name_of(token.at)
    grid = positions.grid_known_to(scene, viewer) if viewer else map_of(scene.fight).grid
    if not (grid.fits(token) or scene.build(name).bonus("insubstantial")):
        scene.forbid(f"There is no room for {name} to stand at {where}.")
    if not scene[name].down and (other := occupant(scene, name, token, viewer)):
        scene.forbid(f"{other} is standing at {where}.")


def occupant(scene: Scene, name: str, token: Token, viewer: str = "") -> str:
    for other, there in positions.present(scene, viewer):
        if overlap(token, there) and not (scene[other].down or riding.together(scene, name, other)):
            return other
    return ""


def walk(scene: Scene, move: Move, passed: tuple[str, ...] = ()) -> None:
    """Those who have `passed` have had their chance at its first step."""
    name, last = move.name, token_of(scene, move.name)[1]
    stops = _short_of_the_unseen(scene, move)
    fighting = scene.has_turn(name) and not scene.fight.over
    near = going.near(scene, name, last, move.stops[-1].feet) if fighting else []
    watchers = [(enemy, there, positions.reach_of(scene, enemy, there)) for enemy, there in near]
    grid, zones = map_of(scene.fight).grid, fields.harmful(scene, name)
    for count, stop in enumerate(stops):
        attackers: tuple[str, ...] = ()
        for enemy, there, reach in watchers:
            leaves = grid.reaches(there, last, reach) and not grid.reaches(there, stop.token, reach)
            if leaves and (count or enemy not in passed) and going.could_strike(scene, enemy, name):
                attackers += (enemy,)
        entered = zones and [z for z in zones if z.holds(stop.token) and not z.holds(last)]
        if attackers or entered:
            done = count + (not attackers)
            _take(scene, move, stops[:done])
            for zone in () if attackers else entered:
                fields.touch(scene, zone, name)
            if rest := move.stops[done:]:
                route = tuple(name_of(each.token.at) for each in rest)
                paused = PausedMove(name, attackers, route, stop.token.height, move.gait, attackers)
                scene.emit(ChoiceOpened(paused.key, paused))
            return
        last = stop.token
    _take(scene, move, stops)
    if len(stops) < len(move.stops):
        scene.note(f"{name} stops short: something is in the way", name)


def carry_on(scene: Scene, regardless: bool = False) -> None:
    """A paused move goes on once everyone has answered, and all that could stop it has landed."""
    choices = scene.fight.choices
    while isinstance(paused := choices.get(PausedMove.key), PausedMove):
        name = paused.mover
        if any(isinstance(each, Hit) for each in choices.values()):
            return
        waiting = tuple(each for each in paused.attackers if going.could_strike(scene, each, name))
        if waiting != paused.attackers:
            scene.emit(ChoiceOpened(paused.key, paused := altered(paused, attackers=waiting)))
        if scene[name].able and (waiting or (_may_be_stopped(scene, name) and not regardless)):
            return
        scene.close(paused.key)
        _resume(scene, paused)
        regardless = False


def _resume(scene: Scene, paused: PausedMove) -> None:
    name, (*via, to), strict = paused.mover, paused.route, going.strictly(scene)
    try:
        if paused.gait:
            move = plan(strict, MoveToken(name, to, tuple(via), paused.height, paused.gait))
        else:
            economy.require_able(strict, name)
            economy.require_mobile(strict, name)
            move = leap(strict, name, to)
    except (NotAllowed, InvalidInput):
        scene.note(f"{name}’s move ends there", name)
        token = map_of(scene.fight).tokens.get(name)
        if token and not scene[name].down and occupant(scene, name, token):
            make_room(scene, name, token)
        return
    walk(scene, move, paused.passed)


def leap(scene: Scene, name: str, square: str) -> Move:
    """Over difficult ground. How far they can jump has been asked already."""
    token = token_of(scene, name)[1]
    there = destination(scene, name, token, square)
    course = going.course(scene, name, token, flying=True)
    start, most = setting_out(token.at), going.FARTHEST_STROLL
    if not (way := by_way_of(course.grid, course.mover, start, [there.at], most)):
        raise NotAllowed(f"{name} has no way to {name_of(there.at)}.")
    return Move(name, None, tuple(Stop(token.moved(each.at), each.feet) for each in way.steps))


def make_room(scene: Scene, name: str, near: Token, verb: str = "steps aside") -> None:
    if found := room_for(scene, name, near.at, near.size):
        scene.emit(moved(name, found._replace(height=near.height), verb))


def drop_the_flightless(scene: Scene) -> None:
    """The map has no ledges, so what the fall does is the GM's to say."""
    lifted = (e for e in scene.events if isinstance(e, ConditionChanged) and not e.after)
    for name in [e.name for e in lifted if e.before and e.before.name == _FLIGHT]:
        token = map_of(scene.fight).tokens.get(name)
        if token and token.height and not going.speed(scene, name, "fly"):
            scene.emit(moved(name, token._replace(height=0), "falls", token.height))
            scene.remind(f"The GM says what a fall of {token.height} ft does to {name}.", name)


def _may_be_stopped(scene: Scene, name: str) -> bool:
    picks = (each for each in scene.fight.choices.values() if isinstance(each, Pick))
    return any(o.conditions and name in o.targets for pick in picks for o in pick.options)


def _short_of_the_unseen(scene: Scene, move: Move) -> tuple[Stop, ...]:
    fight, name = scene.fight, move.name
    if not fight.unseen or scene.overruling:
        return move.stops
    lurking = [
        token
        for other, token in positions.present(scene)
        if other in fight.unseen and scene[other].able and scene[other].side != scene[name].side
    ]
    for count, stop in enumerate(move.stops):
        if any(overlap(stop.token, token) for token in lurking):
            while count and occupant(scene, name, move.stops[count - 1].token):
                count -= 1
            return move.stops[:count]
    return move.stops


def _take(scene: Scene, move: Move, stops: tuple[Stop, ...]) -> None:
    if not stops:
        return
    (name, gait, _), (token, feet, diagonals) = move, stops[-1]
    was_moving = scene.ledger(name).walked is not None
    if gait and scene.fighting and not scene.fight.over:
        ledger = going.paying(scene, name, gait, feet * going.effort(scene, name, gait))
        scene.keep(name, altered(ledger, diagonals=diagonals % 2))
    scene.emit(moved(name, token, _VERBS.get(gait, f"{gait}s") if gait else "jumps", feet))
    for reminder in (
        reminders(scene.build(name), "move") if scene.fighting and not was_moving else ()
    ):
        scene.remind(reminder, name)
