"""A step as the players are told it. Whatever is not named here, or by its game, is left out.

It is worked out as the step is taken, and stored with it, since what is secret changes.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from everyroll.campaign.cast.commands import moved
from everyroll.campaign.cast.events import Listed, RoleSet
from everyroll.campaign.encounters.events import EncounterRemoved, EncounterSaved
from everyroll.campaign.encounters.waves import WavesSet
from everyroll.campaign.evenings.ending import EveningEnded
from everyroll.campaign.events import Event
from everyroll.campaign.fights.events import Arrived, Entrant, FightEnded, FightStarted
from everyroll.campaign.fights.hazards import HazardAdded
from everyroll.campaign.free_roll import DiceRolled
from everyroll.campaign.gm.events import BroughtBack, Corrected, DefensesHidden, HiddenSet
from everyroll.campaign.gm.showing import GamesChosen, OddsHidden
from everyroll.campaign.provider import GameCampaign
from everyroll.campaign.roster import events as roster
from everyroll.campaign.roster.portraits import PortraitSet
from everyroll.campaign.roster.standing_orders import StandingOrderSet
from everyroll.campaign.sheets.events import Edited, HealthChanged
from everyroll.campaign.state import Fight, State
from everyroll.content.rules import Rules
from everyroll.engine import events as core
from everyroll.engine import secrecy
from everyroll.engine.events import Noted, Rolled
from everyroll.engine.grid.battle_map import BattleMap
from everyroll.engine.secrecy import Secrets, Teller
from everyroll.table.access.map_secrets import MAP_TELLINGS
from everyroll.table.access.secrets import secrets_of, without_sources


def told(
    events: Sequence[Event],
    before: State,
    after: State,
    rules: Rules,
    known: Secrets,
    actor: str,
    said: str,
) -> tuple[Event, ...]:
    """`known` are the secrets of `before`. `said` is what a player has typed for this step."""
    # The step that ends a fight still speaks of those who were in it.
    secrets = known if before.fight and not after.fight else secrets_of(after, rules)
    # What has just ended is no less secret.
    secrets = secrets.also(known.unspoken)
    for _, game in GameCampaign.each(rules):
        for event in events:
            secrets = game.secrecy.after(event, secrets)
    teller, tell = _Teller(secrets.sparing(said), actor, before, after, rules), tellings(rules)
    found = (tell.get(type(event), secrecy.withheld)(teller, event) for event in events)
    return tuple(each for telling in found for each in telling if str(each))


def tellings(rules: Rules) -> dict[type, Any]:
    games = (game.secrecy.tellings for _, game in GameCampaign.each(rules))
    return _SHARED | {kind: tell for own in games for kind, tell in own.items()}


class _Teller(Teller):
    def __init__(
        self, secrets: Secrets, actor: str, before: State, after: State, rules: Rules
    ) -> None:
        super().__init__(secrets, actor)
        self.before, self.after, self.rules = before, after, rules

    @cached_property
    def _before(self) -> Fight:
        return self.before.fight or self.before.calm()

    def scene_before(self) -> Fight:
        return self._before

    def map_after(self) -> BattleMap | None:
        return self.after.map_up

    def is_of_party(self, member_id: str) -> bool:
        state = self.after if self.after.find(member_id) else self.before
        return bool((member := state.find(member_id)) and state.with_party(member))

    def listed(self, event: Listed) -> Iterator[Event]:
        """Only that a friend has come or gone. Tags, and where anyone has gone, are the GM's."""
        known = [m for m in map(self.before.find, event.listings) if m]
        was = {m.id for m in known if self.before.with_party(m)}
        if came := [m for m in known if m.id not in was and self.is_of_party(m.id)]:
            yield Noted(moved(came, "scene"))
        if left := [m for m in known if m.id in was and not self.is_of_party(m.id)]:
            yield Noted(moved(left, "elsewhere"))

    def role_set(self, event: RoleSet) -> Iterator[Event]:
        name = self.after.name_of(self.after.member(event.character))
        if self.is_of_party(event.character) or self.secrets.sees(name):
            yield Noted(str(event))

    def here(self, about: Sequence[str]) -> set[str]:
        secrets = self.secrets
        return {name for name in about if secrets.sees(name) or name in secrets.hidden}

    def gives_away(self, about: set[str]) -> bool:
        return bool((about or {self.actor}) & self.secrets.hidden)

    def evening_ended(self, event: EveningEnded) -> Iterator[Event]:
        yield EveningEnded(event.evening.for_players())

    def edited(self, event: Edited) -> Iterator[Event]:
        if self.is_of_party(event.character):
            spells = replace(self.secrets, unspoken=self.secrets.unspoken - self.secrets.hidden)
            yield Noted(spells.scrubbed(str(event)))

    def portrait_set(self, event: PortraitSet) -> Iterator[Event]:
        if self.is_of_party(event.character):
            yield event

    def joined(self, event: roster.Joined) -> Iterator[Event]:
        if self.is_of_party(event.member.id):
            character = without_sources(event.member.character, self.secrets, self.rules)
            yield replace(event, member=replace(event.member, character=character))

    def entered(self, event: FightStarted | Arrived) -> Iterator[Event]:
        seen = (each for each in event.entrants if self.secrets.sees(each.name))
        if entrants := tuple(Entrant(each.name, "", each.down) for each in seen):
            yield replace(event, entrants=entrants)

    def ordered(self, event: core.Ordered) -> Iterator[Event]:
        order = self.seen(event.order)
        if not self.before.fight or order != self.seen(self.before.fight.order):
            yield core.Ordered(order)

    def grouped(self, event: core.Grouped) -> Iterator[Event]:
        """One who seems to be alone is not told to be in a group."""
        if (seen := self.seen(event.names))[1:]:
            yield core.Grouped(seen, event.group and seen[0])

    def turn_began(self, event: core.TurnBegan) -> Iterator[Event]:
        if self.secrets.sees(event.name):
            yield replace(event, suspended=self.seen(event.suspended))

    def corrected(self, event: Corrected) -> Iterator[Event]:
        if event.name in self.secrets.party:
            yield replace(event, summary="an earlier result")

    def noted(self, event: Noted) -> Iterator[Event]:
        """Reminders and rulings speak of feats, gear and numbers, so a foe's are the GM's."""
        secrets, about = self.secrets, self.here(event.about)
        if event.kind == "note" or (event.evident and about):
            fit = True
        elif event.kind == "ruling" or not about:
            fit = (not self.actor or self.actor in secrets.party) and about <= secrets.party
        else:
            fit = about <= secrets.party
        if fit and not self.gives_away(about):
            yield replace(event, text=secrets.scrubbed(event.text), about=self.seen(event.about))

    def wounded(self, event: core.Wounded) -> Iterator[Event]:
        if event.name in self.secrets.party:
            yield event
        elif event.name in self.secrets.foes:
            harm = "is hit" if self.secrets.defenses else f"takes {event.change} damage"
            words = [harm] * (event.change > 0) + ["is healed"] * (event.change < 0)
            if words := words + [f"is {event.condition}"] * event.down:
                yield Noted(f"{event.name} {', and '.join(words)}")

    def rolled(self, event: Rolled) -> Iterator[Event]:
        secrets, name = self.secrets, event.name
        shown = replace(event, what=secrets.scrubbed(event.what), about=self.seen(event.about))
        if not name:
            about = self.here(event.about)
            if not (self.gives_away(about) or any(map(self.guarded, about))):
                yield shown
        elif name not in secrets.party and (name not in secrets.foes or event.private):
            return
        elif self.guarded(name):
            yield Rolled(name, shown.what, None, success=event.success)
        else:
            yield replace(shown, bonus=self.parts(event.bonus))


_TELLINGS: dict[Any, tuple[type, ...]] = {
    secrecy.as_it_is: (
        *(core.RoundBegan, core.FightWon, core.TimePassed, FightEnded, DiceRolled),
        *(roster.SettingChanged, DefensesHidden, OddsHidden, GamesChosen),
    ),
    secrecy.in_words: (roster.PackLoaded, roster.PackRemoved),
    secrecy.if_seen: (core.TurnEnded, core.Left, core.ChangedSide),
    secrecy.in_words_if_seen: (HiddenSet, HazardAdded),
    secrecy.if_of_party: (
        *(roster.Moved, roster.Removed, roster.DiceChosen, roster.AbsenceSet, HealthChanged),
        StandingOrderSet,
    ),
    # Choices reach the players through the masked state. Whoever is brought back joins.
    secrecy.withheld: (
        *(core.ChoiceClosed, core.TurnEnding),
        *(BroughtBack, EncounterSaved, EncounterRemoved, WavesSet),
    ),
    _Teller.listed: (Listed,),
    _Teller.role_set: (RoleSet,),
    _Teller.evening_ended: (EveningEnded,),
    _Teller.grouped: (core.Grouped,),
    _Teller.edited: (Edited,),
    _Teller.portrait_set: (PortraitSet,),
    _Teller.joined: (roster.Joined,),
    _Teller.entered: (FightStarted, Arrived),
    _Teller.ordered: (core.Ordered,),
    _Teller.turn_began: (core.TurnBegan,),
    _Teller.corrected: (Corrected,),
    _Teller.noted: (Noted,),
    _Teller.wounded: (core.Wounded,),
    _Teller.rolled: (Rolled,),
}
_SHARED = {kind: tell for tell, kinds in _TELLINGS.items() for kind in kinds} | MAP_TELLINGS
