"""How someone looks at a glance: a portrait, or else a colour and initials."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from zlib import crc32

from everyroll.campaign.state import Combatant, Member
from everyroll.engine.fight import Side
from everyroll.engine.secrecy import UNSEEN
from everyroll.table.access.seat_view import Moment
from everyroll.table.views.board import CharacterView, CombatantView

HUES = 12
# Initials and a hue.
_Look = tuple[str, int]


@dataclass(frozen=True, slots=True)
class Face:
    """`portrait` is a picture's hash. `hue` is in degrees, and copies of a foe share theirs."""

    initials: str
    number: int | None
    side: Side
    hue: int
    portrait: str | None
    neutral: bool = False


def of_combatant(now: Moment, c: Combatant | CombatantView) -> Face:
    return _face(now, c.name, c.side, now.state.portrait_of(c.name), c.role)


def of_member(now: Moment, member: Member | CharacterView) -> Face:
    portrait = now.state.portraits.get(member.id)
    role = now.state.role_of(now.state.member(member.id))
    return _face(now, member.character.name, member.side, portrait, role)


def _face(now: Moment, name: str, side: Side, portrait: str | None, role: str) -> Face:
    look = now.worked_out("looks", _looks).get(_read(name)[0])
    return _with_look(name, side, portrait, look, role == "neutral")


@lru_cache(maxsize=1024)
def _with_look(
    name: str, side: Side, portrait: str | None, look: _Look | None, neutral: bool
) -> Face:
    kind, letters, number = _read(name)
    letters, hue = look or (letters, _usual(kind))
    return Face(letters, number, side, hue, portrait, neutral)


def _looks(now: Moment) -> dict[str, _Look]:
    """The party chooses first and the hidden last, so these are the same on every screen."""
    state = now.state
    party = (m.character.name for m in state.members.values() if state.with_party(m))
    here = (m.character.name for m in state.members.values() if state.in_scene(m))
    others: Iterable[str] = state.fight.combatants if state.fight else here
    hidden = now.secrets.hidden if now.seat.is_gm else ()
    return _shared_out((*party, *sorted(others, key=lambda name: name in hidden)))


@lru_cache(maxsize=128)
def _shared_out(names: tuple[str, ...]) -> dict[str, _Look]:
    looks: dict[str, _Look] = {}
    for kind, letters in dict(_read(name)[:2] for name in names if name != UNSEEN).items():
        taken = {hue for _, hue in looks.values()} if len(looks) < HUES else ()
        used, others = {each for each, _ in looks.values()}, filter(str.isalpha, kind[1:])
        spellings = letters, *(letters[0] + each for each in others)
        # Five steps round the wheel reach every hue, and never the one next door.
        tries = ((_usual(kind) + step * 5 * 360 // HUES) % 360 for step in range(HUES))
        looks[kind] = (
            next((each for each in spellings if each not in used), letters),
            next(hue for hue in tries if hue not in taken),
        )
    return looks


def _usual(kind: str) -> int:
    return crc32(kind.encode(errors="replace")) % HUES * (360 // HUES)


@lru_cache(maxsize=1024)
def _read(name: str) -> tuple[str, str, int | None]:
    """The name without a copy's number, its initials, and that number."""
    numbered = re.fullmatch(r"(.+) ([0-9]{1,4})", name)
    kind = numbered[1] if numbered else name
    words = re.findall(r"\w[\w’']*", kind) or [name]
    letters = words[0][0] + words[-1][0].upper() if words[1:] else words[0][:2]
    return kind, letters[:1].upper() + letters[1:], int(numbered[2]) if numbered else None
