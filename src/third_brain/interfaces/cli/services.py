"""Commands that keep running: up, bot and dashboard."""

import typer

app = typer.Typer()
