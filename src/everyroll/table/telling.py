"""A step as the players are told it. Whatever is not named here as fit for them is left out.

It is worked out as the step is taken, and stored with it, since what is secret changes.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from everyroll.core import events as core
from everyroll.core.events import Noted, Rolled
from everyroll.dice.record import Record
from everyroll.games.open_legend.play import events as open_legend
from everyroll.games.world_tree.play import events as world_tree
from everyroll.table import events as table
from everyroll.table import gm_events, sheet_events
from everyroll.table.events import Event, in_words
from everyroll.table.secrets import UNSEEN, Secrets, tells_health, without_sources
from everyroll.table.state import State

_OPEN = (
    *(core.RoundBegan, core.FightWon, core.TimePassed, core.TurnBegan, core.TurnEnded, core.Left),
    *(core.ChangedSide, table.FightEnded, table.DiceRolled, table.SettingChanged),
    gm_events.DefensesHidden,
)
_OPEN_IN_WORDS = (
    *(sheet_events.GroundChanged, sheet_events.Looted, sheet_events.StartingLevelSet),
    *(sheet_events.PackLoaded, sheet_events.PackRemoved, gm_events.HiddenSet),
    open_legend.Appeared,
)
_OF_A_MEMBER = (
    *(table.Moved, table.Removed, table.DiceChosen, table.AbsenceSet, table.HealthChanged),
    *(sheet_events.Edited, sheet_events.SheetRolled),
)


def told(events: Iterable[Event], before: State, after: State) -> tuple[Event, ...]:
    # The step that ends a fight still speaks of those who were in it.
    secrets = Secrets.of(before if before.fight and not after.fight else after)
    found: list[Event] = []
    unseen_spell = ""
    for event in events:
        if isinstance(event, world_tree.CastBegun) and event.caster in secrets.hidden:
            unseen_spell = event.spell
        for each in _tell(event, secrets, before, after):
            words = in_words(each)
            # A player's own words give nothing away, and their going missing would.
            own = isinstance(each, table.DiceRolled | table.Joined)
            if own or (words and not secrets.named_in(words) & secrets.hidden):
                found += [each] * (not unseen_spell or unseen_spell not in words)
    return tuple(found)


def _tell(event: Event, secrets: Secrets, before: State, after: State) -> Iterator[Event]:
    if isinstance(event, _OPEN):
        yield event
    elif isinstance(event, _OPEN_IN_WORDS):
        yield Noted(str(event))
    elif isinstance(event, _OF_A_MEMBER):
        member = after.find(event.character) or before.find(event.character)
        if member and member.side == "party":
            yield (
                Noted(secrets.scrubbed(str(event)))
                if isinstance(event, sheet_events.Edited)
                else event
            )
    elif isinstance(event, table.Joined) and event.member.side == "party":
        character = without_sources(event.member.character, secrets)
        yield replace(event, member=replace(event.member, character=character))
    elif isinstance(event, table.FightStarted | table.Arrived):
        seen = (e for e in event.entrants if e.name not in secrets.hidden)
        entrants = tuple(table.Entrant(each.name, "", each.down) for each in seen)
        yield from [replace(event, entrants=entrants)] * bool(entrants)
    elif isinstance(event, core.Ordered):
        yield core.Ordered(tuple(name for name in event.order if name not in secrets.hidden))
    elif isinstance(event, gm_events.Corrected):
        if event.name in secrets.party:
            yield replace(event, summary="an earlier result")
    elif isinstance(event, core.FightEvent):
        yield from _of_play(event, secrets)


def _of_play(event: Event, secrets: Secrets) -> Iterator[Event]:
    def guarded(name: str) -> bool:
        return name not in secrets.party and (secrets.defenses or name not in secrets.foes)

    match event:
        case Noted(text, kind):
            if kind == "note" or secrets.named_in(text) <= secrets.party:
                yield event
        case core.Wounded(name) if name in secrets.party:
            yield event
        case core.Wounded(name, change):
            harm = "is hit" if secrets.defenses else f"takes {change} damage"
            words = [harm] * (change > 0) + ["is healed"] * (change < 0)
            words += [f"is {event.condition}"] * event.down
            yield from [Noted(f"{name} {', and '.join(words)}")] * bool(words)
        case open_legend.ConditionChanged(name, before, after):
            if name in secrets.party or not (tells_health(before) or tells_health(after)):
                yield Noted(str(event))
        case open_legend.Rewritten(name) | world_tree.Rewritten(name) if name in secrets.party:
            yield Noted(str(event))
        case Rolled(name) if name and guarded(name):
            yield Rolled(name, event.what, None, success=event.success)
        case Rolled(name, what):
            if name or not any(map(guarded, secrets.named_in(what))):
                yield replace(event, what=secrets.scrubbed(what) if name else what)
        case open_legend.InitiativeRolled(names, _, roll):
            seen = tuple(name for name in names if name not in secrets.hidden)
            bare = open_legend.InitiativeRolled(seen, (), _total(roll))
            yield from [bare if any(map(guarded, seen)) else replace(event, names=seen)] * bool(
                seen
            )
        case open_legend.Attacked(attacker, using, targets):
            seen = tuple(name for name in targets if name not in secrets.hidden) or (UNSEEN,)
            if attacker in secrets.hidden and set(seen) & secrets.party:
                yield Rolled(UNSEEN, f"attacks {', '.join(seen)}", _total(event.roll))
            elif guarded(attacker):
                yield Rolled(
                    attacker, f"attacks {', '.join(seen)} with {using}", _total(event.roll)
                )
            else:
                yield replace(event, targets=seen)
        case open_legend.AttackSettled(target) if guarded(target):
            yield Noted(f"It {'hits' if event.hit else 'misses'} {target}")
        case open_legend.AttackSettled():
            yield event
        case world_tree.Attacked() if guarded(event.attacker) or guarded(event.target):
            yield from _opposed(event, secrets)
        case world_tree.Attacked():
            yield event
        case world_tree.CastBegun(caster):
            seen = tuple(name for name in event.targets if name not in secrets.hidden)
            if caster not in secrets.hidden:
                yield replace(event, targets=seen)
            elif seen:
                yield Noted(f"{UNSEEN} casts a spell on {', '.join(seen)}")


def _opposed(event: world_tree.Attacked, secrets: Secrets) -> Iterator[Event]:
    attacker, target = secrets.called(event.attacker), secrets.called(event.target)
    result = "It hits" if event.hit else "It misses"
    if event.attacker in secrets.party:
        what = f"attacks {target} with {event.using}"
        yield Rolled(attacker, what, event.attack, result, event.hit, bonus=event.attack_bonus)
    elif event.target in secrets.party:
        yield Rolled(attacker, f"attacks {target}", _total(event.attack))
        yield Rolled(target, "defends", event.defense, result, bonus=event.defense_bonus)


def _total(roll: Record) -> Record:
    """Its dice would give away the score that they came from."""
    return Record(roll.total, 0, ("Behind the screen",))
