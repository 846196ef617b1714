import pytest

from tests.knowledge.life import live


@pytest.fixture
def dreamt(brain):
    live(brain).knowledge.dream()
    return brain
