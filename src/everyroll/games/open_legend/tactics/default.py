"""Open Legend's default tactics: whatever is worth most just now."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from everyroll.analysis.simulation.morale import Morale, fleeing
from everyroll.analysis.simulation.setup import Setup
from everyroll.analysis.simulation.tactics import END_TURN, Step, in_view
from everyroll.games.open_legend.rules.actions.act import Act
from everyroll.games.open_legend.rules.actions.invoke import Invoke
from everyroll.games.open_legend.rules.actions.resist import Resist
from everyroll.games.open_legend.rules.character.build import Build
from everyroll.games.open_legend.rules.play import health, turns
from everyroll.games.open_legend.rules.play.resist_rolls import resistible
from everyroll.games.open_legend.rules.play.state import Combatant, Fight, Ledger
from everyroll.games.open_legend.tactics import mounts
from everyroll.games.open_legend.tactics.answers import Answers
from everyroll.games.open_legend.tactics.appraisal import Appraiser
from everyroll.games.open_legend.tactics.boons import Boons
from everyroll.games.open_legend.tactics.feats import Feats, off_guard
from everyroll.games.open_legend.tactics.legend import Legend
from everyroll.games.open_legend.tactics.plain import UNUSED, Plain
from everyroll.games.open_legend.tactics.ratings import ANYWHERE, WORTH, Ratings, Stance
from everyroll.games.open_legend.tactics.repertoire import Move


class Attacks(NamedTuple):
    """What the best is worth, and the steps to it and to the rest. It may begin with a move."""

    worth: float = 0
    steps: Iterable[Step] = ()
    moving: bool = False
    charging: bool = False


class Default(Plain):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.appraiser = appraiser = Appraiser(setup)
        self.ratings = Ratings(appraiser, on_map=bool(setup.fight.map))
        self.answers, self.boons = Answers(appraiser, setup.fight), Boons(appraiser, setup.fight)
        self.feats = Feats(appraiser, setup.fight)
        self._legend = Legend(appraiser) if setup.assumptions.legend_points else None
        self._morale = Morale(setup) if setup.assumptions.morale else None
        self._mounts = [name for name, c in setup.fight.combatants.items() if c.character.mount]

    def begin(self, fight: Fight) -> None:
        super().begin(fight)
        self.scene = self.game.scene(fight)
        # Those who may be sustaining something.
        self._invokers = {
            e.source for c in fight.combatants.values() for e in c.character.conditions
        }

    def steps(self) -> Iterator[Step]:
        if legend := self._legend:
            return (legend.spent_on(self.scene, step) for step in self._turn())
        return self._turn()

    def done(self, step: Step) -> None:
        if type(step.command) is Invoke:
            self._invokers.add(step.command.invoker)
        elif self.field.is_wide:
            super().done(step)

    def _turn(self) -> Iterator[Step]:
        fight = self.fight
        if fight.choices:
            yield from self.answering()
        actor = fight.combatants[fight.acting]
        if self.gives_up(actor):
            yield from self.retreating(actor)
            yield fleeing(actor.name)
        ledger, build = actor.ledger or UNUSED, self.ratings.seen(actor).sheet.build
        if not (actor.down or actor.out or (build.conditions and build.because("helpless"))):
            hastened = ledger.hastened < build.bonus("extra_actions") and not ledger.boss_turn
            ready = ledger.major or ledger.extra_attacks or ledger.free_attacks or hastened
            if actor.character.conditions and not ledger.boss_turn:
                yield from self._recovering(actor, build, ledger)
            if build.conditions and build.because("fleeing"):
                yield from self.retreating(actor)
            else:
                if self._mounts:
                    yield from mounts.riding_well(self.scene, self.appraiser, actor, self._mounts)
                if ready or ledger.charging:
                    yield from self._acting(actor, build, ledger)
                elif build.character.trance and self.feats.may_be_reckless(actor, build):
                    attacks = self.attacks(actor, in_view(fight, actor, self.spared), still=True)
                    yield from self.feats.reckless(actor, attacks.worth, attacks.steps)
                if fight.map:
                    yield from self.closing(actor)
            if actor.name in self._invokers and not ledger.boss_turn:
                yield from self._sustaining(actor)
        yield END_TURN

    def answering(self) -> Iterator[Step]:
        return self.answers.steps(self.scene)

    def gives_up(self, actor: Combatant) -> bool:
        return bool(self._morale and actor.able and self._morale.is_broken(self.fight))

    def retreating(self, actor: Combatant) -> Iterable[Step]:
        """On a map, away from their enemies."""
        return ()

    def closing(self, actor: Combatant) -> Iterable[Step]:
        """On a map, toward their enemies, with whatever is left of the turn."""
        return ()

    def needs_move(self, actor: Combatant) -> bool:
        """On a map, whether they cannot spare their move action."""
        return False

    def nearing(self, actor: Combatant, steps: Iterator[Step]) -> Iterator[Step]:
        """On a map, these steps for an ally, each after any move that it needs."""
        return steps

    def _recovering(self, actor: Combatant, build: Build, ledger: Ledger) -> Iterator[Step]:
        """With only one action, they would rather attack."""
        name, rested = actor.name, "resist" not in ledger.minors
        if ledger.major and build.because("one_action"):
            return
        if ledger.move and build.condition("Knockdown"):
            yield Step(Act(name, "stand"))
        if (
            ledger.move
            and resistible(self.scene, name, "move action")
            and not self.needs_move(actor)
        ):
            yield Step(Resist(name))
        if rested and not ledger.acted and resistible(self.scene, name, "minor action"):
            yield Step(Resist(name, minor=True))

    def _sustaining(self, actor: Combatant) -> Iterator[Step]:
        if needy := turns.unsustained(self.scene, actor.name):
            yield Step(Act(actor.name, "sustain", needy[0]))

    def _acting(self, actor: Combatant, build: Build, ledger: Ledger) -> Iterator[Step]:
        if not (enemies := in_view(self.fight, actor, self.spared)):
            return
        name, fresh = actor.name, self.appraiser.fresh(actor)
        if build.character.wielding is not fresh.build.character.wielding:
            for gear in fresh.build.wielded:
                if gear in build.carried and gear not in build.wielded:
                    yield Step(Act(name, "draw", gear.name))
        own = attacks = self.attacks(actor, enemies)
        if ledger.shares_with and ledger.major and not ledger.multi_attack:
            given = self.attacks(self.fight.combatants[ledger.shares_with], enemies)
            if given.worth > own.worth:
                attacks = given._replace(steps=chain(given.steps, own.steps))
        if ledger.move and self.field.gap(name, enemies[0].name):
            near = self._choices(actor, enemies, close=True)
            if near and near[0][0] > attacks.worth * 1.1:
                yield from self.advancing(actor, enemies[0])
        feats = self.feats if name in self.feats.holders else None
        if ledger.major and not (ledger.multi_attack and ledger.extra_attacks):
            if feats:
                yield from self.nearing(actor, feats.better_than(attacks.worth, self.scene, actor))
            busy = name in self._invokers and len(health.kept_up(self.scene, name))
            boons = self.boons.better_than(attacks.worth, self.scene, actor, busy)
            yield from self.nearing(actor, boons)
        if attacks.worth and attacks is own:
            if feats:
                yield from feats.before_attacking(actor, build, charging=attacks.charging)
            if not attacks.moving:
                yield from self.readying(actor, build)
        yield from attacks.steps
        yield from self.advancing(actor, enemies[0])

    def attacks(
        self, actor: Combatant, enemies: list[Combatant], *, still: bool = False
    ) -> Attacks:
        """With `still`, only from where they stand."""
        if not (choices := self._choices(actor, enemies)):
            return Attacks()
        return Attacks(choices[0][0], self._making(actor, choices))

    def _making(
        self, actor: Combatant, choices: list[tuple[float, Move, tuple[str, ...]]]
    ) -> Iterator[Step]:
        lurks = actor.name in self.feats.lurkers
        for _, move, targets in choices:
            step = self.attack(actor, move, targets)
            beside = lurks and all(self.feats.is_beset(self.fight, actor, t) for t in targets)
            yield off_guard(step) if beside else step

    def _choices(
        self, actor: Combatant, enemies: list[Combatant], *, close: bool = False
    ) -> list[tuple[float, Move, tuple[str, ...]]]:
        """The best first. With `close`, as they would be within reach."""
        rate, own, count = self.ratings.of, self.ratings.seen(actor), len(enemies)
        apart, lurks = self.field.is_wide and not close, actor.name in self.feats.lurkers
        found: list[tuple[float, Move, tuple[str, ...]]] = []
        spread: dict[Move, list[tuple[float, str]]] = {}
        for enemy in enemies:
            stance, name = ANYWHERE, enemy.name
            if apart or lurks:
                gap = self.field.gap(actor.name, name) if apart else None
                stance = Stance(gap, beside=lurks and self.feats.is_beset(self.fight, actor, name))
            singles, several, _ = rate(actor, own, enemy, stance, count)
            for worth, move in singles:
                found.append((worth, move, (name,)))
            for worth, move in several:
                spread.setdefault(move, []).append((worth, name))
        for move, each in spread.items():
            each.sort(key=WORTH, reverse=True)
            worths, names = zip(*each[: move.targets], strict=True)
            found.append((sum(worths), move, names))
        found.sort(key=WORTH, reverse=True)
        return found
