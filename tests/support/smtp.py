"""A real SMTP server on loopback that, like Gmail, wants STARTTLS and a login."""

import asyncio
import email
import email.policy
import ssl
import threading

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.support.ports import free_port

SENDER, WORK_ADDRESS, HOME_ADDRESS = "brain@example.org", "me@work.example", "me@home.example"
PASSWORD = "abcdefghijklmnop"


class MailServer:
    """`with MailServer() as mail: make_brain(**mail.variables)`."""

    def __init__(self, *, starts_with_tls=False):
        self.messages = []
        self.refusals = {}  # address: the server's answer, such as "451 Try later"
        self.answering = threading.Event()  # clear it to make the server hang
        self.answering.set()
        self.was_asked = threading.Event()
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        trustme.CA().issue_cert("127.0.0.1").configure_cert(context)
        self._controller = Controller(
            self,
            hostname="127.0.0.1",
            port=free_port(),
            server_hostname="localhost",
            ready_timeout=60,
            **({"ssl_context": context, "auth_require_tls": False} if starts_with_tls else {"tls_context": context}),
            require_starttls=not starts_with_tls,
            auth_required=True,
            authenticator=_check_login,
        )
        self.variables = {
            "GMAIL_SENDER": SENDER,
            "GMAIL_APP_PASSWORD": "abcd efgh\u00a0ijkl mnop",  # as pasted from Google's page
            "WORK_EMAIL": WORK_ADDRESS,
            "HOME_EMAIL": HOME_ADDRESS,
            "SMTP_HOST": "127.0.0.1",
            "SMTP_PORT": str(self._controller.port),
        }

    def __enter__(self):
        self._controller.start()
        return self

    def __exit__(self, *_):
        self.answering.set()
        self._controller.stop()

    def to(self, address):
        return [message for message in self.messages if message["X-Envelope-To"] == address]

    async def handle_RCPT(self, server, session, envelope, address, options):
        self.was_asked.set()
        while not self.answering.is_set():
            await asyncio.sleep(0.02)
        if address in self.refusals:
            return self.refusals[address]
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        message["X-Envelope-To"] = ", ".join(envelope.rcpt_tos)
        self.messages.append(message)
        return "250 Accepted"


def body(message, kind="plain"):
    return message.get_body((kind,)).get_content()


def _check_login(server, session, envelope, mechanism, given):
    return AuthResult(success=(given.login, given.password) == (SENDER.encode(), PASSWORD.encode()), handled=False)
