"""The words of a text, as the index stores them."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

import Stemmer

from third_brain.language import verbs
from third_brain.text import fold

STOP_WORDS = frozenset(
    """
    a about all also am an and any are as at be been being both but by can could d did do does for from had has
    have he her him his how i if in into is it its ll m me my of on or our re s she should so some t than that the
    their them then there these they this those to up us ve was we were what when where which who whom whose why
    will with would you your
    """.split()
)
_IRREGULAR = verbs.PLAIN_FORMS | {"children": "child"}  # a stemmer cannot tell that these are one word
# Thai, Lao, Myanmar, Khmer, kana and Han have no spaces, and Korean joins its particles to the word.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3041-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7af\U00020000-\U0003134f"
_MARKS = "\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0966-\u0dff"  # vowel signs, which \w does not count as letters
_WORD = re.compile(rf"([{_UNSPACED}]+)|((?:[^\W_{_UNSPACED}]|[{_MARKS}])+)")
_NEGATION = re.compile(r"\b(?:do|does|did|is|are|was|were|has|have|had|ca|wo|could|would|should)n't\b")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_CODE = re.compile(r"[a-z0-9]+(?:[-_./,:][a-z0-9]+)*")
_LETTERS_OR_DIGITS = re.compile(r"[a-z]{2,}|\d+")
_LONGEST_WORD = 64

# BM25. Passages have a bounded length, so a fixed average serves, and weights never go stale.
_SATURATION = 1.2
_LENGTH_EFFECT = 0.3
_AVERAGE_LENGTH = 20


def words(text: str) -> list[str]:
    """Folded words in order, without stop words. Unspaced scripts come as overlapping pairs of characters."""
    found: list[str] = []
    for unspaced, word in _WORD.findall(_NEGATION.sub("", fold(text).translate(_PLAIN_LETTERS))):
        if unspaced:
            found += [first + second for first, second in pairwise(unspaced)] or [unspaced]
        elif word not in STOP_WORDS:
            found.append(word[:_LONGEST_WORD])
    return found


def stems(folded_words: Iterable[str]) -> list[str]:
    # A Stemmer must not be shared between threads, and costs little to make without its cache.
    return list(Stemmer.Stemmer("english", 0).stemWords([_IRREGULAR.get(word, word) for word in folded_words]))


def terms(text: str) -> list[str]:
    """Folded stems in order, without stop words."""
    return stems(words(text))


def fragment(term: str) -> str:
    """What to look for where stemming a whole text would be slow: "happi" is not in "happy"."""
    return term.removesuffix("i") or term


def code_forms(text: str) -> list[str]:
    """Other ways to write the codes in a text, so that INV-2041, inv2041 and "INV 2041" find each other."""
    forms: list[str] = []
    for code in _CODE.findall(fold(text)):
        if len(code) <= _LONGEST_WORD and any(map(str.isdigit, code)):
            parts = _LETTERS_OR_DIGITS.findall(code) if code.isalnum() else ["".join(filter(str.isalnum, code))]
            forms += [part for part in parts if part != code and len(parts) <= 3]
    return stems(forms)


def weights(passages: Iterable[str]) -> dict[str, float]:
    """Each term's BM25 weight, without its rarity, in the passage where it weighs most."""
    best: dict[str, float] = {}
    for passage in passages:
        own = terms(passage)
        damping = _SATURATION * (1 - _LENGTH_EFFECT + _LENGTH_EFFECT * len(own) / _AVERAGE_LENGTH)
        characters = [] if passage.isascii() else re.findall(f"[{_UNSPACED}]", passage)
        for term, count in (Counter(own) | Counter(code_forms(passage) + characters)).items():
            best[term] = max(best.get(term, 0), count * (_SATURATION + 1) / (count + damping))
    return best
