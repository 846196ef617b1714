import pytest

from tests.routines.helpers import QUIET
from tests.support.smtp import MailServer
from tests.support.telegram import Telegram


@pytest.fixture
def mail():
    with MailServer() as server:
        yield server


@pytest.fixture
def chat():
    with Telegram() as server:
        yield server


@pytest.fixture
def quiet(make_brain):
    """A brain with no channel and no scheduled job."""
    return make_brain(QUIET)
