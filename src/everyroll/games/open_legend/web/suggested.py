"""A suggested attack or boon, as the picks of its form."""

from typing import Any

from everyroll.games.open_legend.rules.actions.attack import Attack
from everyroll.games.open_legend.rules.actions.invoke import Invoke
from everyroll.games.open_legend.rules.content.items import Area
from everyroll.games.open_legend.web.composing import with_area
from everyroll.games.open_legend.web.picks import MOST_ADDED, Picks


def picks_for(action: object) -> dict[str, Any]:
    if isinstance(action, Attack):
        bane, _, second = action.bane.partition(" + ")
        picks = Picks(
            actor=action.attacker,
            do="bane" if bane else "attack",
            bane=bane,
            second_bane=second,
            attribute=action.attribute or "",
            vs=action.vs or "",
            damage_type=action.damage_type,
        )
    elif isinstance(action, Invoke):
        picks = Picks(actor=action.invoker, do="boon", boon=action.boon)
    else:
        return {}
    lies = action.placement
    picks = picks.but(
        touched=True,
        target=list(action.targets),
        using=action.using,
        power=action.power,
        choice=action.choice,
        manner=action.manner,
        melee=action.melee,
        situations=list(action.situations),
        spread="several" if action.targets[1:] else "one",
        advantage=min(max(action.advantage - action.disadvantage, -MOST_ADDED), MOST_ADDED),
        placed=" ".join(filter(None, (lies.at, lies.toward, "flip" * lies.flip))) if lies else "",
    )
    picks = with_area(picks, Area.read(action.area)) if action.area else picks
    return picks.model_dump(exclude_defaults=True)
