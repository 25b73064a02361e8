"""Plays a fight to its end: the tactics choose each command, and the table's rules decide it."""

from dataclasses import dataclass, field

from everyroll.analysis.simulation import falls
from everyroll.analysis.simulation.luck.rolls import Rolls
from everyroll.analysis.simulation.luck.watching import Watcher
from everyroll.analysis.simulation.provider import GameTactics
from everyroll.analysis.simulation.setup import MOST_ROUNDS, Setup
from everyroll.analysis.simulation.tally import Ending, Result, Tally
from everyroll.dice.drawn import DrawnDice
from everyroll.dice.rolling import Source
from everyroll.engine.events import AnyFight, FightEvent, FightWon, Left, Wounded
from everyroll.engine.turns import Entrance
from everyroll.errors import EveryrollError

# A pack's free action could otherwise be taken for ever.
_MOST_STEPS_A_TURN = 1_000


@dataclass(slots=True)
class Transcript:
    """All that was done in one fight, and the state that it left."""

    commands: list[object] = field(default_factory=list)
    events: list[FightEvent] = field(default_factory=list)
    fight: AnyFight | None = None


class Player:
    """Plays one setup again and again, keeping what it has worked out."""

    def __init__(self, setup: Setup) -> None:
        provider = GameTactics.of(setup.rules, setup.fight.game)
        self.setup, self.game = setup, provider.rules_for(setup)
        self.tactics = provider.for_setup(setup)
        self.dice = DrawnDice(faces=provider.reads_faces(self.game.settings))
        self._watcher = Watcher(setup, provider.stakes(setup, self.tactics), self.dice)
        self._entrances = [Entrance(name) for name in setup.fight.combatants]
        self._party = {c.name for c in setup.fight.combatants.values() if c.side == "party"}

    def tally(self, seed: int, numbers: range) -> Tally:
        tally = Tally()
        for number in numbers:
            self.dice.start(seed, number)
            tally.add(number, self.play(), self._party)
        return tally

    def watched(self, seed: int, numbers: range) -> tuple[Tally, Rolls]:
        """The very fights of `tally`, with their rolls."""
        tally, watcher = Tally(), self._watcher
        watcher.forget()
        for number in numbers:
            self.dice.start(seed, number)
            tally.add(number, result := self.play(None, watcher), self._party)
            watcher.end(result.ending == "party")
        return tally, watcher.rolls()

    def transcript(self, seed: int, number: int) -> tuple[Transcript, Result]:
        self.dice.start(seed, number)
        return (kept := Transcript()), self.play(kept)

    def play(self, kept: Transcript | None = None, dice: Source | None = None) -> Result:
        fight, dice, tactics = self.setup.fight.copy(), dice or self.dice, self.tactics
        decide, combatants = self.game.decide, fight.combatants
        last_round = max(fight.round - 1, 0) + MOST_ROUNDS
        fell = {name for name, each in combatants.items() if each.down}
        dealt: dict[str, int] = {}
        taken: dict[str, int] = {}
        used: set[tuple[str, str]] = set()
        watcher = self._watcher
        followed = watcher.begin(fight) if dice is watcher else frozenset()
        noticed = followed | {Wounded, Left}
        fled: list[str] = []
        places: list[falls.Where] = []
        events = [] if fight.round else self.game.admit(fight, self._entrances, dice)
        tactics.begin(fight)
        by, turn, steps, over = "", fight.turn, 0, fight.over
        while True:
            if kept:
                kept.events += events
            for event in events:
                if (kind := type(event)) not in noticed:
                    continue
                if kind in followed:
                    watcher.follow(event)
                if type(event) is Wounded:
                    name = event.name
                    if event.change > 0:
                        taken[name] = taken.get(name, 0) + event.change
                        side = combatants[name].side
                        dealer = by if by and combatants[by].side != side else self.dice.roller
                        if dealer in combatants and combatants[dealer].side != side:
                            dealt[dealer] = dealt.get(dealer, 0) + event.change
                    if event.down:
                        if fight.map and name not in fell:
                            places += falls.where(fight, name)
                        fell.add(name)
                        over = fight.over
                elif type(event) is Left:
                    fled += [event.name] * (event.how == "fled")
                    over = fight.over
            turn, steps = fight.turn, steps + 1 if turn == fight.turn else 0
            if over or fight.round > last_round or steps > _MOST_STEPS_A_TURN:
                break
            for step in tactics.steps():
                try:
                    events = decide(fight, step.command, dice)
                except EveryrollError:
                    continue
                break
            else:
                break
            tactics.done(step)
            by = step.by
            if step.ability:
                used.add((by, step.ability))
            for ability in step.also:
                used.add((step.command.sender(fight), ability))
            if kept:
                kept.commands.append(step.command)
        if kept:
            kept.fight = fight
            if over:
                kept.events.append(won := FightWon(fight.winner))
                won.evolve(fight)
        # If no one is left standing, the party has not won.
        ending: Ending = (fight.winner or "foes") if over else "unfinished"
        dead = {name for name, each in combatants.items() if each.out == "dead"}
        turns = fight.turn - self.setup.fight.turn
        rounds = min(fight.round, last_round)
        return Result(ending, rounds, turns, fell, dead, dealt, taken, used, fled, places)
