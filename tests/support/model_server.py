"""What the stand-ins for hosted models share: a loopback server, a script, a record and faults."""

import json
import threading
from collections import deque
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support.model_habits import usual_answer


@dataclass(frozen=True)
class Fault:
    name: str


QUOTA = Fault("429")
DAILY_QUOTA = Fault("429 for the day")
SERVER_ERROR = Fault("500")
ERROR_INSIDE_200 = Fault("error inside 200")
MALFORMED = Fault("malformed JSON")
CUT_SHORT = Fault("out of tokens")
HANG = Fault("hang")
FAULTS = (QUOTA, SERVER_ERROR, ERROR_INSIDE_200, MALFORMED, CUT_SHORT, HANG)


class Call:
    """In a script: the model calls this tool. A list of them is one step."""

    def __init__(self, name, /, **arguments):
        self.name = name
        self.arguments = arguments


@dataclass
class Seen:
    """A request, in the same terms whichever protocol brought it."""

    kind: str  # "chat" or "embedding"
    model: str
    body: dict
    instructions: str = ""
    prompt: str = ""
    schema: dict | None = None
    tools: list[str] = field(default_factory=list)
    results: list[dict] = field(default_factory=list)  # of the tool calls so far
    media: list[tuple[str, bytes]] = field(default_factory=list)  # type and content
    texts: list[str] = field(default_factory=list)  # to embed


class Refused(Exception):
    def __init__(self, status, body, headers=None):
        self.response = (status, body, headers or {})


class ModelServer:
    """Answers from its script, then from `otherwise(seen)`, then by habit.

    An answer is text, a dict (structured output), a Call or a list of them, a Fault, or a function of the request.
    """

    def __init__(self):
        self.requests = []
        self.latency = 0.0
        self.embedding_latency = 0.0
        self.otherwise = lambda seen: None
        self.transcript = "Buy oat milk"  # what is heard in any recording
        self._scripts = {"chat": deque(), "embedding": deque()}
        self._stopping = threading.Event()
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.stand_in = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def script(self, *answers):
        self._scripts["chat"].extend(answers)

    def script_embeddings(self, *faults):
        self._scripts["embedding"].extend(faults)

    @property
    def chats(self):
        return [seen for seen in self.requests if seen.kind == "chat"]

    @property
    def embeddings(self):
        return [seen for seen in self.requests if seen.kind == "embedding"]

    def everything_sent(self):
        return json.dumps([seen.body for seen in self.requests], ensure_ascii=False)

    def stop(self):
        self._stopping.set()
        self._server.shutdown()
        self._server.server_close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def answer_to(self, seen):
        self.requests.append(seen)
        self._stopping.wait(self.latency if seen.kind == "chat" else self.embedding_latency)
        script = self._scripts[seen.kind]
        answer = script.popleft() if script else self.otherwise(seen)
        answer = answer(seen) if callable(answer) else answer
        if answer is None and seen.kind == "chat":
            answer = usual_answer(seen, self.transcript)
        if answer == HANG:
            self._stopping.wait(120)
            raise ConnectionAbortedError
        if answer == MALFORMED:
            raise Refused(200, b'{"candidates": [{"conte')
        return [answer] if isinstance(answer, Call) else json.dumps(answer) if isinstance(answer, dict) else answer

    def respond(self, method, path, headers, body):
        """The JSON of a successful response. Raises Refused."""
        raise NotImplementedError


class _Server(ThreadingHTTPServer):
    request_queue_size = 64


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        try:
            super().handle()
        except ConnectionError:  # the client gave up, or was killed
            self.close_connection = True

    def do_POST(self):
        length = int(self.headers.get("Content-Length", 0))
        sent = self.rfile.read(length)
        if len(sent) < length:
            raise ConnectionAbortedError
        try:
            answer = self.server.stand_in.respond(self.command, self.path, self.headers, json.loads(sent or "{}"))
            status, body, headers = 200, answer, {}
        except Refused as refused:
            status, body, headers = refused.response
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", "Content-Length": len(content), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_POST

    def log_message(self, *_):
        pass
