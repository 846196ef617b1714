"""Supabase for tests: its own local server, @supabase/lite, over a real Postgres database."""

import os
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import psycopg
from psycopg.conninfo import conninfo_to_dict

from tests.support.needs import missing, require
from tests.support.ports import free_port
from third_brain.store.schema import Schema

LITE = Path(__file__).parent / "supabase_lite" / "node_modules" / ".bin" / "lite"
SECRET_KEY = "sb_secret_TestOnlyTestOnlyTestOn_00000000"
PUBLISHABLE_KEY = "sb_publishable_TestOnlyTestOnlyTestOn_00000000"

# As a hosted project starts: three roles, and pgvector in a schema of its own.
NEW_PROJECT = """
do $$ begin
    create role anon; create role authenticated; create role service_role bypassrls;
exception when duplicate_object or unique_violation then null; end $$;
create schema extensions;
grant usage on schema extensions to anon, authenticated, service_role;
create extension vector schema extensions;
"""
CONFIG = """
[api]
port = {port}
[db]
driver = "postgres"
url = "postgres:///{database}"
[auth]
enabled = true
jwt_secret = "only-for-tests-only-for-tests-only"
publishable_key = "{publishable_key}"
secret_key = "{secret_key}"
"""


def run_sql(url, script):
    """What the SQL editor does. Returns the last statement's rows, if it has any."""
    with psycopg.connect(url, autocommit=True) as session:
        cursor = session.execute(script.encode())
        while cursor.nextset():
            pass
        return cursor.fetchall() if cursor.description else None


class Project:
    def __init__(self, url, database_url):
        self.database_url = database_url
        # For make_brain(**project.variables) and make_home.
        self.variables = {"DATABASE_URL": None, "SUPABASE_URL": url, "SUPABASE_SERVICE_ROLE_KEY": SECRET_KEY}

    def reset(self):
        """Back to a project into which `third-brain db sql` has just been pasted."""
        run_sql(
            self.database_url,
            "drop schema if exists third_brain, third_brain_code cascade;"
            "drop function if exists public.query_thoughts;"
            "drop table if exists public.passages, public.thoughts cascade;" + Schema().script(),
        )


@contextmanager
def running_project(databases, folder, installed=True):
    require("node")
    if not LITE.exists():
        missing("@supabase/lite (scripts/test installs it where npm is present)")
    database_url, port = databases.create(installed=False), free_port()
    run_sql(database_url, NEW_PROJECT + (Schema().script() if installed else ""))
    place = conninfo_to_dict(database_url)
    (folder / "supabase").mkdir(parents=True)
    (folder / "supabase" / "config.toml").write_text(
        CONFIG.format(port=port, database=place["dbname"], publishable_key=PUBLISHABLE_KEY, secret_key=SECRET_KEY)
    )
    with (folder / "lite.log").open("wb") as log:
        server = subprocess.Popen(
            [LITE, "--no-telemetry", "start", "--no-admin"],
            cwd=folder,
            env=os.environ | {"PGHOST": place["host"], "PGUSER": place["user"]},
            stdout=log,
            stderr=log,
        )
    try:
        _wait_for(f"http://127.0.0.1:{port}", server, folder / "lite.log")
        yield Project(f"http://127.0.0.1:{port}", database_url)
    finally:
        server.kill()
        server.wait()


def _wait_for(url, server, log):
    for _ in range(1200):
        with suppress(httpx.TransportError):
            httpx.get(f"{url}/rest/v1/")
            return
        if server.poll() is not None:
            break
        time.sleep(0.1)
    raise RuntimeError(f"@supabase/lite did not start:\n{log.read_text()}")
