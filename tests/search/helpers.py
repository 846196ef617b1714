"""Filling a brain without the reader, so that each label is as the test says."""

from tests.support.supabase import run_sql
from third_brain.store import thoughts
from third_brain.thought import Filter, Thought


def insert(brain, *contents, **fields):
    """As an import does: saved, and not yet indexed. Returns their numbers."""
    now = fields.pop("created_at", brain.core.now())
    numbers = thoughts.reserve_numbers(brain.core.database, len(contents))
    new = [
        Thought(seq_id=number, content=content, created_at=now, updated_at=now, **fields)
        for number, content in zip(numbers, contents, strict=True)
    ]
    brain.core.database.commit([thoughts.insert(new)])
    return numbers


def add(brain, *contents, **fields):
    numbers = insert(brain, *contents, **fields)
    brain.core.index.catch_up()
    return numbers


def results(brain, query, limit=10, **where):
    return brain.core.finder.search(query, Filter(**where), limit=limit, now=brain.core.now())


def found(brain, query, **options):
    return [hit.thought.seq_id for hit in results(brain, query, **options).hits]


def answers(brain, query, **options):
    return [hit.thought.seq_id for hit in results(brain, query, **options).hits if hit.is_relevant]


def sql(brain, script):
    return run_sql(
        brain.settings.secret("DATABASE_URL"), f"set search_path = third_brain, public, extensions; {script}"
    )


def hnsw_indexes(brain):
    return [row[0] for row in sql(brain, "select indexdef from pg_indexes where indexdef like '%hnsw%'")]
