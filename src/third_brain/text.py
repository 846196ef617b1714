"""Small things done to people's text everywhere."""

import re
import unicodedata

from third_brain.masking import LONGEST_SECRET, start_of

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_ACCENTS = re.compile("[\u0300-\u036f]")


def storable(text: str) -> str:
    """Drop what Postgres refuses: NUL, and halves of surrogate pairs."""
    return _UNSTORABLE.sub("", text)


def fold(text: str) -> str:
    """Lower case without accents, for comparing."""
    if text.isascii():
        return text.lower()
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))
    return unicodedata.normalize("NFC", plain).replace("’", "'")


def excerpt(text: str, length: int = 120) -> str:
    """The start of a text, on one line. It never ends in half a key."""
    line = " ".join(text[: length * 4 + LONGEST_SECRET].split())
    return line if len(line) <= length else start_of(line, length - 1).rstrip() + "…"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
