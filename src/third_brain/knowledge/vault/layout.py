"""Where the vault's pages lie. Paths have no extension, as in wikilinks."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date, datetime

from third_brain.core import Core
from third_brain.knowledge.vault import escaping
from third_brain.knowledge.vault.folder import checksum
from third_brain.knowledge.views import SHELVES
from third_brain.store import areas, articles, vault
from third_brain.text import fold


class Layout:
    """Every link is made here, and only to a page that exists."""

    def __init__(self, core: Core) -> None:
        self._core = core
        self.articles = {row["key"]: row for row in articles.every(core.database)}
        self._parents = {f"area:{row['id']}": f"area:{row['parent_id']}" for row in areas.every(core.database)}
        self.paths: dict[int | str, str] = {}  # of every article, and of the thoughts that were last looked up
        self._titles: dict[int, str] = {}
        self.days: dict[int, date] = {}
        taken = set()
        for key, row in sorted(self.articles.items()):
            path = f"{SHELVES[row['kind']]}/{escaping.file_name(row['title'].replace(': ', ' - '))}"
            self.paths[key] = f"{path} {checksum(key)[:4]}" if fold(path) in taken else path
            taken.add(fold(path))

    def look_up(self, seq_ids: Iterable[int]) -> None:
        """The thoughts that the next page links to. Earlier ones are forgotten."""
        for seq_id in self._titles:
            del self.paths[seq_id]
        self._titles, self.days = {}, {}
        for row in vault.addresses(self._core.database, list(seq_ids)):
            seq_id, day = row["seq_id"], self._core.now(datetime.fromisoformat(row["created_at"])).date()
            self._titles[seq_id], self.days[seq_id] = row["title"], day
            self.paths[seq_id] = f"Thoughts/{day:%Y-%m}/" + escaping.file_name(f"{seq_id} {row['title']}")

    def article_link(self, key: str) -> str:
        return escaping.link(self.paths[key], self.articles[key]["title"])

    def thought_link(self, seq_id: int) -> str:
        return escaping.link(self.paths[seq_id], f"#{seq_id} {self._titles[seq_id]}")

    def citation(self, seq_id: int) -> str:
        return escaping.link(self.paths[seq_id], f"#{seq_id}") if seq_id in self.paths else f"#{seq_id}"

    def area_links(self, area_id: int | None) -> list[str]:
        """To the area, or else to the one around it."""
        area = f"area:{area_id}"
        return [self.article_link(key) for key in (area, self._parents.get(area, "")) if key in self.articles][:1]

    def shelves(self) -> dict[str, list[tuple[str, int, list[str]]]]:
        """For each folder, its articles with their sizes and their parts."""
        within = defaultdict(list)
        for key in self.articles:
            within[self._parents.get(key)].append(self.article_link(key))
        shelves: dict[str, list[tuple[str, int, list[str]]]] = {folder: [] for folder in SHELVES.values()}
        for key, row in self.articles.items():
            if self._parents.get(key) not in self.articles:
                shelves[SHELVES[row["kind"]]].append((self.article_link(key), row["size"], within[key]))
        return shelves


def day_path(day: date) -> str:
    return f"Daily/{day}"
