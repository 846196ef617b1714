"""Work that its caller may stop waiting for."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

Result = TypeVar("Result")


def in_background(work: Callable[[], Result], *, may_abandon: bool) -> "Future[Result]":
    """`may_abandon` lets the program exit while the work still hangs, which an executor would not."""
    outcome: Future[Result] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, name="model", daemon=may_abandon).start()
    return outcome


def within(seconds: float, work: Callable[[], Result]) -> Result:
    """Raises TimeoutError. An SDK's own time-out is for each read, so a trickle of keep-alive bytes outlasts it."""
    return in_background(work, may_abandon=True).result(seconds)
