"""A message and the rows beside it as one sequence of tokens, the same in training and in use.

Every row's positions start where the message's end, so the order of rows means nothing.
"""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import Any

from third_brain.search.keywords import terms

MOST_TOKENS = 400  # of a message, about 1,700 characters
_MOST_IN_A_ROW = 56
_UNKNOWN, _START, _END = 100, 101, 102

Range = tuple[int, int]


class Kind(IntEnum):
    MESSAGE = 0
    PREVIOUS = 1  # the message before
    TO_DO = 2
    EVENT = 3
    NOTE = 4
    FINISHED = 5


class Attention(IntEnum):
    NONE = 0
    HANDLED = 1
    REMINDED = 2
    OFFERED = 3


@dataclass(frozen=True)
class Row:
    text: str
    kind: Kind
    attention: Attention = Attention.NONE


@dataclass(frozen=True)
class Layout:
    """For each token: its id, position, part (0 is the message, then each row), kind, attention and shape."""

    tokens: list[tuple[int, int, int, int, int, int]]
    ranges: list[Range]  # of each token in its own text; empty for a marker

    def of_part(self, part: int) -> list[int]:
        return [at for at, token in enumerate(self.tokens) if token[2] == part and self.ranges[at][1]]


class Layouts:
    def __init__(self, tokenizer_file: Path) -> None:
        from tokenizers import Tokenizer

        self._tokenizer: Any = Tokenizer.from_file(str(tokenizer_file))

    def of(self, message: str, rows: Sequence[Row]) -> Layout:
        own = self._pieces(message, MOST_TOKENS)
        others = [self._pieces(row.text, _MOST_IN_A_ROW) for row in rows]
        said, stored = _stems(own), set().union(*map(_stems, others))
        parts = [(Row(message, Kind.MESSAGE), [(_START, (0, 0), ""), *own], stored)]
        parts += [(row, pieces, said) for row, pieces in zip(rows, others, strict=True)]
        layout = Layout([], [])
        for part, (row, pieces, opposite) in enumerate(parts):
            for position, (number, (start, end), stem) in enumerate([*pieces, (_END, (0, 0), "")]):
                # The tokenizer forgets capitals and line breaks, and a small model is slow to see a shared word.
                is_capital, opens_line = row.text[start:end][:1].isupper(), row.text[start - 1 : start] == "\n"
                shape = (stem in opposite) + 2 * is_capital + 4 * opens_line
                offset = len(own) + 2 if part else 0
                layout.tokens.append((number, position + offset, part, row.kind, row.attention, shape))
                layout.ranges.append((start, end))
        return layout

    def _pieces(self, text: str, most: int) -> list[tuple[int, Range, str]]:
        """Each token with its range and the stem of its word. An emoji is spelt out by its name."""
        encoded = self._tokenizer.encode(text[: 8 * most], add_special_tokens=False)
        words: dict[int, Range] = {}
        for word, (start, end) in zip(encoded.word_ids, encoded.offsets, strict=True):
            words[word] = (words.get(word, (start, end))[0], end)
        stems = {word: "".join(terms(text[start:end])) for word, (start, end) in words.items()}
        pieces = []
        for number, word, (start, end) in zip(encoded.ids, encoded.word_ids, encoded.offsets, strict=True):
            name = unicodedata.name(text[start], "") if number == _UNKNOWN else ""
            spelt = self._tokenizer.encode(name, add_special_tokens=False).ids[-3:] if name else [number]
            pieces += [(piece, (start, end), stems[word]) for piece in spelt]
        return pieces[:most]


def _stems(pieces: Sequence[tuple[int, Range, str]]) -> set[str]:
    return {stem for *_, stem in pieces if stem}
