"""Changing what is written on a sheet."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal

from everyroll.campaign.commands import OnOwnCharacter, Play
from everyroll.campaign.events import Event
from everyroll.campaign.roster.create import with_free_name
from everyroll.campaign.roster.joining import namesake
from everyroll.campaign.sheets.events import Edited, as_edited
from everyroll.campaign.state import Member
from everyroll.content import editing
from everyroll.content.changes import Change
from everyroll.content.characters import keys_of, reread
from everyroll.content.provider import GameFiles
from everyroll.content.rules import Rules
from everyroll.engine.characters import Character
from everyroll.engine.game import wound
from everyroll.errors import NotAllowed

_TOLD = 6


@dataclass(frozen=True, slots=True)
class Edit(OnOwnCharacter):
    character: str
    changes: tuple[Change, ...]
    type: Literal["edit-character"] = "edit-character"

    def carry_out(self, play: Play) -> None:
        state, rules = play.state, play.rules
        member = state.current(self.character)
        owner = state.current(member.owner)
        prefix = "" if member.place is None else f"companions/{member.place}/"
        changes = [replace(change, path=prefix + change.path) for change in self.changes]
        after = editing.edited(owner.character, changes, rules)
        if (twin := namesake(state, after, owner.side)) and twin.id != owner.id:
            if state.with_party(twin) or not state.with_party(owner):
                raise NotAllowed(f"That side already has a {twin.character.name}.")
            _give_way(play, twin)
        fewer = len(after.companions_in_play()) < len(owner.companions)
        if fewer and any(map(state.combatants_of, owner.companions)):
            raise NotAllowed("A companion cannot be removed while one is in the fight.")
        if after != owner.character:
            wording = GameFiles.of(rules, after.game).wording
            found = editing.differences(
                keys_of(owner.character, rules), keys_of(after, rules), wording
            )
            what = f"{after.name}: {', '.join(islice(found, _TOLD)) or 'a new order'}"
            rewrite(play, what, (owner, after), building=True)


def _give_way(play: Play, twin: Member) -> None:
    """A friend whom the players cannot see takes a number, since a refusal would give them away."""
    renamed = with_free_name(play.state, twin.character, twin.side)
    what = f"{twin.character.name}, who is not in the scene, is now called {renamed.name}"
    play.emit(Edited(twin.id, renamed, what, building=True))


def rewrite(
    play: Play,
    what: str,
    *changed: tuple[Member, Character],
    read: Callable[[Character, Rules], Character] = reread,
    building: bool = False,
    bought: bool = False,
) -> None:
    """Stores these characters, and fells or raises whom that does in a fight."""
    state, rules = play.state, play.rules
    owners: dict[str, Member] = {}
    for member, character in changed:
        owner = owners.get(member.owner) or state.current(member.owner)
        owners[owner.id] = owner.holding(member, character)
    # Whatever is stored must open again as a file, within a file's limits.
    stored = [replace(owner, character=read(owner.character, rules)) for owner in owners.values()]
    events: list[Event] = [
        Edited(m.id, m.character, what * (m is stored[0]), building=building, bought=bought)
        for m in stored
    ]
    for member in (each for owner in stored for each in (owner, *owner.companions)):
        for combatant in state.combatants_of(member):
            sheet = rules.sheet(as_edited(state.member(member.id), member, combatant))
            if sheet.health.down != combatant.down:
                events.append(wound(sheet, 0))
    play.emit(*events)
