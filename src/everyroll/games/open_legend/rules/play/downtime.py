"""What awards do to a character, and how timed conditions run down."""

import re

from everyroll.games.open_legend.rules.character.conditions import entry_of
from everyroll.games.open_legend.rules.character.wealth import HIGHEST_WEALTH
from everyroll.games.open_legend.rules.character.written import DYING, TAG, Condition
from everyroll.games.open_legend.rules.play import health, moments
from everyroll.games.open_legend.rules.play.scene import Scene
from everyroll.games.open_legend.rules.rolls.advantage import MOST_LEGEND_POINTS


def reward_flaw(scene: Scene, name: str, flaw: str) -> None:
    character = scene[name].character
    if flaw in character.used:
        scene.forbid(f"{flaw} has already earned {name} a legend point this evening.")
    scene.rewrite(name, used=tuple(dict.fromkeys((*character.used, flaw))))
    raise_score(scene, name, "legend", 1)


def raise_score(scene: Scene, name: str, what: str, amount: int) -> None:
    character = scene[name].character
    if what == "legend":
        highest = max(MOST_LEGEND_POINTS, character.legend_points)
        points = min(max(character.legend_points + amount, 0), highest)
        most = ", the most there can be" * (points == MOST_LEGEND_POINTS)
        told = f"{name} has {points} legend point{'s' * (points != 1)}{most}"
        scene.rewrite(name, told, legend_points=points)
    else:
        wealth = min(max(character.wealth + amount, min(character.wealth, 0)), HIGHEST_WEALTH)
        scene.rewrite(name, f"{name}’s wealth score is {wealth}", wealth=wealth)


def run_down(scene: Scene, name: str, length: int) -> None:
    """Takes this much off each of their timed conditions."""
    for condition in scene.borne(name):
        if condition.seconds is None or condition not in scene.borne(name):
            continue
        if condition.seconds > length:
            scene.change(name, condition, condition.but(seconds=condition.seconds - length))
        elif condition.name == DYING:
            health.die(scene, name)
        elif _outlasts(scene, condition):
            scene.change(
                name,
                condition,
                condition.but(seconds=None),
                f"{name} is {condition.name} for good",
            )
        elif condition.name == TAG or entry_of(condition.name, scene.catalog):
            health.lift(scene, name, condition, "its time is up")
        else:
            scene.change(name, condition, None)


def _outlasts(scene: Scene, condition: Condition) -> bool:
    """Only what has withstood its resist rolls can. Its source may be a foe's numbered copy."""
    names = condition.source, re.sub(r" [0-9]+$", "", condition.source)
    source = next((name for name in names if name in scene.fight.combatants), "")
    hooks = scene.build(source).hooks[moments.outlasts] if source and condition.tally else ()
    return any(hook(condition) for hook in hooks)
