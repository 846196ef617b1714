"""Who has a home's database open. A restore or a switch needs it alone, whatever kind of database it is."""

import fcntl
import os
import time
import weakref

from third_brain.errors import DatabaseUnavailable, SettingsError
from third_brain.settings import Settings

_PATIENCE_SECONDS = 3  # outlasts a short command, such as cron's `tick`


class Occupancy:
    """Lasts until `release()`, or until its process ends in any way."""

    def __init__(self, settings: Settings, *, is_sole: bool) -> None:
        descriptor = os.open(settings.path_for_environment("in-use.lock"), os.O_CREAT | os.O_RDWR, 0o600)
        self._close = weakref.finalize(self, os.close, descriptor)
        if _lock(descriptor, fcntl.LOCK_EX if is_sole else fcntl.LOCK_SH):
            return
        self.release()
        if is_sole:
            raise SettingsError(
                "Third Brain is running, and would go on saving to the brain as it was. "
                "Stop `third-brain up` or run ./deploy.sh --uninstall, and close assistants that use it."
            )
        raise DatabaseUnavailable("This brain is being restored or moved. Try again when that has finished.")

    def release(self) -> None:
        self._close()


def _lock(descriptor: int, mode: int) -> bool:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while True:
        try:
            fcntl.flock(descriptor, mode | fcntl.LOCK_NB)
        except BlockingIOError:
            if time.monotonic() > deadline:
                return False
            time.sleep(0.05)
        else:
            return True
