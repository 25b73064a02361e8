"""How Open Legend's default tactics answer a choice: Defend, or what a hit or a miss brings."""

from collections.abc import Iterator

from everyroll.analysis.simulation.tactics.appraisal import Appraiser, remembered, totals
from everyroll.analysis.simulation.tactics.base import LEANINGS, Step
from everyroll.core.fight import Side
from everyroll.core.memo import Memo
from everyroll.dice.expression import Expression
from everyroll.errors import EveryrollError
from everyroll.games.open_legend.play import defending, failing
from everyroll.games.open_legend.play.commands import Choose, Defend, TakeHit
from everyroll.games.open_legend.play.scene import Scene
from everyroll.games.open_legend.play.state import Combatant, Hit, Option, Pick
from everyroll.games.open_legend.sheet import Sheet

_RETRIBUTION = "Battlefield Retribution"
_TAKE_HIT = TakeHit()
# What a point of one's own side's health is worth, against a point of the enemy's.
_SAVED = 0.6
# How many turns someone who is kept from falling is likely to have.
_TURNS_LEFT = 1.3
_MEAN_HEALING = 3


class Answers:
    def __init__(self, appraiser: Appraiser) -> None:
        self.appraiser, self.memo = appraiser, Memo(20_000)

    def steps(self, scene: Scene) -> Iterator[Step]:
        """A choice that offers nothing of worth is left to lapse."""
        choices = list(scene.fight.choices.items())
        hits = [choice for _, choice in choices if type(choice) is Hit]
        for hit in hits:
            yield from self._defending(scene, hit)
        if hits:
            yield Step(_TAKE_HIT, hits[0].strike.attacker)
        for key, pick in choices:
            if type(pick) is Pick:
                yield from self._picking(scene, key, pick)

    def _defending(self, scene: Scene, hit: Hit) -> Iterator[Step]:
        """Whoever gains more by it than by the attack that it costs them."""
        target, appraiser = scene[hit.target], self.appraiser
        if target.down:
            return
        left = scene.sheets.of(target.character).health_at(target.damage).left
        banes = -sum(appraiser.worth(target, bane) for bane in hit.strike.banes)
        falling = appraiser.threat(appraiser.fresh(target), target.side) * _TURNS_LEFT
        best, most = None, 0.0
        for name in defending.defenders(scene, hit):
            defender = scene[name]
            fresh = appraiser.fresh(defender)
            if defender is not target and not self._guards(fresh):
                continue
            if not (odds := self._odds(scene, defender, hit, left)):
                continue
            attribute, saved, missed, spared, struck = odds
            worth = _SAVED * (saved + missed * banes) + spared * falling + struck
            cost = 0 if scene.ledger(name).owes_major else appraiser.threat(fresh, defender.side)
            if (gain := worth * LEANINGS[defender.character.role].defending - cost) > most:
                best, most = Defend(hit.target, name, attribute), gain
        if best:
            yield Step(best, hit.strike.attacker)

    @remembered
    def _guards(self, fresh: Sheet) -> bool:
        """Whether they stay near enough to Defend others."""
        build = fresh.build
        trained = build.tier(_RETRIBUTION) or build.bonus("extra_defends")
        return bool(trained or build.character.role == "guardian")

    def _odds(
        self, scene: Scene, defender: Combatant, hit: Hit, left: int
    ) -> tuple[str, float, float, float, float] | None:
        """The damage saved, the chances of a miss and of not falling, and the damage struck back."""
        build, total, damage = scene.build(defender.name), hit.strike.total, hit.blow.damage
        key = id(build), total, hit.defense, damage, min(left, damage + 1)
        if known := self.memo.get(key):
            return known[0]  # type: ignore[no-any-return]
        attribute = defending.usual_defenses(build)[0]
        try:
            roll: Expression = defending.plan(scene, Defend(hit.target, defender.name, attribute))[
                0
            ].roll
        except EveryrollError:
            return None
        saved = missed = spared = struck = 0.0
        for defended, chance in totals(roll):
            if defended > hit.defense:
                after = hit.against(defended)
                saved += chance * (min(damage, left) - min(after.damage, left))
                missed += chance * (not after.hit)
                spared += chance * (damage >= left > after.damage)
                struck += chance * max(defended - total, 0)
        found = attribute, saved, missed, spared, struck * bool(build.tier(_RETRIBUTION))
        return self.memo.keep(key, (found, build))[0]

    def _picking(self, scene: Scene, key: str, pick: Pick) -> Iterator[Step]:
        """The GM chooses for the foes, and gives no twists."""
        side = scene[pick.owner].side if pick.owner else "foes"
        if pick.options[0].group == failing.TWIST:
            return
        worths = [self._worth(scene, side, option) for option in pick.options]
        if (most := max(worths)) > 0:
            sources = (each.source for option in pick.options for each in option.conditions)
            yield Step(Choose(key, worths.index(most)), pick.owner or next(sources, ""))

    def _worth(self, scene: Scene, side: Side, option: Option) -> float:
        worth = 2.0 * bool(option.ends)
        for name in option.targets:
            target = scene[name]
            if not target.able or option.redirect:
                continue
            gain = -1.5 * option.damage + _MEAN_HEALING * bool(option.healing)
            if option.damage:
                left = scene.sheets.of(target.character).health_at(target.damage).left
                gain -= 10 * (option.damage >= left)
            for condition in option.conditions:
                gain += self.appraiser.worth(target, condition)
            worth += gain if target.side == side else -gain
        return worth
