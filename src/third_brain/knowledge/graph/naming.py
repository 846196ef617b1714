"""The owner's say over the graph: aliases, and what kind of thing a name is."""

from collections.abc import Callable
from functools import partial

from third_brain.core import Core
from third_brain.editing import values
from third_brain.errors import InvalidInput
from third_brain.knowledge import gists
from third_brain.knowledge.budget import Budget
from third_brain.knowledge.graph import entities
from third_brain.knowledge.reading import names
from third_brain.knowledge.views import EntityKind
from third_brain.store import graph
from third_brain.store.database import Call


def set_alias(core: Core, alias: str, name: str) -> None:
    """Aliases always point straight at a name: those of the alias follow it, and a reversed one replaces the old."""
    alias, name = _checked(alias), _checked(name)
    term, existing = names.term(alias), {row["term"]: row for row in graph.decisions(core.database)[0]}
    if onward := existing.get(names.term(name)):
        if names.term(onward["name"]) == term:
            graph.remove_alias(core.database, onward["term"])
            del existing[onward["term"]]
        elif names.term(name) != term:
            name = onward["name"]
    followers = [row for row in existing.values() if names.term(row["name"]) == term and row["term"] != term]
    calls = [graph.put_alias(row["term"], row["alias"], name) for row in followers]
    core.database.commit([*calls, graph.put_alias(term, alias, name)])
    _apply(core)


def remove_alias(core: Core, alias: str) -> None:
    if not graph.remove_alias(core.database, names.term(alias)):
        raise InvalidInput(f"{alias!r} is not an alias. `third-brain aliases` lists them.")
    _apply(core)


def set_kind(core: Core, name: str, kind: str | None) -> Callable[[], None]:
    """Returns the way to take it back."""
    term = names.term(_checked(name))
    known, given = graph.called(core.database, [term]), graph.decisions(core.database)[1]
    key, chosen = known[0]["key"] if known else term, kind and values.choice("kind", kind, EntityKind)
    _commit(core, graph.put_kind(key, chosen or None))
    return partial(_commit, core, graph.put_kind(key, given[key]) if key in given else graph.remove_kind(key))


def _commit(core: Core, call: Call) -> None:
    core.database.commit([call])
    _apply(core)


def _apply(core: Core) -> None:
    gists.read_changed(core)
    entities.refresh(core, Budget.none())


def _checked(name: str) -> str:
    tidy = " ".join(name.split())
    if not names.term(tidy) or len(tidy) > names.LONGEST_NAME:
        raise InvalidInput(f"A name needs a letter or digit, and at most {names.LONGEST_NAME} characters.")
    return tidy
