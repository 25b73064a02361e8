"""How the GM has filed a character. It is kept beside the member, which players may be sent."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from everyroll.engine.fight import Role, Side

Where: TypeAlias = Literal["scene", "elsewhere", "archive"]

# More than so many are too many to take in at a glance.
CROWD = 12
SIDES: dict[Role, Side] = {"party": "party", "ally": "party", "neutral": "foes", "foe": "foes"}


@dataclass(frozen=True, slots=True)
class Listing:
    """With no `role`, they are plainly of their side: one of the party, or a foe."""

    role: Literal["", "ally", "neutral"] = ""
    tags: tuple[str, ...] = ()
    where: Where = "scene"

    def role_on(self, side: Side) -> Role:
        return self.role or ("party" if side == "party" else "foe")


UNFILED = Listing()
