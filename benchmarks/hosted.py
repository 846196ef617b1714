"""Requests and waiting with hosted models, against stand-ins of a fixed delay: python -m benchmarks.hosted"""

import json
import statistics
import tempfile
import time
from functools import partial
from pathlib import Path

from tests.support.gemini import Gemini
from tests.support.homes import run_command, write_home
from tests.support.openai_server import OpenAIServer
from tests.support.readings import act, reading, task
from third_brain import Brain
from third_brain.store import thoughts
from third_brain.thought import Thought

MODEL_SECONDS = 0.8
EMBEDDING_SECONDS = 0.2
THINGS = ("kettle", "ladder", "bicycle", "printer", "gate", "boiler", "piano")
# Each with its reading, if it needs a reader.
MESSAGES = {
    "capture": ("Get the {thing} repaired by Friday", lambda *_: task(date="by Friday")),
    "lookup": ("What did I say about the {thing}?", lambda thing, _: act("ask", subject=thing)),
    "change_by_description": (
        "The {thing} can wait until Monday",
        lambda _, number: act("move", number, date="Monday"),
    ),
    "change_by_id": ("#{number} done", None),
    "greeting": ("hello", None),
}


def run():
    """For each kind of message, the median seconds and the most requests that one took."""
    with tempfile.TemporaryDirectory() as folder, Gemini() as gemini, OpenAIServer() as openrouter:
        home = write_home(Path(folder, "home"), **gemini.variables, **openrouter.variables)
        try:
            with Brain.open(home) as brain:
                return _measure(brain, gemini, openrouter)
        finally:
            run_command(home, "db", "stop")


def _measure(brain, gemini, openrouter):
    brain.say("Warm up the connections")
    gemini.script(reading(act("ask", subject="connections")))
    brain.say("What did I say about connections?")
    gemini.latency, openrouter.embedding_latency = MODEL_SECONDS, EMBEDDING_SECONDS

    def cost(handle, text):
        chats, embeddings, started = len(gemini.chats), len(openrouter.embeddings), time.perf_counter()
        handle(text)
        return time.perf_counter() - started, len(gemini.chats) - chats, len(openrouter.embeddings) - embeddings

    def summary(handle, template, read_as=None):
        costs = []
        for number, thing in enumerate(THINGS, 2):
            if read_as:
                gemini.script(reading(read_as(thing, number)))
            costs.append(cost(handle, template.format(thing=thing, number=number)))
        seconds, chats, embeddings = zip(*costs, strict=True)
        median = round(statistics.median(seconds), 3)
        return {"seconds": median, "model_requests": max(chats), "embedding_requests": max(embeddings)}

    results = {kind: summary(brain.say, *message) for kind, message in MESSAGES.items()}
    results["plain_design_capture"] = summary(partial(_capture_plainly, brain.core), MESSAGES["capture"][0])
    results["capture_speedup"] = round(results["plain_design_capture"]["seconds"] / results["capture"]["seconds"], 2)
    return results


def _capture_plainly(core, text):
    """The usual design, on the same clients: route, bounce, label and embed, one after another, then insert."""
    for step in ("Route the message.", "Is it concrete enough?", "Give its type, domain, topics and date."):
        core.models.language.write(step, text)
    core.index.embeddings.many([text])
    [number], now = thoughts.reserve_numbers(core.database, 1), core.now()
    core.database.commit([thoughts.insert([Thought(seq_id=number, content=text, created_at=now, updated_at=now)])])


if __name__ == "__main__":
    print(json.dumps(run(), indent=2))
