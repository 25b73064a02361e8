"""Forming a group of copies, and the attack that all of it makes at a stroke."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from everyroll.campaign.commands import Command, Play, stage, this_turn
from everyroll.campaign.fights.closing_in import close_in
from everyroll.campaign.fights.fighting import Fighting
from everyroll.campaign.provider import GameCampaign
from everyroll.campaign.state import Fight, State
from everyroll.content.rules import Rules
from everyroll.dice.limits import within
from everyroll.engine import groups
from everyroll.engine.actions import Action
from everyroll.engine.events import ChoiceClosed, Grouped, Noted, Opening, Ordered
from everyroll.engine.names import choose, find
from everyroll.engine.turns import AnyScene, EndTurn, end_once_settled
from everyroll.errors import InvalidInput, NotAllowed


def fighting(rules: Rules, game: str) -> Fighting:
    if not (found := GameCampaign.of(rules, game).fighting):
        raise NotAllowed(f"{rules.games[game].title} has no groups or hazards.")
    return found


@dataclass(frozen=True, slots=True)
class SetGroup(Command):
    """All the copies of this foe act as a group, or else this one leaves its group."""

    name: str
    together: bool = True
    type: Literal["set-group"] = "set-group"

    def carry_out(self, play: Play) -> None:
        fight = play.state.running_fight()
        own = fight.combatant(self.name)
        play.rules.games[fight.game].scene(fight).require_settled()
        if not self.together:
            if not own.group:
                raise NotAllowed(f"{own.name} is in no group.")
            rest = tuple(n for n in groups.members(fight, own.name) if n != own.name)
            play.emit(Grouped((own.name,), ""))
            if rest and fight.combatants[rest[0]].group == own.name:
                play.emit(Grouped(rest, rest[0]))
            return
        if not (names := copies(play.state, own.name))[1:]:
            raise NotAllowed(f"{own.name} has no copies among the foes.")
        play.emit(Grouped(names, names[0]))
        # They gather where one of them is still to go, so that none loses this round's turn.
        first = next((n for n in names if not fight.combatants[n].had_turn), names[0])
        placed = groups.leaders(fight, [n for n in fight.order if n == first or n not in names])
        if (order := groups.followed(fight, placed, fight.order)) != fight.order:
            play.emit(Ordered(order))


def copies(state: State, name: str) -> tuple[str, ...]:
    """The foes that were made from the same character as this one, in order."""
    fight, origin = state.running_fight(), state.origins.get(name)
    foes = [each for each in fight.order if fight.combatants[each].side == "foes"]
    return tuple(n for n in foes if origin and name in foes and state.origins.get(n) == origin)


@dataclass(frozen=True, slots=True, kw_only=True)
class GroupAttack(Command):
    """Each of the acting group who has yet to go makes an attack, and ends their turn.

    The `targets` are shared out among those to whom `aims` gives none. `modifier` is advantage, or
    a bonus, as the game has it. On a map, whoever is out of reach closes in first.
    `using` may also name one of their sheet's attacks. With a `bane`, each inflicts that instead.
    """

    targets: tuple[str, ...] = ()
    aims: dict[str, str] = field(default_factory=dict)
    using: str = ""
    modifier: int = 0
    type: Literal["group-attack"] = "group-attack"
    bane: str = ""

    def plan(self, state: State, rules: Rules, overruling: bool) -> dict[str, str]:
        """Each attacker's target."""
        fight = stage(state, state.running_fight().game, rules)
        scene, own = rules.games[fight.game].scene(fight), fighting(rules, fight.game)
        scene.require_open()
        if not (going := groups.yet_to_go(fight)):
            raise NotAllowed(f"It is {fight.acting}’s turn, and not a group’s.")
        within(f"The {own.modifier[0].lower()}", self.modifier, -own.modifier[1], own.modifier[1])
        if not (weapons := own.weapons(scene, going[0])):
            raise NotAllowed(f"{going[0]} has nothing to attack with.")
        choose(self.using or weapons[0], weapons, "weapon")
        if self.bane:
            if not (banes := own.banes(scene, going[0])):
                raise NotAllowed(f"{going[0]} can inflict no bane.")
            choose(self.bane, banes, f"bane for {going[0]}:")
        aims = {choose(n, going, "attacker"): scene[t].name for n, t in self.aims.items()}
        targets = scene.names(self.targets, "A group’s attack")
        if rest := [name for name in going if name not in aims]:
            if not targets:
                raise InvalidInput("Choose whom the group attacks.")
            aims |= groups.shared_out(fight, rest, targets)
        return {name: aims[name] for name in going}

    def carry_out(self, play: Play) -> None:
        aims = self.plan(play.state, play.rules, play.overruling)
        fight, aside = play.state.running_fight(), list[Any]()
        fallen = {name for name in aims.values() if not fight.combatants[name].able}
        name, number, ends = fight.acting, fight.round, True
        while True:
            start = len(play.events)
            target = _still_worth(fight, aims[name], aims, fallen)
            if target and not self._attack(play, name, target):
                ends = False
                break
            aside += _put_aside(play, start)
            if fight.over or not target or fight.acting != name:
                ends = bool(target) and fight.acting == name
                break
            if not groups.yet_to_go(fight)[1:]:
                break
            play.by_rules(fight.game, EndTurn())
            if (name := fight.acting) not in aims or fight.round != number or _waits(fight):
                ends = False
                break
        for choice in aside:
            if opening := fighting(play.rules, fight.game).reopened(fight, choice):
                play.emit(opening)
        play.by_rules(fight.game, Settle(ends))

    def _attack(self, play: Play, name: str, target: str) -> bool:
        """False if the group must stop here, for someone's answer to a move."""
        fight = play.state.running_fight()
        game, own = play.rules.games[fight.game], fighting(play.rules, fight.game)
        weapons = own.weapons(game.scene(fight), name)
        using = find(self.using, weapons) or next(iter(weapons), "")
        attack = own.attack(game.scene(fight), name, target, using, self.modifier, self.bane)
        start = len(play.events)
        if fight.map and game.on_map.enforced:
            close_in(play, name, target, attack)
            if fight.acting != name or _waits(fight):
                return False
        try:
            game.plan(stage(play.state, fight.game, play.rules), attack, play.overruling)
        except NotAllowed as error:
            scene = game.scene(fight)
            why = str(_off_the_map(play, attack) or error)
            why = "They are still closing in." if play.events[start:] else why
            told = f"{name} makes no attack. {why}"
            play.emit(Noted(told, "reminder", tuple(scene.mentioned(told))))
        else:
            play.by_rules(fight.game, attack, play.overruling)
        return True

    def held_to(self, state: State) -> list[object]:
        return this_turn(state, state.fight.acting) if state.fight else []

    def actor(self, state: State) -> str:
        """A hidden one if there is any, since what names no one is taken to be about the actor."""
        going = groups.yet_to_go(state.fight) if state.fight else []
        return min(going, key=lambda name: name not in state.unseen(), default="")


@dataclass(frozen=True, slots=True)
class EndGroupTurn(Command):
    """Ends this turn, and those of all its group who have yet to go."""

    type: Literal["end-group-turn"] = "end-group-turn"

    def carry_out(self, play: Play) -> None:
        fight = play.state.running_fight()
        going, number = groups.yet_to_go(fight), fight.round
        play.by_rules(fight.game, EndTurn())
        while fight.acting in going[1:] and fight.round == number and not _waits(fight):
            play.by_rules(fight.game, EndTurn())

    def held_to(self, state: State) -> list[object]:
        return this_turn(state)

    def actor(self, state: State) -> str:
        return GroupAttack().actor(state)


@dataclass(frozen=True, slots=True)
class Settle(Action[AnyScene]):
    """Lets the rules follow up a change that was not theirs. It is no order."""

    ends_turn: bool = False

    def decide(self, scene: AnyScene) -> None:
        if self.ends_turn:
            end_once_settled(scene, scene.fight.acting)


def _off_the_map(play: Play, attack: Action[Any]) -> NotAllowed | None:
    """What would forbid it wherever they stood, which says more than that they are out of reach."""
    fight = stage(play.state, play.state.running_fight().game, play.rules)
    try:
        play.rules.games[fight.game].plan(replace(fight, map=None), attack, play.overruling)
    except NotAllowed as error:
        return error
    return None


def _waits(fight: Fight) -> bool:
    return fight.over or fight.held_up


def _still_worth(fight: Fight, target: str, aims: dict[str, str], fallen: set[str]) -> str:
    """One who falls meanwhile is left for another of the targets, if any stands."""
    if fight.combatants[target].able or target in fallen:
        return target
    return next((each for each in aims.values() if fight.combatants[each].able), "")


def _put_aside(play: Play, start: int) -> list[Any]:
    """The choices that one attack has opened wait until all have rolled, to be asked together."""
    choices = play.state.running_fight().choices
    opened = {e.key for e in play.events[start:] if isinstance(e, Opening)}
    found = {key: choice for key, choice in choices.items() if key in opened}
    play.emit(*map(ChoiceClosed, found))
    return list(found.values())
