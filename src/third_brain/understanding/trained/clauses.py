"""From the model's scores for each token to clauses, each with its odds and spans."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

import numpy as np
from numpy.typing import NDArray

from third_brain.understanding.trained import tags
from third_brain.understanding.trained.layout import Layout, Range, Row

Scores = NDArray[np.float32]

_WORD = re.compile(r"\w+(?:(?:['’.:/@-]|(?<=\d),(?=\d))\w+)*|\S")  # "10:30" and "peat-free" are tagged whole
_LONGEST_BRIDGE = 3  # words


@dataclass(frozen=True)
class Clause:
    extent: Range
    odds: dict[str, float]  # of each act; they add up to 1
    flags: dict[str, float]
    spans: dict[str, list[str]]  # by role; "t" is the title, and "n" are names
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
    row_words = [_words(row.text, layout, part) for part, row in enumerate(rows, 1)]
    clauses = []
    for first, end in [(0, len(words))] if is_whole else _bounds(scores[:, tags.COLUMNS["place"]].argmax(axis=1)):
        tokens = [token for word in words[first:end] for token in word.tokens]
        pooled, (target, quote) = own[tokens].mean(axis=0), pairs[:, tokens].mean(axis=1)
        odds = np.exp(pooled[tags.COLUMNS["act"]] - pooled[tags.COLUMNS["act"]].max())
        clause = Clause(
            extent=(words[first].extent[0], words[end - 1].extent[1]),
            odds=dict(zip(tags.ACTS, (odds / odds.sum()).tolist(), strict=True)),
            flags=dict(zip(tags.FLAGS, _chance(pooled[tags.COLUMNS["flag"]]).tolist(), strict=True)),
            spans=_spans(text, words[first:end], scores[first:end]),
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


def _bounds(places: NDArray[np.intp]) -> Iterator[Range]:
    """Each clause runs from a word that opens one to the last word before the next that is not outside."""
    inside = [at for at, place in enumerate(places) if place != tags.OUTSIDE] or list(range(len(places)))
    starts = [inside[0], *(at for at in inside[1:] if places[at] == tags.OPENS), len(places)]
    for start, following in pairwise(starts):
        yield start, max(at for at in inside if at < following) + 1


def _spans(text: str, words: Sequence[_Word], scores: Scores) -> dict[str, list[str]]:
    odds = np.exp(scores[:, tags.COLUMNS["role"]] - scores[:, tags.COLUMNS["role"]].max(axis=1, keepdims=True))
    opens, continues = odds[:, 1::2], odds[:, 2::2]
    roles = np.column_stack([odds[:, 0], opens + continues]).argmax(axis=1) - 1
    found: list[tuple[int, int, int]] = []
    for at, (word, role) in enumerate(zip(words, roles.tolist(), strict=True)):
        if role >= 0 and at and roles[at - 1] == role and continues[at, role] >= opens[at, role]:
            found[-1] = (role, found[-1][1], word.extent[1])
        elif role >= 0:
            found.append((role, *word.extent))
    is_dated = np.isin(roles, [tags.ROLES.index(role) for role in "dr"])
    is_title = _bridged(scores[:, tags.COLUMNS["title"].start] > 0) & ~is_dated
    spans = {"t": _runs(text, words, is_title), "n": _runs(text, words, scores[:, tags.COLUMNS["name"].start] > 0)}
    for role, start, end in found:
        spans.setdefault(tags.ROLES[role], []).append(text[start:end])
    return spans


def _bridged(marks: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """A title with a word or two missing from its middle would be garbled."""
    bridged = marks.copy()
    for before, after in pairwise(marks.nonzero()[0]):
        bridged[before:after] |= after - before <= _LONGEST_BRIDGE + 1
    return bridged


def _runs(text: str, words: Sequence[_Word], marks: Sequence[object] | NDArray[np.bool_]) -> list[str]:
    runs = (
        [word for word, _ in run] for mark, run in groupby(zip(words, marks, strict=True), lambda it: it[1]) if mark
    )
    return [text[run[0].extent[0] : run[-1].extent[1]] for run in runs]


def _chance(scores: Scores) -> Scores:
    chance: Scores = 1 / (1 + np.exp(-np.clip(scores, -30, 30)))
    return chance
