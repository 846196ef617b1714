"""Graph, areas, wiki and vault, as `brain.knowledge` offers them."""

from third_brain.core import Core


class Knowledge:
    def __init__(self, core: Core) -> None:
        self._core = core
