"""Options that several commands share."""

from datetime import datetime
from typing import Annotated

import typer

from third_brain.brain import Brain
from third_brain.errors import InvalidInput

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
At = Annotated[str | None, typer.Option(metavar="ISO-TIME", help="Act as if it were this time.")]


def moment(at: str | None, brain: Brain) -> datetime | None:
    """The time given with --at. Without an offset it is in the owner's time zone."""
    if at is None:
        return None
    try:
        given = datetime.fromisoformat(at)
    except ValueError:
        raise InvalidInput(f"--at {at!r} is not a time. Write it like 2027-03-10T09:00.") from None
    return given if given.tzinfo else given.replace(tzinfo=brain.settings.zone)


def thought_number(written: str) -> int:
    if not written.removeprefix("#").isdecimal():
        raise InvalidInput(f"{written!r} is not a thought's number. `third-brain list` shows them.")
    return int(written.removeprefix("#"))
