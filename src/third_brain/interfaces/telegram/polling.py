"""Fetching updates. Asking for later ones confirms the earlier, so that happens only after their commit."""

import threading
from concurrent.futures import wait

from third_brain.delivery.bot_api import BotApi
from third_brain.delivery.courier import SendFailed
from third_brain.interfaces.telegram.reception import Reception
from third_brain.interfaces.telegram.updates import KINDS, Json

_POLL_SECONDS = 30
_PAUSE_IN_OUTAGE = 2


class Polling:
    description = "polling"

    def __init__(self, api: BotApi, reception: Reception) -> None:
        self._api = api
        self._reception = reception
        self._may_have_webhook = True
        self._offset: int | None = None

    def step(self, stop: threading.Event) -> None:
        """One poll. Raises SendFailed."""
        if self._may_have_webhook:
            self._api.call(lambda bot: bot.delete_webhook())
            self._may_have_webhook = False
        updates = self._fetch(stop)
        if stop.is_set():
            return
        if not self._reception.receive(updates):
            stop.wait(_PAUSE_IN_OUTAGE)
            return
        # Forgotten once it has been passed on, because update ids restart at random after a quiet week.
        self._offset = updates[-1]["update_id"] + 1 if updates else None
        self._reception.note_listening()

    def _fetch(self, stop: threading.Event) -> list[Json]:
        seconds = _POLL_SECONDS if self._reception.has_listened else 0  # a gap is named at once
        asked = {"offset": self._offset, "timeout": seconds, "allowed_updates": KINDS}
        poll = self._api.start(lambda bot: bot.do_api_request("getUpdates", asked, read_timeout=seconds + 10))
        while not wait([poll], 0.1).done:
            if stop.is_set():
                poll.cancel()
                return []
        return _checked(poll.result())

    def close(self) -> None:
        """Whatever was committed but not confirmed comes again, and is known by its key."""


def peek(api: BotApi) -> list[Json]:
    """The updates that wait, which stay with Telegram for the bot to fetch."""
    return _checked(api.call(lambda bot: bot.do_api_request("getUpdates", {"allowed_updates": KINDS})))


def _checked(updates: object) -> list[Json]:
    if not isinstance(updates, list):
        raise SendFailed("Telegram's answer made no sense")
    return updates
