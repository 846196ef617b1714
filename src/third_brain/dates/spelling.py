"""A date phrase as people type or dictate it, put into the words that the grammar knows.

Only for text that is known to be a date: in a sentence, "1530" and "mourning" mean what they say.
"""

import re
from difflib import get_close_matches

from third_brain.dates.tokens import MONTHS, WEEKDAYS

_LONG_WORDS = [
    *(name.lower() for name in (*WEEKDAYS, *MONTHS)),
    *"tomorrow tonight today yesterday morning afternoon evening weekend weekday fortnight minutes before".split(),
    *"month every midnight christmas".split(),
]
_SPELT_RIGHT = frozenset(
    """
    money monthly fortnightly evenly event never very ever sunny marsh match marathon someday birthday holiday
    moving meeting warning opening even toady mouth weekly everyday weeknight workday midday payday night
    """.split()
)
_MONTH = "(?:" + "|".join(name[:3].lower() for name in MONTHS) + r")[a-z]*\.?"
_DAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|tomorrow|today)"
_HOUR = r"(?:\d\d?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)"
_SLANG = {
    "tomorrow": "tmrw tmr tmw 2moro 2morrow 2mrw 2moz tomoz tomo tmoz tmrrw tomm tom tmro tomrw tmo moro",
    "yesterday": "yday yest",
    "today": "2day tdy tday",
    "tonight": "2nite 2night tnite tonite tn",
    "afternoon": "arvo aft aftn avo",
    "morning": "morn mornin forenoon",
    "evening": "eves evenin",
    "night": "nite",
    "weekend": "wknd wkend w/e",
    "next": "nxt nex",
    "before": "b4",
    "every": "evry ev",
    "month": "mo mos mth mths",
    "until": "untill 'til thru through",
    "week commencing": "w/c",
    "tuesday": "tu",
    "wednesday": "wednes wens",
    "monday": "mondy",
}
_MEANT = {slang: word for word, spellings in _SLANG.items() for slang in spellings.split()}
_NO_LENGTH = r"(?<!in )(?<!for )(?<!every )(?<!another )"  # "19h" is a time, and "in 19h" is not
_NO_LEAD = r"(?! (?:before|ahead|earl|prior|later))"
_HALVES = {"am": "morning", "pm": "afternoon", "eve": "evening"}
_REWRITES = tuple(
    (re.compile(wanted), meant)
    for wanted, meant in (
        (r"(?<![a-z])ish\b|-ish\b|(?<=[a-z]{3})ish\b(?<!finish)|~", " "),
        (rf"{_NO_LENGTH}(?!^\dh|(?<=by )[1-6]h)\b(\d\d?)h(\d\d)\b{_NO_LEAD}", r"\1:\2"),
        (r"\b(\d+) ?h(?:rs?|ours?)? ?(\d\d?)(?:m|\b)(?![a-z]| m|:)", r"\1 hours \2 minutes"),
        (rf"{_NO_LENGTH}\b(1[3-9]|2[0-3]|(?<= )(?:[7-9]|1[0-2]))h\b{_NO_LEAD}", r"\1:00"),
        (r"\b(at|until|from) (\d\d?) ?h\b", r"\1 \2:00"),
        (r"^(\d*[05]) (?=before|ahead|early|prior)", r"\1 minutes "),
        (r"\bto the time$", "before"),
        (r"^((?:on|by|before|until|to|for) )?day (\d\d?)(?=$| at )|^(on )(\d\d?)(?=$| at )", r"\1\3the \2\4"),
        (r"\blast evening\b|^overnight$", "last night"),
        (r"(^|at )(5|10|20|25) to (?=\d\d?(?:$| tonight| today| tomorrow))", r"\1\2 minutes to "),
        (r"(?<=\d) ?([hmdw])\b(?![/.])", lambda it: " " + {"h": "hour", "m": "min", "d": "day", "w": "wk"}[it[1]]),
        (r"(?<=[a-z]{2})(?=\d)(?<!\dt)", " "),
        (r"\b(\d\d?) (st|nd|rd|th)\b", r"\1\2"),
        (r"\bo[' ]? ?clock\b", "oclock"),
        (r"\b(?:oh|zero) (\w+) hundred\b", r"\1 am"),
        (r"(?<=teen) hundred(?: hours)?\b", " oclock"),
        (r"\b(\d\d?:\d\d|\d{4}) ?(?:hours?|hrs)\b", r"\1"),
        (rf"\bhalf[ -]({_HOUR})\b(?! (?:hour|day|min|week))", r"half past \1"),
        (rf"\b(quarter|five|ten|twenty)(?: minutes)? (?:after|past) (?={_HOUR}\b)", r"\1 past "),
        (rf"\b(quarter|five|ten|twenty)(?: minutes)? (?:of|till?|to) (?={_HOUR}\b)", r"\1 to "),
        (r"(?<![\d/.-])(1[3-9]|[23]\d)-(0?\d|1[0-2])\b(?![-:.]\d| ?[ap]m)", r"\1/\2"),
        (r"(?<![\d/.:-])(\d+(?:[:.]\d\d)?)(?:-| to )(\d+(?:[:.]\d\d)?)(?![\d/-]|[.:]\d)", r"\1 - \2"),
        (r"\b(\d\d?) (?:min|minutes?|mins) (past|to)\b", r"\1 \2"),
        (r"\bfirst thing(?: in the morning)?", "in the morning"),
        (r"\blast thing(?: at night)?|\b(?:at |before )?bed(?: ?time)?\b", "at night"),
        (
            r"\b(?:at |over |during |around )?lunch[ -]?(?:time|break)?\b(?<!after lunch)(?<!after lunch )",
            " lunchtime ",
        ),
        (r"\b(?:at |before |with |after |over )?breakfast(?: time)?\b", "in the morning"),
        (r"\b(?:at |before |with )(?:dinner|tea|supper)(?: ?time)?\b|\b(?:tea|dinner) ?time\b", "in the evening"),
        (r"\bafter (?:tea|supper)\b", "after dinner"),
        (r"\b(?:end of (?:the )?(?:work ?|business )?day|(?:close|end) of (?:play|business)|cop|cob|eob)\b", "eod"),
        (r"\bend of (?=today|tomorrow)", ""),
        (rf"({_DAY}|this) (am|pm|eve)\b(?! ?\d)", lambda it: it[1] + " " + _HALVES[it[2]]),
        (r"\bin the (am|pm)\b", lambda it: "in the " + _HALVES[it[1]]),
        (r"\bweek[ -]end\b", "weekend"),
        (r"\bweeknights?\b", "weekdays evening"),
        (r"\b(every )?(month|quarter|year)[ -]end\b", r"end of \1\2"),
        (r"\b(?:end|close of(?: the)?) (?=(?:every |each )?(?:week|month|year)\b)", "end of "),
        (r"\b(?:the )?end of (?:every|each) week\b", "every friday"),
        (r"\b(?:the )?(?:start|beginning) of (?:every|each) month\b", "the 1st of every month"),
        (r"(?<!every )\b((?:first|second|third|fourth|last|\d[a-z]{2}) [a-z]+day) of the month", r"\1 of every month"),
        (r"\bmid[ -]?(week|month)\b", r"middle of the \1"),
        (r"\b(?:every )?(?:alternate|alternating)\b", "every other"),
        (r"\b(?:twice|\w+ times) a week,? (?:on )?(?=(?:mon|tue|wed|thu|fri|sat|sun))", "every "),
        (r"^(?=\w+ (?:day|week|month|year)s? after (?:i |the |it was )?last)", "every "),
        (r"^(?:for )?the fortnight$", "next fortnight"),
        (r"\bnightly\b", "every night"),
        (r"\b(\d),(\d) (?=h)", r"\1.\2 "),
        (r"(?<=\d) ?(?:s|secs?)\b", " seconds"),
        (r"^in (\d?[05]|five|ten|fifteen|twenty|thirty)$", r"in \1 minutes"),
        (r"\bnext next (\w+)", r"the \1 after next"),
        (r"\bbi-(?=weekly)", "bi"),
        (r"\b(?:twice a year|semi-?annually|half[ -]yearly)\b", "every 6 months"),
        (r"\bannual\b", "annually"),
        (r"\bevery half(?: an)?[ -]hour\b", "every 30 minutes"),
        (r"^(?:the |a )?couple(?: of)? ", "a couple of "),
        (r"^(?:right )?now$|\bat the (?:moment|minutes?|present time)\b", "today"),
    )
)
_CLOCK_DIGITS = re.compile(r"(?<![\d/.:-])([01]?\d|2[0-3])([0-5]\d)(?![\d/:]|[.-]\d| ?(?:min|day|sec|week|time))")
_BEFORE_A_YEAR = re.compile(rf"(?:\b{_MONTH}(?: \d\d?(?:st|nd|rd|th)?)?,?|\b(?:in|of|since|during|christmas|easter)) $")


def tidied(phrase: str) -> str:
    text = " ".join(phrase.lower().replace("’", "'").replace("–", "-").split())
    text = re.sub(r"(?<!in )\bthe mor(?:n|ra)\b", "tomorrow", text)
    text = re.sub(r"\bw/[ce]\b|(?<![\w'])'?\d?[a-z]+\d?\b", _respelt, text)
    text = _CLOCK_DIGITS.sub(_as_clock, re.sub(r"\b(\d{4})-(\d{4})\b", r"\1 - \2", text))
    for wanted, meant in _REWRITES:
        text = wanted.sub(meant, text)
    return text


def _respelt(found: re.Match[str]) -> str:
    word = found[0]
    if word in _MEANT or len(word) < 5 or word in _SPELT_RIGHT or word.removesuffix("s") in _LONG_WORDS:
        return _MEANT.get(word, word)
    alike = [known for known in _LONG_WORDS if known[0] == word[0]]
    return next(iter(get_close_matches(word, alike, 1, 0.8)), word)


def _as_clock(found: re.Match[str]) -> str:
    """ "1530" and "930" are times, and "March 2028" is not."""
    is_year = found[1] in ("19", "20") and _BEFORE_A_YEAR.search(found.string, 0, found.start())
    return found[0] if is_year else f"{found[1]}:{found[2]}"
