"""Briefings, reminders, facts and the schedule, as `brain.routines` offers them."""

import logging
import threading
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from third_brain.core import Core
from third_brain.delivery import email, telegram
from third_brain.delivery.courier import Courier
from third_brain.errors import DatabaseUnavailable
from third_brain.exchange.services import Exchange
from third_brain.knowledge.services import Knowledge
from third_brain.routines import late_reading, post, reminders, schedule
from third_brain.routines.briefing import morning
from third_brain.routines.briefing.weekly import weekly_review
from third_brain.routines.facts.book import Facts
from third_brain.routines.facts.inference import Inferred, infer_facts
from third_brain.routines.health import Health, read_health
from third_brain.routines.jobs import Jobs
from third_brain.routines.post import Show
from third_brain.routines.revising import Reviser
from third_brain.routines.schedule import Failure
from third_brain.store import leases, runs, state

logger = logging.getLogger(__name__)

_SLOWER = 3  # lanes that nobody is waiting on pause this many times as long
_SECONDS_TO_FINISH = 1.0


@dataclass(frozen=True)
class Briefed:
    text: str
    sent: list[str]  # the digests that went out: "telegram", "work", "home"
    unsent: dict[str, str | None]  # those that did not, each with its error


class Routines:
    def __init__(self, core: Core, exchange: Exchange, knowledge: Knowledge) -> None:
        self._core = core
        self._exchange = exchange
        self._knowledge = knowledge
        self.facts = Facts(core)
        self.briefing = morning.Briefing(core, self.facts, knowledge)
        self.reviser = Reviser(core, self.briefing)

    @cached_property
    def courier(self) -> Courier:
        settings, database = self._core.settings, self._core.database
        senders = {telegram.CHANNEL: telegram.sender(settings, database), email.CHANNEL: email.sender(settings)}
        return Courier(database, {name: sender for name, sender in senders.items() if sender}, self.reviser)

    def tick(self, at: datetime | None = None, show: Show | None = None) -> list[Failure]:
        """Run whatever is due, and send what is waiting. `show` prints what has no other channel."""
        leases.free_those_of_dead_workers(self._core.database)
        failures = self._remind(at, show)
        failures += schedule.run_due(self._core, self._jobs.quick, at)
        self._deliver(show)
        self.courier.deliver_waiting(email.CHANNEL)
        failures += self._do_chores(at) + schedule.run_due(self._core, self._jobs.slow, at) + self._read_late(at)
        self._deliver(show)
        if failures:
            self.courier.deliver_waiting(email.CHANNEL)
        return failures

    def run_until(self, stop: threading.Event, show: Show | None = None, pause: float = 5) -> None:
        """Tick until `stop` is set. Each kind of work has a thread, so that nothing slow holds up a reminder."""
        lanes: dict[str, tuple[Callable[[], object], float]] = {
            "reminders": (lambda: self._remind(None, show), pause),
            "email": (lambda: self.courier.deliver_waiting(email.CHANNEL), pause),
            "leases": (lambda: leases.free_those_of_dead_workers(self._core.database), pause * _SLOWER),
            "quick jobs": (lambda: schedule.run_due(self._core, self._jobs.quick, None), pause * _SLOWER),
            "slow jobs": (lambda: schedule.run_due(self._core, self._jobs.slow, None), pause * _SLOWER),
            "chores": (lambda: self._do_chores(None), pause * _SLOWER),
            "late reading": (lambda: self._read_late(None), pause),
        }
        threads = [threading.Thread(None, _repeat, name, (stop, *lane), daemon=True) for name, lane in lanes.items()]
        for thread in threads:
            thread.start()
        stop.wait()
        for thread in threads:  # a job that is cut off runs again at the next start
            thread.join(_SECONDS_TO_FINISH)

    def brief(self, at: datetime | None = None) -> Briefed:
        """Send every digest that has a channel, whatever the weekday and whether or not today's has gone."""
        now, run, database = self._core.now(at), str(uuid.uuid4()), self._core.database
        digest = self.briefing.digest(now)
        calls = self.briefing.queue_telegram(digest, run) + self.briefing.queue_emails(now, run)
        database.commit(calls)
        self.courier.deliver_waiting()
        queued = {call.arguments.get("key") for call in calls}
        keys = {
            it.name: key for it in (morning.EVERYTHING, *morning.EMAILS) if (key := morning.key_for(it, run)) in queued
        }
        errors = runs.unsent(database, list(keys.values()))
        unsent = {name: errors[key] for name, key in keys.items() if key in errors}
        return Briefed(digest.text, [name for name in keys if name not in unsent], unsent)

    def preview(self, at: datetime | None = None) -> str:
        """The digests that `brief` would send."""
        now = self._core.now(at)
        digests = [self.briefing.digest(now), *(digest for _, digest in self.briefing.emails(now))]
        return "\n\n---\n\n".join(digest.text for digest in digests)

    def weekly_review(self, at: datetime | None = None) -> str:
        return weekly_review(self._core, self._knowledge, self._core.now(at)).text

    def infer_facts(self, at: datetime | None = None) -> Inferred:
        return infer_facts(self._core, self.facts, self._core.now(at))

    def health(self) -> Health:
        return read_health(self._core, [*self._jobs.quick, *self._jobs.slow])

    @cached_property
    def _jobs(self) -> Jobs:
        return Jobs(self._core, self._exchange, self._knowledge, self.facts, self.briefing)

    def _remind(self, at: datetime | None, show: Show | None) -> list[Failure]:
        now = self._core.now(at)
        failures = self._attempt("reminders", lambda: reminders.send_due(self._core, now), now)
        self._deliver(show)
        return failures

    def _deliver(self, show: Show | None) -> None:
        self.courier.deliver_waiting(telegram.CHANNEL)
        if show:
            post.show_waiting(self._core, show, self.reviser)

    def _do_chores(self, at: datetime | None) -> list[Failure]:
        now = self._core.now(at)
        self._core.database.commit([state.put(last_tick=self._core.now())])
        return [
            failure for name, chore in self._jobs.chores(now).items() for failure in self._attempt(name, chore, now)
        ]

    def _read_late(self, at: datetime | None) -> list[Failure]:
        return self._attempt("reading", lambda: late_reading.read_and_tell(self._core), self._core.now(at))

    def _attempt(self, name: str, work: Callable[[], object], now: datetime) -> list[Failure]:
        try:
            work()
        except DatabaseUnavailable:
            raise
        except Exception as error:
            failure, calls = schedule.report(self._core, name, error, now)
            self._core.database.commit(calls)
            return [failure]
        return []


def _repeat(stop: threading.Event, work: Callable[[], object], pause: float) -> None:
    while not stop.is_set():
        try:
            work()
        except DatabaseUnavailable as error:
            logger.warning("%s", error)
        except Exception:
            logger.exception("Running %s failed", threading.current_thread().name)
        stop.wait(pause)
