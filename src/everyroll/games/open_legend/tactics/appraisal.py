"""What an Open Legend action is worth, in hit points. It asks the rules, and repeats none."""

from array import array
from collections.abc import Callable
from functools import lru_cache, wraps
from itertools import accumulate
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from everyroll.analysis.simulation.setup import Setup
from everyroll.dice.exact.odds import readings
from everyroll.dice.expression import Expression
from everyroll.engine.caches import Memo, altered
from everyroll.engine.fight import Side
from everyroll.engine.modifiers import Part
from everyroll.errors import EveryrollError
from everyroll.games.open_legend.rules.character.conditions import entry_of
from everyroll.games.open_legend.rules.character.derived_in_play import likeness
from everyroll.games.open_legend.rules.character.sheet import Sheet
from everyroll.games.open_legend.rules.character.written import Character, Condition
from everyroll.games.open_legend.rules.content.catalog import Invocation
from everyroll.games.open_legend.rules.game import OpenLegend
from everyroll.games.open_legend.rules.play.state import Combatant
from everyroll.games.open_legend.rules.rolls.attack_dice import AttackRoll
from everyroll.games.open_legend.rules.rolls.blows import AttackPlan, aim, blow
from everyroll.games.open_legend.rules.rolls.extra_attacks import PER_EXTRA_ACTION
from everyroll.games.open_legend.tactics import repertoire
from everyroll.games.open_legend.tactics.repertoire import Move

# Damage that is prevented, against damage that is dealt. `harm_worth` rates the latter above par.
PREVENTED = 1.8
BOON_ROUNDS = 2.5
# How many of its bearer's turns a bane is likely to spoil, by how it is resisted.
_TURNS = {"move action": 0.85, "minor action": 0.85, "end of turn": 1.7, "none": 2.5}
_UNLIKELY = 1e-9
Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


class Prospect(NamedTuple):
    """Damage past the target's last hit point is not counted."""

    hit: float
    dealt: float
    felled: float


@lru_cache(maxsize=1024)
def totals(roll: Expression) -> tuple[tuple[int, float], ...]:
    return tuple((r.total, round(p, 12)) for r, p in sorted(readings(roll)) if p > _UNLIKELY)


class Outlook:
    """One roll against one defense, whatever the target has left."""

    __slots__ = ("_dealt", "_felled")

    def __init__(self, roll: Expression, defense: int) -> None:
        blows = [(blow(total, defense).damage, chance) for total, chance in totals(roll)]
        exactly = [0.0] * (blows[-1][0] + 2)
        for damage, chance in blows:
            exactly[damage] += chance
        # By hit points left, from 1: the chance of at least that much, and the mean up to it.
        self._felled = array("d", [*accumulate(exactly[:0:-1])][::-1])
        self._dealt = array("d", accumulate(self._felled))

    def at(self, left: int) -> Prospect:
        place = min(max(left, 1), len(self._felled)) - 1
        return Prospect(self._felled[0], self._dealt[place], self._felled[place])


outlook = lru_cache(maxsize=2_000)(Outlook)


def prospect(roll: Expression, defense: int, left: int) -> Prospect:
    return outlook(roll, defense).at(left)


def mean_dice(entry: Invocation, power: int) -> float:
    if not entry.dice:
        return 0
    count, sides = map(int, entry.dice[min(entry.tier(power), len(entry.dice)) - 1].split("d"))
    return count * (sides + 1) / 2 * sides / max(sides - 1, 1)


def remembered(
    method: Callable[Concatenate[Any, Sheet, Arguments], Answer],
) -> Callable[Concatenate[Any, Sheet, Arguments], Answer]:
    """For all the sheets that have the same numbers."""

    @wraps(method)
    def asking(self: Any, sheet: Sheet, /, *args: Arguments.args, **_: Arguments.kwargs) -> Answer:
        found: tuple[Answer] | None = self.memo.get(key := (method, sheet.build.memo, args))
        return (found or self.memo.keep(key, (method(self, sheet, *args, **_),)))[0]

    return asking


class Appraiser:
    """Each side's worth is measured against its middling enemy, as the fight began."""

    def __init__(self, setup: Setup) -> None:
        self.game, self.memo = setup.rules.of(OpenLegend), Memo(20_000)
        # On a map, an area catches whoever is in it, and a sweep is at two.
        self._catches = 2 if setup.fight.map else setup.assumptions.area_catches
        self._first = {name: c.character for name, c in setup.fight.combatants.items()}
        self._moves: dict[object, Move] = {}
        self._threats: dict[tuple[str, str], float] = {}
        self._enemy: dict[Side, Sheet] = {}
        self._attacks_each: dict[Side, float] = {}
        for side in setup.fight.sides_standing:
            ours = setup.fight.standing(side)
            theirs = [self.fresh(c) for c in setup.fight.standing() if c.side != side]
            self._enemy[side] = sorted(theirs, key=lambda s: s.guard.total)[len(theirs) // 2]
            # Fire is focused, so whoever matters draws more than an even share of it.
            self._attacks_each[side] = min(1.5 * len(theirs) / len(ours), len(theirs), 4)

    def fresh(self, combatant: Combatant) -> Sheet:
        """As they came into the fight, with nothing lying on them. Copies have the first one's."""
        own = combatant.character
        first: Character = self._first.get(combatant.name, own)
        known: tuple[Sheet, Character] | None = self.memo.get(key := (id(first), own.form))
        if known is None:
            bare = altered(first, conditions=(), trance=False, form=own.form)
            kind = bare.legend_points, likeness(bare, ())
            sheet = self.memo.get(kind) or self.memo.keep(kind, self.game.sheets.of(bare))
            known = self.memo.keep(key, (sheet, first))
        return known[0]

    def aimed(
        self, attacker: Sheet, move: Move, target: Sheet, count: int = 1, penalty: int = 0
    ) -> tuple[AttackPlan, AttackRoll] | None:
        try:
            own = [Part("Haste", -penalty)] * bool(penalty)
            plan, made = aim(attacker, [target] * count, move.approach, own)
        except EveryrollError:
            return None
        return None if plan.targets[0].immune else (plan, made)

    @remembered
    def moves(self, sheet: Sheet) -> list[Move]:
        """Copies of a creature are given the very same ones, as they share their ratings."""
        found = repertoire.moves(sheet.build, self._catches)
        return [self._moves.setdefault((m.label, m.approach, m.targets), m) for m in found]

    def useful(self, fresh: Sheet, enemy: Sheet, enemy_side: Side) -> list[Move]:
        """Their moves, but for those that are forbidden, or hopeless, against this enemy."""
        key = fresh.build.memo, enemy.build.memo, enemy_side
        known: list[Move] | None = self.memo.get(key)
        if known is not None:
            return known
        found, least = [], self.best(fresh, fresh, enemy)[0] / 2
        for move in self.moves(fresh):
            if both := self.aimed(fresh, move, enemy, move.targets):
                plan = both[0]
                hit, dealt, _ = prospect(plan.roll, plan.targets[0].defense.total, 100)
                banes = (self._worth(enemy, enemy_side, b.name, b.power, "") for b in plan.banes)
                if move.targets * (-hit * sum(banes) / 2 if plan.banes else dealt) >= least:
                    found.append(move)
        # The best at close quarters may not carry, so nothing that deals damage alone is dropped.
        far = [m for m in self.moves(fresh) if not m.approach.bane and m.targets == 1]
        return self.memo.keep(key, list(dict.fromkeys([*found, *far])))

    def best(
        self, attacker: Sheet, fresh: Sheet, target: Sheet, penalty: int = 0
    ) -> tuple[float, AttackRoll | None]:
        """Their mean damage on one target, with the attack that gives most."""
        found: tuple[float, AttackRoll | None] = 0.0, None
        for move in self.moves(fresh):
            if not move.approach.bane and (both := self.aimed(attacker, move, target, 1, penalty)):
                defense, full = both[0].targets[0].defense.total, target.hit_points.total
                if (dealt := prospect(both[0].roll, defense, full).dealt) > found[0]:
                    found = dealt, both[1]
        return found

    @remembered
    def threat(self, fresh: Sheet, side: Side, penalty: int = 0) -> float:
        """The damage of one of their attacks."""
        return self.best(fresh, fresh, self._enemy[side], penalty)[0]

    def threat_of(self, combatant: Combatant) -> float:
        if combatant.name not in self._first:
            return self.threat(self.fresh(combatant), combatant.side)
        found = self._threats.get(key := (combatant.name, combatant.character.form))
        if found is None:
            found = self._threats[key] = self.threat(self.fresh(combatant), combatant.side)
        return found

    @remembered
    def favourite(self, fresh: Sheet, side: Side) -> AttackRoll | None:
        return self.best(fresh, fresh, self._enemy[side])[1]

    def middling_enemy(self, side: Side) -> Sheet:
        return self._enemy[side]

    def feared(self, side: Side) -> AttackRoll | None:
        return self.favourite(self._enemy[side], "foes" if side == "party" else "party")

    def worth(self, bearer: Combatant, condition: Condition) -> float:
        """To its bearer's side, so a bane's is below 0."""
        return self._worth(
            self.fresh(bearer), bearer.side, condition.name, condition.power, condition.choice
        )

    @remembered
    def _worth(self, fresh: Sheet, side: Side, name: str, power: int, choice: str) -> float:
        if not (entry := entry_of(name, self.game.catalog)) or not (entry.effects or entry.dice):
            return 0
        bane = self.game.catalog.banes.get(name)
        # The prone stand up before they attack, and so are only easier to hit for a while.
        prone = name == "Knockdown"
        turns = 0.5 if prone else _TURNS[bane.resist] if bane else BOON_ROUNDS
        condition = Condition(name, power, choice=choice, tally=int(name == "Fatigued"))
        under = self.game.sheets.of(altered(fresh.character, conditions=(condition,)))
        enemy = self._enemy[side]
        before = self._offense(fresh, fresh, enemy)
        offense = 0 if prone else self._offense(under, fresh, enemy) - before
        if name == "Provoked":
            # It is shrugged off by attacking whoever provoked them.
            offense /= 2
        exposed = self.best(enemy, enemy, under)[0] - self.best(enemy, enemy, fresh)[0]
        dice = mean_dice(entry, power) * (turns + bool(bane) if entry.lasts else 1)
        change = turns * (offense - exposed * self._attacks_each[side])
        return PREVENTED * change + (-1.3 * dice if bane else dice)

    def _offense(self, sheet: Sheet, fresh: Sheet, enemy: Sheet) -> float:
        build = sheet.build
        if build.because("helpless") or build.because("fleeing"):
            return 0
        actions = range(1 + build.bonus("extra_actions"))
        dealt = sum(self.best(sheet, fresh, enemy, PER_EXTRA_ACTION * n)[0] for n in actions)
        return dealt * (1 + build.edge) * (1.4 if build.because("life_drain") else 1)
