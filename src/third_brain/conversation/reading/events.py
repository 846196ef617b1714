"""Telling an event from a deadline. An event passes by itself, and is never overdue."""

import re

from third_brain.conversation.reading.clauses import Clauses
from third_brain.conversation.reading.wording import has_word_of
from third_brain.dates import When, asks_for_reminder

_OWED = re.compile(
    r"\b(?:by|due|before|deadline|expir\w+|needs?|must|ha(?:s|ve) to|bills?|rent|payments?|fees?)\b", re.I
)
# Their first word only looks like an order: "interview with Bo", "deploy freeze starts".
_NAMES_AN_OCCASION = re.compile(
    r"(?:call|interview|review|sync|talk) (?:with|w/)|\w+ (?:\w+ )?(?:starts|begins|ends|booked|(?<=book )club)\b"
)
_HAPPENS = re.compile(
    r"\b(?:coming|comes?|arriv\w+|starts?|begins?|visit\w+"
    r"|replied|booked|goes|leaves|lands|can do|(?:will|won't) be)\b",
    re.I,
)
_WHEREABOUTS = re.compile(r"(?:no|back|away|off|out of (?:office|town))\b", re.IGNORECASE)


def is_event(clauses: Clauses, when: When) -> bool:
    """ "Dentist on Friday at 3" is one; "ring the dentist on Friday" and "report by Friday" are not."""
    text = clauses.text
    has_to_do = any(clause.action and not _NAMES_AN_OCCASION.match(clause.action) for clause in clauses.all)
    if has_to_do or _OWED.search(text):
        return False
    is_occasion = has_word_of("occasion", text) or bool(_HAPPENS.search(text) or _WHEREABOUTS.match(text))
    return is_occasion or (when.time is not None and not asks_for_reminder(text))
