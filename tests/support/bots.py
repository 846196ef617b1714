"""A running bot, in this process or in one of its own."""

import os
import subprocess
import threading
from contextlib import ExitStack, contextmanager

import psycopg
import pytest

from tests.support.homes import command
from third_brain.interfaces.telegram.bot import Bot


@contextmanager
def running_bot(brain):
    stop, bot = threading.Event(), Bot(brain, print)
    thread = threading.Thread(target=bot.run, args=(stop,))
    thread.start()
    try:
        yield bot
    finally:
        stop.set()
        thread.join()


def sql(brain, statement):
    with psycopg.connect(brain.settings.secret("DATABASE_URL"), autocommit=True) as session:
        cursor = session.execute(statement)
        return cursor.fetchall() if cursor.description else None


def start_process(home, name="bot", **options):
    return subprocess.Popen(command(name), env=os.environ | {"THIRD_BRAIN_HOME": str(home)}, **options)


@pytest.fixture
def start_bot(make_brain, telegram):
    """start_bot(config, **variables): a brain whose bot is running against the `telegram` stand-in."""
    with ExitStack() as bots:

        def start(config=None, **variables):
            brain = make_brain(config, **telegram.variables | variables)
            bots.enter_context(running_bot(brain))
            return brain

        yield start


@pytest.fixture
def served(start_bot):
    """A brain with no keys, whose bot is running."""
    return start_bot()
