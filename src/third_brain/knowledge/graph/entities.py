"""Settling which terms are entities, from the evidence in all thoughts and the owner's decisions."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from third_brain.core import Core
from third_brain.knowledge.budget import Budget
from third_brain.knowledge.graph import kinds
from third_brain.knowledge.reading import lexicon, names
from third_brain.knowledge.views import EntityKind
from third_brain.store import dreams, graph
from third_brain.store.database import Call, Database
from third_brain.store.dreams import Row

_SMALLEST_TOPIC = 3
_LEAST_SHARE_AS_NAME = 0.55  # of the thoughts that hold the word; below it, "Table" is just a word
_ENTITIES_A_COMMIT = 50


@dataclass(frozen=True)
class _Verdict:
    term: str
    spelling: str | None  # None once no thought mentions it
    kind: str | None
    is_name: bool  # or else only a topic


@dataclass
class _Found:
    name: str
    kind: str
    terms: list[str] = field(default_factory=list)
    phrases: list[str] = field(default_factory=list)  # the terms that count in lower case too


def refresh(core: Core, budget: Budget) -> None:
    """Only the terms of changed thoughts are weighed again, and only their entities are linked again."""
    database = core.database
    aliases, given_kinds = graph.decisions(database)
    named = {*given_kinds, *(it["term"] for it in aliases), *(names.term(it["name"]) for it in aliases)}
    tallies = list(graph.unsettled(database))
    fresh = _judge(core, budget, tallies)
    verdicts = {row["term"]: _Verdict(**row) for row in graph.known_terms(database, named)} | fresh
    spellings = {term: it.spelling for term, it in verdicts.items() if it.spelling}

    found = {term: _entity(term, spellings[term], it.kind, it.is_name) for term, it in verdicts.items() if it.kind}
    _join_first_names(found, keep={*given_kinds, *(alias["term"] for alias in aliases)})
    _apply_aliases(found, aliases, spellings)
    _apply_kinds(found, given_kinds, spellings)

    # What the owner named may be a phrase that no tally follows, so it is always looked for again.
    _link(database, found, changed_terms=named | fresh.keys())
    for page in dreams.chunks(tallies):
        database.commit([graph.settle([fresh[it["term"]] for it in page], page)])


def _judge(core: Core, budget: Budget, tallies: Sequence[Row]) -> dict[str, _Verdict]:
    kinds_of_names = kinds.of(core, budget, [tally for tally in tallies if tally["thoughts"] and _is_name(tally)])
    verdicts = {}
    for tally in tallies:
        term, kind = tally["term"], kinds_of_names.get(tally["term"])
        if not kind and tally["thoughts"] and tally["cues"].get(EntityKind.TOPIC, 0) >= _SMALLEST_TOPIC:
            kind = names.known_kind(term) or EntityKind.TOPIC
        verdicts[term] = _Verdict(term, tally["spelling"], kind, is_name=term in kinds_of_names)
    return verdicts


def _entity(term: str, spelling: str, kind: str, is_name: bool) -> _Found:
    if not is_name:
        return _Found(spelling, kind, [term])
    is_plain = " " not in term and term not in lexicon.ALSO_ORDINARY
    return _Found(lexicon.TECHNOLOGIES.get(term) or spelling, kind, [term], [term] if is_plain else [])


def _link(database: Database, found: Mapping[str, _Found], changed_terms: set[str]) -> None:
    stored = graph.definitions(database)
    changed = [
        key
        for key, it in sorted(found.items())
        if stored.get(key) != [it.name, it.kind, sorted(set(it.terms))] or changed_terms.intersection(it.terms)
    ]
    for keys in dreams.chunks(changed, _ENTITIES_A_COMMIT):
        database.commit([_put(key, found[key]) for key in keys])
    if changed or stored.keys() != found.keys():
        database.commit([graph.keep_entities(found)])


def _is_name(tally: Row) -> bool:
    term, cues = tally["term"], tally["cues"]
    if term in lexicon.GIVEN_NAMES and term not in lexicon.ALSO_ORDINARY:
        return True
    if cues.keys() <= {names.OPENING, EntityKind.TOPIC} or term in lexicon.EMPTY_WORDS - {"go", "will"}:
        return False
    if lexicon.NOT_NAMES & {term, term.removesuffix("s"), term.rpartition(" ")[2]}:
        return False
    if names.known_kind(term):
        return True
    is_cued = bool(cues.keys() & {EntityKind.PERSON, EntityKind.PLACE, EntityKind.PROJECT})
    as_name = sum(count for cue, count in cues.items() if cue not in (names.OPENING, EntityKind.TOPIC))
    is_mostly_a_name = as_name >= _LEAST_SHARE_AS_NAME * (tally["holders"] - cues.get(names.OPENING, 0))
    return bool(is_mostly_a_name and (is_cued or as_name > 1 or tally["thoughts"] == tally["holders"] > 1))


def _join_first_names(found: dict[str, _Found], keep: set[str]) -> None:
    """A plain "Dana" is Dana Reyes as long as no other Dana is known."""
    full_names = defaultdict(list)
    for term, entity in found.items():
        if entity.kind == EntityKind.PERSON and " " in term:
            full_names[term.partition(" ")[0]].append(term)
    for first, terms in full_names.items():
        if len(terms) == 1 and first not in keep and first not in lexicon.TITLES:
            alone = found.get(first)
            if alone is None and first not in lexicon.ALSO_ORDINARY:
                found[terms[0]].terms.append(first)
            elif alone and alone.kind == EntityKind.PERSON:
                _absorb(found[terms[0]], found.pop(first))


def _apply_aliases(found: dict[str, _Found], aliases: Iterable[Row], spellings: Mapping[str, str]) -> None:
    for alias in aliases:
        term, target = alias["term"], names.term(alias["name"])
        absorbed = found.pop(term, None) if term != target else None
        kind = names.known_kind(target) or (absorbed.kind if absorbed else EntityKind.TOPIC)
        entity = _holder(found, target) or found.setdefault(target, _as_told(target, alias["name"], kind))
        if term == target or target not in spellings:
            entity.name = alias["name"]
        _absorb(entity, absorbed or _as_told(term, alias["alias"], kind))


def _apply_kinds(found: dict[str, _Found], given: Mapping[str, str | None], spellings: Mapping[str, str]) -> None:
    for term, kind in given.items():
        if kind is None:
            found.pop(term, None)
        elif entity := _holder(found, term):
            entity.kind = kind
        else:
            found[term] = _as_told(term, spellings.get(term, term.title()), kind)


def _holder(found: Mapping[str, _Found], term: str) -> _Found | None:
    return found.get(term) or next((entity for entity in found.values() if term in entity.terms), None)


def _as_told(term: str, name: str, kind: str) -> _Found:
    return _Found(name, kind, [term], [] if term in lexicon.ALSO_ORDINARY else [term])


def _absorb(entity: _Found, other: _Found) -> None:
    entity.terms += other.terms
    entity.phrases += other.phrases


def _put(key: str, entity: _Found) -> Call:
    phrases = {phrase: words for phrase in entity.phrases if (words := names.telling_words(phrase))}
    return graph.put_entity(key, entity.name, entity.kind, sorted(set(entity.terms)), phrases)
