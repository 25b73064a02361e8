"""Showing something to the players. They keep a copy, which later edits do not change."""

from typing import Literal, TypeAlias
from uuid import uuid4

from everyroll.errors import InvalidInput, Stale
from everyroll.table.access.seats import GM, TELEVISION, Seat, Seats
from everyroll.table.journal.markup import PARSER, as_read, parts
from everyroll.table.journal.pages import SHOWN, JournalPage, Pages
from everyroll.table.store.database import CampaignFile

# A number is a player's seat.
Audience: TypeAlias = Literal["everyone", "screen"] | int


class Showing:
    def __init__(self, file: CampaignFile, pages: Pages, seats: Seats) -> None:
        self._file, self._pages, self._seats = file, pages, seats
        # The page that is before each seat. All screens have the television's.
        self._before: dict[int, int] = {}

    def load(self) -> None:
        self._before = dict(self._file.run("SELECT seat, page FROM on_show"))

    def before(self, seat: Seat) -> JournalPage | None:
        page_id = self._before.get(TELEVISION.id if seat.role == "screen" else seat.id)
        return self._pages.find(seat, page_id) if page_id else None

    def show(
        self, page_id: int, version: int, part: int | None, to: Audience, *, since: int = 0
    ) -> JournalPage:
        """The page, or that one of its quotations and pictures.

        A copy no newer than the page `since` is made anew, so that tonight's recap has it.
        """
        with self._file.held():
            page = self._pages.get(GM, page_id)
            if page.version != version:
                raise Stale("That page has changed since you saw it. Nothing was shown.")
            title, text = page.title, as_read(page.text)
            if part is not None:
                found = list(parts(page.text, PARSER.parse(page.text)))
                if not 0 <= part < len(found):
                    raise InvalidInput("The page has no such quotation or picture.")
                _, title, text = found[part]
            players = [s.id for s in self._seats.seated.values() if s.role == "player"]
            if isinstance(to, int) and to not in players:
                raise InvalidInput("No player has that seat.")
            shelf = f"{SHOWN}{to}" if isinstance(to, int) else SHOWN
            seats = [to] if isinstance(to, int) else [TELEVISION.id, *players * (to != "screen")]
            copy = self._copy(shelf, title, text, since)
            with self._file.transaction():
                for seat in seats:
                    self._file.run("INSERT OR REPLACE INTO on_show VALUES (?, ?)", seat, copy.id)
            self.load()
            return copy

    def put_away(self, seat: Seat) -> None:
        """A player clears their own screen, and the GM the shared one."""
        with self._file.held():
            with self._file.transaction():
                whose = TELEVISION.id if seat.is_gm else seat.id
                self._file.run("DELETE FROM on_show WHERE seat = ?", whose)
            self.load()

    def put_all_away(self) -> None:
        """As a fight begins, when the map and the order need the room."""
        if self._before:
            self._file.run("DELETE FROM on_show")
            self.load()

    def _copy(self, shelf: str, title: str, text: str, since: int) -> JournalPage:
        query = "SELECT id FROM pages WHERE shelf = ? AND deleted = 0 AND title = ? AND text = ?"
        known = [id for (id,) in self._file.run(query, shelf, title, text)]
        if known and max(known) > since:
            return self._pages.get(GM, max(known))
        with self._file.transaction():
            copy = self._pages.add(uuid4().hex, GM, shelf, title, text)
            for id in known:
                self._file.run("UPDATE on_show SET page = ? WHERE page = ?", copy.id, id)
                self._pages.delete(GM, id, deleted=True)
                self._pages.erase(GM, id)
        return copy
