"""The running campaign. A command is saved before anyone learns what it did."""

import secrets
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from threading import Lock

from everyroll.catalog.rules import Rules, standard_rules
from everyroll.dice.asking import Answer, TableDice
from everyroll.dice.sources import RandomDice, RealDice
from everyroll.errors import InvalidInput, NotAllowed, Stale
from everyroll.table import commands
from everyroll.table.events import Event
from everyroll.table.file import CampaignFile
from everyroll.table.log import Log, Position, Step
from everyroll.table.moment import AnyCommand, Moment
from everyroll.table.play import Playable, play, uses_real_dice
from everyroll.table.seats import GM, Seat, Seats
from everyroll.table.state import State


class Campaign:
    def __init__(self, path: Path, *, demo: bool = False, rules: Rules | None = None) -> None:
        """Opens the file, or makes it. Only a new campaign gets the demo."""
        self.name = path.stem
        self._file = CampaignFile(path)
        self._acting = Lock()
        self._secret = secrets.token_bytes(32)
        self.is_new = self._file.is_new
        self.log = Log(self._file)
        self.seats = Seats(self._file)
        self.now = Moment(rules or standard_rules(), State(), Position())
        try:
            if self.is_new:
                self._create(demo)
            self.id: str = self._file.run("SELECT id FROM campaign")[0][0]
            self.now = self._at(self.log.latest())
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._file.close()

    def perform(
        self,
        request: str,
        seat: Seat,
        command: AnyCommand,
        *,
        stamp: str | None = None,
        dice: Iterable[int] | None = None,
        answers: Sequence[Answer] = (),
        overruling: bool = False,
    ) -> tuple[Event, ...]:
        """Do the command once: the same `request` again gets the same events, and does nothing.

        `dice` are the faces for all of its rolls. Without them, those who throw real dice are
        asked, by way of `NeedsDice`, until their `answers` are complete.
        """
        if dice is not None and answers:
            raise InvalidInput("Give either dice or answers, not both.")
        with self._acting:
            seq = self.log.find(request)
            if seq is None:
                if stamp is not None and stamp != self.now.stamp(command, overruling):
                    raise Stale("The table has moved on since that was offered. Nothing was done.")
                with self._file.transaction():
                    if isinstance(command, commands.Undo):
                        after = self._undo(request, seat, command.choice)
                    elif isinstance(command, commands.Redo):
                        after = self._redo(request, seat)
                    else:
                        after = self._step(
                            request, seat, command, dice, answers, overruling=overruling
                        )
                if after is self.now:
                    return ()
                self.now = after
                seq = after.position.seq
        step = self.log.step(seq)
        return step.events if step else ()

    def undoable(self, position: Position) -> Step | None:
        """The first step of the action that an undo would reverse."""
        return self._action_of(position.head)

    def just_chose(self, position: Position) -> Step | None:
        """The latest step, if it answered a choice."""
        step = self.log.step(position.head)
        return step if step and step.action not in (0, step.seq) else None

    def redoable(self, position: Position) -> Step | None:
        return self._action_of(self.log.position(position.redo - 1).head) if position.redo else None

    def _action_of(self, seq: int) -> Step | None:
        step = self.log.step(seq)
        return step if not step or step.action == seq else self.log.step(step.action)

    def _create(self, demo: bool) -> None:
        with self._file.transaction():
            self._file.create_tables()
            self._file.run("INSERT INTO campaign VALUES (?)", secrets.token_hex(4))
            self.seats.add(GM)
            if demo:
                self._step("demo", GM, commands.AddDemo(), None, (), permanent=True)

    def _step(
        self,
        request: str,
        seat: Seat,
        command: Playable,
        faces: Iterable[int] | None,
        answers: Sequence[Answer],
        *,
        permanent: bool = False,
        overruling: bool = False,
    ) -> Moment:
        now = self.now
        state = now.state.copy()
        # A request that is sent again with more answers must meet the same rolled dice.
        rolled = RandomDice(self._secret + request.encode())
        asking = TableDice(partial(uses_real_dice, state, command), answers, rolled)
        dice = asking if faces is None else RealDice(faces)
        events = play(state, command, now.rules, dice, overruling)
        dice.finish()
        if not events:
            return now
        head = self.log.step(now.position.head)
        seq = now.position.seq + 1
        answering = bool(head and head.unfinished and isinstance(command, commands.Answer))
        action = head.action if head and answering else seq
        choosing = answering or any(event.type.endswith(".choice-opened") for event in events)
        step = Step(
            seq,
            parent=now.position.head,
            action=0 if permanent else action,
            depth=head.depth + 1 if head else 1,
            unfinished=choosing and bool((state.fight or state).choices),
            events=tuple(events),
        )
        return now.then(state, self.log.append(request, seat, step, state))

    def _undo(self, request: str, seat: Seat, choice: bool) -> Moment:
        position = self.now.position
        first = self.just_chose(position) if choice else self.undoable(position)
        if not first:
            raise NotAllowed(f"There is {'no choice' if choice else 'nothing'} to undo.")
        seq = position.seq + 1
        return self._move(request, seat, "undo", Position(seq, first.parent, redo=seq))

    def _redo(self, request: str, seat: Seat) -> Moment:
        seq, _, undo = self.now.position
        if not undo:
            raise NotAllowed("There is nothing to redo.")
        return self._move(request, seat, "redo", self.log.position(undo - 1)._replace(seq=seq + 1))

    def _move(self, request: str, seat: Seat, kind: str, position: Position) -> Moment:
        self.log.mark(request, seat, kind, position)
        return self._at(position)

    def _at(self, position: Position) -> Moment:
        return self.now.then(self.log.state_at(position.head), position)
