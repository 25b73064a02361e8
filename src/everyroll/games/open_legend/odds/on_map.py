"""The odds from every square that a token can reach, and of every placement of an area."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from everyroll.analysis.map_odds import Areas, Asked, Catch, Moves, Other, Reached, Shot, Survey
from everyroll.analysis.odds import Odds
from everyroll.engine.caches import altered
from everyroll.engine.grid.actions import Gait
from everyroll.engine.grid.areas import Placement
from everyroll.engine.grid.map_rules import token_of
from everyroll.engine.grid.routes import Way, places_on, reachable, setting_out
from everyroll.engine.grid.squares import FEET, Square, Token, as_ranges, distance, name_of
from everyroll.engine.situation import Situation, Standing
from everyroll.errors import InvalidInput, NotAllowed
from everyroll.games.open_legend.rules.actions.attack import Attack, plan_from
from everyroll.games.open_legend.rules.character.build import Build
from everyroll.games.open_legend.rules.content.items import Area
from everyroll.games.open_legend.rules.map import (
    aiming,
    areas,
    bends,
    going,
    moving,
    positions,
    riders,
    stepping,
)
from everyroll.games.open_legend.rules.map import zones as lying
from everyroll.games.open_legend.rules.map.positions import Someone, Viewpoint
from everyroll.games.open_legend.rules.play import riding
from everyroll.games.open_legend.rules.play.scene import Scene
from everyroll.games.open_legend.rules.play.state import Ledger, Step
from everyroll.games.open_legend.rules.rolls import targeting
from everyroll.games.open_legend.rules.rolls.attack_dice import attack_roll
from everyroll.games.open_legend.rules.rolls.blows import AttackPlan, stated_in
from everyroll.games.open_legend.rules.rolls.boon_roll import Invoking, boon_roll

# In feet: how far squares are listed between fights, and how far an empty area is offered.
NEARBY, FARTHEST_EMPTY = 60, 100
# What harm to a friend counts as, against the same to an enemy.
_FRIENDLY_FIRE = 3
_WHOLE_TURN = Ledger(major=1, move=1)


class Shots:
    """Numbers each different attack. The rules are asked once for all squares that roll alike."""

    def __init__(self, scene: Scene, name: str, asked: Asked) -> None:
        self.scene, self.name, self.veiled = scene, name, asked.veiled
        last = scene.ledger(name).last
        usual = last.using if last and not (last.bane or asked.bane or asked.area) else ""
        self.attack = Attack(attacker=name, targets=(), bane=asked.bane, area=asked.area or None)
        try:
            self._aim(asked.using or usual)
        except (NotAllowed, InvalidInput):
            self._aim(asked.using)
        self.found: dict[Shot, int] = {}
        self._known: dict[tuple[object, ...], int | None] = {}
        self._kinds: dict[Standing, object] = {}
        self.fault = ""

    def _aim(self, using: str) -> None:
        self.attack = replace(self.attack, using=using)
        self.made = attack_roll(self.scene.build(self.name), 1, self.attack)

    def kind(self, standing: Standing) -> object:
        """All that the roll takes from where they stand. None if it cannot be made from there."""
        if standing not in self._kinds:
            self._kinds[standing] = _kind(self.scene.build(self.name), self.attack, standing)
        return self._kinds[standing]

    def at(self, target: str, standing: Standing, ledger: Ledger | None = None) -> int | None:
        if (kind := self.kind(standing)) is None:
            return None
        if (key := (target, kind, id(ledger))) not in self._known:
            scene = going.on_trial(self.scene, self.name, ledger) if ledger else self.scene
            try:
                aimed = replace(self.attack, targets=(target,))
                shot = self._shot(plan_from(scene, aimed, Situation([standing])).plan)
                self._known[key] = self.found.setdefault(shot, len(self.found))
            except NotAllowed as error:
                self._known[key], self.fault = None, str(error)
        return self._known[key]

    def _shot(self, plan: AttackPlan) -> Shot:
        name, advantage = plan.targets[0].name, plan.dice.advantage.total
        return Shot(name, advantage, *((None, None) if name in self.veiled else _odds(plan)))


def _kind(build: Build, attack: Attack, standing: Standing) -> object:
    if (key := (Shots, stated_in(attack), standing)) not in build.memo:
        try:
            made = attack_roll(build, 1, targeting.placed(attack, standing))
            build.memo.keep(key, (made.dice.advantage, made.reach.melee, standing.flanking))
        except NotAllowed:
            build.memo.keep(key, None)
    return build.memo.get(key)


def out_of_range(scene: Scene, attack: Attack, targets: Iterable[str]) -> set[str]:
    """Those to whom there is no line, or too long a one. It is far cheaper than a plan each."""
    view = Viewpoint(scene, attack.attacker)
    if not ((own := view.token) and scene.fighting) or attack.manner == "aura":
        return set()
    build, engaged = scene.build(attack.attacker), view.engaged(own)

    def is_out(there: Token | None) -> bool:
        if there is None:
            return False
        standing = Standing(view.distance(own, there), engaged)
        return _kind(build, attack, standing) is None or not view.clear(own, there)

    return {name for name in targets if is_out(positions.token_at(scene, name))}


def moves(scene: Scene, name: str, gait: Gait, asked: Asked) -> Moves:
    name, token = token_of(scene, name)
    step = scene.fight.choices.get(Step.key_of(name))
    if isinstance(step, Step):
        course = going.course(scene, name, token, provoking=step.passage == "jump")
        ways = stepping.squares_for(scene, step)
        squares = _reached(ways.values(), [step.feet], course)
        return Moves(name, choice=step.key, squares=tuple(squares))
    asker, (name, token) = name, token_of(scene, riders.mover(scene, name))
    ledger, counted = scene.ledger(name), scene.fighting and not scene.fight.over
    budgets, fault = [(NEARBY, ledger)], ""
    try:
        moving.require_moving(scene, name, gait)
        if counted:
            effort = going.effort(scene, name, gait)
            budgets = [(feet // effort, paid) for feet, paid in going.budgets(scene, name, gait)]
        if not budgets[-1][0]:
            going.bought(scene, name, ledger, gait)
    except NotAllowed as error:
        budgets, fault = [(0, ledger)], str(error)
    most, provoking = budgets[-1][0], counted and scene.has_turn(name)
    height, flying = asked.height if gait in going.RISING else None, gait == "fly"
    course = going.course(scene, name, token, height, flying=flying, provoking=provoking, feet=most)
    ways = reachable(course.grid, course.mover, setting_out(token.at, ledger.diagonals), most)
    if height is not None and height != token.height:
        ways = _risen(scene, course, token, height, ways, most)
        token = token._replace(height=height)
    squares = _reached(ways.values(), [feet for feet, _ in budgets], course)
    found = Moves(
        asker, _gaits(scene, name), not (counted or fault), None, fault, "", tuple(squares)
    )
    try:
        shots = Shots(scene, asker, asked)
    except NotAllowed:
        return found
    if counted and not shots.made.reach.area:
        # A pilot attacks from the mount's squares, with the actions that its move has left them.
        own = scene.ledger(asker)
        ledgers = [paid if asker == name else own.with_actions_of(paid) for _, paid in budgets]
        _add_shots(shots, token, squares, ledgers)
    return replace(found, using=shots.made.means.name, shots=tuple(shots.found))


def area_odds(scene: Scene, name: str, asked: Asked) -> Areas:
    name, token = token_of(scene, name)
    view, everyone = Viewpoint(scene, name), positions.present(scene, name)
    boon = Invoking(boon=asked.boon, using=asked.using, area=asked.area or None)
    shots = None if asked.boon else Shots(scene, name, asked)
    area = aiming.reach_at(scene.build(name), shots.attack if shots else boon).area
    if not area:
        raise InvalidInput("Name the area, such as cube:10, cone:15 or line:2.")
    engaged = view.engaged(token)

    @lru_cache
    def in_range(feet: int) -> bool:
        if shots:
            return shots.kind(Standing(feet, engaged)) is not None
        try:
            return bool(boon_roll(scene.build(name), 1, replace(boon, distance=feet)))
        except NotAllowed:
            return False

    areas.require_size(area)
    empty = area.shape != "line" or lying.lies_on_squares(asked.boon.title(), True)
    nearby = max(filter(in_range, range(0, FARTHEST_EMPTY + 1, FEET)), default=0) * empty
    starts = set(areas.around(token, nearby // FEET))
    for _, there in everyone:
        if distance(token, there) <= nearby + areas.span_of(area) * FEET or in_range(
            max(distance(token, there) - areas.span_of(area) * FEET, 0)
        ):
            starts.update(areas.around(there, areas.span_of(area) - 1))
    on_square: dict[Square, list[str]] = {}
    for other, there in everyone:
        for square in there.squares:
            on_square.setdefault(square, []).append(other)
    found, side = [], scene[name].side
    # A Barrier is a boon that is meant for enemies.
    harms = bool(shots) or lying.lies_on_squares(asked.boon.title(), False)
    options = list(areas.placements(view, area, starts))
    if area.shape == "line" and area.size > 1:
        firsts = (each.placement.at for each in options if in_range(each.distance or 0))
        options += _bent(scene, view, area, dict.fromkeys(firsts), on_square, harms=harms)
    for placed in options:
        caught = sorted({n for at in placed.squares & on_square.keys() for n in on_square[at]})
        feet = placed.distance or 0
        if placed.squares and in_range(feet) and (caught or (empty and feet <= nearby)):
            odds = [shots.at(each, Standing(feet, engaged)) for each in caught] if shots else []
            allies = tuple(each for each in caught if scene[each].side == side)
            enemies = tuple(each for each in caught if each not in allies)
            numbers = tuple(each for each in odds if each is not None)
            found.append(
                Catch(placed.placement, as_ranges(placed.squares), enemies, allies, numbers)
            )
    listed = tuple(shots.found) if shots else ()
    fault = shots.fault if shots and not listed else ""
    best = None if fault else _best(scene, found, listed, harms=harms)
    return Areas(name, str(area), fault, () if fault else tuple(found), listed, best)


def survey(scene: Scene, name: str, using: str) -> Survey:
    name, token = token_of(scene, name)
    view, shots = Viewpoint(scene, name), Shots(scene, name, Asked(using)) if using else None
    engaged, armed = view.engaged(token), positions.is_armed(scene.build(name))
    enemies = {each.name for each in view.enemies}

    def other(each: Someone) -> Other:
        clear, is_enemy = view.clear(token, each.token), each.name in enemies
        flanked = is_enemy and armed and view.flanks(token, each)
        standing = Standing(view.distance(token, each.token), engaged, flanked)
        number = (
            shots.at(each.name, standing, _WHOLE_TURN) if shots and clear and is_enemy else None
        )
        shot = list(shots.found)[number] if shots and number is not None else None
        return Other(
            each.name, view.grid.distance(token, each.token), clear, flanked, is_enemy, shot
        )

    others = sorted(each for each in positions.present(scene) if each.name != name)
    return Survey(engaged, tuple(map(other, others)))


def caught(
    scene: Scene, name: str, area: str, placement: Placement
) -> tuple[list[str], frozenset[Square]]:
    placed = areas.placed(Viewpoint(scene, scene[name].name), Area.read(area), placement)
    return sorted(placed.catches(positions.present(scene))), placed.squares


def _bent(
    scene: Scene,
    view: Viewpoint,
    area: Area,
    firsts: Iterable[str],
    on_square: dict[Square, list[str]],
    *,
    harms: bool,
) -> list[areas.Placed]:
    wanted, spared = dict[Square, str](), set[Square]()
    for square, name in ((at, name) for at, names in on_square.items() for name in names):
        if (scene[name].side == scene[view.name].side) == harms:
            spared.add(square)
        elif scene[name].able or not harms:
            wanted[square] = name
    starts = map(view.grid.floor.square, firsts)
    chains = bends.bent_lines(view.grid, starts, area.size, wanted, spared)
    found = (areas.placed(view, area, Placement(squares=tuple(map(name_of, c)))) for c in chains)
    return [each for each in found if each.distance is not None]


def _gaits(scene: Scene, name: str) -> tuple[Gait, ...]:
    flies = bool(going.speed(scene, name, "fly"))
    charges = scene.fighting and going.budgets(scene, name, "charge")[-1][0] > 0
    offered: dict[Gait, bool] = {"walk": True, "charge": charges, "fly": flies}
    return (*(gait for gait, can in offered.items() if can), "climb", "swim")


def _risen(
    scene: Scene, course: going.Course, was: Token, height: int, ways: dict[Square, Way], most: int
) -> dict[Square, Way]:
    """A move costs at least its change of height, and going straight up can leave a reach."""
    rise, left = abs(height - was.height), 0
    for bit, (enemy, there) in enumerate(course.watchers):
        if not course.grid.reaches(
            there, was._replace(height=height), positions.reach_of(scene, enemy, there)
        ):
            left |= course.mover.threats.get(was.at, 0) & 1 << bit
    ways = ways | {was.at: ways[was.at]._replace(provoked=left)}
    if was.at in course.mover.taken or was.at in course.mover.barred:
        del ways[was.at]
    return {at: way._replace(feet=max(way.feet, rise)) for at, way in ways.items() if rise <= most}


def _reached(ways: Iterable[Way], budgets: Sequence[int], course: going.Course) -> list[Reached]:
    routes: dict[int, str] = {}

    def route(way: Way) -> str:
        if not way.before:
            return ""
        if id(way) not in routes:
            routes[id(way)] = f"{route(way.before)} {name_of(way.at)}".lstrip()
        return routes[id(way)]

    provoked = lru_cache(lambda bits: tuple(course.provoked(bits)))
    actions = lru_cache(lambda feet: next(n for n, most in enumerate(budgets) if feet <= most))
    return [
        Reached(
            name_of(way.at),
            *way.at,
            way.feet,
            actions(way.feet),
            route(way),
            provoked(way.provoked),
            [],
        )
        for way in ways
    ]


def _add_shots(shots: Shots, token: Token, squares: list[Reached], ledgers: list[Ledger]) -> None:
    view = Viewpoint(shots.scene, shots.name)
    # Whoever rides along will not be where they are now.
    view.allies = [a for a in view.allies if not riding.together(shots.scene, shots.name, a.name)]
    paid = [
        n for n, ledger in enumerate(ledgers) if going.can_attack(shots.scene, shots.name, ledger)
    ]
    tokens = {(r.x, r.y): (token.moved((r.x, r.y)), r) for r in squares if r.actions in paid}
    farthest, engaged = max((r.feet for _, r in tokens.values()), default=0), set[Square]()
    for _, there in view.enemies:
        ring = Token(there.x - (n := view.reach // FEET), there.y - n, there.size + 2 * n)
        near = (
            tokens.keys() & places_on(ring, token.size)
            if distance(token, there) <= farthest + view.reach
            else ()
        )
        engaged.update(at for at in near if view.grid.reaches(tokens[at][0], there, view.reach))
    own = {square for each, _ in tokens.values() for square in each.squares}
    for enemy in view.enemies:
        there, feet = enemy.token, distance(token, enemy.token)
        spans = range(
            max(feet - farthest, 0), view.grid.distance(token, there) + 2 * farthest + 1, FEET
        )
        if all(shots.kind(Standing(each)) is None for each in spans):
            continue
        seen = set().union(*(view.sight.seen_from(square, own) for square in there.squares))
        close = tokens.keys() & places_on(
            Token(there.x - 1, there.y - 1, there.size + 2), token.size
        )
        for at in close.union(
            at for square in seen for at in places_on(Token(*square), token.size)
        ):
            if at not in tokens or (at in close and not view.clear(tokens[at][0], there)):
                continue
            here, reached = tokens[at]
            feet = view.distance(here, there)
            flanking = feet <= view.reach and view.flanks(here, enemy)
            standing = Standing(feet, at in engaged, flanking)
            if (shot := shots.at(enemy.name, standing, ledgers[reached.actions])) is not None:
                reached.shots.append(shot)


def _odds(plan: AttackPlan) -> tuple[float, float]:
    """Copies of a foe have the same odds, so the target goes without its name."""
    return _odds_of(altered(plan, targets=(replace(plan.targets[0], name=""),)))


@lru_cache(maxsize=1024)
def _odds_of(plan: AttackPlan) -> tuple[float, float]:
    odds = Odds(plan)
    return odds.chance(lambda blows: blows[0].hit), odds.mean(lambda blows: blows[0].damage)


def _best(scene: Scene, found: list[Catch], shots: Sequence[Shot], *, harms: bool) -> int | None:
    """One that spares friends, if any does something. Of equals, the nearest."""

    def worth(catch: Catch) -> tuple[bool, float]:
        wanted, spared = (catch.enemies, catch.allies) if harms else (catch.allies, catch.enemies)
        own = (shots[number] for number in catch.shots)
        amounts = {each.target: each.mean_damage or each.hit for each in own}
        if not shots or None in amounts.values():
            amounts = dict.fromkeys((*wanted, *spared), 1.0)
        gain = sum(amounts.get(name) or 0 for name in wanted if scene[name].able or not harms)
        loss = sum(amounts.get(name) or 0 for name in spared)
        return bool(gain and not spared), gain - _FRIENDLY_FIRE * loss if gain else -float("inf")

    worths = [worth(catch) if catch.enemies or catch.allies else None for catch in found]
    useful = {n: each for n, each in enumerate(worths) if each and each[1] > -float("inf")}
    return max(useful, key=useful.__getitem__, default=None)
