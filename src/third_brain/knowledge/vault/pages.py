"""What the vault holds, and where."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import date, datetime
from typing import Any

import yaml
from jinja2 import Environment, PackageLoader, StrictUndefined

from third_brain.core import Core
from third_brain.knowledge import morning
from third_brain.knowledge.vault import escaping
from third_brain.knowledge.vault.folder import checksum
from third_brain.knowledge.views import AREA, EntityKind
from third_brain.knowledge.wiki import library
from third_brain.store import areas, dreams
from third_brain.store.dreams import Row
from third_brain.text import counted, fold
from third_brain.thought import Origin, Thought

_FOLDERS = {
    AREA: "Areas",
    EntityKind.PERSON: "People",
    EntityKind.PROJECT: "Projects",
    EntityKind.PLACE: "Places",
    EntityKind.TECHNOLOGY: "Technologies",
    EntityKind.TOPIC: "Topics",
}
_LOGGED_DREAMS = 365
_DAYS_IN_INDEX = 14


class Pages:
    """Paths have no extension, as in wikilinks. Every link is made from `paths`, and so resolves."""

    def __init__(self, core: Core) -> None:
        self._core = core
        self._templates = Environment(
            loader=PackageLoader(__package__), undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
        )
        self._templates.filters.update(text=escaping.as_text, link=escaping.link, counted=counted)
        self._headings = {heading.key: heading for heading in library.headings(core.database)}
        self._parents = {f"area:{row['id']}": f"area:{row['parent_id']}" for row in areas.every(core.database)}
        self._thoughts = {row["seq_id"]: row for row in dreams.filed(core.database)}
        self._days: dict[date, list[int]] = defaultdict(list)
        self._paths: dict[object, str] = {"index": "Index", "log": "Log"}
        self._by_title: dict[str, str] = {}
        self._lay_out()

    @property
    def paths(self) -> set[str]:
        return set(self._paths.values())

    def thought_bases(self) -> Iterator[tuple[int, str, str]]:
        """Each thought's number, path, and a checksum of all that its page shows."""
        for seq_id, row in self._thoughts.items():
            shown = (row["checksum"], row["is_novel"], self._links_of(row), self._targets_of(row))
            yield seq_id, self._paths[seq_id], checksum(repr(shown))

    def thought(self, thought: Thought) -> str:
        row = self._thoughts[thought.seq_id]
        properties = {
            "id": thought.seq_id,
            "type": thought.type,
            "domain": escaping.file_name(thought.domain),
            "status": thought.status,
            "created": self._core.now(thought.created_at).strftime("%Y-%m-%dT%H:%M"),
            "due": thought.stated_date,
            "tags": [tag for tag in map(escaping.tag, thought.topics) if tag],
            "novel": row["is_novel"] or None,
        }
        is_said = thought.origin == Origin.SAID
        text = (
            escaping.as_text(thought.content)
            if is_said
            else escaping.as_document(thought.content, self._targets_of(row))
        )
        return self._page("thought", properties, links=self._links_of(row), text=text)

    def others(self) -> Iterator[tuple[str, str]]:
        """Articles, daily notes, the index and the log, each with its path."""
        for key in self._headings:
            if article := library.get(self._core, key):
                properties = {"kind": article.kind, "thoughts": article.size, "updated": article.written_at.date()}
                related = [
                    escaping.link(self._paths[it.key], it.label) for it in article.related if it.key in self._paths
                ]
                yield (
                    self._paths[key],
                    self._page("article", properties, article=article, related=related, cite=self._cite),
                )
        days = sorted(self._days)
        for place, day in enumerate(days):
            around = [
                escaping.link(self._paths[other]) for other in days[max(place - 1, 0) : place + 2] if other != day
            ]
            saved = [escaping.link(self._paths[it], f"#{it} {self._thoughts[it]['title']}") for it in self._days[day]]
            yield self._paths[day], self._page("day", {"date": day}, day=day, saved=saved, around=around)
        latest = [self._paths[day] for day in reversed(days[-_DAYS_IN_INDEX:])]
        yield "Index", self._page("index", {"thoughts": len(self._thoughts)}, shelves=self._shelves(), days=latest)
        yield "Log", self._page("log", {"kind": "log"}, dreams=morning.log(self._core, _LOGGED_DREAMS))

    def _lay_out(self) -> None:
        taken = set()
        for key, heading in sorted(self._headings.items()):
            path = f"{_FOLDERS[heading.kind]}/{escaping.file_name(heading.title.replace(': ', ' - '))}"
            self._paths[key] = f"{path} {checksum(key)[:4]}" if fold(path) in taken else path
            taken.add(fold(path))
        for seq_id, row in self._thoughts.items():
            day = row["day"] = self._core.now(datetime.fromisoformat(row["created_at"])).date()
            self._days[day].append(seq_id)
            self._paths[day] = f"Daily/{day}"
            self._paths[seq_id] = f"Thoughts/{day:%Y-%m}/" + escaping.file_name(f"{seq_id} {row['title']}")
            self._by_title.setdefault(fold(row["imported_title"] or row["title"]), self._paths[seq_id])

    def _links_of(self, row: Row) -> dict[str, list[str]]:
        area = f"area:{row['area_id']}"
        keys = [f"entity:{key}" for key in row["entities"]]
        links = {
            "Saved": [escaping.link(self._paths[row["day"]])],
            "Area": [self._link(key) for key in (area, self._parents.get(area)) if key in self._headings][:1],
            "About": [self._link(key) for key in keys if key in self._headings],
            "Replaced by": [self._cite(row["successor"])] if row["successor"] in self._thoughts else [],
        }
        return {name: found for name, found in links.items() if found}

    def _targets_of(self, row: Row) -> dict[str, str]:
        """Where the wikilinks of an imported note lead here."""
        found = ((name, self._by_title.get(fold(name.rpartition("/")[2]))) for name in row["links"])
        return {name: path for name, path in found if path}

    def _shelves(self) -> dict[str, list[tuple[str, int, list[str]]]]:
        """For each folder, its articles with their sizes and their parts."""
        within = defaultdict(list)
        for key in self._headings:
            within[self._parents.get(key)].append(self._link(key))
        shelves: dict[str, list[tuple[str, int, list[str]]]] = {folder: [] for folder in _FOLDERS.values()}
        for key, heading in self._headings.items():
            if self._parents.get(key) not in self._headings:
                shelves[_FOLDERS[heading.kind]].append((self._link(key), heading.size, within[key]))
        return shelves

    def _link(self, key: str) -> str:
        return escaping.link(self._paths[key], self._headings[key].title)

    def _cite(self, seq_id: int) -> str:
        return escaping.link(self._paths[seq_id], f"#{seq_id}") if seq_id in self._paths else f"#{seq_id}"

    def _page(self, template: str, properties: Mapping[str, Any], **values: object) -> str:
        given = {name: value for name, value in properties.items() if value is not None}
        front_matter = yaml.safe_dump(given, allow_unicode=True, sort_keys=False)
        return f"---\n{front_matter}---\n{self._templates.get_template(f'{template}.md.j2').render(values).strip()}\n"
