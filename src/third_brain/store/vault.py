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


def notes_by_path(database: Database, source: str) -> dict[str, list[int]]:
    """The thoughts that the vault's files became. A name that was used again has several."""
    return dict(database.read("vault_notes", source=source))


def imported_as(database: Database, root: str, paths: Sequence[str]) -> dict[str, int]:
    """The thoughts that these files were imported as, before their folder was made the vault."""
    pages = (database.read("imported_from_vault", root=root, paths=page) for page in chunks(paths))
    return {path: seq_id for page in pages for path, seq_id in page.items()}


def unsaid(database: Database, texts: Mapping[str, str]) -> list[str]:
    """The paths of those that no thought says already."""
    said = database.read("already_said", texts=texts) if texts else []
    return [path for path in texts if path not in said]
