"""An article made of the owner's own sentences."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, tzinfo

from third_brain.knowledge.reading import names
from third_brain.knowledge.reading.prose import Prose
from third_brain.knowledge.views import Section, Statement
from third_brain.store.dreams import Row
from third_brain.text import excerpt
from third_brain.thought import Status, Thought

KEY_POINTS = "Key points"
_MOST_POINTS = 12
_LONGEST_STATEMENT = 300
_SENTENCES_WEIGHED = 12
_LEANS_ON_ANOTHER = re.compile(
    r"(?:this|that|these|those|it|they|here|there|then|and|but|or|so|now|also|first|next|see|h/t|source|let|notice"
    r"|for (?:instance|example)|however|consider|imagine|say|what|how|instead|meanwhile|in fact|perhaps|with that"
    r"|if instead|otherwise|similarly|alternatively|lastly|finally|typically"
    r"|I (?:have|had|was|needed|wanted|sometimes))\b",
    re.IGNORECASE,
)
_SHOWS_HOW = re.compile(r": `[^`]+`\.$|`--?\w")
_TELLS_HOW = re.compile(r"\b(?:can|allows?|lets|provides?|will|use|using|offers|supports|comes with|is an?)\b")


@dataclass(frozen=True)
class Source:
    thought: Thought
    prose: Prose


@dataclass(frozen=True)
class Material:
    """The thoughts behind one article."""

    name: str | None  # of the entity; None for an area
    numbers: Row  # as store.articles.material gives them
    sources: Mapping[int, Source]

    def of(self, part: str) -> list[Source]:
        return [self.sources[seq_id] for seq_id in self.numbers[part] if seq_id in self.sources]

    def central(self) -> list[Source]:
        """The thoughts that stand for the rest: first those about the subject, and no two from one corner."""
        near = {row["seq_id"]: row["near"] or () for row in self.numbers["central"] if row["seq_id"] in self.sources}
        covered: set[int] = set()
        ranks = {}
        for seq_id in sorted(near, key=lambda seq_id: not self._is_about(self.sources[seq_id])):
            ranks[seq_id] = (not self._is_about(self.sources[seq_id]), seq_id in covered)
            covered.update(() if seq_id in covered else near[seq_id])
        return [self.sources[seq_id] for seq_id in sorted(ranks, key=ranks.__getitem__)]

    def _is_about(self, source: Source) -> bool:
        opening = " ".join([source.prose.heading, *source.prose.sentences[:2], *source.thought.topics])
        return self.name is None or names.is_in(opening, self.name)


def key_points(material: Material, zone: tzinfo) -> list[Statement]:
    """What the owner said comes first, newest first and with its day, or "on Thursday" would mean nothing."""
    decisions = set(material.numbers["decisions"])
    asked = material.of("asked")
    ordered = [it for it in (*material.of("latest"), *material.central()) if it.thought.seq_id not in decisions]
    once = {source.thought.seq_id: source for source in (*asked, *ordered)}
    chosen = [*once.values()][: _MOST_POINTS + len(asked)]
    said = sorted((it for it in chosen if it.prose.is_said), key=lambda it: (it.thought.created_at, it.thought.seq_id))
    points = [(_dated(_point(source, material.name), source, zone), source) for source in reversed(said)]
    return _merged([*points, *((_point(it, material.name), it) for it in chosen if not it.prose.is_said)])


def sections(material: Material, points: list[Statement], zone: tzinfo) -> list[Section]:
    decisions = ((_dated(_cut(it.prose.decision or ""), it, zone), it) for it in reversed(material.of("decisions")))
    tasks = ((_task(source), source) for source in material.of("tasks"))
    every = (
        Section(KEY_POINTS, points),
        Section("Decisions", _merged(decisions)),
        Section("Open tasks", _merged(tasks)),
    )
    return [section for section in every if section.statements]


def _merged(quotes: Iterable[tuple[str, Source]]) -> list[Statement]:
    """Thoughts that say the very same are cited together."""
    cited: dict[str, list[int]] = {}
    for text, source in quotes:
        cited.setdefault(text, []).append(source.thought.seq_id)
    return [Statement(text, tuple(seq_ids)) for text, seq_ids in cited.items()]


def _point(source: Source, name: str | None) -> str:
    heading, sentences = source.prose.heading, source.prose.sentences
    whole = " ".join(sentences)
    body = whole if len(whole) <= _LONGEST_STATEMENT and not heading else _best(sentences, heading, name)
    text = f"{excerpt(heading, 100)}: {body}" if heading and body else body or _cut(heading)
    return f"{text} (done)" if source.thought.status == Status.DONE else text


def _best(sentences: Sequence[str], heading: str, name: str | None) -> str:
    """The sentence that is closest to the heading, and makes sense without those around it."""
    topic = set(names.telling_words(heading))
    if name and not names.is_in(heading, name):
        sentences = [sentence for sentence in sentences if names.is_in(sentence, name)] or sentences

    def merit(place: int) -> float:
        sentence = sentences[place]
        return (
            2 * len(topic.intersection(names.words(sentence))) / max(len(topic), 1)
            + ("`" in sentence)
            + 0.7 * bool(_SHOWS_HOW.search(sentence))
            + 0.7 * bool(_TELLS_HOW.search(sentence))
            - 1.5 * bool(_LEANS_ON_ANOTHER.match(sentence))
            - 2 * (not 30 <= len(sentence) <= _LONGEST_STATEMENT or sentence[0].islower())
            - 0.8 * (not sentence.endswith((".", "!")))
            - 0.12 * place
        )

    best = max(range(min(len(sentences), _SENTENCES_WEIGHED)), key=merit, default=None)
    return "" if best is None else _cut(re.sub(r"[:,]$", ".", sentences[best]))


def _task(source: Source) -> str:
    text = _cut(source.prose.heading or " ".join(source.prose.sentences))
    due = source.thought.stated_date
    return f"{text} (due {_day(due)})" if due else text


def _dated(text: str, source: Source, zone: tzinfo) -> str:
    return f"{_day(source.thought.created_at.astimezone(zone))}: {text}"


def _cut(text: str) -> str:
    return excerpt(text, _LONGEST_STATEMENT)


def _day(day: date) -> str:
    return f"{day.day} {day:%b %Y}"
