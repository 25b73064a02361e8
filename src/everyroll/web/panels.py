"""What the fight page offers next: each button's command, with its odds."""

from dataclasses import dataclass

from pydantic import BaseModel, Field

from everyroll.core.fight import Combatant
from everyroll.core.names import find
from everyroll.games.open_legend import game as open_legend
from everyroll.games.open_legend.attributes import EXTRAORDINARY
from everyroll.games.open_legend.defend import Hit, usual_defenses
from everyroll.games.open_legend.means import usual_attacks
from everyroll.games.open_legend.sheet import Sheet as OpenLegendSheet
from everyroll.games.world_tree import game as world_tree
from everyroll.table.moment import Moment, Offer
from everyroll.table.state import Character

MOST_ADDED = 9


class Picks(BaseModel):
    """The attack form as the GM has set it so far. It counts only in the turn it was set in."""

    turn: int | None = None
    using: str = ""
    target: str = ""
    vs: str = "guard"
    advantage: int = Field(default=0, ge=-MOST_ADDED, le=MOST_ADDED)
    botch_dice: int | None = Field(default=None, ge=0, le=MOST_ADDED)


@dataclass(frozen=True, slots=True)
class AttackPanel:
    picks: Picks
    attacks: list[str]
    any_defense: bool
    offers: dict[str, Offer]


@dataclass(frozen=True, slots=True)
class DefendPanel:
    hit: Hit
    take: Offer
    # The target's own best Defend, or failing that an ally's; then every other.
    best: Offer | None
    others: list[Offer]


def attack_panel(now: Moment, picks: Picks) -> AttackPanel | None:
    fight = now.state.running_fight()
    attacker = fight.combatants[fight.acting]
    if fight.over or fight.choices or fight.action != "ready" or attacker.down:
        return None
    sheet = now.rules.sheet(attacker.as_wounded)
    if isinstance(sheet, OpenLegendSheet):
        attacks = usual_attacks(sheet.build)
    else:
        attacks = list(sheet.attack_base)
    if not attacks:
        return None
    targets = [c.name for c in fight.standing() if c.side != attacker.side]
    picks = _completed(picks if picks.turn == fight.turn else Picks(), attacker, attacks, targets)
    picks.turn = fight.turn
    if picks.botch_dice is None:
        picks.botch_dice = now.rules.world_tree.settings.botch_dice
    any_defense = picks.using in EXTRAORDINARY

    def command(target: str) -> open_legend.Attack | world_tree.Attack:
        if not isinstance(sheet, OpenLegendSheet):
            return world_tree.Attack(attacker.name, picks.using, target, picks.botch_dice)
        return open_legend.Attack(
            attacker=attacker.name,
            targets=(target,),
            using=picks.using,
            vs=picks.vs if any_defense else "guard",
            advantage=max(picks.advantage, 0),
            disadvantage=max(-picks.advantage, 0),
        )

    return AttackPanel(picks, attacks, any_defense, {t: now.offer(command(t)) for t in targets})


def defend_panels(now: Moment) -> list[DefendPanel]:
    fight = now.state.running_fight()
    panels = []
    for hit in fight.choices.values():
        offers = [
            now.offer(open_legend.Defend(hit.target, defender.name, attribute))
            for defender in open_legend.defenders(fight, hit)  # type: ignore[arg-type]
            for attribute in usual_defenses(now.rules.open_legend.sheet_of(defender).build)
        ]
        take = now.offer(open_legend.TakeHit(hit.target))
        panels.append(DefendPanel(hit, take, next(iter(offers), None), offers[1:]))
    return panels


def _completed(
    picks: Picks, attacker: Combatant[Character], attacks: list[str], targets: list[str]
) -> Picks:
    """What is not picked is as it was last time, so that repeating an attack is one tap."""
    last_using, last_target = attacker.last_attack or ("", "")
    using = find(picks.using or last_using, attacks) or attacks[0]
    target = find(picks.target or last_target, targets) or targets[0]
    return picks.model_copy(update={"using": using, "target": target})
