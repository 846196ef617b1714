"""A thought as a reader proposes it, before dates, keywords and thresholds are applied."""

from dataclasses import dataclass

from third_brain.thought import HOME, Type

CONFIDENT = 60  # a draft with less confidence waits in Review


@dataclass(frozen=True, kw_only=True)
class Draft:
    text: str  # the person's own words
    is_caption: bool = False  # the owner wrote it, though it is filed with someone else's file
    title: str = ""
    type: str = Type.NOTE.value
    domain: str = HOME
    domain_is_plain: bool = False  # so plainly that no configured keyword overrules it
    is_cleared_for_work: bool = False  # the reader is sure both that it is work and that it is nothing private
    topics: tuple[str, ...] = ()
    confidence: int = 100  # that it is concrete enough to be useful
    reason: str = ""  # why the confidence is low
    date_phrase: str | None = ""  # None: the reader marked none, but the grammar may look
    reminder_phrase: str = ""
    past_phrase: str = ""  # the day on which what it tells of happened
    date_words: tuple[str, ...] = ()  # the date and the reminder as they stand in `text`
    is_event: bool = False
    is_important: bool = False
    items: tuple[str, ...] | None = None  # None: it was not read for any
    list_name: str | None = None
    caveat: str | None = None  # for the owner, as when a hosted model was down
