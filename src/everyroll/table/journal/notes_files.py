"""Markdown files as a notes app such as Obsidian keeps them, and the pictures that they name."""

import re
from collections.abc import Callable
from urllib.parse import unquote

from everyroll.formats.pictures import read_picture
from everyroll.formats.text import decode, tidied
from everyroll.table.journal.pages import LONGEST_TITLE
from everyroll.table.store.database import CampaignFile
from everyroll.table.store.pictures import Pictures

LONGEST_SIDE = 2_400
_PROPERTIES = re.compile(r"\A\s*---[ \t]*\n(\w[^\n:]*:.*?)\n---[ \t]*(?:\n|\Z)", re.DOTALL)
_EMBEDDED = re.compile(r"!\[\[([^\[\]|\n]{1,300}?)(?:\\?\|([^\[\]\n]{0,300}))?\]\]")
# A path is in angle brackets, or is bare and may have pairs of round ones. A title may follow.
_LINKED = re.compile(
    r"(!?)\[([^\[\]\n]{0,300})\]\("
    r'(?:<([^<>\n:]{1,300})>|((?:[^()<>\n:"]|\([^()\n]{0,99}\)){1,300}))(?: ?"[^"\n]{0,300}")?\)'
)
_NOTE = re.compile(r"([^\[\]|#]+)\.md(?:#.*)?", re.IGNORECASE)
# Obsidian takes a number after a bar for the picture's width.
_SIZE, _SIZED = re.compile(r"(?:.*\|)? *\d+(?:x\d+)? *"), re.compile(r"\\?\|\d+(?:x\d+)?$")
_CALLOUT = re.compile(r"^(> ?)\[![\w-]+\][+-]? *(.*)$", re.MULTILINE)


def keep_picture(file: CampaignFile, data: bytes, name: str) -> str:
    """Its hash. A note that is imported later finds it by its name."""
    picture = read_picture(data, name, longest=LONGEST_SIDE)
    with file.transaction():
        key = Pictures(file).put(picture.data, picture.media_type)
        file.run("INSERT OR REPLACE INTO picture_names VALUES (?, ?)", _last(name).casefold(), key)
    return key


def read_note(file: CampaignFile, data: bytes, name: str) -> tuple[str, str]:
    """Its title and its text."""

    def picture(path: str) -> str:
        rows = file.run("SELECT hash FROM picture_names WHERE name = ?", _last(path).casefold())
        return str(rows[0][0]) if rows else ""

    text = decode(data, name, kinds="Markdown") if data.strip() else ""
    title = re.sub(r"(?i)\.(md|markdown|txt)$", "", _last(name))
    return title[:LONGEST_TITLE], as_page(text, picture)


def as_page(text: str, picture: Callable[[str], str]) -> str:
    """Its properties move to its end. `picture` gives the hash of the one at a path, if any."""

    def shown(path: str, caption: str, written: str) -> str:
        key = picture(tidied(path).strip())
        return f"![{caption}](picture:{key})" if key else written

    def embedded(found: re.Match[str]) -> str:
        return shown(found[1], "" if _SIZE.fullmatch(found[2] or "0") else found[2], found[0])

    def linked(found: re.Match[str]) -> str:
        words, path = found[2], unquote(found[3] or found[4]).strip()
        if found[1]:
            return shown(path, _SIZED.sub("", words), found[0])
        if not (note := _NOTE.fullmatch(path)):
            return found[0]
        name = _last(note[1])
        return f"[[{name}]]" if words in ("", name) else f"[[{name}|{words}]]"

    if found := _PROPERTIES.match(text):
        text = f"{text[found.end() :].rstrip()}\n\n```\n{found[1]}\n```"
    text = _EMBEDDED.sub(embedded, _LINKED.sub(linked, text))
    text = _CALLOUT.sub(lambda m: f"{m[1]}**{m[2].strip()}**" if m[2].strip() else m[1], text)
    return text.rstrip().lstrip("\n")


def _last(path: str) -> str:
    return tidied(re.split(r"[/\\]", path)[-1])
