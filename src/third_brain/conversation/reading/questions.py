"""The grammar of questions: which labels and dates they name, and what is left to search for."""

import re
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from typing import Literal

from third_brain.config import Config
from third_brain.conversation.reading.shopping import SHOPPING_LIST
from third_brain.conversation.reading.spelling import with_apostrophes
from third_brain.dates import Period, find_period
from third_brain.search.keywords import terms
from third_brain.store.thoughts import Order
from third_brain.thought import ACTIONABLE, EVERYTHING, HOME, OPEN, Filter, Origin, Status, Type

_TYPES: dict[str, tuple[str, ...]] = {
    r"tasks?|to[- ]?do'?s?|chores|errands|jobs|reminders?|repeats": ACTIONABLE,
    r"projects": (Type.PROJECT,),
    r"admin": (Type.ADMIN,),
    r"ideas?": (Type.IDEA,),
    r"notes": (Type.NOTE,),
}
_STATUSES: dict[str, tuple[str, ...]] = {
    r"(?:in|for|under|needs?|needing|awaiting|to) review|review (?:items|pile|queue|list)|^review$": (Status.REVIEW,),
    r"(?<!^)open|^open(?! (?:my|the))|outstanding|pending|unfinished|remaining|incomplete|left|active": OPEN,
    r"(?:not|haven't|have i not) (?:i )?(?:yet )?(?:done|finished)": OPEN,
    r"(?:needs?|have|got) to (?:do|get done|be done|finish|complete)": OPEN,
    r"(?:get |got )?done|completed?|finish(?:ed)?|ticked off": (Status.DONE,),
    r"cancell?ed|discarded|deleted": (Status.CANCELLED,),
    r"retired": (Status.RETIRED,),
}
# Words that are part of asking, and say nothing of the subject.
_ASKING = frozenset(
    """
    add added again agenda all any anything are back calendar captured check coming current currently deadline
    deadlines display domain due else entries event events everything far find get give going got happening have hear
    hey i i'm i've item items just know last latest let like list lists look many marked me much must my need needs new
    newest next note noted now ok okay on open out plan planned plans plate please pls put read recent recently recite
    remember remind repeat right said save saved say schedule scheduled search see should show so something status
    still stored stuff supposed tell the there thing things thought thoughts told up upcoming want what's whats with
    write written wrote yet busy free doing oldest only ones
    """.split()
)
# In "Where does Ida work?" and "When does the pool open?" no word is a label.
_FACTUAL = r"(?:when|where|who|whose|why|how (?!many)|what time|does|(?:what|which)\b.{0,30}? does)\b"
_ABOUT = r"(?i)\b(?:about|regarding|concerning|mentioning|related to)\b"
_OVERDUE = r"(?i)\b(?:overdue|past due|late|behind on|(?:forgot(?:ten)?|forgetting|missed)$)\b"
_SHOPPING = r"(?i)\b(?:(?:shopping|grocery) list|(?:from|at) the (?:shops?|store|supermarket)|to buy$)\b"
# Other ways to name a day's or a week's list.
_IDIOMS = {
    r"(?:what|how)(?:'s| is| does) (?:my|the) (day|week)(?: (?:look(?:ing)?(?: like)?|like))?\b": r"what's on this \1",
    r"\bthis day$": "today",
    r"\bthis day ": "",
    r"^(what's|what is|anything) (?:most )?(?:urgent|pressing)$": r"\1 due by tomorrow",
    r"\b(today|tomorrow|week)'?s\b": r"\1",
}
_COUNT = r"(?i)\b(?:last|latest|newest|top|first|next|recent) ([1-9]\d{0,2})\b(?! (?:days|weeks|months|hours))"
_LOOKS_BACK = r"\b(?:did|was|were|had|said|told|wrote|saved|captured|added|noted|ago|last|yesterday)\b"
_OWED = r"\b(?:(?:do|should|must) (?:i|we) (?:still )?(?:need|have to|buy|do|get)(?! to know)|to buy|due)\b"
_A_LIST = r"\b(?:(?:my|the) (?:[\w-]+ ){0,2}lists?|my plate)\b"
_AHEAD = r"\b(?:coming up|upcoming|calendar|agenda|schedule|deadlines|due|next)\b"
_LIST_OPENING = (
    r"(?:please |can you |could you )?(?:show|list|what(?:'?s| is| are| do i| did i| have i)|which|how many|any"
    r"|anything|am i|how(?:'?s| is| does) my)\b"
)
_LIST_NAME = r"(?:(?:my|open|work|home|all|today'?s|tomorrow'?s) )*"
_LIST_NAME += r"(?:tasks|to-?dos|ideas|notes|projects|reminders|shopping list|overdue|today|review)\W*$"
_FEW = 3
_NOT_JOURNAL = (Origin.SAID, Origin.FORWARDED, Origin.IMPORTED)


@dataclass(frozen=True, kw_only=True)
class Question:
    subject: str  # what to search for; "" for a plain list
    where: Filter = EVERYTHING
    order: Order = "newest"
    limit: int | None = None
    wants_every_match: bool = False  # what is outstanding, as against the best few
    has_labels: bool = False  # it named a status, type, domain or date
    named: Filter = EVERYTHING  # the labels as said, without defaults
    period: str = ""  # the words that named its days
    only: Literal["reminders", "repeats"] | None = None  # what no label picks out
    is_factual: bool = False  # one thought is likely to hold the answer


def parse_question(text: str, now: datetime, config: Config) -> Question:
    words = _plainly(text)
    if _has(f"^{_FACTUAL}", words):
        return Question(subject=text, is_factual=True)
    if _has(_SHOPPING, words) and not _has(_LOOKS_BACK, words) and not _subject(re.sub(_SHOPPING, "", words), []):
        return Question(subject="", where=SHOPPING_LIST, order="oldest", has_labels=True)
    # Labels count only before "about": "notes about the open day" asks for nothing open.
    head, *about = re.split(_ABOUT, words, maxsplit=1)
    count = re.search(_COUNT, head)
    head, overdue = re.subn(_OVERDUE, "", re.sub(_COUNT, "", head))
    head, named = _take_labels(head, config)
    looks_back = (_has(_LOOKS_BACK, words) and named.statuses != OPEN) or named.statuses == (Status.DONE,)
    period = find_period(head, now, config.date_order, looks_back=looks_back)
    subject = _subject(period.rest if period else head, about)
    is_ahead = _has(_AHEAD, words) and not looks_back
    is_owed = bool(overdue) or _asks_what_is_owed(words, named, looks_back=looks_back)

    where = _with_defaults(named, is_owed=is_owed, is_plain_list=not subject and not looks_back)
    if overdue:
        where = replace(where, due_to=now.date() - timedelta(1), has_stated_date=True, events_from=now.date())
    elif period and not (subject and looks_back):  # with a subject, search weighs the time phrase itself
        where = _in_the_past(where, period, now) if looks_back else _due_in(where, period, now.date())
    elif is_ahead and not subject:
        where = replace(where, has_stated_date=True, due_from=None if is_owed else now.date(), events_from=now.date())
    is_narrowed, is_oldest = where != EVERYTHING, _has(r"\boldest\b", head)
    is_by_date = is_owed or is_ahead or (period and not looks_back)
    return Question(
        subject=subject if is_narrowed or not subject else text,
        where=where if subject else replace(where, origins=_NOT_JOURNAL),
        order="oldest" if is_oldest else "due" if is_by_date and not count else "newest",
        limit=int(count[1]) if count else _FEW if is_oldest else None,
        wants_every_match=is_owed,
        has_labels=bool(named != EVERYTHING or is_owed or period or is_ahead or count),
        named=named,
        period=" ".join(word for word in head.split() if word not in period.rest.split()) if period else "",
        only="repeats" if _has(r"\brepeats\b", words) else "reminders" if _has(r"\breminders\b", words) else None,
        is_factual=not (is_narrowed or about) and (_has(r"^what(?:'s| is| was)\b", words) or subject == words),
    )


def parse_plain_list(text: str, now: datetime, config: Config) -> Question | None:
    """A request for a list that needs no reader: "List my open Work tasks", "overdue", "what's due today?"."""
    if len(text) > 120 or not _has(f"^(?:{_LIST_OPENING}|{_LIST_NAME})", text):
        return None
    question = parse_question(text, now, config)
    return question if question.has_labels and not question.subject else None


def _plainly(text: str) -> str:
    words = " ".join(with_apostrophes(text).split()).strip("?.! ")
    for idiom, meaning in _IDIOMS.items():
        words = re.sub(idiom, meaning, words, flags=re.IGNORECASE)
    return words.strip()


def _has(pattern: str, words: str) -> bool:
    return re.search(pattern, words, re.IGNORECASE) is not None


def _take_labels(words: str, config: Config) -> tuple[str, Filter]:
    """The words without those that name a status, type or domain, and what they named."""
    domains: dict[str, tuple[str, ...]] = {rf"{re.escape(name)}(?! (?:on|out)\b)": (name,) for name in config.domains}
    found = []
    for labels in (_STATUSES, _TYPES, domains | {"personal": (HOME,)}):
        named: list[str] = []
        for pattern, values in labels.items():
            words, count = re.subn(rf"(?<!\w)(?:{pattern})(?!\w)", "", words, flags=re.IGNORECASE)
            named += values if count else ()
        found.append(tuple(dict.fromkeys(named)))
    return words, Filter(statuses=found[0], types=found[1], domains=found[2])


def _subject(head: str, about: list[str]) -> str:
    kept = [word for word in head.split() if word.lower().strip(",") not in _ASKING]
    subject = " ".join(kept + about).strip()
    return subject if terms(subject) else ""


def _asks_what_is_owed(words: str, named: Filter, *, looks_back: bool) -> bool:
    if named.statuses:
        return named.statuses == OPEN
    return not looks_back and (named.types == ACTIONABLE or _has(f"{_OWED}|{_A_LIST}", words))


def _with_defaults(named: Filter, *, is_owed: bool, is_plain_list: bool) -> Filter:
    statuses = named.statuses or (OPEN if is_owed or is_plain_list else ())
    return replace(named, statuses=statuses, types=named.types or (ACTIONABLE if is_owed else ()))


def _due_in(where: Filter, period: Period, today: date) -> Filter:
    """What is due today or this week includes what should have been done already."""
    includes_overdue = where.types == ACTIONABLE and period.first <= today
    since = replace(where, events_from=period.first) if includes_overdue else replace(where, due_from=period.first)
    return replace(since, due_to=period.last, has_stated_date=True)


def _in_the_past(where: Filter, period: Period, now: datetime) -> Filter:
    start, end = (datetime.combine(day, time(), now.tzinfo) for day in (period.first, period.last + timedelta(1)))
    if where.statuses == (Status.DONE,):
        return replace(where, updated_from=start, updated_before=end)
    return replace(where, created_from=start, created_before=end)
