"""Learning from the owner's corrections."""

from third_brain.conversation.reading.reading import Route
from third_brain.store.batch import Batch


def stage_route_lesson(batch: Batch, text: str, route: Route) -> None:
    """The owner showed that this message should have taken this route."""
