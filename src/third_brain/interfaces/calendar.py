"""Serving the calendar feeds, alone on a port, so that a tunnel to it exposes nothing else."""

import logging
import socket
import threading
from collections.abc import Callable
from dataclasses import dataclass

from third_brain.brain import Brain
from third_brain.errors import SettingsError, ThirdBrainError
from third_brain.exchange.feeds import Feed, Feeds
from third_brain.settings import Settings

logger = logging.getLogger(__name__)

DEFAULT_PORT = 8505
_SECONDS_BETWEEN_LOOKS = 1
_HEADERS = {"Cache-Control": "private, no-cache", "X-Content-Type-Options": "nosniff", "X-Robots-Tag": "noindex"}


@dataclass(frozen=True)
class Place:
    host: str
    port: int
    public_url: str | None  # of a tunnel or proxy in front

    @classmethod
    def from_settings(cls, settings: Settings) -> "Place":
        port, url = settings.secret("CALENDAR_PORT") or str(DEFAULT_PORT), settings.secret("CALENDAR_URL")
        if not (port.isdecimal() and 0 < int(port) < 2**16):
            raise SettingsError(f"CALENDAR_PORT is {port!r}. Set it to a number from 1 to 65535.")
        if url and not url.startswith(("https://", "http://")):
            raise SettingsError("CALENDAR_URL is not a web address. Begin it with https://.")
        return cls((settings.secret("CALENDAR_HOST") or "127.0.0.1").strip("[]"), int(port), url)

    def address_of(self, feed: Feed) -> str:
        host = socket.gethostname() if self.host in ("0.0.0.0", "::") else self.host
        own = f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"
        return f"{(self.public_url or own).rstrip('/')}/{feed.token}.ics"

    def listen(self) -> socket.socket:
        family = socket.AF_INET6 if ":" in self.host else socket.AF_INET
        try:
            return socket.create_server((self.host, self.port), family=family)
        except OSError as error:
            raise SettingsError(
                f"The calendar cannot listen on {self.host}:{self.port} ({_reason(error)}). "
                "Stop what is there, or set CALENDAR_HOST and CALENDAR_PORT."
            ) from None


def _reason(error: OSError) -> str:
    return (error.strerror or str(error)).partition(" (while")[0]  # the rest repeats the address


def serve_when_on(brain: Brain, show: Callable[[str], None], stop: threading.Event) -> None:
    """Listen only while there is a feed. Trouble is told once and stops nothing, as capture matters more."""
    told = None
    while not stop.is_set():
        try:
            if brain.exchange.feeds.every():
                serve(brain.exchange.feeds, Place.from_settings(brain.settings).listen(), stop)
        except SettingsError as error:
            if str(error) != told:
                logger.warning("%s", error)
                show(told := str(error))
        stop.wait(_SECONDS_BETWEEN_LOOKS)


def serve(feeds: Feeds, listener: socket.socket, stop: threading.Event) -> None:
    """Until `stop` is set, or the last feed is revoked."""
    import uvicorn
    from starlette.applications import Starlette
    from starlette.requests import Request
    from starlette.responses import Response
    from starlette.routing import Route

    def answer(request: Request) -> Response:
        if (feed := feeds.find(request.path_params["token"])) is None:
            return Response("Not Found", 404, media_type="text/plain")
        try:
            return Response(feeds.contents(feed), media_type="text/calendar", headers=_HEADERS)
        except ThirdBrainError as error:  # an app keeps what it has after an error, but not after an empty calendar
            logger.warning("The calendar could not be read: %s", error)
            return Response(status_code=503)

    app = Starlette(routes=[Route("/{token}.ics", answer)])
    config = uvicorn.Config(  # an access log would hold the secret addresses
        app, log_config=None, access_log=False, lifespan="off", ws="none", timeout_graceful_shutdown=3
    )
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, args=([listener],), name="calendar", daemon=True)
    with listener:
        thread.start()
        try:
            while not stop.wait(_SECONDS_BETWEEN_LOOKS) and feeds.every() and thread.is_alive():
                pass
        finally:
            server.should_exit = True
            thread.join()
