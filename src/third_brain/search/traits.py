"""What ranking knows about a thought's wording, besides its terms."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from third_brain.search.keywords import terms

_LABEL = re.compile(r"[\s#*]{0,9}([^\n:.!?]{1,60})(?::\s|\n)")
_ENDS_ASKING = re.compile(r"[?？]\W*(?:\[[^\]]*\])?$")
_TIME = re.compile(
    r"\b(?:yesterday|today|tomorrow|tonight|ago|last|next|recently|since|(?:19|20)\d\d|\d\d?(?::\d\d|\s?[ap]m|st|nd|rd|th)"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day|weekend|(?:year|month|week)s?"
    r"|january|february|march|april|june|july|august|september|october|november|december)\b",
    re.IGNORECASE,
)
_ENOUGH_TO_JUDGE = 2000


class Traits(NamedTuple):
    label: Sequence[str] = ()  # the terms of its title, or of an opening such as "Dentist:" or a speaker's name
    length: int = 0  # different terms
    asks: bool = False
    tells_time: bool = False


def traits_of(content: str, length: int) -> Traits:
    label = _LABEL.match(content)
    return Traits(
        label=terms(label[1]) if label else (),
        length=length,
        asks=bool(_ENDS_ASKING.search(content[-300:])),
        tells_time=bool(_TIME.search(content, 0, _ENOUGH_TO_JUDGE)),
    )
