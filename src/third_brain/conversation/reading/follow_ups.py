"""Questions that lean on the one before: "and tomorrow?", "just work", "what about the week after"."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from third_brain.config import Config
from third_brain.conversation.reading.questions import Question, parse_question
from third_brain.dates import find_period

_FOLLOW_UP = re.compile(r"(?:(?:and|ok|(?:what|how) about|just|only) )+(?P<rest>[^\n]{1,40}?)[?.! ]*", re.IGNORECASE)
_ONE_ON = re.compile(r"the (?P<unit>day|week) after(?: that)?", re.IGNORECASE)
_LABELS = ("statuses", "types", "domains")


def follow_up(text: str, asked_before: Callable[[], Sequence[str]], now: datetime, config: Config) -> Question | None:
    """The whole question, if the text only narrows or shifts the list that was last asked for."""
    if not _FOLLOW_UP.fullmatch(text):
        return None
    question = None
    for earlier in asked_before():
        question = (question and _continued(question, earlier, now, config)) or parse_question(earlier, now, config)
    return question and _continued(question, text, now, config)


def _continued(question: Question, text: str, now: datetime, config: Config) -> Question | None:
    found = _FOLLOW_UP.fullmatch(text)
    if found is None or question.subject:
        return None
    where, rest = question.where, found["rest"]
    if (step := _ONE_ON.fullmatch(rest)) and where.due_to:
        first = where.due_to + timedelta(1)
        last = first + timedelta(6 if step["unit"].lower() == "week" else 0)
        return replace(question, where=replace(where, due_from=first, due_to=last), period=f"the {step['unit']} after")
    looks_back = bool(where.created_from or where.updated_from)
    if looks_back and find_period(rest, now, config.date_order, looks_back=True):
        return parse_question(f"{'done' if where.updated_from else 'saved'} {rest}", now, config)
    added = parse_question(rest, now, config)
    if added.subject or not added.has_labels:
        return None
    where = replace(where, **{name: getattr(added.named, name) or getattr(where, name) for name in _LABELS})
    if added.where.due_to:
        where = replace(where, due_from=added.where.due_from, due_to=added.where.due_to, has_stated_date=True)
    return replace(question, where=where, period=added.period or question.period)
