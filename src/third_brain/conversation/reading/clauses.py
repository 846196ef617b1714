"""A message as clauses, and which of them say that something is to be done."""

import re
from dataclasses import dataclass, replace
from datetime import datetime

from third_brain.conversation.reading import verbs
from third_brain.conversation.reading.starting import vocabulary
from third_brain.conversation.reading.wording import INTENT, has_word_of, without_courtesy
from third_brain.dates import When, find_when

_JOINER = r"(?:and|also|then|plus|oh|um+|uh+|anyways?|so(?= (?:i|we|need|gotta)\b)|after that|finally|lastly|next(?=,))"
_BULLET = r"(?:[-*•]|\d\d?[.)])\s+(?:\[ ?\]\s+)?"
_NEW_LINE = rf"(?P<line>\s*\n\s*)(?P<bullet>{_BULLET})?"
_STOP = r"(?P<stop>(?<=[.!?])(?<!\b[A-Z][a-z]\.)(?<!Mrs\.)\s+|;\s*)"  # not after "Dr." or "Mrs."
_BREAK = re.compile(rf"(?:{_NEW_LINE}|{_STOP}|,\s+|\s+(?={_JOINER}\b))(?P<joiners>(?:{_JOINER}\b,?\s+)*)", re.I)
_FIRST_BULLET = re.compile(_BULLET)
_INTENT = re.compile(
    rf"(?:{INTENT}|i(?:'ll| will| want to)|(?:i'm|we're|we are) (?:out of|low on))(?: (?:also|really|probably))?"
)
_OWN_DUTY = re.compile(r"(?:.* )?(?:(?:need|have|got|forget|remember|me) to|gotta|i must|to-?do:?)(?: \w+ly)?")
_SEE_TO_IT = re.compile(r"\w+ (?:it|them)(?: (?:up|in|out|off|back))?[.!]*")
_OBJECT = re.compile(r"\w+ (?:\w+ )?(?:the|an?|my|our|some) ")
_LONGEST_LEAD_IN = 12  # words


@dataclass(frozen=True)
class Clause:
    start: int
    end: int
    follows_stop: bool = True
    is_bullet: bool = False
    is_added: bool = False  # it came after "also" or "oh, and"
    lead_in: str = ""  # what stands before the verb: "tomorrow I need to"
    action: str = ""  # from the verb on, in lower case; "" when it is no to-do


class Clauses:
    def __init__(self, text: str, now: datetime, date_order: str) -> None:
        self.text = text
        self._now = now
        self._date_order = date_order
        self.all = [self._with_action(clause) for clause in _cut(text)]

    def written(self, first: Clause, last: Clause | None = None) -> str:
        return self.text[first.start : (last or first).end]

    def when(self, words: str) -> When | None:
        return find_when(words, self._now, self._date_order)

    def buried_to_do(self) -> str | None:
        """A to-do that a remark could hide: "the tap drips, so I need to ring Bo", "pay the vet, he rang"."""
        first = self.all[0]
        if re.match(r"(?i)(?:to|if|when|whenever)\b", self.text) or has_word_of("recipe", self.text, 2):
            return None  # instructions
        if first.action:
            is_errand = len(self.all) > 1 and verbs.is_errand(first.action.split()[0]) and _OBJECT.match(first.action)
            return self.written(first) if is_errand else None
        return next((self.written(clause) for clause in self.all if self._is_a_duty(clause)), None)

    def only_introduces(self, lead_in: str) -> bool:
        """Whether the words hold no more than a heading, a date or an intent."""
        if not lead_in or lead_in.endswith(":"):
            return True
        when = self.when(lead_in)
        rest = without_courtesy(when.rest if when else lead_in)
        return not rest or bool(_INTENT.fullmatch(rest))

    def _is_a_duty(self, clause: Clause) -> bool:
        """A verb alone is not enough, as in "great curry, order the dal"."""
        is_said_so = clause.is_bullet or _OWN_DUTY.fullmatch(clause.lead_in) or _SEE_TO_IT.fullmatch(clause.action)
        return bool(clause.action and (is_said_so or self.when(clause.action)))

    def _with_action(self, clause: Clause) -> Clause:
        words = without_courtesy(self.written(clause)).split()
        for place in range(min(len(words), _LONGEST_LEAD_IN)):
            lead_in = " ".join(words[:place])
            is_verb = words[place].strip(".,!") in vocabulary()["action"]
            if _INTENT.fullmatch(lead_in) or (is_verb and self.only_introduces(lead_in)):
                return replace(clause, lead_in=lead_in, action=" ".join(words[place:]))
        return clause


def _cut(text: str) -> list[Clause]:
    bullet = _FIRST_BULLET.match(text)
    clauses = [Clause(bullet.end() if bullet else 0, len(text), is_bullet=bullet is not None)]
    for found in _BREAK.finditer(text, clauses[0].start):
        if clauses[-1].start < found.start() and found.end() < len(text):
            clauses[-1] = replace(clauses[-1], end=found.start())
            follows_stop = found["line"] is not None or found["stop"] is not None
            is_added = bool(re.search("(?i)also|oh", found["joiners"]))
            clauses.append(Clause(found.end(), len(text), follows_stop, bool(found["bullet"]), is_added))
    return clauses
