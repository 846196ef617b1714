"""Which capitalised words may be names."""

import re
from collections.abc import Iterator
from enum import Flag, auto

from third_brain.language import sentences

NAME = r"(?-i:[A-ZÀ-ÖØ-Þ])\w*"  # for use within a pattern, even one that ignores case
_OPENERS = ':"“(-–—*•'
_CANDIDATE = re.compile(r"(?<![\w'’])[^\W\d_a-z](?:\w|['’](?=\w{3}))+(?:-\w+)*")
_LETTER = re.compile(r"[^\W\d_]")


class Cue(Flag):
    """A reason to take a capitalised word for a name."""

    INSIDE = auto()  # "ask Rosa": nothing else explains the capital
    INTRODUCED = auto()  # "Sister: Rosa", but also "Rosa: Good morning"
    DESCRIBED = auto()  # "Rosa is", "Rosa's"
    ACTING = auto()  # "Rosa moved", "Rosa:", but also "Buy eggs"


_FOLLOWING = {Cue.DESCRIBED: re.compile(r"(?:['’]s| is)\b"), Cue.ACTING: re.compile(r":| \w+(?:s|ed)\b")}


def names(text: str, cues: Cue = Cue.INSIDE) -> Iterator[str]:
    """In order, the capitalised words that have one of these cues, without any "'s"."""
    following = [pattern for cue, pattern in _FOLLOWING.items() if cue in cues]
    inside, introduced = Cue.INSIDE in cues, Cue.INTRODUCED in cues
    for sentence in sentences.split(text):
        first = _LETTER.search(sentence)
        for word in _CANDIDATE.finditer(sentence):
            if first and word[0][0].isupper():
                is_later = word.start() > first.start()
                is_placed = is_later and (introduced if is_opening(sentence, word.start()) else inside)
                if is_placed or any(pattern.match(sentence, word.end()) for pattern in following):
                    yield word[0]


def is_opening(sentence: str, at: int) -> bool:
    """Whether any word might have a capital here: at the start, or after a colon, bracket, quote or bullet."""
    while at and sentence[at - 1].isspace():
        at -= 1
    return not at or sentence[at - 1] in _OPENERS
