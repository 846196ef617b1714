"""Committing updates to the inbox, which must come before Telegram is told that they arrived."""

import logging
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta

from third_brain.core import Core
from third_brain.delivery import telegram
from third_brain.delivery.bot_api import BotApi
from third_brain.delivery.courier import SendFailed
from third_brain.delivery.notice import Notice
from third_brain.display import calendar_day
from third_brain.errors import ThirdBrainError
from third_brain.interfaces.telegram.access import Access
from third_brain.interfaces.telegram.updates import Json, Update
from third_brain.masking import mask_secrets
from third_brain.store import inbox, state
from third_brain.store.database import Call

logger = logging.getLogger(__name__)

KEPT_BY_TELEGRAM = timedelta(hours=24)
_NOTED_EVERY = timedelta(minutes=5)


class Reception:
    def __init__(self, core: Core, api: BotApi, access: Access, wake: Callable[[], None]) -> None:
        self._core = core
        self._api = api
        self._access = access
        self._wake = wake
        self._has_warned = False
        self._noted_at: datetime | None = None

    @property
    def has_listened(self) -> bool:
        return self._noted_at is not None

    def receive(self, raw_updates: Sequence[Json]) -> bool:
        """False when they could not be committed, and so must stay with Telegram."""
        try:
            admitted = [found for raw in raw_updates if (found := self._admit(raw))]
            self._core.database.commit([call for _, call in admitted])
        except ThirdBrainError as error:
            logger.warning("Messages stay with Telegram: %s", error)
            self._has_warned = self._has_warned or warn_of_outage(self._api, self._access.owner_chat, error)
            return False
        for update, _ in admitted:
            self._acknowledge(update)
        if admitted:
            self._has_warned = False
            self._wake()
        return True

    def note_listening(self) -> None:
        """Record that messages are getting through, and tell the owner of a gap too long for Telegram to bridge."""
        core, now = self._core, self._core.now()
        if self._noted_at and now - self._noted_at < _NOTED_EVERY:
            return
        calls = [state.put(telegram_heard_at=now)]
        heard = state.get(core.database, "telegram_heard_at")
        if heard and now - (since := core.now(datetime.fromisoformat(heard))) > KEPT_BY_TELEGRAM:
            calls += telegram.tell_owner(core.settings, core.database, f"gap:{heard}", _gap_notice(since, now))
        core.database.commit(calls)
        self._noted_at = now
        self._wake()

    def _admit(self, raw: Json) -> tuple[Update, Call] | None:
        update = Update(raw)
        try:
            if not self._access.admits(update):
                logger.info("Ignored user %s in chat %s, who is not allowed there", update.user, update.chat)
                return None
            sent_at, chat = update.sent_at(self._core.now()), f"{telegram.CHAT_PREFIX}{update.chat}"
            call = inbox.receive(key=update.key, chat=chat, ref=update.ref, payload=raw, sent_at=sent_at)
            return None if update.is_noise else (update, call)
        except (LookupError, TypeError, ValueError, AttributeError, OverflowError):
            logger.warning("Ignored an update that is no message and no press")
            return None

    def _acknowledge(self, update: Update) -> None:
        if press := update.press:
            self._api.try_to(lambda bot: bot.answer_callback_query(press["id"]))
        else:
            self._api.try_to(lambda bot: bot.set_message_reaction(update.chat, update.message_id, "👀"), update.chat)


def warn_of_outage(api: BotApi, chat: int | None, error: ThirdBrainError) -> bool:
    """Sent directly, as the outbox is in the database. Returns whether it arrived."""
    if chat is None:
        return False
    text = (
        f"I can't save anything just now. {mask_secrets(str(error))}\n"
        "Telegram holds your messages for 24 hours, and I'll file them as soon as the database is back."
    )
    try:
        api.call(lambda bot: bot.send_message(chat, text), chat)
    except SendFailed as failure:
        logger.warning("The owner could not be told: %s", failure.reason)
        return False
    return True


def _gap_notice(since: datetime, now: datetime) -> Notice:
    start, end = (f"{calendar_day(it.date(), now.date())} {it:%H:%M}" for it in (since, now - KEPT_BY_TELEGRAM))
    return Notice(
        text=f"I was away for more than a day, and Telegram only holds messages that long. Anything you sent between "
        f"{start} and {end} never reached me. Please forward me those messages: they are the ones without 👀."
    )
