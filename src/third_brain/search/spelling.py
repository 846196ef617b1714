"""Finding the stored term that a mistyped or unfinished word stands for."""

import string
from contextlib import suppress

from third_brain.errors import ModelUnavailable
from third_brain.models.embeddings import Embeddings
from third_brain.search import keywords
from third_brain.store import search as stored
from third_brain.store.database import Database

_LENGTHS = range(4, 25)
_SHORTEST_MISTYPED_IN_A_THOUGHT = 7


class Speller:
    def __init__(self, database: Database, dictionary: Embeddings) -> None:
        self._database = database
        self._dictionary = dictionary

    def correct(self, word: str) -> tuple[str, int] | None:
        """For a word that no thought holds: the term that was probably meant, and how many thoughts hold it."""
        if len(word) not in _LENGTHS or not word.isalpha():
            return None
        is_word = self._is_word(word)
        if is_word and len(word) < _SHORTEST_MISTYPED_IN_A_THOUGHT:
            return None
        slips = list(one_slip_from(word))
        terms = keywords.stems(slips)
        counts = stored.terms_like(self._database, set(terms), prefix=None if is_word else word)
        if is_word:  # "wedding" is no slip for "weeding", but a thought may say "pasport"
            real = {term for slip, term in zip(slips, terms, strict=True) if term in counts and self._is_word(slip)}
            counts = {term: count for term, count in counts.items() if term not in real and not self._is_word(term)}
        return max(counts.items(), key=lambda it: (it[0][0] == word[0], it[1], it[0]), default=None)

    def _is_word(self, word: str) -> bool:
        with suppress(ModelUnavailable):
            return any(map(self._dictionary.knows, (word, word.removesuffix("s"), word + "e")))
        return False


def one_slip_from(word: str) -> set[str]:
    """The word with a letter dropped, added, changed, or swapped with the next."""
    letters = string.ascii_lowercase if word.isascii() else set(word)
    spellings: set[str] = set()
    for place in range(len(word) + 1):
        head, tail = word[:place], word[place:]
        spellings |= {head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:]}
        spellings |= {head + letter + rest for letter in letters for rest in (tail, tail[1:])}
    return spellings - keywords.STOP_WORDS
