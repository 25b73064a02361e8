"""What an Open Legend table is asked without asking: to Defend, to choose, to roll, to sustain."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from everyroll.games.open_legend.rules.actions import defend, gm
from everyroll.games.open_legend.rules.actions.attack import Attack
from everyroll.games.open_legend.rules.actions.choose import Choose
from everyroll.games.open_legend.rules.actions.defend import Defend, TakeHit
from everyroll.games.open_legend.rules.actions.on_map import LetPass
from everyroll.games.open_legend.rules.actions.roll import Roll
from everyroll.games.open_legend.rules.character.build import Build
from everyroll.games.open_legend.rules.play import economy, turns
from everyroll.games.open_legend.rules.play.scene import Scene
from everyroll.games.open_legend.rules.play.standing_orders import ALWAYS, SUSTAIN
from everyroll.games.open_legend.rules.play.state import Call, Choice, Hit, PausedMove, Pick, Step
from everyroll.games.open_legend.rules.rolls.rolled_with import (
    lender,
    usual_attacks,
    with_attribute,
)
from everyroll.games.open_legend.web import on_map
from everyroll.games.open_legend.web.composing import boosts
from everyroll.games.open_legend.web.picks import Picks
from everyroll.table.access.seat_view import Moment, Offer
from everyroll.web.ui.offers import Line, line


@dataclass(frozen=True, slots=True)
class DefendCard:
    """`defends` has the target's own best first, or failing that an ally's."""

    hit: Hit
    take: Offer | None
    defends: list[Line]


@dataclass(frozen=True, slots=True)
class PausedCard:
    """For each attacker that this seat plays: their opportunity attacks, and passing it up."""

    mover: str
    attackers: dict[str, tuple[list[Line], Offer | None]]
    carry_on: Offer | None


def prompts(now: Moment, scene: Scene, picks: Picks) -> dict[str, Any]:
    choices, actor = scene.fight.choices, picks.actor
    in_turn = bool(actor) and scene.has_turn(actor)
    hits = (_defend(now, scene, c, picks) for c in choices.values() if isinstance(c, Hit))
    waiting = (c.name for c in scene.fight.standing() if scene.ledger(c.name).waiting)
    cards = [card for card in hits if card.take or card.defends]
    unsustained = turns.unsustained(scene, actor) if in_turn else []
    always = in_turn and scene.fight.order_of(actor, SUSTAIN) == ALWAYS
    return {
        # The heaviest hit on each target is the one to Defend against.
        "defends": sorted(cards, key=lambda c: -c.hit.blow.damage) if _several(cards) else cards,
        "volley": _several(cards),
        "choices": [
            (pick, key, offer.stamp)
            for key, pick in choices.items()
            if isinstance(pick, Pick) and (offer := line(now, Choose(key)).offer)
        ],
        "paused": next(
            (_paused(now, scene, c) for c in choices.values() if isinstance(c, PausedMove)), None
        ),
        "shifts": in_turn and on_map.has_mobile_barrier(scene, actor),
        "steps": [c for c in choices.values() if isinstance(c, Step) and now.plays(c.owner)],
        "calls": [
            (call, key, {c.name: _answer(now, scene, key, c.name) for c in call.rollers})
            for key, call in choices.items()
            if isinstance(call, Call) and any(now.plays(c.name) for c in call.rollers)
        ],
        "left": economy.left(scene, actor) + on_map.feet_left(scene, actor) if in_turn else [],
        "unable": economy.unable(scene, actor) if actor else "",
        "unsustained": [] if always and not unsustained[1:] else unsustained,
        "waiting": list(filter(now.plays, waiting)),
        "effect_names": gm.effect_names(scene),
    }


def awaits(choice: Choice) -> dict[str, str]:
    if isinstance(choice, Hit):
        return {choice.target: "Defend"}
    if isinstance(choice, PausedMove):
        return dict.fromkeys(choice.attackers, "An opening") or {choice.mover: "Carry on"}
    if isinstance(choice, Call):
        return {each.name: "Your roll" for each in choice.rollers if each.total is None}
    return {choice.owner: "Your choice"}


def _answer(now: Moment, scene: Scene, key: str, name: str) -> Line | None:
    here = name in scene.fight.combatants
    return line(now, Roll(roller=name, call=key)) if here else None


def _paused(now: Moment, scene: Scene, paused: PausedMove) -> PausedCard:
    def attacks(name: str) -> list[Line]:
        opening = partial(Attack, attacker=name, targets=(paused.mover,), manner="opportunity")
        lines = (line(now, opening(using=using)) for using in usual_attacks(scene.build(name)))
        return [each for each in lines if not each.fault]

    own = filter(now.plays, paused.attackers)
    attackers = {name: (attacks(name), line(now, LetPass(name)).offer) for name in own}
    carry_on = None if paused.attackers else line(now, LetPass(paused.mover)).offer
    return PausedCard(paused.mover, attackers, carry_on)


def _defenses(build: Build) -> list[tuple[str, str]]:
    """An item that is used up comes last, and otherwise the highest score first."""

    def rank(pair: tuple[str, str]) -> tuple[bool, int]:
        item = lender(build, *pair)
        return bool(item and item.is_used_up), -with_attribute(build, pair[0], item).score.amount

    own = [(attribute, "") for attribute in defend.usual_defenses(build)]
    return sorted([*own, *defend.lent_defenses(build)], key=rank)


def _several(cards: list[DefendCard]) -> bool:
    """Whether they come from more than one attack, as a group's do."""
    return len({(card.hit.strike.attacker, card.hit.number) for card in cards}) > 1


def _defend(now: Moment, scene: Scene, hit: Hit, picks: Picks) -> DefendCard:
    defends = [
        line(
            now,
            Defend(
                hit.target,
                name,
                attribute,
                hit=hit.number,
                takes_rest=True,
                using=using,
                **boosts(picks),
            ),
        )
        for name in filter(now.plays, defend.defenders(scene, hit))
        for attribute, using in _defenses(scene.build(name))
    ]
    allowed = [each for each in defends if not each.fault]
    return DefendCard(hit, line(now, TakeHit(hit.target)).offer, allowed)
