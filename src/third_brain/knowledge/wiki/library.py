"""Finding and reading articles."""

from collections.abc import Iterable
from datetime import datetime

from third_brain.core import Core
from third_brain.knowledge.reading import names
from third_brain.knowledge.views import Article, Heading, Section, Statement
from third_brain.store import articles, graph
from third_brain.store.database import Database
from third_brain.store.dreams import Row
from third_brain.text import fold

_MOST_RELATED = 10
_HITS_WEIGHED = 10
_LONGEST_QUESTION = 60  # words


def headings(database: Database) -> list[Heading]:
    return [_heading(row) for row in articles.every(database)]


def get(core: Core, key: str) -> Article | None:
    row = articles.get(core.database, key)
    if row is None:
        return None
    least = 1 if row["size"] <= _MOST_RELATED else 2
    near = graph.related(core.database, key, 3 * _MOST_RELATED)
    related = [_heading(it) for it in near if it["has_article"] and it["shared"] >= least]
    return Article(
        **vars(_heading(row)),
        written_at=core.now(datetime.fromisoformat(row["written_at"])),
        is_by_model=row["writer"] == "model",
        sections=[
            Section(it["heading"], [Statement(said["text"], tuple(said["seq_ids"])) for said in it["statements"]])
            for it in row["sections"]
        ],
        related=related[:_MOST_RELATED],
    )


def find(core: Core, wanted: str) -> Article | None:
    """By key, by an entity's name or alias, or by an area's name."""
    entities = (f"entity:{row['key']}" for row in graph.called(core.database, [names.term(wanted)]))
    titled = (it.key for it in headings(core.database) if fold(it.title) == fold(wanted.strip()))
    return next(filter(None, (get(core, key) for keys in ([wanted], entities, titled) for key in keys)), None)


def for_question(core: Core, question: str, now: datetime, limit: int) -> list[Article]:
    """Those on what the question names, then those that hold at least two of the thoughts it finds."""
    every = headings(core.database)
    if not every:
        return []
    words = names.words(question)[:_LONGEST_QUESTION]
    phrases = {names.term(" ".join(words[at : at + length])) for at in range(len(words)) for length in (1, 2, 3, 4)}
    keys = [f"entity:{row['key']}" for row in graph.called(core.database, sorted(phrases))]
    keys += [heading.key for heading in every if names.term(heading.title) in phrases]
    hits = core.finder.search(question, limit=_HITS_WEIGHED, now=now).hits
    holders = graph.subjects_of(core.database, [hit.thought.seq_id for hit in hits if hit.is_relevant])
    keys += [row["key"] for row in holders if row["shared"] > 1]
    return _first(core, keys, {heading.key for heading in every}, limit)


def _first(core: Core, keys: Iterable[str], written: set[str], limit: int) -> list[Article]:
    chosen = [key for key in dict.fromkeys(keys) if key in written][:limit]
    return [article for key in chosen if (article := get(core, key))]


def _heading(row: Row) -> Heading:
    return Heading(key=row["key"], title=row["title"], kind=row["kind"], size=row["size"])
