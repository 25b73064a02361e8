"""What the players may see of Open Legend's characters, choices and events."""

from collections.abc import Iterator
from dataclasses import replace

from everyroll.campaign.events import Event
from everyroll.engine import secrecy
from everyroll.engine.caches import altered, reused
from everyroll.engine.events import Noted, Rolled
from everyroll.engine.game import MOST_DAMAGE
from everyroll.engine.names import listed
from everyroll.engine.secrecy import UNSEEN, Secrecy, Secrets, Teller, total_only
from everyroll.games.open_legend.campaign.events import (
    GroundChanged,
    Looted,
    SheetRolled,
    StartingLevelSet,
)
from everyroll.games.open_legend.rules.character import bonds
from everyroll.games.open_legend.rules.character.written import (
    DAMAGE_LEVEL,
    DYING,
    HELD_OVER,
    Character,
    Condition,
)
from everyroll.games.open_legend.rules.game import OpenLegend
from everyroll.games.open_legend.rules.play import events
from everyroll.games.open_legend.rules.play.state import (
    Call,
    Choice,
    Hit,
    Ledger,
    Option,
    PausedMove,
    Pick,
    Step,
    Strike,
)


def _tells_health(condition: Condition | None) -> bool:
    return bool(condition and condition.name in (DYING, HELD_OVER, DAMAGE_LEVEL))


def _appeared(teller: Teller, event: events.Appeared) -> Iterator[Event]:
    if teller.secrets.sees(event.character.name):
        yield Noted(str(event))


def _condition_changed(teller: Teller, event: events.ConditionChanged) -> Iterator[Event]:
    secrets, of_health = teller.secrets, _tells_health(event.before) or _tells_health(event.after)
    if event.name in secrets.party or (event.name in secrets.foes and not of_health):
        yield Noted(secrets.scrubbed(str(event)))


def _rewritten(teller: Teller, event: events.Rewritten) -> Iterator[Event]:
    """Of a foe, only what anyone could see: what it holds, and its trance."""
    if event.name in teller.secrets.party:
        yield Noted(teller.secrets.scrubbed(str(event)))
    elif event.name in teller.secrets.foes:
        was = teller.replaced_by(event.name, event.character)
        old, new = bonds.in_form(was), bonds.in_form(event.character)
        if (old.wielding, old.trance) != (new.wielding, new.trance):
            yield Noted(str(event))


def _initiative(teller: Teller, event: events.InitiativeRolled) -> Iterator[Event]:
    if seen := teller.seen(event.names):
        bare = events.InitiativeRolled(seen, (), total_only(event.roll))
        yield bare if any(map(teller.guarded, seen)) else replace(event, names=seen)


def _attacked(teller: Teller, event: events.Attacked) -> Iterator[Event]:
    seen, attacker = teller.seen(event.targets), event.attacker
    shown = replace(event, targets=seen or (UNSEEN,))
    if not teller.guarded(attacker):
        yield shown
    elif teller.secrets.sees(attacker):
        yield Rolled(attacker, str(shown).removeprefix(f"{attacker} "), total_only(event.roll))
    elif seen:
        yield Rolled(UNSEEN, f"attacks {listed(seen)}", total_only(event.roll))


def _settled(teller: Teller, event: events.AttackSettled) -> Iterator[Event]:
    if not teller.guarded(event.target):
        yield event
    elif teller.secrets.sees(event.target):
        yield Noted(f"It {'hits' if event.hit else 'misses'} {event.target}")


_ledger = reused(Ledger)


class OpenLegendSecrecy(Secrecy):
    tellings = {
        events.Appeared: _appeared,
        events.ConditionChanged: _condition_changed,
        events.Rewritten: _rewritten,
        events.InitiativeRolled: _initiative,
        events.Attacked: _attacked,
        events.AttackSettled: _settled,
        GroundChanged: secrecy.in_words,
        StartingLevelSet: secrecy.in_words,
        Looted: secrecy.in_words_if_seen,
        SheetRolled: secrecy.if_of_party,
        # These reach the players through the masked state.
        events.ChoiceOpened: secrecy.withheld,
        events.LedgerSet: secrecy.withheld,
        events.ReinsTaken: secrecy.withheld,
    }
    defenses = ("guard", "toughness", "resolve")

    def unseen(self) -> Character:
        return Character(name=UNSEEN)

    def foe(self, character: Character, game: OpenLegend, secrets: Secrets) -> Character:
        down = game.sheet(character).health.down
        shape = bonds.in_form(self.without_sources(character, secrets))
        conditions = tuple(each for each in shape.conditions if not _tells_health(each))
        if secrets.defenses:
            conditions = tuple(replace(each, modifier=()) for each in conditions)
            shape = Character(name=shape.name, kind="npc")
        return replace(
            shape,
            conditions=conditions,
            stated=shape.stated | {"hit_points": 1},
            damage=MOST_DAMAGE * down,
            lethal_damage=0,
            legend_points=0,
            companions=(),
            project=None,
        )

    def without_sources(self, character: Character, secrets: Secrets) -> Character:
        conditions = tuple(
            c if secrets.knows(c.source) else replace(c, source=UNSEEN)
            for c in character.conditions
        )
        companions = tuple(self.without_sources(each, secrets) for each in character.companions)
        if (conditions, companions) == (character.conditions, character.companions):
            return character
        return replace(character, conditions=conditions, companions=companions)

    def traces(self, character: Character, secrets: Secrets) -> Iterator[str]:
        return (each.source for each in character.conditions if not secrets.knows(each.source))

    def choice(self, choice: Choice, secrets: Secrets) -> Choice | None:
        called, scrubbed = secrets.called, secrets.scrubbed
        match choice:
            case Hit(strike, target) if target in secrets.party:
                banes = tuple(replace(bane, source=called(bane.source)) for bane in strike.banes)
                told = Strike(called(strike.attacker), strike.total, strike.vs, banes=banes)
                return replace(choice, strike=told)
            case Hit(strike, target):
                told = Strike(called(strike.attacker), 0, strike.vs)
                return Hit(told, called(target), 0, number=choice.number)
            case Pick(owner, question, options) if owner in secrets.party:
                bare = (Option(scrubbed(each.label), scrubbed(each.group)) for each in options)
                return Pick(owner, scrubbed(question), tuple(bare), urgent=choice.urgent)
            case PausedMove(mover, attackers):
                own = (name if name in secrets.party else UNSEEN for name in attackers)
                return PausedMove(called(mover), tuple(dict.fromkeys(own)))
            case Step(owner, name) if owner in secrets.party and secrets.sees(name):
                return replace(choice, along=choice.along * secrets.sees(choice.along))
            case Call():
                rollers = tuple(each for each in choice.rollers if each.name in secrets.party)
                return replace(choice, rollers=rollers) if rollers else None
        return None

    def choice_traces(self, choice: Choice, secrets: Secrets) -> Iterator[str]:
        """Between fights, an option's target may have left the campaign since."""
        options = choice.options if isinstance(choice, Pick) else ()
        return (name for each in options for name in each.targets if not secrets.knows(name))

    def party_ledger(self, ledger: Ledger, secrets: Secrets) -> Ledger:
        seen = tuple(name for name in ledger.last_targets if name not in secrets.hidden)
        once = tuple(key for key in ledger.once if key.rpartition(" on ")[2] not in secrets.hidden)
        return altered(ledger, last_targets=seen, once=once, dealt=0)

    def foes_ledger(self, ledger: Ledger) -> Ledger:
        return _ledger(boss_turn=ledger.boss_turn, finale=ledger.finale)
