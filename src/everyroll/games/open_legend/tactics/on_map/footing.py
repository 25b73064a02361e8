"""Where someone stands just now, and where the rules would let them go."""

from collections.abc import Sequence
from functools import cached_property

from everyroll.analysis.simulation.tactics import Step
from everyroll.engine.caches import Memo
from everyroll.engine.grid.actions import MOST_WAYPOINTS, Gait, MoveToken
from everyroll.engine.grid.bitboards import Bits, Board, Flood
from everyroll.engine.grid.grid import Grid
from everyroll.engine.grid.squares import Square, Token, name_of
from everyroll.games.open_legend.rules.map import fields, going, positions, riders
from everyroll.games.open_legend.rules.map.positions import Viewpoint
from everyroll.games.open_legend.rules.play.scene import Scene

_MOMENTUM, _EVASIVE = "Combat Momentum", "Evasive Footwork"


class Boards:
    """Each door that opens makes another floor."""

    def __init__(self) -> None:
        self._known = Memo(16)

    def of(self, grid: Grid, size: int) -> Board:
        board: Board | None = self._known.get(key := (grid.floor, size))
        return board or self._known.keep(key, Board(grid, size))


class Footing:
    """`body` is who moves for them: themselves, or the mount that they steer."""

    def __init__(self, scene: Scene, boards: Boards, view: Viewpoint, token: Token) -> None:
        self.scene, self.boards, self.view, self.token = scene, boards, view, token
        self.name, self.board = view.name, boards.of(view.grid, token.size)
        self.sight = self.board if view.sight is view.grid else boards.of(view.sight, token.size)
        self.here = self.board.bit(token.at)
        self.body = riders.mover(scene, self.name)
        self.tokens = dict(view.enemies)
        # Where they would have an enemy within their own reach.
        self.engaged = 0
        for there in self.tokens.values():
            self.engaged |= self.reaching(there, view.reach)
        # The doorways that they will not go beyond.
        self.holding = 0

    def reaching(self, other: Token, feet: int) -> Bits:
        level = abs(other.height - self.token.height) <= feet
        return self.board.reaching(other, feet) if level else 0

    def within(self, other: Token, feet: int) -> Bits:
        """Beyond their reach, this does not ask for a clear line."""
        if feet <= self.view.reach:
            return self.reaching(other, feet)
        level = abs(other.height - self.token.height) <= feet
        return self.board.within(other, feet) if level else 0

    def around(self, feet: int) -> Bits:
        """No less than all that a move of so many feet could reach."""
        return self.board.within(self.token, feet) if feet else self.here

    @cached_property
    def gait(self) -> Gait:
        flown, walked = (going.speed(self.scene, self.body, gait) for gait in ("fly", "walk"))
        return "fly" if flown >= walked > 0 else "walk"

    @cached_property
    def spare_feet(self) -> int:
        """How far they can go, and keep their major action."""
        scene, body = self.scene, self.body
        ledger = scene.ledger(body)
        moves = ledger.move + ledger.free_moves
        if not moves and ledger.walked is None:
            return 0
        if scene.build(self.name).because("one_action") or not going.is_mobile(scene, body):
            return 0
        speed = going.speed(scene, body, self.gait)
        return going.in_hand(scene, body, ledger, self.gait) + moves * speed

    def all_feet(self, gait: Gait) -> int:
        """How far they can go with all that is left of their turn."""
        mobile = going.is_mobile(self.scene, self.body)
        return going.budgets(self.scene, self.body, gait)[-1][0] if mobile else 0

    @cached_property
    def course(self) -> going.Course:
        return going.course(self.scene, self.body, self.token)

    @cached_property
    def taken(self) -> Bits:
        """Where they cannot stop, or would be hurt by what lies there."""
        places = self.board.of(self.course.mover.taken)  # type: ignore[arg-type]
        for field in fields.harmful(self.scene, self.body) if self._has_zones else ():
            for square in field.zone.squares:
                places |= self.board.within(Token(*square), 0)
        return places & ~self.here

    @property
    def _has_zones(self) -> bool:
        return bool(self.scene.fight.map and self.scene.fight.map.zones)

    def watchers(self, feet: int) -> dict[str, Bits]:
        """The reach of each who would get an opening."""
        scene, around, found = self.scene, self.around(feet), {}
        for name, there in self.view.enemies:
            reach = self.reaching(there, positions.reach_of(scene, name, there))
            if reach & around and going.could_strike(scene, name, self.body):
                found[name] = reach
        return found

    def ground(self, grid: Grid | None = None) -> Board:
        """What they move over, which for the insubstantial is not what they see."""
        return self.boards.of(grid or self.course.grid, self.token.size)

    def flood(
        self,
        feet: int,
        keeping_to: Sequence[Bits] = (),
        *,
        gait: Gait | None = None,
        until: Bits = 0,
        grid: Grid | None = None,
    ) -> Flood:
        """By no step that leaves one of the reaches that it is `keeping_to`."""
        board, mover = self.ground(grid), self.course.mover
        forbidden = board.leaving(keeping_to) if keeping_to or self.holding else None
        if forbidden and self.holding:
            forbidden = [each | self.holding for each in forbidden]
        return board.flood(
            self.token.at,
            feet,
            board.of(mover.barred),  # type: ignore[arg-type]
            diagonals=self.scene.ledger(self.body).diagonals,
            rough=board.of(mover.rough),
            ignores_terrain=mover.ignores_terrain or (gait or self.gait) == "fly",
            forbidden=forbidden,
            until=until,
        )

    def pick(self, flood: Flood, wanted: Bits) -> Square:
        """The cheapest to reach, and of equals the most direct."""
        return self.board.closest(flood.nearest(wanted), self.token.at)

    def move_to(self, flood: Flood, wanted: Bits, why: str, gait: Gait | None = None) -> Step:
        route = self.ground().route(flood, self.pick(flood, wanted))
        return self.move([at for at, _ in route], why, gait)

    def move(
        self, route: Sequence[Square], why: str, gait: Gait | None = None, height: int | None = None
    ) -> Step:
        *via, to = map(name_of, route[: MOST_WAYPOINTS + 1] or [self.token.at])
        command = MoveToken(self.body, to, tuple(via), height, gait or self.gait)
        also = [_MOMENTUM] * bool(self.scene.ledger(self.body).free_moves)
        also += [_EVASIVE] * bool(self.engaged & self.here)
        return Step(command, self.body, "", tuple(also), why)
