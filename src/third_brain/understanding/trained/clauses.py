"""From the model's scores for each token to clauses, each with its odds and spans."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

import numpy as np
from numpy.typing import NDArray

from third_brain.understanding.trained import tags
from third_brain.understanding.trained.layout import Layout, Range, Row
from third_brain.understanding.trained.paths import Scores, chances_of_opening, clause_bounds, log_odds, runs

_WORD = re.compile(r"[#$£€]?\w+(?:(?:['’.:/@-]|(?<=\d),(?=\d))\w+)*|\S")  # "10:30" and "peat-free" are tagged whole
_LEANING_IN = 0.7  # in log odds: a span with a word too many does less harm than one with a word too few
_LONGEST_BRIDGE = 3  # words


@dataclass(frozen=True)
class Clause:
    extent: Range
    odds: dict[str, float]  # of each act; they add up to 1
    flags: dict[str, float]
    spans: dict[str, list[str]]  # by role; "t" is the title, and "n" are names
    certainty: dict[str, float]  # of its spans, by role, and of its "bounds"
    targets: list[float]  # for each row, that the clause is about it
    quotes: list[list[str]]  # for each row, those of its words that the clause is about

    @property
    def act(self) -> str:
        return max(self.odds, key=self.odds.__getitem__)

    def has(self, flag: str) -> bool:
        return self.flags[flag] > 0.5

    def words(self, role: str) -> str:
        return " ".join(self.spans.get(role, ()))


@dataclass(frozen=True)
class _Word:
    extent: Range
    tokens: list[int]


def decode(
    text: str, rows: Sequence[Row], layout: Layout, own: Scores, pairs: Scores, *, is_whole: bool = False
) -> list[Clause]:
    """`own` has a row of tags.COLUMNS for each token, and `pairs` a target and a quote score for each two tokens."""
    words = _words(text, layout, 0)
    if not words:
        return []
    scores = np.array([own[word.tokens].mean(axis=0) for word in words])
    # Only a word's first token opens anything.
    for name in ("place", "role"):
        scores[:, tags.COLUMNS[name]] = own[[word.tokens[0] for word in words], tags.COLUMNS[name]]
    row_words = [_words(row.text, layout, part) for part, row in enumerate(rows, 1)]
    opening = chances_of_opening(scores)
    clauses = []
    for first, end in [(0, len(words))] if is_whole else clause_bounds(scores):
        tokens = [token for word in words[first:end] for token in word.tokens]
        pooled, (target, quote) = own[tokens].mean(axis=0), pairs[:, tokens].mean(axis=1)
        spans, certainty = _spans(text, words[first:end], scores[first:end])
        clause = Clause(
            extent=(words[first].extent[0], words[end - 1].extent[1]),
            odds=dict(zip(tags.ACTS, np.exp(log_odds(pooled[tags.COLUMNS["act"]])).tolist(), strict=True)),
            flags=dict(zip(tags.FLAGS, _chance(pooled[tags.COLUMNS["flag"]]).tolist(), strict=True)),
            spans=spans,
            certainty=certainty | {"bounds": 1 if is_whole else _of_bounds(opening, first, end)},
            targets=[float(_chance(target[layout.of_part(part) or [0]].mean())) for part in range(1, len(rows) + 1)],
            quotes=[
                _runs(row.text, its, [quote[word.tokens].mean() > 0 for word in its])
                for row, its in zip(rows, row_words, strict=True)
            ],
        )
        clauses.append(clause)
    return clauses


def _words(text: str, layout: Layout, part: int) -> list[_Word]:
    tokens = layout.of_part(part)
    read = layout.ranges[tokens[-1]][1] if tokens else 0
    holders = {at: found.span() for found in _WORD.finditer(text, 0, read) for at in range(*found.span())}
    grouped = groupby(tokens, lambda token: holders.get(layout.ranges[token][0]))
    return [_Word(extent, list(its)) for extent, its in grouped if extent]


def _spans(text: str, words: Sequence[_Word], scores: Scores) -> tuple[dict[str, list[str]], dict[str, float]]:
    """And for each role, the odds of the word that is most in doubt for it."""
    roles = log_odds(scores[:, tags.COLUMNS["role"]])
    roles[:, 0] -= _LEANING_IN
    spans: dict[str, list[str]] = {}
    is_dated = np.zeros(len(words), np.bool_)
    for role, start, end in runs(roles):
        spans.setdefault(tags.ROLES[role], []).append(text[words[start].extent[0] : words[end - 1].extent[1]])
        is_dated[start:end] = tags.ROLES[role] in "dr"
    is_title = _bridged(scores[:, tags.COLUMNS["title"].start] > -2 * _LEANING_IN) & ~is_dated
    spans |= {"t": _runs(text, words, is_title), "n": _runs(text, words, scores[:, tags.COLUMNS["name"].start] > 0)}
    chances = np.exp(roles[:, 1::2]) + np.exp(roles[:, 2::2])
    return spans, dict(zip(tags.ROLES, np.maximum(chances, 1 - chances).min(axis=0).tolist(), strict=True))


def _of_bounds(opening: Scores, first: int, end: int) -> float:
    """That a clause opens where this one does, and no other inside it."""
    return float((opening[first] if first else 1) * (1 - opening[first + 1 : end].max(initial=0)))


def _bridged(marks: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """A title with a word or two missing from its middle would be garbled."""
    bridged = marks.copy()
    for before, after in pairwise(marks.nonzero()[0]):
        bridged[before:after] |= after - before <= _LONGEST_BRIDGE + 1
    return bridged


def _runs(text: str, words: Sequence[_Word], marks: Sequence[object] | NDArray[np.bool_]) -> list[str]:
    marked = (
        [word for word, _ in run] for mark, run in groupby(zip(words, marks, strict=True), lambda it: it[1]) if mark
    )
    return [text[run[0].extent[0] : run[-1].extent[1]] for run in marked]


def _chance(scores: Scores) -> Scores:
    chance: Scores = 1 / (1 + np.exp(-np.clip(scores, -30, 30)))
    return chance
