"""The labels of a stat block, and the numbers that follow them in a line."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from everyroll.content.rules import Rules
from everyroll.engine.names import fold
from everyroll.exchange.importing.cells import Cell, trimmed
from everyroll.exchange.provider import GameImporters, with_spreadsheets

# Headings over numbers that each have a label of their own.
GROUP = "group"
_GROUPS = "attributes|attribute scores|defenses|defences|stats|statistics|scores|primary|secondary"
_GROUPS += "|primary attributes|secondary attributes|primary attribute|secondary attribute"
_GROUPS += "|physical|mental|social|extraordinary|supernatural|stat block|combat"
_PROSE = "strategy|tactics|notes|note|lore|background|appearance|behavior|behaviour|special|loot"
_PROSE += "|abilities|special abilities|traits|languages|senses|habitat|history|personality"
_SHARED = {"name": ("name", "creature", "monster"), "description": ("description",)}
_SHARED |= {"player": ("player",), "role": ("role",), GROUP: tuple(_GROUPS.split("|"))}
# `G/T/R 18/20/12`, and a list that is all like `MIG 8 FOR 6`. Elsewhere, "for 6" is no score.
_INITIALS = re.compile(r"\b([A-Za-z]+(?:/[A-Za-z]+){2,8}) ?[:=]? ?(\d+(?: ?/ ?\d+){2,8})\b")
_CUT_SHORT = re.compile(r"(?:^|(?<=: ))(?:[A-Za-z]{3,4}[.:]? ?\d\d?\b(?: \(\w+\))?[ ,;|/]*){2,}$")
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")


@dataclass(frozen=True)
class Labels:
    """From each label as it is written to its key, and for a score, to its name under that key."""

    numbers: Mapping[str, tuple[str, str]]
    # Of lists and texts. One whose key is empty heads a note.
    sections: Mapping[str, str]
    # What a line under a creature's name may start with.
    subtitles: tuple[str, ...]

    @classmethod
    def of(cls, rules: Rules, *games: str) -> "Labels":
        numbers: dict[str, tuple[str, str]] = {}
        sections, subtitles = dict.fromkeys(map(fold, _PROSE.split("|")), ""), list[str]()
        for game in games or with_spreadsheets(rules):
            importers = GameImporters.of(rules, game)
            for key, names in importers.scores(rules.games[game]).items():
                numbers |= {name.lower(): (key, name) for name in names}
            numbers |= {short: ("attributes", n) for short, n in importers.short_names.items()}
            numbers |= {w: (key, "") for key, each in importers.number_labels.items() for w in each}
            for key, words in {**_SHARED, **importers.list_labels}.items():
                sections |= dict.fromkeys(map(fold, words), key)
            subtitles += importers.subtitle_words
        return cls(numbers, sections, tuple(subtitles))

    @cached_property
    def _by_fold(self) -> dict[str, tuple[str, str]]:
        return {fold(word): meant for word, meant in self.numbers.items()}

    def number(self, label: str) -> tuple[str, str] | None:
        return self._by_fold.get(fold(label.rstrip(": ")))

    def section(self, label: str) -> str | None:
        return self.sections.get(fold(label.rstrip(": ")))

    @cached_property
    def any_number(self) -> str:
        """A pattern."""
        words = sorted(self.numbers, key=len, reverse=True)
        return "|".join("[ _-]?".join(map(re.escape, word.split())) for word in words)

    @cached_property
    def _labelled(self) -> re.Pattern[str]:
        parted = r"\.?(?: ?[:=] ?| [-–—] (?=\d)|[-–](?=\d)| ?(?=[-−+]?\d))"
        return re.compile(rf"(?<![\w'’])({self.any_number}){parted}", re.IGNORECASE)

    def numbers_in(self, text: str) -> tuple[str, list[Cell]]:
        """What comes before the first, and each with all that follows it up to the next."""
        text = self._label_first(text)
        # `Guard 17 (Agility 4)` gives one number.
        outside = _BRACKETED.sub(lambda found: "#" * len(found[0]), text)
        found = list(self._labelled.finditer(outside))
        ends = [each.start() for each in found[1:]] + [len(text)] * bool(found)
        cells = [
            Cell(each[1], text[each.end() : end].strip().rstrip(" ,;.|/·•-–—"), *meant)
            for each, end in zip(found, ends, strict=True)
            if (meant := self.number(each[1]))
        ]
        return trimmed(text[: found[0].start()] if found else text), cells

    def _label_first(self, text: str) -> str:
        """From `12 HP, 15 Guard`, `3rd level` and `Guard/Resolve: 15/12`."""
        text = re.sub(r"\b(\d+)(?:st|nd|rd|th)[ -](level)", r"\2 \1", text, flags=re.IGNORECASE)
        if slashed := re.fullmatch(r"\(?([a-z ]+(?:/[a-z ]+)+)\)?:? ?(\d[\d/ ]+)", text, re.I):
            return self.paired(slashed[1].split("/"), slashed[2].split("/")) or text
        text = _CUT_SHORT.sub(self._written_out, _INITIALS.sub(self._initialled, text))
        if not text[:1].isdigit():
            return text
        return re.sub(rf"(\d+['’]?) ?({self.any_number})\b", r"\2 \1", text, flags=re.IGNORECASE)

    def _begun(self, short: str) -> str:
        """The label that begins so, if all that do mean one thing."""
        found = {meant: w for w, meant in self.numbers.items() if w.startswith(short.lower())}
        return next(iter(found.values())) if len(found) == 1 and not self.number(short) else short

    def _initialled(self, found: re.Match[str]) -> str:
        return self.paired(map(self._begun, found[1].split("/")), found[2].split("/")) or found[0]

    def _written_out(self, found: re.Match[str]) -> str:
        return re.sub(r"\b[A-Za-z]{3,4}\b", lambda word: self._begun(word[0]), found[0])

    def paired(self, labels: Iterable[str], values: Iterable[str]) -> str:
        """Empty, unless there is a value for each label."""
        labels, values = list(labels), list(values)
        if len(labels) != len(values) or not all(map(self.number, labels)):
            return ""
        return ", ".join(f"{a.strip()}: {b.strip()}" for a, b in zip(labels, values, strict=True))
