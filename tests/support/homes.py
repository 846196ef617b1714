"""Scratch brains for tests: one Postgres server a run, one database a brain."""

import json
import os
import shutil
import subprocess
import sys
import uuid
import weakref
from datetime import UTC, datetime
from urllib.parse import quote

from third_brain.store.database import Database
from third_brain.store.embedded import EmbeddedServer
from third_brain.store.postgres import PostgresConnection
from third_brain.store.schema import Schema

WEDNESDAY = datetime(2027, 3, 10, 9, 0, tzinfo=UTC)
CONFIG = {"timezone": "UTC", "domains": {"Work": ["migration", "client"], "Home": ["groceries", "garden"]}}


class Clock:
    """Stands still until a test sets `now`."""

    def __init__(self, now=WEDNESDAY):
        self.now = now

    def __call__(self):
        return self.now


class Databases:
    def __init__(self, folder):
        self.server = EmbeddedServer(folder / "database", folder / "postgres.log")
        weakref.finalize(self, shutil.rmtree, self.server.folder, ignore_errors=True)
        self.run("create database installed")
        database = Database(PostgresConnection.to_url(self.url("installed")))
        Schema().ensure(database)
        database.close()

    def run(self, statement):
        with self.server.connect() as session:
            session.execute(statement)

    def url(self, name):
        return f"postgresql://postgres@{quote(str(self.server.socket_folder()), safe='')}/{name}"

    def create(self, installed=True):
        """The URL of a new database, with or without our tables."""
        name = f"brain_{uuid.uuid4().hex}"
        self.run(f"create database {name} template {'installed' if installed else 'template0'}")
        return self.url(name)

    def drop(self, url):
        """Best done at once: files that have reached the disk can take minutes to delete in their thousands."""
        self.run(f"drop database if exists {url.rpartition('/')[2]} with (force)")


def write_home(home, config=None, **variables):
    """Give a home its config.json (CONFIG, overridden key by key) and its secrets."""
    home.mkdir(parents=True, exist_ok=True)
    (home / "config.json").write_text(json.dumps(CONFIG | (config or {})))
    (home / ".env").write_text("".join(f"{name}={value}\n" for name, value in variables.items() if value))
    return home


def command(*arguments):
    return [sys.executable, "-m", "third_brain", *map(str, arguments)]


def run_command(home, *arguments, **options):
    """Run `third-brain` on a home in a process of its own."""
    environment = os.environ | {"THIRD_BRAIN_HOME": str(home)}
    return subprocess.run(command(*arguments), env=environment, capture_output=True, text=True, check=False, **options)
