"""A campaign at one instant, and what could be done from there."""

import hashlib
from dataclasses import dataclass
from typing import TypeAlias

from everyroll.analysis.previews import Preview, preview
from everyroll.catalog.rules import Rules
from everyroll.table import commands, files
from everyroll.table.log import Position
from everyroll.table.play import plan
from everyroll.table.sheet_commands import LoadPack
from everyroll.table.state import State

AnyCommand: TypeAlias = commands.Command | commands.AddCharacter | LoadPack | files.Import


@dataclass(frozen=True, slots=True)
class Offer:
    """A command, with its odds if it rolls. Sent with its `stamp`, it acts only as offered."""

    command: commands.Command
    stamp: str
    odds: Preview | None = None


@dataclass(frozen=True, slots=True)
class Moment:
    """Its state is never changed, so any thread may read it."""

    rules: Rules
    state: State
    position: Position

    def then(self, state: State, position: Position) -> "Moment":
        """Another instant of the same campaign, under its own packs and settings."""
        rules = (
            self.rules if state.packs is self.state.packs else self.rules.with_packs(state.packs)
        )
        same = state.settings == self.state.settings
        return Moment(rules if same else rules.with_settings(state.settings), state, position)

    def offer(self, command: commands.Command, overruling: bool = False) -> Offer:
        planned = plan(self.state, command, self.rules, overruling)
        return Offer(command, self._stamp(command, planned), preview(planned))

    def stamp(self, command: AnyCommand, overruling: bool = False) -> str:
        return self._stamp(command, plan(self.state, command, self.rules, overruling))

    def _stamp(self, command: AnyCommand, planned: object) -> str:
        """A digest of just what the command depends on: its turn, its choice and its plan."""
        fight = self.state.fight
        facts = [planned]
        if isinstance(command, commands.Undo | commands.Redo):
            facts = [self.position.seq]
        elif isinstance(command, commands.PlayCommand | commands.EndFight) and fight:
            facts += [self.state.fights, fight.turn, fight.acting]
        return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]
