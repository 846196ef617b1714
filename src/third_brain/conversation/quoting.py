"""Choosing the part of a long passage that answers a question."""

import re

from third_brain.search.keywords import terms


def quote(passage: str, question: str, length: int) -> str:
    """The passage from the sentence on that shares most words with the question, unless its start shows that too."""
    if len(passage) <= length:
        return passage
    asked = set(terms(question))
    sentences = re.finditer(r"\S.*?(?:[.!?](?=\s)|$)", passage, re.MULTILINE)
    best = max(sentences, key=lambda sentence: len(asked.intersection(terms(sentence[0]))), default=None)
    return passage if best is None or best.end() < length or not best.start() else f"…{passage[best.start() :]}"
