"""How well messages are understood with no keys: python -m benchmarks understanding --data DIR"""

import json
import zlib
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from statistics import fmean

from tests.support.homes import WEDNESDAY, write_home
from third_brain import Brain

HERE = Path(__file__).parent
ROUTES = {"captured": "capture", "answered": "ask", "updated": "change", "unclear": "change", "rejected": "refused"}
REAL_TO_DOS = ("todo-task", "ms-complex-tasks")
TAUGHT_SO_FAR = (0, 1, 2, 4, 8, 12)


def run(bench):
    """Shares that are right, with no keys and no keywords.

    Dates go through `capture`, and a default counts as none. Routing goes through `say`, into one brain, each message
    in a chat of its own; `unclear` counts as a change. The held-out third of each public file was not looked at while
    the reader was built. Type and domain are scored on 300 model-written, model-labelled messages.

    Learning: an owner with an unusual habit sends messages and corrects those that are misread. After each number of
    messages, others of the same kind are scored. "Others unchanged" is the share of the 300 (for routes, of the public
    questions) that are still read as they were before any correction.
    """
    requests = _rows(bench.data / "routing.jsonl")
    labelled = [
        (text, *heading.split())
        for heading, texts in sections(HERE / "labelled_messages.txt").items()
        for text in texts
    ]
    with _brain(bench) as brain:
        dates = [(row, _date_of(brain, row) == row["date"]) for row in _rows(bench.data / "dates.jsonl")]
        filed = [(brain.capture(text), kind, domain) for text, kind, domain in labelled]
    with _brain(bench) as brain:
        routes = [(row, _read(brain, row["text"], "route") == row["route"]) for row in requests]
    questions = [row["text"] for row in requests if row["route"] == "ask"][::3]
    return {
        "type": fmean(thought.type == kind for thought, kind, _ in filed),
        "domain": fmean(thought.domain == domain for thought, _, domain in filed),
        "Home_filed_as_Work": fmean(thought.domain == "Work" for thought, _, domain in filed if domain == "Home"),
        "dates": _shares(dates),
        "routing": _shares(routes),
        "real_to-dos_kept": _shares([result for result in routes if result[0]["source"] in REAL_TO_DOS]),
        "learning": {
            habit: _curve(bench, *habit.split(), texts, questions if "route" in habit else [it[0] for it in labelled])
            for habit, texts in sections(HERE / "learning_messages.txt").items()
        },
    }


def _curve(bench, field, value, texts, others):
    taught, scored, curve = texts[::2], texts[1::2], {}
    with _brain(bench) as brain:
        before = [_read(brain, text, field) for text in others]
        for count in range(len(taught) + 1):
            if count in TAUGHT_SO_FAR:
                curve[f"after_{count}"] = fmean(_read(brain, text, field) == value for text in scored)
            if count < len(taught):
                _teach(brain, taught[count], field, value)
        unchanged = fmean(_read(brain, text, field) == was for text, was in zip(others, before, strict=True))
    return curve | {"others_unchanged": unchanged}


def _teach(brain, text, field, value):
    if field != "route":
        brain.update(brain.capture(text).seq_id, **{field: value})
    elif brain.say(text).kind != "captured":
        brain.say("save it")


def _read(brain, text, field):
    if field == "route":
        return ROUTES[brain.say(text, chat=f"chat {zlib.crc32(text.encode())}").kind]
    return getattr(brain.capture(text), field)


def _date_of(brain, row):
    thought = brain.capture(row["text"], at=datetime.fromisoformat(row["at"]))
    return thought.stated_date and thought.stated_date.isoformat()


def _shares(results):
    held_out = [is_right for row, is_right in results if zlib.crc32(row["text"].encode()) % 3 == 0]
    return {
        "all": fmean(is_right for _, is_right in results),
        "rows": len(results),
        "held_out": fmean(held_out),
        "held-out_rows": len(held_out),
    }


def sections(path):
    """The lines under each [heading] of a file."""
    _, *blocks = f"\n{path.read_text(encoding='utf-8')}".split("\n[")
    return {heading.rstrip("]"): list(filter(None, lines)) for heading, *lines in map(str.splitlines, blocks)}


def _rows(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


@contextmanager
def _brain(bench):
    with bench.scratch_database() as url:
        home = write_home(bench.work / "homes" / url.rpartition("/")[2], {"domains": {}}, DATABASE_URL=url)
        with Brain.open(home, clock=lambda: WEDNESDAY) as brain:
            yield brain
