"""Turning drafts into saved thoughts."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any

from third_brain.capture import bouncer, metadata
from third_brain.capture.draft import Draft
from third_brain.config import Config
from third_brain.dates import When, find_when
from third_brain.editing import clearance, values
from third_brain.search.index import Index
from third_brain.store import changes, thoughts
from third_brain.store.batch import Batch
from third_brain.store.database import Database
from third_brain.thought import DEFAULT_DAYS, WORK, Origin, Status, Thought, Type


class Saver:
    def __init__(self, config: Config, database: Database, index: Index) -> None:
        self._config = config
        self._database = database
        self._index = index

    def stage(
        self,
        batch: Batch,
        drafts: Sequence[Draft],
        origin: Origin = Origin.SAID,
        details: Mapping[str, Any] | None = None,
        quoted: str = "",
    ) -> list[Thought]:
        """Add new, numbered and indexed thoughts to the batch.

        `quoted` is other people's text, such as a document's: saved and searched, but not read for dates or labels.
        """
        numbers = thoughts.reserve_numbers(self._database, len(drafts))
        saved = [
            Thought(
                seq_id=number,
                created_at=batch.now,
                updated_at=batch.now,
                origin=origin.value,
                details={**(details or {}), **_details_of(draft)},
                **self.fields(draft, batch.now, quoted, origin),
            )
            for number, draft in zip(numbers, drafts, strict=True)
        ]
        batch.add(thoughts.insert(saved), *(changes.record_capture(batch, number) for number in numbers))
        self._index.stage(batch, saved)
        batch.thoughts.update(zip(numbers, saved, strict=True))
        return saved

    def fields(self, draft: Draft, now: datetime, quoted: str = "", origin: Origin = Origin.SAID) -> dict[str, Any]:
        """What a draft said at `now` comes to, as fields of a Thought."""
        when = self.when(draft, now)
        is_default = when is None and draft.type == Type.TASK
        default_day = now.date() + timedelta(DEFAULT_DAYS) if is_default else None
        is_chosen = origin == Origin.SAID and clearance.chooses_work(draft.text)
        domain = WORK if is_chosen else metadata.settle_domain(draft, self._config)
        return {
            "content": values.content(f"{draft.text}\n\n{quoted}"),
            "type": str(draft.type),
            "domain": domain,
            "is_cleared_for_work": domain == WORK and (is_chosen or draft.is_cleared_for_work),
            "topics": values.topics(draft.topics),
            "confidence": draft.confidence,
            # A reminder in Review could be overlooked, and asking for one is concrete enough.
            "status": Status.NEW.value if when and when.remind_at else bouncer.status_for(draft.confidence),
            "target_date": when.day if when else default_day,
            "date_is_default": is_default,
            "target_time": when and when.time,
            "remind_at": when and when.remind_at,
            "repeat": when and when.repeat,
        }

    def when(self, draft: Draft, now: datetime) -> When | None:
        if draft.date_phrase == "":
            return None
        in_text = find_when(draft.text, now, self._config.date_order)
        if draft.date_phrase is None or (in_text and in_text.remind_at):
            return in_text
        return find_when(draft.date_phrase, now, self._config.date_order) or in_text


def _details_of(draft: Draft) -> dict[str, Any]:
    details = {"reason": draft.confidence < bouncer.CONFIDENT and draft.reason, "is_event": draft.is_event}
    return {name: value for name, value in details.items() if value}
