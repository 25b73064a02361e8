"""The GM's page for building, simulating, balancing and saving encounters."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest
from typing import Annotated, Any, Literal
from urllib.parse import urlencode

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from everyroll.analysis.simulation.balancing import Suggestion, fights_played
from everyroll.analysis.simulation.report import rating
from everyroll.analysis.simulation.setup import TacticsName, setup_of
from everyroll.campaign.encounters import saved
from everyroll.campaign.encounters.lineups import FoePick, Lineup
from everyroll.campaign.provider import GameCampaign
from everyroll.content import bestiary
from everyroll.content.encounters import MOST_A_SIDE, MOST_HAZARDS, Assumptions, PlannedHazard
from everyroll.content.provider import GameFiles
from everyroll.errors import EveryrollError
from everyroll.table.access.seat_view import Moment
from everyroll.table.views import cast
from everyroll.web.encounters.api import Running, fight_log, question_of, subject_of, unbalanced
from everyroll.web.encounters.falls import sketch
from everyroll.web.http.seating import Seated, played
from everyroll.web.play.picks import Number
from everyroll.web.ui.frame import framed

router = APIRouter(include_in_schema=False)

_FROM_BESTIARY = "bestiary:"
_DISTANCES = {0: "Within range"} | {feet: f"{feet} ft" for feet in (15, 30, 60, 100, 150, 300)}
_MORALES = {0: "Never"} | {left: f"At {left}% of their health" for left in (10, 25, 50, 75)}
_TERMS = {"group": "As a group", "hidden": "Hidden", "surprised": "Surprised"}
_TERMS |= {"automatic": "Arrives by itself"}
_ROUNDS = {1: "From the start"} | {number: f"In round {number}" for number in range(2, 11)}
_PRECISIONS = {"2": "2 points", "1": "1 point", "0.5": "Half a point"}
# Of each offer. It is about what 600 fights would give with their luck left in.
_OFFER_PRECISION = 4
_GOALS = {goal: f"{goal}%" for goal in (99, 95, 90, 85, 80, 70, 60, 50, 40, 25, 10)}


class Picks(BaseModel):
    """The encounter that is being built. Each foe has a place in `foe`, `count` and `level`."""

    game: str = ""
    name: str = Field(default="", max_length=100)
    # The game that the ticks and the foes were picked for. Without it, all the party is in.
    picked: str = ""
    hero: list[str] = []
    foe: list[str] = Field(default=[], max_length=MOST_A_SIDE + 1)
    count: list[int] = []
    level: list[int] = []
    round: list[int] = []
    # Each is a foe's place, from 1, and one of its terms, as in "2 hidden".
    term: list[str] = []
    surprised: list[str] = []
    # Each hazard has a place in these, and `hazard_hidden` lists places from 1.
    hazard: list[str] = Field(default=[], max_length=MOST_HAZARDS + 1)
    hazard_attack: list[Number] = []
    hazard_against: list[str] = []
    hazard_damage: list[str] = []
    hazard_victims: list[int] = []
    hazard_hidden: list[int] = []
    distance: int = 0
    catches: int = Assumptions().area_catches
    legend: bool = False
    morale: int = 0
    tactics: TacticsName = "default"
    precision: Literal["2", "1", "0.5"] = "2"
    goal: int = 85
    log: str = ""


@router.get("/c/{campaign_id}/encounters")
def encounter_page(sitting: Seated, jobs: Running, picks: Annotated[Picks, Query()]) -> Response:
    campaign, now = sitting.campaign, sitting.now
    lineup = _lineup(now, picks)
    fault, rated, subject, searched, log = "", None, "", "", []
    try:
        encounter = saved.encounter_of(now.state, lineup, now.rules)
        rated = rating(setup_of(encounter, now.rules))
        subject = subject_of(now, lineup, picks.tactics)
        searched = subject_of(now, unbalanced(lineup), picks.tactics)
    except EveryrollError as error:
        fault = str(error)
    job = jobs.shown(campaign.id, "report", subject, question_of(lineup, picks.tactics))
    asked = question_of(unbalanced(lineup), picks.tactics)
    search = jobs.shown(campaign.id, "balance", searched, asked)
    if job and job.report and picks.log in ("typical", "worst"):
        log = fight_log(jobs, job, picks.log)[1]
    everyone = saved.party_of(now.state, replace(lineup, party=None))
    offers = [(each, _as_suggested(lineup, each)) for each in search.suggestions] if search else []
    highest = GameFiles.of(now.rules, lineup.game).highest_level
    return framed(
        "encounters.html",
        campaign,
        now,
        picks=picks,
        lineup=lineup,
        party=[(m, lineup.party is None or m.id in lineup.party) for m in everyone],
        rows=[(_value(pick), pick, _own_level(now, pick)) for pick in lineup.foes],
        choices=_choices(now, lineup),
        levels={level: f"Level {level}" for level in range(1, highest + 1)},
        distances=_DISTANCES,
        morales=_MORALES | {each: f"At {each}% of their health" for each in [picks.morale] if each},
        falls=job and sketch(job.setup, job.report),
        terms=_TERMS,
        rounds=_ROUNDS,
        precisions=_PRECISIONS,
        offer_precision=_OFFER_PRECISION,
        confirmed=fights_played(search.suggestions) if search and offers else "",
        searched=searched,
        goals=_GOALS,
        most=MOST_A_SIDE,
        most_hazards=MOST_HAZARDS * bool(GameCampaign.of(now.rules, lineup.game).fighting),
        fault=fault,
        rating=rated,
        job=job,
        subject=subject,
        search=search,
        offers=[(each, other, _query(other, picks)) for each, other in offers],
        log=log,
        saved=[_listed(now, each, picks) for each in now.state.encounters],
        former=now.state.former_encounters[::-1],
    )


def _lineup(now: Moment, picks: Picks) -> Lineup:
    games = [m.character.game for m in now.state.members.values() if m.side == "party"]
    game = played(now.rules, picks.game or next((g for g in games if g in now.games), now.games[0]))
    same, foes = picks.picked in ("", game), []
    for place, value in enumerate(picks.foe if same else ()):
        count, level = picks.count[place : place + 1] or [1], picks.level[place : place + 1] or [0]
        name = value.removeprefix(_FROM_BESTIARY)
        pick = FoePick(
            value * (name == value),
            name * (name != value),
            count[0],
            round=(picks.round[place : place + 1] or [1])[0],
        )
        terms = {term for term in _TERMS if f"{place + 1} {term}" in picks.term}
        pick = replace(
            pick,
            group="group" in terms,
            hidden="hidden" in terms,
            surprised="surprised" in terms,
            automatic="automatic" in terms and pick.round > 1,
        )
        if value and count[0]:
            foes.append(
                replace(pick, level=level[0] if level[0] and _own_level(now, pick) else None)
            )
    lineup = Lineup(
        name=picks.name,
        game=game,
        foes=tuple(foes),
        assumptions=Assumptions(picks.distance or None, picks.catches, picks.legend, picks.morale),
        surprised=tuple(picks.surprised) if same else (),
        hazards=tuple(_hazards(picks)) if same else (),
    )
    lineup = saved.with_saved_map(now.state, lineup)
    everyone = saved.party_of(now.state, lineup)
    living = (m.id for m in everyone if now.rules.sheet(m.character).health.condition != "dead")
    ticked = tuple(picks.hero if picks.picked == game else living)
    return lineup if {m.id for m in everyone} <= set(ticked) else replace(lineup, party=ticked)


def _hazards(picks: Picks) -> Iterator[PlannedHazard]:
    rows = zip_longest(
        picks.hazard,
        picks.hazard_attack,
        picks.hazard_against,
        picks.hazard_damage,
        picks.hazard_victims,
    )
    for place, (name, attack, against, damage, victims) in enumerate(rows, 1):
        if name and name.strip():
            against, hidden = against if attack is not None else "", place in picks.hazard_hidden
            yield PlannedHazard(name, attack, against or "", damage or "", victims or 1, hidden)


def _value(pick: FoePick) -> str:
    return pick.character or _FROM_BESTIARY + pick.bestiary


def _own_level(now: Moment, pick: FoePick) -> int | None:
    """None for one that cannot be scaled."""
    if member := now.state.members.get(pick.character):
        own, files = member.character, GameFiles.of(now.rules, member.character.game)
        return files.level_of(own) if files.scalable(own) else None
    return next(
        (e.level for e in bestiary.entries(now.rules) if e.name == pick.bestiary and e.scalable),
        None,
    )


def _choices(now: Moment, lineup: Lineup) -> dict[str, dict[str, str]]:
    game, picked = lineup.game, {pick.character for pick in lineup.foes}
    archived = (each for each in cast.found(now, among="archive") if each.id in picked)
    own = [each for each in (*cast.found(now), *archived) if each.game == game]
    found = {
        group: {each.id: each.name for each in own if each.role == role}
        for role, group in (("foe", "This campaign"), ("neutral", "Neutrals"))
    }
    for entry in bestiary.entries(now.rules):
        if entry.game == game and entry.kind != "hero":
            kind = "" if entry.kind == "npc" else f" {entry.kind}"
            label = entry.name + f", level {entry.level}{kind}" * bool(entry.level)
            found.setdefault(bestiary.settings(now.rules)[entry.setting], {})[
                _FROM_BESTIARY + entry.name
            ] = label
    return found


def _as_suggested(lineup: Lineup, suggestion: Suggestion) -> Lineup:
    pairs = zip(lineup.foes, suggestion.foes, strict=True)
    return replace(lineup, foes=tuple(replace(p, count=s.count, level=s.level) for p, s in pairs))


def _query(lineup: Lineup, picks: Picks) -> str:
    """What opens it on this page."""
    values = {
        "game": lineup.game,
        "name": lineup.name,
        "picked": "" if lineup.party is None else lineup.game,
        "hero": lineup.party or (),
        "foe": list(map(_value, lineup.foes)),
        "count": [pick.count for pick in lineup.foes],
        "level": [pick.level or 0 for pick in lineup.foes],
        "round": [pick.round for pick in lineup.foes],
        "term": [
            f"{n} {t}" for n, p in enumerate(lineup.foes, 1) for t in _TERMS if t in p.terms()
        ],
        "surprised": lineup.surprised,
        "hazard": [each.name for each in lineup.hazards],
        "hazard_attack": ["" if each.attack is None else each.attack for each in lineup.hazards],
        "hazard_against": [each.against for each in lineup.hazards],
        "hazard_damage": [each.damage for each in lineup.hazards],
        "hazard_victims": [each.victims for each in lineup.hazards],
        "hazard_hidden": [n for n, each in enumerate(lineup.hazards, 1) if each.hidden],
        "distance": lineup.assumptions.distance or 0,
        "catches": lineup.assumptions.area_catches,
        "legend": lineup.assumptions.legend_points,
        "morale": lineup.assumptions.morale,
    }
    return urlencode(
        values | picks.model_dump(include={"tactics", "precision", "goal"}), doseq=True
    )


def _listed(now: Moment, lineup: Lineup, picks: Picks) -> dict[str, Any]:
    def told(pick: FoePick) -> str:
        member = now.state.members.get(pick.character)
        name = pick.bestiary or (member.character.name if member else "a foe that was removed")
        terms = [label.lower() for term, label in _TERMS.items() if term in pick.terms()]
        how = ", ".join(terms + [f"in round {pick.round}"] * (pick.round > 1))
        return (
            f"{pick.count} × {name}"
            + f" at level {pick.level}" * bool(pick.level)
            + f" ({how})" * bool(how)
        )

    foes = ", ".join([*map(told, lineup.foes), *(f"{h.name} (hazard)" for h in lineup.hazards)])
    foes += ", on a map" * bool(lineup.map)
    if (battle_map := saved.map_for(now.state, lineup)) and battle_map.picture:
        foes += ". Only Zip includes its picture."
    query = _query(saved.with_stand_ins(now.state, lineup), picks)
    return {"name": lineup.name, "foes": foes, "query": query}
