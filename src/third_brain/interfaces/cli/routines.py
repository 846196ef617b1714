"""Commands that run routines: brief, infer-facts and tick."""

import typer

app = typer.Typer()
