"""Holding a model to the owner's own words."""

import re
from collections.abc import Sequence

_GLUE = re.compile(
    r"""\b(?: and | also | then | plus | oh | um+ | uh+ | ok(?:ay)? | so | well | please | too | to-?dos?
            | (?:(?:i|we)\ )?(?:(?:also|still)\ )?(?:(?:need|have|got|remember)\ to|must|should) )\b
        | ^[ \t]*\d{1,2}[.)](?=\s)
        | [\s,;:.!*•&+\-–—，。、；]""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_LEADING_JOINT = re.compile(r"^(?:(?:oh|and|also|plus)\b[, ]*)+(?=\w)", re.IGNORECASE)


def locate(span: str, text: str, start: int = 0) -> re.Match[str] | None:
    """Where a model's quote stands in the text, allowing for letter case, spacing, apostrophes and a full stop."""
    words = (re.sub("['’]", "['’]", re.escape(word)) for word in span.strip().rstrip(".").split())
    pattern = r"\s+".join(words)
    whole_words = rf"(?<![A-Za-z0-9]){pattern}(?![A-Za-z0-9])"
    return re.compile(whole_words, re.IGNORECASE).search(text, start) if pattern else None


def verbatim(span: str | None, text: str) -> str | None:
    found = locate(span or "", text)
    return found[0] if found else None


def split(text: str, spans: Sequence[str], shared: str | None = None) -> list[str] | None:
    """The text's own words for each span, or None if one is not there or words that matter would be lost.

    `shared` is a phrase that each part carries in another way, such as their common date.
    """
    pieces, gaps, position = [], [], 0
    for span in spans:
        found = locate(span, text, position)
        if found is None:
            return None
        gaps.append(text[position : found.start()])
        pieces.append(_LEADING_JOINT.sub("", found[0]))
        position = found.end()
    left_over = "\n".join([*gaps, text[position:]])
    if phrase := verbatim(shared, left_over):
        left_over = left_over.replace(phrase, "", 1)
    return None if _GLUE.sub("", left_over) else pieces
