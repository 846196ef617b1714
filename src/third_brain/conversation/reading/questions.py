"""The grammar of questions: which labels and dates they name, and what is left to search for."""

import re
from dataclasses import dataclass, replace
from datetime import datetime, time, timedelta

from third_brain.config import Config
from third_brain.dates import Period, find_period
from third_brain.search.keywords import terms
from third_brain.store.thoughts import Order
from third_brain.thought import ACTIONABLE, OPEN, Filter, Origin, Status, Type

_TYPES: dict[str, tuple[str, ...]] = {
    r"tasks?|to[- ]?do'?s?|chores|errands|reminders?": ACTIONABLE,
    r"projects": (Type.PROJECT,),
    r"admin": (Type.ADMIN,),
    r"ideas?": (Type.IDEA,),
    r"notes": (Type.NOTE,),
}
_STATUSES: dict[str, tuple[str, ...]] = {
    r"(?:in|for|under|needs?|needing|awaiting|to) review|review (?:items|pile|queue|list)|^review$": (Status.REVIEW,),
    r"open|outstanding|pending|unfinished|remaining|incomplete|not (?:yet )?(?:done|finished)|left|still|active"
    r"|(?:need|have|got|needs) to (?:do|get done|be done|finish|complete)|haven't (?:i )?(?:done|finished)": OPEN,
    r"done|completed?|finish(?:ed)?|ticked off": (Status.DONE,),
    r"cancell?ed|discarded|deleted": (Status.CANCELLED,),
    r"retired": (Status.RETIRED,),
}
_ASKING = re.compile(
    r"\b(?:show|list|lists|tell|give|read|see|display|find|search|look(?: up| for)?|recite|repeat|check|hear|know|let|please"
    r"|pls|what'?s|whats|items?|things?|thoughts?|stuff|anything|everything|something|entries|all|me|my|i|i'm|i've|got|get"
    r"|need|needs|have|currently|current|right now|now|again|back|out|many|much|there|so far|else|saved?|stored?|captured?"
    r"|add(?:ed)?|put|said|say|told|wrote|write|written|note(?:d| down)?|remind|remember|want|like|going on|happening"
    r"|planned|plans?|plate|agenda|calendar|schedule[d]?|events?|due|deadlines?|coming(?: up)?|upcoming|next|latest|last|recent(?:ly)?"
    r"|newest|new|supposed|should|must|regarding|re|on|up|yet|ok|okay|hey|just|marked|status|domain|with|any|the)\b",
    re.IGNORECASE,
)
_ABOUT = re.compile(r"\b(?:about|regarding|concerning|mentioning|related to)\b", re.IGNORECASE)
_LOOKS_BACK = re.compile(
    r"\b(?:did|was|were|had|said|told|wrote|saved|captured|added|noted|ago|last|yesterday)\b", re.I
)
_OUTSTANDING = re.compile(
    r"\b(?:(?:do|should|must) (?:i|we) (?:still )?(?:need|have to|buy|do|get)|need(?:s)? to|to buy|due)\b", re.I
)
_AHEAD = re.compile(r"\b(?:coming up|upcoming|calendar|agenda|schedule|deadlines|due|next)\b", re.IGNORECASE)
_COUNT = re.compile(r"\b(?:last|latest|newest|top|first|next|recent) (\d{1,3})\b(?! (?:days|weeks|months|hours))", re.I)
_LIST_OPENING = re.compile(
    r"(?:please |can you |could you )?(?:show|list|what(?:'?s| is| are| do i| did i| have i)|which|how many|my|any(?:thing)?)\b",
    re.I,
)
_OWN_WORDS = (Origin.SAID, Origin.FORWARDED, Origin.IMPORTED)


@dataclass(frozen=True, kw_only=True)
class Question:
    subject: str  # what it is about; "" for a plain list
    where: Filter
    order: Order = "newest"
    limit: int | None = None
    wants_every_match: bool = False  # what is outstanding, as against the best few
    has_labels: bool = False  # it named a status, type, domain or date


def parse_question(text: str, now: datetime, config: Config) -> Question:
    words = " ".join(text.replace("’", "'").split()).strip("?.! ")
    # Labels count only before "about": "notes about the open day" asks for nothing open.
    head, *about = _ABOUT.split(words, maxsplit=1)
    count = _COUNT.search(head)
    head = _COUNT.sub("", head)
    head, overdue = re.subn(r"(?i)\b(?:overdue|past due|late|behind on)\b", "", head)
    head, statuses = _take(_STATUSES, head)
    head, types = _take(_TYPES, head)
    head, domains = _take({re.escape(name): (name,) for name in config.domains} | {"personal": ("Home",)}, head)
    looks_back = bool(_LOOKS_BACK.search(words)) or statuses == (Status.DONE,)
    period = find_period(head, now, config.date_order, looks_back=looks_back)
    rest = " ".join(_ASKING.sub("", period.rest if period else head).split() + about).strip()
    subject = rest if terms(rest) else ""

    is_ahead = bool(_AHEAD.search(words)) and not looks_back
    is_outstanding = bool(overdue or statuses == OPEN or (not looks_back and not statuses and (
        types == ACTIONABLE or _OUTSTANDING.search(words) or (not subject and re.search(r"(?i)\b(?:my|the) list|plate", words))
    )))  # fmt: skip
    if not statuses and not re.search(r"(?i)\ball\b.*\b(?:ever|including)\b", words):
        statuses = OPEN if is_outstanding or (not subject and not looks_back) else ()
    if is_outstanding and not types and not period:
        types = ACTIONABLE
    where = Filter(statuses=statuses, types=types, domains=domains, origins=() if subject else _OWN_WORDS)
    if overdue:
        where = replace(where, due_to=now.date() - timedelta(1), has_stated_date=True)
    elif period:
        where = _within(where, period, now, looks_back=looks_back, with_overdue=is_outstanding)
    elif is_ahead and not subject:
        where = replace(where, has_stated_date=True, due_from=None if is_outstanding else now.date())
    return Question(
        subject=subject,
        where=where,
        order="due" if (is_outstanding or is_ahead or (period and not looks_back)) and not count else "newest",
        limit=int(count[1]) if count else None,
        wants_every_match=is_outstanding,
        has_labels=bool(overdue or period or is_ahead or count or types or domains or statuses not in ((), OPEN)),
    )


def parse_plain_list(text: str, now: datetime, config: Config) -> Question | None:
    """A request for a list that needs no reader: "List my open Work tasks", "overdue", "what's due today?"."""
    if len(text) > 120:
        return None
    bare = re.fullmatch(
        r"(?i)(?:(?:open|work|home|all) )*(?:tasks|to-?dos|ideas|notes|projects|overdue|today|review)\W*", text
    )
    if not (bare or _LIST_OPENING.match(text)):
        return None
    question = parse_question(text, now, config)
    return question if question.has_labels and not question.subject else None


def _take(labels: dict[str, tuple[str, ...]], words: str) -> tuple[str, tuple[str, ...]]:
    """The words without any that name one of these labels, and the labels named."""
    named: list[str] = []
    for pattern, values in labels.items():
        words, count = re.subn(rf"(?<!\w)(?:{pattern})(?!\w)", "", words, flags=re.IGNORECASE)
        named += values if count else ()
    return words, tuple(dict.fromkeys(named))


def _within(where: Filter, period: Period, now: datetime, *, looks_back: bool, with_overdue: bool) -> Filter:
    start = datetime.combine(period.first, time(), now.tzinfo)
    if where.statuses == (Status.DONE,):
        return replace(where, updated_from=start, updated_before=_end_of(period, now))
    if looks_back:
        return replace(where, created_from=start, created_before=_end_of(period, now))
    reaches_back = with_overdue and period.first <= now.date() and where.types != ()
    return replace(where, due_from=None if reaches_back else period.first, due_to=period.last, has_stated_date=True)


def _end_of(period: Period, now: datetime) -> datetime:
    return datetime.combine(period.last + timedelta(1), time(), now.tzinfo)
