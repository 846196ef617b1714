"""The data sets that search is measured on."""

import gzip
import json
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple


class Chat(NamedTuple):
    name: str
    path: Path  # of its notes
    notes: list[dict]
    questions: list[dict]


class Everyday(NamedTuple):
    text: str
    answers: list[str]  # the questions that it answers
    only_names: list[str]  # questions about someone in it, which nothing answers


def rows(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def chats(data):
    paths = sorted(data.glob("recall/*.notes.jsonl"))
    named = ((path.name.removesuffix(".notes.jsonl"), path) for path in paths)
    return [Chat(name, path, rows(path), rows(path.with_name(f"{name}.questions.jsonl"))) for name, path in named]


def scale_notes(data, size):
    """The first texts of the scale set, which repeats if need be, with labels for filters to pick out."""
    for number, row in enumerate(islice(cycle(rows(data / "scale.jsonl.gz")), size)):
        yield {
            "source_id": f"scale-{number}",
            "content": row["content"],
            "status": "Done" if number % 10 == 0 else "Review" if number % 500 == 1 else "New",
            "domain": "Work" if number % 30 == 3 else "Home",
        }


def requests(data, route, count):
    """Different texts of one route, taken evenly from the routing set."""
    return evenly([row["text"] for row in rows(data / "routing.jsonl") if row["route"] == route], count)


def evenly(texts, count):
    different = list(dict.fromkeys(texts))
    return different[:: max(len(different) // count, 1)][:count]


def everyday(kind):
    """Our own model-labelled brains, of the `tuning` or the `blind` kind. See everyday/README.md."""
    for path in sorted(Path(__file__).with_name("everyday").glob(f"{kind}-*.txt")):
        lines = [[part.strip() for part in line.split("|")] for line in path.read_text("utf-8").splitlines()]
        thoughts = [
            Everyday(text, [it for it in asked if it[0] != "!"], [it[1:] for it in asked if it[0] == "!"])
            for text, *asked in lines
            if text
        ]
        yield thoughts, [asked for text, asked, *_ in lines if not text]
