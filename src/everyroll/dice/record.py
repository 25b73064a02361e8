"""What was thrown, laid out for a person to check and for the log to keep."""

from dataclasses import dataclass

from everyroll.dice.tray import Tray


@dataclass(frozen=True, slots=True)
class Face:
    value: int
    kept: bool = True
    exploded: bool = False

    def __str__(self) -> str:
        text = f"{self.value}!" if self.exploded else str(self.value)
        return text if self.kept else f"~{text}~"


@dataclass(frozen=True, slots=True)
class Die:
    """One die of a pool: its first throw, and every throw that followed from it."""

    chain: tuple[Face, ...]
    botch_dice: tuple[int, ...] = ()

    def __str__(self) -> str:
        text = " ".join(map(str, self.chain))
        if self.botch_dice:
            text += f" (botch dice {' '.join(map(str, self.botch_dice))})"
        return text


@dataclass(frozen=True, slots=True)
class Thrown:
    """A pool as it fell."""

    notation: str
    sides: int
    dice: tuple[Die, ...]

    def __str__(self) -> str:
        return f"{self.notation} [{', '.join(map(str, self.dice))}]"


@dataclass(frozen=True, slots=True)
class Record:
    """A whole roll: its pools, with the arithmetic between them as text."""

    total: int
    botch: int
    parts: tuple[Thrown | str, ...]
    real: bool = False

    def __str__(self) -> str:
        botch = f", botch {self.botch}" if self.botch else ""
        return f"{''.join(map(str, self.parts))} = {self.total}{botch}"


def lay_out(tray: Tray) -> Thrown:
    count = tray.pool.count
    exploded = {cause for cause, why in tray.causes.values() if why in ("explosion", "compound")}
    chains: list[list[Face]] = [[] for _ in range(count)]
    botch_dice: list[list[int]] = [[] for _ in range(count)]
    origins: list[int] = []
    kept: list[bool] = []
    for place, face in enumerate(tray.faces):
        cause, why = tray.causes.get(place, (place, "first"))
        origins.append(place if place < count else origins[cause])
        kept.append(kept[cause] if why == "compound" else place in tray.live)
        if why == "botch":
            botch_dice[origins[place]].append(face)
        else:
            chains[origins[place]].append(Face(face, kept[place], place in exploded))
    dice = (Die(tuple(c), tuple(b)) for c, b in zip(chains, botch_dice, strict=True))
    return Thrown(str(tray.pool), tray.pool.sides, tuple(dice))
