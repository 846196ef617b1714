"""Hosted embedders that fail, and changing from one embedder to another."""

import threading

import numpy as np
import pytest

from tests.search.helpers import add, answers, hnsw_indexes, insert, results, sql
from tests.support.homes import run_command, write_home
from tests.support.model_server import SERVER_ERROR
from tests.support.openai_server import DIMENSIONS
from third_brain import Brain
from third_brain.config import LOCAL_EMBEDDER, EmbedderChoice
from third_brain.errors import ModelUnavailable
from third_brain.models import embeddings
from third_brain.models.embeddings import Embeddings
from third_brain.models.local_embedder import LocalEmbedder
from third_brain.search import calibration
from third_brain.search.reembedding import reembed
from third_brain.store import index as stored

NOMIC = EmbedderChoice(provider="server", model="nomic-embed-text")


class Fake:
    name = "fake"

    def prepare(self):
        pass


def models_in(brain):
    return sql(brain, "select model, vector_dims(embedding), count(*) from passages group by 1, 2 order by 2")


def test_a_missing_vector_is_filled_in_later_and_keywords_serve_meanwhile(make_brain, openrouter):
    brain = make_brain(**openrouter.variables)
    results(brain, "anything")  # a first search also calibrates, and that request would race for a scripted fault
    openrouter.script_embeddings(SERVER_ERROR, SERVER_ERROR)
    insert(brain, "Call the dentist")
    assert brain.core.index.catch_up() == 1
    meanwhile = results(brain, "dentist")
    assert "keyword only" in meanwhile.caveat and meanwhile.hits[0].is_relevant
    assert brain.core.index.catch_up() == 0
    assert results(brain, "dentist").caveat is None
    assert models_in(brain) == [("openai/text-embedding-3-small", 1536, 1)]


def test_without_its_key_a_brain_saves_searches_by_keyword_and_says_so(make_brain, openrouter):
    keyed = make_brain(**openrouter.variables)
    keyless = make_brain(DATABASE_URL=keyed.settings.secret("DATABASE_URL"))
    number = keyless.capture("Call the dentist").seq_id
    assert answers(keyless, "when is the dentist appointment?") == [number]
    assert "OPENROUTER_API_KEY" in results(keyless, "dentist").caveat
    assert models_in(keyless) == []


def test_nobody_waits_for_a_hosted_embedder_that_hangs(monkeypatch):
    class Hanging(Fake):
        def embed(self, texts):
            released.wait()
            return np.ones((len(texts), 1))

    released = threading.Event()
    hosted = Embeddings(Hanging())
    for patience, text in ((0.01, "first"), (1e6, "no patience is left while the first still hangs")):
        monkeypatch.setattr(embeddings, "PATIENCE_SECONDS", patience)
        with pytest.raises(ModelUnavailable, match="slow"):
            hosted.one(text)
    released.set()


def test_an_embedder_with_crowded_cosines_is_put_on_the_default_scale(brain):
    class Crowded(Fake):
        """The default model with a direction common to all texts, as many hosted ones have."""

        def embed(self, texts):
            return np.hstack([local.many(texts) * 0.5, np.full((len(texts), 1), 0.75**0.5)])

    local = brain.core.models.local_embeddings
    assert calibration.measure(local) == pytest.approx(calibration.DEFAULT, abs=0.01)
    scale = calibration.measure(Embeddings(Crowded()))
    for cosine in (0.0, 0.3, 0.9):
        assert scale.similarity(0.75 + cosine / 4) == pytest.approx(cosine, abs=0.02)


def test_reembed_fills_alongside_resumes_and_switches_every_process_at_once(make_brain, ollama, monkeypatch):
    config = {"model_server": {"base_url": ollama.base_url}}
    brain = make_brain(config)
    other = make_brain(config, DATABASE_URL=brain.settings.secret("DATABASE_URL"))
    dentist, *_ = add(brain, "Call the dentist", "Oil the gate", "Tune the piano", "Paint the fence")
    monkeypatch.setattr("third_brain.search.reembedding.VECTOR_PAGE", stored.PageSize(2, 1000))

    ollama.script_embeddings(None, None, SERVER_ERROR)
    with pytest.raises(ModelUnavailable):
        reembed(brain.core.database, brain.core.index, NOMIC)
    assert models_in(brain) == [(LOCAL_EMBEDDER, 384, 4), (NOMIC.model, 768, 2)]
    assert answers(other, "teeth") == [dentist]

    assert reembed(brain.core.database, brain.core.index, NOMIC) == 0
    assert ollama.embeddings[-1].texts == ["Tune the piano", "Paint the fence"]
    late = other.capture("Feed the cat")
    assert answers(other, "cat") == [late.seq_id]
    assert other.core.index.embedder == NOMIC
    assert models_in(brain) == [(NOMIC.model, 768, 5)]
    [index] = hnsw_indexes(brain)
    assert "768" in index


def test_a_model_that_changes_its_dimensions_loses_nothing_and_mixes_nothing(make_brain, ollama, monkeypatch):
    brain = make_brain({"model_server": {"base_url": ollama.base_url}, "embedder": NOMIC.model_dump()})
    add(brain, "Call the dentist")
    monkeypatch.setitem(DIMENSIONS, NOMIC.model, 384)
    number = brain.capture("Oil the gate").seq_id
    assert answers(brain, "gate") == [number]
    assert "reembed" in results(brain, "gate").caveat
    assert brain.core.finder.related(brain.thoughts()[0]) == []
    assert models_in(brain) == [(NOMIC.model, 768, 1)]
    assert reembed(brain.core.database, brain.core.index, NOMIC) == 0
    assert models_in(brain) == [(NOMIC.model, 384, 2)]


def test_reembed_works_through_supabase(make_brain, supabase, ollama):
    brain = make_brain({"model_server": {"base_url": ollama.base_url}}, **supabase.variables)
    numbers = add(brain, "Call the dentist")
    assert reembed(brain.core.database, brain.core.index, NOMIC) == 0
    [(found, vectors)] = brain.core.index.vectors()
    assert (found, vectors.shape) == (numbers, (1, 768))


def test_only_the_command_changes_the_embedder(make_home, openrouter):
    home = make_home()
    with Brain.open(home) as brain:
        add(brain, "Call the dentist")
        write_home(home, DATABASE_URL=brain.settings.secret("DATABASE_URL"), **openrouter.variables)
        assert LOCAL_EMBEDDER in run_command(home, "reembed", "--missing").stdout
        refused = run_command(home, "reembed", "--model", "no-such-model")
        assert refused.returncode == 1 and len(refused.stderr.splitlines()) == 1
        assert run_command(home, "reembed").returncode == 0
        assert models_in(brain) == [("openai/text-embedding-3-small", 1536, 1)]


def test_the_local_embedder_keeps_order_and_takes_any_text():
    embedder = LocalEmbedder(LOCAL_EMBEDDER)
    texts = ["a rather long sentence about gardening " * 200, "", "tax\x00\ud800", *(f"note {n}" for n in range(200))]
    together = embedder.embed(texts)
    for place in (0, 1, 2, 150):
        assert together[place] @ embedder.embed([texts[place]])[0] > 0.97
    assert embedder.embed([]).shape == (0, 384)
