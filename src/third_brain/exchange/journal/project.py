"""One session in one code project."""

from pathlib import Path

from third_brain.core import Core
from third_brain.exchange.projects import project_of, root_of
from third_brain.masking import mask_secrets
from third_brain.store import journal
from third_brain.text import excerpt
from third_brain.thought import HOME, Thought


class Project:
    def __init__(self, core: Core, folder: Path, session: str) -> None:
        self.core = core
        self.session = session
        self.listed = project_of(folder, core.config)
        self.domain = self.listed.domain if self.listed else HOME
        self.root = root_of(folder, self.listed)
        self.name = self.root.name
        self.source = f"claude-code:{self.root}"

    def latest(self, limit: int) -> list[Thought]:
        """Its journal, newest first."""
        return journal.latest(self.core.database, self.source, limit)


def one_line(text: str, length: int) -> str:
    return excerpt(mask_secrets(text[: length * 20]), length)  # masked before the cut, which could halve a key
