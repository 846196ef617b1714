"""Commands for the database: db and reembed."""

import typer

app = typer.Typer()
