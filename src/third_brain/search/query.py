"""What a query asks for: its terms and how much each counts, and the days it names."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from typing import NamedTuple

from third_brain.dates import Period, find_period
from third_brain.language import capitals
from third_brain.search import keywords
from third_brain.text import storable

_LONGEST = 2000
_MOST_TERMS = 24
_MOST_CORRECTIONS = 3
_MINOR = 0.4  # the share of its rarity that a term keeps when it frames the question, or is another form of one
_CORRECTED = 0.8
_FRAMING = frozenset(
    keywords.terms(
        """
        again anything ask called else ever everything find get give going happen just kind know let like likely list
        look many mention much need not note please remember remind save say search show something sort still store
        stuff talk tell thing think thought type want write whats whens wheres whos hows doing now summarise summarize
        """
    )
)
_ASKS_WHEN = re.compile(r"\b(?:when|how long|(?:what|which) (?:year|month|week|day|date|time))\b", re.IGNORECASE)


class Term(NamedTuple):
    term: str
    rarity: float  # BM25's inverse document frequency, less for a minor or corrected term
    holders: int  # 0 when no thought has it
    is_subject: bool  # an answer should have it
    is_name: bool


@dataclass(frozen=True)
class Query:
    text: str
    now: datetime
    words: Mapping[str, str]  # by term, as they were written
    subject: frozenset[str]
    names: frozenset[str]
    time_terms: frozenset[str]  # those of its time phrase
    past: Period | None  # "Friday" may mean when something was said
    coming: Period | None  # or when it is due
    asks_when: bool

    def weigh(
        self, size: int, counts: Mapping[str, int], correct: Callable[[str], tuple[str, int] | None]
    ) -> list[Term]:
        """Its terms in a brain of that size, rarest first, given how many thoughts hold each."""
        unknown = [term for term in self.words if term in self.subject and term not in counts]
        corrections = {term: correct(self.words[term]) for term in unknown[:_MOST_CORRECTIONS]}
        weighed: dict[str, Term] = {}
        for asked in self.words:
            term, holders = corrections.get(asked) or (asked, counts.get(asked, 0))
            share = _CORRECTED if term != asked else 1 if asked in self.subject else _MINOR
            rarity = math.log(1 + (max(size - max(holders, 1), 0) + 0.5) / (max(holders, 1) + 0.5))
            weighed.setdefault(term, Term(term, share * rarity, holders, asked in self.subject, asked in self.names))
        return sorted(weighed.values(), key=lambda it: (not it.holders, -it.rarity))[:_MOST_TERMS]

    def span(self, period: Period) -> tuple[datetime, datetime]:
        """When a period starts, and when the day after it does."""
        zone = self.now.tzinfo
        return datetime.combine(period.first, time(), zone), datetime.combine(period.last + timedelta(1), time(), zone)


def tidied(text: str) -> str:
    return storable(text.strip()[:_LONGEST]).strip()


def parse(text: str, now: datetime, date_order: str) -> Query:
    text = tidied(text)
    past = find_period(text, now, date_order, looks_back=True)
    words = keywords.words(text)
    own = set(keywords.terms(past.rest) if past else keywords.stems(words))
    is_title_case = text.istitle() or text.isupper()
    return Query(
        text=text,
        now=now,
        words={form: form for form in keywords.code_forms(text)} | dict(zip(keywords.stems(words), words, strict=True)),
        subject=frozenset(own - _FRAMING or (() if past else own)),
        names=frozenset(() if is_title_case else keywords.terms(" ".join(capitals.names(text)))),
        time_terms=frozenset(keywords.stems(words)) - own,
        past=past,
        coming=past and find_period(text, now, date_order, looks_back=False),
        asks_when=bool(_ASKS_WHEN.search(text)),
    )
