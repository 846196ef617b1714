"""How a message is put: its opening, its verb, and the kinds of word in it."""

import re
from itertools import pairwise

from third_brain.conversation.reading import verbs
from third_brain.conversation.reading.starting import vocabulary
from third_brain.search.keywords import terms
from third_brain.text import fold

_COURTESY = re.compile(
    r"(?:(?:please|pls|hey|hi|ok|okay|so|um+|uh+|oh|well|right|also|and|just|kindly|actually|now|then"
    r"|(?:can|could|would|will) you|are you able to|i(?:'d| would) like you to|i (?:want|need) you to)\b[,.! ]*)*"
)
# What people put before the verb of something they mean to do.
INTENT = (
    r"(?:(?:i|we)(?:'ve|'ll|'d)? )?(?:(?:also|still|really|just) )*"
    r"(?:needs? to|have to|have got to|got to|gotta|must|should(?: really)?|ought to|better)"
    r"|(?:(?:don'?t|do not|can'?t|mustn'?t) (?:let me )?forget|remember|remind me|make sure|be sure) to|to-?do:?"
)
_INTENT = re.compile(
    rf"(?:{INTENT}|(?:work|home|personal|urgent|today|tonight|tomorrow):) (?:(?:also|really|probably) )?"
)
_WORD = re.compile(r"\w+(?:['-]\w+)*")
_DATED = re.compile(
    r"\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun|to)day|tomorrow|tonight|\d+(?:st|nd|rd|th|[ap]m)|at \d+)\b"
)
_PRONOUNS = frozenset("i we he she they it there the a an my our his her their this that".split())


def without_courtesy(text: str) -> str:
    """In lower case on one line, from the first word that matters."""
    plain = " ".join(fold(text).split())
    return _COURTESY.sub("", plain, count=1) or plain


def has_word_of(kind: str, text: str, at_least: int = 1) -> bool:
    return _count_of(kind, _WORD.findall(fold(text))) >= at_least


def opens_with_action(text: str) -> bool:
    return not vocabulary()["action"].isdisjoint(_WORD.findall(without_courtesy(text))[:1])


def first_action(text: str) -> str:
    """The first word that is a verb of doing, or ""."""
    return next((word for word in _WORD.findall(fold(text[:200])) if word in vocabulary()["action"]), "")


def features(text: str) -> set[str]:
    """What an embedding blurs: the exact words, their order at the start, and the grammar."""
    plain = without_courtesy(text)
    intent = _INTENT.match(plain)
    words = _WORD.findall(re.sub(r"\b\d+", "0", plain[intent.end() if intent else 0 :])) or [""]
    first, kinds = words[0], vocabulary()
    opening = next((kind for kind in ("removing", "undertaking", "action", "musing") if first in kinds[kind]), "other")
    marks = {
        "intent": intent,
        "question": plain.endswith("?"),
        "colon": ":" in plain,
        "series": plain.count(",") >= 2,
        "subject": first in _PRONOUNS,
        "past": any(verbs.plain_form(word) not in (None, "put", "set", "read", "cut") for word in words[:3]),
        "dated": _DATED.search(plain),
        "figures": "0" in words and not _DATED.search(plain),
        "a thing": first in ("a", "an"),
        "told": _count_of("stating", words[1:6]) and not intent,
        "mine": "my" in words or "me" in words,
        "removes a record": opening == "removing" and _count_of("records", words) + _count_of("occasion", words),
        **{kind: _count_of(kind, words) for kind in kinds if kind not in ("action", "goods", "undertaking")},
        **{f"{kind} twice": _count_of(kind, words) > 1 for kind in ("workplace", "technical", "paperwork")},
    }
    return {
        *words,
        *terms(plain),
        *(f"{one} {two}" for one, two in pairwise(["^", *words[:3]])),
        *(f"<{name}>" for name, is_there in marks.items() if is_there),
        f"<opens {opening}>",
        f"<length {min(len(words) // 3, 3)}>",
    }


def _count_of(kind: str, words: list[str]) -> int:
    known = vocabulary()[kind]
    return sum(word in known or word.removesuffix("'s").removesuffix("s") in known for word in words)
