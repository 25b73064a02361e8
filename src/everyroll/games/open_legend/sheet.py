"""The numbers on an Open Legend sheet, each with its parts."""

from dataclasses import dataclass, field
from typing import Literal

from everyroll.core.game import Health
from everyroll.core.modifiers import Breakdown, Part
from everyroll.core.problems import Problem
from everyroll.games.open_legend import feats
from everyroll.games.open_legend.attributes import DEFENSES, Defense, level_at
from everyroll.games.open_legend.build import Build
from everyroll.games.open_legend.catalog import Catalog
from everyroll.games.open_legend.character import Character, Stated
from everyroll.games.open_legend.equipment import quickness
from everyroll.games.open_legend.legality import Budget, attribute_points, feat_points, problems


@dataclass(frozen=True, slots=True)
class Initiative:
    """An Agility roll."""

    score: Part
    advantage: Breakdown


@dataclass(frozen=True, slots=True)
class FeatLine:
    title: str
    applied: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Sheet:
    game: Literal["open-legend"] = "open-legend"
    name: str
    level: int
    hit_points: Breakdown
    guard: Breakdown
    toughness: Breakdown
    resolve: Breakdown
    speed: Breakdown
    initiative: Initiative
    attribute_points: Budget
    feat_points: Budget
    feats: tuple[FeatLine, ...]
    problems: tuple[Problem, ...]
    build: Build = field(repr=False)

    def defense(self, name: Defense) -> Breakdown:
        return {"guard": self.guard, "toughness": self.toughness, "resolve": self.resolve}[name]

    @property
    def numbers(self) -> dict[str, Breakdown]:
        defenses = {str(name): self.defense(name) for name in DEFENSES}
        return {"hit_points": self.hit_points, **defenses, "speed": self.speed}

    @property
    def health(self) -> Health:
        return self.health_at(self.build.character.damage)

    def health_at(self, damage: int) -> Health:
        left = max(self.hit_points.total - damage, 0)
        return Health(self.hit_points, left, "healthy" if left else "unconscious", down=not left)


def derive(character: Character, catalog: Catalog) -> Sheet:
    build = Build.of(character, catalog)

    def unless_stated(stat: Stated, worked_out: Breakdown) -> Breakdown:
        if stat in character.stated:
            return Breakdown.of(Part("Stated in the file", character.stated[stat]))
        return worked_out

    return Sheet(
        name=character.name,
        level=level_at(character.xp),
        hit_points=unless_stated("hit_points", _hit_points(build)),
        guard=unless_stated("guard", _defense(build, "guard", *_armor(build))),
        toughness=unless_stated("toughness", _defense(build, "toughness")),
        resolve=unless_stated("resolve", _defense(build, "resolve")),
        speed=_speed(build),
        initiative=Initiative(
            build.score("Agility"),
            Breakdown().plus(*quickness(build.wielded), *build.parts("initiative")),
        ),
        attribute_points=attribute_points(character),
        feat_points=feat_points(character, catalog),
        feats=tuple(
            FeatLine(feats.title(feat, catalog), feats.is_applied(feat, catalog))
            for feat in character.feats
        ),
        problems=tuple(problems(build, catalog)),
        build=build,
    )


def _hit_points(build: Build) -> Breakdown:
    scores = map(build.score, ("Fortitude", "Presence", "Will"))
    doubled = (Part(f"2 × {score.source} {score.amount}", 2 * score.amount) for score in scores)
    points = Breakdown.of(Part("Base", 10), *doubled).plus(*build.parts("hit_points"))
    if build.character.kind == "minion":
        return points.made(points.total // 4, "A minion has a quarter")
    return points


def _defense(build: Build, name: Defense, *armor: Part) -> Breakdown:
    scores = map(build.score, DEFENSES[name])
    return Breakdown.of(Part("Base", 10), *scores, *armor).plus(*build.parts(name))


def _armor(build: Build) -> list[Part]:
    parts = []
    if build.armor and (worn := build.character.armor):
        if build.armored:
            parts.append(Part(worn.name, build.armor.bonus))
        else:
            parts.append(Part(f"{worn.name} (needs Fortitude {build.armor_fortitude})", 0))
    if build.shield:
        parts.append(Part(f"{build.shield.name} is Defensive", 1))
    return parts


def _speed(build: Build) -> Breakdown:
    speed = Breakdown.of(Part("Base", 30)).plus(*build.parts("speed"))
    if build.armor and (worn := build.character.armor):
        penalty = max(build.armor.speed_penalty - build.bonus("armor_speed"), 0)
        speed = speed.plus(Part(worn.name, -penalty))
    if build.heavy_items and build.heavy_items >= build.score("Might").amount:
        return speed.made(speed.total // 2, "Halved by a full load of heavy items")
    return speed
