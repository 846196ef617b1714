"""Drawing notes from the coding journal, and from what was said in conversation but never saved."""

import re
from collections.abc import Sequence

from pydantic import BaseModel

from third_brain.knowledge.budget import Budget
from third_brain.knowledge.reading import prose
from third_brain.language import sentences
from third_brain.masking import mask_secrets
from third_brain.text import excerpt

_LONGEST_LINE = 1000
_LONGEST_NOTE = 400
_FEWEST_WORDS = 5
_ASKING = re.compile(
    r"(?:by the way,? )?(?:what|when|where|who|why|how|which|did|do|does|have|is|are|was|can|show|list|find|tell)\b",
    re.IGNORECASE,
)
_LESSON = re.compile(
    r"\b(?:root cause|the (?:cause|fix|problem|trick|bug) (?:is|was)|(?:was|is) caused by|turn(?:s|ed) out"
    r"|learn(?:ed|t) that|lesson:|gotcha|workaround|from now on|by the way|for the record)\b",
    re.IGNORECASE,
)


class _Note(BaseModel):
    line: int
    text: str


class _Notes(BaseModel):
    notes: list[_Note]


def may_hold_a_remark(said: str) -> bool:
    """A message that is one question or one request has nothing more in it."""
    parts = sentences.split(" ".join(said.split()))
    return bool(_worth_keeping(said)) or (len(parts) > 1 and any(map(_is_remark, parts)))


def notes(budget: Budget, lines: Sequence[str]) -> dict[int, str]:
    """At most one note for each line, by its place."""
    shown = [{"line": place, "text": excerpt(mask_secrets(line), _LONGEST_LINE)} for place, line in enumerate(lines)]
    if answer := budget.ask_if_ample(_Notes, "distil", shown):
        found = {note.line: note.text for note in answer.notes if 0 <= note.line < len(lines)}
    else:
        found = dict(enumerate(map(_worth_keeping, lines)))
    return {place: excerpt(text, _LONGEST_NOTE) for place, text in found.items() if text.strip()}


def _worth_keeping(line: str) -> str:
    remarks = filter(_is_remark, sentences.split(" ".join(line.split())))
    return " ".join(it for it in remarks if prose.is_decision(it) or _LESSON.search(it))


def _is_remark(sentence: str) -> bool:
    return len(sentence.split()) >= _FEWEST_WORDS and not sentence.endswith("?") and not _ASKING.match(sentence)
