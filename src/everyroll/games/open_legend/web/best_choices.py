"""Which few of a choice's options to lead with. It reads only what their chooser is shown."""

import re

from everyroll.engine.groups import kind_of
from everyroll.engine.names import whole_names
from everyroll.games.open_legend.rules.content.catalog import Bane, Catalog
from everyroll.games.open_legend.rules.play.state import Option, Pick

LEADING = 4
# What one point of each effect takes from its bearer, roughly in points of damage.
_COSTS = {"helpless": 20, "fleeing": 9, "one_action": 7, "no_speed": 3, "halved_speed": 2}
_PENALTIES = {"any_roll": 3, "attack": 2, "action_roll": 1, "non_attack": 0.5, "guard": 1}
_DAMAGE_A_TIER = 4


def best_first(pick: Pick, catalog: Catalog) -> tuple[list[int], list[int]]:
    """The places of those to show at once, the best first, and of those to fold away."""
    places = range(len(pick.options))
    if len(places) <= LEADING + 1:
        return list(places), []
    banes = whole_names(catalog.banes)

    def worth(place: int) -> float:
        option = pick.options[place]
        named = [catalog.banes[name] for name in banes.findall(option.label)]
        if named and option.label.startswith(named[0].name):
            return sum(_bane_worth(bane, option) for bane in named)
        # What is no bane comes first: two from each heading, in the book's order.
        earlier = sum(other.group == option.group for other in pick.options[:place])
        return 1_000 if earlier < 2 else 0

    ranked = sorted(places, key=worth, reverse=True)
    # One thing done to eight copies of a foe leads once, and so does one bane, whoever it is on.
    by_kind = [kind_of(each.label) if each.targets else each.label for each in pick.options]
    by_bane = [" ".join(banes.findall(each.label)) or each.label for each in pick.options]
    for kinds in (by_kind, by_bane):
        firsts = {kinds[place]: place for place in reversed(ranked)}.values()
        ranked = [p for p in ranked if p in firsts] + [p for p in ranked if p not in firsts]
    return ranked[:LEADING], sorted(ranked[LEADING:])


def _bane_worth(bane: Bane, option: Option) -> float:
    level = re.search(rf"{re.escape(bane.name)} ([0-9]+)", option.label)
    power = int(level[1]) if level else bane.power[0]
    tier = bane.tier(power)
    effects = sum(
        _COSTS.get(each.stat, 0) * bool(each.at(tier))
        - _PENALTIES.get(each.stat, 0) * each.at(tier)
        for each in bane.effects
    )
    damage = _DAMAGE_A_TIER * tier * (bane.does or "").startswith("damage")
    # The book's own measure, its power level, stands in for what the numbers do not show.
    return effects + damage + power / 2
