"""What the parts share: one embedded server, and large brains that are imported once and then copied."""

import json
import os
import subprocess
import time
import uuid
from contextlib import contextmanager, suppress
from functools import cached_property
from urllib.parse import quote

import psutil
import psycopg

from benchmarks import corpus, mem0_environment
from tests.conftest import OUR_VARIABLES
from tests.support.homes import command, write_home
from third_brain import Brain
from third_brain.store.embedded import EmbeddedServer

SIZES = (1_000, 10_000, 100_000)


class Bench:
    def __init__(self, data, work, sizes, with_baselines=True, mem0_python=None):
        self.data, self.work, self.sizes = data, work, sizes
        self.with_baselines, self._given_mem0_python = with_baselines, mem0_python
        self._server = EmbeddedServer(work / "database", work / "postgres.log")

    def __enter__(self):
        self.work.mkdir(parents=True, exist_ok=True)
        for name in [name for name in os.environ if OUR_VARIABLES.match(name)]:
            del os.environ[name]  # nothing may reach the developer's own brain or keys
        return self

    def __exit__(self, *_):
        self._server.stop()

    @cached_property
    def mem0_python(self):
        """None when there is no environment for mem0."""
        return self._given_mem0_python or mem0_environment.set_up(self.work / "mem0-environment")

    def kept(self, name, fill):
        """Have `fill(url)` fill a database of this name, unless an earlier run did. Returns what it returned."""
        receipt = self.work / f"{name}.json"
        if not receipt.exists():
            self._run(f"drop database if exists {name} with (force)")
            self._run(f"create database {name} template template0")
            figures = fill(self._url(name))
            _vacuum(self._url(name))
            receipt.write_text(json.dumps(figures))
        return json.loads(receipt.read_text())

    def imported(self, size):
        """How fast the brain of this size was imported, and in how much memory."""
        return self.kept(f"brain_{size}", lambda url: self._import(url, size))

    @contextmanager
    def scratch_database(self, original="template0"):
        name = f"scratch_{uuid.uuid4().hex}"
        self._run(f"create database {name} template {original} strategy file_copy")
        try:
            yield self._url(name)
        finally:
            self._run(f"drop database {name} with (force)")

    @contextmanager
    def scratch_home(self, size=0):
        """The home of a copy of the brain of this size, or of an empty one."""
        if size:
            self.imported(size)
        with self.scratch_database(f"brain_{size}" if size else "template0") as url:
            yield self._home(url)

    @contextmanager
    def scratch_brain(self, size=0):
        with self.scratch_home(size) as home, Brain.open(home) as brain:
            yield brain

    def _import(self, url, size):
        home, notes = self._home(url), self.work / "notes.jsonl"
        with notes.open("w") as out:
            out.writelines(json.dumps(note) + "\n" for note in corpus.scale_notes(self.data, size))
        with Brain.open(home) as brain:
            brain.search("The schema is installed and the model downloaded before the clock starts.")
        started = time.perf_counter()
        megabytes = peak_megabytes(home, "import", notes)
        return {"notes_a_second": size / (time.perf_counter() - started), "peak_MB": megabytes}

    def _home(self, url):
        return write_home(self.work / "homes" / uuid.uuid4().hex, DATABASE_URL=url)

    def _url(self, name):
        return f"postgresql://postgres@{quote(str(self._server.socket_folder()), safe='')}/{name}"

    def _run(self, statement):
        with self._server.connect() as session:
            session.execute(statement)


def _vacuum(url):
    """What autovacuum does within a minute or two of a bulk load."""
    with psycopg.connect(url, autocommit=True) as session:
        session.execute("vacuum analyze")


def timed(function, *arguments, **keywords):
    """Its result, and the milliseconds it took."""
    started = time.perf_counter()
    return function(*arguments, **keywords), (time.perf_counter() - started) * 1000


def peak_megabytes(home, *arguments):
    environment, peak = os.environ | {"THIRD_BRAIN_HOME": str(home)}, 0
    with psutil.Popen(command(*arguments), env=environment, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, process.memory_info().rss)
            time.sleep(0.05)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, arguments)
    return peak / 1e6
