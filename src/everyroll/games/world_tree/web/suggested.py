"""A suggested attack or spell, as the picks of its form."""

from typing import Any

from everyroll.games.world_tree.rules.actions.attack import Attack
from everyroll.games.world_tree.rules.actions.cast import Cast
from everyroll.games.world_tree.rules.actions.release import ReleaseSpell, UseEnchantedItem
from everyroll.games.world_tree.web.picks import Picks
from everyroll.games.world_tree.web.ready import key_of


def picks_for(action: object) -> dict[str, Any]:
    match action:
        case Attack():
            picks = Picks(
                do="attack", target=[action.target], using=action.using, options=[*action.options]
            )
        case Cast(spell=str() as spell):
            manner = "spontaneous" * action.spontaneous
            picks = Picks(
                do="cast", target=[*action.targets], spell=spell, picked_for=spell, manner=manner
            )
        case ReleaseSpell() | UseEnchantedItem():
            bound = isinstance(action, ReleaseSpell)
            key = key_of(action.spell if isinstance(action, ReleaseSpell) else action.item, bound)
            picks = Picks(do="release", target=[*action.targets], spell=key, picked_for=key)
        case _:
            return {}
    return picks.but(touched=True).model_dump(exclude_defaults=True)
