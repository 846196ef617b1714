"""Cutting a message into its separate to-dos. Each is a verbatim span, and only joining words fall between them."""

import re
from dataclasses import dataclass

from third_brain.conversation.reading.clauses import Clause, Clauses
from third_brain.conversation.reading.starting import vocabulary
from third_brain.conversation.reading.wording import has_word_of, without_courtesy

_NEW_SUBJECT = re.compile(r"(?:(?:an? |another )?(?:idea|note|thought|thing)|what if|separately|by the way)\b")
_POINTS_BACK = re.compile(
    r".*\b(?:it|them)\b|\S+(?: (?:up|to|with|for|on))? "
    r"(?:him|her|there|one|some ?$|that ?$|those|if|whether|about|wh\w+|how)\b"
)
_CARRIES_ON = re.compile(
    r"(?:it|they|he|she|that|which|but|or|not|so|if|again|back|return\w*|end\w*|due|deadline|reply|rsvp)\b"
)
_LEADS_ON = re.compile(
    r"(?:go|come|try|stop|drop by|pop|head|drive|walk|log|sit|run to|(?:make|set|add|create) an? (?:reminder|note))\b"
)
_SHOPPING = re.compile(r"(?:buy|get|order|pick up|grab|bring|pack|add)\b")
_DETERMINED = re.compile(r"\S+ (?:the|an?|my|our|up|out|off|down|\w+'s)\b")
_OTHERS_TO_DO = re.compile(r"(?:ask|tell|get|remind|teach|help|show) (?!me\b)(?:\S+ ){1,3}to ")
_FOR_ALL = re.compile(
    r"\b(?:all|both)(?: of (?:them|these|those))? ((?:by|on|before|due|today|tomorrow|tonight|this|next)\b.*)", re.I
)
_HEADING = re.compile(r"(?:to[- ]?dos?|tasks|jobs|errands)\b[^:\n]{1,30}:(?!\d)", re.IGNORECASE)
_LONGEST_EVENT_NAME = 5  # words


@dataclass(frozen=True)
class Span:
    text: str
    date_phrase: str | None = None  # a date said once for several to-dos


def split(clauses: Clauses) -> list[Span]:
    groups = [[clauses.all[0]]]
    bullets = [clause for clause in clauses.all if clause.is_bullet]
    # A list of things to buy stays whole; in a list of things to do, a line with no verb is one of them.
    items = bullets[1:] if 2 * sum(bool(bullet.action) for bullet in bullets) >= len(bullets) else []
    for clause in clauses.all[1:]:
        if clause in items or _stands_alone(clauses, clause, groups[-1]):
            groups.append([])
        groups[-1].append(clause)
    if len(groups) == 1 or _is_one_plan(clauses) or has_word_of("recipe", clauses.text, 2):
        return [Span(clauses.text)]
    return _with_shared_dates(clauses, groups)


def _stands_alone(clauses: Clauses, clause: Clause, group: list[Clause]) -> bool:
    words, before = clauses.written(clause).lower(), clauses.written(group[0], group[-1]).lower()
    if (clause.follows_stop and _NEW_SUBJECT.match(words)) or (clause.is_added and len(words.split()) > 3):
        return not _POINTS_BACK.match(clause.action) and not _CARRIES_ON.match(words)
    if not clause.action:
        return _has_own_date(clauses, words) and _has_own_date(clauses, before)
    if _POINTS_BACK.match(clause.action) or " " not in clause.action:
        return False
    earlier = next((other.action for other in reversed(group) if other.action), "")
    if not earlier:
        return bool(clause.follows_stop and _NEW_SUBJECT.match(before))
    return bool(clause.follows_stop or clause.lead_in) or _is_another_errand(clause.action, earlier)


def _is_another_errand(action: str, earlier: str) -> bool:
    """Not "buy soap and paint", "go and see Ida" or "ask Bo to wash and wax the car"."""
    is_goods = _SHOPPING.match(earlier) and action.split()[0] in vocabulary()["goods"]
    if is_goods and not _DETERMINED.match(action):
        return False
    return " " in earlier and not _LEADS_ON.match(earlier) and not _OTHERS_TO_DO.match(earlier)


def _has_own_date(clauses: Clauses, words: str) -> bool:
    """ "Haircut on Saturday": a few words with a day of their own."""
    when = None if _CARRIES_ON.match(words) else clauses.when(words)
    if when is None or not when.names_day or when.remind_at:
        return False
    name = when.rest.split()
    return 0 < len(name) <= _LONGEST_EVENT_NAME and words.startswith(name[0])


def _is_one_plan(clauses: Clauses) -> bool:
    """ "Move house: pack the books, book a van" is a project with its steps. "Tomorrow: ..." is a list."""
    heading, colon, _ = re.sub(r"\d:\d", "", clauses.written(clauses.all[0])).partition(":")
    is_list = re.search(r"(?i)\b(?:to[- ]?dos?|tasks|errands|jobs|things|list|reminders?)\b", heading)
    return bool(colon) and not is_list and not clauses.only_introduces(without_courtesy(heading))


def _with_shared_dates(clauses: Clauses, groups: list[list[Clause]]) -> list[Span]:
    """A date before the first verb covers its sentence, or the list that it heads; "all by Friday" covers all."""
    for_all = _FOR_ALL.search(clauses.text, groups[-1][0].start)
    shared, is_heading, spans = "", False, []
    for group in groups:
        written = clauses.written(group[0], group[-1])
        if group[0].follows_stop and not is_heading:
            shared = ""
        if opening := _dated_opening(clauses, group):
            shared, is_heading = opening, ":" in re.sub(r"\d:\d", "", opening)
        phrase = shared or (for_all[1] if for_all else None)
        spans.append(Span(written, None if clauses.when(written) else phrase))
    return spans


def _dated_opening(clauses: Clauses, group: list[Clause]) -> str | None:
    """The words before the group's first verb, back to the last full stop, if they hold a date."""
    verb_at = next((place for place, clause in enumerate(group) if clause.action), 0)
    sentence = next((clause for clause in reversed(group[: verb_at + 1]) if clause.follows_stop), group[0])
    first = group[0] if ":" in clauses.written(group[0]) else sentence
    opening = f"{clauses.text[first.start : group[verb_at].start]} {group[verb_at].lead_in}".strip()
    heading = _HEADING.match(clauses.written(group[0]))  # "todo tomorrow: ..."
    return next((words for words in (opening, heading and heading[0]) if words and clauses.when(words)), None)
