import os
import re

import pytest
import typer
from typer.testing import CliRunner

from tests.support import smtp
from tests.support.gemini import KEY
from tests.support.homes import run_command, write_home
from tests.support.ports import free_port
from tests.support.seeding import seed
from tests.support.supabase import SECRET_KEY, run_sql
from tests.support.telegram import TOKEN
from third_brain import Brain
from third_brain import settings as settings_module
from third_brain.delivery.telegram import paired_user
from third_brain.interfaces.cli.main import app
from third_brain.settings import Settings, edited_starting_copies
from third_brain.store.opening import embedded_server


@pytest.fixture
def mail():
    with smtp.MailServer() as server:
        yield server


def test_setup_tries_each_answer_and_saves_only_those_that_work(make_home, telegram, gemini, mail):
    servers = {name: mail.variables[name] for name in ("SMTP_HOST", "SMTP_PORT")}
    home = make_home(TELEGRAM_API_URL=telegram.url, GOOGLE_GEMINI_BASE_URL=gemini.url, **servers)
    answers = [
        *("Atlantis", "asia/tokyo"),
        *("999:wrong-token", "y", TOKEN),
        *("wrong-key", "n"),
        "",
        *(smtp.SENDER, "abcd efgh ijkl mnop", smtp.HOME_ADDRESS, ""),
        "",
    ]
    first = run_command(home, "setup", input="\n".join(answers) + "\n")
    assert first.returncode == 0, first.stderr
    assert "only a day" in first.stdout and "https://t.me/third_brain_test_bot?start=" in first.stdout
    saved = Settings.load(home)
    assert (str(saved.zone), saved.config.domains["Work"]) == ("Asia/Tokyo", ("migration", "client"))
    assert [saved.secret(name) for name in ("TELEGRAM_BOT_TOKEN", "GEMINI_API_KEY")] == [TOKEN, None]
    assert saved.secrets_file.stat().st_mode & 0o777 == 0o600

    second = run_command(home, "setup", input=f"\n\n{KEY}\n" + "\n" * 6)
    kept = Settings.load(home)
    assert kept.variables == {**saved.variables, "GEMINI_API_KEY": KEY}
    assert TOKEN not in first.stdout + second.stdout


def set_up(home, *answers):
    variables = {"THIRD_BRAIN_HOME": str(home)}
    result = CliRunner().invoke(app, ["setup"], "\n".join(answers) + "\n", variables, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_setup_shows_how_dates_are_read(make_home):
    assert "4/5 is read as 4 May" in set_up(make_home(), "Europe/London", *[""] * 5)
    assert "April 5 (MDY), because config.json" in set_up(make_home({"date_order": "MDY"}), "Europe/London", *[""] * 5)


def test_setup_pairs_whoever_opened_the_link_and_takes_no_message_from_the_bot(make_brain, telegram):
    brain = make_brain(TELEGRAM_API_URL=telegram.url, TELEGRAM_BOT_TOKEN=TOKEN)
    telegram.send("/start guess", user=7)
    said = set_up(brain.settings.home, *[""] * 8)
    assert "Not paired yet" in said and paired_user(brain.core.database) is None
    telegram.send(f"/start {re.search(r'start=(.+)', said)[1]}", user=8)
    telegram.send("Buy tofu", user=8)
    assert "Paired with Telegram user 8" in set_up(brain.settings.home, *[""] * 7)
    assert (paired_user(brain.core.database), len(telegram.unconfirmed)) == (8, 3)


@pytest.fixture
def embedded(tmp_path):
    """The server of a home that holds one thought, in a database of its own."""
    server = embedded_server(Settings.load(write_home(tmp_path / "home")))
    with Brain.open(tmp_path / "home") as brain:
        seed(brain, "Oil the hinge")
    yield server
    server.stop()


def test_setup_moves_a_brain_to_supabase_once_the_project_has_its_tables(embedded, supabase, monkeypatch):
    home, url = embedded.folder.parent, supabase.variables["SUPABASE_URL"]
    run_sql(supabase.database_url, "update third_brain.installed set checksum = 'older' where name = 'functions'")

    pasted = []

    def confirm(question, default):
        if "Has it run" in question:
            run_sql(supabase.database_url, (home / "supabase.sql").read_text())
            pasted.append(question)
            return len(pasted) == 1
        return "Try again" not in question

    monkeypatch.setattr(typer, "confirm", confirm)
    with Brain.open(home):
        assert "is running" in set_up(home, *[""] * 5, url, SECRET_KEY)
    assert "Moved 1 thought" in set_up(home, *[""] * 5, url, SECRET_KEY)
    embedded.stop()
    with Brain.open(home) as moved:
        assert [it.content for it in moved.thoughts()] == ["Oil the hinge"]
    assert pasted and not embedded.is_running()


def test_setup_leaves_a_brain_where_it_is_sooner_than_mix_it_with_another(embedded, make_brain, supabase):
    seed(make_brain(**supabase.variables), "Oil the hinge")
    home = embedded.folder.parent
    bound = (home / "database.json").read_bytes()
    said = set_up(home, *[""] * 5, supabase.variables["SUPABASE_URL"], SECRET_KEY, "", "n")
    assert "already holds 1 thought" in said
    assert (Settings.load(home).secret("SUPABASE_URL"), (home / "database.json").read_bytes()) == (None, bound)


def test_doctor_finds_a_healthy_brain_well_once_it_has_mended_the_permissions(make_home, telegram, gemini, mail):
    home = make_home(**telegram.variables, **gemini.variables, **mail.variables)
    (home / ".env").chmod(0o644)
    unwell = run_command(home, "doctor")
    assert unwell.returncode == 1 and unwell.stdout.count("✗") == 1 and "chmod 600" in unwell.stdout
    mended = run_command(home, "doctor", "--fix")
    assert mended.returncode == 0 and str(home) in mended.stdout
    assert (home / ".env").stat().st_mode & 0o777 == 0o600


def test_doctor_checks_the_other_parts_when_the_database_is_down(make_home, gemini, mail):
    broken = {"GEMINI_API_KEY": "wrong-key-1234", "GMAIL_APP_PASSWORD": "wrong-password"}
    home = make_home(
        DATABASE_URL=f"postgresql://127.0.0.1:{free_port()}/x", **gemini.variables | mail.variables | broken
    )
    report = run_command(home, "doctor").stdout
    for cause in ("GEMINI_API_KEY", "GMAIL_APP_PASSWORD", "Cannot reach the database"):
        assert cause in report
    assert "wrong-" not in report


def test_editing_the_checkouts_copy_is_pointed_out(tmp_path, monkeypatch):
    checkout, links = tmp_path / "checkout", tmp_path / "links"
    (checkout / "facts").mkdir(parents=True)
    for name in settings_module.STARTING_FILES:
        (checkout / name).write_text("{}")
    links.symlink_to(checkout)
    monkeypatch.setattr(settings_module, "STARTING_COPIES", links)
    settings = Settings.load(tmp_path / "home")
    assert edited_starting_copies(settings) == []
    (checkout / "config.json").write_text('{"timezone": "UTC"}')
    os.utime(settings.home / "config.json", (0, 0))
    [warning] = edited_starting_copies(settings)
    assert str(checkout / "config.json") in warning and str(settings.home / "config.json") in warning


def test_services_are_not_deployed_on_settings_that_only_the_shell_has(make_home, monkeypatch):
    home = make_home()
    monkeypatch.setenv("TELEGRAM_BOT_TOKEN", TOKEN)
    refused = run_command(home, "services")
    assert refused.returncode == 1 and "TELEGRAM_BOT_TOKEN" in refused.stderr and TOKEN not in refused.stderr
    assert run_command(make_home(TELEGRAM_BOT_TOKEN=TOKEN), "services").stdout == "bot dashboard\n"
