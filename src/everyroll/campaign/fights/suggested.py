"""A foe's whole turn, or a group's, as the simulator's tactics would play it."""

from dataclasses import dataclass, field
from typing import Any, Literal

from everyroll.analysis.simulation.provider import GameTactics
from everyroll.analysis.simulation.setup import setup_from_here
from everyroll.analysis.simulation.tactics import END_TURN, Step
from everyroll.campaign.commands import Command, Play, stage, this_turn
from everyroll.campaign.fights.groups import Settle
from everyroll.campaign.provider import GameCampaign
from everyroll.campaign.state import Fight, State
from everyroll.content.rules import Rules
from everyroll.dice.typical import TypicalDice
from everyroll.engine import groups
from everyroll.engine.events import ChoiceClosed, Opening
from everyroll.errors import EveryrollError, NotAllowed

# A pack's free action could otherwise be taken for ever.
_MOST_STEPS_A_TURN = 40


@dataclass(slots=True)
class SuggestedTurn:
    """One combatant's. `deeds` are in order, and `reason` is a sentence."""

    name: str
    deeds: list[str] = field(default_factory=list)
    reason: str = ""


@dataclass(slots=True)
class Suggested:
    """As it would go with middling dice. It stops early where it `waits` for someone's answer.

    `main` is the first attack, spell or the like, and `leads_up` whether anything comes before it.
    """

    turns: list[SuggestedTurn] = field(default_factory=list)
    waits: bool = False
    main: Any = None
    leads_up: bool = False


def can_suggest(fight: Fight | None) -> bool:
    if not fight or fight.over or fight.held_up:
        return False
    acting = fight.combatants.get(fight.acting)
    return bool(acting and acting.side == "foes" and not acting.hazard)


@dataclass(frozen=True, slots=True, kw_only=True)
class PlaySuggestion(Command):
    """The acting foe, and all of its group who have yet to go, play their turns by the tactics.

    They go for the `target` for as long as it stands. With `lead_up`, the first of them stops short
    of their attack or spell, for the GM to choose it.
    """

    target: str = ""
    lead_up: bool = False
    type: Literal["play-suggestion"] = "play-suggestion"

    def plan(self, state: State, rules: Rules, overruling: bool) -> Suggested:
        return _Turns(Play(state.copy(), rules, TypicalDice()), self.target).play(lead_up=False)

    def carry_out(self, play: Play) -> None:
        _Turns(play, self.target).play(self.lead_up)

    def held_to(self, state: State) -> list[object]:
        return this_turn(state, state.fight.acting) if state.fight else []

    def actor(self, state: State) -> str:
        """A hidden one if there is any, since what names no one is taken to be about the actor."""
        going = _going(state.fight) if state.fight else []
        return min(going, key=lambda name: name not in state.unseen(), default="")


class _Turns:
    """The tactics answer no choice. What an attack opens is put aside, and asked at the end."""

    def __init__(self, play: Play, target: str) -> None:
        rules, game = play.rules, play.state.running_fight().game
        self._play, self._fight, self._game = (
            play,
            stage(play.state, game, rules),
            rules.games[game],
        )
        fight, scene = self._fight, self._game.scene(self._fight)
        scene.require_open()
        if not can_suggest(fight):
            raise NotAllowed(f"Only a foe’s turn is suggested, and this is {fight.acting}’s.")
        if not (provider := GameTactics.if_any(rules, game)):
            raise NotAllowed(f"{self._game.title} has no tactics.")
        self._others: set[str] = set()
        if target:
            if (wanted := scene[target]).side == "foes" or not wanted.able:
                raise NotAllowed(f"{wanted.name} is not one of the party who is standing.")
            self._others = fight.combatants.keys() - {wanted.name}
        self._tactics = provider.for_setup(setup_from_here(fight, rules))
        self._tactics.begin(fight)
        self._adviser = provider.adviser(self._tactics)
        self._fighting, self._aside = GameCampaign.of(rules, game).fighting, list[Any]()
        self._found = Suggested()

    def play(self, lead_up: bool) -> Suggested:
        fight, play = self._fight, self._play
        going, number = _going(fight), fight.round
        while ends := self._turn(lead_up):
            if self._found.waits or not groups.yet_to_go(fight)[1:]:
                break
            play.by_rules(fight.game, END_TURN.command)
            self._tactics.done(END_TURN)
            if fight.acting not in going or fight.round != number or fight.held_up or fight.over:
                ends = False
                break
        for choice in self._aside:
            if self._fighting and (opening := self._fighting.reopened(fight, choice)):
                play.emit(opening)
        if self._aside or self._found.waits:
            play.by_rules(fight.game, Settle(ends))
        elif ends:
            play.by_rules(fight.game, END_TURN.command)
        return self._found

    def _turn(self, lead_up: bool) -> bool:
        """Whether nothing is left but to end it."""
        fight, found, number = self._fight, self._found, self._fight.turn
        found.turns.append(turn := SuggestedTurn(fight.acting))
        for _ in range(_MOST_STEPS_A_TURN):
            if (step := self._next(fight)) is END_TURN:
                break
            reason = self._adviser.reason(step)
            if reason and lead_up:
                return False
            if reason and not (found.main or found.turns[1:]):
                found.main, found.leads_up = step.command, bool(turn.deeds)
            turn.deeds.append(", ".join(filter(None, (self._adviser.deed(step), step.why))))
            turn.reason = turn.reason or reason
            self._take(step)
            if fight.over or fight.turn != number:
                return False
            if fight.held_up:
                found.waits = True
                return self._is_spent()
        turn.reason = turn.reason or "There is no attack to make this turn."
        return not lead_up

    def _next(self, fight: Fight) -> Step:
        """Each is first tried on a copy, so that whatever real dice raise is not taken for a no."""
        falling = self._adviser.felled_by(self._aside)
        standing = {each.name for each in fight.standing("party")}
        aimed_at = standing - self._others - falling
        self._tactics.spared = self._others | falling if aimed_at else falling
        for step in map(self._adviser.for_the_table, self._tactics.steps()):
            if step is END_TURN or step.command.answers:
                continue
            try:
                self._game.decide(fight.copy(), step.command, TypicalDice())
            except EveryrollError:
                continue
            return step
        return END_TURN

    def _take(self, step: Step) -> None:
        play, fight, start = self._play, self._fight, len(self._play.events)
        play.by_rules(fight.game, step.command)
        self._tactics.done(step)
        opened = {each.key for each in play.events[start:] if isinstance(each, Opening)}
        for key, choice in list(fight.choices.items()):
            if key in opened and self._fighting and self._fighting.reopened(fight, choice):
                self._aside.append(choice)
                play.emit(ChoiceClosed(key))

    def _is_spent(self) -> bool:
        """Whether they would have nothing more to do, once what waits is answered."""
        answered = self._fight.copy()
        answered.choices.clear()
        self._tactics.begin(answered)
        return self._next(answered) is END_TURN


def _going(fight: Fight) -> list[str]:
    return groups.yet_to_go(fight) or [fight.acting]
