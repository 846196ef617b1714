"""Telegram's Bot API for synchronous code: python-telegram-bot's client, on an event loop of its own."""

import asyncio
import logging
import threading
import warnings
import weakref
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from datetime import timedelta
from typing import Any, TypeVar

from telegram import Bot, error
from telegram.request import HTTPXRequest
from telegram.warnings import PTBUserWarning

from third_brain.delivery.courier import SendFailed
from third_brain.delivery.floods import ShutChats, seconds_between_messages
from third_brain.masking import MASK
from third_brain.settings import Settings

logger = logging.getLogger(__name__)

Result = TypeVar("Result")
Request = Callable[[Bot], Awaitable[Result]]

_TIMEOUT_SECONDS = 15
_SLOW_DOWN = "Telegram asks to slow down"


class TokenRefused(SendFailed):
    pass


class BotApi:
    """Safe in threads. Every failure is a SendFailed, whose reason never holds the token."""

    def __init__(self, settings: Settings) -> None:
        self._token = settings.variables["TELEGRAM_BOT_TOKEN"]
        self._secrets_file = settings.secrets_file
        self._shut_chats = ShutChats()
        self.seconds_between_messages = seconds_between_messages(settings)
        root = (settings.secret("TELEGRAM_API_URL") or "https://api.telegram.org").rstrip("/")
        http = HTTPXRequest(read_timeout=_TIMEOUT_SECONDS, pool_timeout=_TIMEOUT_SECONDS, media_write_timeout=120)
        self._bot = Bot(self._token, f"{root}/bot", f"{root}/file/bot", request=http, get_updates_request=http)
        self._loop = asyncio.new_event_loop()
        closing = asyncio.Event()
        threading.Thread(target=_run_loop, args=(self._loop, closing, http), name="bot-api", daemon=True).start()
        self.close = weakref.finalize(self, self._loop.call_soon_threadsafe, closing.set)
        # Updates are fetched unparsed on purpose, and retry_after is read in either form.
        warnings.filterwarnings("ignore", "Please use 'Bot.getUpdates'|.*`retry_after`", PTBUserWarning)

    def call(self, request: Request[Result], chat: int | None = None) -> Result:
        """Wait for the result. Naming the chat spares Telegram a request while it has shut that chat."""
        if seconds := self._shut_chats.seconds_left(chat):
            raise SendFailed(_SLOW_DOWN, retry_after=seconds)
        return self.start(request, chat).result()

    def user_name(self) -> str:
        return self.call(lambda bot: bot.get_me()).username or ""

    def start(self, request: Request[Result], chat: int | None = None) -> Future[Result]:
        return asyncio.run_coroutine_threadsafe(self._translating_errors(request, chat), self._loop)

    def try_to(self, request: Request[Any], chat: int | None = None) -> None:
        """For courtesies, which nobody waits for and which give way to a flood limit."""
        if not self._shut_chats.seconds_left(chat):
            self.start(request, chat).add_done_callback(_log_failure)

    async def _translating_errors(self, request: Request[Result], chat: int | None) -> Result:
        try:
            return await request(self._bot)
        except error.RetryAfter as flood:
            wait = flood.retry_after
            seconds = wait.total_seconds() if isinstance(wait, timedelta) else wait
            if chat is not None:
                self._shut_chats.shut(chat, seconds)
            raise SendFailed(_SLOW_DOWN, retry_after=seconds) from None
        except error.InvalidToken:
            reason = f"Telegram refused TELEGRAM_BOT_TOKEN. Copy it from @BotFather into {self._secrets_file}."
            raise TokenRefused(reason) from None
        except error.Conflict:
            raise SendFailed("another program is using this bot. Stop it, or give each a bot of its own") from None
        except error.TelegramError as failure:
            is_permanent = isinstance(failure, error.BadRequest | error.Forbidden | error.ChatMigrated)
            is_permanent |= "Entity Too Large" in failure.message  # a 413, which the client takes for a network fault
            reason = failure.message.replace(self._token.partition(":")[2] or self._token, MASK)
            raise SendFailed(reason, is_permanent) from None
        except (LookupError, TypeError, AttributeError):  # the client trusts any JSON that comes with status 200
            raise SendFailed("Telegram's answer made no sense") from None


def _run_loop(loop: asyncio.AbstractEventLoop, closing: asyncio.Event, http: HTTPXRequest) -> None:
    with asyncio.Runner(loop_factory=lambda: loop) as runner:
        runner.run(closing.wait())
        runner.run(http.shutdown())


def _log_failure(request: Future[Any]) -> None:
    if not request.cancelled() and isinstance(failure := request.exception(), SendFailed):
        logger.info("Telegram did not take a courtesy call: %s", failure.reason)
