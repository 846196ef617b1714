"""Serving over standard input and output, or over HTTP on loopback."""

import asyncio
import secrets
import socket
from collections.abc import Callable
from typing import Any

import uvicorn
from mcp.server import Server
from mcp.server.auth.provider import AccessToken
from mcp.server.auth.settings import AuthSettings
from mcp.server.stdio import stdio_server

from third_brain.errors import SettingsError
from third_brain.settings import Settings

TOKEN_VARIABLE = "MCP_TOKEN"
_SHORTEST_TOKEN = 16
_LOOPBACK = "127.0.0.1"


class _OneToken:
    def __init__(self, token: str) -> None:
        self._token = token.encode()

    async def verify_token(self, token: str) -> AccessToken | None:
        is_right = secrets.compare_digest(token.encode(), self._token)
        return AccessToken(token=token, client_id="owner", scopes=[]) if is_right else None


def serve_stdio(server: Server[Any]) -> None:
    async def serve() -> None:
        async with stdio_server() as (reading, writing):
            await server.run(reading, writing, server.create_initialization_options())

    asyncio.run(serve())


def serve_http(server: Server[Any], settings: Settings, port: int, announce: Callable[[str], None]) -> None:
    token = settings.secret(TOKEN_VARIABLE) or ""
    if len(token) < _SHORTEST_TOKEN:
        raise SettingsError(
            f"HTTP needs a token. Set {TOKEN_VARIABLE} in {settings.secrets_file} to {_SHORTEST_TOKEN} or more "
            "random characters."
        )
    try:
        listener = socket.create_server((_LOOPBACK, port))
    except OSError:
        raise SettingsError(f"Port {port} is in use or not allowed. Choose another with --port.") from None
    with listener:
        root = f"http://{_LOOPBACK}:{listener.getsockname()[1]}"
        auth = AuthSettings.model_validate({"issuer_url": root, "resource_server_url": None})
        app = server.streamable_http_app(stateless_http=True, auth=auth, token_verifier=_OneToken(token))
        announce(f"Serving MCP at {root}/mcp. Clients send {TOKEN_VARIABLE} as a bearer token.")
        uvicorn.Server(uvicorn.Config(app, log_config=None, timeout_graceful_shutdown=3)).run([listener])
