import pytest

from tests.support.homes import run_command, write_home
from tests.support.ports import free_port
from tests.support.supabase import PUBLISHABLE_KEY
from third_brain import Brain
from third_brain.errors import DatabaseUnavailable, SettingsError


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
    brain.capture("Oil the gate")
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
