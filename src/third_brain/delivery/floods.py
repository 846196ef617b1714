"""Keeping within Telegram's flood limit: about one message a second in a chat, with short bursts let through."""

import time
from collections.abc import Callable, Sequence

from third_brain.errors import SettingsError
from third_brain.settings import Settings
from third_brain.store.outbox import RECENT_SENDS

_BURST = RECENT_SENDS
_SECONDS_BETWEEN_BURSTS = 30


def seconds_between_messages(settings: Settings) -> float:
    rate = settings.secret("TELEGRAM_MESSAGES_PER_SECOND") or "1"
    if not (rate.isdecimal() and int(rate)):
        raise SettingsError(f"TELEGRAM_MESSAGES_PER_SECOND takes a whole number from 1, not {rate!r}.")
    return 1 / int(rate)


def pause_before_sending(recent_sends: Sequence[float], seconds_between: float) -> float:
    """The outbox knows the ages of a chat's last messages, so the limit holds however many processes send."""
    is_burst_spent = sum(age < _SECONDS_BETWEEN_BURSTS for age in recent_sends) >= _BURST
    return max(seconds_between - min(recent_sends), 0) if is_burst_spent else 0


class ShutChats:
    """Once Telegram objects, a chat gets nothing for the time that it names."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._until: dict[int | None, float] = {}

    def shut(self, chat: int, seconds: float) -> None:
        self._until[chat] = self._clock() + seconds

    def seconds_left(self, chat: int | None) -> float:
        return max(self._until.get(chat, 0) - self._clock(), 0)
