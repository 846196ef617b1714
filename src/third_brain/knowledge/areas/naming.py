"""Names for newly discovered areas."""

from collections import Counter
from collections.abc import Iterator, Sequence

from pydantic import BaseModel

from third_brain.knowledge.budget import Budget
from third_brain.knowledge.reading import lexicon, names
from third_brain.knowledge.views import EntityKind
from third_brain.search.keywords import terms
from third_brain.store import areas
from third_brain.store.database import Database
from third_brain.store.dreams import Row
from third_brain.text import excerpt, fold

_SAMPLE = 300
_TITLES_SHOWN = 10
_MOST_ASKED = 100
_LEAST_SHARE_OF_LEAD = 0.4  # of the group's thoughts, for one entity to name it alone
_GENERIC = frozenset("create change display print run view open remove specify current specific multiple".split())


class _Name(BaseModel):
    group: int
    name: str


class _Names(BaseModel):
    names: list[_Name]


def names_for(
    database: Database, budget: Budget, groups: Sequence[Sequence[int]], parents: Sequence[str | None], taken: set[str]
) -> list[str]:
    """One name for each group, unlike each other and those taken."""
    samples = [areas.naming_material(database, group[:: -(-len(group) // _SAMPLE)]) for group in groups]
    suggested = _ask(budget, samples, taken)
    everywhere = Counter(stem for sample in samples for stem in _word_counts(sample)[0])
    used, chosen = set(map(fold, taken)), []
    for number, (group, sample, parent) in enumerate(zip(groups, samples, parents, strict=True)):
        options = [suggested.get(number), *_own_names(sample, len(group), parent, everywhere)]
        name = next((it for it in options if it and fold(it) not in used), f"{options[-1]} (#{group[0]})")
        used.add(fold(name))
        chosen.append(name)
    return chosen


def _ask(budget: Budget, samples: Sequence[list[Row]], taken: set[str]) -> dict[int, str]:
    groups = [
        {"group": number, "titles": [row["title"] for row in sample[:: -(-len(sample) // _TITLES_SHOWN) or 1]]}
        for number, sample in enumerate(samples[:_MOST_ASKED])
    ]
    answer = budget.ask(_Names, "area_names", {"taken": sorted(taken), "groups": groups}) if groups else None
    return {it.group: excerpt(it.name, names.LONGEST_NAME) for it in answer.names} if answer else {}


def _own_names(sample: list[Row], size: int, parent: str | None, everywhere: Counter[str]) -> Iterator[str]:
    """From the entities and the words that set the group apart: the best name first, then longer ones."""
    known = set(terms(parent or ""))
    leads = [(name, share) for name, share in _leading_entities(sample, size) if not known & set(terms(name))]
    named = [name for name, share in leads if share >= max(leads[0][1] / 2, 0.2)][:2]
    known.update(terms(" ".join(named)))
    counts, spellings = _word_counts(sample)
    ranked = sorted(counts, key=lambda stem: -counts[stem] / everywhere[stem] ** 0.3)
    words = [spellings[stem] for stem in ranked if stem not in known and counts[stem] > 1]
    parts = (
        [*named, *words] or [spellings[stem] for stem in ranked] or [excerpt(sample[0]["title"], 30) if sample else "…"]
    )
    is_led = bool(named) and leads[0][1] >= _LEAST_SHARE_OF_LEAD
    for length in range(len(named) if is_led else 2, 5):
        *first, last = parts[:length]
        name = f"{', '.join(first)} and {last}" if first else last
        yield f"{parent}: {name}" if parent else name[:1].upper() + name[1:] if not named else name


def _leading_entities(sample: list[Row], size: int) -> list[tuple[str, float]]:
    """Each with the share of the group that mentions it, lessened when most of its thoughts lie elsewhere."""
    found = {entity["key"]: entity for row in sample for entity in row["entities"]}
    counts = Counter(entity["key"] for row in sample for entity in row["entities"])
    scored = []
    for key, count in counts.items():
        share, entity = count / len(sample), found[key]
        if count > 1:
            score = share * min(share * size / entity["size"], 1) ** 0.3
            is_label = entity["kind"] == EntityKind.TOPIC
            scored.append((entity["name"][:1].upper() + entity["name"][1:] if is_label else entity["name"], score))
    return sorted(scored, key=lambda pair: (-pair[1], pair[0]))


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
