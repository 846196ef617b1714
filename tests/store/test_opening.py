import psycopg
import pytest

from tests.support.commands import output_of
from tests.support.homes import run_command, write_home
from tests.support.ports import free_port
from tests.support.seeding import seed
from tests.support.supabase import PUBLISHABLE_KEY
from third_brain import Brain
from third_brain.errors import DatabaseUnavailable, SettingsError
from third_brain.store import occupancy


@pytest.mark.parametrize(
    ("given", "missing"), [("SUPABASE_URL", "SUPABASE_SERVICE_ROLE_KEY"), ("SUPABASE_SERVICE_ROLE_KEY", "SUPABASE_URL")]
)
def test_half_given_settings_are_named(tmp_path, given, missing):
    with pytest.raises(SettingsError, match=f"{given} is set but {missing} is not"):
        Brain.open(write_home(tmp_path, **{given: "http://127.0.0.1:1"}))


def test_vanished_settings_do_not_start_an_empty_brain(brain):
    home = write_home(brain.settings.home)
    with pytest.raises(SettingsError, match="DATABASE_URL"):
        Brain.open(home)
    assert not (home / "database").exists()


def test_another_database_is_refused_until_asked_for(brain, databases):
    seed(brain, "Oil the gate")
    brain.close()
    home = write_home(brain.settings.home, DATABASE_URL=databases.create(installed=False))
    with pytest.raises(SettingsError, match="not the one that holds this brain"):
        Brain.open(home)
    assert "0 thoughts" in run_command(home, "db", "switch").stdout
    with Brain.open(home) as switched:
        assert switched.thoughts() == []


def test_two_homes_share_one_database_unless_one_is_dev(brain, make_brain):
    url = brain.settings.secret("DATABASE_URL")
    brain.capture("Oil the gate")
    assert make_brain(DATABASE_URL=url).thoughts() == brain.thoughts()
    with pytest.raises(SettingsError, match="holds a PROD brain"):
        make_brain({"environment": "DEV"}, DATABASE_URL=url)


def test_an_unreachable_database_is_one_line_without_its_password(make_home):
    failed = run_command(make_home(DATABASE_URL=f"postgresql://me:hunter2secret@127.0.0.1:{free_port()}/x"), "list")
    assert failed.returncode == 1
    assert failed.stderr.count("\n") == 1 and "Cannot reach the database" in failed.stderr
    assert "hunter2secret" not in failed.stderr


def test_supabase_faults_name_their_cause(make_brain, supabase):
    with pytest.raises(SettingsError, match="SUPABASE_SERVICE_ROLE_KEY"):
        make_brain(**supabase.variables | {"SUPABASE_SERVICE_ROLE_KEY": "sb_secret_wrong"})
    with pytest.raises(SettingsError, match="SUPABASE_SERVICE_ROLE_KEY"):
        make_brain(**supabase.variables | {"SUPABASE_SERVICE_ROLE_KEY": PUBLISHABLE_KEY})
    with pytest.raises(DatabaseUnavailable, match="SUPABASE_URL"):
        make_brain(**supabase.variables | {"SUPABASE_URL": f"http://127.0.0.1:{free_port()}"})


def tables(url):
    with psycopg.connect(url) as session:
        return [name for (name,) in session.execute("select relname from pg_stat_user_tables")]


def database_with(databases, table):
    url = databases.create(installed=False)
    with psycopg.connect(url) as session:
        session.execute(table)
    return url


@pytest.mark.parametrize(
    "table",
    ["create table orders (id int)", "create table thoughts (body text)", "create schema shop create table a (id int)"],
)
def test_the_shells_database_url_does_not_lead_into_another_applications_tables(
    make_home, databases, monkeypatch, table
):
    home, url = make_home(), database_with(databases, table)
    monkeypatch.setenv("DATABASE_URL", url)
    for may_switch in (False, True):
        with pytest.raises(SettingsError, match="1 table of another application"):
            Brain.open(home, may_switch=may_switch)
    assert len(tables(url)) == 1 and not (home / "database.json").exists()


def test_a_shared_database_is_used_once_the_owner_confirms_or_files_it(tmp_path, databases, monkeypatch):
    home, url = write_home(tmp_path / "asked"), database_with(databases, "create table orders (id int)")
    monkeypatch.setenv("DATABASE_URL", url)
    assert run_command(home, "db", "switch", input="n\n").returncode == 1 and tables(url) == ["orders"]
    assert "0 thoughts" in run_command(home, "db", "switch", input="y\n").stdout
    assert "0 thoughts" in output_of(home, "db", "status")
    assert "0 thoughts" in output_of(write_home(tmp_path / "filed", DATABASE_URL=url), "db", "status")


def test_the_shell_may_name_a_database_that_is_empty_or_only_a_brain(tmp_path, databases, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", databases.create(installed=False))
    for name in ("first", "second"):
        assert "0 thoughts" in output_of(write_home(tmp_path / name), "db", "status")


def test_no_switch_or_restore_happens_under_a_running_brain(any_brain, databases, tmp_path, monkeypatch):
    monkeypatch.setattr(occupancy, "_PATIENCE_SECONDS", 0)
    any_brain.exchange.back_up(tmp_path / "brain.zip")
    home = write_home(any_brain.settings.home, DATABASE_URL=databases.create())
    bound = (home / "database.json").read_bytes()
    for command in (("db", "switch"), ("restore", tmp_path / "brain.zip")):
        with pytest.raises(SettingsError, match="is running"):
            output_of(home, *command)
    assert (home / "database.json").read_bytes() == bound
    any_brain.close()
    with Brain.open(home, may_switch=True), pytest.raises(DatabaseUnavailable, match="being restored"):
        Brain.open(home)
