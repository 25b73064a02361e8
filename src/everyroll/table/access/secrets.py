"""What the players may not know now, and the state as it is for them.

A player's pages, previews and stamps are all worked out from the masked state, so they cannot
depend on a secret.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from everyroll.campaign.cast.listings import Listing
from everyroll.campaign.provider import GameCampaign
from everyroll.campaign.state import Choice, Combatant, Fight, State, game_of
from everyroll.content.rules import Rules
from everyroll.engine import fight as core
from everyroll.engine import groups
from everyroll.engine.characters import PRIVATE_NOTES, Character
from everyroll.engine.secrecy import UNSEEN, Secrecy, Secrets
from everyroll.table.access.map_secrets import map_in_view, places_in_view
from everyroll.table.by_identity import ByIdentity

_FOES = ByIdentity[Character](2_000)


def secrecy_of(rules: Rules, game: str) -> Secrecy:
    return GameCampaign.of(rules, game).secrecy


def secrets_of(state: State, rules: Rules) -> Secrets:
    fight = state.fight or state.calm()
    if state.fight:
        hidden = state.unseen()
        heroes = {n for n, id in state.origins.items() if state.member(id).side == "party"}
        foes = {name for name, c in fight.combatants.items() if c.side == "foes"} - heroes
        friends = (m.character.name for m in state.everyone() if state.with_party(m))
        known = state.met.union(friends) - hidden
    else:
        cast, known = state.cast(), state.met
        # An ally who is elsewhere is as secret as a foe. An archived hero is no secret.
        foes = {
            n for n, m in cast.items() if not state.with_party(m) and state.role_of(m) != "party"
        }
        seen = (n for n in foes if cast[n].id in state.revealed and state.in_scene(cast[n]))
        hidden = frozenset(foes.difference(seen))
        hidden = hidden.union(filter(fight.map.covers, foes)) if fight.map else hidden
    party = frozenset(fight.combatants.keys() - foes)
    secrets = Secrets(party, frozenset(foes - hidden), hidden, state.secret_defenses, known)
    return secrets.also(hidden.union(_traces(fight, secrets, rules)))


def masked(state: State, secrets: Secrets, rules: Rules) -> State:
    members = {
        member.id: replace(member, character=without_sources(member.character, secrets, rules))
        for member in state.members.values()
        if state.with_party(member)
    }
    for name, member in () if state.fight else state.cast().items():
        if name in secrets.foes and member.place is None:
            members[member.id] = replace(
                member, character=_foe(member.character, secrets, rules), orders={}
            )
    return State(
        members=members,
        fight=state.fight and _fight(state.fight, secrets, rules),
        origins={n: id for n, id in state.origins.items() if id.partition("-")[0] in members},
        fights=state.fights,
        packs=state.packs,
        starting_level=state.starting_level,
        ground=state.ground,
        settings=state.settings,
        choices=_choices(state.choices, secrets, rules),
        clock=state.clock,
        secret_defenses=state.secret_defenses,
        secret_odds=state.secret_odds,
        games=state.games,
        portraits={
            id: each for id, each in state.portraits.items() if id.partition("-")[0] in members
        },
        foes_portraits={
            name: each
            for name in (secrets.foes | secrets.party if state.fight and state.portraits else ())
            if (each := state.portrait_of(name))
        },
        map=state.map and map_in_view(state.map, secrets),
        places=places_in_view(state, secrets),
        evenings=tuple(evening.for_players() for evening in state.evenings),
        listings={id: Listing(role) for id in members if (role := state.listing(members[id]).role)},
    )


def without_sources(character: Character, secrets: Secrets, rules: Rules) -> Character:
    found: Character = secrecy_of(rules, character.game).without_sources(character, secrets)
    return _with_notes(found, "")


def with_own_notes(seen: State, state: State, characters: Iterable[str]) -> State:
    """The `masked` state, with the private notes of these characters put back."""
    for member in filter(None, map(state.members.get, characters)):
        if not state.with_party(member) or not (
            notes := getattr(member.character, PRIVATE_NOTES, "")
        ):
            continue
        seen = seen.copy()
        shown = seen.members[member.id]
        seen.members[member.id] = replace(shown, character=_with_notes(shown.character, notes))
        for combatant in seen.combatants_of(shown):
            combatant.character = _with_notes(combatant.character, notes)
    return seen


def _with_notes(character: Character, notes: str) -> Character:
    if getattr(character, PRIVATE_NOTES, notes) == notes:
        return character
    return replace(character, **{PRIVATE_NOTES: notes})


def _traces(fight: Fight, secrets: Secrets, rules: Rules) -> Iterator[str]:
    secrecies = {name: game.secrecy for name, game in GameCampaign.each(rules)}
    for character in (c.character for n, c in fight.combatants.items() if secrets.sees(n)):
        yield from secrecies[character.game].traces(character, secrets)
    for choice in fight.choices.values():
        yield from secrecies[game_of(choice)].choice_traces(choice, secrets)


def _foe(character: Character, secrets: Secrets, rules: Rules) -> Character:
    game = character.game
    found: Character = secrecy_of(rules, game).foe(character, rules.games[game], secrets)
    return _with_notes(found, "")


def _fighting_foe(combatant: Combatant, secrets: Secrets, rules: Rules) -> Character:
    return _foe(combatant.as_wounded, secrets, rules)


def _fight(fight: Fight, secrets: Secrets, rules: Rules) -> Fight:
    secrecy = secrecy_of(rules, fight.game)
    combatants: dict[str, Combatant] = {}
    for name, c in fight.combatants.items():
        if name in secrets.party:
            character, damage = without_sources(c.character, secrets, rules), c.damage
            ledger = c.ledger and secrecy.party_ledger(c.ledger, secrets)
        elif name in secrets.foes:
            work = partial(_fighting_foe, c, secrets, rules)
            character = _FOES.get((c.character, rules), (c.damage, secrets), work)
            damage, ledger = character.damage, c.ledger and secrecy.foes_ledger(c.ledger)
        else:
            continue
        controller = secrets.called(c.controller)
        combatants[name] = replace(
            c, character=character, damage=damage, ledger=ledger, controller=controller
        )
        if name in secrets.foes:
            # A group's name is that of its first, who may be hidden.
            seen = [each for each in groups.members(fight, name) if each in secrets.foes]
            combatants[name].group = seen[0] if c.group and seen[1:] else ""
            combatants[name].orders, combatants[name].hazard = {}, c.hazard and core.Hazard()
    # It keeps the fight going for as long as a hidden foe does.
    hidden = map(fight.combatant, secrets.hidden)
    lurking = any(c.able and not (c.hazard or c.passive) for c in hidden)
    combatants.setdefault(
        UNSEEN, core.Combatant(UNSEEN, "foes", secrecy.unseen(), down=not lurking)
    )
    return replace(
        fight,
        combatants=combatants,
        order=tuple(name for name in fight.order if name not in secrets.hidden),
        acting=secrets.called(fight.acting),
        suspended=tuple(map(secrets.called, fight.suspended)),
        choices=_choices(fight.choices, secrets, rules),
        map=fight.map and map_in_view(fight.map, secrets),
        unseen=frozenset(),
    )


def _choices(choices: dict[str, Choice], secrets: Secrets, rules: Rules) -> dict[str, Choice]:
    found = ((k, secrecy_of(rules, game_of(c)).choice(c, secrets)) for k, c in choices.items())
    return {getattr(choice, "key", key): choice for key, choice in found if choice}
