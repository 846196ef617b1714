"""Searching what was said to the bot, and what it answered. The inbox is read as it is, by keyword."""

import math

from third_brain.search import keywords
from third_brain.search.query import Query
from third_brain.store import search as stored
from third_brain.store.database import Database
from third_brain.store.inbox import Entry

_READ = 200
_MOST_TERMS = 12
_ENOUGH_OF_AN_EXCHANGE = 20_000
_ABOUT_TALKING = frozenset(keywords.terms("answer bot chat conversation discuss earlier message question reply"))


def search(database: Database, query: Query, limit: int) -> list[Entry]:
    subject = sorted(query.subject - _ABOUT_TALKING)[:_MOST_TERMS]
    if not subject and not query.past:
        return []
    since, until = query.span(query.past) if query.past else (None, query.now)
    fragments = [keywords.fragment(term) for term in subject]
    found = stored.exchanges_mentioning(database, fragments, since, min(until, query.now), max(limit, _READ))
    held = [set(subject).intersection(keywords.terms(_words_of(entry))) for entry in found]
    rarity = {term: math.log(1 + len(found) / sum(term in own for own in held)) for term in set().union(*held)}
    matches = [(entry, own) for entry, own in zip(found, held, strict=True) if len(own) * 2 >= len(subject)]
    matches.sort(key=lambda match: -sum(rarity[term] for term in sorted(match[1])))
    return [entry for entry, _ in matches[:limit]]


def _words_of(entry: Entry) -> str:
    return f"{entry.said}\n{(entry.reply or {}).get('text', '')}"[:_ENOUGH_OF_AN_EXCHANGE]
