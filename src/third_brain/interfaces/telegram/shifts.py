"""Threads that repeat a job until told to stop, whatever goes wrong."""

import logging
import threading
from collections.abc import Callable, Iterable

from third_brain.delivery.courier import SendFailed
from third_brain.errors import ThirdBrainError
from third_brain.interfaces.threads import join_within
from third_brain.masking import mask_secrets

logger = logging.getLogger(__name__)

Job = Callable[[], float | None]
"""Does one piece of work, and returns the seconds until there is more; None when it knows of none."""

_IDLE_SECONDS = 5  # work that another process queued is noticed this late at worst
_SHORTEST_REST = 0.02
_LONGEST_PAUSE = 15
_FAILURES_WORTH_TELLING = 5
_SECONDS_TO_FINISH = 5


class Shifts:
    def __init__(self, show: Callable[[str], None]) -> None:
        self._show = show
        self._alarms: list[threading.Event] = []

    def wake(self) -> None:
        for alarm in self._alarms:
            alarm.set()

    def run(self, jobs: Iterable[Job], stop: threading.Event) -> None:
        """Once `stop` is set, work in hand gets a moment to finish; the rest is taken up at the next start."""
        threads = [threading.Thread(target=self._repeat, args=(job, stop), daemon=True) for job in jobs]
        for thread in threads:
            thread.start()
        stop.wait()
        self.wake()
        join_within(threads, _SECONDS_TO_FINISH)

    def _repeat(self, job: Job, stop: threading.Event) -> None:
        alarm, failures = threading.Event(), 0
        self._alarms.append(alarm)
        while not stop.is_set():
            try:
                rest = job()
            except Exception as error:
                failures += 1
                stop.wait(self._pause_after(error, failures))
                continue
            failures = 0
            if rest is None or rest > 0:
                alarm.wait(_IDLE_SECONDS if rest is None else min(max(rest, _SHORTEST_REST), _IDLE_SECONDS))
            alarm.clear()

    def _pause_after(self, error: Exception, failures: int) -> float:
        logger.warning("The bot will try again: %s", error, exc_info=not isinstance(error, ThirdBrainError))
        if failures == _FAILURES_WORTH_TELLING:
            self._show(f"Telegram: still trying, after: {mask_secrets(str(error))}")
        asked_for = error.retry_after if isinstance(error, SendFailed) else None
        return asked_for or min(0.1 * 2.0 ** min(failures, 10), _LONGEST_PAUSE)
