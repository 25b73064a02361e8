"""The manual's Markdown as pages, with links and pictures that lead to this server."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from urllib.parse import urlsplit

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup
from PIL import Image

_HERE = Path(__file__).parent
# Building a wheel copies docs/ to beside this file. A checkout reads it where it is written.
FOLDER = _HERE / "docs" if (_HERE / "docs").is_dir() else _HERE.parents[3] / "docs"
PICTURES = FOLDER / "pictures"
INDEX = "README"
# Keeps a heading such as "Map" from taking an id that the scripts look for.
_ANCHOR = "about-"
# A table with a longer row than this is set as a list on a phone.
_WIDEST_ROW = 60


@dataclass(frozen=True, slots=True)
class Link:
    title: str
    address: str


@dataclass(frozen=True, slots=True)
class Page:
    title: str
    sections: tuple[Link, ...]
    body: Markup


@cache
def names() -> frozenset[str]:
    """Such as `gm/table`. Nothing else is ever read, whatever an address asks for."""
    return frozenset(f.relative_to(FOLDER).with_suffix("").as_posix() for f in FOLDER.rglob("*.md"))


def address(name: str, base: str) -> str:
    return base if name == INDEX else f"{base}/{name}"


@lru_cache(64)
def page(name: str, base: str) -> Page:
    """`base` is the address of the index."""
    tokens = _parsed(name, base)
    sections = []
    taken: Counter[str] = Counter()
    for opening, inside in pairwise(tokens):
        if opening.type == "heading_open":
            anchor = re.sub(r"[^\w -]", "", _words(inside)).lower().replace(" ", "-")
            taken[anchor] += 1
            anchor = _ANCHOR + anchor + f"-{taken[anchor] - 1}" * (taken[anchor] > 1)
            opening.attrSet("id", anchor)
            if opening.tag == "h2":
                sections.append(Link(_words(inside), f"#{anchor}"))
    for table in _tables(tokens):
        _label(table)
    _, title, _, *rest = tokens
    body = _markdown().renderer.render(rest, _markdown().options, {})
    # What scrolls sideways must be within the keyboard's reach.
    return Page(_words(title), tuple(sections), Markup(body.replace("<pre>", '<pre tabindex="0">')))


@lru_cache(16)
def contents(base: str) -> dict[str, list[Link]]:
    """The pages under each heading of the index."""
    found: dict[str, list[Link]] = {}
    links: list[Link] = []
    for opening, inside in pairwise(_parsed(INDEX, base)):
        if opening.type == "heading_open" and opening.tag == "h2":
            links = found[_words(inside)] = []
        for part in inside.children or ():
            name = str(part.attrs.get("href", "")).removeprefix(f"{base}/")
            if name in names():
                links.append(Link(_title(name), address(name, base)))
    return found


def _title(name: str) -> str:
    return _source(name).partition("\n")[0].removeprefix("# ")


def _source(name: str) -> str:
    return (FOLDER / f"{name}.md").read_text("utf-8")


@cache
def _markdown() -> MarkdownIt:
    return MarkdownIt("commonmark", {"html": False}).enable("table")


def _parsed(name: str, base: str) -> list[Token]:
    tokens = _markdown().parse(_source(name))
    for token in tokens:
        if token.children:
            token.children = [new for old in token.children for new in _served(old, name, base)]
    return tokens


def _served(token: Token, name: str, base: str) -> list[Token]:
    if token.type == "link_open":
        target = urlsplit(str(token.attrs["href"]))
        if target.scheme:
            token.attrs |= {"target": "_blank", "rel": "noreferrer"}
        else:
            file = posixpath.normpath(posixpath.join(posixpath.dirname(name), target.path))
            other = address(file.removesuffix(".md"), base) if target.path else ""
            token.attrs["href"] = other + f"#{_ANCHOR}{target.fragment}" * bool(target.fragment)
    elif token.type == "image":
        file = posixpath.basename(str(token.attrs["src"]))
        with Image.open(PICTURES / file) as picture:
            # With its size known, the page does not jump as it loads.
            size = {"width": picture.width, "height": picture.height}
        token.attrs |= {"src": f"/static/{file}", "loading": "lazy", **size}
        shape = "picture tall" if size["height"] > size["width"] else "picture"
        whole = Token("link_open", "a", 1, {"href": f"/static/{file}", "class": shape})
        return [whole, token, Token("link_close", "a", -1)]
    return [token]


def _words(inline: Token) -> str:
    return "".join(part.content for part in inline.children or ())


def _tables(tokens: list[Token]) -> Iterator[list[Token]]:
    edges = [at for at, token in enumerate(tokens) if token.tag == "table"]
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        yield tokens[start:end]


def _label(table: list[Token]) -> None:
    """Gives each cell its column's heading, which a phone shows in place of the top row."""
    headings = [_words(inside) for cell, inside in pairwise(table) if cell.type == "th_open"]
    cells = [(cell, _words(inside)) for cell, inside in pairwise(table) if cell.type == "td_open"]
    widths = [len(each) for each in headings]
    for at, (cell, words) in enumerate(cells):
        column = at % len(headings)
        widths[column] = max(widths[column], len(words))
        if len(headings) > 2 and column:
            cell.attrSet("data-column", headings[column])
    if sum(widths) > _WIDEST_ROW or len(headings) > 4:
        table[0].attrSet("class", "wordy")
