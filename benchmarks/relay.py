"""Measures the hosted column with no account, through a server whose answers a capable model writes in batches.

    python -m benchmarks.relay FOLDER SCENE-FILE...

Plays the scenes against this server. Each request that FOLDER/answers*.jsonl doesn't hold yet is refused, and listed in
FOLDER/requests.md. Have a model that sees nothing but that file add the answers, and run again until none is missing.
"""

import hashlib
import json
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from benchmarks import play_scenes

PREFACE = """Each request below is a separate call to a language model. Answer it as that model, from the request alone.
Write one JSON line for each to a new file answers-N.jsonl beside this one: {"id": ..., "content": text or a JSON value}
or {"id": ..., "tool_calls": [{"name": ..., "arguments": {...}}]}. Parts that requests share are printed once.
"""


def digest(value):
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:8]


def completion(answer):
    content = answer.get("content")
    message = {"role": "assistant", "content": content if isinstance(content, str | None) else json.dumps(content)}
    if calls := answer.get("tool_calls"):
        message["tool_calls"] = [
            {
                "id": f"call_{n}",
                "type": "function",
                "function": {"name": it["name"], "arguments": json.dumps(it["arguments"])},
            }
            for n, it in enumerate(calls)
        ]
    choice = {"index": 0, "message": message, "finish_reason": "tool_calls" if calls else "stop"}
    return {"id": "relay", "object": "chat.completion", "created": 0, "model": "relay", "choices": [choice]}


def serve(answers, missing):
    class Handler(BaseHTTPRequestHandler):
        def log_message(self, *_):
            pass

        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["content-length"])))
            answer = answers.get(digest(request))
            if answer is None:
                missing[digest(request)] = request
            body = json.dumps(completion(answer) if answer else {"error": {"message": "not answered yet"}}).encode()
            self.send_response(200 if answer else 400)
            self.send_header("content-type", "application/json")
            self.send_header("content-length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_address[1]}/v1"


def as_text(missing):
    lines, printed = [PREFACE], set()
    for name, request in missing.items():
        lines.append(f"## request {name}")
        parts = [(key, json.dumps(request[key])) for key in ("response_format", "tools") if key in request]
        parts += [(it["role"], it.get("content") or json.dumps(it.get("tool_calls"))) for it in request["messages"]]
        for role, text in parts:
            part = digest(text)
            lines.append(f"[{role}: part {part}, as above]" if part in printed else f"[{role}: part {part}]\n{text}")
            printed.add(part)
    return "\n".join(lines) + "\n"


def main(folder, *files):
    folder, missing = Path(folder), {}
    folder.mkdir(parents=True, exist_ok=True)
    lines = [line for file in sorted(folder.glob("answers*.jsonl")) for line in file.read_text().splitlines() if line]
    url = serve({answer["id"]: answer for answer in map(json.loads, lines)}, missing)
    config = {"model_server": {"base_url": url}, "llm_models": {"rag": "relay", "classification": "relay"}}
    rows = list(play_scenes.results(files, config))
    (folder / "results.jsonl").write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows))
    (folder / "requests.md").write_text(as_text(missing))
    print(f"{len(missing)} requests are unanswered" if missing else play_scenes.summary(rows))
    return bool(missing)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
