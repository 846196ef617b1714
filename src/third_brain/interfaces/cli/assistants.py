"""Commands for other assistants: mcp, hook and connect."""

import typer

app = typer.Typer()
