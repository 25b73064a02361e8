"""Open Legend's tactics, in words for the GM."""

from collections import Counter
from collections.abc import Iterable

from everyroll.analysis.simulation.advice import Adviser, Mark, why_attack
from everyroll.analysis.simulation.tactics import Step, in_view
from everyroll.engine.names import listed
from everyroll.games.open_legend.rules.actions import attack
from everyroll.games.open_legend.rules.actions.act import Act
from everyroll.games.open_legend.rules.actions.attack import Attack
from everyroll.games.open_legend.rules.actions.invoke import Invoke
from everyroll.games.open_legend.rules.actions.resist import Resist
from everyroll.games.open_legend.rules.actions.ride import Dismount, Ride
from everyroll.games.open_legend.rules.play.state import Choice, Hit
from everyroll.games.open_legend.tactics.appraisal import prospect
from everyroll.games.open_legend.tactics.default import Default

_DEEDS = {
    "stand": "Stands up",
    "trance": "Enters a battle trance",
    "multi-attack": "Declares {attacks} attacks",
    "sustain": "Sustains {what}",
    "draw": "Draws {what}",
    "ready": "Readies {what}",
    "change form": "Changes form",
}


class OpenLegendAdviser(Adviser):
    tactics: Default

    def deed(self, step: Step) -> str:
        match command := step.command:
            case Attack():
                return self._attack(command, step.ability)
            case Invoke(targets=targets):
                on = f" on {listed(targets)}" * (targets != (command.invoker,))
                return f"Invokes {command.boon}{on}"
            case Resist():
                return f"Helps {command.name} to resist" if command.helper else "Resists"
            case Ride():
                return f"Mounts {command.mount}"
            case Dismount():
                return "Dismounts"
            case Act() if command.deed in _DEEDS:
                return _DEEDS[command.deed].format(what=command.what, attacks=command.number + 1)
        return super().deed(step)

    def _attack(self, command: Attack, label: str) -> str:
        planned, made, *_ = attack.plan(self.tactics.scene, command)
        own = command.attacker == self.tactics.fight.acting
        verb = "Attacks" if own else f"Has {command.attacker} attack"
        how = " recklessly" * (command.manner == "reckless")
        named = label not in (command.bane, *(bane.name for bane in made.banes))
        targets = listed([each.name for each in planned.targets])
        told = f"{verb} {targets}{how} with {label if named else planned.using}"
        told += f" ({made.reach.area})" if made.reach.area else ""
        return f"{told}, for {listed(map(str, made.banes))}" if made.banes else told

    def reason(self, step: Step) -> str:
        match command := step.command:
            case Attack():
                return self._why_attack(command)
            case Invoke():
                fallen = [name for name in command.targets if self.tactics.scene[name].down]
                if fallen:
                    return f"It could bring {listed(fallen)} back into the fight."
                return f"{command.boon} is worth more just now than any attack."
            case Resist() if command.helper:
                return f"{command.name}’s banes cost more than an attack would gain."
            case Act(deed="change form"):
                return "That form hits much harder."
        return ""

    def _why_attack(self, command: Attack) -> str:
        scene, threat_of = self.tactics.scene, self.tactics.appraiser.threat_of
        planned, marks = attack.plan(scene, command).plan, []
        threats = sorted(map(threat_of, in_view(scene.fight, scene[command.attacker])))
        for target in planned.targets:
            left = scene.sheet(target.name).health.left
            worst = bool(threats[1:]) and threat_of(scene[target.name]) > threats[-2]
            odds = prospect(planned.roll, target.defense.total, left)
            marks.append(Mark(target.name, left, *odds, worst))
        if not planned.banes:
            return why_attack(marks)
        banes, names = listed([b.name for b in planned.banes]), listed([m.name for m in marks])
        return f"{banes} would cost {names} more than damage would: {marks[0].hit:.0%} to land."

    def felled_by(self, choices: Iterable[Choice]) -> set[str]:
        damage: Counter[str] = Counter()
        for each in choices:
            if isinstance(each, Hit):
                damage[each.target] += each.blow.damage
        scene = self.tactics.scene
        return {name for name, total in damage.items() if total >= scene.sheet(name).health.left}
