"""What happens when a bane or a boon lands."""

from collections.abc import Mapping, Sequence
from itertools import count

from everyroll.dice.limits import within
from everyroll.engine.events import Rolled
from everyroll.engine.names import choose, listed, written
from everyroll.engine.wording import MINUTE, seconds, span
from everyroll.errors import InvalidInput
from everyroll.games.open_legend.rules.character import conditions
from everyroll.games.open_legend.rules.character.conditions import GRAPPLE, SAFE
from everyroll.games.open_legend.rules.character.written import Condition
from everyroll.games.open_legend.rules.content.attributes import ATTRIBUTES, EXTRAORDINARY
from everyroll.games.open_legend.rules.content.catalog import Bane, Invocation
from everyroll.games.open_legend.rules.content.effects import fact
from everyroll.games.open_legend.rules.content.own_rules import Flag, having, hooks_of
from everyroll.games.open_legend.rules.play import health, moments
from everyroll.games.open_legend.rules.play.moments import Cast
from everyroll.games.open_legend.rules.play.scene import Scene
from everyroll.games.open_legend.rules.play.state import Option
from everyroll.games.open_legend.rules.rolls.dice import HIGHEST_SCORE

SHAPED = ("Agility", "Fortitude", "Might", "Perception")

UNROLLED = Cast()


def fault(scene: Scene, target: str, condition: Condition) -> str:
    """Why it would not take hold, if it would not."""
    build, name = scene.build(target), condition.name
    bane = scene.catalog.banes.get(name)
    if bane and build.is_immune(bane, condition.attribute):
        return f"{target} is immune to {name}"
    for each in build.character.conditions:
        if name in (each.name, each.choice):
            break
    else:
        return ""
    for safe in scene.borne(target, SAFE):
        if safe.choice == name and safe.source in ("", condition.source):
            whose = f"{safe.source}’s " * bool(safe.source)
            return f"{target} is safe from {whose}{name} for {span(safe.seconds or 0)}"
    alike = [
        c
        for c in scene.borne(target, name)
        if name not in having(Flag.EACH_SOURCE) or c.source == condition.source
    ]
    if condition.choice == GRAPPLE and any(is_regrip(borne, condition) for borne in alike):
        return ""
    if bane and alike and name not in having(Flag.STACKS):
        return f"{target} is already under {name}, and banes do not stack"
    return ""


def rival(scene: Scene, target: str, condition: Condition) -> Condition | None:
    """The same boon, if they already have it. They can keep only one."""
    if condition.name not in scene.catalog.boons or condition.name in having(Flag.CREATURE):
        return None
    return next(iter(scene.borne(target, *conditions.versions(condition.name))), None)


def _choose_boon(scene: Scene, target: str, old: Condition, new: Condition) -> bool:
    """Whether the new one lands. The stronger does, until they choose the other."""
    kept, other = (old, new) if old.power > new.power else (new, old)
    if kept is old:
        scene.note(f"{target} keeps the stronger {old}", target)
    if kept is old or (old.name, old.choice, old.scores) != (new.name, new.choice, new.scores):
        option = Option(str(other), "Have instead", (target,), (other,), instead=True)
        scene.offer(target, f"{target} has {kept}, and can keep only one", [option])
    return kept is new


def typed(scene: Scene, bane: Condition, damage_type: str) -> Condition:
    """A bane that deals damage deals its attack's kind of it."""
    deals = (scene.catalog.banes[bane.name].does or "").startswith("damage")
    return bane.but(choice=bane.choice or damage_type) if deals else bane


def is_regrip(borne: Condition, new: Condition) -> bool:
    return (borne.choice, borne.source, new.choice) == (GRAPPLE, new.source, GRAPPLE)


def numbered(scene: Scene, condition: Condition, targets: Sequence[str]) -> Condition:
    """Each invocation is sustained apart, so a second that is kept up at once has its own name."""
    name = condition.name
    kept = health.sustained_by(scene, condition.source)
    # Summoned creatures stay, whoever the new invocation names.
    taken = {
        c.kept_as for bearer, c in kept if bearer not in targets or name in having(Flag.CREATURE)
    }
    names = (f"{name}, invocation {number}" for number in count(2))
    upkeep = next(each for each in names if each not in taken) if name in taken else ""
    return condition.but(upkeep=upkeep)


def detailed(
    entry: Invocation, condition: Condition, choice: str, scores: Mapping[str, int], scene: Scene
) -> Condition:
    """With what its invoker names: Bolster's attribute, say, or the scores of a new shape."""
    choice = written(choice)
    if entry.choice == "attribute" and choice:
        choice = choose(choice, ATTRIBUTES, "attribute")
    elif entry.choice == "bane or boon" and choice:
        choice = choose(choice, [*scene.catalog.banes, *scene.catalog.boons], "bane or boon")
    shape = {
        choose(name, ATTRIBUTES, "attribute"): within(name, score, 0, HIGHEST_SCORE)
        for name, score in scores.items()
    }
    if shape and entry.name not in having(Flag.RESHAPES):
        raise InvalidInput(f"{entry.name} gives no new shape, so it takes no scores.")
    changing = (
        *SHAPED,
        *(EXTRAORDINARY if entry.name in having(Flag.RESHAPES_EXTRAORDINARY) else ()),
    )
    if fixed := [name for name in shape if name not in changing]:
        scene.forbid(f"{entry.name} does not change {listed(fixed)}.")
    choice = ": ".join(filter(None, (condition.choice, choice)))
    return condition.but(choice=choice, scores=tuple(shape.items()))


def land(
    scene: Scene, target: str, condition: Condition, cast: Cast = UNROLLED, *, ruled: bool = False
) -> None:
    """What the GM has `ruled` takes hold whatever is there."""
    if not ruled and (reason := fault(scene, target, condition)):
        scene.note(reason, *scene.mentioned(reason))
        return
    old = None if ruled else rival(scene, target, condition)
    if old and not _choose_boon(scene, target, old, condition):
        return
    entry = conditions.entry_of(condition.name, scene.catalog)
    if isinstance(entry, Bane) and condition.source in scene.fight.combatants:
        potent = scene.build(condition.source).bonus("potent", entry.name)
        condition = condition.but(potent=True) if potent else condition
    if entry and "lands" in entry.remind:
        level = entry.levels.get(condition.power, "")
        after = f"{condition} on {target}: {entry.reminder or entry.summary} {level}".strip()
    else:
        after = ""
    if own_rules := hooks_of(condition.name)[moments.lands]:
        for hook in own_rules:
            hook(scene, target, condition, cast)
    elif entry and not entry.lasts:
        if entry.does:
            throw_for(scene, target, condition)
        else:
            scene.note(f"{condition} takes effect on {target}", target)
    else:
        stay(scene, target, condition)
    if after:
        scene.remind(after, target, evident=True)
    for hook in hooks_of(condition.name)[moments.has_landed]:
        hook(scene, target, condition, cast)


def throw_for(scene: Scene, target: str, condition: Condition) -> int:
    """Rolls a bane's or a boon's dice, and deals or heals that much."""
    entry = conditions.entry_of(condition.name, scene.catalog)
    if not entry or not entry.dice or not entry.does:
        return 0
    dice = entry.dice[min(entry.tier(condition.power), len(entry.dice)) - 1]
    roller = condition.source if condition.source in scene.fight.combatants else target
    roll = scene.throw(dice, roller, condition.name)
    scene.emit(Rolled("", f"{condition} on {target}", roll, about=(target,)))
    if entry.does.startswith("healing"):
        health.heal(scene, target, roll.total)
        return roll.total
    against = (fact("against", condition.choice),)
    build = scene.build(target)
    if any(part.amount > 0 for part in build.parts("immune", facts=against)):
        scene.note(f"{target} is immune to {condition.choice}", target)
        return 0
    # It ignores defenses, but not what they gain against its kind of damage.
    warded = sum(part.amount for part in build.parts("toughness", facts=against))
    health.hurt(scene, target, max(roll.total - warded + build.bonus("toughness"), 0))
    return roll.total


def protect(scene: Scene, target: str, condition: Condition, length: str) -> None:
    """Keeps the same source's bane off for so long."""
    if time := seconds(length):
        scene.put(target, Condition(SAFE, 0, condition.source, condition.name, seconds=time))


def nullify(scene: Scene, target: str, boon: Condition) -> None:
    if boon.lasts:
        off = Condition(conditions.SWITCHED_OFF, choice=boon.name, seconds=MINUTE)
        scene.put(target, off, f"{boon} is nullified on {target} for 1 minute")
    elif boon in scene.borne(target):
        health.lift(scene, target, boon, "it is nullified")
    else:
        off = Condition(conditions.SWITCHED_OFF, choice=boon.source, seconds=MINUTE)
        scene.put(target, off, f"{boon} ends for {target}: it is nullified")
    scene.put(target, Condition(SAFE, choice=boon.name, seconds=MINUTE))


def stay(scene: Scene, target: str, condition: Condition, *, for_good: bool = False) -> None:
    entry = conditions.entry_of(condition.name, scene.catalog)
    if entry:
        timed = None if condition.lasts else condition.seconds or seconds(entry.duration)
        kept = entry.sustained and not (timed or for_good or condition.lasts)
        sustained = kept and condition.source in scene.fight.combatants
        condition = condition.but(
            sustained=sustained, upkeep=condition.upkeep * sustained, seconds=timed
        )
    alike = scene.borne(target, *conditions.versions(condition.name))
    if condition.name in having(Flag.EACH_SOURCE):
        alike = [each for each in alike if each.source == condition.source]
    # Between fights, summoned creatures wait on their summoner's sheet.
    before = None if condition.name in having(Flag.CREATURE) else next(iter(alike), None)
    verb = "is under" if isinstance(entry, Bane) else "has" if entry else "is"
    scene.change(target, before, condition, f"{target} {verb} {condition}")
    health.settle_shape(scene, target, bool(condition.scores or (before and before.scores)))
    if scene.build(target).because("helpless"):
        health.withdraw(scene, target)
