"""How much a spell or a critical hit does: dice, a share of the spell's Power, or both."""

import re
from functools import lru_cache

from everyroll.core.names import quoted
from everyroll.dice import notation
from everyroll.dice.expression import Expression, pools
from everyroll.errors import InvalidInput
from everyroll.games.world_tree.dice import read_term

MOST_DICE, MOST_SIDES, LONGEST = 50, 100, 60
_POWER = re.compile(r"\bpower\b", re.IGNORECASE)
_LIKE = "An amount is like 4, 2d6 + 1 or power / 5"


@lru_cache(maxsize=4096)
def amount(text: str, power: int = 0) -> Expression:
    # A penalty is the same share as a bonus, though division rounds down.
    text = re.sub(r"^ *[-−]([^-−+]*)$", r"-(\1)", text)
    filled = _POWER.sub(f"({max(power, 0)})", text)
    return notation.parse(filled, {"s": lambda scanner, count: read_term(scanner, count, 0)})


def checked(text: str, *, with_power: bool = True) -> str:
    """Refuses what could not be worked out at every Power, or would be slow to give odds for."""
    text = " ".join(text.split())
    if not text:
        return text
    if len(text) > LONGEST:
        raise InvalidInput(f"An amount has at most {LONGEST} characters, not {len(text)}.")
    if _POWER.search(text) and not with_power:
        raise InvalidInput(f"Only a spell has a Power, so this cannot be {quoted(text)}.")
    try:
        dice = pools(amount(text))
    except InvalidInput:
        raise InvalidInput(f"{_LIKE}, not {quoted(text)}.") from None
    if re.search(r"[/÷](?! ?[1-9][0-9]*( ?[-−+*×/÷)]|$))|[0-9]{5}|[*×].*[*×]|#", text):
        raise InvalidInput(
            f"{_LIKE}. It multiplies once at most, divides only by a number, "
            f"and has no number past 9999. {quoted(text)} will not do."
        )
    if sum(pool.count for pool in dice) > MOST_DICE or any(p.sides > MOST_SIDES for p in dice):
        raise InvalidInput(f"An amount has at most {MOST_DICE} dice, of up to {MOST_SIDES} sides.")
    return text
