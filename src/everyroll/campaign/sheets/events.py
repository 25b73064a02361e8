"""What happens to characters' sheets."""

from dataclasses import dataclass, fields, replace
from typing import Literal

from everyroll.campaign.events import CampaignEvent
from everyroll.campaign.state import Combatant, Member, State
from everyroll.engine import events as core
from everyroll.engine.characters import Character


@dataclass(frozen=True, slots=True)
class HealthChanged(CampaignEvent):
    """Damage or healing of someone who is not in the fight that is going on."""

    character: str
    wound: core.Wounded
    type: Literal["health-changed"] = "health-changed"

    def evolve(self, state: State) -> None:
        member = state.member(self.character)
        state.store(member, replace(member.character, damage=self.wound.damage))

    def __str__(self) -> str:
        return str(self.wound)


def as_edited(was: Member, member: Member, combatant: Combatant) -> Character:
    """The combatant's character, once the member that it `was` has become `member`."""
    if member.side == "party":
        return replace(member.character, name=combatant.name)
    merged = combatant.character.following_edit(was.character, member.character)
    return replace(merged, name=combatant.name, damage=combatant.damage)


def _edit_entries(state: State, owner: Member) -> None:
    """An edit of a foe that play has marked is an edit of its entry too."""
    before = state.members[owner.id]
    entries = {m.id: state.entry(m) for m in (before, *before.companions) if m.id in state.entries}
    state.forget_entries(owner.id)
    same_places = len(owner.companions) >= len(before.companions)
    for member in (owner, *(owner.companions if same_places else ())):
        if entry := entries.get(member.id):
            was, edited = state.member(member.id).character, member.character
            alike = (f.name for f in fields(was) if getattr(was, f.name) == getattr(entry, f.name))
            unmarked = {name: getattr(edited, name) for name in alike}
            state.set_entry(member.id, replace(entry.following_edit(was, edited), **unmarked))


@dataclass(frozen=True, slots=True)
class Edited(CampaignEvent):
    """The whole character as it now stands. `what` tells the change, unless another event does.

    With a `wound`, it is no edit, but what that did to someone outside the fight.
    """

    character: str
    written: Character
    what: str
    wound: core.Wounded | None = None
    type: Literal["edited"] = "edited"
    # Whether it is the work of building them, and no part of play.
    building: bool = False
    # Whether what they have gained was paid for, and so is no loot.
    bought: bool = False

    def evolve(self, state: State) -> None:
        if self.wound:
            state.store(state.member(self.character), self.written)
            return
        owner = replace(state.members[self.character], character=self.written)
        if state.entries:
            _edit_entries(state, owner)
        for member in (owner, *owner.companions):
            for combatant in state.combatants_of(member):
                combatant.character = as_edited(state.member(member.id), member, combatant)
                combatant.damage = combatant.character.damage
        state.members[owner.id] = owner

    def __str__(self) -> str:
        return self.what
