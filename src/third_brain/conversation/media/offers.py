"""Dates in other people's text, offered as tasks that one tap adds."""

import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from datetime import date, datetime
from itertools import islice
from typing import Any

from third_brain.capture.draft import Draft
from third_brain.conversation.handlers import saving
from third_brain.conversation.reply import Reply
from third_brain.conversation.turn import Turn
from third_brain.dates import find_all_whens
from third_brain.delivery.notice import Button
from third_brain.display import calendar_day
from third_brain.errors import InvalidInput
from third_brain.store import thoughts
from third_brain.text import excerpt
from third_brain.thought import Origin, Type
from third_brain.understanding import acts

MOST_OFFERS = 8
_SEARCHED_LENGTH = 30_000
_WRAPPED_LINE = re.compile(r"(?<=[\w,])\n(?=[a-z])")


@dataclass(frozen=True)
class Offer:
    text: str
    when: str  # "2027-03-12" or "2027-03-12 at 15:00"

    @property
    def day(self) -> date:
        return date.fromisoformat(self.when[:10])


def find(turn: Turn, text: str, written_at: datetime) -> list[Offer]:
    """Sentences that name a day still to come. "Tomorrow" counts from when the text was written."""
    unwrapped = _WRAPPED_LINE.sub(" ", text[:_SEARCHED_LENGTH])
    found = (
        Offer(excerpt(it.sentence, 300), f"{it.when.day} at {it.when.time:%H:%M}" if it.when.time else f"{it.when.day}")
        for it in find_all_whens(unwrapped, written_at, turn.core.config.date_order)
        if it.when.day >= turn.now.date()
    )
    return list(dict.fromkeys(islice(found, MOST_OFFERS)))


def as_details(offered: Sequence[Offer]) -> dict[str, Any]:
    return {"offered_tasks": [asdict(offer) for offer in offered]} if offered else {}


def add_to(reply: Reply, offered: Sequence[Offer], now: datetime) -> Reply:
    if not offered:
        return reply
    seq_id = reply.thoughts[0].seq_id
    rows = tuple(
        (Button(f"+ {calendar_day(offer.day, now.date())}: {excerpt(offer.text, 40)}", f"task:{seq_id}.{place}"),)
        for place, offer in enumerate(offered)
    )
    return replace(reply, text=f"{reply.text}\nTap a date to add it as a task.", buttons=reply.buttons + rows)


def add_task(turn: Turn, act: acts.AddOffered) -> Reply:
    source = thoughts.one(turn.core.database, act.seq_id)
    try:
        offer = Offer(**source.details["offered_tasks"][act.place])
    except LookupError:
        raise InvalidInput(f"#{source.seq_id} no longer offers that date.") from None
    if offer.day < turn.now.date():
        raise InvalidInput(f"{calendar_day(offer.day, turn.now.date())} has passed.")
    draft = Draft(
        text=offer.text, type=Type.TASK.value, domain=source.domain, topics=tuple(source.topics), date_phrase=offer.when
    )
    turn.details["found_in"] = source.seq_id
    return saving.file_drafts(turn, [draft], Origin.FORWARDED)
