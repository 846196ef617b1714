"""Measures the hosted column with no account, through a server whose answers a capable model writes in batches.

    python -m benchmarks.relay FOLDER [SCENE-FILE...]

Plays the scenes, by default those that CI replays, against the answers in scenes/answers/. Each scene's first request
that has none is listed in FOLDER/requests-N.md. Have a model that sees nothing but one such file write the answers
beside it, and run again, which moves them to scenes/answers/, until none is missing.

An answer's id is its scene, step and turn, such as check/04:7:say:1, so it outlasts an edit to a prompt.
"""

import json
import sys
import threading
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

from benchmarks import play_scenes
from third_brain.understanding.hosted.reader import without_model

SCENES = Path(__file__).parent / "scenes"
ANSWERS = SCENES / "answers"
REPLAYED = (*sorted(SCENES.glob("check/*.json")), *sorted(SCENES.glob("phrases/must-work*.json")))
IN_A_FILE = 60
PREFACE = """Each request below is a separate call to a language model. Answer it as that model, from the request alone.
Write one JSON line for each to a new file {name} beside this one: {{"id": ..., "content": text or a JSON value}}
or {{"id": ..., "tool_calls": [{{"name": ..., "arguments": {{...}}}}]}}. Parts that requests share are printed once.
"""


class Relay:
    def __init__(self, answers):
        self.missing = {}  # requests by id
        self._answers = answers
        self._scene, self._step, self._turn = "", "", 0
        self._stalled, self._fell_back = set(), set()

    def results(self, files):
        """As play_scenes.results. A scene that the trained reader had to take over is a miss."""
        with HTTPServer(("127.0.0.1", 0), _Handler) as server:
            server.relay = self
            threading.Thread(target=server.serve_forever, daemon=True).start()
            config = {
                "model_server": {"base_url": f"http://127.0.0.1:{server.server_port}/v1"},
                "llm_models": {"rag": "relay", "classification": "relay"},
            }
            try:
                rows = list(play_scenes.results(files, config, self._say))
            finally:
                server.shutdown()
        for row in rows:
            if row["id"] in self._fell_back:
                row["verdict"] = "harmful" if row["verdict"] == "harmful" else "wrong"
                row["why"].append("fell back to the trained reader")
        return rows

    def answer_to(self, request):
        self._turn += 1
        name = f"{self._scene}:{self._step}:{self._turn}"
        if name not in self._answers and self._scene not in self._stalled:
            self._stalled.add(self._scene)  # its later requests depend on this answer
            self.missing[name] = request
        return self._answers.get(name)

    def _say(self, brain, scene_id, step, text, at):
        self._scene, self._step, self._turn = scene_id, step, 0
        reply = brain.say(text, at=at)
        if without_model("") in reply.text:
            self._fell_back.add(scene_id)
        return reply


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_POST(self):
        answer = self.server.relay.answer_to(json.loads(self.rfile.read(int(self.headers["content-length"]))))
        body = json.dumps(completion(answer) if answer else {"error": {"message": "not answered yet"}}).encode()
        self.send_response(200 if answer else 400)
        self.send_header("content-type", "application/json")
        self.send_header("content-length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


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


def recorded(files):
    lines = (line for file in sorted(files) for line in file.read_text().split("\n") if line.strip())
    return {answer["id"]: answer for answer in map(json.loads, lines)}


def take_in(folder, kept):
    """All answers, after moving the new ones in `folder` to `kept`, which has one file for each file of scenes."""
    new, by_file = list(folder.glob("answers*.jsonl")), defaultdict(list)
    answers = recorded(kept.glob("*.jsonl")) | recorded(new)
    for name in sorted(answers):
        by_file[name.partition(":")[0].replace("/", "-")].append(answers[name])
    for stem, rows in by_file.items():
        kept.mkdir(exist_ok=True)
        write_lines(kept / f"{stem}.jsonl", rows)
    for file in new:
        file.unlink()
    return answers


def write_lines(file, rows):
    file.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows))


def write_requests(folder, missing):
    for old in folder.glob("requests-*.md"):
        old.unlink()
    requests, count = list(missing.items()), -(-len(missing) // IN_A_FILE)
    for n in range(1, count + 1):
        (folder / f"requests-{n}.md").write_text(as_text(requests[n - 1 :: count], f"answers-{n}.jsonl"))


def as_text(requests, answers_name):
    lines, printed = [PREFACE.format(name=answers_name)], {}
    for name, request in requests:
        lines.append(f"## request {name}")
        parts = [(key, json.dumps(request[key])) for key in ("response_format", "tools") if key in request]
        parts += [(it["role"], it.get("content") or json.dumps(it.get("tool_calls"))) for it in request["messages"]]
        for role, text in parts:
            is_new, part = text not in printed, printed.setdefault(text, len(printed) + 1)
            lines.append(f"[{role}: part {part}]\n{text}" if is_new else f"[{role}: part {part}, as above]")
    return "\n".join(lines) + "\n"


def main(folder, *files, kept=ANSWERS):
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    relay = Relay(take_in(folder, kept))
    rows = relay.results(files or REPLAYED)
    write_lines(folder / "results.jsonl", rows)
    write_requests(folder, relay.missing)
    if relay.missing:
        print(f"{len(relay.missing)} requests are unanswered, in {folder}/requests-N.md")
    else:
        for group in sorted({row["id"].partition("/")[0] for row in rows}):
            print(group, play_scenes.summary([row for row in rows if row["id"].startswith(f"{group}/")]))
    return bool(relay.missing)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
