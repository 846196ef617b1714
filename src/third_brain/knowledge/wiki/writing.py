"""Bringing the articles up to date."""

import re
from datetime import datetime, tzinfo

from pydantic import BaseModel

from third_brain.knowledge.budget import Budget
from third_brain.knowledge.reading import prose
from third_brain.knowledge.views import AREA, Statement
from third_brain.knowledge.wiki import quoting
from third_brain.knowledge.wiki.quoting import Material, Source
from third_brain.masking import mask_secrets
from third_brain.store import articles, thoughts
from third_brain.store.database import Database
from third_brain.store.dreams import Row
from third_brain.text import excerpt

_SMALLEST_MAJOR_ENTITY = 3
_MOST_ENTITY_ARTICLES = 500
_LONGEST_SECTION = 25
_SHOWN_TO_MODEL = 40
_LONGEST_SHOWN = 600
_SOURCES_REMEMBERED = 5000
_CITATION = re.compile(r"#(\d{1,18})\b")
_BRACKETED_CITATIONS = re.compile(r" ?[(\[]#\d+(?:,? ?#\d+)*[)\]]")


class _Point(BaseModel):
    text: str
    cites: list[int]


class _Points(BaseModel):
    points: list[_Point]


def write_changed(database: Database, budget: Budget, now: datetime) -> int:
    """Requests go first to articles that a question found wanting, then to changed ones, then to any still quoted."""
    subjects = articles.subjects(database, _SMALLEST_MAJOR_ENTITY, _MOST_ENTITY_ARTICLES)
    database.commit([articles.keep(subject["key"] for subject in subjects)])
    known: dict[int, Source] = {}
    written = 0
    for subject in sorted(subjects, key=lambda it: (it["is_fresh"], not it["is_marked"])):
        if not subject["is_fresh"] or (budget.left and not subject["is_model_tried"]):
            written += _write(database, budget, subject, _gather(database, subject, known), now)
    return written


def _write(database: Database, budget: Budget, subject: Row, material: Material, now: datetime) -> bool:
    zone = now.tzinfo
    assert zone is not None
    composed = _compose(budget, subject, material, zone)
    if composed is None and subject["is_fresh"]:
        return False
    sections = quoting.sections(material, composed or quoting.key_points(material, zone), zone)
    writer = "quoted" if composed is None else "model" if composed else "model failed"
    database.commit([articles.put(subject["key"], sections, material.sources, subject["checksum"], writer, now)])
    return True


def _gather(database: Database, subject: Row, known: dict[int, Source]) -> Material:
    numbers = articles.material(database, subject["key"], _LONGEST_SECTION)
    wanted = {row["seq_id"] for row in numbers["central"]}
    wanted.update(*(numbers[part] for part in ("decisions", "tasks", "latest", "asked")))
    if len(known) > _SOURCES_REMEMBERED:
        known.clear()
    known |= {it.seq_id: Source(it, prose.read(it)) for it in thoughts.get(database, wanted - known.keys())}
    name = None if subject["kind"] == AREA else subject["title"]
    return Material(name, numbers, {seq_id: known[seq_id] for seq_id in wanted & known.keys()})


def _compose(budget: Budget, subject: Row, material: Material, zone: tzinfo) -> list[Statement] | None:
    """The model's key points that cite only thoughts it was shown; None without an answer."""
    if not budget.left:
        return None
    offered = (
        *material.of("asked"),
        *material.of("latest"),
        *material.central()[:_SHOWN_TO_MODEL],
        *material.of("tasks"),
    )
    shown = {
        thought.seq_id: {
            "id": thought.seq_id,
            "saved": f"{thought.created_at.astimezone(zone):%Y-%m-%d}",
            "type": thought.type,
            "status": thought.status,
            "text": excerpt(mask_secrets(thought.content), _LONGEST_SHOWN),  # A key cut short would not be recognised.
            "was_asked_for": thought.seq_id in material.numbers["asked"],
        }
        for thought in (source.thought for source in offered)
    }
    answer = budget.ask(_Points, "article", {"subject": subject["title"], "thoughts": list(shown.values())})
    if answer is None:
        return None
    statements = []
    for point in answer.points[:_LONGEST_SECTION]:
        cited = tuple(dict.fromkeys([*point.cites, *map(int, _CITATION.findall(point.text))]))
        text = excerpt(_BRACKETED_CITATIONS.sub("", point.text), _LONGEST_SHOWN)
        if text and cited and all(seq_id in shown for seq_id in cited):
            statements.append(Statement(text, cited))
    return statements
