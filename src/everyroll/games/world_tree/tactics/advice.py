"""World Tree's tactics, in words for the GM."""

from dataclasses import replace

from everyroll.analysis.simulation.advice import Adviser, Mark, why_attack
from everyroll.analysis.simulation.tactics import Step
from everyroll.engine.names import listed
from everyroll.games.world_tree.odds.previews import attack_odds
from everyroll.games.world_tree.rules.actions import attack
from everyroll.games.world_tree.rules.actions.attack import Attack
from everyroll.games.world_tree.rules.actions.cast import Cast
from everyroll.games.world_tree.rules.actions.release import ReleaseSpell, UseEnchantedItem
from everyroll.games.world_tree.tactics.default import Default

_VERBS = {Cast: "Casts", ReleaseSpell: "Releases", UseEnchantedItem: "Uses"}


class WorldTreeAdviser(Adviser):
    tactics: Default

    def for_the_table(self, step: Step) -> Step:
        if isinstance(command := step.command, Cast) and not command.spontaneous:
            return step._replace(command=replace(command, stress=True))
        return step

    def deed(self, step: Step) -> str:
        if isinstance(command := step.command, Attack):
            options = f" ({listed(command.options)})" if command.options else ""
            return f"Attacks {command.target} with {command.using}{options}"
        if verb := _VERBS.get(type(command)):
            return f"{verb} {step.ability} on {listed(command.targets)}"
        return super().deed(step)

    def reason(self, step: Step) -> str:
        scene, command = self.tactics.game.scene(self.tactics.fight), step.command
        if isinstance(command, Attack):
            odds = attack_odds(attack.plan(scene, command)).targets[0]
            left = scene.sheet(command.target).health.left
            return why_attack([Mark(command.target, left, odds.hit, odds.mean_damage)])
        if isinstance(command, ReleaseSpell):
            return "A bound spell takes no turn."
        if type(command) in _VERBS:
            return f"{step.ability} is worth more just now than any weapon."
        return ""
