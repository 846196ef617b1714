import io
import json
import zipfile
from datetime import UTC

from tests.support.homes import WEDNESDAY
from third_brain.config import Config
from third_brain.exchange.importing.entries import READ_ERRORS, entries, why_unreadable
from third_brain.exchange.importing.recognising import reader_for
from third_brain.exchange.importing.record import Context, Record, Skip
from third_brain.store.trips import Zones

KEY = "sk-proj-4bC9dE2fG7hJ1kL5mN8pQ3rS6tU0vW"


def lines(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def in_order(brain):
    return sorted(brain.thoughts(), key=lambda thought: thought.seq_id)


def contents(brain):
    return [thought.content for thought in in_order(brain)]


def counts(summary):
    """(added, updated, unchanged, skipped)"""
    return tuple(summary.counts().values())


class Read:
    """What the formats find under a path, with no brain involved."""

    def __init__(self, path, **config):
        self.remarks, found = [], []
        context = Context(Config(**config), WEDNESDAY, self.remarks.append, Zones(WEDNESDAY.tzinfo))
        for entry in entries(path, UTC, path / "vault"):
            try:
                found.extend([entry] if isinstance(entry, Skip) else reader_for(entry)(entry, context))
            except READ_ERRORS as error:
                found.append(Skip(entry.name, why_unreadable(error)))
        self.records = [item for item in found if isinstance(item, Record)]
        self.contents = [record.content for record in self.records]
        self.skips = [f"{item.place}: {item.reason}" for item in found if isinstance(item, Skip)]
