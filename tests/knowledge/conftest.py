import shutil
import uuid

import pytest

from tests.knowledge.life import live
from tests.support.homes import Clock, write_home
from third_brain import Brain


@pytest.fixture(scope="session")
def first_dream(databases, tmp_path_factory):
    """The database and the vault of a life after one dream."""
    url = databases.create()
    with Brain.open(write_home(tmp_path_factory.mktemp("dreamt"), DATABASE_URL=url), clock=Clock()) as brain:
        live(brain).knowledge.dream()
        return url.rpartition("/")[2], brain.knowledge.vault_folder


@pytest.fixture
def dreamt(first_dream, databases, make_brain):
    """A copy of its own for each test."""
    (template, vault), name = first_dream, f"dreamt_{uuid.uuid4().hex}"
    databases.run(f"create database {name} template {template}")
    brain = make_brain(DATABASE_URL=databases.url(name))
    shutil.copytree(vault, brain.knowledge.vault_folder)
    return brain
