"""The command that serves the brain to other assistants."""

from contextlib import suppress
from typing import Annotated

import typer

from third_brain.brain import Brain
from third_brain.interfaces.cli.output import print_note
from third_brain.interfaces.mcp.access import Access
from third_brain.logs import start_logging

app = typer.Typer()


@app.command()
def mcp(
    read_only: Annotated[
        bool | None,
        typer.Option(
            "--read-only/--read-write",
            help="Whether to offer tools that save or change. --http reads only, unless told.",
        ),
    ] = None,
    allow_rewording: Annotated[
        bool, typer.Option("--allow-rewording", help="Also let it replace a thought's words.")
    ] = False,
    http: Annotated[bool, typer.Option("--http", help="Serve on 127.0.0.1 instead of stdio. Needs MCP_TOKEN.")] = False,
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port for --http.")] = 8504,
) -> None:
    """Let other assistants search, read and add thoughts, over the Model Context Protocol."""
    from third_brain.interfaces.mcp.server import build_server
    from third_brain.interfaces.mcp.transports import serve_http, serve_stdio

    access = Access.chosen(is_http=http, read_only=read_only, allow_rewording=allow_rewording)
    with Brain.open() as brain, suppress(KeyboardInterrupt):
        start_logging(brain.settings, "mcp")
        server = build_server(brain, access)
        if http:
            serve_http(server, brain.settings, port, print_note)
        else:
            serve_stdio(server)
