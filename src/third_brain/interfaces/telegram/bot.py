"""The running bot: one thread listens, two handle messages, and one delivers the replies."""

import asyncio
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import TYPE_CHECKING

import telegram as ptb

from third_brain.brain import Brain
from third_brain.conversation.handlers.others import MENU
from third_brain.delivery import telegram
from third_brain.delivery.bot_api import BotApi, TokenRefused
from third_brain.delivery.courier import Courier, SendFailed
from third_brain.delivery.telegram_sender import TelegramSender
from third_brain.errors import SettingsError
from third_brain.interfaces.telegram.access import Access, no_token
from third_brain.interfaces.telegram.channel import TelegramChannel
from third_brain.interfaces.telegram.polling import Polling
from third_brain.interfaces.telegram.reception import Reception
from third_brain.interfaces.telegram.shifts import Job, Shifts
from third_brain.interfaces.telegram.updates import Update
from third_brain.settings import Settings
from third_brain.store import inbox, leases, outbox

if TYPE_CHECKING:
    from third_brain.interfaces.telegram.webhook import Webhook

_CHATS = f"{telegram.CHAT_PREFIX}%"
_WORKERS = 2  # so that one chat's long recording holds up no other chat
_SECONDS_BEFORE_TYPING = 0.7
_SECONDS_OF_TYPING = 4.5  # Telegram shows it for five


class Bot:
    """`show` gets the lines that the person at the terminal should read. Raises SettingsError."""

    def __init__(self, brain: Brain, show: Callable[[str], None]) -> None:
        if not telegram.is_set_up(brain.settings):
            raise no_token(brain.settings)
        self._database = brain.core.database
        self._show = show
        self._access = Access(brain.settings, self._database)
        self._api = BotApi(brain.settings)
        self._shifts = Shifts(show)
        self._worker = brain.conversation.worker(TelegramChannel(self._database, self._api))
        # Its own courier, so that a slow mail server delays no reply.
        senders = {telegram.CHANNEL: TelegramSender(self._api, self._database)}
        self._courier = Courier(self._database, senders, brain.routines.reviser)
        self._name = self._ask_name()
        reception = Reception(brain.core, self._api, self._access, self._shifts.wake)
        self._listener = _listener(brain.settings, self._api, reception)

    def describe(self) -> str:
        return f"{f'@{self._name}' if self._name else 'not reached yet'} ({self._listener.description})"

    def next_step(self) -> str:
        if not self._name:
            return "Check the network. The bot keeps trying to reach Telegram."
        if link := self._access.pairing_link(self._name):
            return f"The bot serves nobody yet. To make it yours, open this one-time link and press Start: {link}"
        return f"Message the bot at https://t.me/{self._name}"

    def run(self, stop: threading.Event) -> None:
        """Until `stop` is set."""
        with closing(self._api), closing(self._listener):
            self._api.try_to(lambda bot: bot.set_my_commands(list(MENU.items())))
            jobs: list[Job] = [partial(self._listen, stop), partial(leases.free_those_of_dead_workers, self._database)]
            jobs += (leases.minding(self._database, job) for job in (self._deliver, *[self._handle] * _WORKERS))
            self._shifts.run(jobs, stop)

    def _ask_name(self) -> str | None:
        try:
            return self._api.user_name()
        except TokenRefused as refusal:
            raise SettingsError(refusal.reason) from None
        except SendFailed:  # having no network yet is no reason not to start
            return None

    def _listen(self, stop: threading.Event) -> float:
        if not self._name:
            self._name = self._api.user_name()
            self._show(self.next_step())
        self._listener.step(stop)
        return 0

    def _handle(self) -> float | None:
        if (seconds := inbox.seconds_until_next(self._database, _CHATS)) != 0:
            return seconds
        entry = self._worker.lease(_CHATS)
        if entry is None:
            return 0.02  # another worker was first
        with self._typing(Update(entry.payload).chat):
            self._worker.handle(entry)
        self._shifts.wake()
        return 0

    def _deliver(self) -> float | None:
        if (seconds := outbox.seconds_until_next(self._database, telegram.CHANNEL)) != 0:
            return seconds
        return 0 if self._courier.deliver_waiting() else 0.02

    @contextmanager
    def _typing(self, chat: int) -> Iterator[None]:
        async def keep_typing(bot: ptb.Bot) -> None:
            await asyncio.sleep(_SECONDS_BEFORE_TYPING)
            while True:
                self._api.try_to(lambda bot: bot.send_chat_action(chat, "typing"), chat)
                await asyncio.sleep(_SECONDS_OF_TYPING)

        typing = self._api.start(keep_typing)
        try:
            yield
        finally:
            typing.cancel()


def _listener(settings: Settings, api: BotApi, reception: Reception) -> "Polling | Webhook":
    if not settings.secret("TELEGRAM_WEBHOOK_URL"):
        return Polling(api, reception)
    from third_brain.interfaces.telegram.webhook import Webhook

    return Webhook(settings, api, reception)
