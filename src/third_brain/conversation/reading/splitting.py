"""Cutting a message into its separate to-dos. Each is a verbatim span, and only joining words fall between them."""

import re
from dataclasses import dataclass, replace
from datetime import datetime

from third_brain.conversation.reading.starting import vocabulary
from third_brain.conversation.reading.wording import INTENT, has_word_of, without_courtesy
from third_brain.dates import find_when

_JOINER = r"(?:and|also|then|plus|oh|um+|uh+|after that|finally|lastly|next(?=,))"
_BULLET = r"(?:[-*•]|\d\d?[.)])\s+(?:\[ ?\]\s+)?"
_BREAK = re.compile(
    rf"(?:(?P<line>\s*\n\s*)(?P<bullet>{_BULLET})?|(?P<stop>(?<=[.!?])(?<!\b[A-Z][a-z]\.)(?<!Mrs\.)\s+|;\s*)|,\s+|\s+(?={_JOINER}\b))"
    rf"(?P<joiners>(?:{_JOINER}\b,?\s+)*)",
    re.IGNORECASE,
)
_FIRST_BULLET = re.compile(_BULLET)
_INTENT = re.compile(
    rf"(?:{INTENT}|i(?:'ll| will| want to)|(?:i'm|we're|we are) (?:out of|low on))\s+(?:(?:also|really|probably) )?"
)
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
_LONGEST_LEAD_IN = 12  # words


@dataclass(frozen=True)
class Span:
    text: str
    date_phrase: str | None = None  # a date said once for several to-dos


@dataclass(frozen=True)
class _Clause:
    start: int
    end: int
    follows_stop: bool = True
    is_bullet: bool = False
    is_added: bool = False  # it came after "also" or "oh, and"
    lead_in: str = ""  # what stands before the verb: "tomorrow I need to"
    action: str = ""  # from the verb on, in lower case; "" when it is no to-do


class Splitter:
    def __init__(self, now: datetime, date_order: str) -> None:
        self._now = now
        self._date_order = date_order

    def split(self, text: str) -> list[Span]:
        clauses = self._clauses(text)
        groups = [[clauses[0]]]
        bullets = [clause for clause in clauses if clause.is_bullet]
        # A list of things to buy stays whole; in a list of things to do, a line with no verb is one of them.
        items = bullets[1:] if 2 * sum(bool(bullet.action) for bullet in bullets) >= len(bullets) else []
        for clause in clauses[1:]:
            if clause in items or self._stands_alone(text, clause, groups[-1]):
                groups.append([])
            groups[-1].append(clause)
        if len(groups) == 1 or self._is_one_plan(text, clauses[0]) or has_word_of("recipe", text, 2):
            return [Span(text)]
        return self._with_shared_dates(text, groups)

    def _clauses(self, text: str) -> list[_Clause]:
        bullet = _FIRST_BULLET.match(text)
        clauses = [_Clause(bullet.end() if bullet else 0, len(text), is_bullet=bullet is not None)]
        for found in _BREAK.finditer(text, clauses[0].start):
            if clauses[-1].start < found.start() and found.end() < len(text):
                clauses[-1] = replace(clauses[-1], end=found.start())
                follows_stop = found["line"] is not None or found["stop"] is not None
                is_added = bool(re.search("(?i)also|oh", found["joiners"]))
                clauses.append(_Clause(found.end(), len(text), follows_stop, bool(found["bullet"]), is_added))
        return [self._with_action(clause, text[clause.start : clause.end]) for clause in clauses]

    def _with_action(self, clause: _Clause, written: str) -> _Clause:
        words = without_courtesy(written).split()
        for place in range(min(len(words), _LONGEST_LEAD_IN)):
            lead_in = " ".join(words[:place])
            is_verb = words[place].strip(".,!") in vocabulary()["action"]
            if _INTENT.fullmatch(lead_in + " ") or (is_verb and self._only_introduces(lead_in)):
                return replace(clause, lead_in=lead_in, action=" ".join(words[place:]))
        return clause

    def _only_introduces(self, lead_in: str) -> bool:
        if not lead_in or lead_in.endswith(":"):
            return True
        when = find_when(lead_in, self._now, self._date_order)
        rest = without_courtesy(when.rest if when else lead_in)
        return not rest or bool(_INTENT.fullmatch(rest + " "))

    def _stands_alone(self, text: str, clause: _Clause, group: list[_Clause]) -> bool:
        earlier = next((other.action for other in reversed(group) if other.action), "")
        words = text[clause.start : clause.end].lower()
        if (clause.follows_stop and _NEW_SUBJECT.match(words)) or (clause.is_added and len(words.split()) > 3):
            return not _POINTS_BACK.match(clause.action) and not _CARRIES_ON.match(words)
        if not clause.action and self._is_an_event(words):
            return self._is_an_event(text[group[0].start : group[-1].end].lower())
        if not clause.action or _POINTS_BACK.match(clause.action) or " " not in clause.action:
            return False
        if not earlier:
            return bool(clause.follows_stop and _NEW_SUBJECT.match(text[group[0].start :].lower()))
        if clause.follows_stop or clause.lead_in:
            return True
        is_goods = _SHOPPING.match(earlier) and clause.action.split()[0] in vocabulary()["goods"]
        if is_goods and not _DETERMINED.match(clause.action):
            return False
        return " " in earlier and not _LEADS_ON.match(earlier) and not _OTHERS_TO_DO.match(earlier)

    def _is_an_event(self, words: str) -> bool:
        """ "Haircut on Saturday": a few words with a day of their own."""
        when = None if _CARRIES_ON.match(words) else find_when(words, self._now, self._date_order)
        if when is None or not when.names_day or when.remind_at:
            return False
        name = when.rest.split()
        return 0 < len(name) <= 5 and words.startswith(name[0])

    def _is_one_plan(self, text: str, first: _Clause) -> bool:
        """ "Move house: pack the books, book a van" is a project with its steps. "Tomorrow: ..." is a list."""
        heading, colon, _ = re.sub(r"\d:\d", "", text[first.start : first.end]).partition(":")
        is_list = re.search(r"(?i)\b(?:to[- ]?dos?|tasks|errands|jobs|things|list|reminders?)\b", heading)
        return bool(colon) and not is_list and not self._only_introduces(without_courtesy(heading))

    def _with_shared_dates(self, text: str, groups: list[list[_Clause]]) -> list[Span]:
        """A date before the first verb covers its sentence, or the list that it heads; "all by Friday" covers all."""
        for_all = _FOR_ALL.search(text, groups[-1][0].start)
        shared, is_heading, spans = "", False, []
        for group in groups:
            written = text[group[0].start : group[-1].end]
            has_own_date = self._is_dated(written)
            if group[0].follows_stop and not is_heading:
                shared = ""
            verb_at = next((place for place, clause in enumerate(group) if clause.action), 0)
            opening = " ".join([text[group[0].start : group[verb_at].start], group[verb_at].lead_in]).strip()
            if heading := _HEADING.match(written):  # "todo tomorrow: ..."
                opening = heading[0] if self._is_dated(heading[0]) and not self._is_dated(opening) else opening
            if self._is_dated(opening):
                shared, is_heading = opening, ":" in re.sub(r"\d:\d", "", opening)
            phrase = shared or (for_all[1] if for_all else None)
            spans.append(Span(written, None if has_own_date else phrase))
        return spans

    def _is_dated(self, words: str) -> bool:
        return find_when(words, self._now, self._date_order) is not None
