"""The creatures that Summon Creature brings into a fight."""

import re
from dataclasses import replace
from itertools import count

from everyroll.engine.events import Ordered
from everyroll.engine.names import find
from everyroll.games.open_legend.rules.character.written import Character, Condition, Stated
from everyroll.games.open_legend.rules.content.attributes import DEFENSES
from everyroll.games.open_legend.rules.play.events import Appeared
from everyroll.games.open_legend.rules.play.scene import Scene

SUMMONED = ("Might", "Agility", "Fortitude", "Perception", "Energy", "Entropy")


def appear(scene: Scene, summoner: str, boon: Condition, *, had_turn: bool) -> None:
    """One creature, after its summoner in the order. The boon's choice ranks its attributes."""
    power = boon.power
    wanted = filter(None, (find(word, SUMMONED) for word in re.findall(r"\w+", boon.choice)))
    best, *others = list(dict.fromkeys([*wanted, *SUMMONED]))[:3]
    numbers: dict[Stated, int] = {"hit_points": power, **dict.fromkeys(DEFENSES, power + 7)}
    kind = "Summoned creature" if _may_be_unseen(scene, summoner) else f"{summoner[:80]}’s minion"
    names = (f"{kind} {number}" for number in count(1))
    minion = Character(
        name=next(name for name in names if not find(name, scene.fight.combatants)),
        kind="npc",
        attributes={best: max(power - 2, 1), **dict.fromkeys(others, max(power - 3, 1))},
        stated=numbers,
        conditions=(replace(boon, source=summoner, choice="", sustained=not boon.seconds),),
    )
    order = list(scene.fight.order)
    order.insert(order.index(summoner) + 1, minion.name)
    scene.emit(Appeared(minion, scene[summoner].side, had_turn=had_turn), Ordered(tuple(order)))


def _may_be_unseen(scene: Scene, name: str) -> bool:
    """Then its creature can come out of the fog alone, and must not give its name away."""
    battle_map = scene.fight.map
    if not battle_map or scene[name].side != "foes":
        return False
    return name in scene.fight.unseen or bool(battle_map.fog and name not in battle_map.tokens)
