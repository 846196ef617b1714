"""Sixty thoughts about family, errands and work, and ways to look at what a dream made of them."""

from datetime import timedelta
from pathlib import Path

from tests.support.seeding import seed
from third_brain.capture.draft import Draft

LIFE = [line.split("\t") for line in (Path(__file__).parent / "a_life.tsv").read_text().splitlines()]


def live(brain):
    batch = brain.core.batch("test", brain.core.now() - timedelta(1))
    brain.core.saver.stage(batch, [Draft(text=text, type=type, domain=domain) for domain, type, text in LIFE])
    brain.core.database.commit(batch.calls)
    return brain


def notes(brain, *texts, **labels):
    return [thought.seq_id for thought in seed(brain, *texts, type="Note", **labels)]


def number(words):
    [found] = [place for place, (_, _, text) in enumerate(LIFE, 1) if words in text]
    return found


def members(brain, area_id):
    return {thought.seq_id for thought in brain.knowledge.area_thoughts(area_id, 1000)}


def area_of(brain, seq_id):
    holding = [area for area in brain.knowledge.areas(with_ignored=True) if seq_id in members(brain, area.id)]
    return holding[-1] if holding else None


def files(brain):
    folder = brain.knowledge.vault_folder
    return {str(path.relative_to(folder)): path.read_text() for path in folder.rglob("*.md")}


def stamps(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*") if path.is_file()}
