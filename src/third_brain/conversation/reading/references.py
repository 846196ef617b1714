"""Words that point at thoughts without describing them: "#7", "the second one", "it"."""

import re

_NOUN = r"(?:task|item|thought|note|idea|project|reminder|number|one)s?"
_NUMBER = rf"(?:(?:the )?{_NOUN} #?|#) ?\d{{1,18}}"
_NUMBERS = re.compile(rf"{_NUMBER}(?:(?:,? and |, ?| & | )(?:{_NUMBER}|\d{{1,18}}))*", re.IGNORECASE)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_ORDINAL = rf"(?:{'|'.join(_ORDINALS)}|last|\d\d?(?:st|nd|rd|th))"
_PLACES = re.compile(rf"(?:the )?{_ORDINAL}(?:(?:,? and |, )(?:the )?{_ORDINAL})*(?: {_NOUN})?", re.IGNORECASE)
_LEADING = re.compile(r"(?:the )?first (two|three|four|five)(?: ones)?", re.IGNORECASE)
_SINGULAR = re.compile(rf"it|(?:that|this)(?: {_NOUN})?", re.IGNORECASE)
_PLURAL = re.compile(
    rf"(?:(?:all|both)(?: of)? )?(?:them|they|those|these)(?: {_NOUN})?(?: all| both)?|both", re.IGNORECASE
)
_DESCRIBED = re.compile(
    r"(?:the|that|my) (?!.*\b(?:the|an?|for|with)\b).+ (?:one|task|note|idea|reminder)", re.IGNORECASE
)
_GROUP = re.compile(
    r"(?:all )?(?:the |my )?(?:overdue|late) (?:\w+ )?(?:ones|tasks|items|reminders|stuff)", re.IGNORECASE
)
_FIGURES = re.compile(r"\d{1,9}(?:(?:,? and |, ?| & )\d{1,9})*")


def numbers_in(target: str) -> list[int]:
    """[3, 4] for "#3 and #4"; [] when the words are anything but numbers."""
    is_numbers = _NUMBERS.fullmatch(target)
    return list(dict.fromkeys(map(int, re.findall(r"\d+", target)))) if is_numbers else []


def places_in(target: str) -> list[int]:
    """Indexes into the last list shown: [1] for "the second one", [-1] for "the last"."""
    if found := _LEADING.fullmatch(target):
        return list(range(2 + ("two", "three", "four", "five").index(found[1].lower())))
    words = re.findall(_ORDINAL, target.lower()) if _PLACES.fullmatch(target) else []
    return [
        -1 if word == "last" else _ORDINALS.index(word) if word in _ORDINALS else int(word[:-2]) - 1 for word in words
    ]


def figures_in(target: str) -> list[int]:
    """[3, 4] for "3 and 4", which may be numbers of thoughts, places in a list, or neither."""
    return list(map(int, re.findall(r"\d+", target))) if _FIGURES.fullmatch(target) else []


def describes_a_thought(target: str) -> bool:
    """ "The parking one" and "the bins reminder" are here, and not out in the world."""
    return bool(_DESCRIBED.fullmatch(target))


def describes_a_group(target: str) -> bool:
    """ "The overdue ones"."""
    return bool(_GROUP.fullmatch(target))


def is_singular_pronoun(target: str) -> bool:
    return bool(_SINGULAR.fullmatch(target))


def is_plural_pronoun(target: str) -> bool:
    return bool(_PLURAL.fullmatch(target))


def is_reference(target: str) -> bool:
    return bool(numbers_in(target) or places_in(target)) or is_singular_pronoun(target) or is_plural_pronoun(target)
