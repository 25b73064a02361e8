"""A stat block's favored actions, as named attacks and boons."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from everyroll.engine import wording
from everyroll.engine.names import find, near_miss, whole_names
from everyroll.errors import EveryrollError
from everyroll.exchange.importing.cells import Cell, Typed, trimmed
from everyroll.exchange.importing.drafts import Keys
from everyroll.exchange.importing.reading import Difference
from everyroll.games.open_legend.importers import typed_feats, typed_gear
from everyroll.games.open_legend.importers.foundry_items import defense_named
from everyroll.games.open_legend.rules.character.build import Build
from everyroll.games.open_legend.rules.content.attributes import ATTRIBUTES
from everyroll.games.open_legend.rules.content.catalog import ACTIONS, Catalog
from everyroll.games.open_legend.rules.content.items import RANGES
from everyroll.games.open_legend.rules.creation import prerequisites
from everyroll.games.open_legend.rules.game import OpenLegend
from everyroll.games.open_legend.rules.rolls.preferred import plan_boon, plan_preferred_attack


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{pattern})(?!\w)", re.IGNORECASE)


_ATTRIBUTE = _words("|".join(ATTRIBUTES))
_VERSUS = _words(r"(?:vs?\.?|versus|against) ?(guard|toughness|tough|resolve|evasion)")
_ADVANTAGE = _words(r"(dis)?adv(?:antage)?\.?(?: ?\+?(\d{1,2}))?")
_CONDITIONAL = re.compile(r" (?:if|when|while|against|on|for|unless|vs)\b", re.IGNORECASE)
_AREA = _words(
    r"(\d{1,3}) ?(?:['’\u2032]|-? ?f(?:oo|ee)?t\.?)? ?(cube|cone|line)|(?:cube|cone|line):\d+"
)
_TARGETS = _words(r"(\d{1,2}) targets")
_POWER = _words(r"(?:pl|power level):? ?(?:\d ?[-–] ?)?(\d)")
_RANGE = _words(r"range:? (\d{1,4})['’]?|(\d{1,4}) ?(?:['’]|ft\.?) range|ranged")
_INFLICTS = _words(r"(?:inflict(?:s|ing)?|causes?|bane):? (?:the )?([a-z]+(?: [a-z]+)?)")
_INVOKES = _words(r"(?:invokes?|boon|up to):? (?:the )?([a-z]+(?: [a-z]+)?)")
_DAMAGING = _words(r"damaging|(?<!persistent )damage|triggers?")
# What says nothing that the roll itself does not.
_NEEDLESS = _words(
    r"\d?d\d+|w/|with|at|via|damaging|attack|melee|bane|boon|inflicts?|invokes?|no roll|up to"
    r"|auto-success|boon focus|for|vs\.? (?:cr )?\d+(?: ?[-–] ?\d+)?|\d+"
)
_RECOGNISED = (_VERSUS, _ADVANTAGE, _AREA, _TARGETS, _POWER, _RANGE, _ATTRIBUTE)
_PHYSICAL = ("Agility", "Might")


@dataclass(slots=True)
class _Action:
    written: str
    name: str
    detail: str
    # The list that it stands in: actions, banes or boons.
    under: str
    special: str = ""


def is_roll(text: str) -> bool:
    """A short line such as `Bite: Might vs Guard`."""
    versus = _VERSUS.search(text)
    before = text[: versus.start()] if versus else ""
    return bool(_ATTRIBUTE.search(before)) and len(re.sub(r"\(.*?\)", "", before).split()) < 8


def add(typed: Typed) -> None:
    game = typed.reading.rules.of(OpenLegend)
    cells = [c for c in typed.cells if c.taken and c.key in ("actions", "banes", "boons")]
    actions = [action for cell in cells for action in _actions(cell)]
    if typed.source != "export":
        _arm_specialists(typed, game.catalog)
    for action in actions:
        build = game.sheet(typed.fitted()).build
        if typed.source == "export":
            _part_from_its_special(action, build)
        if keys := _boon(action, build):
            _add("boons", keys, action, typed)
        elif keys := _attack(action, build, typed):
            _add("attacks", keys, action, typed)
        else:
            typed.draft.note(f"action: {action.written}", "It names no attack, bane or boon.")
    if not actions and typed.source == "list":
        # A weapon that the catalog lacks is all that a list says of how its monster fights.
        own = (item for item in typed.fitted().wielding + typed.fitted().items if item.attributes)
        if "attacks" not in typed.draft.keys:
            typed.draft.add("attacks", *({"name": w.name, "using": w.name} for w in own))


def _actions(cell: Cell) -> Iterator[_Action]:
    explained = re.match(r"[^,;\n]*?(: | [-–—] )[^:;\n]*$", cell.text)
    if cell.entry or (explained and not _VERSUS.search(cell.text)):
        texts = [cell.text]
    elif len(rolls := _VERSUS.findall(cell.text)) == 1 or re.search(r"[;\n]", cell.text):
        texts = re.split(r"[;\n]", cell.text) if rolls else typed_feats.entries(cell)
    else:
        texts = []
        for piece in typed_feats.entries(cell):
            if texts and rolls and not _VERSUS.search(piece):
                texts[-1] += f", {piece}"
            else:
                texts.append(piece)
    for text in filter(trimmed, map(str.strip, texts)):
        if text.lower().rstrip(".") == "none":
            continue
        name = cell.bold if cell.bold and text.startswith(cell.bold) else _name_in(text)
        detail = text[len(name) :].lstrip(" :.,-–—")
        yield _Action(text, name.rstrip(":. "), detail, cell.key)


def _name_in(text: str) -> str:
    name = re.split(r" ?[(\[:]| [-–—]+ |, |—|(?<!\bvs)(?<!\bv)\. | (?=PL ?\d)", text, maxsplit=1)[0]
    versus = _VERSUS.search(text)
    rolled = list(_ATTRIBUTE.finditer(text, 0, versus.start())) if versus else []
    return text[: min(len(name), rolled[-1].start() if rolled else len(name))].strip()


def _names(catalog: Catalog, build: Build) -> list[str]:
    timing = {word for boon in catalog.boons.values() for word in (boon.action, boon.duration)}
    gear = (each.name for each in (*build.gear, build.unarmed))
    return [*catalog.banes, *catalog.boons, *ACTIONS, *timing, *gear]


def _is_understood(text: str, build: Build) -> bool:
    text = whole_names(map(str.lower, _names(build.catalog, build))).sub("", text.lower())
    for pattern in (*_RECOGNISED, _NEEDLESS):
        text = pattern.sub("", text)
    return not any(map(str.isalpha, text))


def _part_from_its_special(action: _Action, build: Build) -> None:
    """We print the roll, then each thing that we know of it, and last its owner's own words."""

    def is_own(piece: str) -> bool:
        return piece in ATTRIBUTES or not _is_understood(piece, build)

    roll, *pieces = action.detail.split(", ")
    known = next((n for n, each in enumerate(pieces) if is_own(each)), len(pieces))
    action.detail, action.special = ", ".join([roll, *pieces[:known]]), ", ".join(pieces[known:])


def _named(text: str, known: Iterable[str]) -> list[str]:
    by_case = {name.lower(): name for name in known}
    return list(dict.fromkeys(by_case[n] for n in whole_names(by_case).findall(text.lower())))


def _after(cue: re.Pattern[str], text: str, known: Iterable[str]) -> str | None:
    """`inflict disarm` means Disarmed."""
    for found in cue.finditer(text):
        for words in (found[1], found[1].split()[0]):
            if meant := near_miss(words, known):
                return meant
    return None


def _attribute(detail: str) -> str:
    versus = re.search(r"\b(vs?|versus|against|up to)\b", detail, re.IGNORECASE)
    before = _ATTRIBUTE.findall(detail[: versus.start()]) if versus else []
    # `Logic for Agility` is a roll of Agility.
    return str([*before[-1:], *_ATTRIBUTE.findall(detail), ""][0]).title()


def _boon(action: _Action, build: Build) -> Keys | None:
    boons, detail = build.catalog.boons, action.detail
    if action.under == "banes" or _VERSUS.search(detail):
        return None
    own = near_miss(action.name, boons) if action.under == "boons" else find(action.name, boons)
    cued = re.search(r"\b(invok\w+|boon|up to|PL|CR)\b|\bvs\.? \d", detail, re.IGNORECASE)
    named = _named(detail, boons) if cued or action.under == "boons" else []
    whole = [find(piece, boons) for piece in re.split(r"[(),:]", detail)]
    if not (boon := next(filter(None, [*named, _after(_INVOKES, detail, boons), own, *whole]), "")):
        return None
    if not (own or named or any(whole)) and not cued:
        return None
    lent = [gear.name for gear in build.gear if detail.startswith(gear.name) and gear.grants]
    powers = _POWER.findall(detail) or re.findall(rf"up to {re.escape(boon)} (\d)", detail)
    keys = {"boon": boon, "using": lent[0] if lent else _attribute(detail)}
    # Beside an Aura, the power level may be that of what it carries.
    return keys | {"power": max((n for n in powers if int(n) >= boons[boon].power[0]), default=0)}


def _banes(action: _Action, catalog: Catalog) -> list[str]:
    detail, banes = action.detail, catalog.banes
    own = near_miss(action.name, banes) if action.under == "banes" else find(action.name, banes)
    pieces = (
        re.sub(r"(?i) (?:pl ?)?\d$", "", piece.strip()) for piece in re.split(r"[(),:]", detail)
    )
    alone = [found for piece in pieces if (found := find(piece, banes))]
    if alone and not re.search(r"\bdamaging\b", detail, re.IGNORECASE):
        return list(dict.fromkeys(alone))
    if action.under == "banes" or re.search(r"(^|[(\[,] ?)bane\b", detail, re.IGNORECASE):
        return [*filter(None, [own]), *_named(detail, banes)][:1]
    if _DAMAGING.search(detail) and not own:
        return []
    return list(filter(None, [_after(_INFLICTS, detail, banes) or own]))


def _attack(action: _Action, build: Build, typed: Typed) -> Keys | None:
    detail, versus = action.detail, _VERSUS.search(action.detail)
    banes, attribute = _banes(action, build.catalog), _attribute(action.detail)
    plain = _is_understood(detail, build) and len(action.name.split()) < 4
    if not banes and (action.under != "actions" or not (versus or plain)):
        return None
    if not (versus or banes) and (found := find(action.name, ATTRIBUTES)):
        attribute = found
    keys: Keys = {"bane": banes[0] if banes else None, "attribute": attribute}
    if banes[1:]:
        action.special = ", ".join(filter(None, [f"With {', '.join(banes[1:])}", action.special]))
    if not banes and versus and (defense := defense_named(versus[1])) != "guard":
        keys["vs"] = defense
    if area := _AREA.search(detail):
        shape, feet = (area[2] or "").lower(), int(area[1] or 0)
        size = max(feet // 10, 1) if shape == "line" else feet
        keys["area"] = f"{shape}:{size}" if shape else area[0]
    if targets := _TARGETS.search(detail):
        keys["targets"] = targets[1]
    return keys | {"using": _weapon(action, keys, build, typed)}


def _weapon(action: _Action, keys: Keys, build: Build, typed: Typed) -> str:
    """What it is made with. A weapon that only the action names is added to their gear."""
    attribute = keys["attribute"]
    fit = [
        gear
        for gear in build.gear
        if attribute in (*gear.attributes, *gear.grants) or (gear.attributes and not attribute)
    ]
    text = f"{action.detail}, {action.name}"
    for gear in fit:
        if _named(text, [gear.name, gear.name.removesuffix("s"), gear.like or gear.name]):
            return gear.name
    if typed.source == "export" and keys["bane"] and build.unarmed.name not in action.detail:
        return str(attribute) if attribute in _PHYSICAL else ""
    if typed.source == "export" or keys["bane"] or attribute not in (*_PHYSICAL, ""):
        return ""
    for gear in fit:
        if _named(action.name, gear.name.split()[-1:]):
            return gear.name
    ranged = _RANGE.search(action.detail)
    like = typed_gear.known_as(action.name, build.catalog)
    entry = build.catalog.items[like] if like else None
    if (
        entry
        and entry.attributes
        and attribute in (*entry.attributes, "")
        and (entry.range or not ranged)
    ):
        item: Keys = {"name": like}
    elif ranged and (shooting := next((gear for gear in fit if gear.range), None)):
        return shooting.name
    elif ranged or (not attribute and action.name):
        feet = int(ranged[1] or ranged[2] or RANGES["short ranged"]) if ranged else 0
        item = typed_gear.own_weapon(action.name or "Ranged attack", feet)
    else:
        return ""
    if not find(item["name"], (gear.name for gear in build.gear)):
        typed.draft.add("items" if build.wielded else "wielding", item)
    return str(item["name"])


def _arm_specialists(typed: Typed, catalog: Catalog) -> None:
    """`Attack Specialization (Bite)` says that it has a bite."""
    build = typed.reading.rules.of(OpenLegend).sheet(typed.fitted()).build
    for feat in build.character.feats:
        chooses = catalog.feats[feat.name].choice in ("attack", "weapon")
        if chooses and feat.choice and prerequisites.choice_fault(feat, build):
            like = typed_gear.known_as(feat.choice, catalog, loosely=True)
            item = (
                {"name": feat.choice, "like": like} if like else typed_gear.own_weapon(feat.choice)
            )
            typed.draft.add("items" if build.wielded else "wielding", item)
            build = typed.reading.rules.of(OpenLegend).sheet(typed.fitted()).build


def _add(key: str, keys: Keys, action: _Action, typed: Typed) -> None:
    """The advantage that is printed is the whole of it, so only what our rules lack is added."""
    game, draft = typed.reading.rules.of(OpenLegend), typed.draft
    build = game.sheet(before := typed.fitted()).build
    printed = [
        int(found[2] or 1) * (-1 if found[1] else 1)
        for found in _ADVANTAGE.finditer(action.detail)
        if not _CONDITIONAL.match(action.detail, found.end())
        and (
            found[2] or not re.search(r"\w $", action.detail[: found.start()].replace("with ", ""))
        )
    ]
    if typed.source != "export" and not _is_understood(action.detail, build):
        action.special = action.detail
    if key == "boons" and (_AREA.search(action.detail) or keys["boon"] == "Aura"):
        action.special = action.special or action.detail * (typed.source != "export")
    keys |= {"name": action.name, "special": action.special}
    draft.add(key, keys := {name: value for name, value in keys.items() if value})
    character = typed.fitted()
    made = getattr(character, key)
    if len(made) == len(getattr(before, key)) or not (printed or typed.source == "export"):
        return
    wanted, ours = printed[0] if printed else 0, 0
    with suppress(EveryrollError):
        planner = plan_boon if key == "boons" else plan_preferred_attack
        plan = planner(game.sheet(character).build, replace(made[-1], advantage=0))
        ours = wanted if plan.certain else plan.dice.advantage.total
    if wanted != ours:
        draft.keys[key] = draft.keys[key][:-1]
        draft.add(key, keys | {"advantage": max(min(wanted - ours, 20), -20)})
        theirs, here = wording.advantage(wanted), wording.advantage(ours)
        typed.reading.differences.append(
            Difference(draft.name, made[-1].name, theirs, here, "file")
        )
