"""The numbers on a World Tree sheet, each with its parts."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from everyroll.core.game import Health
from everyroll.core.modifiers import Breakdown, Part
from everyroll.core.names import find, fold, nearest
from everyroll.core.problems import Problem
from everyroll.games.world_tree.character import RULE_SKILLS, Character, Weapon
from everyroll.games.world_tree.settings import Settings

# Those who are down keep Badly Hurt's Trouble.
_WOUND_TROUBLE = {"healthy": 0, "hurt": 3, "badly hurt": 6, "incapacitated": 6, "dying": 6}


@dataclass(frozen=True, slots=True, kw_only=True)
class Sheet:
    game: Literal["world-tree"] = "world-tree"
    name: str
    life: Breakdown
    dying_at: Breakdown
    defense_base: Breakdown
    soak: Breakdown
    attack_base: dict[str, Breakdown]
    problems: tuple[Problem, ...]
    character: Character = field(repr=False)
    settings: Settings = field(repr=False)

    @property
    def numbers(self) -> dict[str, Breakdown]:
        return {
            "life": self.life,
            "trouble": self.trouble,
            "defense_base": self.defense_base,
            "soak": self.soak,
        }

    @property
    def health(self) -> Health:
        return self.health_at(self.character.damage)

    @property
    def effects(self) -> tuple[str, ...]:
        return ()

    @property
    def condition(self) -> str:
        return self.health.condition

    @property
    def trouble(self) -> Breakdown:
        wounds = Part(self.condition.title(), _WOUND_TROUBLE[self.condition])
        return Breakdown().plus(wounds, Part("Other Trouble", self.character.trouble))

    def health_at(self, damage: int) -> Health:
        full = self.life.total
        left = full - damage
        if left <= 0:
            condition = "dying" if left <= self.dying_at.total else "incapacitated"
        elif left <= full * self.settings.badly_hurt:
            condition = "badly hurt"
        else:
            condition = "hurt" if left <= full * self.settings.hurt else "healthy"
        return Health(self.life, left, condition, down=left <= 0)


def derive(character: Character, settings: Settings) -> Sheet:
    life_base = character.skill("Life Base")
    life = Breakdown.of(
        *(
            Part(f"3 × {part.source} {part.amount}", 3 * part.amount)
            for part in (character.attribute("Stamina"), life_base)
        )
    )
    reserves = (character.attribute("Will"), life_base)
    dodging = Breakdown.of(character.attribute("Agility"), character.skill("Dodge"))
    return Sheet(
        name=character.name,
        life=life,
        dying_at=Breakdown.of(*(Part(part.source, -part.amount) for part in reserves)),
        defense_base=dodging.plus(*(Part(armor.name, armor.defense) for armor in character.armor)),
        soak=Breakdown.of(*(Part(armor.name, armor.soak) for armor in character.armor)),
        attack_base={weapon.name: _attack_base(character, weapon) for weapon in character.weapons},
        problems=tuple(_problems(character, life.total)),
        character=character,
        settings=settings,
    )


def _attack_base(character: Character, weapon: Weapon) -> Breakdown:
    skill = [character.skill(weapon.skill)] if weapon.skill else []
    base = Breakdown.of(character.attribute("Dexterity"), *skill)
    return base.plus(Part(weapon.name, weapon.attack))


def _problems(character: Character, life: int) -> Iterator[Problem]:
    if life <= 0:
        yield Problem("life", f"Full Life is {life}. Give Stamina or the skill Life Base a score.")
    # Any name is a skill, so a slip of the finger would otherwise count as 0 in silence.
    wanted = dict.fromkeys([*RULE_SKILLS, *(w.skill for w in character.weapons if w.skill)])
    unread = [skill for skill in character.skills if not find(skill, wanted)]
    for name in wanted:
        if find(name, character.skills):
            continue
        longer = (
            s for s in unread if fold(name).startswith(fold(s)) or fold(s).startswith(fold(name))
        )
        if close := nearest(name, unread, 0.8) or next(longer, None):
            yield Problem("skill-name", f"{name} counts as 0. Is {close} meant to be the same?")
