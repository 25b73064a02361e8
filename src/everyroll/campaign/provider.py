"""What a game provides so that a campaign can hold it."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from everyroll.campaign.commands import Play
from everyroll.campaign.events import Event
from everyroll.campaign.fights.fighting import Fighting
from everyroll.campaign.gm.recounting import DamageRecount, Recount
from everyroll.campaign.sheets.events import HealthChanged
from everyroll.campaign.state import Member, State
from everyroll.content.rules import Rules
from everyroll.engine.characters import Character
from everyroll.engine.fight import Side
from everyroll.engine.game import wound
from everyroll.engine.installed import Provider
from everyroll.engine.modifiers import Breakdown
from everyroll.engine.secrecy import Secrecy
from everyroll.engine.turns import ChangeHealth
from everyroll.errors import NotAllowed


@dataclass(frozen=True, slots=True)
class StandingOrder:
    """`options` are its values with their labels. The first is empty, and means to be asked."""

    label: str
    options: Mapping[str, str]


@dataclass(frozen=True, slots=True)
class Holdings:
    """What a recap counts: all the `experience` that they have earned, and their gear by name."""

    experience: int = 0
    things: Counter[str] = field(default_factory=Counter)


class GameCampaign(Provider):
    part = "campaign"

    # The modules and folders, within its package, that declare its orders and its events.
    declared: ClassVar[tuple[str, ...]]
    # Its own class, or union of classes, for each slot: character, choice, ledger, pack and item.
    stored: ClassVar[dict[str, Any]]
    secrecy: ClassVar[Secrecy]
    recount: ClassVar[type[Recount[Any]]] = DamageRecount
    standing_orders: ClassVar[Mapping[str, StandingOrder]] = {}
    fighting: ClassVar[Fighting | None] = None

    @abstractmethod
    def blank(self, name: str, hero: bool, state: State) -> Character:
        """A new character, with nothing chosen."""

    def usual_side(self, character: Any) -> Side:
        return "party"

    def usual_orders(self, character: Any) -> dict[str, str]:
        """The standing orders that the pages give a foe that has none."""
        return {}

    def reserve(self, character: Any) -> int | None:
        """What they have left to cast with, if the game counts that."""
        return None

    def numbers_in_play(self, sheet: Any, ledger: Any) -> dict[str, Breakdown]:
        """A combatant's numbers, with whatever its turn has put on them."""
        found: dict[str, Breakdown] = sheet.numbers
        return found

    def immune_defenses(self, character: Any) -> tuple[str, ...]:
        """The keys of those of its numbers that no attack can beat."""
        return ()

    def change_health_aside(self, play: Play, member: Member, action: ChangeHealth) -> None:
        """For someone who is not in the fight that is going on."""
        if action.type == "heal" and not member.character.damage:
            raise NotAllowed(f"{member.character.name} is not hurt.")
        change = action.amount if action.type == "damage" else -action.amount
        play.emit(HealthChanged(member.id, wound(play.rules.sheet(member.character), change)))

    def left_behind(self, state: State, rules: Rules) -> Sequence[Event]:
        """What follows the end of the fight that is going on."""
        return ()

    def holdings(self, character: Any) -> Holdings:
        return Holdings()

    def awarded(self, character: Any) -> dict[str, int]:
        """By their labels, the numbers on a sheet that are the GM's to give."""
        return {}

    def between_evenings(self, play: Play) -> None:
        """What follows the end of an evening."""

    def apart_from_packs(self, character: Any, rules: Rules) -> Character:
        """As it must be written to mean the same once these rules' packs have changed."""
        found: Character = character
        return found

    def check_kept(self, character: Any, before: Rules, after: Rules) -> None:
        """Raises `InvalidInput` if it reads under the new packs, yet has lost something."""

    def check_packs(self, state: State, rules: Rules) -> None:
        """Raises `NotAllowed` if the new packs break anything but a character."""


def would_break(user: str, error: Exception) -> NotAllowed:
    cause = str(error).partition(". ")[0].rstrip(".")
    return NotAllowed(f"That would break {user}: {cause}. Nothing was changed.")
