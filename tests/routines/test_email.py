import pytest

from tests.support.homes import write_home
from tests.support.ports import free_port
from tests.support.smtp import MailServer
from third_brain.delivery import email
from third_brain.errors import SettingsError
from third_brain.settings import Settings


@pytest.fixture
def check(tmp_path, mail):
    return lambda **changed: email.check_login(Settings.load(write_home(tmp_path, **mail.variables | changed)))


def test_a_good_login_sends_nothing(check, mail):
    check()
    assert mail.messages == []


@pytest.mark.parametrize(
    ("changed", "cure"),
    [
        ({"GMAIL_APP_PASSWORD": "wrong"}, r"refused the login \(535\).*app password"),
        ({"GMAIL_APP_PASSWORD": "pässword"}, "GMAIL_APP_PASSWORD"),
        ({"GMAIL_SENDER": ""}, "GMAIL_SENDER"),
        ({"WORK_EMAIL": "a@example.org, b@example.org"}, "WORK_EMAIL"),
        ({"WORK_EMAIL": "", "HOME_EMAIL": ""}, "Set WORK_EMAIL"),
        ({"SMTP_PORT": "many"}, "SMTP_PORT"),
    ],
)
def test_wrong_settings_name_their_cure(check, changed, cure):
    with pytest.raises(SettingsError, match=cure):
        check(**changed)


def test_a_server_that_is_down(check):
    with pytest.raises(SettingsError, match="Check SMTP_HOST"):
        check(SMTP_PORT=str(free_port()))


@pytest.mark.filterwarnings("ignore:Requiring AUTH")
def test_a_server_that_starts_with_tls(check, monkeypatch):
    with MailServer(starts_with_tls=True) as server, pytest.raises(SettingsError, match="refused the login"):
        monkeypatch.setattr(email, "_TLS_PORT", int(server.variables["SMTP_PORT"]))
        check(**server.variables | {"GMAIL_APP_PASSWORD": "wrong"})


def test_another_machines_certificate_is_verified(check, monkeypatch):
    monkeypatch.setattr(email, "is_loopback", lambda _: False)
    with pytest.raises(SettingsError, match="CERTIFICATE_VERIFY_FAILED"):
        check()
