"""Names for newly discovered areas."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import chain
from typing import TypeVar

from pydantic import BaseModel

from third_brain.core import Core
from third_brain.errors import ModelUnavailable
from third_brain.knowledge.budget import Budget
from third_brain.knowledge.reading import lexicon, names
from third_brain.knowledge.views import EntityKind, listed
from third_brain.models.embeddings import Vectors
from third_brain.search.keywords import terms
from third_brain.store import areas
from third_brain.store.dreams import Row
from third_brain.text import excerpt

Item = TypeVar("Item")
Embed = Callable[[tuple[str, ...]], Vectors]
_SAMPLE = 300
_TITLES_SHOWN = 10
_TITLES_COMPARED = 20
_MOST_ASKED = 100
_LEAST_SHARE_ALONE = 0.35  # of the group's thoughts, for its leading entities to need no more words
_LEAST_SHARE = 0.2
_SMALLEST_FOR_WORD_LIST = 8  # thoughts; the commonest words of fewer are chance
_LEAST_LIKENESS = 0.38  # between a group's titles and a part of life
_LEAST_LIKENESS_OF_OWN_WORD = 0.65
_GENERIC = frozenset("create change display print run view open remove specify current specific multiple files".split())
_PARTS_OF_LIFE = """
    Food, Groceries, Cooking, Garden, Car, Bills, Money, Taxes, Insurance, Health, Doctor and dentist, Exercise,
    Running, Travel, Home repairs, Housework, Shopping, Clothes, School, Children, Family, Friends, Birthdays and gifts,
    Wedding, Pets, Books, Films, Music, Games, Photography, Writing, Languages, Meetings, Hiring, Job search,
    Clients, Sales, Marketing, Paperwork, Moving house, Sleep, Banking, Weather
"""


class _Name(BaseModel):
    group: int
    name: str


class _Names(BaseModel):
    names: list[_Name]


def names_for(
    core: Core, budget: Budget, groups: Sequence[Sequence[int]], parents: Sequence[str | None], taken: set[str]
) -> list[str | None]:
    """One name for each group, unlike each other and those taken. None for a group with nothing to call it by."""
    samples = [areas.naming_material(core.database, _spread(group, _SAMPLE)) for group in groups]
    suggested = _ask(budget, samples, taken)
    everywhere = Counter(stem for sample in samples for stem in _word_counts(sample)[0])
    embed = cache(core.models.local_embeddings.many)
    used, chosen = set(map(_gist, taken)), list[str | None]()
    for number, (group, sample, parent) in enumerate(zip(groups, samples, parents, strict=True)):
        options = chain([suggested.get(number)], _own_names(embed, sample, len(group), parent, everywhere))
        chosen.append(next((it for it in options if it and _gist(it) not in used), None))
        used.add(_gist(chosen[-1] or ""))
    return chosen


def _ask(budget: Budget, samples: Sequence[list[Row]], taken: set[str]) -> dict[int, str]:
    groups = [
        {"group": number, "titles": [row["title"] for row in _spread(sample, _TITLES_SHOWN)]}
        for number, sample in enumerate(samples[:_MOST_ASKED])
    ]
    answer = budget.ask(_Names, "area_names", {"taken": sorted(taken), "groups": groups}) if groups else None
    return {it.group: excerpt(it.name, names.LONGEST_NAME) for it in answer.names} if answer else {}


def _own_names(
    embed: Embed, sample: list[Row], size: int, parent: str | None, everywhere: Counter[str]
) -> Iterator[str]:
    """The best first: its leading entities, one word for it all, then more and more of the words that set it apart."""
    leads, share = _leading_entities(sample, size, set(terms(parent or "")))
    is_led, is_small = share >= _LEAST_SHARE_ALONE, size < _SMALLEST_FOR_WORD_LIST
    known = set(terms(" ".join([parent or "", *leads])))
    counts, spellings = _word_counts(sample)
    ranked = sorted((it for it in counts if it not in known), key=lambda it: -counts[it] / everywhere[it] ** 0.3)
    if is_led:
        yield f"{parent}: {listed(leads)}" if parent else listed(leads)
        leads = [] if parent else leads  # A sibling has that name, so these entities do not set this part apart.
    elif not parent:
        yield from _closest(embed, sample, tuple(map(str.strip, _PARTS_OF_LIFE.split(","))), _LEAST_LIKENESS)
    words = [spellings[stem] for stem in ranked]
    has_one_word = not leads and any(counts[stem] > 0.6 * len(sample) for stem in ranked[:1])
    if is_small and not has_one_word:
        repeated = tuple(spellings[stem] for stem in ranked if counts[stem] > 1)
        yield from map(_capitalised, _closest(embed, sample, repeated, _LEAST_LIKENESS_OF_OWN_WORD))
        return
    for length in range(1 if has_one_word else 2, 2 if is_small else 5):
        if name := listed([*leads, *words][:length]):
            yield f"{parent}: {name}" if parent else name if leads else _capitalised(name)


def _leading_entities(sample: list[Row], size: int, known: set[str]) -> tuple[list[str], float]:
    """At most two of one kind that cover the group between them, and the share that they cover."""
    titles = " ".join(row["title"] for row in sample)
    every = {entity["key"]: entity for row in sample for entity in row["entities"]}
    found = {
        key: it
        for key, it in every.items()
        if not known & set(terms(it["name"])) and (it["kind"] != EntityKind.PERSON or names.is_in(titles, it["name"]))
    }
    leads: list[str] = []
    rest = sample
    while len(leads) < 2:
        counts = Counter(it["key"] for row in rest for it in row["entities"] if it["key"] in found)
        shares = {key: count / len(sample) for key, count in counts.items() if count > 1}
        # An entity counts for less when most of its thoughts lie elsewhere.
        scores = {key: share * min(share * size / found[key]["size"], 1) ** 0.5 for key, share in shares.items()}
        best = max(scores, key=scores.__getitem__, default="")
        if scores.get(best, 0) < _LEAST_SHARE:
            break
        name = found[best]["name"]
        leads.append(_capitalised(name) if found[best]["kind"] == EntityKind.TOPIC and not leads else name)
        found = {key: it for key, it in found.items() if it["kind"] == found[best]["kind"]}
        rest = [row for row in rest if all(it["key"] != best for it in row["entities"])]
    return leads, 1 - len(rest) / max(len(sample), 1)


def _closest(embed: Embed, sample: list[Row], labels: tuple[str, ...], least: float) -> Iterator[str]:
    """The label that is most like the group's titles, if it is enough so."""
    with suppress(ModelUnavailable):
        if labels:
            centre = embed(tuple(row["title"] for row in _spread(sample, _TITLES_COMPARED))).sum(axis=0)
            likeness = embed(labels) @ centre
            if likeness.max() > least * (centre @ centre) ** 0.5:
                yield labels[likeness.argmax()]


def _spread(items: Sequence[Item], most: int) -> Sequence[Item]:
    return items[:: math.ceil(len(items) / most) or 1]


def _gist(name: str) -> frozenset[str]:
    """The same for "Commit and branch" as for "Branches and commits"."""
    return frozenset(terms(name))


def _capitalised(name: str) -> str:
    return name[:1].upper() + name[1:]


def _word_counts(sample: list[Row]) -> tuple[Counter[str], dict[str, str]]:
    """How many titles hold each stem, and its usual spelling."""
    counts: Counter[str] = Counter()
    spellings: Counter[tuple[str, str]] = Counter()
    for row in sample:
        words = [word for word in names.telling_words(row["title"]) if word not in _GENERIC]
        stems = {" ".join(terms(word)): lexicon.TECHNOLOGIES.get(word, word) for word in words}
        stems.pop("", None)
        counts.update(stems.keys())
        spellings.update(stems.items())
    return counts, {stem: word for (stem, word), _ in reversed(spellings.most_common())}
