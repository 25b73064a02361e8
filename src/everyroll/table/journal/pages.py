"""The journal's pages. Each lies on a shelf, which says who reads it and who writes on it."""

import re
import unicodedata
from dataclasses import dataclass, replace

from everyroll.engine.names import fold, printable
from everyroll.errors import InvalidInput, NotAllowed, NotYours
from everyroll.table.access.seats import Seat
from everyroll.table.journal.markup import PICTURE
from everyroll.table.journal.merging import merged
from everyroll.table.journal.searching import Index
from everyroll.table.store.database import CampaignFile

LONGEST_TITLE, LONGEST_PAGE, MOST_VERSIONS, LISTED = 100, 50_000, 50, 50
# The pages and the characters that a shelf holds: one that the GM fills, and one that players do.
GMS_ROOM, PLAYERS_ROOM = (5_000, 20_000_000), (500, 2_000_000)
# A seat's own shelf is "own" and its id. What it alone was shown is on "shown" and its id.
PARTY, SHOWN = "party", "shown"
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f]")
_COLUMNS = "id, shelf, place, title, text, version, deleted"


@dataclass(frozen=True, slots=True)
class JournalPage:
    id: int
    shelf: str
    place: int
    title: str
    text: str
    version: int
    deleted: bool

    @property
    def is_shown(self) -> bool:
        """Whether it is the copy that players keep of something that they were shown."""
        return self.shelf.startswith(SHOWN)


@dataclass(frozen=True, slots=True)
class JournalEntry:
    id: int
    shelf: str
    title: str
    excerpt: str = ""


def own_shelf(seat: Seat) -> str:
    return f"own{seat.id}"


class Pages:
    def __init__(self, file: CampaignFile) -> None:
        self._file = file
        self._index: Index | None = None

    def load(self) -> None:
        self._index = None

    @property
    def is_empty(self) -> bool:
        return not self._file.run("SELECT 1 FROM pages LIMIT 1")

    def shelves(self, seat: Seat) -> list[str]:
        """Those that it reads. Nothing else decides who sees a page."""
        if seat.role == "screen":
            return [SHOWN]
        seats = self._file.run("SELECT id FROM seats") if seat.is_gm else [(seat.id,)]
        return [own_shelf(seat), PARTY, SHOWN, *(f"{SHOWN}{id}" for (id,) in seats)]

    def keeps(self, seat: Seat, page: JournalPage) -> bool:
        """Whether it may delete the page, and bring it back."""
        return page.shelf in self.shelves(seat) and (seat.is_gm or not page.is_shown)

    def find(self, seat: Seat, page_id: int) -> JournalPage | None:
        for row in self._file.run(f"SELECT {_COLUMNS} FROM pages WHERE id = ?", page_id):
            page = replace(JournalPage(*row), deleted=bool(row[-1]))
            if self.keeps(seat, page) if page.deleted else page.shelf in self.shelves(seat):
                return page
        return None

    def get(self, seat: Seat, page_id: int) -> JournalPage:
        if not (page := self.find(seat, page_id)):
            raise NotYours("That page is not in your journal.")
        return page

    def named(self, seat: Seat, title: str) -> int | None:
        query = "SELECT id FROM pages WHERE name = ? AND shelf = ? AND NOT deleted LIMIT 1"
        rows = (self._file.run(query, fold(title), shelf) for shelf in self.shelves(seat))
        return next((found[0][0] for found in rows if found), None)

    def listed(self, seat: Seat, section: str, start: int = 0) -> list[JournalEntry]:
        """Of "own", "party", "shown" or "deleted". There is one over `LISTED` if more follow."""
        deleted, found = section == "deleted", []
        backwards = section in (SHOWN, "deleted")
        for shelf in self.shelves(seat):
            if (seat.is_gm or SHOWN not in shelf) if deleted else shelf.startswith(section):
                found += self._file.run(
                    f"""SELECT place, id, shelf, title FROM pages WHERE shelf = ? AND deleted = ?
                    ORDER BY place {"DESC" * backwards} LIMIT ?""",
                    *(shelf, deleted, start + LISTED + 1),
                )
        rows = sorted(found, reverse=backwards)[start : start + LISTED + 1]
        return [JournalEntry(*row[1:]) for row in rows]

    def on_shelf(self, shelf: str) -> list[JournalPage]:
        """All but the deleted, in their order."""
        query = f"SELECT {_COLUMNS} FROM pages WHERE shelf = ? AND deleted = 0 ORDER BY place"
        return [replace(JournalPage(*row), deleted=False) for row in self._file.run(query, shelf)]

    def neighbour(self, page: JournalPage, *, later: bool) -> JournalEntry | None:
        rows = self._file.run(
            f"""SELECT id, shelf, title FROM pages WHERE shelf = ? AND deleted = 0
            AND place {">" if later else "<"} ? ORDER BY place {"DESC" * (not later)} LIMIT 1""",
            *(page.shelf, page.place),
        )
        return JournalEntry(*rows[0]) if rows else None

    def search(self, seat: Seat, typed: str) -> list[JournalEntry]:
        with self._file.held():
            if not self._index:
                everything = "SELECT id, shelf, title, text FROM pages WHERE NOT deleted"
                self._index = Index(self._file.rows(everything))
            query = "SELECT shelf, title FROM pages WHERE id = ?"
            return [
                JournalEntry(id, shelf, title, excerpt)
                for id, excerpt in self._index.search(typed, self.shelves(seat)).items()
                for shelf, title in self._file.run(query, id)
            ]

    def versions(self, page: JournalPage) -> list[tuple[int, int, str]]:
        """Each one's number, seat and time, the latest first."""
        query = "SELECT version, seat, at FROM page_versions WHERE page = ? ORDER BY version DESC"
        return self._file.run(query, page.id)

    def as_of(self, page: JournalPage, version: int) -> JournalPage | None:
        query = "SELECT title, text FROM page_versions WHERE page = ? AND version = ?"
        for title, text in self._file.run(query, page.id, version):
            return replace(page, title=title, text=text, version=version)
        return None

    def sees_picture(self, seat: Seat, key: str) -> bool:
        query = """SELECT DISTINCT shelf, deleted FROM page_pictures JOIN pages ON page = id
            WHERE hash = ?"""
        shelves = self.shelves(seat)
        return seat.is_gm or any(
            shelf in shelves and not (deleted and SHOWN in shelf)
            for shelf, deleted in self._file.run(query, key)
        )

    def add(self, request: str, seat: Seat, shelf: str, title: str, text: str) -> JournalPage:
        """The same `request` again adds nothing."""
        if shelf not in self.shelves(seat) or (SHOWN in shelf and not seat.is_gm):
            raise NotYours("You cannot write there.")
        with self._file.held():
            if done := self._done(request, seat):
                return done
            with self._file.transaction():
                ((page_id,),) = self._file.run(
                    "INSERT INTO pages (shelf) VALUES (?) RETURNING id", shelf
                )
                self._file.run("UPDATE pages SET place = id WHERE id = ?", page_id)
                self._write(request, seat, self.get(seat, page_id), title, text)
            return self._indexed(self.get(seat, page_id))

    def edit(
        self, request: str, seat: Seat, page_id: int, version: int, title: str, text: str
    ) -> JournalPage:
        """It is merged with whatever has been saved since the `version` that it began from.

        An edit to a page that was deleted meanwhile brings the page back.
        """
        with self._file.held():
            page = self.get(seat, page_id)
            if page.is_shown:
                raise NotYours("What has been shown stays as it was.")
            if self._done(request, seat):
                return page
            base = self.as_of(page, version) or replace(page, text="")
            title = page.title if title == base.title else title
            text = merged(base.text, page.text, checked_text(text))
            if (title, text, False) != (page.title, page.text, page.deleted):
                with self._file.transaction():
                    self._write(request, seat, page, title, text)
            return self._indexed(self.get(seat, page_id))

    def delete(self, seat: Seat, page_id: int, *, deleted: bool) -> None:
        with self._file.held():
            page = self._kept(seat, page_id)
            with self._file.transaction():
                self._file.run("UPDATE pages SET deleted = ? WHERE id = ?", deleted, page.id)
            self._indexed(replace(page, deleted=deleted))

    def erase(self, seat: Seat, page_id: int) -> None:
        with self._file.transaction():
            page = self._kept(seat, page_id)
            if not page.deleted:
                raise NotAllowed("Only a deleted page can be erased.")
            if page.shelf == PARTY and not seat.is_gm:
                raise NotYours("Only the GM erases a page of the party’s.")
            self._file.run("DELETE FROM pages WHERE id = ?", page.id)
            for table in ("page_versions", "page_pictures", "on_show"):
                self._file.run(f"DELETE FROM {table} WHERE page = ?", page.id)

    def move(self, seat: Seat, page_id: int, *, later: bool) -> None:
        with self._file.transaction():
            page = self._kept(seat, page_id)
            if beside := self.neighbour(page, later=later):
                other = self.get(seat, beside.id)
                for place, id in ((other.place, page.id), (page.place, other.id)):
                    self._file.run("UPDATE pages SET place = ? WHERE id = ?", place, id)

    def _kept(self, seat: Seat, page_id: int) -> JournalPage:
        if not self.keeps(seat, page := self.get(seat, page_id)):
            raise NotYours("Only the GM takes back what was shown.")
        return page

    def _done(self, request: str, seat: Seat) -> JournalPage | None:
        query = "SELECT page FROM page_versions WHERE request = ?"
        rows = self._file.run(query, f"{seat.id}:{request}")
        return self.get(seat, rows[0][0]) if rows else None

    def _write(self, request: str, seat: Seat, page: JournalPage, title: str, text: str) -> None:
        title, text, version, run = (
            unicodedata.normalize("NFC", printable(title)),
            checked_text(text),
            page.version + 1,
            self._file.run,
        )
        if not 0 < len(title) <= LONGEST_TITLE:
            raise InvalidInput(f"A title has 1 to {LONGEST_TITLE} characters, not {len(title):,}.")
        ((count, size),) = run(
            "SELECT count(*), total(size) FROM pages WHERE shelf = ?", page.shelf
        )
        by_gm = page.is_shown or (seat.is_gm and page.shelf != PARTY)
        pages, characters = GMS_ROOM if by_gm else PLAYERS_ROOM
        if count > pages or size - len(page.text) + len(text) > characters:
            raise InvalidInput(
                f"This part of the journal holds at most {pages:,} pages and {characters:,} "
                "characters. Erase some deleted pages to make room."
            )
        run(
            """UPDATE pages SET title = ?, name = ?, text = ?, size = ?, version = ?, deleted = 0
            WHERE id = ?""",
            *(title, fold(title), text, len(text), version, page.id),
        )
        run(
            """INSERT INTO page_versions (page, version, request, seat, title, text)
            VALUES (?, ?, ?, ?, ?, ?)""",
            *(page.id, version, f"{seat.id}:{request}", seat.id, title, text),
        )
        oldest = version - MOST_VERSIONS
        run("DELETE FROM page_versions WHERE page = ? AND version <= ?", page.id, oldest)
        # Knowing a picture's hash is not enough to put it on one's own page.
        for key in set(PICTURE.findall(text)):
            if self.sees_picture(seat, key):
                run("INSERT OR IGNORE INTO page_pictures VALUES (?, ?)", key, page.id)

    def _indexed(self, page: JournalPage) -> JournalPage:
        if self._index and page.deleted:
            self._index.drop(page.id)
        elif self._index:
            self._index.put(page.id, page.shelf, page.title, page.text)
        return page


def checked_text(text: str) -> str:
    text = _CONTROL.sub("", re.sub("\r\n?", "\n", text)).strip("\n")
    if len(text) > LONGEST_PAGE:
        raise InvalidInput(
            f"A page has at most {LONGEST_PAGE:,} characters, and this would have {len(text):,}. "
            "Move some of it to another page."
        )
    return text
