"""Thoughts that come round again."""

from datetime import datetime
from typing import Any

from third_brain.thought import Thought


def after_completing(thought: Thought, now: datetime) -> dict[str, Any]:
    """The fields that change when one occurrence of a repeating thought is done."""
    return {}
