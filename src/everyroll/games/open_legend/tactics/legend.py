"""How heroes spend their legend points, where the GM assumes that they do."""

from contextlib import suppress
from dataclasses import replace
from itertools import count

from everyroll.analysis.simulation.tactics import LEANINGS, Step, harm_worth
from everyroll.errors import EveryrollError
from everyroll.games.open_legend.rules.actions import attack, defend
from everyroll.games.open_legend.rules.actions.attack import Attack
from everyroll.games.open_legend.rules.actions.defend import Defend
from everyroll.games.open_legend.rules.play.scene import Scene
from everyroll.games.open_legend.tactics.appraisal import Appraiser, prospect, totals
from everyroll.games.open_legend.tactics.repertoire import LEGEND_POINTS

# What a point must gain, as a share of one of their own attacks. It falls with each round, since
# a point that is kept may never be used.
_PRICE, _FADING = 0.5, 0.7
# How many turns someone who is kept from falling is worth, with the fall itself.
_SPARED = 3


class Legend:
    def __init__(self, appraiser: Appraiser) -> None:
        self._appraiser = appraiser

    def spent_on(self, scene: Scene, step: Step) -> Step:
        """With as many points as gain most, on a damaging attack or a Defend against falling."""
        command = step.command
        if type(command) not in (Attack, Defend):
            return step
        hero = scene[command.sender(scene.fight)]
        if not (hero.character.legend_points and scene.is_hero(hero.name)):
            return step
        threat = self._appraiser.threat_of(hero)
        price, gains = _PRICE * threat * _FADING ** (scene.fight.round - 1), []
        # The rules say when that is too many.
        with suppress(EveryrollError):
            for points in count():
                gains.append(self._worth(scene, replace(command, legend=points)) - points * price)
        if not (best := gains.index(max(gains)) if gains else 0):
            return step
        return step._replace(
            command=replace(command, legend=best), also=(*step.also, LEGEND_POINTS)
        )

    def _worth(self, scene: Scene, command: Attack | Defend) -> float:
        if isinstance(command, Defend):
            made = defend.plan(scene, command)[0]
            hit, left = made.hit, scene.sheet(made.hit.target).health.left
            after = ((hit.against(max(total, hit.defense)), p) for total, p in totals(made.roll))
            stands = sum(chance for blow, chance in after if blow.damage < left)
            return _SPARED * stands * self._appraiser.threat_of(scene[hit.target])
        planned, worth = attack.plan(scene, command).plan, 0.0
        for target in () if planned.banes else planned.targets:
            left = scene.sheet(target.name).health.left
            _, dealt, felled = prospect(planned.roll, target.defense.total, left)
            if left > 0:
                threat = self._appraiser.threat_of(scene[target.name])
                worth += harm_worth(dealt, felled, left, threat, LEANINGS[None])
        return worth
