"""How the queues and the schedule are doing."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from third_brain.core import Core
from third_brain.routines.schedule import Cron, Job


@dataclass(frozen=True)
class Backlog:
    channel: str
    recipient: str
    waiting: int
    failed: int  # given up in the last week
    error: str | None


@dataclass(frozen=True)
class JobHealth:
    name: str
    schedule: str
    last_run: datetime | None
    error: str | None
    next_run: datetime | None


@dataclass(frozen=True)
class Health:
    inbox_waiting: int
    inbox_set_aside: int
    outbox: list[Backlog]
    jobs: list[JobHealth]
    last_tick: datetime | None  # long ago when nothing is running the schedule


def read_health(core: Core, jobs: Sequence[Job]) -> Health:
    row, now = core.database.read("routines_health"), core.now()

    def moment(written: str | None) -> datetime | None:
        return core.now(datetime.fromisoformat(written)) if written else None

    def of(job: Job) -> JobHealth:
        last, cron = row["runs"].get(job.name, {}), job.last_due
        schedule, following = (
            (cron.expression, cron.following(now)) if isinstance(cron, Cron) else ("active hours", None)
        )
        return JobHealth(job.name, schedule, moment(last.get("ran_at")), last.get("error"), following)

    backlogs = [Backlog(**backlog) for backlog in row["outbox"]]
    return Health(row["inbox_waiting"], row["inbox_set_aside"], backlogs, list(map(of, jobs)), moment(row["last_tick"]))
