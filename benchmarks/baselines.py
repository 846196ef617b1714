"""What search is compared with: the plain design (vectors only, by table scan) and mem0. Both use our embedder.

Each has `measure(size, notes, queries)`: in a store that already holds the brain of that size, add the notes
one by one and then run the queries. It returns `found` (source ids), `ms` for each query, and `notes_a_second`.
"""

import json
import os
import re
import subprocess
import time
import uuid
from pathlib import Path

import psycopg

from benchmarks.bench import timed
from third_brain.config import LOCAL_EMBEDDER
from third_brain.models.local_embedder import LocalEmbedder
from third_brain.store import thoughts


def baselines(bench):
    if not bench.with_baselines:
        return {}
    return {"plain": Plain(bench)} | ({"mem0": Mem0(bench)} if bench.mem0_python else {})


class Baseline:
    def __init__(self, bench):
        self._bench = bench

    def measure(self, size, notes, queries):
        name = f"{type(self).__name__.lower()}_{size}"
        self._bench.kept(name, lambda url: self._fill(url, size))
        with self._bench.scratch_database(name) as url:
            return self._measure(url, notes, queries)

    def _copy_brain(self, session, table, size, as_row):
        """Fill a table in bulk with the texts and the very vectors of our brain of this size."""
        if not size:
            return
        with self._bench.scratch_brain(size) as brain, session.cursor().copy(f"copy {table} from stdin") as copy:
            for seq_ids, vectors in brain.core.index.vectors():
                for thought, vector in zip(thoughts.get(brain.core.database, seq_ids), vectors, strict=True):
                    copy.write_row(as_row(thought, _written(vector)))


class Plain(Baseline):
    def _fill(self, url, size):
        with psycopg.connect(url, autocommit=True) as session:
            session.execute("create extension vector")
            session.execute("create table notes (source_id text, content text, embedding vector(384))")
            self._copy_brain(
                session, "notes", size, lambda thought, vector: (thought.source_id, thought.content, vector)
            )

    def _measure(self, url, notes, queries):
        embedder = LocalEmbedder(LOCAL_EMBEDDER)

        def vector(text):
            return _written(embedder.embed([text])[0])

        def search(query):
            nearest = "select source_id, content from notes order by embedding <=> %s::vector limit 10"
            return [source_id for source_id, _ in session.execute(nearest, [vector(query)])]

        with psycopg.connect(url, autocommit=True) as session:
            search("warming up")
            started = time.perf_counter()
            for note in notes:
                row = (note["source_id"], note["content"], vector(note["content"]))
                session.execute("insert into notes values (%s, %s, %s)", row)
            rate = len(notes) / (time.perf_counter() - started)
            found, ms = zip(*(timed(search, query) for query in queries), strict=True)
        return {"found": found, "ms": ms, "notes_a_second": rate}


class Mem0(Baseline):
    def _fill(self, url, size):
        self._measure(url, [], [])  # mem0 makes its own table and indexes
        with psycopg.connect(url, autocommit=True) as session:
            listed = "select indexname, indexdef from pg_indexes where tablename = 'mem0' and indexname like '%_idx'"
            indexes = dict(session.execute(listed).fetchall())
            session.execute(f"drop index {', '.join(indexes)}")
            self._copy_brain(session, "mem0", size, _memory)
            session.execute("set maintenance_work_mem = '1GB'")
            for definition in indexes.values():
                session.execute(definition)

    def _measure(self, url, notes, queries):
        job = json.dumps({"url": url, "model": LOCAL_EMBEDDER, "notes": notes, "queries": queries})
        folder = self._bench.work / "mem0"
        variables = {"MEM0_TELEMETRY": "False", "MEM0_DIR": str(folder), "FASTEMBED_CACHE_PATH": str(folder / "models")}
        driver = [self._bench.mem0_python, "-P", Path(__file__).with_name("mem0_driver.py")]
        done = subprocess.run(
            driver, input=job, env=os.environ | variables, stdout=subprocess.PIPE, text=True, check=True
        )
        return json.loads(done.stdout.splitlines()[-1])


def _memory(thought, vector):
    """A row as mem0 writes it, except that its words are not lemmatised."""
    words = " ".join(re.findall(r"\w+", thought.content.lower()))
    payload = {"data": thought.content, "text_lemmatized": words, "user_id": "owner", "source_id": thought.source_id}
    return uuid.uuid4(), vector, json.dumps(payload | {"created_at": thought.created_at.isoformat()})


def _written(vector):
    return str(vector.astype(float).round(5).tolist())
