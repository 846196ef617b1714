"""A text as the date grammar sees it: one short token a word, so that its patterns stay small and quick to compile.

"Fri, March 12th at 4:30" becomes " W4 , M3 O12 at C4:30 ". W is a weekday from 0, M a month, N a number, O an
ordinal (n and o when spelt out), C digits joined by punctuation, and X something opaque, such as a link or a price.
"""

import re

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = "January February March April May June July August September October November December".split()
_NUMBERS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty""".split()
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
    fifteenth sixteenth seventeenth eighteenth nineteenth twentieth""".split()
_SPELLINGS = {
    "tomorrow": "tmrw tmr tmw tomorow tommorow tommorrow tomoro",
    "tonight": "tonite",
    "minute": "minutes min mins",
    "hour": "hours hr hrs",
    "day": "days",
    "week": "weeks wk wks week's",
    "fortnight": "fortnights fortnight's",
    "month": "months month's",
    "year": "years yr yrs year's",
    "every": "each",
    "until": "till til",
    "at": "@",
    "-": "– —",
}
_ABBREVIATIONS = {
    **{name[:3].lower(): f"W{place}" for place, name in enumerate(WEEKDAYS)},
    **{name[:3].lower(): f"M{place}" for place, name in enumerate(MONTHS, 1) if name != "May"},
    "tues": "W1",
    "weds": "W2",
    "thur": "W3",
    "thurs": "W3",
    "sept": "M9",
}
_TOKENS = {
    **_ABBREVIATIONS,
    **{name.lower(): f"W{place}" for place, name in enumerate(WEEKDAYS)},
    **{f"{name.lower()}s": f"every W{place}" for place, name in enumerate(WEEKDAYS)},
    **{f"{name.lower()}'s": f"W{place} 's" for place, name in enumerate(WEEKDAYS)},
    **{f"{name}'s": f"{name} 's" for name in ("today", "tonight", "tomorrow", "yesterday")},
    **{name.lower(): f"M{place}" for place, name in enumerate(MONTHS, 1)},
    **{word: f"n{value}" for value, word in enumerate(_NUMBERS)},
    **{word: f"o{value}" for value, word in enumerate(_ORDINALS, 1)},
    "thirty": "n30",
    "forty": "n40",
    "fifty": "n50",
    "sixty": "n60",
    "ninety": "n90",
    "thirtieth": "o30",
    **{spelling: word for word, spellings in _SPELLINGS.items() for spelling in spellings.split()},
    "eow": "end of week",
    "eom": "end of month",
    "eoy": "end of year",
    "everyday": "every day",
    "weekdays": "every weekday",
    "weekends": "every weekend",
    "\n": ";",
}
_WORD = re.compile(
    r"(?P<opaque>(?:https?://|www\.)\S+|[#$€£]\d+(?:[.,/-]\d+)*)"
    r"|(?P<ordinal>\d\d?)(?:st|nd|rd|th)\b"
    r"|(?P<digits>\d+(?:[-/.:]\d+)*)(?:t(?=\d\d:))?"
    r"|(?P<half>[ap])(?:\.m\b\.?| m\b)"
    r"|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}(?=-?\d)"
    r"|(?P<word>[^\W\d_]+(?:['’][a-z]+)?)(?P<code>(?:-?\d[\w-]*|[.@_][a-z]\w+)+)?"
    r"|\S|\n",
    re.IGNORECASE,
)
_TENS = re.compile(r"n[2-9]0")
_UNITS = re.compile(r"[no][1-9]")


def tokenised(text: str) -> list[tuple[str, int, int]]:
    """Each word's tokens, and where it starts and ends in the text."""
    read: list[tuple[str, int, int]] = []
    for match in _WORD.finditer(text):
        token, start = _token(match), match.start()
        last, last_start, last_end = read[-1] if read else ("", 0, 0)
        is_attached = start == last_end
        if token == "." and is_attached and text[last_start:last_end].lower() in _ABBREVIATIONS:
            continue
        if token == "-" and is_attached and (_TENS.fullmatch(last) or last in ("mid", "half")):
            continue
        if _TENS.fullmatch(last) and _UNITS.fullmatch(token):
            token, start = token[0] + last[1] + token[1], read.pop()[1]
        read.append((token, start, match.end()))
    return read


def _token(match: re.Match[str]) -> str:
    if match["opaque"] or match["code"]:
        return "X"
    if match["ordinal"]:
        return f"O{int(match['ordinal'])}"
    if digits := match["digits"]:
        return "X" if len(digits) > 20 else ("N" if digits.isdecimal() else "C") + digits
    if match["half"]:
        return match["half"].lower() + "m"
    word = match[0].lower().replace("’", "'")
    return _TOKENS.get(word, word)
