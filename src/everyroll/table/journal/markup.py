"""A page's Markdown. It is never HTML, and its only pictures are the campaign's own."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from everyroll.engine.names import fold

PICTURE = re.compile(r"picture:([0-9a-f]{64})")
_NAMED = re.compile(r"!?\[\[([^\[\]|\n]{1,200}?)(?:\\?\|([^\[\]\n]{0,200}))?\]\]")
_LONGEST_FIRST_WORDS = 60
_BREAK = Token("softbreak", "", 0)
_SENTENCE = re.compile(r".{12,}?[.!?]+[”’\"']?(?= [^a-z]|$)")


class Part(NamedTuple):
    """What can be shown by itself. It does not have its page's title, which may be a secret."""

    token: Token
    title: str
    text: str


def _named(state: StateInline, silent: bool) -> bool:
    if not (found := _NAMED.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        token = state.push("named", "", 0)
        token.content = (found[2] or found[1]).strip()
        token.info = found[1].strip()
    state.pos = found.end()
    return True


def parser() -> MarkdownIt:
    # A reference is not drawn, so the GM could show one without having seen it.
    made = MarkdownIt("commonmark", {"html": False, "breaks": True})
    made.enable(["table", "strikethrough"]).disable("reference")
    made.inline.ruler.before("link", "named", _named)
    return made


PARSER = parser()


def picture_of(token: Token) -> str:
    found = PICTURE.fullmatch(str(token.attrs.get("src", "")))
    return found[1] if found else ""


def parts(text: str, tokens: Sequence[Token]) -> Iterator[Part]:
    """Its quotations and pictures, in their order."""
    lines = text.split("\n")
    for token in tokens:
        if token.type == "blockquote_open" and token.map and not token.level:
            quoted = as_read("\n".join(lines[slice(*token.map)]))
            yield Part(token, _first_words(quoted), quoted)
        for child in token.children or ():
            if key := picture_of(child):
                caption = as_read(child.content)
                yield Part(
                    child, _first_words(caption, "A picture"), f"![{caption}](picture:{key})"
                )


def as_read(text: str) -> str:
    """`[[The traitor|a friend]]` reads as "a friend", and must not give the rest away."""
    return _NAMED.sub(lambda found: (found[2] or "").strip() or found[0], text)


def meanings(target: str) -> list[str]:
    """What a link may name. A notes app adds a folder before the name, and a heading after it."""
    path = target.partition("#")[0].removesuffix(".md")
    return list(dict.fromkeys(filter(None, (target, path, path.rpartition("/")[2]))))


def names_in(text: str) -> Iterator[str]:
    return (name for found in _NAMED.finditer(text) for name in meanings(found[1].strip()))


def relinked(text: str, called: Callable[[str], str]) -> str:
    """Each link leads to what its name is `called` now, and reads as it did."""

    def link(found: re.Match[str]) -> str:
        renamed = (
            new for name in meanings(found[1].strip()) if fold(new := called(name)) != fold(name)
        )
        if not (name := next(renamed, "")):
            return found[0]
        in_table = text[text.rfind("\n", 0, found.start()) + 1 :].lstrip(" >").startswith("|")
        bar = "\\|" if in_table or "\\|" in found[0] else "|"
        return f"[[{name}{bar}{found[2] or found[1]}]]"

    return _NAMED.sub(link, text)


def with_plain_links(text: str, plain: Callable[[str], str]) -> str:
    """For comparing: each link is the `plain` form of its name, and the words that it shows."""

    def link(found: re.Match[str]) -> str:
        names = meanings(found[1].strip()) or [""]
        return f"[[{plain(names[-1])}|{found[2] or found[1]}]]"

    return _NAMED.sub(link, text)


def words_of(text: str) -> str:
    """For searching."""
    return re.sub(r"!?\[|\]\(\)|[]>*_#`|]", " ", PICTURE.sub("", text))


def _first_words(text: str, otherwise: str = "Read aloud") -> str:
    """Its first sentence, or as much of it as fits in a list."""
    blocks = (token.children for token in PARSER.parse(text) if token.children)
    inline = (" " if c.type.endswith("break") else c.content for b in blocks for c in (*b, _BREAK))
    words = " ".join("".join(inline).split())
    words = found[0] if (found := _SENTENCE.match(words)) else words
    if len(words) <= _LONGEST_FIRST_WORDS:
        return words or otherwise
    return words[:_LONGEST_FIRST_WORDS].rsplit(" ", 1)[0].rstrip(",;:") + "…"
