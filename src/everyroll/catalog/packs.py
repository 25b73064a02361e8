"""Reads content packs."""

import os
from collections.abc import Iterable

from everyroll.catalog import document
from everyroll.catalog.characters import NEEDS_NAME, game_of
from everyroll.catalog.document import Node
from everyroll.catalog.open_legend import pack as open_legend
from everyroll.catalog.rules import Rules
from everyroll.catalog.text import read_bytes
from everyroll.core.names import fold
from everyroll.games.open_legend.catalog import Pack


def pack_of(root: Node, rules: Rules) -> Pack:
    """It may build on the other packs in `rules`, but not on an earlier copy of itself."""
    if game_of(root, rules, "content pack") != "open-legend":
        raise root.error("only Open Legend takes content packs.")
    named = root.value.get("pack") if isinstance(root.value, dict) else None
    if named is None or named.value is None:
        raise (named or root).error(NEEDS_NAME)
    title = fold(str(named.value))
    others = rules.with_packs(pack for pack in rules.packs if fold(pack.name) != title)
    return open_legend.read(root, others.open_legend.catalog)


def added(packs: Iterable[Pack], pack: Pack) -> tuple[Pack, ...]:
    """A pack takes the place of one with the same name."""
    return tuple(({fold(known.name): known for known in packs} | {fold(pack.name): pack}).values())


def load_pack(path: str | os.PathLike[str], rules: Rules) -> Pack:
    return pack_of(document.parse(read_bytes(path), os.fspath(path)), rules)


def with_pack_files(rules: Rules, paths: Iterable[str | os.PathLike[str]]) -> Rules:
    for path in paths:
        rules = rules.with_packs(added(rules.packs, load_pack(path, rules)))
    return rules


def contents(pack: Pack) -> str:
    counts = ((len(entries), kind) for kind, entries in pack.catalog.sections.items())
    return ", ".join(f"{n} {kind if n > 1 else kind[:-1]}" for n, kind in counts if n)
