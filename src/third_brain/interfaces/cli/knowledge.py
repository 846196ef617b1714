"""Commands for the graph and the wiki: dream."""

import typer

app = typer.Typer()
