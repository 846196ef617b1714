from concurrent.futures import ThreadPoolExecutor

import numpy as np
import psycopg
import pytest

from tests.search.helpers import add, answers, found, hnsw_indexes, insert, results, sql
from third_brain.search import entries
from third_brain.store import index as stored
from third_brain.thought import Filter


class Interrupted(Exception):
    pass


def interrupt(*_):
    raise Interrupted


def test_an_edit_is_found_at_once_by_its_new_words_and_meaning_only(any_brain):
    number = any_brain.capture("Buy two hinges").seq_id
    any_brain.update(number, content="Call the dentist")
    assert answers(any_brain, "dentist") == answers(any_brain, "teeth") == [number]
    assert answers(any_brain, "hinges") == []


def test_what_was_indexed_from_older_words_is_refused(brain):
    [number] = insert(brain, "Buy two hinges")
    database, embeddings = brain.core.database, brain.core.index.embeddings
    page = stored.take(database, "keywords", stored.PageSize(10, 1000))
    brain.update(number, content="Call the dentist")
    late = stored.put_vectors(embeddings.name, entries.of_vectors(page, embeddings.many))
    assert database.commit([stored.put_keywords(entries.of_keywords(page)), late]) == [0, 0]
    assert answers(brain, "teeth") == [number]


def test_writers_of_the_same_thoughts_in_opposite_orders_index_each_once(brain):
    insert(brain, *(f"note {number}" for number in range(600)))
    database = brain.core.database
    made = entries.of_keywords(stored.take(database, "keywords", stored.PageSize(600, 100_000)))
    with ThreadPoolExecutor(4) as pool:
        indexed = pool.map(lambda step: database.commit([stored.put_keywords(made[::step])])[0], (1, -1, 1, -1))
    assert sum(indexed) == 600


def test_deleting_a_thought_leaves_nothing_in_the_index(brain):
    add(brain, "Buy two hinges")
    sql(brain, "delete from thoughts")
    for table in ("keywords", "postings", "passages", "unindexed"):
        assert sql(brain, f"select count(*) from {table}") == [(0,)]


def test_a_capture_does_not_wait_for_an_index_build(brain):
    with psycopg.connect(brain.settings.secret("DATABASE_URL")) as builder:
        builder.execute("lock table passages in share row exclusive mode")
        number = brain.capture("Call the dentist").seq_id
        assert answers(brain, "dentist") == [number]
    assert answers(brain, "teeth") == [number]


def test_vectors_are_paged_out_one_for_each_thought(any_brain):
    short, long = add(any_brain, "Call the dentist", "The roof leaks when it rains. " * 100)
    add(any_brain, "Left out", status="Done")
    [(numbers, vectors)] = any_brain.core.index.vectors(Filter(statuses=("New",)))
    assert numbers == [short, long]
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-3)
    assert vectors[0] @ any_brain.core.index.embeddings.one("Call the dentist") > 0.97


def test_a_large_import_is_searched_meanwhile_resumes_and_filters_completely(brain):
    far = add(brain, "Oil the gate", "Tune the piano", "Paint the fence")
    insert(brain, *(f"tax form {number}" for number in range(2000)), status="Done")

    brain.update(far[0], content="Oil the drawbridge")
    meanwhile = results(brain, "drawbridge")
    assert meanwhile.hits[0].thought.seq_id == far[0]
    assert "not indexed yet" in meanwhile.caveat
    assert stored.count(brain.core.database, "vectors") > 1900

    with pytest.raises(Interrupted):
        brain.core.index.catch_up(interrupt)
    assert hnsw_indexes(brain) == []
    reported = []
    assert brain.core.index.catch_up(lambda done, total: reported.append(done / total)) == 0
    assert reported == sorted(reported) and reported[0] < reported[-1] == 1
    assert len(hnsw_indexes(brain)) == 1

    assert sorted(thought.seq_id for thought in brain.search("tax form", status="New")) == far
    assert brain.search("form 1234")[0].content == "tax form 1234"
    assert len(found(brain, "tax form", limit=1500)) == 1500
    assert results(brain, "tax form").caveat is None


def test_a_broad_filter_is_complete_when_all_that_is_near_fails_it(brain):
    """Random vectors around two far-apart points, written directly, as embedding so many would be slow."""
    near, far = brain.core.index.embeddings.many(["tax form", "a walk in the hills"])
    noise = np.random.default_rng(1).normal(0, 0.02, (4100, len(near)))
    numbers = insert(brain, *["tax form"] * 2500, status="Done") + insert(brain, *["hills"] * 1600)
    wordings = [
        stored.Wording(number, "tax form" if place < 2500 else "hills", ()) for place, number in enumerate(numbers)
    ]
    vectors = noise + np.array([near] * 2500 + [far] * 1600)
    made = [stored.vectors_entry(wording, vector[None]) for wording, vector in zip(wordings, vectors, strict=True)]
    brain.core.database.commit([stored.put_vectors(brain.core.index.embeddings.name, made, is_bulk=True)])
    brain.core.index.catch_up()
    assert len(hnsw_indexes(brain)) == 1
    assert [thought.content for thought in brain.search("tax form", status="New")] == ["hills"] * 10
