"""Decides whether a content pack can be loaded or removed."""

from everyroll.catalog import packs
from everyroll.catalog.characters import reread
from everyroll.catalog.open_legend.writing import write_item
from everyroll.catalog.rules import Rules
from everyroll.core.names import choose, find
from everyroll.errors import InvalidInput, NotAllowed
from everyroll.table import sheet_commands as commands
from everyroll.table.edits import rewritten
from everyroll.table.events import Event
from everyroll.table.gear import item_of
from everyroll.table.sheet_events import PackLoaded, PackRemoved
from everyroll.table.state import State

MOST_PACKS = 20


def decide(
    state: State, command: commands.LoadPack | commands.RemovePack, rules: Rules
) -> list[Event]:
    names = [pack.name for pack in state.packs]
    event: Event
    if isinstance(command, commands.LoadPack):
        pack = command.pack
        event = PackLoaded(pack, packs.contents(pack), find(pack.name, names))
        if not event.replaces and len(names) >= MOST_PACKS:
            raise InvalidInput(f"A campaign holds at most {MOST_PACKS} packs.")
    elif names:
        event = PackRemoved(choose(command.name, names, "pack"))
    else:
        raise NotAllowed("The campaign has no packs.")
    event.evolve(trial := state.copy())
    rules = rules.with_packs(trial.packs)
    _refuse_if_needed(state, rules)
    # A new pack can make plain gear into an item, or change anyone's hit points in mid-fight.
    members = map(state.current, state.members)
    changed = [
        (member, member.character)
        for member in members
        if state.fight or reread(member.character, rules) != member.character
    ]
    return [event, *rewritten(state, rules, "", *changed)]


def _refuse_if_needed(state: State, rules: Rules) -> None:
    """Nothing that is in use may go."""
    catalog = rules.open_legend.catalog
    user = "what is on the ground"
    try:
        for item in state.ground:
            item_of(write_item(item, catalog), catalog)
        for member in state.members.values():
            user = member.character.name
            reread(member.character, rules)
        for feat in catalog.feats.values():
            user = f"the feat {feat.name}"
            for name in (name for need in feat.needs for name in need.feats):
                choose(name, catalog.feats, "feat")
    except InvalidInput as error:
        cause = str(error).partition(". ")[0].rstrip(".")
        raise NotAllowed(f"That would break {user}: {cause}. Nothing was changed.") from None
