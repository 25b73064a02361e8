"""The actions that need no roll."""

from collections.abc import Callable
from dataclasses import replace

from everyroll.core.events import ChoiceClosed
from everyroll.core.names import choose
from everyroll.dice.limits import within
from everyroll.errors import NotAllowed
from everyroll.games.open_legend import bonds, inventory
from everyroll.games.open_legend.attack import defense_against
from everyroll.games.open_legend.attributes import ATTRIBUTES
from everyroll.games.open_legend.character import Character, Condition
from everyroll.games.open_legend.conditions import ASSISTED, SWITCHED_OFF
from everyroll.games.open_legend.items import Gear
from everyroll.games.open_legend.play import economy, health, landing, turns
from everyroll.games.open_legend.play.commands import Act, Deed
from everyroll.games.open_legend.play.events import ChoiceOpened
from everyroll.games.open_legend.play.scene import Scene
from everyroll.games.open_legend.play.state import Hit
from everyroll.games.open_legend.rolling import reminders

HAULED_FEET = 30
FAST_DRAW = "Fast Draw"


def act(scene: Scene, command: Act) -> None:
    _DEEDS[command.deed](scene, scene[command.actor].name, command)


def _spend(scene: Scene, name: str, action: str, kind: str, told: str) -> None:
    ledger = economy.cost(scene, name, action, kind).ledger
    scene.note(f"{name} {told}")
    scene.keep(name, ledger)


def _gear(scene: Scene, name: str, typed: str, wanted: Callable[[Gear], object], what: str) -> Gear:
    found = {gear.name: gear for gear in scene.build(name).gear if wanted(gear)}
    if not found:
        raise NotAllowed(f"{name} has nothing {what}.")
    return found[choose(typed, found, f"item {what}:")] if typed else next(iter(found.values()))


def _move(scene: Scene, name: str, command: Act) -> None:
    sheet = scene.sheet(name)
    build, feet = sheet.build, sheet.speed.total
    if not feet:
        scene.forbid(f"{name} has no speed: {sheet.speed.parts[-1].source}.")
    if build.condition("Knockdown"):
        scene.forbid(f"{name} is prone, and must first stand up.")
    for gear in build.wielded:
        if gear.has("Stationary"):
            scene.forbid(f"{gear.name} is Stationary: moving it takes a focus action.")
    way = {"climb": "climbing", "swim": "swimming"}.get(command.deed)
    feet = feet // 2 if way and not build.bonus(way) else feet
    _spend(scene, name, "move action", "move", f"{command.deed}s up to {feet} ft")
    for reminder in reminders(build, "move"):
        scene.remind(reminder)


def _stand(scene: Scene, name: str, command: Act) -> None:
    if not (prone := scene.borne(name, "Knockdown")):
        raise NotAllowed(f"{name} is not prone.")
    feet = scene.sheet(name).speed.total // 2
    _spend(scene, name, "move action", "stand", f"stands up, and can still move {feet} ft")
    scene.change(name, prone[0], None)


def _extra_move(scene: Scene, name: str, command: Act) -> None:
    _spend(scene, name, "major action", "", "takes an extra move action")
    scene.mark(name, move=scene.ledger(name).move + 1)


def _assist(scene: Scene, name: str, command: Act) -> None:
    ally, attribute = scene[command.target].name, choose(command.what, ATTRIBUTES, "attribute")
    if ally == name:
        scene.forbid(f"{name} cannot assist themself.")
    if not scene.build(name).score(attribute).amount:
        scene.forbid(f"Assisting with {attribute} takes a score of 1 or more in it.")
    _spend(scene, name, "major action", "", f"assists {ally}’s next {attribute} roll")
    scene.change(ally, None, Condition(ASSISTED, source=name, choice=attribute))


def _handle(scene: Scene, name: str, command: Act) -> None:
    """Drawing, sheathing and retrieving. Fast Draw makes one of each free."""
    build, ledger, deed = scene.build(name), scene.ledger(name), command.deed
    stowing = deed == "sheathe"
    gear = _gear(
        scene,
        name,
        command.what,
        (build.wielded if stowing else build.carried).__contains__,
        f"to {deed}",
    )
    if stowing and build.is_bound(gear):
        scene.forbid(
            f"{gear.name} is Cursed, and cannot be put away until Restoration lifts the curse."
        )
    free = f"{FAST_DRAW}: {'sheathe' if stowing else 'draw'}"
    quick = build.tier(FAST_DRAW) and free not in ledger.once
    kind = "retrieve an item" if deed == "retrieve" else "draw or sheathe"
    _spend(scene, name, "free action" if quick else "minor action", kind, f"{deed}s {gear.name}")
    if quick:
        scene.mark(name, once=(*ledger.once, free))

    def moved(own: Character) -> Character:
        place = [each.name for each in build.gear].index(
            gear.name, 0 if stowing else len(build.gear) - len(build.carried)
        )
        rest, item = inventory.take(own, place, None)
        return inventory.put(rest, item, "pack" if stowing else "hand", scene.catalog)

    # What is retrieved is at hand to be used, and need not take the place of a weapon.
    if deed != "retrieve":
        scene.rewrite_form(name, moved)


def _minor(scene: Scene, name: str, command: Act) -> None:
    what = " ".join(command.what.split())[:100]
    told = (
        "opens something"
        if command.deed == "open"
        else f"takes a minor action{f': {what}' * bool(what)}"
    )
    _spend(
        scene,
        name,
        "minor action",
        "open something" if command.deed == "open" else what or "other",
        told,
    )


def _ready(scene: Scene, name: str, command: Act) -> None:
    gear = _gear(scene, name, command.what, lambda gear: gear.has("Delayed Ready"), "to ready")
    _spend(scene, name, "move action", "ready", f"readies {gear.name}")
    scene.mark(name, readied=(*scene.ledger(name).readied, gear.name))


def _haul(scene: Scene, name: str, command: Act) -> None:
    gear = _gear(scene, name, command.what, lambda gear: gear.has("Stationary"), "to haul")
    _spend(scene, name, "focus action", "", f"hauls {gear.name} up to {HAULED_FEET} ft")


def _augment(scene: Scene, name: str, command: Act) -> None:
    scene.require_open()
    gear = _gear(
        scene, name, command.what, lambda gear: gear.has("Augmenting"), "that is Augmenting"
    )
    banes = {
        b.name: max((gear.grants.get(n, 0) for n in (b.name, *b.attributes)), default=0)
        for b in scene.catalog.banes.values()
    }
    banes = {
        bane: level for bane, level in banes.items() if scene.catalog.banes[bane].within(level)
    }
    if not banes:
        raise NotAllowed(f"{gear.name} grants no bane.")
    bane = scene.catalog.banes[
        choose(command.target, banes, "bane") if command.target else next(iter(banes))
    ]
    condition = Condition(
        bane.name, bane.within(banes[bane.name])[-1], name, potent=gear.has("Potent")
    )
    _spend(
        scene,
        name,
        "move action",
        "augment",
        f"applies {gear.name}: the next hit brings {condition}",
    )
    scene.mark(name, augment=condition)
    scene.use_up(name, gear.name)


def _switch(scene: Scene, name: str, command: Act) -> None:
    gear = _gear(
        scene, name, command.what, lambda gear: gear.has("Persistent"), "that is Persistent"
    )
    off = next((c for c in scene.borne(name, SWITCHED_OFF) if c.choice == gear.name), None)
    if off and off.seconds:
        scene.forbid(f"{gear.name} has been nullified for now.")
    _spend(
        scene,
        name,
        "minor action",
        "switch an item",
        f"switches {gear.name} {'on' if off else 'off'}",
    )
    scene.change(name, off, None if off else Condition(SWITCHED_OFF, choice=gear.name))


def _sustain(scene: Scene, name: str, command: Act) -> None:
    scene.require_open()
    ledger = scene.ledger(name)
    boons = list(dict.fromkeys(condition.name for _, condition in health.sustained_by(scene, name)))
    if not (boons := [boon for boon in boons if boon not in ledger.sustained]):
        raise NotAllowed(f"{name} has nothing more to sustain.")
    boon = choose(command.what, boons, "boon") if command.what else boons[0]
    most = 1 + scene.build(name).bonus("extra_sustains")
    if len(ledger.sustained) >= most:
        scene.forbid(f"{name} can sustain only {most} boon{'s' * (most > 1)} a turn.")
    _spend(
        scene,
        name,
        "free action" if ledger.sustained else "minor action",
        "sustain",
        f"sustains {boon}",
    )
    scene.mark(name, sustained=(*ledger.sustained, boon))


def _change_form(scene: Scene, name: str, command: Act) -> None:
    whole = scene[name].character
    form = bonds.form_named(whole, command.what)
    if form == whole.form:
        raise NotAllowed(f"{name} is already in that form.")
    _spend(scene, name, "focus action", "", f"changes {f'into {form}' if form else 'back'}")
    scene.rewrite(name, form=form)
    health.settle_shape(scene, name, reshaped=True)


def _trance(scene: Scene, name: str, command: Act) -> None:
    build = scene.build(name)
    if build.character.trance:
        health.end_trance(scene, name)
        return
    if not build.tier("Battle Trance"):
        scene.forbid(f"{name} lacks the feat Battle Trance.")
    if not build.tier("Reactionary Trance") or economy.unable(scene, name):
        economy.cost(scene, name, "free action", "")
    hit = scene.fight.choices.get(f"hit on {name}")
    before = _defense(scene, hit) if isinstance(hit, Hit) else 0
    scene.rewrite_form(
        name, lambda own: replace(own, trance=True), f"{name} enters a battle trance"
    )
    scene.mark(name, quiet=1)
    # With Reactionary Trance, it counts against an attack that has been rolled and not yet landed.
    if isinstance(hit, Hit):
        hit = replace(hit, defense=hit.defense + _defense(scene, hit) - before)
        scene.emit(ChoiceOpened(hit.key, hit) if hit.blow.hit else ChoiceClosed(hit.key))
        if not hit.blow.hit:
            landing.settle(scene, hit)


def _defense(scene: Scene, hit: Hit) -> int:
    sheets = scene.sheet(hit.strike.attacker), scene.sheet(hit.target)
    return defense_against(*sheets, hit.strike.vs, hit.strike.against).total


def most_extra_attacks(level: int) -> int:
    return 1 + (level + 1) // 2


def _multi_attack(scene: Scene, name: str, command: Act) -> None:
    scene.require_open()
    build, ledger, extra = (
        scene.build(name),
        scene.ledger(name),
        within("Extra attacks", command.number, 1, 20),
    )
    if not build.bonus("multi_attack"):
        scene.forbid(f"{name} lacks the feat Multi-Attack Specialist.")
    if extra > (most := most_extra_attacks(build.level)):
        scene.forbid(f"At level {build.level}, {name} can declare at most {most} extra attacks.")
    if ledger.acted or ledger.multi_attack:
        scene.forbid("A multi-attack is declared once, as the turn starts.")
    _spend(scene, name, "free action", "", f"declares {extra} extra attack{'s' * (extra > 1)}")
    scene.mark(name, multi_attack=extra, extra_attacks=extra)


def _improvise(scene: Scene, name: str, command: Act) -> None:
    scene.require_open()
    ledger = economy.interrupt(scene, name)
    what = " ".join(command.what.split())[:100]
    scene.note(f"{name} improvises{f': {what}' * bool(what)}, and gives up their next major action")
    scene.keep(name, ledger)


def _wait(scene: Scene, name: str, command: Act) -> None:
    scene.require_open()
    ledger = scene.ledger(name)
    if name != scene.fight.acting or ledger.boss_turn or scene[name].had_turn:
        raise NotAllowed(f"{name} can wait only when their own turn first comes.")
    if ledger.acted:
        scene.forbid(f"{name} has already begun to act.")
    what = " ".join(command.what.split())[:100]
    scene.note(f"{name} waits{f': {what}' * bool(what)}")
    turns.wait(scene, name)


def _step_in(scene: Scene, name: str, command: Act) -> None:
    scene.require_open()
    if not scene.ledger(name).waiting or not scene[name].able:
        raise NotAllowed(f"{name} is not waiting to act.")
    turns.step_in(scene, name, (*scene.fight.suspended, scene.fight.acting))


_DEEDS: dict[Deed, Callable[[Scene, str, Act], None]] = {
    **dict.fromkeys(("move", "climb", "swim"), _move),
    **dict.fromkeys(("draw", "sheathe", "retrieve"), _handle),
    **dict.fromkeys(("open", "other"), _minor),
    "stand": _stand,
    "extra move": _extra_move,
    "assist": _assist,
    "ready": _ready,
    "haul": _haul,
    "augment": _augment,
    "switch": _switch,
    "sustain": _sustain,
    "change form": _change_form,
    "trance": _trance,
    "multi-attack": _multi_attack,
    "improvise": _improvise,
    "wait": _wait,
    "step in": _step_in,
}
