"""What a character's feats cost, need and do."""

import re
from collections.abc import Iterator, Mapping

from everyroll.core.modifiers import Modifier
from everyroll.core.names import choose, find, fold, listed, quoted
from everyroll.errors import InvalidInput
from everyroll.games.open_legend.attributes import ATTRIBUTES, EXTRAORDINARY
from everyroll.games.open_legend.catalog import Catalog, at_tier
from everyroll.games.open_legend.character import NUMERALS, Feat

SUBSTITUTION = "Attribute Substitution"
_MULTI_TARGET = "Multi-Target Attack Specialist"
_WRITTEN = re.compile(r"([^(]*?)(?:[ _-]+([ivx]+)|[ _-]*([0-9]{1,2}))?", re.IGNORECASE)


def read_feat(text: str, catalog: Catalog) -> Feat:
    """Read `Attack Specialization II (Longbow)`. The tier may also follow the choice."""
    chosen = re.search(r"\((.*)\)", text)
    choice = chosen[1].strip() if chosen else ""
    match = _WRITTEN.fullmatch((text.replace(chosen[0], " ") if chosen else text).strip())
    if not match:
        raise InvalidInput(f"A feat is like Attack Specialization II (Bow), not {quoted(text)}.")
    name = choose(match[1], catalog.feats, "feat")
    entry = catalog.feats[name]
    written = (match[2] or match[3] or "1").upper()
    tier = int(written) if written.isdigit() else (*NUMERALS, written).index(written) + 1
    if not 1 <= tier <= entry.tiers:
        tiers = "only 1 tier" if entry.tiers == 1 else f"tiers 1 to {entry.tiers}"
        raise InvalidInput(f"{name} has {tiers}, not {written}.")
    if entry.choice and not choice:
        raise InvalidInput(f"{name} needs a choice in brackets, such as {name} ({entry.choice}).")
    if name == SUBSTITUTION:
        choice = " > ".join(_linked(choice))
    elif name == _MULTI_TARGET:
        choice = choose(choice, ("Area", "Melee", "Ranged"), "kind of attack")
    else:
        choice = find(choice, catalog.weapons) or choice
    return Feat(name, tier, choice)


def title(feat: Feat, catalog: Catalog) -> str:
    tier = f" {NUMERALS[feat.tier - 1]}" if catalog.feats[feat.name].tiers > 1 else ""
    return feat.name + tier + (f" ({feat.choice})" if feat.choice else "")


def is_applied(feat: Feat, catalog: Catalog) -> bool:
    return feat.name == SUBSTITUTION or bool(catalog.feats[feat.name].effects)


def chosen(name: str) -> str:
    """The fact that holds when an attack uses the thing that a feat's choice names."""
    return f"with {fold(name)}"


def modifiers(feats: tuple[Feat, ...], catalog: Catalog) -> Iterator[Modifier]:
    for feat in feats:
        for effect in catalog.feats[feat.name].effects:
            when = chosen(feat.choice) if effect.when == "choice" else effect.when
            yield Modifier(effect.stat, effect.amount(feat.tier), title(feat, catalog), when)


def substitutes(feats: tuple[Feat, ...], scores: Mapping[str, int], tier: int) -> dict[str, str]:
    """The attributes that a higher one stands in for, with Attribute Substitution at this tier."""
    links = (_linked(f.choice) for f in feats if f.name == SUBSTITUTION and f.tier >= tier)
    return {weak: strong for strong, weak in links if scores[strong] > scores[weak]}


def missing(
    feat: Feat, feats: tuple[Feat, ...], scores: Mapping[str, int], catalog: Catalog
) -> Iterator[str]:
    """Each prerequisite that is not met, in words."""
    scores = {**scores, "Any Extraordinary": max(scores[name] for name in EXTRAORDINARY)}
    for need in catalog.feats[feat.name].needs:
        attributes = {name: at_tier(by, feat.tier) for name, by in need.attributes.items()}
        others = [Feat(name, at_tier(by, feat.tier)) for name, by in need.feats.items()]
        if any(scores[name] >= score for name, score in attributes.items()):
            continue
        if any(f.name == other.name and f.tier >= other.tier for other in others for f in feats):
            continue
        ways = [f"{name} {score}" for name, score in attributes.items()]
        yield listed(ways + [title(other, catalog) for other in others], "or")


def _linked(choice: str) -> tuple[str, str]:
    names = re.split(r"\s*(?:-?>|→|\bfor\b)\s*", choice, flags=re.IGNORECASE)
    if len(names) != 2:
        raise InvalidInput(
            f"{SUBSTITUTION} names the stronger attribute and then the weaker, "
            f"as in (Logic > Might), not {quoted(choice)}."
        )
    return choose(names[0], ATTRIBUTES, "attribute"), choose(names[1], ATTRIBUTES, "attribute")
