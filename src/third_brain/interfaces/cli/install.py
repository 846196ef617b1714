"""Commands that set up and check: setup and doctor."""

import typer

app = typer.Typer()
