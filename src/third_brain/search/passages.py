"""Cutting long content into passages, each short enough for one vector to stand for it."""

import re
from collections.abc import Mapping

from third_brain.language import sentences
from third_brain.masking import mask_secrets
from third_brain.search import keywords
from third_brain.text import fold

LONGEST = 900
_SHORTEST = 400
_NEAREST_COUNTS = 0.3  # as a share of all terms
_MOST_EMBEDDED = 1000  # one thought's vectors are one write; what lies beyond is found by keyword
_PARAGRAPH, _LINE, _WORD = (re.compile(rf".*{end}", re.DOTALL) for end in (r"\n\s*\n", r"\n", r"\s"))


def split(content: str) -> list[str]:
    """At least one passage; together they hold all of the content but the space between them."""
    passages, start = [], 0
    while len(content) - start > LONGEST:
        end = start + _cut(content[start : start + LONGEST])
        passages.append(content[start:end].strip())
        start = end
    return [passage for passage in (*passages, content[start:].strip()) if passage] or [""]


def _cut(window: str) -> int:
    """After its last paragraph, or else line, sentence or word."""
    if cut := _PARAGRAPH.match(window, _SHORTEST) or _LINE.match(window, _SHORTEST):
        return cut.end()
    if (end := max(sentences.ends(window), default=0)) > _SHORTEST:
        return end + window[end : end + 1].isspace()
    return cut.end() if (cut := _WORD.match(window, _SHORTEST)) else len(window)


def for_embedding(content: str) -> list[str]:
    """Masked before it is cut, since half of a key no longer looks like one. No embedder takes an empty text."""
    return [passage or "(empty)" for passage in split(mask_secrets(content))[:_MOST_EMBEDDED]]


def best(content: str, nearest: int | None, rarities: Mapping[str, float]) -> str:
    """The passage with the most of these terms; among equals, the one that is nearest in meaning."""
    passages = split(content)
    if len(passages) == 1:
        return content
    fragments = {keywords.fragment(term): rarity for term, rarity in rarities.items()}
    folded = map(fold, passages)
    words = [sum(rarity for fragment, rarity in fragments.items() if fragment in passage) for passage in folded]
    head_start = _NEAREST_COUNTS * sum(rarities.values()) or 1
    return passages[max(range(len(passages)), key=lambda place: words[place] + head_start * (place == nearest))]
