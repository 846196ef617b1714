"""What `brain.knowledge` hands out. Every string is plain text, never markup."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from third_brain.text import counted
from third_brain.thought import Thought

AREA = "area"  # the kind of a node or an article that is no entity


class EntityKind(StrEnum):
    PERSON = "person"
    PROJECT = "project"
    PLACE = "place"
    TECHNOLOGY = "technology"
    TOPIC = "topic"


# The groups of articles in the wiki, and the vault's folders.
SHELVES: dict[str, str] = {
    AREA: "Areas",
    EntityKind.PERSON: "People",
    EntityKind.PROJECT: "Projects",
    EntityKind.PLACE: "Places",
    EntityKind.TECHNOLOGY: "Technologies",
    EntityKind.TOPIC: "Topics",
}


class ProposalKind(StrEnum):
    DUPLICATE = "duplicate"
    CONTRADICTION = "contradiction"
    STALE = "stale"
    NOTE = "note"


class AreaState(StrEnum):
    PROPOSED = "proposed"
    APPROVED = "approved"
    IGNORED = "ignored"


@dataclass(frozen=True, kw_only=True)
class Proposal:
    id: int
    kind: str
    question: str  # one line that says what approving does
    thought: Thought | None  # the one to retire; for a note, the journal line it came from, if any
    successor: Thought | None
    text: str | None  # of the note to save
    made_at: datetime


@dataclass(frozen=True, kw_only=True)
class Entity:
    key: str
    name: str
    kind: str
    size: int  # its thoughts


@dataclass(frozen=True)
class Alias:
    alias: str
    name: str


@dataclass(frozen=True, kw_only=True)
class Profile:
    """What the graph knows about one entity."""

    entity: Entity
    thoughts: list[Thought]  # newest first; `entity.size` counts them all
    related: list[Entity]  # here `size` counts the thoughts that they share


@dataclass(frozen=True, kw_only=True)
class Node:
    id: str  # "entity:dana", "area:3" or "thought:7"; the first two are also the keys of their articles
    label: str
    kind: str  # an EntityKind, "area" or "thought"
    size: int


@dataclass(frozen=True)
class Edge:
    source: str
    target: str
    kind: str  # "with" (two entities), "in" (an area), "part_of" (two areas) or "mentions"
    weight: int


@dataclass(frozen=True)
class Graph:
    nodes: list[Node]
    edges: list[Edge]


@dataclass(frozen=True, kw_only=True)
class Area:
    """Its figures include those of the areas within it."""

    id: int
    name: str
    parent_id: int | None
    state: str
    found_at: datetime
    size: int
    minutes: float
    last_active: datetime | None
    recency: float
    density: float  # links between its thoughts, per thought
    share: float  # of the brain; the top areas add up to 1, and the parts of an area to no more than it


@dataclass(frozen=True)
class Statement:
    text: str
    seq_ids: tuple[int, ...]  # never empty

    @property
    def cited(self) -> str:
        return f"{self.text} ({', '.join(f'#{seq_id}' for seq_id in self.seq_ids)})"


@dataclass(frozen=True)
class Section:
    heading: str
    statements: list[Statement]


@dataclass(frozen=True, kw_only=True)
class Heading:
    """An article, as a list or a link shows it."""

    key: str
    title: str
    kind: str  # an EntityKind or "area"
    size: int  # the thoughts behind it

    @property
    def label(self) -> str:
        """For links. An area is often named after an entity that has an article too."""
        return f"{self.title} (area)" if self.kind == AREA else self.title


@dataclass(frozen=True, kw_only=True)
class Article(Heading):
    written_at: datetime
    is_by_model: bool
    sections: list[Section]
    related: list[Heading]

    @property
    def seq_ids(self) -> list[int]:
        """The thoughts that it cites."""
        cited = (seq_id for section in self.sections for it in section.statements for seq_id in it.seq_ids)
        return list(dict.fromkeys(cited))

    def as_text(self) -> str:
        lines = [f"{self.title} ({self.kind}, {counted(self.size, 'thought')}, as of {self.written_at:%Y-%m-%d})"]
        for section in self.sections:
            lines += ["", f"{section.heading}:", *(f"- {statement.cited}" for statement in section.statements)]
        if self.related:
            lines += ["", f"See also: {', '.join(heading.label for heading in self.related)}"]
        return "\n".join(lines)


@dataclass(frozen=True)
class Themes:
    areas: list[Area]  # discovered in that time
    novel: list[Thought]  # unlike anything before them


@dataclass
class Report:
    """What one dream did."""

    thoughts_read: int = 0
    notes_from_vault: int = 0
    proposals: int = 0
    new_areas: int = 0
    novel_thoughts: int = 0
    articles: int = 0
    model_requests: int = 0
    files_changed: int = 0
    caveats: list[str] = field(default_factory=list)

    @property
    def summary(self) -> str:
        """Such as "read 3 thoughts and wrote 1 article". Empty when nothing was new."""
        deeds = (
            ("read {}", self.thoughts_read, "thought"),
            ("took in {} from the vault", self.notes_from_vault, "note"),
            ("found {}", self.new_areas, "new area"),
            ("marked {} as novel", self.novel_thoughts, "thought"),
            ("wrote {}", self.articles, "article"),
            ("made {}", self.proposals, "proposal"),
        )
        return listed([deed.format(counted(number, noun)) for deed, number, noun in deeds if number])


def listed(parts: Sequence[str]) -> str:
    """As in a sentence: a, b and c."""
    return " and ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))
