"""What an action costs, and whether there is one left to pay with."""

from typing import Literal, NamedTuple, TypeAlias

from everyroll.engine.caches import altered
from everyroll.engine.modifiers import Part
from everyroll.engine.names import listed
from everyroll.games.open_legend.rules.character.conditions import SURPRISED
from everyroll.games.open_legend.rules.content.items import Gear
from everyroll.games.open_legend.rules.play import health, moments
from everyroll.games.open_legend.rules.play.scene import Scene
from everyroll.games.open_legend.rules.play.state import Ledger, PausedMove
from everyroll.games.open_legend.rules.rolls.extra_attacks import PER_EXTRA_ACTION, multi_attacking

_RETREATING = ("move", "extra move", "stand", "long jump", "high jump", "open something")


# How an action is paid for. With none, it takes the action that it usually does.
Manner: TypeAlias = Literal[
    "", "superior", "charge", "opportunity", "improvise", "reckless", "autonomous", "aura", "free"
]


_MID_MOVE: dict[Manner, tuple[type, ...]] = {"opportunity": (PausedMove,)}
_CHARGE = Part("Charge", -1)


class Cost(NamedTuple):
    """The ledger once it is paid, and the advantage that comes of paying so."""

    ledger: Ledger
    parts: tuple[Part, ...] = ()


def unable(scene: Scene, name: str) -> str:
    """Why they can do nothing at all, if that is so."""
    combatant = scene.fight.combatants.get(name) or scene[name]
    if out := combatant.out:
        return f"has {out}" if out in ("fled", "surrendered") else f"is {out}"
    if combatant.down:
        return "is disabled" if combatant.character.mount else "is unconscious"
    reason = scene.sheets.of(combatant.character).build.because("helpless")
    return f"is helpless: {reason}" if reason else ""


def require_able(scene: Scene, name: str, manner: Manner = "") -> None:
    if scene.fight.choices:
        # An opportunity attack comes in the middle of someone's move.
        scene.require_settled(*_MID_MOVE.get(manner, ()))
    if reason := unable(scene, name):
        scene.forbid(f"{name} {reason}, and cannot act.")
    if scene.fight.over:
        scene.forbid("The fight is over: one side has no one standing.")


def require_mobile(scene: Scene, name: str) -> None:
    sheet = scene.sheet(name)
    if not sheet.speed.total:
        scene.forbid(f"{name} has no speed: {sheet.speed.parts[-1].source}.")
    for hook in sheet.build.hooks[moments.would_move]:
        hook(scene, name)
    for held, _ in health.grappled_by(scene, name):
        scene.forbid(f"{name} is grappling {held}, and must let go or inflict Immobile again.")


def cost(
    scene: Scene, name: str, action: str, kind: str, manner: Manner = "", *, attack: bool = False
) -> Cost:
    """`action` is what it usually takes. `kind` tells one minor action from another."""
    require_able(scene, name, manner)
    ledger, build, fighting = scene.ledger(name), scene.build(name), scene.fighting
    if manner == "free":
        scene.forbid("Only a feat, a boon or the GM makes this a free action.")
    if manner not in ("autonomous", "aura"):
        if reason := build.because("fleeing"):
            spent = fighting and action != "free action" and kind not in _RETREATING
            if spent or kind == "invocation":
                scene.forbid(f"With {reason}, {name} can do nothing but flee.")
        if fighting and not action.endswith("action"):
            time = "its own time" if action == "special" else action
            scene.forbid(f"That takes {time}, not a turn.")
    if not fighting:
        return Cost(ledger, (Part("Superior action", 1),) if manner == "superior" else ())
    if manner in ("free", "autonomous", "aura"):
        return Cost(ledger)
    if manner == "improvise":
        return Cost(interrupt(scene, name))
    hurried: tuple[Part, ...] = ()
    if ledger.multi_attack and attack:
        hurried = (multi_attacking(build, ledger.multi_attack),)
    if manner == "opportunity":
        return Cost(_opportunity(scene, name), hurried)
    if attack and ledger.charging and manner in ("", "charge"):
        return Cost(altered(ledger, charging=False, walked=None), (_CHARGE, *hurried))
    # A feat gives these at once, whoever's turn it is.
    if attack and not manner and ledger.free_attacks:
        return Cost(altered(ledger, free_attacks=ledger.free_attacks - 1), hurried)
    if kind == "move" and ledger.free_moves:
        return Cost(altered(ledger, free_moves=ledger.free_moves - 1))
    if not scene.has_turn(name):
        scene.forbid(f"It is {scene.fight.acting}’s turn, not {name}’s.")
        return Cost(ledger)
    if action == "free action":
        return Cost(ledger)
    paid = _on_their_turn(scene, name, ledger, action, kind, manner, attack)
    ledger = paid.ledger
    for hook in build.hooks[moments.action_paid]:
        ledger = hook(scene, name, "move action" if manner == "charge" else action, kind, ledger)
    return Cost(ledger, paid.parts + hurried)


def once(scene: Scene, ledger: Ledger, key: str, refusal: str) -> Ledger:
    """Counts something that can be done once a round."""
    if key in ledger.once:
        scene.forbid(refusal)
    return altered(ledger, once=(*ledger.once, key))


def take_opening(scene: Scene, ledger: Ledger) -> Ledger:
    refusal = "One opening allows one opportunity attack."
    return once(scene, ledger, f"opening {scene.fight.turn}", refusal)


def set_off(scene: Scene, item: Gear | None, ledger: Ledger) -> Ledger:
    """An item acts by itself."""
    if not (item and item.is_autonomous):
        scene.forbid("Only an Autonomous item acts by itself.")
        return ledger
    return once(scene, ledger, f"{item.name} alone", f"{item.name} acts by itself once a round.")


def interrupt_fault(scene: Scene, name: str, *, defending: bool = False) -> str:
    """Why they cannot interrupt now, if they cannot."""
    if reason := unable(scene, name):
        return f"{name} {reason}"
    if (combatant := scene[name]).passive:
        return f"{name} acts only when it is given an action"
    ledger = combatant.ledger or scene.ledger(name)
    build = scene.sheets.of(combatant.character).build
    if build.conditions and build.condition(SURPRISED):
        return f"{name} is surprised until their first turn"
    if build.conditions and build.because("fleeing"):
        return f"{name} can do nothing but flee"
    if scene.settings.boss_finale:
        others = (c.name for c in scene.fight.standing() if c.name != name)
        if bosses := [other for other in others if scene.ledger(other).finale == "on"]:
            return f"no one can interrupt {listed(bosses)}’s finale"
    if ledger.owes_major and not (defending and 0 < ledger.defends <= build.bonus("extra_defends")):
        return f"{name}’s next major action is already spent"
    return ""


def interrupt(scene: Scene, name: str, *, defending: bool = False) -> Ledger:
    if fault := interrupt_fault(scene, name, defending=defending):
        scene.forbid(f"That is an interrupt, and {fault}.")
    ledger = scene.ledger(name)
    return altered(ledger, owes_major=True, defends=ledger.defends + defending)


def _opportunity(scene: Scene, name: str) -> Ledger:
    ledger = scene.ledger(name)
    most = 1 + scene.build(name).bonus("extra_opportunities")
    if scene[name].passive:
        scene.forbid(f"{name} acts only when it is given an action.")
    if scene.has_turn(name):
        scene.forbid("An opportunity attack is made on the turn of a foe who moves away.")
    if ledger.focus:
        scene.forbid(f"{name}’s focus action leaves no opportunity attack this round.")
    if ledger.opportunities >= most:
        scene.forbid(
            f"{name} has {most} opportunity attack{'s' * (most > 1)} a round, and no more."
        )
    return altered(ledger, opportunities=ledger.opportunities + 1)


def _on_their_turn(
    scene: Scene, name: str, ledger: Ledger, action: str, kind: str, manner: Manner, attack: bool
) -> Cost:
    if ledger.focus and not ledger.boss_turn:
        scene.forbid(f"{name}’s focus action took the whole turn.")
    elif ledger.acted and (reason := _dazed(scene, name)):
        scene.forbid(f"With {reason}, {name} has only one action a turn.")
    ledger = ledger if ledger.acted else altered(ledger, acted=True)
    if manner == "reckless":
        action, kind = "minor action", "reckless attack"
    if manner in ("superior", "charge") or action == "focus action":
        edge = {"superior": (Part("Superior action", 1),), "charge": (_CHARGE,)}
        return Cost(_focus(scene, name), edge.get(manner, ()))
    if action == "minor action" and kind not in ledger.minors and not ledger.boss_turn:
        return Cost(altered(ledger, minors=(*ledger.minors, kind)))
    # A second invocation that is as quick as a minor action can take a larger one.
    if action == "minor action" and kind != "invocation" and not ledger.boss_turn:
        scene.forbid(f"{name} has already taken that minor action this turn: {kind}.")
        return Cost(ledger)
    if action in ("minor action", "move action") and ledger.move:
        return Cost(altered(ledger, move=ledger.move - 1))
    return _major(scene, name, ledger, attack, action == "move action")


def _dazed(scene: Scene, name: str) -> str:
    """What limits them to the one action that they have now taken."""
    ledger = scene.ledger(name)
    return scene.build(name).because("one_action") if ledger.acted and not ledger.boss_turn else ""


def _major(scene: Scene, name: str, ledger: Ledger, attack: bool, moving: bool) -> Cost:
    if attack and ledger.extra_attacks:
        return Cost(altered(ledger, extra_attacks=ledger.extra_attacks - 1))
    if ledger.major:
        return Cost(altered(ledger, major=ledger.major - 1))
    if ledger.hastened < hastened_actions(scene, name):
        ledger = altered(ledger, hastened=ledger.hastened + 1)
        return Cost(
            ledger, (Part("An extra action from Haste", -PER_EXTRA_ACTION * ledger.hastened),)
        )
    if moving:
        scene.forbid(f"{name} has no move action left, nor a major action to trade for one.")
    elif ledger.forfeit:
        scene.forbid(f"{name} gave up this turn’s major action to interrupt.")
    else:
        scene.forbid(f"{name} has already taken this turn’s major action.")
    return Cost(ledger)


def hastened_actions(scene: Scene, name: str) -> int:
    return 0 if scene.ledger(name).boss_turn else scene.build(name).bonus("extra_actions")


def _can_focus(scene: Scene, name: str) -> bool:
    ledger = scene.ledger(name)
    whole = ledger.major and ledger.move and not ledger.acted
    return bool(whole and not scene.build(name).because("one_action"))


def _focus(scene: Scene, name: str) -> Ledger:
    if not _can_focus(scene, name):
        scene.forbid(f"A focus action takes a whole turn, and {name} does not have one left.")
    return altered(scene.ledger(name), major=0, move=0, acted=True, focus=True)


def left(scene: Scene, name: str) -> list[tuple[str, bool]]:
    """Each kind of action, and whether they still have it."""
    ledger = scene.ledger(name)
    focused = ledger.focus and not ledger.boss_turn
    able = not (unable(scene, name) or focused or _dazed(scene, name))
    if ledger.boss_turn:
        found = [("Boss action", able and ledger.major > 0)]
    else:
        found = [("Major", able and ledger.major > 0), ("Move", able and ledger.move > 0)]
        found += [("Minors", able), ("Focus", able and _can_focus(scene, name))]
    for taken in range(hastened_actions(scene, name)):
        found.append(("Haste", able and taken >= ledger.hastened))
    found += [("Charge", True)] * ledger.charging
    found += [("Extra attack", able)] * ledger.extra_attacks
    found += [("Free attack", True)] * ledger.free_attacks
    return found + [("Free move", True)] * ledger.free_moves
