"""What every request passes first: pages, sockets, uploads and media alike."""

import asyncio
import hmac
import time
from urllib.parse import parse_qs, urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from third_brain.interfaces.dashboard.listening import Listening
from third_brain.interfaces.dashboard.markup import render

_LOGIN_SECONDS = 30 * 24 * 3600
_PAUSE_AFTER_WRONG_PASSWORD = 1.0
_LONGEST_FORM = 4096
# The page can load nothing from elsewhere, and no other site can frame it.
_POLICY = "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'; frame-ancestors 'none'; form-action 'self'"


class Gate:
    def __init__(self, app: ASGIApp, listening: Listening, signing_key: bytes) -> None:
        self._app = app
        self._listening = listening
        self._password = (listening.password or "").encode()
        self._key = signing_key + self._password  # so that a new password ends every login
        self._cookie = f"third_brain_{listening.port}"
        self._one_guess_at_a_time = asyncio.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).append("Content-Security-Policy", _POLICY)
            await send(message)

        handler = self._app if scope["type"] == "lifespan" else await self._handler(scope, receive)
        await handler(scope, receive, send_with_policy)

    async def _handler(self, scope: Scope, receive: Receive) -> ASGIApp:
        connection = HTTPConnection(scope)
        is_for_us = self._is_for_us(connection)
        if is_for_us and (not self._password or self._is_logged_in(connection)):
            return self._app
        if scope["type"] == "websocket":
            return WebSocketClose()
        if not is_for_us:
            return PlainTextResponse(
                f"Open {self._listening.url}. To use another name or a proxy, set DASHBOARD_PASSWORD.", 403
            )
        return await self._log_in(Request(scope, receive)) if scope["method"] == "POST" else _login_page()

    def _is_for_us(self, connection: HTTPConnection) -> bool:
        """Foreign origins stop here, before Streamlit would ask an outside service whether they are ours."""
        host, origin = connection.headers.get("host", ""), connection.headers.get("origin")
        allowed = self._listening.allowed_hosts
        try:
            is_known = "*" in allowed or urlsplit(f"//{host}").hostname in allowed
            return is_known and (origin is None or urlsplit(origin).netloc == host)
        except ValueError:
            return False

    def _is_logged_in(self, connection: HTTPConnection) -> bool:
        ticket = connection.cookies.get(self._cookie, "")
        expiry = ticket.partition(".")[0]
        return hmac.compare_digest(ticket.encode(), self._ticket(expiry).encode()) and int(expiry) > time.time()

    def _ticket(self, expiry: str) -> str:
        return f"{expiry}.{hmac.new(self._key, expiry.encode(), 'sha256').hexdigest()}"

    async def _log_in(self, request: Request) -> Response:
        length = request.headers.get("content-length", "")
        if not length.isdecimal() or int(length) > _LONGEST_FORM:
            return _login_page()
        given = parse_qs((await request.body()).decode(errors="replace")).get("password", [""])[0]
        async with self._one_guess_at_a_time:
            if not hmac.compare_digest(given.encode(), self._password):
                await asyncio.sleep(_PAUSE_AFTER_WRONG_PASSWORD)
                return _login_page(was_wrong=True)
        response = RedirectResponse(str(request.url.replace(scheme="", netloc="", path=_own_path(request))), 303)
        ticket = self._ticket(str(int(time.time()) + _LOGIN_SECONDS))
        response.set_cookie(self._cookie, ticket, _LOGIN_SECONDS, httponly=True, samesite="lax")
        return response


def _own_path(request: Request) -> str:
    """Never "//host", which a browser would read as another site."""
    return "/" + request.url.path.lstrip("/\\")


def _login_page(was_wrong: bool = False) -> Response:
    return HTMLResponse(render("login.html", was_wrong=was_wrong), 401)
