"""Deciding whether a message is concrete enough to be useful. In doubt, it is kept."""

import re
from dataclasses import dataclass

from third_brain.search.keywords import STOP_WORDS
from third_brain.text import fold
from third_brain.thought import Status

CONFIDENT = 60

_LONGEST_FILLER = 60
_CHATTER = re.compile(
    r"(?:(?:o?k+|okay|okey|ye[sp]|yeah|yup|ya|no|nope|nah|sure|fine|cool|nice|great|good|awesome|perfect|alright|right"
    r"|thanks?|thx|ty|cheers|you|so much|very much|a lot|please|sorry|got it|sounds good|never ?mind|nvm"
    r"|hi+|hello+|hey+|yo|there|bye|goodbye|(?:good ?)?(?:morning|afternoon|evening|night)|how are you"
    r"|have a (?:good|nice|great) (?:day|night|evening|weekend|one)"
    r"|on it|will do|doing it(?: now)?|lol|lmao|omg|ugh|argh|yay|phew|tgif|wow|oops|meh|idk|nothing|whatever"
    r"|(?:ha|he){2,}h?|h+m+|m{2,}|u+[hm]+|a+h+|o+h+|er+m?|blah?|test|testing|foo|bar|1 2 3|123) )+"
)
_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_VAGUE = frozenset(
    """
    something anything thing things thingy stuff someone somebody somewhere sometime somehow whatever whatsit maybe
    perhaps probably kinda sort kind etc guy other one later soon earlier again just like really hmm um uh dunno know
    yeah ok oh well out
    """.split()
)
# They say that there is something to do, but not what.
_EMPTY_VERBS = frozenset(
    """
    add ask buy call check deal fix follow forget get handle idea look make need note please remember remind
    reminder see send set talk task tell think todo try want don must new
    """.split()
)
_CUT_OFF = re.compile(r"\b(?:the|and|or|my|because)\W*$")


@dataclass(frozen=True)
class Verdict:
    confidence: int
    reason: str = ""


def status_for(confidence: int) -> str:
    return (Status.NEW if confidence >= CONFIDENT else Status.REVIEW).value


def filler_reason(text: str) -> str | None:
    """Why the message is not worth saving, or None if it may be."""
    words = _words(text[: _LONGEST_FILLER + 1])
    if len(text) > _LONGEST_FILLER:
        return None
    if not words:
        return "it has no words"
    if _CHATTER.fullmatch(" ".join(words) + " "):
        return "it has nothing to act on or remember"
    return "it looks like stray keys" if all(map(_is_stray_keys, words)) else None


def judge(text: str) -> Verdict:
    """How sure we are that the owner will know what this meant in a month."""
    if reason := filler_reason(text):
        return Verdict(10, reason)
    words = _words(text[:1000])
    concrete = [word for word in words if not any(word in kind for kind in (STOP_WORDS, _VAGUE, _EMPTY_VERBS))]
    vague = [word for word in words if word.startswith(("some", "thing", "stuff", "what")) and word in _VAGUE]
    if not concrete:
        return Verdict(30, "it doesn't say what or who it is about")
    if len(concrete) == 1 and len(vague) > 1:
        return Verdict(50, "it is vague about what is meant")
    if len(concrete) < 3 and _CUT_OFF.search(" ".join(words)):
        return Verdict(50, "it seems to be cut off")
    return Verdict(max(CONFIDENT, min(95, 70 + 6 * len(concrete)) - 10 * len(vague)))


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", fold(text))


def _is_stray_keys(word: str) -> bool:
    """Few words keep to one row of keys as a sweep of the hand does, or do without vowels."""
    if not (word.isascii() and word.isalpha()):
        return False
    is_sweep = len(word) >= 4 and any(word[:4] in row or word[:4] in row[::-1] for row in _KEY_ROWS)
    is_home_row = len(word) >= 5 and set(word) <= set(_KEY_ROWS[1]) and bool(re.search("[^a]{4}", word))
    is_one_key = len(set(word)) == 1 and len(word) not in (2, 3)
    return is_sweep or is_home_row or is_one_key or (len(word) >= 6 and not re.search("[aeiouy]", word))
