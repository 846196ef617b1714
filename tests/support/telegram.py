"""A loopback stand-in for Telegram's Bot API, with a person on the other side of it.

It refuses what the real server refuses. `variables` point a home at it.
"""

import email.policy
import itertools
import json
import threading
import time
from collections import defaultdict
from email.parser import BytesParser
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote

from telegram.constants import ReactionEmoji

from tests.support.homes import WEDNESDAY

TOKEN = "123456789:" + "stand-in_" * 4
OWNER = 4242
BOT = {"id": 123456789, "is_bot": True, "first_name": "Third Brain", "username": "third_brain_test_bot"}
FAULTS = ("429", "500", "error in 200", "malformed", "hang", "answer lost")
_NESTED = ("reply_markup", "reply_parameters", "reaction", "allowed_updates", "link_preview_options", "commands")


class Refusal(Exception):
    def __init__(self, status, description, **parameters):
        self.status = status
        self.body = {"ok": False, "error_code": status, "description": description}
        if parameters:
            self.body["parameters"] = parameters


class Telegram:
    """`sent` holds the bot's messages as they now stand; `calls` every (method, parameters, time) that succeeded."""

    def __init__(self, now=lambda: WEDNESDAY):
        self.now = now
        self.sent, self.calls, self.unconfirmed, self.files = [], [], [], {}
        self.webhook = None
        self.hang_seconds = 0.3
        self.largest_upload = 50 * 2**20
        self.choose_fault = lambda method: self._faults[method].pop(0) if self._faults[method] else None
        self._faults = defaultdict(list)
        self._ids, self._update_ids = itertools.count(1), itertools.count(700)
        self._changed = threading.Condition()
        self._poller = None
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.telegram = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        self.variables = {
            "TELEGRAM_BOT_TOKEN": TOKEN,
            "TELEGRAM_API_URL": self.url,
            "TELEGRAM_MESSAGES_PER_SECOND": 1000,
            "TELEGRAM_BOT_CHAT_ID": OWNER,
            "ALLOWED_TELEGRAM_USER_IDS": OWNER,
        }

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        with self._changed:
            self._poller = None
            self._changed.notify_all()
        self._server.shutdown()
        self._server.server_close()

    # What a person does.

    def message(self, text=None, user=OWNER, **fields):
        """A message that has not been delivered yet."""
        person = {"id": user, "is_bot": False, "first_name": "Owner"}
        envelope = {"message_id": next(self._ids), "date": int(self.now().timestamp()), "from": person}
        return envelope | {"chat": {"id": user, "type": "private"}} | ({"text": text} if text else {}) | fields

    def deliver(self, **content):
        with self._changed:
            self.unconfirmed.append({"update_id": next(self._update_ids), **content})
            self._changed.notify_all()

    def send(self, text=None, user=OWNER, **fields):
        message = self.message(text, user, **fields)
        self.deliver(message=message)
        return message

    def at_once(self):
        """What is sent inside this block reaches the bot in one poll, however slow the machine."""
        return self._changed

    def paste(self, text):
        with self.at_once():
            for start in range(0, len(text), 4096):
                self.send(text[start : start + 4096])

    def say(self, text=None, **fields):
        """Send a message, and return the bot's reply to it."""
        return self.reply_to(self.send(text, **fields))

    def edit(self, message, **fields):
        self.deliver(edited_message=message | fields | {"edit_date": int(self.now().timestamp())})

    def press(self, sent, label):
        [data] = [button["callback_data"] for button in buttons_of(sent) if label in button["text"]]
        person = {"id": sent["chat"]["id"], "is_bot": False, "first_name": "Owner"}
        query = {"id": f"press-{next(self._ids)}", "from": person, "chat_instance": "1", "data": data}
        self.deliver(callback_query=query | {"message": dict(sent)})

    def upload(self, data, path="documents/file_1", **fields):
        """The description of a file, for a message's `voice`, `document` and so on."""
        file_id = f"file-{next(self._ids)}"
        self.files[file_id] = (f"{file_id}/{path}", data)
        return {"file_id": file_id, "file_unique_id": file_id, "file_size": len(data), **fields}

    # What a test sees and arranges.

    def wait_for(self, condition, seconds=90):
        """The condition's first true result."""
        deadline = time.monotonic() + seconds
        while not (result := condition()):
            assert time.monotonic() < deadline, f"Waited in vain. Sent: {[it.get('text') for it in self.sent[-9:]]}"
            with self._changed:
                self._changed.wait(0.02)
        return result

    def replies_to(self, message):
        return [it for it in self.sent if it.get("in_reply_to") == message["message_id"]]

    def reply_to(self, message):
        return self.wait_for(lambda: self.replies_to(message))[0]

    def answer_to(self, act, *arguments, **fields):
        """The next message that the bot sends after `press`, `edit` or the like."""
        before = len(self.sent)
        act(*arguments, **fields)
        return self.wait_for(lambda: self.sent[before:])[0]

    def called(self, method):
        return [parameters for name, parameters, _ in self.calls if name == method]

    def fail(self, method, *faults):
        """The next calls of a method (or "download") meet these FAULTS, or "401" or "403"."""
        self._faults[method].extend(faults)

    # The Bot API.

    def call(self, method, given):
        handler = getattr(self, f"_{method}", None)
        if handler is None:
            raise Refusal(404, "Not Found")
        with self._changed:
            result = handler(given)
            self.calls.append((method, given, time.monotonic()))
            self._changed.notify_all()
            return json.loads(json.dumps(result))

    def _getMe(self, given):
        return BOT

    def _getUpdates(self, given):
        if self.webhook:
            raise Refusal(409, "Conflict: can't use getUpdates method while webhook is active")
        self.unconfirmed[:] = [it for it in self.unconfirmed if it["update_id"] >= int(given.get("offset", 0))]
        self._poller = poller = object()
        self._changed.notify_all()
        patience = min(int(given.get("timeout", 0)), 50)
        self._changed.wait_for(lambda: self.unconfirmed or self._poller is not poller, patience)
        if self._poller is not poller:
            raise Refusal(409, "Conflict: terminated by other getUpdates request")
        return self.unconfirmed[: min(int(given.get("limit", 100)), 100)]

    def _setWebhook(self, given):
        if not given["url"].startswith("https://"):
            raise Refusal(400, "Bad Request: bad webhook: An HTTPS URL must be provided for webhook")
        self.webhook = given
        return True

    def _deleteWebhook(self, given):
        self.webhook = None
        return True

    def _sendMessage(self, given):
        return self._post(given, text=_checked_text(given))

    def _sendDocument(self, given):
        name, data = given["document"]
        if len(data) > self.largest_upload:
            raise Refusal(413, "Request Entity Too Large")
        if not data:
            raise Refusal(400, "Bad Request: file must be non-empty")
        return self._post(given, document=self.upload(data, file_name=name))

    def _editMessageText(self, given):
        return self._change(given, text=_checked_text(given))

    def _editMessageReplyMarkup(self, given):
        return self._change(given)

    def _setMessageReaction(self, given):
        if any(reaction["emoji"] not in list(ReactionEmoji) for reaction in given["reaction"]):
            raise Refusal(400, "Bad Request: REACTION_INVALID")
        return True

    def _getFile(self, given):
        if given["file_id"] not in self.files:
            raise Refusal(400, "Bad Request: invalid file_id")
        path, data = self.files[given["file_id"]]
        if len(data) > 20 * 2**20:
            raise Refusal(400, "Bad Request: file is too big")
        return {"file_id": given["file_id"], "file_unique_id": given["file_id"], "file_path": path}

    def _accept(self, given):
        return True

    _answerCallbackQuery = _sendChatAction = _setMyCommands = _accept

    def _post(self, given, **content):
        message = self.message(user=int(given["chat_id"]), **content) | {"from": BOT}
        message["reply_markup"] = _checked_keyboard(given)
        message["in_reply_to"] = given.get("reply_parameters", {}).get("message_id")
        message["is_silent"] = given.get("disable_notification") == "true"
        self.sent.append(message)
        return message

    def _change(self, given, **content):
        message = next((it for it in self.sent if it["message_id"] == int(given["message_id"])), None)
        if message is None:
            raise Refusal(400, "Bad Request: message to edit not found")
        content["reply_markup"] = _checked_keyboard(given)
        if content.items() <= message.items():
            raise Refusal(400, "Bad Request: message is not modified")
        message.update(content)
        return message


def buttons_of(sent):
    return [button for row in sent["reply_markup"]["inline_keyboard"] for button in row]


def labels_of(sent):
    return [button["text"] for button in buttons_of(sent)]


def _checked_text(given):
    if "parse_mode" in given:
        raise Refusal(400, "Bad Request: can't parse entities (this stand-in reads no markup)")
    if not given.get("text", "").strip():
        raise Refusal(400, "Bad Request: message text is empty")
    if len(given["text"].encode("utf-16-le")) > 2 * 4096:
        raise Refusal(400, "Bad Request: message is too long")
    return given["text"].strip()


def _checked_keyboard(given):
    markup = {"inline_keyboard": given.get("reply_markup", {}).get("inline_keyboard", [])}
    buttons = buttons_of({"reply_markup": markup})
    if not all(button["text"] and 1 <= len(button["callback_data"].encode()) <= 64 for button in buttons):
        raise Refusal(400, "Bad Request: BUTTON_DATA_INVALID")
    if len(buttons) > 100:
        raise Refusal(400, "Bad Request: reply markup is too long")
    return markup


class _Server(ThreadingHTTPServer):
    request_queue_size = 256

    def handle_error(self, request, client_address):
        """Clients are killed on purpose."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        token, _, method = self.path.removeprefix("/bot").partition("/")
        given = self._parameters()
        self._serve(token, method, lambda: {"ok": True, "result": self.server.telegram.call(method, given)})

    def do_GET(self):
        token, _, path = unquote(self.path).removeprefix("/file/bot").partition("/")
        self._serve(token, "download", lambda: dict(self.server.telegram.files.values())[path])

    def _serve(self, token, method, work):
        fault = self.server.telegram.choose_fault(method) if token == TOKEN else "401"
        try:
            if fault == "answer lost":
                work()
            self._answer(200, self._misbehave(fault) if fault else work())
        except Refusal as refusal:
            self._answer(refusal.status, refusal.body)

    def _misbehave(self, fault):
        if fault == "429":
            raise Refusal(429, "Too Many Requests: retry after 1", retry_after=1)
        if fault.isdecimal():
            raise Refusal(int(fault), f"{self.responses[int(fault)][0]} at {self.path}")
        if fault == "hang":
            time.sleep(self.server.telegram.hang_seconds)
        return {"error in 200": Refusal(500, "Internal Server Error").body, "malformed": b'{"ok": tr'}.get(fault)

    def _answer(self, status, body):
        if body is None:
            self.close_connection = True
            return
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def _parameters(self):
        length, kind = int(self.headers.get("Content-Length", 0)), self.headers.get("Content-Type", "")
        body = self.rfile.read(length)
        if len(body) < length:
            raise ConnectionError("the client died half way through its request")
        given = _multipart(kind, body) if kind.startswith("multipart/") else dict(parse_qsl(body.decode()))
        return {name: json.loads(value) if name in _NESTED else value for name, value in given.items()}

    def log_message(self, *_):
        pass


def _multipart(kind, body):
    form = BytesParser(policy=email.policy.HTTP).parsebytes(f"Content-Type: {kind}\r\n\r\n".encode() + body)
    given = {}
    for part in form.iter_parts():
        data, name = part.get_payload(decode=True), part.get_param("name", header="content-disposition")
        given[name] = (part.get_filename(), data) if part.get_filename() else data.decode()
    return given
