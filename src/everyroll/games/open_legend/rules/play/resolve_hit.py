"""An attack lands: its damage or its banes, and all that feats and items add to it."""

from everyroll.engine.caches import reused
from everyroll.engine.wording import MINUTE
from everyroll.games.open_legend.rules.character.conditions import UNRESISTIBLE
from everyroll.games.open_legend.rules.character.written import Condition
from everyroll.games.open_legend.rules.content.effects import fact
from everyroll.games.open_legend.rules.content.own_rules import Flag, having, item_hooks
from everyroll.games.open_legend.rules.play import apply_condition, finishing, health, moments
from everyroll.games.open_legend.rules.play.events import AttackSettled
from everyroll.games.open_legend.rules.play.scene import Scene
from everyroll.games.open_legend.rules.play.state import Hit, Option, Strike, Trigger
from everyroll.games.open_legend.rules.rolls.blows import (
    Blow,
    defense_against,
    immunity,
    is_spared,
    target_of,
)

SURVIVING = "rolls Fortitude to survive a finishing blow"
SLAYING_MARGIN = 5
_settled = reused(AttackSettled)


def settle(scene: Scene, hit: Hit, defended: int = 0) -> None:
    """`defended` is the Defend roll, which counts if it is the higher."""
    strike, target = hit.strike, hit.target
    defense = defended if defended > hit.defense else hit.defense
    blow = hit.against(defense)
    vs = strike.vs if defense == hit.defense else "defend"
    scene.emit(_settled(target, strike.total, vs, defense, *blow))
    for bane in strike.banes:
        if blow.hit:
            apply_condition.land(
                scene, target, apply_condition.typed(scene, bane, strike.damage_type)
            )
            if strike.heightened and scene.borne(target, bane.name):
                scene.put(target, Condition(UNRESISTIBLE, choice=bane.name, seconds=MINUTE))
        else:
            apply_condition.protect(scene, target, bane, scene.catalog.banes[bane.name].lockout)
    if not blow.damage:
        return
    everyone = scene.fight.combatants
    struck = everyone.get(target) or scene[target]
    attacker = everyone.get(strike.attacker) or scene[strike.attacker]
    was_up, spared = struck.able, hit.finishing and is_spared(scene.sheet(target))
    margin, lethal = strike.total - defense, strike.lethal
    if strike.special_of and any(
        h(margin) for h in item_hooks(strike.special_of)[moments.wounds_lethally]
    ):
        lethal = blow.damage
    health.hurt(scene, target, blow.damage, lethal, by_attack=True)
    if strike.slaying and margin >= SLAYING_MARGIN:
        finishing.slay(scene, target)
    if hit.finishing and not struck.out:
        finishing.strike(scene, target, blow.damage, spared)
    if struck.character.conditions:
        jolt(scene, target)
    if strike.special_of and not struck.out:
        for special in item_hooks(strike.special_of)[moments.item_hits]:
            special(scene, hit, margin)
    build = scene.sheets.of(attacker.character).build
    if build.because("life_drain") and attacker.able:
        _drain(scene, strike.attacker, blow.damage)
    if is_up := struck.able:
        # What comes with any damage, and is not the attack's one bane.
        if strike.augment:
            augment = apply_condition.typed(scene, strike.augment, strike.damage_type)
            apply_condition.land(scene, target, augment)
        for rider in build.hooks[moments.hit_lands]:
            rider(scene, hit)
    elif was_up and strike.physical:
        follow_through(scene, strike.attacker, target)
    if scene.offers and (is_up or was_up):
        _offer_banes(scene, hit, blow, defense)
    if blow.exceptional:
        for hook in build.hooks[moments.hits_exceptionally]:
            hook(scene, strike.attacker)


def jolt(scene: Scene, target: str) -> None:
    """After any damage from an attack."""
    for hook in scene.build(target).hooks[moments.is_struck] if scene[target].able else ():
        hook(scene, target)


def reach(scene: Scene, strike: Strike, name: str) -> None:
    """A roll that has been made meets someone whom it was not aimed at."""
    sheets = scene.sheet(strike.attacker), scene.sheet(name)
    target = target_of(*sheets, strike.vs, strike.against, bool(strike.banes))
    if target.immune:
        scene.note(f"It cannot touch {name}: {target.immune}", name)
    else:
        settle(scene, Hit(strike, name, target.defense.total, target.survival is not None))


def _drain(scene: Scene, attacker: str, damage: int) -> None:
    """Half of all that one attack deals, rounded up, though its hits land one by one."""
    before = scene.ledger(attacker).dealt
    scene.mark(attacker, dealt=before + damage)
    health.heal(scene, attacker, (before + damage + 1) // 2 - (before + 1) // 2)


def _offer_banes(scene: Scene, hit: Hit, blow: Blow, defense: int) -> None:
    strike, target = hit.strike, hit.target
    options, struck, margin = {}, scene[target], strike.total - defense
    attacker, memo = scene.build(strike.attacker).memo, scene.sheets.options
    how = id(strike.triggers), attacker, strike.against, strike.damage_type
    for place, trigger in enumerate(strike.triggers):
        if margin < trigger.margin:
            continue
        found = [struck] if struck.able else []
        if trigger.bane.name in having(Flag.ANY_FOE) and not trigger.second:
            foes = scene.fight.standing(struck.side)
            found += [c for c in foes if not c.bearer and c is not struck]
        for each in found:
            key = how, place, scene.sheets.of(each.character).build.memo, each is struck
            needed, option, _ = memo.get(key) or memo.keep(
                key, (*_triggered(scene, hit, trigger, each.name), strike.triggers)
            )
            if not option or strike.total < needed:
                continue
            if not each.character.conditions or _would_hold(scene, each.name, option):
                options[option.label] = option
    for boon in health.kept_up(scene, target) if blow.exceptional else ():
        ends = Condition(boon, source=target)
        options[boon] = Option(boon, "End a boon that they sustain", ends=ends)
    if not options:
        return
    question = f"{'An exceptional success' if blow.exceptional else 'A telling hit'} on {target}"
    scene.offer(strike.attacker, question, list(options.values()))


def _would_hold(scene: Scene, name: str, option: Option) -> bool:
    return not any([apply_condition.fault(scene, name, bane) for bane in option.conditions])  # noqa: C419


def _triggered(scene: Scene, hit: Hit, trigger: Trigger, name: str) -> tuple[int, Option | None]:
    """The total that it needs against them, and the option, unless they are immune to it."""
    strike = hit.strike
    banes = [trigger.bane, *filter(None, [trigger.second])]
    against = (*strike.against, *(fact("against", bane.name) for bane in banes))
    sheets = [scene.sheets.of(scene[each].character) for each in (strike.attacker, name)]
    needed = defense_against(sheets[0], sheets[1], trigger.vs, against).total if trigger.vs else 0
    typed = tuple(apply_condition.typed(scene, bane, strike.damage_type) for bane in banes)
    vs, option = trigger.vs or strike.vs, None
    facts = fact("against", vs), fact("against", strike.damage_type)
    warded = trigger.vs and immunity(sheets[1], vs, facts, bane=True)
    known, build = scene.catalog.banes, sheets[1].build
    if not (warded or any(build.is_immune(known[each.name], each.attribute) for each in typed)):
        label = f"{' + '.join(map(str, banes))}{f' on {name}' * (name != hit.target)}"
        option = Option(label, "Add a bane", (name,), typed)
    return needed, option


def follow_through(scene: Scene, attacker: str, felled: str) -> None:
    """What a physical attack earns by bringing someone down."""
    if scene[felled].side == scene[attacker].side:
        return
    build, ledger = scene.build(attacker), scene.ledger(attacker)
    if not (rewards := [hook(build) for hook in build.hooks[moments.fells_foe]]):
        return
    attacks, moves = (
        sum(r.number for r in rewards if r.gain == gain) for gain in ("attack", "move")
    )
    scene.mark(
        attacker, free_attacks=ledger.free_attacks + attacks, free_moves=ledger.free_moves + moves
    )
    for reward in rewards:
        scene.note(f"{reward.feat} gives {attacker} a free {reward.gain}", attacker)


def weakest(scene: Scene, bane: str, hit: Hit) -> Condition:
    """A bane that comes with a hit, at its lowest power level."""
    power, strike = scene.catalog.banes[bane].power[0], hit.strike
    return Condition(bane, power, strike.attacker, potent=strike.potent)
