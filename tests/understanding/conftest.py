import pytest

from tests.support.homes import Clock, write_home
from third_brain import Brain

DOMAINS = {"Work": ["migration", "client", "Brenda"], "Home": ["garden"], "Choir": ["rehearsal"]}


@pytest.fixture(scope="module")
def shared_brain(databases, tmp_path_factory):
    """One brain for tests that teach it nothing."""
    home = write_home(tmp_path_factory.mktemp("home"), {"domains": DOMAINS}, DATABASE_URL=databases.create())
    with Brain.open(home, clock=Clock()) as brain:
        yield brain


@pytest.fixture
def read(shared_brain):
    return lambda text: shared_brain.conversation.reader.read(text, shared_brain.core.now(), [])
