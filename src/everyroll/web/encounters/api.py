"""The API for encounters and their simulations. All of it is the GM's."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import PurePath
from typing import Annotated, Literal
from uuid import uuid4

from fastapi import Depends, HTTPException, Query, Request, Response
from pydantic import BaseModel, Field, with_config

from everyroll.analysis.simulation import balancing, report
from everyroll.analysis.simulation.run import SoFar
from everyroll.analysis.simulation.setup import (
    LARGEST_SEED,
    USUAL_FIGHTS,
    TacticsName,
    check_run,
    most_fights,
    setup_from_here,
    setup_of,
)
from everyroll.analysis.simulation.workers import Progress, Workers
from everyroll.campaign.encounters import saved as encounters
from everyroll.campaign.encounters.commands import ImportEncounter
from everyroll.campaign.encounters.lineups import Lineup
from everyroll.campaign.roster.events import Joined
from everyroll.content import encounters as files
from everyroll.dice.limits import within
from everyroll.errors import InvalidInput, NotAllowed
from everyroll.formats import document
from everyroll.table.access.seat_view import Moment
from everyroll.web.encounters.jobs import MOST_FIGHTS, Job, Jobs, Kind, Status, Work
from everyroll.web.http.downloads import attached
from everyroll.web.http.routes import Routes
from everyroll.web.http.seating import Seated
from everyroll.web.play.api import Receipt, Uploaded

CHANCE_FIGHTS = 250

routes = Routes("/api/campaigns/{campaign_id}")


@with_config(extra="forbid")
@dataclass(frozen=True, kw_only=True)
class Wanted:
    encounter: Annotated[
        str | Lineup | None,
        Field(description="A saved one's name, or a line-up. With none, the fight from here."),
    ] = None
    goal: Annotated[
        float | None, Field(description="Search for foes that give this chance to win.")
    ] = None
    fights: Annotated[int | None, Field(ge=1, le=MOST_FIGHTS)] = None
    seed: Annotated[int | None, Field(ge=0, le=LARGEST_SEED)] = None
    tactics: TacticsName = "default"
    precision: Annotated[
        float | None,
        Field(
            description="Play until `chance_interval` is this many points either way. "
            "`fights` is then the most that may be played."
        ),
    ] = None


class Simulation(BaseModel):
    """`played` counts toward `fights`, which for a search or a precision is only an estimate.

    `chance` and `chance_interval` are the answer so far, which sharpens while it runs.
    """

    id: str
    status: Status
    played: int
    fights: int
    fault: str
    report: report.Report | None
    suggestions: list[balancing.Suggestion]
    chance: float | None
    chance_interval: tuple[float, float] | None


@dataclass(frozen=True, kw_only=True)
class Saved:
    """Save one of the `former` again to bring it back."""

    encounters: tuple[Lineup, ...]
    former: tuple[Lineup, ...]


async def _jobs(request: Request) -> Jobs:
    found: Jobs = request.app.state.simulations
    return found


Running = Annotated[Jobs, Depends(_jobs)]


def subject_of(now: Moment, lineup: Lineup, tactics: str) -> str:
    """All that a result depends on, so that one is marked once a sheet or a setting has changed."""
    encounter = replace(encounters.encounter_of(now.state, lineup, now.rules), name="")
    return repr((encounter, encounter.packs, now.state.settings, tactics))


def question_of(lineup: Lineup, tactics: str) -> str:
    """What was asked, whatever the sheets said at the time."""
    return repr((replace(lineup, name=""), tactics))


def unbalanced(lineup: Lineup) -> Lineup:
    """Without what balancing changes. A search's offers hold for all that come to the same."""
    return replace(lineup, foes=tuple(replace(each, count=1, level=None) for each in lineup.foes))


def fight_log(jobs: Jobs, job: Job, which: str) -> tuple[int, list[str]]:
    if not job.report:
        raise NotAllowed("That simulation has no report to take a fight from.")
    if which in ("typical", "worst"):
        number = getattr(job.report, which)
    elif which.isascii() and which.isdigit() and len(which) < 20:
        number = within("The fight’s number", int(which), 1, job.report.fights)
    else:
        raise InvalidInput("Ask for the typical fight, the worst, or one by its number.")
    if (lines := job.logs.get(number)) is None:
        lines = jobs.workers.ask(report.log, job.setup, job.report.seed, number)
        job.logs = {number: lines}
    return number, lines


@routes.get("/encounters")
def list_encounters(sitting: Seated) -> Saved:
    state = sitting.now.state
    return Saved(encounters=state.encounters, former=state.former_encounters)


@routes.get(
    "/encounter-file",
    response_class=Response,
    responses={200: {"content": {"application/yaml": {}}}},
)
def get_encounter_file(sitting: Seated, name: str) -> Response:
    """A saved encounter, with every character and pack written out."""
    now = sitting.now
    lineup = encounters.saved(now.state, name)
    text = files.write_encounter(encounters.encounter_of(now.state, lineup, now.rules), now.rules)
    return Response(text, 200, attached(lineup.name, ".yaml"), "application/yaml")


@routes.post(
    "/encounter-file",
    openapi_extra={"requestBody": {"required": True, "content": {"application/yaml": {}}}},
)
def add_encounter_file(
    sitting: Seated,
    data: Uploaded,
    file: Annotated[str, Query(max_length=255)] = "encounter",
    ask_first: Annotated[bool, Query(description="Refuse to replace a saved one.")] = False,
) -> Receipt:
    """Save the encounter in the request's body. Characters that the campaign lacks join it."""
    read = files.encounter_of(document.parse(data, file), sitting.now.rules)
    command = ImportEncounter(replace(read, name=read.name or PurePath(file).stem))
    events = sitting.campaign.perform(uuid4().hex, sitting.seat, command, asking_first=ask_first)
    joined = [str(event) for event in events if isinstance(event, Joined)]
    return Receipt(summary=". ".join([str(events[-1]), *joined]), events=events)


@routes.post("/simulations")
def start_simulation(sitting: Seated, jobs: Running, wanted: Wanted) -> Simulation:
    """It answers at once. Ask for it by its id until it is no longer running."""
    now, chosen, goal = sitting.now, wanted.encounter, wanted.goal
    kind: Kind = "chance" if chosen is None else "report" if goal is None else "balance"
    usual = {
        "chance": CHANCE_FIGHTS,
        "report": USUAL_FIGHTS,
        "balance": balancing.CONFIRMING_FIGHTS,
    }
    precision = wanted.precision
    expected = fights = min(most_fights(wanted.fights, precision, usual[kind]), MOST_FIGHTS)
    check_run(fights, wanted.seed, precision)
    if chosen is None:
        if goal is not None:
            raise InvalidInput("A goal needs an encounter to balance.")
        subject = question = repr((now.position.head, wanted))
        known = jobs.latest(sitting.campaign.id, kind, subject)
        if known and known.status in ("running", "done"):
            return _told(known)
        setup = setup_from_here(now.state.running_fight(), now.rules, wanted.tactics)
    else:
        lineup = (
            encounters.saved(now.state, chosen)
            if isinstance(chosen, str)
            else chosen.in_game(now.rules)
        )
        encounter = encounters.encounter_of(now.state, lineup, now.rules)
        setup = setup_of(encounter, now.rules, wanted.tactics)
        lineup = lineup if goal is None else unbalanced(lineup)
        subject = subject_of(now, lineup, wanted.tactics)
        question = question_of(lineup, wanted.tactics)
    work: Work = partial(report.simulate, setup, fights, wanted.seed, precision=precision)
    if goal is not None:
        balancing.check_goal(goal)
        how = encounter, now.rules, wanted.tactics, goal, fights, wanted.seed
        expected = balancing.fights_expected(fights, precision)

        def work(workers: Workers, progress: Progress, _: SoFar) -> list[balancing.Suggestion]:
            return balancing.balance(*how, workers, progress, precision=precision)

    job = Job(sitting.campaign.id, kind, subject, setup, expected, goal, question, precision)
    return _told(jobs.start(job, work))


@routes.get("/simulations/{simulation_id}")
def get_simulation(sitting: Seated, jobs: Running, simulation_id: str) -> Simulation:
    return _told(_job(jobs, sitting.campaign.id, simulation_id))


@routes.post("/simulations/{simulation_id}/cancel")
def cancel_simulation(sitting: Seated, jobs: Running, simulation_id: str) -> Simulation:
    (job := _job(jobs, sitting.campaign.id, simulation_id)).cancel()
    return _told(job)


@routes.get("/simulations/{simulation_id}/fights/{which}")
def get_fight(
    sitting: Seated, jobs: Running, simulation_id: str, which: Literal["typical", "worst"] | int
) -> list[str]:
    """One of its fights, line by line."""
    return fight_log(jobs, _job(jobs, sitting.campaign.id, simulation_id), str(which))[1]


def _job(jobs: Jobs, campaign: str, job_id: str) -> Job:
    if not (job := jobs.find(campaign, job_id)):
        raise HTTPException(404, "There is no such simulation, or it has been forgotten.")
    return job


def _told(job: Job) -> Simulation:
    status, so_far = job.status, job.so_far
    return Simulation(
        id=job.id,
        status=status,
        played=job.played,
        fights=job.expected,
        fault=job.error,
        report=job.report,
        suggestions=job.suggestions,
        chance=so_far.chance if so_far else None,
        chance_interval=so_far.chance_interval if so_far else None,
    )
