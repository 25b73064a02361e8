"""Whose turn it is, and what happens as a turn begins and ends."""

from dataclasses import replace

from everyroll.engine import turns as core
from everyroll.engine.caches import altered, reused
from everyroll.engine.events import Ordered, RoundBegan, TurnBegan, TurnEnded
from everyroll.engine.wording import ROUND
from everyroll.games.open_legend.rules.character.conditions import (
    APPLIED,
    CHARGED,
    ROBBED,
    SURPRISED,
    entry_of,
)
from everyroll.games.open_legend.rules.character.written import Condition
from everyroll.games.open_legend.rules.content.own_rules import Flag, having
from everyroll.games.open_legend.rules.play import apply_condition, downtime, health, moments
from everyroll.games.open_legend.rules.play.resist_rolls import resist_freely
from everyroll.games.open_legend.rules.play.scene import Scene
from everyroll.games.open_legend.rules.play.state import Combatant, Fight, Ledger, Pick
from everyroll.games.open_legend.rules.rolls.advantage import reminders

QUIET_TURNS = 3
_NEW_TURN = Ledger(move=1)
_began, _ended, _round_began = reused(TurnBegan), reused(TurnEnded), reused(RoundBegan)


def open_round(scene: Scene) -> None:
    if scene.fight.round:
        _pass_over(scene, scene.fight.order)
    scene.emit(_round_began(scene.fight.round + 1))
    advance(scene)


def end_turn(scene: Scene) -> None:
    scene.require_open()
    fight, events = scene.fight, scene.events
    more, before = _with_more(fight), len(events)
    _close(scene, fight.acting, more)
    if fight.map:
        scene.game.on_map.end_turn(scene, fight.acting)
    # Most turns end with nothing else happening, and then no one needs a second look.
    if more or len(events) > before + 1 or fight.suspended or not (name := core.due(fight)):
        advance(scene)
    else:
        begin(scene, name)


def advance(scene: Scene) -> None:
    """To a boss action that is due, an interrupted turn, the next in order, or a new round."""
    fight = scene.fight
    if fight.over:
        return
    waiting: list[str] = []
    bosses: list[str] = []
    for each in _with_more(fight):
        if (own := each.ledger) and (own.waiting or own.boss_actions) and each.able:
            (waiting if own.waiting else bosses).append(each.name)
    due = bosses and [name for name in bosses if scene.ledger(name).boss_due]
    finale = due and [name for name in due if scene.ledger(name).finale == "on"]
    if finale or (due and not fight.suspended):
        _boss_action(scene, (finale or due)[0], fight.suspended)
    elif fight.suspended:
        *rest, name = fight.suspended
        scene.emit(TurnBegan(name, "carries on", tuple(rest)))
        if not scene[name].able:
            _close(scene, name, _with_more(fight))
            advance(scene)
    elif name_due := core.due(fight):
        begin(scene, name_due)
    elif waiting:
        step_in(scene, waiting[0], ())
    elif bosses:
        _boss_action(scene, bosses[0], ())
    else:
        open_round(scene)


def _with_more(fight: Fight) -> list[Combatant]:
    """In their order, those who have something to do outside their own place in it."""
    everyone, found = fight.combatants, []
    for name in fight.order:
        own = everyone[name].ledger
        if own and (own.waiting or own.boss_actions or own.free_attacks or own.free_moves):
            found.append(everyone[name])
    return found


def begin(scene: Scene, name: str) -> None:
    fight = scene.fight
    _pass_over(scene, fight.order[: fight.order.index(name)])
    combatant = fight.combatants[name]
    before = combatant.ledger or scene.ledger(name)
    if before.round == fight.round:
        scene.emit(_began(name))
        return
    own, ledgers = combatant.character, scene.sheets.ledgers
    build = scene.sheets.of(own).build
    edge = build.edge if own.kind == "boss" else 0
    if not (known := ledgers.get(key := (id(before), name, fight.round, edge))):
        fresh = scene.setting(name, _new_turn(before, fight.round, edge))
        known = ledgers.keep(key, (fresh, before))
    scene.emit(_began(name), known[0])
    for renew in build.hooks[moments.turn_renewed]:
        renew(scene, name, before)
    for surprised in scene.borne(name, SURPRISED) if own.conditions else ():
        scene.change(name, surprised, None)
    if (tended := health.sustained_by(scene, name)) or build.conditions:
        _tick(scene, name, dict(tended))
    if combatant.character is not own:
        build = scene.build(name)
    if (due := build.memo.get(begin)) is None:
        due = build.memo.keep(begin, reminders(build, "turn"))
    for reminder in due:
        scene.remind(f"{name}, {reminder}", name)
    for hook in build.hooks[moments.turn_begins]:
        hook(scene, name)


def _new_turn(before: Ledger, number: int, edge: int) -> Ledger:
    return altered(
        _NEW_TURN,
        round=number,
        major=int(not before.owes_major),
        forfeit=before.owes_major,
        boss_actions=edge,
        quiet=max(before.quiet, 1),
        readied=before.readied,
        surprised=before.surprised,
        finale=before.finale,
        augment=before.augment,
        last=before.last,
        last_targets=before.last_targets,
    )


def _pass_over(scene: Scene, names: tuple[str, ...]) -> None:
    """The fallen take no turn, but time runs on for them as their place goes by."""
    everyone = scene.fight.combatants
    for name in names:
        if (
            (each := everyone[name]).down
            and not (each.out or each.had_turn)
            and each.character.conditions
        ):
            downtime.run_down(scene, each.name, ROUND)
            resist_freely(scene, each.name)


def wait(scene: Scene, name: str) -> None:
    scene.mark(name, waiting=True)
    scene.lapse(Pick)
    scene.emit(_ended(name))
    advance(scene)


def step_in(scene: Scene, name: str, suspended: tuple[str, ...]) -> None:
    scene.emit(TurnBegan(name, "steps in", suspended))
    scene.mark(name, waiting=False)


def start_finale(scene: Scene) -> None:
    """A boss that has just been brought to 0 breaks into whatever turn is going on."""
    fight = scene.fight
    if fight.held_up:
        return
    for name, combatant in fight.combatants.items():
        ledger = scene.ledger(name)
        if ledger.finale == "on" and ledger.boss_due and combatant.able and not fight.over:
            behind = tuple(each for each in (*fight.suspended, fight.acting) if each != name)
            _boss_action(scene, name, behind)


def reorder(scene: Scene, command: core.Reorder) -> None:
    scene.require_open()
    fight, acting = scene.fight, scene.fight.acting
    scene.emit(Ordered(core.moved(fight, command)))
    ledger, due = scene.ledger(acting), core.due(fight)
    under_way = fight.suspended or scene[acting].had_turn or ledger.acted or ledger.boss_turn
    if due and due != acting and not under_way:
        begin(scene, due)


def leave(scene: Scene, command: core.Leave) -> None:
    name = command.mark_out(scene)
    if command.how:
        health.withdraw(scene, name)
    if command.how and name == scene.fight.acting:
        scene.lapse(Pick)
        scene.emit(_ended(name))
        advance(scene)


def finish(scene: Scene) -> None:
    """Nothing of a fight outlasts it but wounds, banes, and boons that the party keeps up."""
    scene.require_settled()
    for name, combatant in scene.fight.combatants.items():
        for bearer, condition in health.sustained_by(scene, name):
            if combatant.side == "foes" or condition.name in having(Flag.CREATURE):
                health.lift(scene, bearer, condition, "the fight is over")
        for held, grapple in health.grappled_by(scene, name):
            scene.change(held, grapple, None)
        for condition in scene.borne(name):
            passing = condition.name in (SURPRISED, ROBBED, CHARGED, *having(Flag.ENDS_WITH_FIGHT))
            if passing or condition.lasts == "for the fight":
                scene.change(name, condition, None)
        if unspent := scene.ledger(name).augment:
            scene.put(name, replace(unspent, name=APPLIED, choice=unspent.name))
        if combatant.side == "party":
            health.end_trance(scene, name)


def unsustained(scene: Scene, name: str) -> list[str]:
    """The invocations of theirs that will end with this turn, as things stand."""
    if not (kept_up := health.kept_up(scene, name)):
        return []
    ledger, build = scene.ledger(name), scene.build(name)
    needy = [kept for kept in kept_up if kept not in ledger.sustained]
    # An item's aura keeps up its own boon, and Boon Focus III one invocation of its boon.
    by_items = {each.name for each in build.conditions if each not in scene.borne(name)}
    own = [c for _, c in health.sustained_by(scene, name) if c.kept_as.startswith(c.name)]
    eased = (c for c in own if c.kept_as in needy and build.bonus("free_sustain", c.name))
    free = {c.name: c.kept_as for c in eased}
    needy = [
        kept
        for kept in needy
        if kept not in (*free.values(), *by_items.intersection(having(Flag.KEPT_BY_ITEM)))
    ]
    # A boon needs no sustaining on the turn it is invoked, if there is room for it beside the rest.
    room = max(1 + build.bonus("extra_sustains") - len(ledger.sustained), 0)
    fresh = [boon for boon in dict.fromkeys(reversed(ledger.invoked)) if boon in needy][:room]
    return [] if ledger.boss_turn else [boon for boon in needy if boon not in fresh]


def _boss_action(scene: Scene, name: str, suspended: tuple[str, ...]) -> None:
    ledger = scene.ledger(name)
    finale = ledger.finale == "on"
    scene.emit(
        TurnBegan(name, "takes a last action" if finale else "takes a boss action", suspended)
    )
    left = ledger.boss_actions - 1
    scene.mark(
        name,
        major=1,
        move=0,
        acted=False,
        forfeit=False,
        extra_attacks=0,
        waiting=False,
        boss_turn=True,
        boss_due=False,
        boss_actions=left,
    )


def _tick(scene: Scene, name: str, tended: dict[str, Condition]) -> None:
    """Damage comes as its bearer's turn begins, and healing as its invoker's does."""
    everyone = scene.fight.combatants
    for bearer in [each for each in everyone if each in (name, *tended)] if tended else [name]:
        combatant = everyone[bearer]
        for condition in scene.build(bearer).conditions if not combatant.out else ():
            entry = entry_of(condition.name, scene.catalog)
            does = entry.does or "" if entry else ""
            # An item's instantaneous boon is invoked anew each turn.
            recurs = does.endswith("each turn") or (does and condition not in scene.borne(bearer))
            by_invoker = condition.sustained and does.startswith("healing")
            timed_by = condition.source if by_invoker else bearer
            if recurs and timed_by == name and (does.startswith("damage") or combatant.damage):
                apply_condition.throw_for(scene, bearer, condition)


def is_follower(scene: Scene, name: str) -> bool:
    """No boss action comes after the turn of a companion, an item or a summoned creature."""
    own = scene.fight.combatants[name]
    return bool(own.character.bond or own.bearer or scene.borne(name, *having(Flag.CREATURE)))


def _close(scene: Scene, name: str, more: list[Combatant]) -> None:
    combatant = scene.fight.combatants[name]
    ledger = combatant.ledger or scene.ledger(name)
    if scene.fight.choices:
        scene.lapse(Pick)
    scene.emit(_ended(name))
    bosses = []
    for other in more:
        if (own := other.ledger) and (own.free_attacks or own.free_moves):
            scene.mark(other.name, free_attacks=0, free_moves=0)
        if own and own.boss_actions:
            bosses.append(other)
    if ledger.boss_turn:
        going_on = ledger.finale == "on" and ledger.boss_actions > 0
        finale = "over" if ledger.finale == "on" and not going_on else ledger.finale
        scene.mark(name, boss_turn=False, major=0, boss_due=going_on, finale=finale)
        health.settle(scene, name, scene[name].damage)
        return
    for invocation in unsustained(scene, name) if health.sustained_by(scene, name) else ():
        health.drop(scene, name, invocation, "it is not sustained")
    if combatant.character.conditions:
        downtime.run_down(scene, name, ROUND)
        resist_freely(scene, name)
    build = scene.sheets.of(combatant.character).build
    for hook in build.hooks[moments.turn_closed]:
        hook(scene, name)
    if build.character.trance:
        scene.mark(name, quiet=ledger.quiet + 1)
        if ledger.quiet >= QUIET_TURNS:
            health.end_trance(scene, name)
    if not bosses:
        return
    for boss in () if combatant.passive or is_follower(scene, name) else bosses:
        if boss.able and boss.side != combatant.side and scene.ledger(boss.name).boss_actions:
            scene.mark(boss.name, boss_due=True)
