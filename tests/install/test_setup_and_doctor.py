import os

import pytest

from tests.support import smtp
from tests.support.gemini import KEY
from tests.support.homes import run_command
from tests.support.ports import free_port
from tests.support.telegram import TOKEN
from third_brain import settings as settings_module
from third_brain.settings import Settings, edited_starting_copies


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
    ]
    first = run_command(home, "setup", input="\n".join(answers) + "\n")
    assert first.returncode == 0, first.stderr
    assert "only a day" in first.stdout and "https://t.me/third_brain_test_bot?start=" in first.stdout
    saved = Settings.load(home)
    assert (str(saved.zone), saved.config.domains["Work"]) == ("Asia/Tokyo", ("migration", "client"))
    assert [saved.secret(name) for name in ("TELEGRAM_BOT_TOKEN", "GEMINI_API_KEY")] == [TOKEN, None]
    assert saved.secrets_file.stat().st_mode & 0o777 == 0o600

    second = run_command(home, "setup", input=f"\n\n{KEY}\n" + "\n" * 5)
    kept = Settings.load(home)
    assert kept.variables == {**saved.variables, "GEMINI_API_KEY": KEY}
    assert TOKEN not in first.stdout + second.stdout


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
