"""Entities, their aliases, and the subjects (entities and areas) that share thoughts."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from third_brain.store import thoughts
from third_brain.store.database import Call, Database
from third_brain.store.dreams import Row, pages
from third_brain.thought import Thought


def unsettled(database: Database) -> Iterator[Row]:
    """A tally of the evidence for each term whose thoughts have changed."""
    for rows in pages(database, "name_tallies", key="term", after="", limit=200):
        yield from rows


def known_terms(database: Database, named: Iterable[str]) -> list[Row]:
    return list(database.read("known_terms", named=sorted(named)))


def settle(verdicts: Sequence[object], tallies: Sequence[Row]) -> Call:
    return Call("settle_terms", verdicts=verdicts, turns={it["term"]: it["turns"] for it in tallies})


def definitions(database: Database) -> dict[str, list[object]]:
    """Each entity's name, kind and terms."""
    return dict(database.read("entity_definitions"))


def put_guesses(kinds: Mapping[str, str | None]) -> Call:
    return Call("put_kind_guesses", kinds=kinds)


def put_entity(key: str, name: str, kind: str, terms: Sequence[str], phrases: Mapping[str, Sequence[str]]) -> Call:
    """`phrases` are linked in any letter case; each comes with the words that a thought holding it must have."""
    return Call("put_entity", key=key, name=name, kind=kind, terms=terms, phrases=phrases)


def keep_entities(keys: Iterable[str]) -> Call:
    return Call("keep_entities", keys=list(keys))


def entities(database: Database, kind: str | None, limit: int | None) -> list[Row]:
    return list(database.read("list_entities", kind=kind, limit=limit))


def called(database: Database, terms: Sequence[str]) -> list[Row]:
    """The entities known by any of these terms, smallest first."""
    return list(database.read("entities_called", terms=terms))


def decisions(database: Database) -> tuple[list[Row], dict[str, str | None]]:
    """The owner's aliases, and the kinds they gave to terms."""
    decided = database.read("naming_decisions")
    return decided["aliases"], decided["kinds"]


def put_alias(term: str, alias: str, name: str) -> Call:
    return Call("put_alias", term=term, alias=alias, name=name)


def remove_alias(database: Database, term: str) -> bool:
    return bool(database.write("remove_alias", term=term))


def put_kind(term: str, kind: str | None) -> Call:
    return Call("put_entity_kind", term=term, kind=kind)


def remove_kind(term: str) -> Call:
    return Call("remove_entity_kind", term=term)


def subject(database: Database, key: str) -> Row | None:
    row: Row | None = database.read("get_subject", key=key)
    return row


def newest(database: Database, key: str, limit: int) -> list[Thought]:
    return [thoughts.from_row(row) for row in database.read("newest_of_subject", key=key, limit=limit)]


def related(database: Database, key: str, limit: int) -> list[Row]:
    return list(database.read("related_subjects", key=key, limit=limit))


def shared(database: Database, keys: Sequence[str]) -> list[tuple[str, str, int]]:
    return [tuple(pair) for pair in database.read("shared_thoughts", keys=keys)]


def subjects_of(database: Database, seq_ids: Sequence[int]) -> list[Row]:
    """Those that hold the most of these thoughts come first."""
    return list(database.read("subjects_of_thoughts", seq_ids=seq_ids))


def examples(database: Database, terms: Sequence[str]) -> dict[str, str]:
    """For each term, the title of a thought that mentions it."""
    return dict(database.read("name_examples", terms=terms))
