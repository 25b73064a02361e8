"""A campaign at one instant, as one seat sees it, and what could be done from there."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from everyroll.analysis.previews import Preview, curve, preview, without_targets
from everyroll.analysis.withholding import blanked
from everyroll.campaign.play import Order, as_command
from everyroll.campaign.state import State
from everyroll.content.rules import Rules
from everyroll.engine.secrecy import Secrets
from everyroll.engine.turns import EndTurn
from everyroll.errors import NotYours
from everyroll.table.access import permissions
from everyroll.table.access.seats import GM, Seat
from everyroll.table.access.secrets import masked, secrets_of, with_own_notes
from everyroll.table.instructions import Redo, Undo
from everyroll.table.store.log import Log, Position

Value = TypeVar("Value")


@dataclass(frozen=True, slots=True)
class Offer:
    """A command, with its odds if it rolls. Sent with its `stamp`, it acts only as offered.

    Against a secret defense the odds leave that target out, and `curve` gives the roll's chance
    of reaching each total.
    """

    command: Order
    stamp: str
    odds: Preview | None = None
    curve: dict[int, float] | None = None


@dataclass(frozen=True, slots=True)
class Moment:
    """Its state is never changed, so any thread may read it."""

    rules: Rules
    state: State
    position: Position
    log: Log
    seat: Seat = GM
    # The foes whose health this seat may not know.
    veiled: frozenset[str] = frozenset()
    _worked_out: dict[str, Any] = field(default_factory=dict, init=False, compare=False, repr=False)

    def then(self, state: State, position: Position) -> "Moment":
        """Another instant of the same campaign, under its own packs and settings."""
        rules = (
            self.rules if state.packs is self.state.packs else self.rules.with_packs(state.packs)
        )
        same = state.settings == self.state.settings
        state.note_unseen()
        return Moment(
            rules if same else rules.with_settings(state.settings), state, position, self.log
        )

    @property
    def secrets(self) -> Secrets:
        if "secrets" not in self._worked_out:
            self._worked_out["secrets"] = secrets_of(self.state, self.rules)
        found: Secrets = self._worked_out["secrets"]
        return found

    def worked_out(self, name: str, work: Callable[["Moment"], Value]) -> Value:
        """Once for this moment."""
        if name not in self._worked_out:
            self._worked_out[name] = work(self)
        found: Value = self._worked_out[name]
        return found

    @property
    def games(self) -> tuple[str, ...]:
        """Those that the campaign plays."""
        return self.state.games or tuple(self.rules.games)

    @property
    def hides_odds(self) -> bool:
        return self.state.secret_odds and not self.seat.is_gm

    def seen_by(self, seat: Seat) -> "Moment":
        if seat.is_gm:
            return self
        if "masked" not in self._worked_out:
            self._worked_out["masked"] = masked(self.state, self.secrets, self.rules)
        state = with_own_notes(self._worked_out["masked"], self.state, seat.characters)
        return replace(self, state=state, seat=seat, veiled=self.secrets.foes)

    def plays(self, name: str) -> bool:
        return permissions.plays(self.state, self.seat, name)

    @property
    def played(self) -> list[str]:
        """Everyone in play now whom this seat plays."""
        return self.worked_out("played", lambda now: permissions.played(now.state, now.seat))

    def owns(self, character: str) -> bool:
        return permissions.owns(self.state, self.seat, character)

    def require(self, command: Order, overruling: bool = False) -> None:
        if overruling and not self.seat.is_gm:
            raise NotYours("Only the GM overrules the rules.")
        permissions.require(self.state, self.seat, command)

    def offer(self, command: Order, overruling: bool = False) -> Offer:
        if not as_command(command).shows_odds_to_all(self.state):
            self.require(command, overruling)
        planned = as_command(command).plan(self.state, self.rules, overruling)
        stamp, odds = self.stamp_for(command, planned), preview(planned, self.rules)
        if odds and self.hides_odds:
            shown = without_targets(odds, self.veiled) if self.state.secret_defenses else odds
            return Offer(command, stamp, blanked(shown))
        if odds and self.state.secret_defenses:
            shown = without_targets(odds, self.veiled)
            return Offer(
                command, stamp, shown, curve(planned, self.rules) if shown != odds else None
            )
        return Offer(command, stamp, odds)

    def stamp(self, command: Order, overruling: bool = False) -> str:
        return self.stamp_for(command, as_command(command).plan(self.state, self.rules, overruling))

    @property
    def turn_stamp(self) -> str:
        """It will do for any command that has no preview, and holds it to this point of a turn."""
        return self.stamp_for(EndTurn(), None)

    def stamp_for(self, command: Order, planned: object) -> str:
        """A digest of just what the command depends on: its turn, its choice and its plan."""
        facts = [planned, *as_command(command).held_to(self.state)]
        if isinstance(command, Undo | Redo):
            facts = [self.position.seq]
        return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]
