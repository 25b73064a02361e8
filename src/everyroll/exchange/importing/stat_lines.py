"""The lines of a stat block, without the markup of Markdown, a forum or a web page."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING

from everyroll.exchange.importing.stat_labels import Labels

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

# A longer line is prose, and is not searched for labels.
LONGEST_FACT = 2_000
_BREAK = re.compile(r"<br ?/?>|</(?:p|div|li|h[1-6]|tr)>|\\$", re.IGNORECASE)
_TAGS = "[biu]|em|strong|span|div|p|li|[uo]l|h[1-6]|center|color|size|font|quote|list|spoiler|code"
_TAG = re.compile(rf"(?<!\\)(?:</?(?:{_TAGS})(?: [^<>]*)?>|\[/?(?:{_TAGS})(?:=[^\]]*)?\])", re.I)
_NO_WORDS = re.compile(r"[-=_*~:|+─═ ]*|(?:```|~~~|\{\{|\}\}|\\page|\\column).{0,40}")
_TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[-:| ]+")
_BULLET = re.compile(r"(?:[-*+–—]|\d{1,2}[.)]) +|(?:[•·▪◦‣●○■]|\[\*\]) *|-(?=[A-Za-z])")
# What no line ends with or begins with, unless a narrow column has wrapped it.
_DANGLING = re.compile(r"(?i)\b(?:vs\.?|versus|against)$")
_CHOICE = re.compile(r"\([^()]*\)[,;:]")
_MARKUP = re.compile(r"[*_`\\\[&~]")
_OUR_TABLE = re.compile(r"\| (?:[A-Z][a-z ]+ \| ?){5,6}\n\|(?: :-: \|)+")


@dataclass(slots=True)
class Line:
    number: int
    text: str
    heading: bool = False
    bullet: bool = False
    # Its opening words, if they are in bold.
    bold: str = ""
    # Whether an empty line comes before it, and whether a break that was typed comes after it.
    apart: bool = False
    broken: bool = False
    # Whether it is in a block that we exported, and whether it is the character's own words there.
    ours: bool = False
    prose: bool = False


def lines_of(text: str, labels: Labels) -> list[Line]:
    rows = [row.lstrip(" >\t").rstrip() for row in text.split("\n")]
    found: list[Line] = []
    apart, ours, skipped = True, False, 0
    for place, row in enumerate(rows):
        if place < skipped:
            continue
        if len(row) > LONGEST_FACT:
            found.append(Line(place + 1, _plain(row)[0], apart=apart, ours=ours, prose=True))
            continue
        if _NO_WORDS.fullmatch(row):
            if found and not apart and re.fullmatch(r"={3,}", row):
                found[-1].heading = True
            apart = True
            continue
        after = rows[place + 1 : place + 6]
        if row.startswith("#"):
            ours = row.startswith("## ") and bool(_OUR_TABLE.fullmatch("\n".join(after[3:])))
        elif ours and apart and not any(after[:1]) and not row.startswith(("*", "- ")):
            found.append(Line(place + 1, _plain(row)[0], apart=True, ours=True, prose=True))
            continue
        parts, used = _tabled(row, after, labels)
        skipped = place + 1 + used
        for part in parts:
            for line in _lines(part, place + 1):
                line.apart, line.ours, apart = apart, ours, False
                if not (found and _joined(found[-1], line, labels)):
                    found.append(line)
    return [piece for line in found for piece in _parted(line, labels)]


def _cells(row: str) -> list[str]:
    return [_plain(cell.strip())[0] for cell in re.split(r"(?<!\\)\||\t", row.strip("|"))]


def _tabled(row: str, after: list[str], labels: Labels) -> tuple[list[str], int]:
    """A row of a table as `label: value`, with how many of the following rows that took."""
    ruled = bool(after and len(after[0]) <= LONGEST_FACT and _TABLE_RULE.fullmatch(after[0]))
    below = "".join(after[ruled : ruled + 1])[:LONGEST_FACT]
    cells = _cells(row)
    if len(cells) == 1:
        words = re.findall(rf"{labels.any_number}|\S+", cells[0], re.IGNORECASE)
        values = re.findall(r"\d\S*(?: ft\.?| \([^()]*\))?", below) if below[:1].isdigit() else []
        paired = len(words) > 1 and labels.paired(words, values)
        return ([paired], 1) if paired else ([row.strip("|")], 0)
    values = _cells(below)
    labelled = sum(bool(labels.number(cell)) for cell in cells) > 1 and not re.search(r"\d", row)
    if labelled and len(values) == len(cells):
        pairs = zip(cells, values, strict=True)
        return [f"{a.rstrip(':')}: {b}" for a, b in pairs if b.strip("-–— ")], 1 + ruled
    filled = list(filter(None, cells))
    if ruled and len(filled) > 1 and not re.search(r"\d", row):
        return [], 1
    if len(filled) > 1 and labels.section(filled[0]) is not None:
        return [f"{filled[0].rstrip(':')}: {', '.join(filled[1:])}"], 0
    if not row.startswith("|") and "\t" not in row:
        return [row], 0
    return [" ".join(filled)], 0


def _lines(row: str, number: int) -> Iterator[Line]:
    *broken, last = _BREAK.split(row)
    for place, part in enumerate([*broken, last]):
        marked = re.sub(r"<h[1-6]>", "# ", part.strip()).replace("<li>", "- ")
        # The Homebrewery parts a label from its value with two colons.
        marked = re.sub(r" ?:: ?", ": ", _TAG.sub("", marked), count=1).strip()
        heading = re.match(r"#{1,6} ?|=+ (?=.* =+$)", marked)
        bullet = _BULLET.match(marked)
        start = heading or bullet
        rest = marked[start.end() if start else 0 :]
        text, bold = _plain(re.sub(r" [#=]+$", "", rest) if heading else rest)
        if text := text if heading else text.lstrip(": "):
            yield Line(number, text, bool(heading), bool(bullet), bold, broken=place < len(broken))


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"html": False}).disable("text_join")


def _plain(marked: str) -> tuple[str, str]:
    """Its words, and those that open it in bold."""
    if not _MARKUP.search(marked):
        return " ".join(marked.split()), ""
    text, bold, opens = "", "", False
    for token in _markdown().parseInline(marked)[0].children or ():
        if token.type in ("text_special", "code_inline"):
            text += token.content
        elif token.type == "text":
            # Markdown takes `**HP:**12` for words, and people do not.
            text += re.sub(r"\*\*+|__+", "", token.content)
        elif token.type == "strong_open":
            opens = not text
        elif token.type == "strong_close" and opens:
            bold, opens = text, False
    return " ".join(text.split()), " ".join(bold.split())


def _joined(last: Line, line: Line, labels: Labels) -> bool:
    """Adds it to the last line, if it plainly goes on from there."""
    if last.prose or last.ours or line.heading or len(last.text) > LONGEST_FACT:
        return False
    final = re.split(r"[,;:] (?=.)", last.text)[-1]
    value = line.text[:1].isdigit() and not line.bullet and labels.number(final)
    unclosed = last.text.count("(") > last.text.count(")") and ")" in line.text.split("(")[0]
    runs_on = (last.text.endswith(",") or len(last.text) > 50) and line.text[:1].islower()
    runs_on = (
        runs_on and not re.match(r"[\w ]+:", line.text) and bool(labels.numbers_in(line.text)[0])
    )
    runs_on = runs_on or bool(_DANGLING.search(last.text) or _CHOICE.match(line.text))
    wrapped = not (line.apart or line.bullet or last.broken or last.heading)
    if not (value or line.text.startswith("=>") or (wrapped and (unclosed or runs_on))):
        return False
    last.text += " " + line.text.replace("=> ", "")
    last.broken = line.broken
    return True


def _parted(line: Line, labels: Labels) -> Iterator[Line]:
    """`HP 12. Feats: Flying. Speed: 30` is three lines."""
    if line.prose or line.ours:
        yield line
        return
    text = line.text
    starts = [
        found.start(1)
        for found in re.finditer(r"(?<=[.;|,)'’\d] )(?:\| )?([A-Za-z]+(?: [A-Za-z]+)?):", text)
        if text.count("(", 0, found.start()) <= text.count(")", 0, found.start())
        and (labels.section(found[1]) is not None or labels.number(found[1]))
    ]
    head = text.partition(":")[0]
    starts = starts if labels.section(head) not in ("", "description") else []
    if not starts:
        yield line
        return
    first, *others = (text[a:b].strip(" ,;|") for a, b in pairwise([0, *starts, len(text)]))
    line.text = first
    yield line
    yield from (Line(line.number, other, broken=True) for other in others)
