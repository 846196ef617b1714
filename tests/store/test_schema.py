import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import psycopg
import pytest

from tests.support.homes import run_command
from tests.support.supabase import NEW_PROJECT, run_sql
from third_brain import Brain
from third_brain.errors import SchemaError
from third_brain.store.schema import SQL, Schema

OLD_TABLE = """
create table thoughts (
    id uuid primary key default gen_random_uuid(), {number} content text not null,
    embedding extensions.vector(1536), metadata jsonb, created_at timestamptz default now(), updated_at timestamptz
);
grant all on thoughts to anon;
insert into thoughts (content, metadata, created_at) values
    ('Renew the ferry pass', '{{"type": "task", "domain": "work", "target_date": "2027-04-01", "people": ["Ida"]}}',
     '2026-01-01'),
    ('Quinces keep until spring', null, '2026-01-02'),
    ('Loose labels', '{{"type": "observation", "status": 3, "topics": "a, b", "target_date": "2027-02-31",
                        "confidence": 0.8, "target_time": "soon", "remind_at": "later"}}', '2026-01-03');
"""


@pytest.fixture
def project(databases):
    url = databases.create(installed=False)
    run_sql(url, NEW_PROJECT)
    return url


def test_processes_that_start_together_migrate_once(make_home, project):
    home = make_home(DATABASE_URL=project)
    with ThreadPoolExecutor() as pool:
        brains = list(pool.map(Brain.open, [home] * 3))
    assert [brain.thoughts() for brain in brains] == [[]] * 3
    for brain in brains:
        brain.close()


def test_an_upgrade_backs_up_first_keeps_rows_and_locks_out_the_old_version(brain, tmp_path):
    brain.capture("Oil the gate")
    newer = shutil.copytree(SQL, tmp_path / "sql")
    (newer / "migrations" / "999_later.sql").write_text("create table later (id integer);")
    tables_seen = []
    url = brain.settings.secret("DATABASE_URL")
    Schema(newer).ensure(
        brain.core.database, lambda _: tables_seen.extend(run_sql(url, "select to_regclass('third_brain.later')"))
    )
    assert tables_seen == [(None,)]
    assert run_sql(url, "select count(*) from third_brain.later") == [(0,)]
    assert [it.content for it in brain.thoughts()] == ["Oil the gate"]
    with pytest.raises(SchemaError, match="newer Third Brain"):
        Brain.open(brain.settings.home)
    with pytest.raises(psycopg.Error, match="newer Third Brain"):
        run_sql(url, Schema().script())


def test_an_old_pgvector_is_named(make_brain, project):
    run_sql(project, "update pg_extension set extversion = '0.5.1' where extname = 'vector'")
    with pytest.raises(SchemaError, match=r"needs pgvector 0\.8"):
        make_brain(DATABASE_URL=project)


def test_an_owner_who_is_no_superuser_can_install_and_use_it(make_brain, project):
    name = project.rpartition("/")[2]
    run_sql(
        project,
        f"create role {name}; alter database {name} owner to {name}; grant usage on schema extensions to {name}",
    )
    brain = make_brain(DATABASE_URL=f"{project}?options=-c%20role%3D{name}")
    brain.say("Buy lamp oil")
    assert not brain.routines.tick()
    assert [it.seq_id for it in brain.search("lighting")] == [1]


def test_outdated_functions_are_replaced(brain):
    url = brain.settings.secret("DATABASE_URL")
    run_sql(url, "drop function third_brain_code.list_thoughts; update third_brain.installed set checksum = 'old'")
    with Brain.open(brain.settings.home) as reopened:
        assert reopened.thoughts() == []


def test_supabase_is_told_what_to_paste(make_home, supabase):
    home = make_home(**supabase.variables)
    run_sql(supabase.database_url, "update third_brain.installed set checksum = 'old'")
    refused = run_command(home, "list")
    assert refused.returncode == 1 and "third-brain db sql" in refused.stderr
    run_sql(supabase.database_url, run_command(home, "db", "sql").stdout)
    with Brain.open(home) as brain:
        assert brain.thoughts() == []


@pytest.mark.parametrize(
    ("number", "first"),
    [("", 1), ("seq_id serial,", 1), ("seq_id bigint generated always as identity (start 41),", 41)],
)
def test_an_existing_table_is_adopted_whole(make_brain, project, number, first):
    run_sql(project, OLD_TABLE.format(number=number))
    rows = "select id, content, metadata, created_at, updated_at from thoughts order by created_at limit 3"
    before = run_sql(project, rows)
    brain = make_brain(DATABASE_URL=project)
    assert run_sql(project, rows) == before

    loose, bare, task = brain.thoughts()
    assert (task.seq_id, task.type, task.domain, task.status) == (first, "Task", "Work", "New")
    assert (task.target_date, task.details) == (date(2027, 4, 1), {"people": ["Ida"]})
    assert (bare.type, bare.domain, bare.topics) == ("Note", "Home", [])
    assert (loose.status, loose.topics, loose.target_date, loose.confidence) == ("New", ["a", "b"], None, 80)
    assert brain.search("quinces")[0] == bare
    assert brain.update(bare.seq_id, status="Done").status == "Done"
    assert brain.update(loose.seq_id, target_date=date(2027, 5, 1)).target_date == date(2027, 5, 1)
    assert brain.capture("Buy lamp oil").seq_id == first + 3

    run_sql(project, "insert into thoughts (content) values ('Written by another program about walnuts')")
    assert brain.search("walnuts")[0].seq_id == first + 4


@pytest.mark.parametrize("role", ["anon", "authenticated"])
def test_nothing_is_open_to_the_public_keys(make_brain, project, role):
    run_sql(
        project, OLD_TABLE.format(number="") + "alter default privileges grant all on tables to anon, authenticated"
    )
    make_brain(DATABASE_URL=project)
    assert run_sql(project, f"""
        select relation::text from third_brain_code.own_tables join pg_class c on c.oid = relation
        where not relrowsecurity or has_table_privilege('{role}', c.oid, 'select, insert, update, delete, truncate')
        union all
        select proname from pg_proc where has_function_privilege('{role}', oid, 'execute')
          and pronamespace::regnamespace::text in ('public', 'third_brain', 'third_brain_code')
    """) == []  # fmt: skip
    with pytest.raises(psycopg.errors.InsufficientPrivilege):
        run_sql(project, f"set role {role}; select third_brain_call('[]')")


def test_the_service_role_has_every_grant_it_needs(make_brain, project):
    run_sql(project, Schema().script())
    brain = make_brain(DATABASE_URL=f"{project}?options=-c%20role%3Dservice_role")
    assert run_sql(brain.settings.secret("DATABASE_URL"), "select current_user") == [("service_role",)]
    brain.say("Buy lamp oil")
    brain.say("#1 done")
    brain.routines.tick()
    assert [it.status for it in brain.search("lamp oil")] == ["Done"]
