"""An attack, with its odds against each target."""

from dataclasses import replace

from everyroll.games.world_tree.rules.actions.attack import Attack
from everyroll.games.world_tree.rules.play.scene import Scene
from everyroll.games.world_tree.web.composing import how, options_to_take, ticked_options
from everyroll.games.world_tree.web.picks import Picks
from everyroll.table.access.seat_view import Moment
from everyroll.web.map.aiming import Aim, chances_of
from everyroll.web.play.picks import Composer, Form, TargetRow, candidates, one_of
from everyroll.web.ui.offers import line


def _attack(now: Moment, scene: Scene, picks: Picks) -> Composer:
    ledger, options = scene.ledger(picks.actor), scene.book.combat_options
    if not picks.touched:
        again = [name for name in [ledger.last_target] if name and scene[name].able]
        picks = picks.but(using=ledger.last_weapon, target=again)
    picks = picks.but(options=ticked_options(scene, picks, as_last_time=True))
    lists = {"taking": options_to_take(scene, picks)}
    known = candidates(scene.fight, picks.actor, friendly=False)
    known.pop(picks.actor, None)
    picked = (name for name in known if name in picks.target)
    target = next(picked, next((name for name, usual in known.items() if usual), ""))
    if not (target and scene.sheet(picks.actor).weapons):
        rows = [TargetRow(name, name == target, usual) for name, usual in known.items()]
        using = one_of(picks.using, scene.sheet(picks.actor).weapons)
        return Composer(picks.but(using=using), None, lists, rows)
    # The target's options were ticked for whoever was the target then.
    guard = picks.target_options if picks.picked_for == target else scene.ledger(target).options
    picks = picks.but(
        using=one_of(picks.using, scene.sheet(picks.actor).weapons),
        target_options=[name for name in options if name in guard],
        picked_for=target,
    )
    command = Attack(
        attacker=picks.actor,
        target=target,
        using=picks.using,
        options=tuple(picks.options),
        target_options=tuple(picks.target_options) if now.seat.is_gm else None,
        defense_modifier=picks.defense_modifier,
        waive_defense_trouble="target" in picks.waive,
        **how(picks),
    )
    made = line(now, command)

    def row(name: str, usual: bool) -> TargetRow:
        other = replace(command, target=name, target_options=None)
        odds = made.odds if name == target else line(now, other).odds if usual else None
        return TargetRow(
            name, name == target, usual, next(iter(odds.targets), None) if odds else None
        )

    rows = [row(*each) for each in known.items()]
    return Composer(picks, made, lists, rows, Aim({"name": picks.actor}, "", chances_of(rows)))


FORM = Form(_attack, aims=True)
