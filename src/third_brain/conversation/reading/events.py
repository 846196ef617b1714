"""Telling an event from a deadline. An event passes by itself, and is never overdue."""

import re

from third_brain.conversation.reading.clauses import Clauses
from third_brain.conversation.reading.wording import has_word_of
from third_brain.dates import When, asks_for_reminder

_OWED = re.compile(
    r"\b(?:by|due|before|until|till?|deadline|expir\w+|needs?|must|ha(?:s|ve) to|bills?|rent|payments?|fees?)\b", re.I
)
_OCCASION_WITH = re.compile(r"(?:call|interview|review|sync|talk|meet) (?:with|w/)")
_HAPPENS = re.compile(r"\b(?:coming|comes?|arriv\w+|starts?|begins?|visit\w+|booked|goes|leaves|lands)\b", re.I)


def is_event(clauses: Clauses, when: When) -> bool:
    """ "Dentist on Friday at 3" is one; "ring the dentist on Friday" and "report by Friday" are not."""
    text = clauses.text
    has_to_do = any(clause.action and not _OCCASION_WITH.match(clause.action) for clause in clauses.all)
    if has_to_do or _OWED.search(text):
        return False
    is_occasion = has_word_of("occasion", text) or bool(_HAPPENS.search(text))
    return is_occasion or (when.time is not None and not asks_for_reminder(text))
