"""What runs on a schedule, and the chores of every tick."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial

from third_brain.core import Core
from third_brain.delivery import email
from third_brain.errors import Conflict
from third_brain.exchange.services import Exchange
from third_brain.knowledge.services import Knowledge
from third_brain.routines import heartbeat, post
from third_brain.routines.briefing.morning import Briefing
from third_brain.routines.briefing.weekly import weekly_review
from third_brain.routines.digest import Digest
from third_brain.routines.facts.book import Facts
from third_brain.routines.facts.inference import infer_facts
from third_brain.routines.schedule import Cron, Job
from third_brain.store import runs
from third_brain.store.database import Call

_RUNS_KEPT = timedelta(days=60)
_STUCK_AFTER_ATTEMPTS = 3


class Jobs:
    def __init__(self, core: Core, exchange: Exchange, knowledge: Knowledge, facts: Facts, briefing: Briefing) -> None:
        self._core = core
        self._exchange = exchange
        self._knowledge = knowledge
        self._facts = facts
        self.quick = self._scheduled(briefing=briefing.queue_scheduled, weekly_review=self._review)
        if beat := core.config.heartbeat:
            work = partial(heartbeat.beat, core, facts, beat)
            self.quick.append(Job("heartbeat", partial(heartbeat.last_beat, beat), work, starts_at_once=True))
        self.slow = self._scheduled(backup=self._back_up, facts=self._infer, dream=self._dream)
        self.slow.append(Job("tidying", Cron("0 4 * * *"), lambda now, _: runs.forget_old(now - _RUNS_KEPT)))

    def chores(self, now: datetime) -> dict[str, Callable[[], object]]:
        """Each is safe to run at any time, and in several processes at once."""
        return {
            "facts files": self._facts.sync,
            "email": partial(self._report_stuck_email, now),
            "inbox folder": self._exchange.sweep_inbox,
            "indexing": self._core.index.catch_up,
        }

    def _scheduled(self, **works: Callable[[datetime, str], list[Call]]) -> list[Job]:
        times = self._core.config.schedule
        return [Job(name, Cron(cron), work) for name, work in works.items() if (cron := getattr(times, name))]

    def _review(self, now: datetime, run: str) -> list[Call]:
        review = weekly_review(self._core, self._knowledge, now)
        return post.tell(self._core, f"review:{run}", review) if review.groups else []

    def _back_up(self, now: datetime, _: str) -> list[Call]:
        self._exchange.nightly_backup(now)
        return []

    def _infer(self, now: datetime, _: str) -> list[Call]:
        infer_facts(self._core, self._facts, now)
        return []

    def _dream(self, now: datetime, _: str) -> list[Call]:
        with suppress(Conflict):  # the owner started one
            self._knowledge.dream(now, preamble=self._facts.preamble())
        return []

    def _report_stuck_email(self, now: datetime) -> None:
        """An email that never comes is easily missed, so Telegram says why."""
        if not email.is_set_up(self._core.settings):
            return
        for address, error in runs.stuck(self._core.database, email.CHANNEL, _STUCK_AFTER_ATTEMPTS).items():
            digest = Digest(title=f"Email to {address} is not getting through", summary=error)
            self._core.database.commit(post.by_telegram(self._core, f"stuck:{address}:{now.date()}", digest))
