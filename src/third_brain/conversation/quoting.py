"""Choosing the part of a long passage that answers a question."""

from third_brain.language import sentences
from third_brain.search.keywords import terms


def quote(passage: str, question: str, length: int) -> str:
    """The passage from the sentence on that shares most words with the question, unless its start shows that too."""
    if len(passage) <= length:
        return passage
    asked = set(terms(question))
    spans = sentences.spans(passage)
    start, end = max(spans, key=lambda it: len(asked.intersection(terms(passage[it[0] : it[1]]))), default=(0, 0))
    return passage if end < length or not start else f"…{passage[start:]}"
