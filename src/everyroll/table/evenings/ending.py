"""Ending an evening, and publishing its recap.

The ending is in the log and the recap is in the journal, so undo never takes the GM's writing.
"""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import islice, takewhile

from everyroll.campaign.evenings.ending import EndEvening, EveningEnded
from everyroll.campaign.evenings.evening import Evening
from everyroll.engine.names import fold
from everyroll.errors import InvalidInput, NotAllowed
from everyroll.table.access.seat_view import Moment
from everyroll.table.access.seats import GM
from everyroll.table.campaign import Campaign
from everyroll.table.evenings.happenings import Happenings, gather
from everyroll.table.evenings.recap import draft
from everyroll.table.journal.markup import as_read
from everyroll.table.journal.pages import SHOWN, JournalPage, own_shelf

# A campaign that has never ended an evening may have years of them in its first.
MOST_STEPS = 20_000
_SMALL_HOURS = timedelta(hours=6)


@dataclass(frozen=True, slots=True)
class EveningView:
    """`/log?start=` its `step` reads back from its end.

    `recap` is the GM's page, and `published` is the copy that everyone has. Each may be null.
    """

    number: int
    date: date
    title: str
    step: int
    recap: int | None
    published: int | None


def tonight() -> date:
    """An evening that runs past midnight keeps the day on which it began."""
    return (datetime.now().astimezone() - _SMALL_HOURS).date()


def end(campaign: Campaign, request: str, day: date, *, with_recap: bool) -> Evening:
    """The same `request` again ends nothing."""
    seen = campaign.now
    found = _happenings(seen) if with_recap else None
    with campaign.aside():
        now = campaign.now
        if (done := now.log.find(request, GM)) is not None:
            step = now.log.step(done)
            if not (step and isinstance(ended := step.events[0], EveningEnded)):
                raise InvalidInput("That id has been used for another command.")
            return ended.evening
        if not is_under_way(campaign, now):
            raise NotAllowed("Nothing has happened this evening, so there is nothing to end.")
        if found and now is not seen:
            found = _happenings(now)
        number, seq = len(now.state.evenings) + 1, now.position.seq + 1
        recap = _drafted(campaign, Evening(number, day, seq), found) if found else 0
        ((last_page,),) = campaign.file.run("SELECT coalesce(max(id), 0) FROM pages")
        evening = Evening(number, day, seq, recap, last_page)
        campaign.perform(request, GM, EndEvening(evening))
        campaign.clocks.put_away_decided(now.log, now.position.head)
        return evening


def is_under_way(campaign: Campaign, now: Moment) -> bool:
    """Whether anything has been done, noted or shown since the last evening ended."""
    since = now.state.evenings[-1].step if now.state.evenings else 0
    notes = (note for note in campaign.notes.all.values() if not note.deleted)
    return (
        now.position.head != since
        or any(note.follows >= since for note in notes)
        or bool(_scenes(campaign, now))
    )


def publish(campaign: Campaign, number: int) -> JournalPage:
    """Shows the recap to everyone, in the place of any that was published before."""
    with campaign.aside():
        evenings = campaign.now.state.evenings
        if not 0 < number <= len(evenings):
            raise InvalidInput(f"No evening {number} has ended.")
        page = campaign.pages.find(GM, (evening := evenings[number - 1]).recap)
        if not page or page.deleted:
            raise NotAllowed(f"Evening {number} has no recap, or it has been deleted.")
        copy = campaign.showing.show(page.id, page.version, None, "everyone")
        for earlier in _copies(campaign, number, evening.recap) - {copy.id}:
            campaign.pages.delete(GM, earlier, deleted=True)
        return copy


def listed(campaign: Campaign, now: Moment) -> list[EveningView]:
    """The earliest first."""
    views = []
    for evening in now.state.evenings:
        true = [e.recap for e in campaign.now.state.evenings if e.step == evening.step]
        page = campaign.pages.find(now.seat, evening.recap)
        copies = _copies(campaign, evening.number, *true)
        told = evening.number, evening.date, str(evening), evening.step
        views.append(EveningView(*told, page.id if page else None, max(copies, default=None)))
    return views


def recap_of(campaign: Campaign, now: Moment, page: JournalPage) -> tuple[int, bool] | None:
    """The evening whose recap this page is, and whether it is published as it now stands."""
    for evening in (each for each in now.state.evenings if each.recap == page.id):
        copies = (campaign.pages.get(GM, id) for id in _copies(campaign, evening.number, page.id))
        as_shown = page.title, as_read(page.text)
        return evening.number, any((copy.title, copy.text) == as_shown for copy in copies)
    return None


def _happenings(now: Moment) -> Happenings:
    since = now.state.evenings[-1].step if now.state.evenings else 0
    line = takewhile(lambda step: step.seq > since, now.log.line(now.position.head))
    steps = list(islice(line, MOST_STEPS))[::-1]
    found = gather(now.log.state_at(steps[0].parent) if steps else now.state, steps, now.rules)
    found.only_latest = MOST_STEPS if next(line, None) else 0
    return found


def _scenes(campaign: Campaign, now: Moment) -> list[str]:
    """The titles of what everyone has been shown this evening, but for recaps."""
    evenings = now.state.evenings
    rows = campaign.file.run(
        "SELECT id, title FROM pages WHERE shelf = ? AND NOT deleted AND id > ? ORDER BY id",
        *(SHOWN, evenings[-1].last_page if evenings else 0),
    )
    recaps = _copies(campaign, len(evenings) + 1)
    for evening in evenings if rows else ():
        recaps |= _copies(campaign, evening.number, evening.recap)
    return [title for id, title in rows if id not in recaps]


def _drafted(campaign: Campaign, evening: Evening, found: Happenings) -> int:
    """The draft of an ending that was undone gives way, unless it has been edited or shown."""
    pages, text = campaign.pages, draft(evening.number, _scenes(campaign, campaign.now), found)
    with campaign.file.transaction():
        for id in () if _copies(campaign, evening.number) else _drafts(campaign, evening.number):
            if pages.get(GM, id).version == 1:
                pages.delete(GM, id, deleted=True)
                pages.erase(GM, id)
    request = f"recap {evening.number} {evening.step}"
    return pages.add(request, GM, own_shelf(GM), str(evening), text).id


def _drafts(campaign: Campaign, number: int) -> list[int]:
    """There is one for each time that the evening was ended. No one else's request has a space."""
    query = "SELECT page FROM page_versions WHERE request > ?1 AND request < ?1 || 'z'"
    return [id for (id,) in campaign.file.run(query, f"{GM.id}:recap {number} ")]


def _copies(campaign: Campaign, number: int, *recap: int) -> set[int]:
    """What everyone has been shown of any version of its recaps, by whichever button."""
    run, found = campaign.file.run, set[int]()
    for id in {*recap, *_drafts(campaign, number)}:
        for title, text in run("SELECT title, text FROM page_versions WHERE page = ?", id):
            rows = run(
                "SELECT id FROM pages WHERE name = ? AND shelf = ? AND NOT deleted AND text = ?",
                *(fold(title), SHOWN, as_read(text)),
            )
            found.update(copy for (copy,) in rows)
    return found
