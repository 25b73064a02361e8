"""What a player is told of the GM's answers, and the GM of players' edits.

Each stays on their pages until they have read it. One that tells of a step follows its undo.
"""

from dataclasses import dataclass

from everyroll.table.access.seats import Seat
from everyroll.table.store.database import CampaignFile

MOST_EACH = 10
_STANDING = """WITH RECURSIVE line(seq) AS (
    SELECT head FROM log WHERE seq = (SELECT max(seq) FROM log)
    UNION ALL SELECT parent FROM steps JOIN line USING (seq)
    WHERE parent >= (SELECT min(seq) FROM notices JOIN log USING (request))
) SELECT id, notices.seat, text, topic, at_first FROM notices LEFT JOIN log USING (request)
WHERE request IS NULL OR seq IN line ORDER BY id"""


@dataclass(frozen=True, slots=True)
class Notice:
    id: int
    seat: int
    text: str


class Notices:
    def __init__(self, file: CampaignFile) -> None:
        self._file = file
        self._all: list[Notice] = []

    def load(self) -> bool:
        """Whether they have changed. Those of one topic read as one."""
        before, firsts, latest = self._all, dict[object, str](), dict[object, Notice]()
        for id, seat, text, topic, at_first in self._file.run(_STANDING):
            first = firsts.setdefault(key := (seat, topic or id), at_first)
            latest[key] = Notice(id, seat, f"{text} {first}".strip())
        self._all = list(latest.values())
        return self._all != before

    def of(self, seat: Seat) -> list[Notice]:
        return [notice for notice in self._all if notice.seat == seat.id]

    def tell(
        self, seat_id: int, text: str, request: str | None, topic: str = "", at_first: str = ""
    ) -> None:
        """Within a step's transaction, after which `load` shows it. `request` is the log's key.

        The latest `text` of a `topic` is followed by its earliest `at_first`.
        """
        self._file.run(
            "INSERT INTO notices (seat, text, request, topic, at_first) VALUES (?, ?, ?, ?, ?)",
            *(seat_id, text, request, topic, at_first),
        )
        self._file.run(
            """DELETE FROM notices WHERE seat = ?1 AND topic = '' AND id NOT IN
            (SELECT id FROM notices WHERE seat = ?1 AND topic = '' ORDER BY id DESC LIMIT ?2)""",
            *(seat_id, MOST_EACH),
        )

    def dismiss(self, seat: Seat, notice_id: int) -> None:
        """With the earlier ones of its topic."""
        with self._file.held():
            if self._file.run(
                "SELECT 1 FROM notices WHERE id = ? AND seat = ?", notice_id, seat.id
            ):
                with self._file.transaction():
                    self._file.run(
                        """DELETE FROM notices WHERE id = ?1 OR (seat = ?2 AND id < ?1
                        AND topic != '' AND topic = (SELECT topic FROM notices WHERE id = ?1))""",
                        *(notice_id, seat.id),
                    )
                self.load()
