"""Keeping within Telegram's flood limits."""

import time
from collections.abc import Callable

from third_brain.delivery.courier import SendFailed

_PACE_SECONDS = 1.0
_PACED_FOR_SECONDS = 10.0


class Floods:
    """Bursts are allowed. Once Telegram objects, a chat gets nothing for the time it names, then one a second."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._shut_until: dict[int, float] = {}
        self._last_turn: dict[int, float] = {}

    def shut(self, chat: int, seconds: float) -> None:
        self._shut_until[chat] = self._clock() + seconds

    def is_shut(self, chat: int) -> bool:
        return self._clock() < self._shut_until.get(chat, 0)

    def take_turn(self, chat: int) -> float:
        """How long to pause first. A long wait is raised instead, so that other chats go on."""
        now, opens = self._clock(), self._shut_until.get(chat)
        if opens is None or now > opens + _PACED_FOR_SECONDS:
            return 0
        turn = max(now, opens, self._last_turn.get(chat, 0) + _PACE_SECONDS)
        if turn - now > _PACE_SECONDS:
            raise SendFailed("Telegram asks to slow down", retry_after=turn - now)
        self._last_turn[chat] = turn
        return turn - now
