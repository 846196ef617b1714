"""What `up`, `bot` and `dashboard` share: opening the brain patiently, threads, and stopping cleanly."""

import logging
import signal
import subprocess
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress

from third_brain.brain import Brain
from third_brain.delivery import telegram
from third_brain.errors import DatabaseUnavailable, ThirdBrainError
from third_brain.interfaces.calendar import serve_when_on
from third_brain.interfaces.cli.output import inert
from third_brain.interfaces.threads import join_within
from third_brain.logs import start_logging
from third_brain.masking import mask_secrets
from third_brain.settings import Settings

logger = logging.getLogger(__name__)

Service = Callable[[threading.Event], None]
"""Runs until the event is set."""

_PAUSE_IN_OUTAGE = 3
_SECONDS_TO_FINISH = 8


def show(text: str) -> None:
    with suppress(OSError):  # the terminal has gone, which is no reason to stop working
        print(inert(text), flush=True)


def open_patiently() -> Brain:
    """Waits for a database that worked before, and tells the owner. One that never did is a mistake to report."""
    settings = Settings.load()
    start_logging(settings, "bot")
    is_shown = is_told = False
    while True:
        try:
            return Brain.open()
        except DatabaseUnavailable as error:
            if not settings.path_for_environment("database.json").exists():
                raise
            if not is_shown:
                show(f"{mask_secrets(str(error))} Waiting for it; Ctrl-C gives up.")
            is_shown, is_told = True, is_told or _tell_of_outage(settings, error)
            time.sleep(_PAUSE_IN_OUTAGE)


def usual_services(brain: Brain) -> list[Service]:
    return [
        lambda stop: brain.routines.run_until(stop, show),
        brain.exchange.watch_inbox,
        lambda stop: serve_when_on(brain, show, stop),
    ]


def run_until_stopped(brain: Brain, services: Sequence[Service]) -> None:
    """Until Ctrl-C or SIGTERM. A service that fails stops the rest, so that a supervisor can start them again."""
    stop, failures = threading.Event(), []

    def run(service: Service) -> None:
        try:
            service(stop)
        except Exception as error:
            logger.exception("A service failed")
            failures.append(error)
            stop.set()

    threads = [threading.Thread(target=run, args=(service,), daemon=True) for service in services]
    with suppress(KeyboardInterrupt):
        for thread in (*threads, threading.Thread(target=_get_ready, args=(brain,), daemon=True)):
            thread.start()
        stop.wait()
    stop.set()
    join_within(threads, _SECONDS_TO_FINISH)
    if failures:
        raise ThirdBrainError(f"Stopped by {failures[0]!r}. The details are in {brain.settings.home / 'log'}.")


@contextmanager
def stopping_on_signals() -> Iterator[None]:
    """SIGTERM does what Ctrl-C does, and neither is a failure."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        yield


@contextmanager
def ending(process: "subprocess.Popen[bytes]") -> Iterator["subprocess.Popen[bytes]"]:
    with process:
        try:
            yield process
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(_SECONDS_TO_FINISH)
            process.kill()


def _get_ready(brain: Brain) -> None:
    """Fetch and load the local reader now, and not while a message waits for it."""
    try:
        brain.conversation.finish_abandoned()
        brain.conversation.trained.label("Buy bread on Friday", brain.core.now())
    except ThirdBrainError as error:
        logger.warning("Not quite ready: %s", error)


def _tell_of_outage(settings: Settings, error: DatabaseUnavailable) -> bool:
    if not telegram.is_set_up(settings):
        return True
    from third_brain.delivery.bot_api import BotApi
    from third_brain.interfaces.telegram.reception import warn_of_outage

    with closing(BotApi(settings)) as api:
        return warn_of_outage(api, telegram.configured_chat(settings), error)
