"""A reader clears for Work only what it has read."""

import pytest

from tests.support.homes import WEDNESDAY
from third_brain.capture.draft import Draft
from third_brain.thought import Origin

PLAIN_WORK = {"type": "Note", "domain": "Work", "is_plain_work": True}


@pytest.mark.parametrize(
    ("caption", "quoted", "is_cleared"),
    [("Q3 report", "", True), ("Q3 report", "My diagnosis", False), ("Work: Q3 report", "Sales rose", True)],
)
def test_a_document_is_not_cleared_by_a_reading_of_its_caption(talk, caption, quoted, is_cleared):
    draft = Draft(text=caption, domain="Work", domain_is_plain=True, is_cleared_for_work=True)
    thought = talk.brain.core.saver.thought(draft, WEDNESDAY, quoted, Origin.FORWARDED)
    assert (thought.domain, thought.is_cleared_for_work) == ("Work", is_cleared)


def test_a_message_that_was_cut_is_not_cleared(talk):
    [thought] = talk("Sales rose again. " * 400 + "My diagnosis came.", then=[PLAIN_WORK]).thoughts
    assert thought.is_held_back
