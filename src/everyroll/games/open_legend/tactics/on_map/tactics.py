"""The default tactics on a map: each attack is rated from every square that it could come from."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from everyroll.analysis.simulation.setup import Setup
from everyroll.analysis.simulation.tactics import Step, in_view
from everyroll.engine.grid.actions import Gait, MoveToken, UseDoor
from everyroll.engine.grid.bitboards import Bits, Flood
from everyroll.engine.grid.events import map_of
from everyroll.engine.grid.squares import FEET, name_of
from everyroll.errors import EveryrollError
from everyroll.games.open_legend.rules.actions.attack import Attack
from everyroll.games.open_legend.rules.actions.invoke import Invoke
from everyroll.games.open_legend.rules.actions.on_map import ChooseSquare, LetPass
from everyroll.games.open_legend.rules.actions.resist import Resist
from everyroll.games.open_legend.rules.character.build import Build
from everyroll.games.open_legend.rules.map import going, positions
from everyroll.games.open_legend.rules.map.positions import Someone, Viewpoint
from everyroll.games.open_legend.rules.play import state
from everyroll.games.open_legend.rules.play.state import Combatant, Fight, PausedMove
from everyroll.games.open_legend.rules.rolls.boon_roll import boon_roll
from everyroll.games.open_legend.tactics.default import Attacks, Default
from everyroll.games.open_legend.tactics.feats import off_guard
from everyroll.games.open_legend.tactics.field import Field
from everyroll.games.open_legend.tactics.on_map import closing
from everyroll.games.open_legend.tactics.on_map.footing import Boards, Footing
from everyroll.games.open_legend.tactics.on_map.openings import Opening, Openings
from everyroll.games.open_legend.tactics.on_map.ranges import Ranges
from everyroll.games.open_legend.tactics.plain import UNUSED

# After so many rounds in which no one has attacked, moved or resisted, the foes withdraw.
STANDOFF_ROUNDS = 3
# No one moves for less of a gain than this.
_WORTH_MOVING = 1.05
# What an opportunity attack costs its target, against the damage that it does on average.
_PROVOKED = 1.5
_OPPORTUNIST = "Battlefield Opportunist"
_BOON_RANGES = 75, 50, 25, 15, 10, 5


class OnMap(Default):
    """Whoever has no token fights as if there were no map."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        floor = map_of(setup.fight).floor
        self._boards, self.ranges = Boards(), Ranges(self.appraiser, self.ratings, floor)
        # Long enough for the slowest to cross the map and back.
        self._longest_lull = 10 + (floor.width + floor.height) // 2

    def begin(self, fight: Fight) -> None:
        super().begin(fight)
        self.field = Field(None)
        self._footings: dict[str, Footing | None] = {}
        self._attacks: dict[str, Attacks] = {}
        # The turn in which someone has moved to where they want to be, until they have acted there.
        self._placed_in = -1
        # The round in which each last did anything, anyone did, and anyone attacked.
        self._stirred = dict.fromkeys(fight.combatants, fight.round)
        self._last_stir = self._last_attack = fight.round

    def done(self, step: Step) -> None:
        super().done(step)
        self._footings.clear()
        self._attacks.clear()
        kind, fight = type(step.command), self.fight
        if kind not in (MoveToken, Attack, UseDoor, Resist):
            return
        self._stirred[step.by] = self._last_stir = fight.round
        if kind is MoveToken and step.why != closing.TO_A_DOOR:
            self._placed_in = fight.turn
        elif kind is Attack:
            self._last_attack = fight.round
            self._placed_in = self._placed_in if step.command.manner == "opportunity" else -1

    def footing(self, actor: Combatant) -> Footing | None:
        if actor.name not in self._footings:
            view = Viewpoint(self.scene, actor.name)
            found = Footing(self.scene, self._boards, view, view.token) if view.token else None
            if found and actor.name == self.fight.acting and self._holds_doorways(actor, found):
                found.holding = found.board.doorways(found.around(2 * found.spare_feet))
            self._footings[actor.name] = found
        return self._footings[actor.name]

    def _holds_doorways(self, actor: Combatant, footing: Footing) -> bool:
        """While they are outnumbered by those who come at them, and no ally is caught outside."""
        everyone, board = self.fight.combatants, footing.board
        friends = footing.view.allies
        if len(footing.tokens) <= len(friends) + 1:
            return False
        coming = (n for n in footing.tokens if self._stirred.get(n, 0) >= self.fight.round - 1)
        fighters = [n for n in coming if not (everyone[n].passive or self._shoots(n))]
        if len(fighters) <= len(friends) + 1:
            return False
        beset = (token for _, token in friends if footing.engaged & board.bit(token.at))
        return all(board.doorways(board.within(token, FEET)) for token in beset)

    def _shoots(self, name: str) -> bool:
        return self.ranges.of(self.fight.combatants[name]).shoots

    def gives_up(self, actor: Combatant) -> bool:
        now = self.fight.round
        idle = (
            now - self._last_stir > STANDOFF_ROUNDS or now - self._last_attack > self._longest_lull
        )
        return (idle and actor.side == "foes" and actor.able) or super().gives_up(actor)

    def retreating(self, actor: Combatant) -> Iterable[Step]:
        """Whoever gives up has only to get out of reach."""
        if not (footing := self.footing(actor)) or self._placed_in == self.fight.turn:
            return ()
        afraid = self.scene.build(actor.name).because("fleeing")
        if not (afraid or any(each & footing.here for each in footing.watchers(0).values())):
            return ()
        footing.holding = 0
        return closing.away(footing, "to get away")

    def needs_move(self, actor: Combatant) -> bool:
        enemies = in_view(self.fight, actor, self.spared)
        if not (enemies and (actor.ledger or UNUSED).major):
            return False
        return self.attacks(actor, enemies).moving

    def attacks(
        self, actor: Combatant, enemies: list[Combatant], *, still: bool = False
    ) -> Attacks:
        if not still and (known := self._attacks.get(actor.name)):
            return known
        footing = self.footing(actor)
        placed = [each for each in enemies if footing and each.name in footing.tokens]
        if not (footing and placed):
            return super().attacks(actor, enemies)
        ledger, own = actor.ledger or UNUSED, self.ranges.of(actor)
        lurking = self.feats.lurks(actor)
        openings = Openings(self.ratings, footing, actor, placed, own, lurking=lurking)
        settled = still or ledger.charging or self._placed_in == self.fight.turn
        feet = 0 if settled else footing.spare_feet
        found = openings.within(feet, charging=ledger.charging)
        here = self._from_here(actor, footing, openings, found)
        worth, first = next(here, (0.0, None))
        steps = _after(first, (step for _, step in here))
        best = Attacks(worth, steps)
        if feet and (better := self._moving(footing, found, feet, worth)):
            best = Attacks(better[0], _after(better[1], steps), moving=True)
        whole_turn = feet and ledger.major and ledger.move and not ledger.acted
        free = footing.body == actor.name and not footing.engaged & footing.here
        if whole_turn and free and not own.shoots and not (best.moving and best.worth > 2 * worth):
            far = 2 * going.speed(self.scene, actor.name, "walk")
            found = openings.within(far, charging=True)
            if better := self._moving(footing, found, far, best.worth, "charge"):
                best = Attacks(better[0], _after(better[1], best.steps), True, True)
        self._attacks[actor.name] = best
        return best

    def _from_here(
        self, actor: Combatant, footing: Footing, openings: Openings, found: list[Opening]
    ) -> Iterator[tuple[float, Step]]:
        here, sight = footing.here, footing.sight
        for opening in found:
            if not (opening.where & here and sight.seeing(opening.aimed_at, here)):
                continue
            step = self.attack(actor, opening.move, opening.targets)
            if opening.lies:
                if not (placement := openings.placement(opening)):
                    continue
                step = step._replace(command=replace(step.command, placement=placement))
            yield opening.worth, off_guard(step) if opening.stance.beside else step

    def _moving(
        self,
        footing: Footing,
        found: list[Opening],
        feet: int,
        least: float,
        gait: Gait | None = None,
    ) -> tuple[float, Step] | None:
        """To where the best attack can be made, less the harm of whatever that provokes."""
        least *= _WORTH_MOVING
        if not found or found[0].worth <= least:
            return None
        watchers = footing.watchers(feet)
        safe = footing.flood(feet, list(watchers.values()), gait=gait)
        bold: Flood | None = None
        best: tuple[Flood, Bits, Opening] | None = None
        free = ~(footing.taken | footing.here)
        for opening in found:
            if opening.worth <= least:
                break
            where = opening.where & free
            if there := footing.sight.seeing(opening.aimed_at, where & safe.reached):
                best, least = (safe, there, opening), opening.worth
                break
            if not (where and watchers):
                continue
            if (worth := opening.worth - self._risk(footing, watchers)) > least:
                bold = bold or footing.flood(feet, gait=gait)
                if there := footing.sight.seeing(opening.aimed_at, where & bold.reached):
                    best, least = (bold, there, opening), worth
        if not best:
            return None
        flood, there, opening = best
        if (opening.stance.distance or 0) > footing.view.reach:
            there = there & ~self._exposed(footing) or there
        return least, footing.move_to(flood, there, _purpose(footing, opening), gait)

    def _risk(self, footing: Footing, watchers: dict[str, Bits]) -> float:
        """From those who have them in reach, or else from the worst of those on the way."""
        threats = {name: self.appraiser.threat_of(self.fight.combatants[name]) for name in watchers}
        left = [threats[name] for name, reach in watchers.items() if reach & footing.here]
        return _PROVOKED * (sum(left) or max(threats.values()))

    def _exposed(self, footing: Footing, moves: int = 1) -> Bits:
        """Where one who fights hand to hand could get at them with so many moves."""
        scene, found = self.scene, 0
        for name, there in footing.tokens.items():
            if not self._shoots(name):
                feet = moves * going.speed(scene, name, "walk")
                found |= footing.board.within(there, feet + positions.reach_of(scene, name, there))
        return found

    def closing(self, actor: Combatant) -> Iterator[Step]:
        ledger = actor.ledger or UNUSED
        can_go = ledger.move or ledger.major or ledger.free_moves or ledger.walked is not None
        if self._placed_in == self.fight.turn or not (can_go or ledger.shares_with):
            return
        if self._is_toe_to_toe(actor, ledger.last_targets):
            return
        if not (footing := self.footing(actor)) or footing.engaged & footing.here:
            return
        wanted = in_view(self.fight, actor, self.spared, len(footing.tokens))
        if not (
            enemies := [Someone(c.name, t) for c in wanted if (t := footing.tokens.get(c.name))]
        ):
            return
        own = self.ranges.of(actor)
        # With an attack in hand and none to make from here, nearer is better.
        far = own.far if not ledger.major or own.far <= footing.view.reach else own.edges[0]
        if not closing.content(footing, enemies, own.far, footing.here):
            yield from closing.toward(footing, enemies, own.far)
        elif far < own.far:
            yield from closing.toward(footing, enemies, far)
        elif own.shoots and (feet := footing.spare_feet):
            yield from self._keeping_range(footing, enemies, own.far, feet)

    def _is_toe_to_toe(self, actor: Combatant, targets: tuple[str, ...]) -> bool:
        """With the one whom they last attacked. It is the usual case, and is soon told."""
        battle_map, target = map_of(self.fight), targets and self.fight.combatants.get(targets[0])
        if not (target and target.able and target.side != actor.side):
            return False
        own, there = battle_map.tokens.get(actor.name), battle_map.tokens.get(target.name)
        return bool(own and there and battle_map.grid.reaches(own, there, FEET))

    def _keeping_range(
        self, footing: Footing, enemies: list[Someone], far: int, feet: int
    ) -> Iterator[Step]:
        """Beyond a charge if they can, and otherwise beyond a move."""
        in_range = 0
        for _, there in enemies:
            in_range |= footing.within(there, far)
        for moves in (2, 1):
            if not (exposed := self._exposed(footing, moves)) & footing.here:
                return
            if wanted := in_range & footing.around(feet) & ~exposed:
                flood = footing.flood(feet, list(footing.watchers(feet).values()))
                wanted &= flood.reached & ~footing.taken
                if wanted := closing.content(footing, enemies, far, wanted):
                    yield footing.move_to(flood, wanted, "to keep out of reach")

    def nearing(self, actor: Combatant, steps: Iterator[Step]) -> Iterator[Step]:
        for step in steps:
            if (footing := self.footing(actor)) and (wanted := self._in_range(footing, step)):
                ally, where = wanted
                if not footing.sight.seeing(ally.token, where & footing.here):
                    yield from self._going_to(footing, ally, where)
                    continue
            yield step

    def _in_range(self, footing: Footing, step: Step) -> tuple[Someone, Bits] | None:
        """The ally whom it is for, and where they are near enough."""
        command = step.command
        if type(command) is not Invoke or command.targets == (footing.name,):
            return None
        if command.targets[1:] or not (there := positions.token_at(self.scene, command.targets[0])):
            return None
        build = self.scene.build(footing.name)
        key = build.memo, command.boon, command.using, command.power
        if (feet := self.memo.get(key)) is None:
            feet = self.memo.keep(key, _boon_range(build, command))
        return (Someone(command.targets[0], there), footing.within(there, feet)) if feet else None

    def _going_to(self, footing: Footing, ally: Someone, where: Bits) -> Iterator[Step]:
        feet = 0 if self._placed_in == self.fight.turn else footing.spare_feet
        if feet and where & footing.around(feet):
            flood = footing.flood(feet, list(footing.watchers(feet).values()))
            if there := footing.sight.seeing(ally.token, where & flood.reached & ~footing.taken):
                yield footing.move_to(flood, there, f"to get near {ally.name}")

    def answering(self) -> Iterator[Step]:
        choices = self.fight.choices
        yield from super().answering()
        for each in choices.values():
            if type(each) is state.Step and each.passage == "step" and self._shoots(each.name):
                yield from self._stepping_back(each)
        if isinstance(paused := choices.get(PausedMove.key), PausedMove):
            for name in paused.attackers:
                yield from self._striking(self.fight.combatants[name], paused.mover)
                yield Step(LetPass(name))
            yield Step(LetPass(paused.mover))

    def _striking(self, attacker: Combatant, mover: str) -> Iterator[Step]:
        also = (_OPPORTUNIST,) * bool((attacker.ledger or UNUSED).opportunities)
        for move in self.ranges.of(attacker).weapons:
            step = self.attack(attacker, move, (mover,))
            yield step._replace(command=replace(step.command, manner="opportunity"), also=also)

    def _stepping_back(self, step: state.Step) -> Iterator[Step]:
        """A move that provokes nothing takes one who shoots out of melee."""
        footing = self.footing(self.fight.combatants[step.name])
        if footing and footing.engaged & footing.here and footing.body == step.owner:
            flood = footing.flood(step.feet, gait="walk")
            if free := flood.reached & ~(footing.engaged | footing.taken):
                to = name_of(footing.pick(flood, free))
                yield Step(ChooseSquare(step.key, to), step.name, why="to get out of melee")


def _boon_range(build: Build, command: Invoke) -> int:
    for feet in _BOON_RANGES:
        with suppress(EveryrollError):
            boon_roll(build, 1, replace(command, distance=feet))
            return feet
    return 0


def _after(first: Step | None, rest: Iterable[Step]) -> Iterator[Step]:
    if first:
        yield first
    yield from rest


def _purpose(footing: Footing, opening: Opening) -> str:
    target, stance = opening.targets[0], opening.stance
    if opening.lies:
        return f"to place the {opening.lies[0].shape}"
    if stance.flanking:
        return f"to flank {target}"
    if (stance.distance or 0) <= footing.view.reach:
        return f"to reach {target}"
    return "to get out of melee" if footing.engaged & footing.here else f"to get a shot at {target}"
