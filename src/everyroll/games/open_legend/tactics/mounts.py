"""When to get on a mount, and off it."""

from collections.abc import Iterator, Sequence

from everyroll.analysis.simulation.tactics import Step
from everyroll.games.open_legend.rules.actions.ride import Dismount, Ride
from everyroll.games.open_legend.rules.play import economy, riding
from everyroll.games.open_legend.rules.play.scene import Scene
from everyroll.games.open_legend.rules.play.state import Combatant
from everyroll.games.open_legend.tactics.appraisal import Appraiser


def riding_well(
    scene: Scene, appraiser: Appraiser, actor: Combatant, mounts: Sequence[str]
) -> Iterator[Step]:
    """They take the reins of one that hits harder than they do, or on a map of a faster one."""
    name, on_map = actor.name, bool(scene.fight.map)
    if actor.character.mount or actor.bearer or not scene.ledger(name).move:
        return
    if under := riding.mount_of(scene, name):
        if economy.unable(scene, under):
            yield from [Step(Dismount(name), why="as the mount can go no farther")] * on_map
        elif name not in riding.pilots(scene, under) and riding.has_free_reins(scene, under):
            yield Step(Ride(name, under), why="to take the reins")
        return
    own = appraiser.fresh(actor)
    for mount in map(scene.__getitem__, mounts):
        is_theirs = mount.side == actor.side and (not mount.character.bond or _owns(actor, mount))
        if not is_theirs or economy.unable(scene, mount.name):
            continue
        its = appraiser.fresh(mount)
        harder = appraiser.threat(its, actor.side) > appraiser.threat(own, actor.side)
        faster = on_map and its.speed.total > own.speed.total
        if (harder or faster) and riding.has_free_reins(scene, mount.name):
            yield Step(Ride(name, mount.name), why="for its attack" if harder else "for its speed")


def _owns(actor: Combatant, mount: Combatant) -> bool:
    return any(mount.name.startswith(each.name) for each in actor.character.companions)
