"""Invoking a boon."""

from typing import cast

from everyroll.games.open_legend.rules.actions.invoke import Invoke
from everyroll.games.open_legend.rules.content.attributes import ATTRIBUTES
from everyroll.games.open_legend.rules.content.items import ATTACK_TYPES
from everyroll.games.open_legend.rules.play.economy import Manner
from everyroll.games.open_legend.rules.play.scene import Scene
from everyroll.games.open_legend.rules.rolls.advantage import toggles
from everyroll.games.open_legend.web import on_map
from everyroll.games.open_legend.web.composing import aim, boosts, details, invocation, manners
from everyroll.games.open_legend.web.picks import Picks
from everyroll.table.access.seat_view import Moment
from everyroll.web.play.picks import Composer, Form, TargetRow, aimed_at, candidates, one_of
from everyroll.web.ui.offers import line


def _boon(now: Moment, scene: Scene, picks: Picks) -> Composer:
    build = scene.build(picks.actor)
    preferred = [each.boon for each in build.character.boons]
    picks, lists = invocation(build, picks, scene.catalog.boons, preferred)
    lists |= {"manners": manners(scene, picks, "boon"), "toggles": toggles(build, "boon")}
    if picks.boon == "Heal" and build.tier("Extraordinary Healing") and not scene.fighting:
        lists["manners"]["slowly"] = "Over an hour, to mend lethal damage"
    picks = picks.but(manner=one_of(picks.manner, lists["manners"]))
    if listed := {"attribute": ATTRIBUTES, "energy": ATTACK_TYPES}.get(lists["entry"].choice):
        picks = picks.but(choice=one_of(picks.choice, listed))
    picks = on_map.with_usual_area(scene, picks)
    lists["properties"] = on_map.properties(scene, picks.boon)
    known = candidates(scene.fight, picks.actor, friendly=True)
    targets = aimed_at(picks.target, known, several=picks.spread != "one")
    command = Invoke(
        invoker=picks.actor,
        targets=targets,
        boon=picks.boon,
        using=picks.using,
        power=picks.power,
        count=picks.count,
        properties=tuple(p for p in lists["properties"] if p in picks.properties),
        rolled=picks.rolled and picks.boon == "Restoration",
        manner=cast(Manner, picks.manner.replace("slowly", "")),
        slowly=picks.manner == "slowly",
        **(details(picks, lists["entry"]) | aim(picks) | boosts(picks, lists["toggles"])),
    )
    command = on_map.placed(scene, picks, command)
    targets = on_map.caught(scene, picks.actor, command) if command.placement else targets
    rows = [TargetRow(name, name in targets, usual) for name, usual in known.items()]
    on_the_map = on_map.aim(scene, picks.actor, command, rows, picks.power or max(lists["levels"]))
    return Composer(picks, line(now, command), lists, rows, on_the_map)


FORM = Form(_boon)
