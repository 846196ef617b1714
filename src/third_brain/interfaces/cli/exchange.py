"""Commands that move data: import, export, backup and restore."""

import typer

app = typer.Typer()
