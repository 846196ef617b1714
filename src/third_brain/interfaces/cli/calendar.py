"""The `calendar` commands: the feeds that a calendar app subscribes to."""

import threading
from collections.abc import Sequence
from typing import Annotated

import typer

from third_brain.brain import Brain
from third_brain.errors import InvalidInput
from third_brain.exchange.feeds import Feed
from third_brain.hosts import is_loopback
from third_brain.interfaces import calendar as server
from third_brain.interfaces.cli import running
from third_brain.interfaces.cli.output import print_note, print_text
from third_brain.logs import start_logging

app = typer.Typer()
calendar = typer.Typer()
app.add_typer(calendar, name="calendar")

_OFF = "The calendar feed is off. `third-brain calendar on` gives it an address."


@calendar.callback(invoke_without_command=True)
def addresses(context: typer.Context) -> None:
    """Show the secret addresses that a calendar app can subscribe to."""
    if context.invoked_subcommand is None:
        with Brain.open() as brain:
            print_text(_listed(server.Place.from_settings(brain.settings), brain.exchange.feeds.every()) or _OFF)


@calendar.command()
def on(
    domain: Annotated[str | None, typer.Option(help="Only this domain's thoughts, at an address of their own.")] = None,
    new: Annotated[bool, typer.Option("--new", help="Revoke its address, and make another.")] = False,
) -> None:
    """Give a feed its address, and print that."""
    with Brain.open() as brain:
        place = server.Place.from_settings(brain.settings)
        print_text(place.address_of(brain.exchange.feeds.open(domain, is_new=new)))
    print_note("Anyone with this address can read the calendar. `up`, `bot` or `calendar serve` serves it.")
    if is_loopback(place.host) and not place.public_url:
        print_note(f"Only this machine can reach it. For a phone, tunnel to port {place.port} and set CALENDAR_URL.")


@calendar.command()
def off(domain: Annotated[str | None, typer.Option(help="Only this domain's feed.")] = None) -> None:
    """Revoke every feed's address, at once."""
    with Brain.open() as brain:
        closed = brain.exchange.feeds.close(domain)
    if domain and not closed:
        raise InvalidInput(f"There is no feed for {domain} alone. `third-brain calendar` lists the feeds.")
    print_text(f"Revoked: {', '.join(map(_name, closed))}." if closed else _OFF)


@calendar.command()
def serve() -> None:
    """Serve the feeds, where neither `up` nor `bot` runs."""
    with running.stopping_on_signals(), Brain.open() as brain:
        start_logging(brain.settings, "calendar")
        place, feeds = server.Place.from_settings(brain.settings), brain.exchange.feeds
        if not feeds.every():
            raise InvalidInput(_OFF)
        listener = place.listen()
        running.show(f"Serving the calendar on {place.host}:{place.port}. Ctrl-C stops it.")
        server.serve(feeds, listener, threading.Event())


def _listed(place: server.Place, feeds: Sequence[Feed]) -> str:
    return "\n".join(f"{_name(feed)}: {place.address_of(feed)}" for feed in feeds)


def _name(feed: Feed) -> str:
    return feed.domain or "All domains"
