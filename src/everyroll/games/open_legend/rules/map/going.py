"""Where someone can go: their speed, what is in their way, and who would get an opening."""

from copy import copy
from typing import NamedTuple

from everyroll.engine.caches import altered
from everyroll.engine.grid.actions import Gait
from everyroll.engine.grid.events import map_of
from everyroll.engine.grid.floor import Floor
from everyroll.engine.grid.fog import in_view
from everyroll.engine.grid.grid import Grid, grid_of
from everyroll.engine.grid.map_rules import is_in_the_dark
from everyroll.engine.grid.routes import FARTHEST, Mover, places_on
from everyroll.engine.grid.squares import FEET, Square, Token, distance, level
from everyroll.errors import NotAllowed
from everyroll.games.open_legend.rules.character import numbers
from everyroll.games.open_legend.rules.map import positions
from everyroll.games.open_legend.rules.map.positions import Someone
from everyroll.games.open_legend.rules.play import economy, moments, riding
from everyroll.games.open_legend.rules.play.scene import Scene
from everyroll.games.open_legend.rules.play.state import Ledger

# In feet, for one move between fights. It bounds the search for a route.
FARTHEST_STROLL = 500
RISING = "climb", "fly"
_SKILLS = {"climb": "climbing", "swim": "swimming"}


class Course(NamedTuple):
    """`watchers` are those who would get an opening, in the order of the mover's `threats`."""

    grid: Grid
    mover: Mover
    watchers: list[Someone]

    def provoked(self, bits: int) -> list[str]:
        return sorted(each.name for n, each in enumerate(self.watchers) if bits >> n & 1)


def speed(scene: Scene, name: str, gait: Gait) -> int:
    sheet = scene.sheets.of(scene[name].character)
    build, own = sheet.build, sheet.speed.total
    if gait != "fly" or not own:
        return own
    slowed = build.because("halved_speed")
    flown = (part.amount for part in build.parts("flying_speed"))
    speeds = [numbers.halved(feet) if slowed else feet for feet in flown]
    return max([*speeds, own if build.bonus("flying") or build.bonus("insubstantial") else 0])


def effort(scene: Scene, name: str, gait: str) -> int:
    """What each foot counts as: climbing and swimming are at half speed."""
    return 2 if gait in _SKILLS and not scene.build(name).bonus(_SKILLS[gait]) else 1


def in_hand(scene: Scene, name: str, ledger: Ledger, gait: Gait) -> int:
    """What is left of the movement that they have paid for. It follows any change of speed."""
    if ledger.walked is None:
        return 0
    return max(speed(scene, name, gait) * (1 + ledger.charging) - ledger.walked, 0)


def bought(scene: Scene, name: str, ledger: Ledger, gait: Gait) -> Ledger:
    """With one more action spent on moving."""
    trial = on_trial(scene, name, ledger)
    if gait == "charge" and not ledger.charging:
        paid = economy.cost(trial, name, "major action", "", "charge").ledger
        return altered(paid, walked=0, charging=True)
    if ledger.charging:
        scene.forbid(f"A charge covers {2 * speed(scene, name, gait)} ft at most.")
    paid = economy.cost(trial, name, "move action", "move").ledger
    return altered(paid, walked=-in_hand(scene, name, ledger, gait))


def paying(scene: Scene, name: str, gait: Gait, feet: int) -> Ledger:
    """Their ledger once so many feet are paid for."""
    ledger, refusals = scene.ledger(name), len(scene.overruled)
    if gait == "charge" and not ledger.charging:
        ledger = bought(scene, name, ledger, gait)
    while in_hand(scene, name, ledger, gait) < feet:
        more = bought(scene, name, ledger, gait)
        gain = in_hand(scene, name, more, gait) > in_hand(scene, name, ledger, gait)
        if scene.overruling and (
            len(scene.overruled) > refusals or not gain or _same(more, ledger)
        ):
            return altered(ledger, walked=None)
        ledger = more
    return altered(ledger, walked=(ledger.walked or 0) + feet)


def budgets(
    scene: Scene, name: str, gait: Gait, enough: int = FARTHEST
) -> list[tuple[int, Ledger]]:
    """The feet that they can go with no more actions, with one, and so on, and their ledger."""
    ledger, strict = scene.ledger(name), strictly(scene)
    starting = gait == "charge" and not ledger.charging
    found = [(0 if starting else in_hand(scene, name, ledger, gait), ledger)]
    try:
        while found[-1][0] < enough and speed(scene, name, gait):
            ledger = bought(strict, name, ledger, gait)
            found.append((in_hand(scene, name, ledger, gait), ledger))
    except NotAllowed:
        pass
    return found


def strictly(scene: Scene) -> Scene:
    """The same scene, to ask what the rules allow by themselves."""
    if not scene.overruling:
        return scene
    strict = copy(scene)
    strict.overruling, strict.overruled = False, []
    return strict


def on_trial(scene: Scene, name: str, ledger: Ledger) -> Scene:
    """The scene as it would be with this ledger. It is only for planning."""
    if ledger is scene.ledger(name):
        return scene
    fight = scene.fight.copy(name)
    fight.combatants[name].ledger = ledger
    return altered(scene, fight=fight)


def course(
    scene: Scene,
    name: str,
    token: Token,
    height: int | None = None,
    *,
    flying: bool = False,
    provoking: bool = False,
    feet: int | None = None,
) -> Course:
    """At this `height`, and for a move of at most so many `feet`."""
    own = token if height is None else token._replace(height=height)
    here, side = scene.fight.combatants, scene[name].side
    barred, taken = set[Square](), set[Square]()
    ghostly = bool(scene.build(name).bonus("insubstantial"))
    mount = riding.mount_of(scene, name) or name
    for other, there in positions.present(scene, name):
        if other != name and not here[other].down and level(own, there):
            if other == mount or (there[:2] == own[:2] and riding.together(scene, name, other)):
                continue
            blocks = here[other].side != side and not (here[other].out or ghostly)
            (barred if blocks else taken).update(places_on(there, own.size))
    grid = _through_walls(scene, name) if ghostly else positions.grid_known_to(scene, name)
    watchers = watching(scene, name, token, feet) if provoking else []
    threats: dict[Square, int] = {}
    sight = positions.grid_known_to(scene, name) if ghostly else grid
    for bit, (enemy, there) in enumerate(watchers):
        reach = positions.reach_of(scene, enemy, there)
        squares = reach // FEET
        ring = Token(there.x - squares, there.y - squares, there.size + 2 * squares)
        for at in places_on(ring, own.size):
            if sight.reaches(there, token if at == token.at else own.moved(at), reach):
                threats[at] = threats.get(at, 0) | 1 << bit
    hindering = positions.zone_squares(scene, positions.HINDERING)
    rough = {at for square in hindering for at in places_on(Token(*square), own.size)}
    return Course(grid, Mover(own.size, barred, taken, threats, rough, flying or ghostly), watchers)


def watching(scene: Scene, name: str, token: Token, feet: int | None = None) -> list[Someone]:
    """The enemies near enough to matter, who could make an opportunity attack on them."""
    return [each for each in near(scene, name, token, feet) if could_strike(scene, each.name, name)]


def near(scene: Scene, name: str, token: Token, feet: int | None) -> list[Someone]:
    """The enemies whose reach a move of so many feet might come into."""
    return [
        each
        for each in positions.standing_with(scene, name, allies=False)
        if feet is None or distance(token, each.token) <= feet + (each.token.size + 1) * FEET
    ]


def could_strike(scene: Scene, enemy: str, name: str) -> bool:
    if economy.unable(scene, enemy) or not positions.is_armed(scene.build(enemy)):
        return False
    strict = strictly(scene)
    try:
        for hook in scene.build(name).hooks[moments.gives_opening]:
            hook(strict, name, enemy)
        ledger = economy.cost(strict, enemy, "major action", "invocation", "opportunity").ledger
        economy.take_opening(strict, ledger)
    except NotAllowed:
        return False
    return True


def _same(one: Ledger, other: Ledger) -> bool:
    return altered(one, walked=None) == altered(other, walked=None)


def _through_walls(scene: Scene, name: str) -> Grid:
    battle_map = map_of(scene.fight)
    floor = battle_map.floor
    bare = Floor(floor.width, floor.height, diagonals=floor.diagonals)
    return grid_of(in_view(bare, battle_map.fog if is_in_the_dark(scene, name) else ""))


def is_mobile(scene: Scene, name: str) -> bool:
    try:
        economy.require_mobile(strictly(scene), name)
    except NotAllowed:
        return False
    return True


def can_attack(scene: Scene, name: str, ledger: Ledger) -> bool:
    try:
        economy.cost(on_trial(scene, name, ledger), name, "major action", "invocation", attack=True)
    except NotAllowed:
        return False
    return True


def pushed(token: Token, others: list[Token]) -> Mover:
    """It is stopped by anyone who stands, and not slowed by the ground."""
    barred = {at for there in others if level(token, there) for at in places_on(there, token.size)}
    return Mover(token.size, barred, ignores_terrain=True)
