"""The running campaign. A command is saved before anyone learns what it did."""

import secrets
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from everyroll.campaign.commands import Command, Unprepared
from everyroll.campaign.events import Event
from everyroll.campaign.play import Order, as_command, play
from everyroll.campaign.roster.commands import AddDemo
from everyroll.campaign.roster.events import Joined
from everyroll.campaign.roster.importing import TakeIn
from everyroll.campaign.sheets.edits import Edit
from everyroll.campaign.state import State
from everyroll.content.rules import Rules
from everyroll.dice.asking import Answer, NeedsDice, TableDice
from everyroll.dice.rolling import Source
from everyroll.dice.sources import RandomDice, RealDice, Recording
from everyroll.engine.actions import Action
from everyroll.engine.events import Opening
from everyroll.errors import EveryrollError, InvalidInput, NotYours, Stale, StorageError
from everyroll.table.access.awards import tell_of_awards
from everyroll.table.access.notices import Notices
from everyroll.table.access.permissions import refuse_numbers_by_hand
from everyroll.table.access.player_events import told
from everyroll.table.access.proposals import Proposals
from everyroll.table.access.seat_view import Moment
from everyroll.table.access.seats import GM, Seat, Seats, new_token
from everyroll.table.instructions import AnswerProposal, Redo, Undo
from everyroll.table.journal.clocks import Clocks
from everyroll.table.journal.pages import Pages
from everyroll.table.journal.showing import Showing
from everyroll.table.losses import refuse_losses
from everyroll.table.schemas import schemas
from everyroll.table.spare_pictures import spare_pictures
from everyroll.table.store import picture_shelf, undo, upgrade
from everyroll.table.store.database import CampaignFile, damaged
from everyroll.table.store.log import Log, Position, Step
from everyroll.table.store.notes import Notes
from everyroll.table.store.pictures import Pictures
from everyroll.table.store.snapshots import sharing

# How far back the roll that a choice came from is looked for.
_LONGEST_CHOICE = 200
# How often a command may stand aside to do slow work, before it does the rest in its turn.
_MOST_PREPARATIONS = 25


@dataclass(frozen=True, slots=True)
class _Sending:
    request: str
    seat: Seat
    faces: Iterable[int] | None = None
    answers: Sequence[Answer] = ()
    overruling: bool = False
    secret: bool = False
    permanent: bool = False
    hurried: bool = False
    asking_first: bool = False
    alongside: Callable[[], None] | None = None


class Campaign:
    def __init__(
        self, path: Path, rules: Rules, *, demo: bool = False, is_copy: bool = False
    ) -> None:
        """Opens the file, or makes it. Only a new campaign gets the demo.

        A file of an earlier format is upgraded, after a backup unless it `is_copy`.
        """
        self.name, self.usual_rules = path.stem, rules
        self.file = CampaignFile(path)
        self._secret = secrets.token_bytes(32)
        self.is_new = self.file.is_new
        self.seats, self.notes = Seats(self.file), Notes(self.file)
        self.proposals, self.pictures = Proposals(self.file), Pictures(self.file)
        self.pictures.spare = lambda: spare_pictures(self.file, self.now)
        self.notices = Notices(self.file)
        self.pages, self.clocks = Pages(self.file), Clocks(self.file)
        self.showing = Showing(self.file, self.pages, self.seats)
        self.now = Moment(rules, State(), Position(), Log(self.file, schemas(rules.installed)))
        # Each is called once a change is on the disk, on the thread that made it.
        self.listeners: list[Callable[[], None]] = []
        # Counts the changes that are outside the log, such as to seats.
        self.asides = 0
        # Tells this run's count from an earlier one's.
        self.opening = secrets.token_hex(3)
        self.backup_fault = ""
        try:
            if self.is_new:
                self._create(demo)
            with upgrade.upgraded(self.file, backed_up=not is_copy):
                self.load()
            picture_shelf.take_back(self.file, picture_shelf.shelves(path))
            self.file.shrink()
        except BaseException:
            self.close()
            raise

    @property
    def log(self) -> Log:
        """Without the file held, read a moment's own `log`, which outlasts a restore."""
        return self.now.log

    def load(self) -> None:
        """Reads everything from the file again."""
        try:
            self.id: str = self.file.run("SELECT id FROM campaign")[0][0]
            for part in (self.seats, self.notes, self.proposals, self.notices):
                part.load()
            for kept in (self.pages, self.showing, self.clocks):
                kept.load()
        except (LookupError, ValueError) as error:
            raise damaged(self.file.path) from error
        log = Log(self.file, schemas(self.usual_rules.installed))
        log.refuse_if_newer()
        self.now = self._at(log.latest(), log)

    def close(self) -> None:
        self.file.close()

    @contextmanager
    def aside(self) -> Iterator[None]:
        """For a change that is outside the log. Every screen is told of it."""
        with self.file.held():
            yield
            self.asides += 1
        self._announce()

    def perform(
        self,
        request: str,
        seat: Seat,
        command: Order,
        *,
        stamp: str | None = None,
        dice: Iterable[int] | None = None,
        answers: Sequence[Answer] = (),
        overruling: bool = False,
        secret: bool = False,
        asking_first: bool = False,
        alongside: Callable[[], None] | None = None,
    ) -> tuple[Event, ...]:
        """Do the command once: the same `request` again gets the same events, and does nothing.

        `dice` are the faces for all of its rolls. Without them, those who throw real dice are
        asked, by way of `NeedsDice`, until their `answers` are complete. What `alongside` writes
        to the journal is saved with the step, or else neither is.
        """
        if dice is not None and answers:
            raise InvalidInput("Give either dice or answers, not both.")
        if not seat.is_gm and dice is not None:
            raise NotYours("Only the GM gives every roll’s faces. Use real dice, and answers.")
        if not seat.is_gm and secret and not as_command(command).private:
            raise NotYours("A player can keep only a free roll from the others.")
        order = _Sending(
            *(request, seat, dice, answers, overruling, secret),
            asking_first=asking_first,
            alongside=alongside,
        )
        for _ in range(_MOST_PREPARATIONS):
            try:
                return self._perform(replace(order, hurried=True), command, stamp)
            except Unprepared as unprepared:
                prepare = unprepared.prepare
            prepare()
        return self._perform(order, command, stamp)

    def _perform(self, order: _Sending, command: Order, stamp: str | None) -> tuple[Event, ...]:
        seat, overruling = order.seat, order.overruling
        done = command.in_secret() if order.secret else command
        with self.file.held():
            seq = self.log.find(order.request, seat)
            if seq is None:
                seen = self.now.seen_by(seat)
                seen.require(command, overruling)
                if stamp not in (None, seen.turn_stamp) and stamp != seen.stamp(
                    command, overruling
                ):
                    raise Stale("The table has moved on since that was offered. Nothing was done.")
                if (seq := self._commit(order, done)) is None:
                    return ()
            step = self.log.step(seq)
        self._announce()
        return step.seen_by(seat) if step else ()

    def _commit(self, order: _Sending, command: Order) -> int | None:
        before, step = self.now, None
        try:
            with self.file.transaction():
                if isinstance(command, Undo | Redo):
                    position = undo.moved(self.log, before.position, order.seat, command)
                    self.log.mark(order.request, order.seat, command.type, position)
                    after = self._at(position, self.log)
                else:
                    after, step = self._step(order, command)
                    if order.alongside:
                        order.alongside()
                    if after.state.fight and not before.state.fight:
                        self.showing.put_all_away()
                        self.clocks.put_away_decided(self.log, before.position.head)
        except Exception as error:
            # They may have been changed within the transaction that has now been rolled back.
            self.log.rolled_back()
            self.seats.load()
            self.proposals.load()
            self.notices.load()
            self.showing.load()
            self.clocks.load()
            if order.alongside:
                self.pages.load()
            if order.seat.is_gm or not isinstance(error, EveryrollError):
                raise
            scrubbed = before.secrets.sparing(repr(command)).scrubbed
            if isinstance(error, NeedsDice):
                asked = replace(error.question, purpose=scrubbed(error.question.purpose))
                raise NeedsDice(asked) from None
            error.args = (scrubbed(str(error)),)
            raise
        if step:
            self.log.remember(step)
        self.now = after
        if isinstance(command, Undo | Redo | Edit | AnswerProposal) and self.notices.load():
            self.asides += 1
        if isinstance(command, AnswerProposal):
            self.asides += 1
            return after.position.seq if step else 0
        return None if after is before else after.position.seq

    def _announce(self) -> None:
        for listener in list(self.listeners):
            listener()

    def _create(self, demo: bool) -> None:
        with self.file.transaction():
            self.file.create_tables()
            upgrade.migrate_tables(self.file)
            self.file.run("INSERT INTO campaign VALUES (?, ?)", secrets.token_hex(4), new_token())
            self.file.run("INSERT INTO seats VALUES (?, ?, ?, 0)", GM.id, GM.role, GM.name)
            if demo:
                self._step(_Sending("demo", GM, permanent=True), AddDemo(encounters=True))

    def _step(self, order: _Sending, command: Order) -> tuple[Moment, Step | None]:
        now, seat = self.now, order.seat
        state = now.state.copy()

        def is_asked(roller: str) -> bool:
            """A player is never asked for a foe's dice, which are the GM's: those are rolled."""
            of_foe = roller in now.secrets.hidden or roller in now.secrets.foes
            return as_command(command).uses_real_dice(state, roller) and (seat.is_gm or not of_foe)

        # A request that is sent again with more answers must meet the same rolled dice.
        rolled = RandomDice(self._secret + f"{seat.id}:{order.request}".encode())
        asking = TableDice(is_asked, order.answers, rolled)
        dice = asking if order.faces is None else RealDice(order.faces)
        events = self._play(state, order, command, thrown := Recording(dice))
        dice.finish()
        if not events:
            return now, None
        head = self.log.step(now.position.head)
        seq = now.position.seq + 1
        answering = bool(
            head and head.unfinished and isinstance(command, Action) and command.answers
        )
        action = head.action if head and answering else seq
        choosing = answering or any(isinstance(event, Opening) for event in events)
        actor = as_command(command).actor(now.state)
        step = Step(
            seq,
            parent=now.position.head,
            action=0 if order.permanent else action,
            depth=head.depth + 1 if head else 1,
            unfinished=choosing and bool((state.fight or state).choices),
            seat=seat.id,
            rolled=bool(thrown.rolls),
            secret=order.secret or (seat.is_gm and self._follows_a_secret(command)),
            events=tuple(events),
            shown=told(
                events,
                now.state,
                state,
                now.rules,
                now.secrets,
                actor,
                "" if seat.is_gm else repr(command),
            ),
        )
        return now.then(state, self.log.append(order.request, seat, step, state)), step

    def _follows_a_secret(self, command: object) -> bool:
        """What is chosen after a secret roll would give it away."""
        if not (isinstance(command, Action) and command.answers):
            return False
        key = command.choice_key()
        for step in islice(self.log.line(self.now.position.head), _LONGEST_CHOICE):
            opened = (e for e in step.events if isinstance(e, Opening))
            if any(key in (None, event.key) for event in opened):
                return step.secret
        return False

    def _play(self, state: State, order: _Sending, command: Order, dice: Source) -> list[Event]:
        now, player, request = self.now, order.seat.id, f"{order.seat.id}:{order.request}"
        if isinstance(command, AnswerProposal):
            proposal = self.proposals.get(command.proposal)
            self.proposals.drop(command.proposal)
            answer = proposal.answer(now, command.accept, command.rows)
            is_taken = command.accept and command.rows != ()
            self.notices.tell(proposal.seat, answer, request if is_taken else None)
            if not is_taken:
                return []
            character = proposal.read(now, command.rows)
            command, player = TakeIn(character, proposal.character), proposal.seat
        assert isinstance(command, Command | Action)
        head = now.position.head
        events = play(
            state, command, now.rules, dice, order.overruling, self.log, head, hurried=order.hurried
        )
        if order.asking_first and order.seat.is_gm:
            refuse_losses(command, events, now.state, state)
        if isinstance(command, Edit) and not order.seat.is_gm:
            refuse_numbers_by_hand(now.state, state, command.character, now.rules)
            tell_of_awards(self.notices, request, order.seat, now, state, command.character)
        seat = self.seats.seated.get(player)
        for event in events if seat and seat.role == "player" else ():
            if isinstance(event, Joined):
                self.seats.claim(event.member.id, player)
        return events

    def _at(self, position: Position, log: Log) -> Moment:
        state, lacking = log.replayed(position.head)
        if lacking:
            # On a full disk a campaign opens without them. Within a step, the step fails.
            optional = nullcontext() if self.file.in_transaction else suppress(StorageError)
            with optional, self.file.transaction():
                log.save_snapshots(lacking, position.head)
        return replace(self.now.then(sharing(state, self.now.state), position), log=log)
