"""A campaign at one instant, and what could be done from there."""

import hashlib
from dataclasses import dataclass
from typing import Any, TypeAlias

from everyroll.analysis.previews import Preview, preview
from everyroll.catalog.rules import Rules
from everyroll.core.plans import Plan
from everyroll.games.open_legend.game import TakeHit
from everyroll.table import commands
from everyroll.table.log import Position
from everyroll.table.play import plan
from everyroll.table.sheet_commands import LoadPack
from everyroll.table.state import State

AnyCommand: TypeAlias = commands.Command | commands.AddCharacter | LoadPack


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
        """Another instant of the same campaign, under the rules of its own packs."""
        same = state.packs is self.rules.packs
        return Moment(self.rules if same else self.rules.with_packs(state.packs), state, position)

    def offer(self, command: commands.Command) -> Offer:
        planned = plan(self.state, command, self.rules)
        return Offer(command, self._stamp(command, planned), preview(planned) if planned else None)

    def stamp(self, command: AnyCommand) -> str:
        return self._stamp(command, plan(self.state, command, self.rules))

    def _stamp(self, command: AnyCommand, planned: Plan[Any] | None) -> str:
        """A digest of just what the command depends on: its turn, its choices and its plan."""
        fight = self.state.fight
        facts: list[object] = [planned]
        if isinstance(command, commands.Undo | commands.Redo):
            facts = [self.position.seq]
        elif isinstance(command, commands.FightCommand) and fight:
            facts = [self.state.fights, fight.turn, fight.acting, planned]
            if isinstance(command, TakeHit):
                facts.append(fight.choices[fight.combatant(command.target).name])
        return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]
