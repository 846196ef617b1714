"""Sending email over SMTP: Gmail by default, with verified TLS except to this machine."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING

from third_brain.delivery.courier import Sender, SendFailed
from third_brain.errors import SettingsError
from third_brain.hosts import is_loopback
from third_brain.settings import Settings
from third_brain.store import outbox
from third_brain.store.database import Call
from third_brain.store.outbox import Outgoing
from third_brain.thought import WORK

if TYPE_CHECKING:
    from email.message import EmailMessage
    from smtplib import SMTP

CHANNEL = "email"
_TIMEOUT_SECONDS = 20
_TLS_PORT = 465
_PAUSE_AFTER_REFUSED_LOGIN = 300  # providers lock an account that keeps trying a wrong password
_ADDRESS = re.compile(r"[\w.!#$%&'*+/=?^`{|}~-]+@[\w.-]+", re.ASCII)
_NOT_AN_ADDRESS = "{} is {!r}, which is not one email address. Write it like me@example.org."


@dataclass(frozen=True, kw_only=True)
class Letter:
    """Its texts are sent as they are: whoever writes one masks secrets first."""

    subject: str
    text: str
    html: str


def is_set_up(settings: Settings) -> bool:
    return settings.secret("GMAIL_SENDER") is not None


def address_for(settings: Settings, domain: str) -> str | None:
    """Where a domain's mail goes. Only Work goes to the Work address."""
    return settings.secret("WORK_EMAIL" if domain == WORK else "HOME_EMAIL") if is_set_up(settings) else None


def queue(key: str, address: str, letter: Letter, seq_ids: Sequence[int]) -> Call:
    return outbox.queue(key=key, channel=CHANNEL, recipient=address, body=asdict(letter), seq_ids=seq_ids)


def sender(settings: Settings) -> Sender | None:
    """None when email is not set up. Wrong settings fail each send, which then waits until they are right."""

    def send(outgoing: Outgoing) -> str:
        try:
            return _Account.of(settings).send(outgoing)
        except SettingsError as error:
            raise SendFailed(str(error)) from None

    return send if is_set_up(settings) else None


def check_login(settings: Settings) -> None:
    """Connect and log in, sending nothing. Raises SettingsError."""
    account = _Account.of(settings)
    recipients = {name: address for name in ("WORK_EMAIL", "HOME_EMAIL") if (address := settings.secret(name))}
    if not recipients:
        raise SettingsError("No email has anywhere to go. Set WORK_EMAIL, HOME_EMAIL or both.")
    for name, address in recipients.items():
        _checked_address(name, address)
    try:
        with account.session():
            pass
    except SendFailed as failure:
        raise SettingsError(failure.reason) from None


@dataclass(frozen=True)
class _Account:
    address: str
    password: str = field(repr=False)
    host: str
    port: int

    @classmethod
    def of(cls, settings: Settings) -> "_Account":
        address = _checked_address("GMAIL_SENDER", settings.secret("GMAIL_SENDER") or "")
        host, port = settings.secret("SMTP_HOST") or "smtp.gmail.com", settings.secret("SMTP_PORT") or "587"
        password = "".join((settings.secret("GMAIL_APP_PASSWORD") or "").split())  # Google shows it in groups
        if not (port.isdecimal() and 0 < int(port) < 2**16):
            raise SettingsError(f"SMTP_PORT {port!r} is not a port. Use 587 or 465.")
        if not password.isascii() or not (password or is_loopback(host)):
            raise SettingsError(f"GMAIL_APP_PASSWORD is missing or not plain ASCII. Set an app password for {address}.")
        return cls(address, password, host, int(port))

    def send(self, outgoing: Outgoing) -> str:
        if not _ADDRESS.fullmatch(outgoing.recipient):
            raise SendFailed(_NOT_AN_ADDRESS.format("WORK_EMAIL or HOME_EMAIL", outgoing.recipient), is_permanent=True)
        message = self._message(outgoing)
        with self.session() as smtp:
            smtp.send_message(message, self.address, [outgoing.recipient])
        return str(message["Message-ID"])

    @contextmanager
    def session(self) -> Iterator["SMTP"]:
        """A logged-in connection. Raises SendFailed."""
        import smtplib
        import ssl

        context = ssl.create_default_context()
        if is_loopback(self.host):  # local relays and bridges sign their own certificates
            context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        smtp: SMTP | None = None
        try:
            if self.port == _TLS_PORT:
                smtp = smtplib.SMTP_SSL(self.host, self.port, "localhost", timeout=_TIMEOUT_SECONDS, context=context)
            else:
                smtp = smtplib.SMTP(self.host, self.port, "localhost", _TIMEOUT_SECONDS)
            smtp.ehlo()
            if self.port != _TLS_PORT and (smtp.has_extn("starttls") or not is_loopback(self.host)):
                smtp.starttls(context=context)
                smtp.ehlo()
            if self.password and (smtp.has_extn("auth") or not is_loopback(self.host)):
                smtp.login(self.address, self.password)
            yield smtp
            with suppress(OSError):  # the message has been accepted; failing now would send it twice
                smtp.quit()
        except (OSError, UnicodeError) as error:
            raise self._failure(error) from None
        finally:
            if smtp:
                smtp.close()

    def _message(self, outgoing: Outgoing) -> "EmailMessage":
        from email.message import EmailMessage
        from email.utils import formataddr, formatdate

        letter, message = Letter(**outgoing.body), EmailMessage()
        message["From"] = formataddr(("Third Brain", self.address))
        message["To"] = outgoing.recipient
        message["Subject"] = " ".join(letter.subject.split())
        message["Date"] = formatdate(localtime=True)
        # The same on every attempt, so that a mailbox can drop a repeat whose first outcome was unknown.
        digest = hashlib.sha256(f"{outgoing.key} {outgoing.recipient} {letter.text}".encode()).hexdigest()[:32]
        message["Message-ID"] = f"<{digest}@{self.address.partition('@')[2]}>"
        message["Auto-Submitted"] = "auto-generated"
        message.set_content(letter.text, cte="quoted-printable")
        message.add_alternative(letter.html, subtype="html", cte="quoted-printable")
        return message

    def _failure(self, error: Exception) -> SendFailed:
        import smtplib

        server = f"{self.host}:{self.port}"
        if isinstance(error, smtplib.SMTPAuthenticationError):
            cure = "Check GMAIL_SENDER and GMAIL_APP_PASSWORD; Gmail needs an app password."
            pause = _PAUSE_AFTER_REFUSED_LOGIN if error.smtp_code >= 500 else None
            return SendFailed(f"{server} refused the login ({error.smtp_code}). {cure}", retry_after=pause)
        if isinstance(error, smtplib.SMTPRecipientsRefused):
            [(address, (code, _))] = error.recipients.items()
            return SendFailed(f"{server} refused {address} ({code}). Check WORK_EMAIL and HOME_EMAIL.", code >= 500)
        if isinstance(error, smtplib.SMTPResponseException):
            said = (
                error.smtp_error.decode(errors="replace") if isinstance(error.smtp_error, bytes) else error.smtp_error
            )
            is_permanent = isinstance(error, smtplib.SMTPDataError) and error.smtp_code >= 500
            return SendFailed(f"{server} answered {error.smtp_code} {' '.join(said.split())[:200]}", is_permanent)
        return SendFailed(f"Cannot send through {server}: {str(error).rstrip('.')}. Check SMTP_HOST and SMTP_PORT.")


def _checked_address(name: str, address: str) -> str:
    if not _ADDRESS.fullmatch(address):
        raise SettingsError(_NOT_AN_ADDRESS.format(name, address))
    return address
