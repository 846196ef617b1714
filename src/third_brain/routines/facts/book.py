"""The owner's facts."""

from third_brain.core import Core


class Facts:
    def __init__(self, core: Core) -> None:
        self._core = core

    def preamble(self) -> str:
        """Base facts, then inferred ones, to precede a model's prompt; "" when there are none."""
        return ""
