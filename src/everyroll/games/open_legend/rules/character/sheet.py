"""The numbers on an Open Legend sheet, each with its parts."""

from dataclasses import dataclass, field
from typing import Literal

from everyroll.engine.characters import Health
from everyroll.engine.modifiers import Breakdown, Part
from everyroll.engine.names import listed
from everyroll.engine.problems import Problem
from everyroll.games.open_legend.rules.character import bonds, numbers
from everyroll.games.open_legend.rules.character.build import Build
from everyroll.games.open_legend.rules.character.conditions import DEAD
from everyroll.games.open_legend.rules.character.written import (
    DAMAGE_LEVEL,
    Character,
    Feat,
    Stated,
)
from everyroll.games.open_legend.rules.content import feats
from everyroll.games.open_legend.rules.content.attributes import DEFENSES, Defense
from everyroll.games.open_legend.rules.content.catalog import Catalog
from everyroll.games.open_legend.rules.creation import legality
from everyroll.games.open_legend.rules.creation.budgets import (
    Budget,
    attribute_points,
    feat_points,
)


@dataclass(frozen=True, slots=True)
class Initiative:
    """An Agility roll."""

    score: Part
    advantage: Breakdown


@dataclass(frozen=True, slots=True)
class FeatLine:
    """A feat that is `applied` has a rule in the engine. `caveat` says where it does nothing."""

    title: str
    applied: bool
    caveat: str = ""


@dataclass(frozen=True, kw_only=True)
class Sheet:
    """Of the form that the character is in."""

    game: Literal["open-legend"] = "open-legend"
    name: str
    level: int
    hit_points: Breakdown
    guard: Breakdown
    toughness: Breakdown
    resolve: Breakdown
    speed: Breakdown
    initiative: Initiative
    wealth: Breakdown
    formulas: dict[Stated, Breakdown] = field(repr=False)
    character: Character = field(repr=False)
    build: Build = field(repr=False)

    def defense(self, name: Defense) -> Breakdown:
        return {"guard": self.guard, "toughness": self.toughness, "resolve": self.resolve}[name]

    @property
    def numbers(self) -> dict[str, Breakdown]:
        defenses = {str(name): self.defense(name) for name in DEFENSES}
        return {
            "hit_points": self.hit_points,
            **defenses,
            "speed": self.speed,
            "wealth": self.wealth,
        }

    @property
    def attribute_points(self) -> Budget:
        return attribute_points(self.build.character)

    @property
    def feat_points(self) -> Budget:
        return feat_points(self.build.character, self.build.catalog)

    @property
    def feats(self) -> tuple[FeatLine, ...]:
        catalog = self.build.catalog
        return tuple(
            FeatLine(
                feats.title(feat, catalog), feats.is_applied(feat, catalog), self._caveat(feat)
            )
            for feat in self.build.character.feats
        )

    def _caveat(self, feat: Feat) -> str:
        if self.build.character.bond and feat.name in bonds.FEATS:
            return "A companion or a form cannot use it."
        if not (stats := numbers.passed_over(self.build, feats.title(feat, self.build.catalog))):
            return ""
        names = listed(
            stat.title() if stat in DEFENSES else stat.replace("_", " ") for stat in stats
        )
        which = "are" if stats[1:] else "is"
        return f"It adds nothing to {names}, which {which} given outright."

    @property
    def movement(self) -> list[str]:
        """The other ways in which they go: at their full speed, unless a number is given."""
        ways = [way for way in ("climbing", "flying", "swimming") if self.build.bonus(way)]
        speeds = [part.amount for part in self.build.parts("flying_speed")]
        slowed = self.build.because("halved_speed")
        return ways + [f"flying {numbers.halved(feet) if slowed else feet}" for feet in speeds]

    @property
    def effects(self) -> tuple[str, ...]:
        """All that lies on them, with how it is going."""
        borne = dict.fromkeys((*self.character.conditions, *self.build.conditions))
        told = (each.told(each in self.build.conditions) for each in borne if each.name != DEAD)
        return (*["In a trance"] * self.build.character.trance, *told)

    @property
    def helpless(self) -> bool:
        return self.health.down or bool(self.build.because("helpless"))

    @property
    def problems(self) -> tuple[Problem, ...]:
        return tuple(legality.problems(self.character, self.build.catalog))

    @property
    def health(self) -> Health:
        return self.health_at(self.character.damage)

    def health_at(self, damage: int) -> Health:
        memo = self.build.memo
        return memo.get(damage) or memo.keep(damage, self._health_at(damage))

    def _health_at(self, damage: int) -> Health:
        lethal = min(self.character.lethal_damage, self.hit_points.total)
        full = self.hit_points.plus(Part("Lethal damage", -lethal))
        left = full.total - damage
        if self.build.condition(DEAD):
            return Health(full, max(left, 0), "dead", down=True)
        mount, level = self.character.mount, self.build.condition(DAMAGE_LEVEL)
        if mount and level and level.tally >= mount.damage_threshold:
            return Health(full, max(left, 0), "disabled", down=True)
        if left <= 0 and self.build.character.trance and self.build.tier("Deathless Trance"):
            return Health(full, left, "deathless", down=False)
        left = max(left, 0)
        return Health(full, left, "healthy" if left else "unconscious", down=not left)


def derive(character: Character, catalog: Catalog) -> Sheet:
    build = Build.of(bonds.in_form(character), catalog)
    formulas = numbers.formulas(build)
    final = {
        stat: numbers.affected(stat, numbers.lasting(build, stat, value), build)
        for stat, value in formulas.items()
    }
    return Sheet(
        name=character.name,
        level=build.level,
        hit_points=final["hit_points"],
        guard=final["guard"],
        toughness=final["toughness"],
        resolve=final["resolve"],
        speed=final["speed"],
        initiative=Initiative(build.score("Agility"), final["initiative"]),
        wealth=numbers.wealth(build),
        formulas=formulas,
        character=character,
        build=build,
    )
