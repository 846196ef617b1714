"""What the vault's pages say, and how to tell without writing them whether that has changed."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, datetime
from typing import Any

import yaml
from jinja2 import Environment, PackageLoader, StrictUndefined

from third_brain.core import Core
from third_brain.knowledge import morning
from third_brain.knowledge.reading import prose
from third_brain.knowledge.vault import escaping
from third_brain.knowledge.vault.folder import checksum
from third_brain.knowledge.vault.layout import Layout, day_path
from third_brain.knowledge.wiki import library
from third_brain.store import dreams, thoughts, vault
from third_brain.store.dreams import Row
from third_brain.text import counted
from third_brain.thought import Origin, Thought

_LOGGED_DREAMS = 365
_DAYS_IN_INDEX = 14
_MOST_IN_DAY = 1000  # An import can bring any number.
_DUMPER = getattr(yaml, "CSafeDumper", yaml.SafeDumper)

Key = int | date | str  # a thought's number, a day, an article's key, "Index" or "Log"


class Pages:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._layout = Layout(core)
        self._templates = Environment(
            loader=PackageLoader(__package__),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._templates.filters.update(text=escaping.as_text, link=escaping.link, counted=counted)
        self._saved_on: dict[date, list[int]] = defaultdict(list)
        self._around: dict[date, list[date]] = {}
        self._overviews: dict[str, str] = {}

    def bases(self) -> dict[str, Key]:
        """Every page, under a name that changes whenever what it shows does. Comes before `render`."""
        layout, zone = self._layout, self._core.settings.zone
        bases: dict[str, Key] = {}
        sums: Counter[Key] = Counter()
        links = {key: int(checksum(layout.article_link(key)), 16) for key in layout.articles}
        for page in vault.checksums(self._core.database, links):
            sums.update(page["subjects"])
            for seq_id, saved_at, shown in page["thoughts"]:
                saved = datetime.fromtimestamp(saved_at, zone)
                bases[f"{seq_id} {shown} {saved.utcoffset()}"] = seq_id
                self._saved_on[day := saved.date()].append(seq_id)
                sums[day] += shown
        days = sorted(self._saved_on)
        for place, day in enumerate(days):
            self._around[day] = [other for other in days[max(place - 1, 0) : place + 2] if other != day]
            bases[checksum(f"{day} {sums[day]} {self._around[day]}")] = day
        for key, row in layout.articles.items():
            bases[checksum(f"{row} {links[key]} {sums[key]} {zone}")] = key
        self._overviews = {"Index": self._index(days), "Log": self._log()}
        return bases | {checksum(page): name for name, page in self._overviews.items()}

    def render(self, keys: Sequence[Key]) -> Iterator[tuple[Key, str, str]]:
        """Each with its path and its text. One that was deleted meanwhile is left out."""
        for seq_ids in dreams.chunks([key for key in keys if isinstance(key, int)]):
            yield from self._thoughts(seq_ids)
        for key in keys:
            if isinstance(key, date):
                yield key, day_path(key), self._day(key)
            elif key in self._overviews:
                yield key, str(key), self._overviews[str(key)]
            elif isinstance(key, str) and (page := self._article(key)):
                yield key, self._layout.paths[key], page

    def _thoughts(self, seq_ids: Sequence[int]) -> Iterator[tuple[Key, str, str]]:
        rows = vault.links(self._core.database, seq_ids)
        linked = {it for row in rows.values() for it in (row["successor"], *row["targets"].values()) if it}
        self._layout.look_up(rows.keys() | linked)
        for thought in thoughts.get(self._core.database, rows):
            if path := self._layout.paths.get(thought.seq_id):
                yield thought.seq_id, path, self._thought(thought, rows[thought.seq_id])

    def _thought(self, thought: Thought, row: Row) -> str:
        layout = self._layout
        properties = {
            "id": thought.seq_id,
            "title": thought.title if thought.has_own_title else None,
            "type": thought.type,
            "domain": escaping.file_name(thought.domain),
            "status": thought.status,
            "created": self._core.now(thought.created_at).strftime("%Y-%m-%dT%H:%M"),
            "due": thought.stated_date,
            "event": thought.is_event or None,
            "important": thought.is_important or None,
            "list": thought.list_name,
            "tags": [tag for tag in map(escaping.tag, thought.topics) if tag],
            "novel": row["is_novel"] or None,
        }
        keys = (f"entity:{key}" for key in row["entities"])
        links = {
            "Saved": [escaping.link(day_path(layout.days[thought.seq_id]))],
            "Area": layout.area_links(row["area_id"]),
            "About": [layout.article_link(key) for key in keys if key in layout.articles],
            "Replaced by": [layout.citation(row["successor"])] if row["successor"] in layout.paths else [],
        }

        def path_of(target: str) -> str | None:
            return layout.paths.get(row["targets"].get(prose.link_name(target.rpartition("/")[2])))

        is_said = thought.origin == Origin.SAID
        text = escaping.as_text(thought.content) if is_said else escaping.as_document(thought.content, path_of)
        shown = {name: it for name, it in links.items() if it}
        return self._page("thought", properties, links=shown, text=text, thought=thought)

    def _article(self, key: str) -> str | None:
        layout, article = self._layout, library.get(self._core, key)
        if article is None:
            return None
        layout.look_up(article.seq_ids)
        properties = {"kind": article.kind, "thoughts": article.size, "updated": article.written_at.date()}
        related = [escaping.link(layout.paths[it.key], it.label) for it in article.related if it.key in layout.paths]
        return self._page("article", properties, article=article, related=related, cite=layout.citation)

    def _day(self, day: date) -> str:
        layout, listed = self._layout, self._saved_on[day][-_MOST_IN_DAY:]
        layout.look_up(listed)
        saved = [layout.thought_link(seq_id) for seq_id in listed if seq_id in layout.paths]
        around = [escaping.link(day_path(other)) for other in self._around[day]]
        earlier = len(self._saved_on[day]) - len(listed)
        return self._page("day", {"date": day}, day=day, saved=saved, earlier=earlier, around=around)

    def _index(self, days: Sequence[date]) -> str:
        latest = [day_path(day) for day in reversed(days[-_DAYS_IN_INDEX:])]
        total = sum(map(len, self._saved_on.values()))
        return self._page("index", {"thoughts": total}, shelves=self._layout.shelves(), days=latest)

    def _log(self) -> str:
        return self._page("log", {"kind": "log"}, dreams=morning.log(self._core, _LOGGED_DREAMS))

    def _page(self, template: str, properties: Mapping[str, Any], **values: object) -> str:
        given = {name: value for name, value in properties.items() if value is not None}
        front_matter = yaml.dump(given, Dumper=_DUMPER, allow_unicode=True, sort_keys=False)
        return f"---\n{front_matter}---\n{self._templates.get_template(f'{template}.md.j2').render(values).strip()}\n"
