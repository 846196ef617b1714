"""Scripted answers of a hosted reader: gemini.script(reading(act("done", 3), task(words="book the MOT"))).

The fields are those of understanding/hosted/shapes.py. A label is scripted as a plain dict of them.
"""

import json


def reading(*acts):
    return {"acts": list(acts)}


def act(name, *targets, **fields):
    return {"act": name, "targets": list(targets), **fields}


def task(**fields):
    return act("save", **{"type": "Task", **fields})


def note(**fields):
    return act("save", type="Note", **fields)


def by_message(acts):
    """For `server.otherwise`: reads each message in this table as its act, whenever and however often it comes."""

    def answer(seen):
        is_reading = "acts" in (seen.schema or {}).get("properties", {})
        found = acts.get(json.loads(seen.prompt)["message"]) if is_reading else None
        return reading(found) if found else None

    return answer
