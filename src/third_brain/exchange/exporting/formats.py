"""The export formats by name, and writing one to a file or a stream."""

import io
from enum import StrEnum
from pathlib import Path
from typing import BinaryIO

from third_brain.core import Core
from third_brain.errors import InvalidInput
from third_brain.store import thoughts
from third_brain.thought import EVERYTHING, Filter

DEFAULT_BUDGET = 20_000  # characters
_OTHER_PROGRAMS = (".json", ".xlsx", ".xls", ".ods", ".docx", ".pdf", ".html", ".zip")


class Format(StrEnum):
    JSONL = "jsonl"
    CSV = "csv"
    MARKDOWN = "markdown"
    CONTEXT = "context"
    ICS = "ics"
    MERMAID = "mermaid"
    GRAPHML = "graphml"
    NEO4J = "neo4j"

    @classmethod
    def for_file(cls, path: Path | None) -> "Format":
        by_suffix = {
            ".csv": cls.CSV,
            ".md": cls.MARKDOWN,
            ".ics": cls.ICS,
            ".mmd": cls.MERMAID,
            ".graphml": cls.GRAPHML,
        }
        suffix = path.suffix.lower() if path else ""
        if suffix in _OTHER_PROGRAMS:
            raise InvalidInput(
                f"No format is saved as {suffix}. End the name in .jsonl, .csv or .md, or give --format."
            )
        return by_suffix.get(suffix, cls.JSONL)

    @property
    def is_graph(self) -> bool:
        return self in (Format.MERMAID, Format.GRAPHML, Format.NEO4J)


def write(core: Core, format: Format, out: BinaryIO, where: Filter, budget: int, facts: str) -> None:
    """Text is UTF-8. `budget` and `facts` are for the context file."""
    if format == Format.ICS:
        from third_brain.exchange.calendar import write_calendar

        write_calendar(thoughts.stream(core.database, where), core.zones(), out)
    elif format.is_graph:
        _write_graph(core, format, out, where)
    else:
        text = io.TextIOWrapper(out, "utf-8", newline="")
        try:
            _write_text(core, format, text, where, budget, facts)
        finally:
            text.detach()  # flushes, and leaves `out` open


def write_neo4j(core: Core, nodes: Path, relationships: Path, where: Filter) -> None:
    from third_brain.exchange.exporting import graph

    _check_whole(where)
    graph.write_neo4j(core.database, nodes, relationships)


def _write_graph(core: Core, format: Format, out: BinaryIO, where: Filter) -> None:
    from third_brain.exchange.exporting import graph

    if format == Format.NEO4J:
        raise InvalidInput("Neo4j takes two files. Name a folder for them with --output.")
    _check_whole(where)
    (graph.write_mermaid if format == Format.MERMAID else graph.write_graphml)(core.database, out)


def _check_whole(where: Filter) -> None:
    if where != EVERYTHING:
        raise InvalidInput("A graph is exported whole. Leave out --status, --domain and --type.")


def _write_text(core: Core, format: Format, out: io.TextIOWrapper, where: Filter, budget: int, facts: str) -> None:
    from third_brain.exchange.exporting import context, markdown, rows

    if format == Format.CONTEXT:
        if where.statuses or where.types:
            raise InvalidInput("The context file can be narrowed only by --domain.")
        out.write(context.context_file(core, budget, where.domains, facts))
    elif format == Format.MARKDOWN:
        markdown.write_markdown(thoughts.stream(core.database, where), core.settings.zone, out)
    else:
        (rows.write_csv if format == Format.CSV else rows.write_jsonl)(thoughts.stream(core.database, where), out)
