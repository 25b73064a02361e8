"""What the GM keeps from the players."""

from dataclasses import dataclass, replace
from typing import Literal

from everyroll.campaign.commands import Command, Play
from everyroll.campaign.gm.events import DefensesHidden, HiddenSet
from everyroll.campaign.roster.joining import public_name
from everyroll.campaign.sheets.edits import rewrite
from everyroll.campaign.state import unused
from everyroll.engine.names import fold
from everyroll.errors import NotAllowed


@dataclass(frozen=True, slots=True)
class Hide(Command):
    """Whether the players see a foe."""

    name: str
    hidden: bool
    type: Literal["hide"] = "hide"

    def carry_out(self, play: Play) -> None:
        state = play.state
        foe = (state.fight or state.calm()).combatant(self.name)
        if foe.side != "foes":
            raise NotAllowed(f"Only a foe can be hidden, and {foe.name} is with the party.")
        if state.fight:
            play.emit(HiddenSet(foe.name, self.hidden, ""))
        elif self.hidden:
            play.emit(HiddenSet(foe.name, True, state.cast()[foe.name].id))
        else:
            reveal(play, foe.name)


def reveal(play: Play, name: str) -> None:
    """Between fights a foe goes by the name on its sheet, which must not tell its level."""
    cast = play.state.cast()
    member = cast[name]
    if member.place is None and public_name(member) != member.character.name:
        was, name = name, unused(public_name(member), set(map(fold, cast)))
        rewrite(play, f"{was} is now called {name}", (member, replace(member.character, name=name)))
    play.emit(HiddenSet(name, False, member.id))


@dataclass(frozen=True, slots=True)
class HideDefenses(Command):
    hidden: bool
    type: Literal["hide-defenses"] = "hide-defenses"

    def carry_out(self, play: Play) -> None:
        play.emit(DefensesHidden(self.hidden))
