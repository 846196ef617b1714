"""Fixtures: make_brain(**gemini.variables, **openrouter.variables) is a brain with keys."""

import pytest

from tests.support.gemini import Gemini
from tests.support.openai_server import OpenAIServer


@pytest.fixture
def gemini():
    with Gemini() as server:
        yield server


@pytest.fixture
def openrouter(monkeypatch):
    yield from _serve(monkeypatch, is_openrouter=True)


@pytest.fixture
def ollama(monkeypatch):
    yield from _serve(monkeypatch, is_openrouter=False)


def _serve(monkeypatch, is_openrouter):
    # On a busy machine a healthy stand-in could be taken for a slow embedder.
    monkeypatch.setattr("third_brain.models.embeddings.PATIENCE_SECONDS", 60)
    with OpenAIServer(is_openrouter) as server:
        yield server


@pytest.fixture(params=["gemini", "openrouter"])
def model(request):
    """Each kind of hosted reader in turn."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def keyed_brain(make_brain, gemini, openrouter):
    return make_brain(**gemini.variables, **openrouter.variables)
