"""Requests and tokens spent on hosted models, by day and model."""

from dataclasses import dataclass
from datetime import date

from third_brain.store.database import Database


@dataclass(frozen=True)
class Usage:
    day: date  # the owner's
    model: str
    requests: int  # failed ones included
    failures: int
    input_tokens: int
    output_tokens: int


def record(database: Database, day: date, model: str, tokens: tuple[int, int] | None) -> None:
    """Count one request with its input and output tokens. None stands for a failure."""
    sent, received = tokens or (0, 0)
    database.write(
        "record_usage", day=day, model=model, failures=int(tokens is None), input_tokens=sent, output_tokens=received
    )


def since(database: Database, day: date) -> list[Usage]:
    """Oldest first. Days without a request have no row."""
    return [Usage(**row | {"day": date.fromisoformat(row["day"])}) for row in database.read("usage_since", day=day)]
