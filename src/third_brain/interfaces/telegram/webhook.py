"""Receiving updates by webhook. Telegram repeats one until it is answered 200, which follows its commit."""

import hmac
import json
import re
import socket
import threading

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from third_brain.delivery.bot_api import BotApi
from third_brain.errors import SettingsError
from third_brain.interfaces.telegram.reception import Reception
from third_brain.interfaces.telegram.updates import KINDS
from third_brain.settings import Settings

LARGEST_UPDATE = 2 * 2**20
_SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
_REGISTERED_EVERY_SECONDS = 600


class Webhook:
    """Plain HTTP, behind a proxy or tunnel that holds the certificate for TELEGRAM_WEBHOOK_URL."""

    def __init__(self, settings: Settings, api: BotApi, reception: Reception) -> None:
        self._api = api
        self._reception = reception
        self._url = settings.variables["TELEGRAM_WEBHOOK_URL"]
        self._secret = _secret(settings)
        listener = _listen(settings)
        self.description = "webhook, listening on {}:{}".format(*listener.getsockname())
        app = Starlette(routes=[Route("/{path:path}", self._receive, methods=["POST"])])
        config = uvicorn.Config(app, log_config=None, lifespan="off", ws="none", timeout_graceful_shutdown=3)
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._server.run, args=([listener],), name="webhook", daemon=True)
        self._thread.start()

    def step(self, stop: threading.Event) -> None:
        """Give Telegram the address, again now and then: that also shows that it can be reached. Raises SendFailed."""
        self._api.call(  # with one connection, so that updates arrive in order
            lambda bot: bot.set_webhook(self._url, max_connections=1, allowed_updates=KINDS, secret_token=self._secret)
        )
        self._reception.note_listening()
        stop.wait(_REGISTERED_EVERY_SECONDS)

    def close(self) -> None:
        """The webhook stays registered, so Telegram holds messages until the bot is back."""
        self._server.should_exit = True
        self._thread.join()

    async def _receive(self, request: Request) -> Response:
        if not hmac.compare_digest(request.headers.get(_SECRET_HEADER, "").encode(), self._secret.encode()):
            return Response(status_code=403)
        body = bytearray()
        async for chunk in request.stream():
            body += chunk
            if len(body) > LARGEST_UPDATE:
                return Response(status_code=413)
        try:
            update = json.loads(body)
        except (ValueError, RecursionError):
            return Response(status_code=400)
        return Response(status_code=200 if await run_in_threadpool(self._reception.receive, [update]) else 503)


def _secret(settings: Settings) -> str:
    """By default it is derived from the token, so that every worker has the same."""
    derived = hmac.new(settings.variables["TELEGRAM_BOT_TOKEN"].encode(), b"webhook", "sha256").hexdigest()
    secret = settings.secret("TELEGRAM_WEBHOOK_SECRET") or derived
    if not re.fullmatch(r"[A-Za-z0-9_-]{1,256}", secret):
        raise SettingsError("TELEGRAM_WEBHOOK_SECRET takes up to 256 letters, digits, _ and -. Correct or remove it.")
    return secret


def _listen(settings: Settings) -> socket.socket:
    host = settings.secret("TELEGRAM_WEBHOOK_HOST") or "127.0.0.1"
    port = settings.secret("TELEGRAM_WEBHOOK_PORT") or "8503"
    try:
        return socket.create_server((host, int(port)), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, ValueError, OverflowError) as error:
        raise SettingsError(
            f"The webhook cannot listen on {host}:{port} ({error}). Check TELEGRAM_WEBHOOK_HOST and _PORT."
        ) from None
