"""Which stored thoughts answer a question: search finds the nearest, and the trained reader judges each."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from third_brain.conversation.quoting import quote
from third_brain.conversation.turn import Turn
from third_brain.display import said_line
from third_brain.errors import ModelUnavailable
from third_brain.search.finder import Hit
from third_brain.search.keywords import terms
from third_brain.search.relevance import Fit
from third_brain.thought import Filter, Thought
from third_brain.understanding.situation import SHORTLIST
from third_brain.understanding.trained.reader import row_of

ANSWERS = 0.4  # the least odds of a match
QUOTE_LENGTH = 400


@dataclass(frozen=True)
class Match:
    hit: Hit
    odds: float
    words: str  # the part of the thought to show
    figures: list[str]  # its words that the question asks for

    @property
    def thought(self) -> Thought:
        return self.hit.thought

    @property
    def evidence(self) -> float:
        """Roughly the log odds that it answers. The reader sees through a shared name; search finds a loose topic."""
        odds = min(max(self.odds, 0.02), 0.95)
        return math.log(odds / (1 - odds)) + 4 * (self.hit.similarity - 0.45) + 1.5 * (self.hit.fit - Fit.RELATED)


def judged(turn: Turn, question: str, subject: str, where: Filter, limit: int) -> Iterator[Match]:
    """The nearest thoughts, in the search's order. Each page of them is judged when it is reached."""
    results = turn.core.finder.search(subject or question, where, limit=limit, now=turn.now)
    turn.caveats += filter(None, [results.caveat])
    last = turn.situation.focus.last
    previous = last.said if last and last.said and last.reply and last.reply["kind"] == "answered" else ""
    for start in range(0, len(results.hits), SHORTLIST):
        hits = results.hits[start : start + SHORTLIST]
        shown = [_words(hit, question) for hit in hits]
        rows = [row_of(hit.thought, quote(words, question, 200)) for hit, words in zip(hits, shown, strict=True)]
        try:
            verdicts = turn.trained.answers(question, rows, previous)
        except ModelUnavailable:
            verdicts = [(float(hit.is_answer), []) for hit in hits]
        yield from (Match(hit, it[0], words, it[1]) for hit, words, it in zip(hits, shown, verdicts, strict=True))


def matches(
    turn: Turn, question: str, subject: str, where: Filter, limit: int, *, or_naming: bool = False
) -> list[Match]:
    """Every match, until a page of the search holds none. With `or_naming`, holding the subject's words is enough."""
    named = set(terms(subject)) if or_naming else set()
    found: list[Match] = []
    misses = 0
    for match in judged(turn, question, subject, where, limit):
        is_match = match.odds >= ANSWERS or (named and named <= set(terms(match.words)))
        misses = 0 if is_match else misses + 1
        found += [match] * (misses == 0)
        if misses == SHORTLIST:
            break
    return found


def _words(hit: Hit, question: str) -> str:
    is_whole = len(hit.thought.content) <= QUOTE_LENGTH
    return said_line(hit.thought, 2 * QUOTE_LENGTH) if is_whole else quote(hit.passage, question, QUOTE_LENGTH)
