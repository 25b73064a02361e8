"""The log as a seat reads it: by the page, by a search, or whole as Markdown."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby, islice

from everyroll.campaign.evenings.evening import Evening, evening_of
from everyroll.campaign.events import Event, in_words, summary
from everyroll.engine.events import Noted, TurnBegan
from everyroll.errors import InvalidInput
from everyroll.table.access.seat_view import Moment
from everyroll.table.campaign import Campaign
from everyroll.table.store.log import Step, searchable
from everyroll.table.store.notes import Note

MOST_FOUND, MOST_WORDS = 100, 10
_EXPORTED_AT_ONCE = 1_000
_HEADINGS = {"fight-started": "##", "round-began": "###"}


@dataclass(frozen=True, slots=True)
class Action:
    """One undo step, or with `note` a note. `by` is the name of the seat that it came from."""

    seq: int
    summary: str
    events: tuple[Event, ...]
    by: str
    secret: bool = False
    corrected: bool = False
    note: int | None = None

    @property
    def told(self) -> list[Event]:
        """Its events that have something to show. A turn that simply passes has nothing."""
        return [event for event in self.events if str(event) and not _routine(event)]


@dataclass(frozen=True, slots=True)
class LogPage:
    """The latest action first. `older` is where the next page starts, if there is one."""

    actions: tuple[Action, ...]
    older: int | None


def page(campaign: Campaign, now: Moment, start: int | None, steps: int) -> LogPage:
    log = now.log
    if start and not (start <= now.position.seq and log.step(start)):
        raise InvalidInput("The log has no page that starts there.")
    found = list(islice(log.line(start or now.position.head), steps))
    older = found[-1].parent if found else 0
    # Steps that this seat is not told take up no room on its page.
    if older and (unseen := sum(not step.seen_by(now.seat) for step in found)):
        found += (more := log.search(older, now.seat, (), unseen))
        older = more[-1].parent if len(more) == unseen else 0
    while older and found[-1].action not in (0, found[-1].seq):
        found.append(next(log.line(older)))
        older = found[-1].parent
    span = range(older + 1 if older else 0, (start or now.position.seq) + 1)
    notes = [note for note in campaign.notes.all.values() if note.follows in span]
    return LogPage(_merged(campaign, now, found, notes), older or None)


def search(campaign: Campaign, now: Moment, query: str) -> LogPage:
    """The latest actions and notes that have all of its words."""
    log, words = now.log, searchable(query).split()[:MOST_WORDS]
    steps = {}
    for step in log.search(now.position.head, now.seat, words, MOST_FOUND):
        for each in log.line(step.seq):
            steps[each.seq] = each
            if each.action in (0, each.seq):
                break
    notes = [n for n in campaign.notes.all.values() if all(w in searchable(n.text) for w in words)]
    found = sorted(steps.values(), key=lambda step: -step.seq)
    return LogPage(_merged(campaign, now, found, notes)[:MOST_FOUND], None)


def by_evening(
    now: Moment, actions: Iterable[Action]
) -> Iterator[tuple[Evening | None, Iterator[Action]]]:
    """None is the evening that is going on. A note comes after the step that is its `seq`."""
    return groupby(actions, lambda each: evening_of(now.state.evenings, each.seq + bool(each.note)))


def markdown(campaign: Campaign, now: Moment, only: Evening | None = None) -> Iterator[str]:
    """From the first step to the last, of the whole log or of `only` that evening."""
    evenings = now.state.evenings
    first = evenings[only.number - 2].step if only and only.number > 1 else 0
    starts: list[int | None] = [only.step if only else None]
    while (older := page(campaign, now, starts[-1], _EXPORTED_AT_ONCE).older or 0) >= max(first, 1):
        starts.append(older)
    yield f"# {escaped(campaign.name)}\n\n"
    pages = (page(campaign, now, start, _EXPORTED_AT_ONCE) for start in reversed(starts))
    actions = (action for each in pages for action in reversed(each.actions))
    for evening, own in by_evening(now, actions):
        if only in (None, evening):
            if evenings:
                yield f"\n## {evening or f'Evening {len(evenings) + 1}, so far'}\n\n"
            yield from _lines(own, "#" * bool(evenings))


def _lines(actions: Iterable[Action], deeper: str) -> Iterator[str]:
    for action in actions:
        secret = " (secret)" * action.secret
        if action.note:
            quoted = "\n> ".join(map(escaped, str(action.events[0]).splitlines()))
            yield f"\n> **{escaped(action.by)}{secret}:** {quoted}\n\n"
            continue
        indent = ""
        for event in action.told:
            if heading := _HEADINGS.get(event.type):
                yield f"\n{deeper}{heading} {event}\n\n"
            else:
                yield f"{indent}- {escaped(in_words(event))}{secret * (not indent)}\n"
            indent = "" if heading else "  "


def escaped(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>#|~&]|^[-+=]|(?<=\d)[.)](?= ))", r"\\\1", " ".join(text.split()))


def _routine(event: Event) -> bool:
    return event.type == "turn-ended" or (isinstance(event, TurnBegan) and not event.extra)


def _merged(
    campaign: Campaign, now: Moment, steps: Iterable[Step], notes: Iterable[Note]
) -> tuple[Action, ...]:
    name_of, actions = campaign.seats.name_of, []
    corrected = {key.partition(" ")[0] for key in now.state.corrections}
    for _, group in groupby(steps, lambda step: step.action):
        if seen := [step for step in group if step.seen_by(now.seat)][::-1]:
            events = tuple(event for step in seen for event in step.seen_by(now.seat))
            first = seen[0]
            flags = (first.secret, str(first.seq) in corrected)
            actions.append(Action(first.seq, summary(events), events, name_of(first.seat), *flags))
    actions += [
        Action(n.follows, n.text, (Noted(n.text),), name_of(n.seat), n.secret, note=n.id)
        for n in notes
        if n.is_for(now.seat) and not n.deleted
    ]
    return tuple(sorted(actions, key=lambda action: (action.seq, action.note or 0), reverse=True))
