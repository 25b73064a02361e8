"""A part of a page, told by how it differs from the one that a screen already has."""

from functools import lru_cache

CUT = "<!--cut-->"
# A list's item, a target's row, and a token in the map's data.
_STARTS = ("<li", '<label class="option"', '{"name"')


# What is sent now is what the next patch starts from.
@lru_cache(maxsize=64)
def _pieces(html: str) -> list[str]:
    for start in _STARTS:
        # Markup's own method would escape what it is given.
        html = str.replace(html, start, CUT + start)
    return html.split(CUT)


# All of a table's players are sent the same regions, one after another.
@lru_cache(maxsize=16)
def patch(before: str, html: str) -> list[str | int]:
    """Its pieces. A number stands for the piece that had that place in the last patch."""
    known = {piece: place for place, piece in enumerate(_pieces(before))} if before else {}
    return [known.get(piece, piece) for piece in _pieces(html)]
