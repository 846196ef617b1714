import itertools
import os
import re

import pytest
from hypothesis import settings

from tests.support.homes import Clock, Databases, write_home
from tests.support.hosted import gemini, openrouter  # noqa: F401  (fixtures)
from tests.support.supabase import running_project
from tests.support.telegram import Telegram
from third_brain import Brain

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")

OUR_VARIABLES = re.compile(
    r"THIRD_BRAIN_|(ALLOWED_)?TELEGRAM_|GEMINI_|GOOGLE_(API|GEMINI)|OPENROUTER_|SUPABASE_|DATABASE_URL"
    r"|GMAIL_|SMTP_|(WORK|HOME)_EMAIL|DASHBOARD_|CALENDAR_|MCP_TOKEN"
)


@pytest.fixture(scope="session", autouse=True)
def no_real_accounts(tmp_path_factory):
    """No test can reach the developer's own brain or keys."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if OUR_VARIABLES.match(name)]:
            patch.delenv(name)
        patch.setenv("THIRD_BRAIN_HOME", str(tmp_path_factory.mktemp("unnamed-home")))
        yield


@pytest.fixture(scope="session")
def databases(tmp_path_factory):
    databases = Databases(tmp_path_factory.mktemp("postgres"))
    databases.run("alter system set fsync = off")
    databases.run("select pg_reload_conf()")
    yield databases
    databases.server.stop()


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def make_home(tmp_path, databases):
    """make_home(config, **variables): a home with a database of its own, unless DATABASE_URL is given."""
    numbers, created = itertools.count(1), []

    def make(config=None, **variables):
        if "DATABASE_URL" not in variables:
            created.append(databases.create())
            variables["DATABASE_URL"] = created[-1]
        return write_home(tmp_path / f"home-{next(numbers)}", config, **variables)

    yield make
    for url in created:
        databases.drop(url)


@pytest.fixture
def make_brain(make_home, clock):
    """make_brain(config, **variables): an open brain whose time is `clock`."""
    opened = []

    def make(config=None, **variables):
        opened.append(Brain.open(make_home(config, **variables), clock=clock))
        return opened[-1]

    yield make
    for brain in opened:
        brain.close()


@pytest.fixture
def brain(make_brain):
    return make_brain()


@pytest.fixture(scope="session")
def supabase_server(databases, tmp_path_factory):
    with running_project(databases, tmp_path_factory.mktemp("supabase")) as project:
        yield project


@pytest.fixture
def supabase(supabase_server):
    """An empty Supabase project: make_brain(**supabase.variables)."""
    supabase_server.reset()
    return supabase_server


@pytest.fixture(params=["postgres", "supabase"])
def any_brain(request, make_brain):
    """A brain on each kind of connection in turn."""
    return make_brain(**(request.getfixturevalue("supabase").variables if request.param == "supabase" else {}))


@pytest.fixture
def telegram():
    """A stand-in Bot API server: make_brain(**telegram.variables)."""
    with Telegram() as server:
        yield server
