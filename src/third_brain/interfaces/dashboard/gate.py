"""What every request passes first: pages, sockets, uploads and media alike."""

import asyncio
from urllib.parse import parse_qs, urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from third_brain.interfaces.dashboard.listening import Listening
from third_brain.interfaces.dashboard.logins import LOGIN_SECONDS, Logins
from third_brain.interfaces.dashboard.markup import render

_PAUSE_AFTER_WRONG_PASSWORD = 1.0
_LONGEST_FORM = 4096
# The page can load nothing from elsewhere, and no other site can frame it.
_POLICY = "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'; frame-ancestors 'none'; form-action 'self'"


class Gate:
    def __init__(self, app: ASGIApp, listening: Listening, logins: Logins) -> None:
        self._app = app
        self._listening = listening
        self._logins = logins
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
        is_for_us, ticket = self._is_for_us(connection), connection.cookies.get(self._cookie, "")
        if scope["type"] == "websocket":
            return self._while_logged_in(ticket) if is_for_us and self._logins.holds(ticket) else WebSocketClose()
        if not is_for_us:
            return PlainTextResponse(
                f"Open {self._listening.url}. To use another name or a proxy, set DASHBOARD_PASSWORD.", 403
            )
        request = Request(scope, receive)
        if request.method == "POST" and request.url.path == "/logout":
            return self._log_out(ticket)
        if self._logins.holds(ticket):
            return _onwards(request) if "token" in request.query_params else self._app
        if request.method == "POST":
            return await self._log_in(request, await _typed(request))
        if "token" in request.query_params and not self._listening.password:
            return await self._log_in(request, request.query_params["token"])
        return self._login_page()

    def _is_for_us(self, connection: HTTPConnection) -> bool:
        """Foreign origins stop here, before Streamlit would ask an outside service whether they are ours."""
        host, origin = connection.headers.get("host", ""), connection.headers.get("origin")
        allowed = self._listening.allowed_hosts
        try:
            is_known = "*" in allowed or urlsplit(f"//{host}").hostname in allowed
            return is_known and (origin is None or urlsplit(origin).netloc == host)
        except ValueError:
            return False

    def _while_logged_in(self, ticket: str) -> ASGIApp:
        """Logging out also cuts off the tabs that are still open."""

        async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
            async def receive_if_logged_in() -> Message:
                message = await receive()
                if message["type"] == "websocket.receive" and not self._logins.holds(ticket):
                    return {"type": "websocket.disconnect", "code": WS_1008_POLICY_VIOLATION}
                return message

            await self._app(scope, receive_if_logged_in, send)

        return guarded

    async def _log_in(self, request: Request, given: str) -> Response:
        async with self._one_guess_at_a_time:
            if not (ticket := self._logins.begin(given)):
                await asyncio.sleep(_PAUSE_AFTER_WRONG_PASSWORD)
                return self._login_page(was_wrong=True)
        response, is_https = _onwards(request), request.url.scheme == "https"
        response.set_cookie(self._cookie, ticket, LOGIN_SECONDS, secure=is_https, httponly=True, samesite="lax")
        return response

    def _log_out(self, ticket: str) -> Response:
        self._logins.end(ticket)
        response = RedirectResponse("/", 303)
        response.delete_cookie(self._cookie)
        return response

    def _login_page(self, was_wrong: bool = False) -> Response:
        return HTMLResponse(render("login.html", was_wrong=was_wrong, has_password=bool(self._listening.password)), 401)


async def _typed(request: Request) -> str:
    length = request.headers.get("content-length", "")
    if not length.isdecimal() or int(length) > _LONGEST_FORM:
        return ""
    return parse_qs((await request.body()).decode(errors="replace")).get("password", [""])[0]


def _onwards(request: Request) -> Response:
    """To the page that was asked for, without the token. Never to "//host", which a browser reads as another site."""
    path = "/" + request.url.path.lstrip("/\\")
    return RedirectResponse(str(request.url.remove_query_params("token").replace(scheme="", netloc="", path=path)), 303)
