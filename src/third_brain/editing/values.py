"""Checking and tidying the values that callers give for a thought's fields."""

from collections.abc import Iterable, Mapping
from datetime import date, datetime
from typing import Any

from third_brain.config import Config
from third_brain.errors import InvalidInput
from third_brain.text import storable
from third_brain.thought import Filter, Status, Type

LONGEST_CONTENT = 2_000_000


def choice(field: str, value: object, allowed: Iterable[str]) -> str:
    """The allowed spelling of a value given in any letter case."""
    spellings = {name.casefold(): str(name) for name in allowed}
    if isinstance(value, str) and (spelling := spellings.get(value.strip().casefold())):
        return spelling
    raise InvalidInput(f"{value!r} is not a {field}. Use one of: {', '.join(spellings.values())}.")


def content(value: object) -> str:
    text = storable(value).strip() if isinstance(value, str) else ""
    if not text:
        raise InvalidInput("A thought needs some words.")
    if len(text) > LONGEST_CONTENT:
        raise InvalidInput(f"A thought holds at most {LONGEST_CONTENT:,} characters. Split this one.")
    return text


def topics(value: object) -> list[str]:
    names = value.split(",") if isinstance(value, str) else value
    if not isinstance(names, list | tuple | set) or not all(isinstance(name, str) for name in names):
        raise InvalidInput(f"Topics are a list of words, not {value!r}.")
    return list(dict.fromkeys(filter(None, (storable(name).strip() for name in names))))


def day(value: object) -> date | None:
    if isinstance(value, datetime):
        return value.date()
    if value is None or isinstance(value, date):
        return value
    try:
        return date.fromisoformat(str(value).strip())
    except ValueError:
        raise InvalidInput(f"{value!r} is not a date. Write it like 2027-03-12.") from None


def truth(value: object) -> bool:
    if not isinstance(value, bool):
        raise InvalidInput(f"{value!r} is neither True nor False.")
    return value


def checked(changes: Mapping[str, object], config: Config) -> dict[str, Any]:
    """The fields that `Brain.update` takes, tidied. Raises InvalidInput."""
    checks: dict[str, Any] = {
        "status": lambda value: choice("status", value, Status),
        "domain": lambda value: choice("domain", value, config.domains),
        "type": lambda value: choice("type", value, Type),
        "content": content,
        "topics": topics,
        "target_date": day,
        "is_important": truth,
    }
    if unknown := changes.keys() - checks.keys():
        raise InvalidInput(f"Cannot change {', '.join(sorted(unknown))}. Fields are: {', '.join(checks)}.")
    return {name: checks[name](value) for name, value in changes.items()}


def filter_by(config: Config, *, status: str | None, domain: str | None, type: str | None) -> Filter:
    """A Filter for labels given in any letter case. A domain may be one that only imports use."""
    configured = {name.casefold(): name for name in config.domains}
    return Filter(
        statuses=(choice("status", status, Status),) if status else (),
        domains=(configured.get(domain.casefold(), domain),) if domain else (),
        types=(choice("type", type, Type),) if type else (),
    )


def limit(value: int) -> int:
    if not isinstance(value, int) or value < 0:
        raise InvalidInput(f"The limit must be a whole number, 0 or more, not {value!r}.")
    return value
