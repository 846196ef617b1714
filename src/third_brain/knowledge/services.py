"""Graph, areas, wiki and vault, as `brain.knowledge` offers them.

Every message passes by here, so what dreaming and parsing need is imported on use.
"""

from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import Path

from third_brain.core import Core
from third_brain.delivery.notice import Notice
from third_brain.editing import values
from third_brain.knowledge import morning
from third_brain.knowledge.areas import atlas
from third_brain.knowledge.consolidation import deciding
from third_brain.knowledge.graph import browsing
from third_brain.knowledge.views import (
    Alias,
    Area,
    AreaState,
    Article,
    Entity,
    EntityKind,
    Graph,
    Heading,
    Profile,
    Proposal,
    Report,
    Themes,
)
from third_brain.knowledge.wiki import library
from third_brain.store import areas, articles, graph, proposals
from third_brain.store.batch import Batch
from third_brain.thought import Thought, Type


class Knowledge:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._database = core.database

    @property
    def vault_folder(self) -> Path:
        settings, chosen = self._core.settings, self._core.config.vault.folder
        folder = settings.home / (chosen or Path("vault")).expanduser()
        return folder.with_name(settings.path_for_environment(folder.name).name)

    def dream(
        self, now: datetime | None = None, *, preamble: str = "", progress: Callable[[str], object] | None = None
    ) -> Report:
        """Work through what changed. Raises Conflict while another dream runs. `preamble` precedes each prompt."""
        from third_brain.knowledge import dreaming

        return dreaming.dream(self._core, self.vault_folder, self._core.now(now), preamble, progress or len)

    def forget(self) -> None:
        """After thoughts were deleted for good: take their words out of the graph, the articles and the vault."""
        from third_brain.knowledge import dreaming

        dreaming.forget(self._core, self.vault_folder, self._core.now())

    def log(self, limit: int = 30) -> list[tuple[datetime, Report]]:
        """The latest dreams that had something to do, newest first."""
        return morning.log(self._core, limit)

    def briefing(self, now: datetime) -> Notice | None:
        """The last day's dreams in a few lines, with buttons. It names thoughts of every domain."""
        return morning.briefing(self._core, now)

    def themes_since(self, moment: datetime) -> Themes:
        return morning.themes_since(self._core, moment)

    def orphans(self) -> str:
        """A line on the thoughts that have neither area nor entity."""
        from third_brain.knowledge import health

        return health.orphans(self._database)

    def problems(self) -> list[str]:
        """Broken links, a line for each kind."""
        from third_brain.knowledge import health

        return health.problems(self._database, self.vault_folder)

    def proposals(self, limit: int = 50) -> list[Proposal]:
        return deciding.waiting(self._database, values.limit(limit))

    def count_proposals(self) -> int:
        return proposals.count(self._database)

    def approve(self, proposal_id: int, batch: Batch) -> list[Thought]:
        """Commits, and returns the thoughts saved and retired. `batch.change_set` then undoes it."""
        changed = deciding.stage_approval(self._core, batch, proposal_id)
        self._database.commit(batch.calls)
        return changed

    def refuse(self, proposal_id: int) -> None:
        self._database.commit([deciding.refusal(self._database, proposal_id)])

    def reopen(self, proposal: Proposal) -> None:
        """A decided proposal waits again, once its thoughts are as they were."""
        self._database.commit([proposals.reopen(proposal.id, proposal.text)])

    def graph(self, focus: str | None = None, limit: int = 60) -> Graph:
        """The main areas and entities, or what surrounds the node whose id is `focus`."""
        return browsing.view(self._database, focus, limit)

    def entities(self, kind: str | None = None, limit: int = 200) -> list[Entity]:
        rows = graph.entities(self._database, kind and values.choice("kind", kind, EntityKind), values.limit(limit))
        return [Entity(**row) for row in rows]

    def about(self, name: str, limit: int = 20) -> Profile | None:
        """By name or alias, as of the last dream."""
        return browsing.profile(self._database, name, limit)

    def aliases(self) -> list[Alias]:
        return [Alias(row["alias"], row["name"]) for row in graph.decisions(self._database)[0]]

    def set_alias(self, alias: str, name: str) -> None:
        from third_brain.knowledge.graph import naming

        naming.set_alias(self._core, alias, name)

    def remove_alias(self, alias: str) -> None:
        from third_brain.knowledge.graph import naming

        naming.remove_alias(self._core, alias)

    def set_kind(self, name: str, kind: str | None) -> Callable[[], None]:
        """Say what a name stands for, or with None that it is no entity. Returns the way to take that back."""
        from third_brain.knowledge.graph import naming

        return naming.set_kind(self._core, name, kind)

    def areas(self, now: datetime | None = None, *, with_ignored: bool = False) -> list[Area]:
        weights = self._core.config.dream.area_weights
        return atlas.every(self._database, weights, self._core.now(now), with_ignored=with_ignored)

    def area_thoughts(self, area_id: int, limit: int = 50) -> list[Thought]:
        return graph.newest(self._database, f"area:{atlas.find(self._database, area_id)['id']}", limit)

    def novel_thoughts(self, limit: int = 10) -> list[Thought]:
        """The latest open ones that are unlike anything else."""
        return areas.novel(self._database, None, list(Type), limit)

    def approve_area(self, area_id: int) -> None:
        atlas.decide(self._database, area_id, AreaState.APPROVED)

    def ignore_area(self, area_id: int) -> None:
        atlas.decide(self._database, area_id, AreaState.IGNORED)

    def rename_area(self, area_id: int, name: str) -> None:
        atlas.rename(self._database, area_id, name)

    def merge_areas(self, area_id: int, into_id: int) -> Callable[[], None]:
        """Returns the way to take it back."""
        return atlas.merge(self._database, area_id, into_id)

    def articles(self) -> list[Heading]:
        return library.headings(self._database)

    def article(self, key_or_title: str) -> Article | None:
        return library.find(self._core, key_or_title)

    def articles_for(self, question: str, now: datetime, limit: int = 2) -> list[Article]:
        """Background for a broad question. They are as old as the last dream, so search the thoughts as well."""
        return library.for_question(self._core, question, now, limit)

    def mark_article(self, batch: Batch, key: str, seq_ids: Sequence[int]) -> None:
        """These thoughts answered what the article could not. The next dream works them in."""
        batch.add(articles.mark(key, seq_ids))
