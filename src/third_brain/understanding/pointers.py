"""Words that a reader has marked as pointing at thoughts by number or by place: "#7", "second", "all of them"."""

import re
from collections.abc import Sequence

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_CARDINALS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_PLACES = {word: place for place, word in enumerate(_ORDINALS)} | {"top": 0, "last": -1, "bottom": -1}


def hashed(text: str) -> list[int]:
    return list(dict.fromkeys(map(int, re.findall(r"(?<![\w/&])# ?(\d{1,18})\b", text))))


def resolve(pointer: str, listed: Sequence[int]) -> tuple[list[int], bool]:
    """The numbers meant, and whether that is certain. `listed` is the last list shown."""
    words = re.findall(r"\d{1,18}(?:st|nd|rd|th)?|[a-z]+", pointer.lower())
    places = [_PLACES[it] if it in _PLACES else int(it[:-2]) - 1 for it in words if _is_place(it)]
    figures = [int(it) if it.isdecimal() else _CARDINALS.index(it) + 1 for it in words if _is_figure(it, bool(places))]
    if places in ([0], [-1]) and len(figures) == 1:  # "the first three"
        return list(listed[: figures[0]] if places == [0] else listed[max(len(listed) - figures[0], 0) :]), True
    if places:
        return [listed[it] for it in places] if all(-len(listed) <= it < len(listed) for it in places) else [], True
    if not figures:
        return list(listed), len(listed) <= 1 or bool({"all", "both", "them", "those", "these"} & set(words))
    # Lists show numbers and not places, so "3 and 4" are taken as places only after asking.
    if "#" not in pointer and not set(figures) <= set(listed) and all(0 < it <= len(listed) for it in figures):
        return [listed[it - 1] for it in figures], False
    return figures, True


def _is_place(word: str) -> bool:
    return word in _PLACES or (word[0].isdecimal() and not word.isdecimal())


def _is_figure(word: str, is_beside_a_place: bool) -> bool:
    return word.isdecimal() or word in _CARDINALS[is_beside_a_place:]  # "the second one"
