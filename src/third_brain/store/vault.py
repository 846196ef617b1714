"""What the vault's pages are made from, and the thoughts that its files became."""

from collections.abc import Iterator, Mapping, Sequence

from third_brain.store.database import Database
from third_brain.store.dreams import Row, chunks

_CHECKSUMS_A_PAGE = 20_000


def checksums(database: Database, links: Mapping[str, int]) -> Iterator[Row]:
    """Pages of {thoughts: [[number, seconds since 1970, checksum]], subjects: {key: sum of its thoughts'}}."""
    after = 0
    while (page := database.read("page_checksums", links=links, after=after, limit=_CHECKSUMS_A_PAGE))["thoughts"]:
        after = page["thoughts"][-1][0]
        yield page


def addresses(database: Database, seq_ids: Sequence[int]) -> Iterator[Row]:
    for page in chunks(seq_ids):
        yield from database.read("page_addresses", seq_ids=page)


def links(database: Database, seq_ids: Sequence[int]) -> dict[int, Row]:
    return {row["seq_id"]: row for row in database.read("page_links", seq_ids=seq_ids)}


def thoughts_of_files(
    database: Database, source: str, root: str, texts: Mapping[str, str], earlier: Mapping[str, str | None]
) -> dict[str, int | None]:
    """By path, the thought that a file became under its `earlier` path or by an import.

    None when only another thought says the same. A file that is new to the brain is left out.
    """
    files = [{"path": path, "text": text, "earlier": earlier[path]} for path, text in texts.items()]
    return dict(database.read("thoughts_of_files", source=source, root=root, files=files)) if files else {}
