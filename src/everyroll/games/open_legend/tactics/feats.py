"""When the feats that wait on a choice are worth using in one's own turn."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from everyroll.analysis.simulation.tactics import LEANINGS, Step, allies
from everyroll.engine.caches import altered
from everyroll.errors import EveryrollError
from everyroll.games.open_legend.rules.actions.act import Act
from everyroll.games.open_legend.rules.actions.attack import Attack
from everyroll.games.open_legend.rules.actions.resist import Resist, plan
from everyroll.games.open_legend.rules.character.build import Build
from everyroll.games.open_legend.rules.character.sheet import Sheet
from everyroll.games.open_legend.rules.hooks.feats.attack.reckless_attack import RECKLESS_DAMAGE
from everyroll.games.open_legend.rules.play.resist_rolls import RATING
from everyroll.games.open_legend.rules.play.scene import Scene
from everyroll.games.open_legend.rules.play.state import Combatant, Fight
from everyroll.games.open_legend.rules.rolls.attack_dice import OFF_GUARD
from everyroll.games.open_legend.rules.rolls.extra_attacks import (
    PER_EXTRA_ACTION,
    most_extra_attacks,
)
from everyroll.games.open_legend.tactics.appraisal import Appraiser, totals
from everyroll.games.open_legend.tactics.plain import UNUSED
from everyroll.games.open_legend.tactics.repertoire import MULTI_ATTACK, TRANCE

RECKLESS, HOSPITALER, LETHAL = "Reckless Attack", "Hospitaler", "Lethal Strike"
ALTERNATE_FORM = "Alternate Form"
# A change of form takes a whole turn, out of the four or so that a fight lasts.
_WORTH_A_TURN = 4 / 3


class Feats:
    def __init__(self, appraiser: Appraiser, fight: Fight) -> None:
        self.appraiser = appraiser
        self.holders = holding(fight, TRANCE, MULTI_ATTACK, HOSPITALER, ALTERNATE_FORM)
        self.lurkers = holding(fight, LETHAL)

    def better_than(self, attacking: float, scene: Scene, actor: Combatant) -> Iterator[Step]:
        fresh = self.appraiser.fresh(actor)
        if actor.character.forms and not (actor.ledger or UNUSED).acted:
            yield from self._changing(actor, fresh)
        if fresh.build.tier(HOSPITALER):
            least = attacking / LEANINGS[actor.character.role].help
            stricken = (c for c in allies(scene.fight, actor) if c.character.conditions)
            tended = [self._tending(scene, actor, c) for c in stricken if c.able and c is not actor]
            for worth, ally in sorted(tended, reverse=True):
                if worth > least:
                    yield Step(Resist(ally, helper=actor.name), actor.name, HOSPITALER)

    def _changing(self, actor: Combatant, fresh: Sheet) -> Iterator[Step]:
        def threat(form: str) -> float:
            changed = replace(actor, character=altered(actor.character, form=form))
            return self.appraiser.threat(self.appraiser.fresh(changed), actor.side)

        best = max(["", *(form.name for form in actor.character.forms)], key=threat)
        if threat(best) > _WORTH_A_TURN * self.appraiser.threat(fresh, actor.side):
            yield Step(Act(actor.name, "change form", best), actor.name, ALTERNATE_FORM)

    def _tending(self, scene: Scene, actor: Combatant, ally: Combatant) -> tuple[float, str]:
        try:
            planned = plan(scene, Resist(ally.name, helper=actor.name))
        except EveryrollError:
            return 0, ally.name
        worth = 0.0
        for bane, made in zip(planned.banes, planned.plan.rolls, strict=True):
            shaken = sum(chance for total, chance in totals(made.roll) if total >= RATING)
            worth -= shaken * self.appraiser.worth(ally, bane)
        return worth, ally.name

    def before_attacking(self, actor: Combatant, build: Build, *, charging: bool) -> Iterator[Step]:
        name, ledger = actor.name, actor.ledger or UNUSED
        if wants_trance(build):
            yield Step(Act(name, "trance"), name, TRANCE)
        begun = ledger.acted or ledger.multi_attack or ledger.boss_turn
        if build.tier(MULTI_ATTACK) and not (begun or charging):
            fresh = self.appraiser.fresh(actor)

            def dealt(extra: int) -> float:
                penalty = max(extra * PER_EXTRA_ACTION - build.bonus("multi_attack"), 0)
                return (1 + extra) * self.appraiser.threat(fresh, actor.side, penalty)

            if extra := max(range(most_extra_attacks(build.level) + 1), key=dealt):
                yield Step(Act(name, "multi-attack", number=extra), name, MULTI_ATTACK)

    def may_be_reckless(self, actor: Combatant, build: Build) -> bool:
        ledger = actor.ledger or UNUSED
        return bool(build.tier(RECKLESS)) and not (
            "reckless attack" in ledger.minors or ledger.focus or ledger.boss_turn
        )

    def reckless(self, actor: Combatant, worth: float, attacks: Iterable[Step]) -> Iterator[Step]:
        """The wound counts for more as they near their own fall."""
        fresh = self.appraiser.fresh(actor)
        left, threat = fresh.health_at(actor.damage).left, self.appraiser.threat(fresh, actor.side)
        if left > RECKLESS_DAMAGE and worth > RECKLESS_DAMAGE * (1 + 2 * threat / left):
            for step in attacks:
                command = replace(step.command, manner="reckless")
                yield step._replace(command=command, also=(*step.also, RECKLESS))

    def is_beset(self, fight: Fight, actor: Combatant, target: str) -> bool:
        """With no map: whether an ally who fights hand to hand last attacked the target."""
        for ally in allies(fight, actor):
            if ally.able and ally is not actor and target in (ally.ledger or UNUSED).last_targets:
                favourite = self.appraiser.favourite(self.appraiser.fresh(ally), ally.side)
                if favourite and favourite.reach.melee and self.lurks(actor):
                    return True
        return False

    def lurks(self, actor: Combatant) -> bool:
        """In the form that they are in."""
        return actor.name in self.lurkers and bool(self.appraiser.fresh(actor).build.tier(LETHAL))


def holding(fight: Fight, *feats: str) -> set[str]:
    """Those who have any of them, in any form."""
    return {
        each.name
        for each in fight.combatants.values()
        for form in (each.character, *each.character.forms)
        if any(feat.name in feats for feat in form.feats)
    }


def wants_trance(build: Build) -> bool:
    return bool(build.tier(TRANCE)) and not (build.character.trance or build.condition("Fatigued"))


def off_guard(step: Step) -> Step:
    attack: Attack = step.command
    command = replace(attack, situations=(*attack.situations, OFF_GUARD))
    return step._replace(command=command, also=(LETHAL,))
