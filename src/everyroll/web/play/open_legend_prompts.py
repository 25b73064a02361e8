"""What an Open Legend table is asked without asking: to Defend, to choose, to roll, to sustain."""

from dataclasses import dataclass
from typing import Any

from everyroll.games.open_legend.play import commands, defending, economy, gm, turns
from everyroll.games.open_legend.play.scene import Scene
from everyroll.games.open_legend.play.state import Call, Hit, Pick
from everyroll.games.open_legend.rolling import reminders
from everyroll.table.moment import Moment, Offer
from everyroll.web.offers import Line, line
from everyroll.web.play.open_legend import boosts
from everyroll.web.play.picks import Picks


@dataclass(frozen=True, slots=True)
class DefendCard:
    """`defends` has the target's own best first, or failing that an ally's."""

    hit: Hit
    take: Offer
    defends: list[Line]


def prompts(now: Moment, scene: Scene, picks: Picks) -> dict[str, Any]:
    choices, actor = scene.fight.choices, picks.actor
    in_turn = actor == scene.fight.acting
    return {
        "defends": [_defend(now, scene, c, picks) for c in choices.values() if isinstance(c, Hit)],
        "choices": [
            (pick, key, now.offer(commands.Choose(key)).stamp)
            for key, pick in choices.items()
            if isinstance(pick, Pick)
        ],
        "calls": [
            (call, key, {c.name: _answer(now, scene, key, c.name) for c in call.rollers})
            for key, call in choices.items()
            if isinstance(call, Call)
        ],
        "left": economy.left(scene, actor) if in_turn else [],
        "unable": economy.unable(scene, actor),
        "unsustained": turns.unsustained(scene, actor) if in_turn else [],
        "reminders": reminders(scene.build(actor), "turn") if in_turn else (),
        "waiting": [c.name for c in scene.fight.standing() if scene.ledger(c.name).waiting],
        "effect_names": gm.effect_names(scene),
    }


def _answer(now: Moment, scene: Scene, key: str, name: str) -> Line | None:
    here = name in scene.fight.combatants
    return line(now, commands.Roll(roller=name, call=key)) if here else None


def _defend(now: Moment, scene: Scene, hit: Hit, picks: Picks) -> DefendCard:
    defends = [
        line(now, commands.Defend(hit.target, name, attribute, **boosts(picks)))
        for name in defending.defenders(scene, hit)
        for attribute in defending.usual_defenses(scene.build(name))
    ]
    allowed = [each for each in defends if not each.fault]
    return DefendCard(hit, now.offer(commands.TakeHit(hit.target)), allowed)
