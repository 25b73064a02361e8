"""What a game provides so that its foes can act as a group, and its fights can have hazards."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar

from everyroll.engine.actions import Action
from everyroll.engine.characters import Character
from everyroll.engine.events import AnyFight, FightEvent
from everyroll.engine.fight import Hazard


class Fighting(ABC):
    # What an attack's `modifier` is called, and the most that it can be either way.
    modifier: ClassVar[tuple[str, int]]
    has_surprise: ClassVar[bool] = False

    @abstractmethod
    def weapons(self, scene: Any, name: str) -> list[str]:
        """What they can attack with, the usual one first, and then their sheet's named attacks."""

    def banes(self, scene: Any, name: str) -> list[str]:
        """What they can inflict in place of damage."""
        return []

    @abstractmethod
    def attack(
        self, scene: Any, name: str, target: str, using: str, modifier: int, bane: str = ""
    ) -> Action[Any]:
        """A `bane` is inflicted by the best means, whatever they are `using`."""

    @abstractmethod
    def reopened(self, fight: AnyFight, choice: Any) -> FightEvent | None:
        """Opens again a choice that was put aside, under a key that is free. None drops it."""

    @abstractmethod
    def hazard(self, name: str, hazard: Hazard) -> tuple[Character, Hazard]:
        """The character that stands for it, and the hazard as checked."""

    @abstractmethod
    def hazard_attack(self, name: str, targets: Sequence[str]) -> Action[Any]: ...
