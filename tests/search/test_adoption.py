"""Tables that already hold vectors, and `query_thoughts`."""

from urllib.parse import quote

import psycopg
import pytest
from supabase import create_client

from tests.search.helpers import add, answers, hnsw_indexes, results, sql
from tests.support.model_habits import vector
from tests.support.supabase import NEW_PROJECT, SECRET_KEY, run_sql
from third_brain.config import EmbedderChoice
from third_brain.search.reembedding import reembed

THEIR_TABLE = """
set search_path = public, extensions;
create table thoughts (
    id uuid primary key default gen_random_uuid(), content text, metadata jsonb, embedding vector(1536) not null,
    created_at timestamptz default now()
);
create function query_thoughts(query_embedding vector(1536), match_count int default 5)
returns table (content text, similarity float) language sql as
    'select content, 1 - (embedding <=> query_embedding) from thoughts order by 2 desc limit match_count';
"""


def their_insert(text):
    return f"insert into public.thoughts (content, embedding) values ('{text}', '{vector(text, 1536)}');"


def nearest(brain, embedding, count):
    arguments = f"query_embedding => '{embedding}', match_count => {count}"
    return sql(brain, f"set role service_role; select content, similarity from query_thoughts({arguments})")


@pytest.fixture
def adopted(databases):
    url = databases.create(installed=False)
    run_sql(url, NEW_PROJECT + THEIR_TABLE + their_insert("Oil the gate") + their_insert("Tune the piano"))
    return url


def test_adopted_vectors_are_kept_and_fix_the_embedder(adopted, make_brain):
    brain = make_brain(DATABASE_URL=adopted)
    assert brain.core.index.embeddings.name == "openai/text-embedding-3-small"
    assert brain.core.index.catch_up() == 0
    assert len(hnsw_indexes(brain)) == 1
    assert sql(brain, "select count(embedding) from thoughts") == [(2,)]
    assert nearest(brain, vector("Tune the piano", 1536), 1) == [("Tune the piano", pytest.approx(1, abs=1e-3))]
    assert len(answers(brain, "piano")) == 1
    assert "OPENROUTER_API_KEY" in results(brain, "piano").caveat


def test_query_thoughts_finds_old_and_new_thoughts_and_those_of_other_programs(adopted, make_brain, openrouter):
    brain = make_brain(DATABASE_URL=adopted, **openrouter.variables)
    add(brain, "Feed the cat")
    run_sql(adopted, their_insert("Paint the fence"))
    for text in ("Oil the gate", "Feed the cat", "Paint the fence"):
        assert nearest(brain, vector(text, 1536), 2)[0][0] == text
    assert brain.core.index.catch_up() == 0
    assert [request.texts for request in openrouter.embeddings] == [["Feed the cat"]]
    assert sql(brain, "select count(*) from pg_proc where proname = 'query_thoughts_before_adoption'") == [(1,)]


def test_query_thoughts_names_the_embedder_when_a_vector_does_not_fit(adopted, make_brain):
    with pytest.raises(psycopg.Error, match="text-embedding-3-small and have 1536 dimensions, not 2"):
        nearest(make_brain(DATABASE_URL=adopted), [1, 2], 1)


def test_query_thoughts_on_a_new_project_through_its_client(make_brain, supabase):
    brain = make_brain(**supabase.variables)
    add(brain, "Oil the gate", "Call the dentist", "Tune the piano")
    arguments = {"query_embedding": str(brain.core.index.embeddings.one("teeth").tolist()), "match_count": 2}
    rows = create_client(supabase.variables["SUPABASE_URL"], SECRET_KEY).rpc("query_thoughts", arguments).execute().data
    assert len(rows) == 2 and rows[0]["content"] == "Call the dentist"


def test_the_service_role_can_index_and_search_under_a_time_limit(adopted, make_brain, openrouter):
    """As on Supabase, where dropping the index for an import would leave no way to build it again."""
    make_brain(DATABASE_URL=adopted)
    limited = f"{adopted}?options={quote('-c role=service_role -c statement_timeout=60s')}"
    brain = make_brain(DATABASE_URL=limited, **openrouter.variables)
    number = brain.capture("Feed the cat").seq_id
    brain.core.database.read("drop_vector_index_if_it_pays", model=brain.core.index.embeddings.name, coming=5000)
    assert len(hnsw_indexes(brain)) == 1
    assert answers(brain, "cat") == [number]
    assert reembed(brain.core.database, brain.core.index, EmbedderChoice()) == 0
    assert answers(brain, "pet food")[0] == number
