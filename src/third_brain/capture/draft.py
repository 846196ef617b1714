"""A thought as a reader proposes it, before dates, keywords and thresholds are applied."""

from dataclasses import dataclass

from third_brain.thought import HOME, Type


@dataclass(frozen=True, kw_only=True)
class Draft:
    text: str  # the person's own words
    type: str = Type.NOTE.value
    domain: str = HOME
    domain_is_plain: bool = False  # so plainly that no configured keyword overrules it
    is_cleared_for_work: bool = False  # the reader is sure both that it is work and that it is nothing private
    topics: tuple[str, ...] = ()
    confidence: int = 100  # that it is concrete enough to be useful
    reason: str = ""  # why the confidence is low
    date_phrase: str | None = None  # None: look in `text`; "": it has no date
    is_event: bool = False  # its date is when it happens, and no deadline
    caveat: str | None = None  # for the owner, as when a hosted model was down
