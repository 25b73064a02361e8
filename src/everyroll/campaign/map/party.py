"""Moving the whole party's tokens at once."""

from dataclasses import dataclass
from typing import Literal

from everyroll.campaign.commands import Command, Play
from everyroll.campaign.map.drawing import SetFog
from everyroll.campaign.map.events import map_up
from everyroll.engine.grid.events import map_of, moved
from everyroll.engine.grid.map_rules import room_on
from everyroll.engine.grid.squares import Square, Token, name_of
from everyroll.errors import NotAllowed


@dataclass(frozen=True, slots=True)
class MoveParty(Command):
    """Puts the party and its allies round a square, at no cost. With `reveal`, the fog lifts from
    the room that the square is in.
    """

    to: str
    reveal: bool = False
    type: Literal["move-party"] = "move-party"

    def carry_out(self, play: Play) -> None:
        fight = play.state.fight or play.state.calm()
        battle_map = map_of(fight)
        near = battle_map.floor.square(self.to)
        if battle_map.grid.solid(near):
            raise NotAllowed(f"There is no room to stand at {name_of(near)}.")
        # A rider shares a square with their mount, and they arrive together.
        together: dict[Square, dict[str, Token]] = {}
        others = []
        for name, token in battle_map.tokens.items():
            each = fight.combatants.get(name)
            if each and each.side == "party" and not each.out:
                together.setdefault(token.at, {})[name] = token
            else:
                others.append(token)
        if not together:
            raise NotAllowed("No one of the party is on the map.")
        if self.reveal and battle_map.is_covered(near):
            SetFog(False, room=self.to).carry_out(play)
        for tokens in together.values():
            size = max(token.size for token in tokens.values())
            if not (found := room_on(map_up(play.state), near, size, others)):
                raise NotAllowed(f"There is no room for {next(iter(tokens))} on the map.")
            others.append(found)
            play.emit(*(moved(n, t.moved(found.at), "is moved") for n, t in tokens.items()))
