"""Turning drafts into saved thoughts."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any

from third_brain.capture import metadata
from third_brain.capture.draft import CONFIDENT, Draft
from third_brain.config import Config
from third_brain.dates import find_when, read_past_day
from third_brain.display import moment_of
from third_brain.editing import clearance, timing, values
from third_brain.editing.repeats import with_fields
from third_brain.editing.timing import Timing
from third_brain.masking import gives_away
from third_brain.search.index import Index
from third_brain.store import changes, thoughts
from third_brain.store.batch import Batch
from third_brain.store.database import Database
from third_brain.thought import ACTIONABLE, DEFAULT_DAYS, WORK, Item, Origin, Status, Thought, Type, default_title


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
            with_fields(self.thought(draft, batch.now, quoted, origin), {"seq_id": number, **(details or {})})
            for number, draft in zip(numbers, drafts, strict=True)
        ]
        batch.add(thoughts.insert(saved), *(changes.record_capture(batch, number) for number in numbers))
        self._index.stage(batch, saved)
        batch.thoughts.update(zip(numbers, saved, strict=True))
        return saved

    def thought(self, draft: Draft, now: datetime, quoted: str = "", origin: Origin = Origin.SAID) -> Thought:
        """What a draft said at `now` comes to. It has no number yet."""
        draft = metadata.as_named(draft, self._config) if origin == Origin.SAID else draft
        timed = self.timing(draft, now)
        is_chosen = (origin == Origin.SAID or draft.is_caption) and clearance.chooses_work(draft.text)
        domain = WORK if is_chosen else metadata.settle_domain(draft, self._config)
        # No reader has read the quoted text, so only the owner's word in the caption can clear it.
        is_vouched = draft.is_cleared_for_work and (not quoted or clearance.chooses_work(draft.text))
        # A reminder in Review could be overlooked, and asking for one is concrete enough.
        is_concrete = draft.confidence >= CONFIDENT or "remind_at" in timed.fields
        thought = Thought(
            seq_id=0,
            content=values.content(f"{draft.text}\n\n{quoted}"),
            title=default_title(draft.text if gives_away(draft.title, draft.text) else draft.title or draft.text),
            created_at=now,
            updated_at=now,
            origin=origin.value,
            type=str(draft.type),
            domain=domain,
            is_cleared_for_work=domain == WORK and (is_chosen or is_vouched),
            topics=values.topics(draft.topics),
            confidence=draft.confidence,
            status=(Status.NEW if is_concrete else Status.REVIEW).value,
            target_date=now.date() + timedelta(DEFAULT_DAYS) if draft.type == Type.TASK else None,
            date_is_default=draft.type == Type.TASK,
            items=[Item(text) for text in dict.fromkeys(draft.items or ()) if not gives_away(text, draft.text)],
            list_name=draft.list_name,
            is_event=draft.is_event,
            is_important=draft.is_important,
        )
        thought = with_fields(thought, timed.fields)
        past = draft.past_phrase and read_past_day(draft.past_phrase, now, self._config.date_order)
        details = {
            "reason": not is_concrete and draft.reason,
            "is_itemised": draft.items is not None,
            "happened_on": past and past.isoformat(),
            "dated_by": timed.fields and draft.date_words and {"words": [*draft.date_words], "as": moment_of(thought)},
        }
        return with_fields(thought, {name: value for name, value in details.items() if value})

    def timing(self, draft: Draft, now: datetime) -> Timing:
        phrase, order = draft.date_phrase or "", self._config.date_order
        # A missed date costs more than a stray one. A note's "today" is only a diary's.
        when = find_when(draft.text, now, order) if draft.date_phrase is None else None
        if when and when.names_day and not when.repeat and (draft.type in ACTIONABLE or when.day > now.date()):
            phrase = f"{when.day} at {when.time:%H:%M}" if when.time else str(when.day)
        if not (phrase or draft.reminder_phrase):
            return Timing({})
        return timing.for_new(phrase, draft.reminder_phrase, now, order, is_event=draft.is_event, context=draft.text)
