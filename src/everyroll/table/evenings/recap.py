"""The first draft of a recap, in Markdown."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from everyroll.engine.names import listed
from everyroll.table.evenings.happenings import Beaten, Happenings
from everyroll.table.views.transcript import escaped

# So that the draft of a very long evening still fits on a page.
MOST_LINES, _MOST_KINDS = 30, 8


def draft(number: int, scenes: Sequence[str], found: Happenings) -> str:
    """`scenes` are the titles of what everyone was shown. A page is put on show with no title."""
    loot = [name + f" × {count}" * (count > 1) for name, count in found.loot.items()]
    loot += (f"{item}, left on the ground" for item in found.on_ground)
    sections = {
        "Scenes": [_link(title) for title in dict.fromkeys(scenes)],
        "Foes beaten": list(map(_fight, found.beaten)),
        "Who fell": [
            f"{escaped(name)} {'died' if how == 'dead' else 'went down'}"
            for name, how in found.fell.items()
        ],
        "The biggest rolls": [f"**{total}**: {escaped(what)}" for total, what in found.rolls],
        "Loot": list(map(escaped, loot)),
        "XP": list(_experience(found.experience)),
    }
    written = (f"## {title}\n\n{_bullets(lines)}" for title, lines in sections.items() if lines)
    body = "\n\n".join(written) or "The dice have little to tell of it."
    part = f", from its latest {found.only_latest:,} steps" * bool(found.only_latest)
    return f"The story of evening {number}{part}.\n\n{body}"


def _bullets(lines: Sequence[str]) -> str:
    more = [f"And {len(lines) - MOST_LINES} earlier"] * bool(lines[MOST_LINES:])
    return "\n".join(f"- {line[:300]}" for line in (*lines[-MOST_LINES:], *more))


def _link(title: str) -> str:
    return escaped(title) if re.search(r"[\[\]|\\]", title) else f"[[{title}]]"


def _fight(beaten: Beaten) -> str:
    told = [beaten.outcome] if beaten.outcome else []
    for way, verb in (("", "fell"), ("fled", "fled"), ("surrendered", "surrendered")):
        if names := [name for name, how in beaten.how.items() if how == way]:
            told.append(f"{escaped(_counted(names))} {verb}")
    return ". ".join(told) + "."


def _counted(names: Iterable[str]) -> str:
    """Wolf 1 and Wolf 2 are Wolf × 2."""
    kinds: dict[str, list[str]] = {}
    for name in names:
        kinds.setdefault(re.sub(r" [0-9]{1,4}$", "", name), []).append(name)
    told = [f"{kind} × {len(own)}" if own[1:] else own[0] for kind, own in kinds.items()]
    return listed([*told[:_MOST_KINDS], *["others"] * bool(told[_MOST_KINDS:])])


def _experience(earned: Counter[str]) -> Iterator[str]:
    for points in sorted(set(earned.values()), reverse=True):
        names = sorted(name for name, own in earned.items() if own == points)
        yield f"{escaped(listed(names))} earned {points}{' each' * bool(names[1:])}"
