"""Correcting the damage of an old action."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from everyroll.campaign.commands import Command, Done, History, Play, stage
from everyroll.campaign.events import Event, evolve, summary
from everyroll.campaign.fights.events import Arrived, FightStarted
from everyroll.campaign.gm.events import Corrected
from everyroll.campaign.gm.recounting import Happening, Recount
from everyroll.campaign.provider import GameCampaign
from everyroll.campaign.sheets.edits import rewrite
from everyroll.campaign.sheets.events import Edited, HealthChanged
from everyroll.campaign.state import State
from everyroll.dice.limits import within
from everyroll.engine.characters import Character
from everyroll.engine.events import FightEvent, Noted, TimePassed, Wounded
from everyroll.engine.fight import Side
from everyroll.engine.game import MOST_DAMAGE
from everyroll.errors import InvalidInput, NotAllowed


@dataclass(frozen=True, slots=True)
class Correct(Command):
    """What an old `action` of the log should have dealt someone. Below 0, it is healing."""

    action: int
    name: str
    damage: int
    type: Literal["correct"] = "correct"

    def carry_out(self, play: Play) -> None:
        """Their health is counted again from there. The turns since stand as they were played."""
        state, log = play.state, play.history
        within("The damage", self.damage, -MOST_DAMAGE, MOST_DAMAGE)
        steps = _since(log, play.head, self.action) if log else []
        if not (log and (own := [step for step in steps if step.action == self.action])):
            raise InvalidInput("That action is not in the log, or has been undone.")
        then, events = log.state_at(own[0].parent), [e for step in own for e in step.events]
        name = (then.fight or then.calm(also=then.members)).combatant(self.name).name
        dealt = sum(e.change for e in events if isinstance(e, Wounded) and e.name == name)
        was = state.corrections.get(f"{self.action} {name}", dealt)
        if was == self.damage:
            raise NotAllowed("That is what it came to already.")
        subject = _Subject.of(then, name)
        if not (found := subject.find(state)):
            raise NotAllowed(f"{name} is no longer in play, so there is nothing to correct.")
        now = found.character
        game = play.rules.games[now.game]
        recount = GameCampaign.of(play.rules, now.game).recount(game)
        right = state.corrections | {f"{self.action} {name}": self.damage}
        counted = _counted(subject, log.state_at(steps[0].parent), steps, right, recount)
        would_be = recount.with_health(now, counted or now)
        nothing = f"Nothing is left to change: {now.name} would be just the same by now."
        outcome = " ".join(filter(None, (nothing * (would_be == now), recount.caveat(would_be))))
        play.emit(Corrected(self.action, summary(events), name, was, self.damage, outcome))
        if would_be == now:
            return
        if found.name:
            scene = game.scene(fight := stage(state, now.game, play.rules), play.dice)
            recount.apply(scene, found.name, would_be)
            game.after_action(scene)
            play.events += scene.done()
            if not state.fight:
                state.keep(fight)
        else:
            told = f"{now.name} has {game.sheet(would_be).health.left} left"
            rewrite(play, told, (state.member(subject.member), would_be))


@dataclass(frozen=True, slots=True)
class _Found:
    """`name` is theirs where play is, and is empty if they are outside the fight."""

    name: str
    character: Character
    side: Side


@dataclass(frozen=True, slots=True)
class _Subject:
    """One of the party throughout, a foe until the next fight, or a combatant of one fight."""

    member: str
    combatant: str = ""
    fights: int | None = None

    @classmethod
    def of(cls, state: State, name: str) -> "_Subject":
        member = state.member_named(name)
        if member and member.side == "party":
            return cls(member.id)
        if member and not state.fight:
            return cls(member.id, fights=state.fights)
        return cls("", name, state.fights)

    def find(self, state: State) -> _Found | None:
        where = state.fights, bool(state.fight)
        if self.fights is not None and where != (self.fights, bool(self.combatant)):
            return None
        if self.combatant:
            found = state.running_fight().combatants.get(self.combatant)
            return _Found(found.name, found.as_wounded, found.side) if found else None
        if not (member := state.find(self.member)):
            return None
        if found := state.fighting_as(member):
            return _Found(found.name, found.as_wounded, found.side)
        return _Found("" if state.fight else state.name_of(member), member.character, member.side)


def _since(log: History, head: int, action: int) -> list[Done]:
    """The steps from this action on, or from any earlier one that has been corrected since."""
    steps = []
    for step in log.line(head):
        if step.seq < action:
            break
        steps.append(step)
        action = min([action, *(e.action for e in step.events if isinstance(e, Corrected))])
    return steps[::-1]


def _counted(
    subject: _Subject,
    state: State,
    steps: Sequence[Done],
    right: Mapping[str, int],
    recount: Recount[Any],
) -> Character | None:
    """How they would be, had each corrected action dealt the `right` number."""
    state, would_be = state.copy(), None
    actions: dict[int, list[Done]] = {}
    for step in steps:
        actions.setdefault(step.action, []).append(step)
    names: dict[int, str] = {}
    for step in steps:
        found = subject.find(state)
        name = names.setdefault(step.action, found.name if found else "")
        if not found or any(isinstance(event, Corrected) for event in step.events):
            evolve(state, step.events)
            continue
        happened = list(_happenings(subject, state, step.events))
        damage = right.get(f"{step.action} {name}")
        if damage is not None:
            would_be = would_be or found.character
            happened = _corrected(happened, step, actions[step.action], damage, name, found)
        if would_be:
            would_be = recount.follow(would_be, happened)
    return would_be


def _happenings(
    subject: _Subject, state: State, events: Sequence[Event]
) -> Iterator[Happening[Any]]:
    """Applies the events, and gives those that may bear on the subject's health."""
    before = subject.find(state)
    passed_over: list[Event] = []
    for event in events:
        about = getattr(event, "name", None)
        general = not isinstance(event, FightEvent) or isinstance(event, TimePassed | Noted)
        if not (general or (before and about == before.name)):
            passed_over.append(event)
            continue
        evolve(state, passed_over)
        passed_over, clock = [], state.clock
        evolve(state, [event])
        after = subject.find(state)
        if before and after and not isinstance(event, FightStarted | Arrived):
            told = event
            if isinstance(event, HealthChanged | Edited) and event.character == subject.member:
                told = event.wound or event
            if before.name or told is not event or before != after:
                yield Happening(told, before.character, after.character, after.side, clock)
        before = after
    evolve(state, passed_over)


def _corrected(
    happened: list[Happening[Any]],
    step: Done,
    action: Sequence[Done],
    damage: int,
    name: str,
    found: _Found,
) -> list[Happening[Any]]:
    """The action's first wound has the whole of the right number, and any others none."""
    events = [event for each in action for event in each.events]
    wounds = [e for e in events if isinstance(e, Wounded) and e.name == name and e.meant]
    if damage == sum(each.change for each in wounds):
        return happened
    if not wounds:
        struck = any(getattr(event, "target", "") == name for event in events)
        wound = Wounded(name, damage, 0, 0, False, "", by_attack=struck)
        added = Happening(wound, found.character, found.character, found.side, 0)
        return [added, *happened] if step is action[0] else happened
    return [
        each._replace(event=replace(event, change=damage * (event is wounds[0]), asked=0))
        if isinstance(event := each.event, Wounded) and any(event is w for w in wounds)
        else each
        for each in happened
        if not isinstance(each.event, TimePassed)
    ]
