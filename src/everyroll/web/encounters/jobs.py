"""The server's simulations. Their fights are played in other processes, at low priority."""

import logging
import secrets
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from threading import Lock, Thread
from typing import Literal, TypeAlias

from everyroll.analysis.simulation.balancing import Suggestion
from everyroll.analysis.simulation.luck.estimate import Estimate
from everyroll.analysis.simulation.report import Report
from everyroll.analysis.simulation.run import SoFar, fights_needed
from everyroll.analysis.simulation.setup import Setup
from everyroll.analysis.simulation.workers import Progress, Workers
from everyroll.errors import EveryrollError, NotAllowed

MOST_RUNNING = 4
MOST_FIGHTS = 100_000
_REMEMBERED = 40

Kind: TypeAlias = Literal["report", "balance", "chance"]
Status: TypeAlias = Literal["running", "done", "cancelled", "failed"]
Work: TypeAlias = Callable[[Workers, Progress, SoFar], Report | list[Suggestion]]


class _Cancelled(Exception):
    pass


@dataclass(slots=True)
class Job:
    """`subject` is what it is of, so that a page can find the latest one for what it shows."""

    campaign: str
    kind: Kind
    subject: Hashable
    setup: Setup
    fights: int
    goal: float | None = None
    question: str = ""
    precision: float | None = None
    id: str = field(default_factory=lambda: secrets.token_hex(6))
    played: int = 0
    status: Status = "running"
    error: str = ""
    so_far: Estimate | None = None
    report: Report | None = None
    suggestions: list[Suggestion] = field(default_factory=list)
    logs: dict[int, list[str]] = field(default_factory=dict)

    @property
    def expected(self) -> int:
        """About how many fights it will have played in the end."""
        if not self.so_far:
            return self.fights
        return fights_needed(self.so_far, self.fights, self.precision)

    def cancel(self) -> None:
        if self.status == "running":
            self.status = "cancelled"


class Jobs:
    def __init__(self) -> None:
        self.workers, self._lock = Workers(background=True), Lock()
        self._all: list[Job] = []

    def close(self) -> None:
        for job in self._all:
            job.cancel()
        self.workers.close()

    def find(self, campaign: str, job_id: str) -> Job | None:
        return next((j for j in self._all if (j.campaign, j.id) == (campaign, job_id)), None)

    def latest(self, campaign: str, kind: Kind, subject: Hashable) -> Job | None:
        wanted = campaign, kind, subject
        return next((j for j in self._all[::-1] if (j.campaign, j.kind, j.subject) == wanted), None)

    def shown(self, campaign: str, kind: Kind, subject: Hashable, question: str) -> Job | None:
        """One that is running, or else one that is up to date, or else the latest."""
        own = (j for j in self._all[::-1] if (j.campaign, j.kind) == (campaign, kind))
        found = [job for job in own if job.subject == subject or job.question == question]
        return max(found, key=lambda j: (j.status == "running", j.subject == subject), default=None)

    def start(self, job: Job, work: Work) -> Job:
        """A campaign has one of each kind running, so it cancels the one before it."""
        with self._lock:
            running = [each for each in self._all if each.status == "running"]
            same = [
                each for each in running if (each.campaign, each.kind) == (job.campaign, job.kind)
            ]
            if len(running) - len(same) >= MOST_RUNNING:
                raise NotAllowed(
                    f"{MOST_RUNNING} simulations are running, which is the limit. "
                    "Wait for one, or cancel it."
                )
            for each in same:
                each.cancel()
            # A chance is stale after one step, and must not crowd out the reports.
            stale = ("chance", "chance", job.campaign)
            kept = [j for j in self._all if (j.kind, job.kind, j.campaign) != stale]
            old = [each for each in kept[:-_REMEMBERED] if each.status == "running"]
            self._all = [*old, *kept[-_REMEMBERED:], job]
        Thread(target=self._run, args=(job, work), daemon=True).start()
        return job

    def _run(self, job: Job, work: Work) -> None:
        def progress(played: int) -> None:
            job.played += played
            if job.status != "running":
                raise _Cancelled

        try:
            found = work(self.workers, progress, lambda so_far: setattr(job, "so_far", so_far))
            progress(0)
        except Exception as error:
            if job.status != "running":
                return
            if not isinstance(error, EveryrollError):
                logging.exception("A simulation failed")
            ours = isinstance(error, EveryrollError)
            job.error = str(error) if ours else "The simulation failed. The server’s log says why."
            job.status = "failed"
            return
        if isinstance(found, Report):
            job.report = found
        else:
            job.suggestions = found
        job.status = "done"
