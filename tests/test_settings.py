import json
import logging
from zoneinfo import ZoneInfo

import pytest
import tzlocal
from hypothesis import given
from hypothesis import strategies as st

from third_brain.errors import SettingsError
from third_brain.logs import start_logging
from third_brain.masking import mask_secrets
from third_brain.settings import Settings


def load(home, config=b"{}", secrets=b""):
    (home / "config.json").write_bytes(config)
    (home / ".env").write_bytes(secrets)
    return Settings.load(home)


def test_a_new_home_is_private_and_gets_the_starting_copies(tmp_path):
    settings = Settings.load(tmp_path / "new")
    assert settings.home.stat().st_mode & 0o777 == 0o700
    assert (settings.home / "facts" / "base_facts.md").read_text().startswith("# About me")
    assert list(settings.config.domains) == ["Work", "Home"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_config_as_editors_save_it(tmp_path, encoding):
    text = '{\r\n "timezone": "europe/berlin", "date_order": "dmy",\r\n "domains": {"work": ["Zoë"], "Choir": []}}\r\n'
    config = load(tmp_path, text.encode(encoding)).config
    assert (str(config.timezone), config.date_order) == ("Europe/Berlin", "DMY")
    assert config.domains == {"Work": ("Zoë",), "Home": (), "Choir": ()}


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ('{"timezone": "Mars/Olympus"}', "timezone"),
        ('{"timezon": "UTC"}', "timezon: no such setting"),
        ('{"schedule": {"briefing": "at six"}}', "schedule.briefing"),
        ('{"digest_days": {"work": ["someday"]}}', "digest_days"),
        ('{"domains": {"Work": []},\n}', "line"),
        ("[]", "top level"),
    ],
)
def test_a_bad_config_names_the_cause(tmp_path, config, cause):
    with pytest.raises(SettingsError, match=cause):
        load(tmp_path, config.encode())


def test_secrets_as_people_write_them(tmp_path, monkeypatch):
    monkeypatch.setenv("WORK_EMAIL", "env@example.org")
    monkeypatch.setenv("HOME_EMAIL", "")
    text = (
        '\ufeffexport GMAIL_SENDER = "me@example.org" # mine\r\n\r\nhome_email=h@example.org\r\n'
        "WORK_EMAIL=x\r\nSMTP_HOST=\r\nDASHBOARD_PASSWORD=a${b}\r\n"
    )
    settings = load(tmp_path, secrets=text.encode())
    names = ("GMAIL_SENDER", "HOME_EMAIL", "WORK_EMAIL", "SMTP_HOST", "DASHBOARD_PASSWORD")
    assert [settings.secret(name) for name in names] == [
        "me@example.org",
        "h@example.org",
        "env@example.org",
        None,
        "a${b}",
    ]


def test_a_secrets_line_that_cannot_be_read_is_named_but_not_shown(tmp_path):
    with pytest.raises(SettingsError, match="line 2") as refused:
        load(tmp_path, secrets=b"SMTP_PORT=587\nDATABASE_URL: postgresql://me:hunter2@db/x\n")
    assert "hunter2" not in str(refused.value)


@pytest.mark.parametrize(("environment", "file"), [("PROD", ".third_brain.env"), ("DEV", ".third_brain_dev.env")])
def test_an_unnamed_home_reads_the_users_secrets_file(tmp_path, monkeypatch, environment, file):
    monkeypatch.delenv("THIRD_BRAIN_HOME")
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    (Settings.load().home / "config.json").write_text(json.dumps({"environment": environment}))
    (tmp_path / file).write_text("SMTP_HOST=here")
    (tmp_path / file).chmod(0o644)
    assert Settings.load().secret("SMTP_HOST") == "here"
    assert (tmp_path / file).stat().st_mode & 0o777 == 0o600


def test_a_password_never_silently_loses_its_end(tmp_path):
    with pytest.raises(SettingsError, match=r"line 2.*single quotes") as refused:
        load(tmp_path, secrets=b"SMTP_PORT=587\nDASHBOARD_PASSWORD=correct horse #9 battery\n")
    assert "horse" not in str(refused.value)
    text = b"DASHBOARD_PASSWORD='correct horse #9 battery' # mine\nGMAIL_APP_PASSWORD=a#b c \nSMTP_PORT=587 # TLS\n"
    read = map(load(tmp_path, secrets=text).secret, ("DASHBOARD_PASSWORD", "GMAIL_APP_PASSWORD", "SMTP_PORT"))
    assert list(read) == ["correct horse #9 battery", "a#b c", "587"]


@pytest.mark.parametrize(
    ("order", "zones"),
    [
        ("DMY", "Europe/London GB Asia/Calcutta Australia/Sydney America/Sao_Paulo America/Mexico_City"),
        ("MDY", "UTC Etc/GMT+5 America/Chicago US/Eastern Pacific/Honolulu America/Toronto Asia/Tokyo"),
    ],
)
def test_the_date_order_follows_the_time_zone_unless_it_is_set(tmp_path, order, zones):
    for zone in zones.split():
        assert load(tmp_path, json.dumps({"timezone": zone}).encode()).config.date_order == order, zone
        assert load(tmp_path, json.dumps({"timezone": zone, "date_order": "YMD"}).encode()).config.date_order == "YMD"


def test_a_new_home_takes_the_date_order_of_the_machines_zone(tmp_path, monkeypatch):
    monkeypatch.setattr(tzlocal, "get_localzone", lambda: ZoneInfo("Europe/London"))
    assert Settings.load(tmp_path).config.date_order == "DMY"


SECRETS = [
    "sk-or-v1-" + "a1" * 20,
    "AIza" + "Xy9" * 12,
    "sb_secret_" + "Q7" * 15,
    "ghp_" + "Z3" * 18,
    "1234567890:" + "Ab1" * 12,
    "-----BEGIN RSA PRIVATE KEY-----\nMIIB" + "x9" * 20 + "\n-----END RSA PRIVATE KEY-----",
]


@given(st.text(), st.sampled_from(SECRETS), st.text())
def test_keys_are_masked_wherever_they_stand(before, secret, after):
    assert secret[10:30] not in mask_secrets(f"{before} {secret} {after}")


def test_ordinary_words_are_not_masked():
    text = (
        "Ask about task-management-for-the-whole-team; the secret: patience. INV-2041 at https://example.org:8080/a@b"
    )
    assert mask_secrets(text) == text


def test_no_secret_reaches_the_log(tmp_path):
    settings = load(tmp_path, secrets=b"GMAIL_APP_PASSWORD=abcdefghijklmnop")
    handlers = logging.root.handlers[:]
    start_logging(settings, "test")
    logging.getLogger("httpx").error("POST /bot%s/getMe with abcdefghijklmnop", SECRETS[4])
    logging.basicConfig(handlers=handlers, force=True)
    log = settings.home / "log" / "test.log"
    assert "POST /bot[masked]/getMe with [masked]" in log.read_text()
    assert log.stat().st_mode & 0o777 == 0o600
