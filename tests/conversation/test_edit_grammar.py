import pytest
from hypothesis import given
from hypothesis import strategies as st
from third_brain.conversation.reading.edits import parse_edit
from third_brain.conversation.reading.questions import parse_question
from third_brain.conversation.reading.reading import Edit
from third_brain.conversation.reading.references import numbers_in, places_in

from tests.support.homes import WEDNESDAY
from third_brain.config import Config

CONFIG = Config(domains={"Choir": []})


def parse(text):
    return parse_edit(text, WEDNESDAY, CONFIG)


@pytest.mark.parametrize(
    ("text", "target", "fields"),
    [
        ("#7 done", "#7", {"status": "Done"}),
        ("done #7", "#7", {"status": "Done", "is_statement": True}),
        ("Please mark #3 and #4 as complete, thanks!", "#3 and #4", {"status": "Done"}),
        ("mark the second one done", "the second one", {"status": "Done"}),
        ("task 12 is finished", "task 12", {"status": "Done"}),
        ("#7 is not done", "#7", {"status": "New"}),
        ("reopen #7", "#7", {"status": "New"}),
        ("delete #7", "#7", {"status": "Cancelled"}),
        ("take the eggs off my shopping list", "the eggs", {"status": "Cancelled"}),
        ("tick off the eggs", "the eggs", {"status": "Done"}),
        ("that's work", "that", {"domain": "Work"}),
        ("no, it's an idea, not a task", "it", {"type": "Idea"}),
        ("make #2 a choir project", "#2", {"type": "Project", "domain": "Choir"}),
        ("make it Friday", "it", {"date_phrase": "Friday"}),
        ("push #4 back to next Monday", "#4", {"date_phrase": "next Monday"}),
        ("change #4's due date to tomorrow", "#4", {"date_phrase": "tomorrow"}),
        ("move the trip to Leeds to Friday", "the trip to Leeds", {"date_phrase": "Friday"}),
        ("clear the date on #4", "#4", {"date_phrase": ""}),
        ("rename #4 to Walk to work on Friday.", "#4", {"content": "Walk to work on Friday."}),
        ("#4 should say buy six hinges, please", "#4", {"content": "buy six hinges, please"}),
        ("The recital has been postponed until Friday", "The recital", {"date_phrase": "Friday", "is_statement": True}),
        ("I've just paid the gas bill", "the gas bill", {"status": "Done", "is_statement": True, "verb": "pay"}),
        ("we don't need the ladder anymore", "the ladder", {"status": "Cancelled", "is_statement": True}),
    ],
)
def test_changes(text, target, fields):
    assert parse(text) == Edit(target=target, **fields)


@pytest.mark.parametrize(
    "text",
    [
        "Move the sofa to the attic",
        "Make a birthday cake for Friday",
        "Set the table for six",
        "Put the bins out on Thursday",
        "Bring snacks for work",
        "Turn the heating off",
        "Read the lease",
        "Need new gloves",
        "#1 priority is sleep",
        "Get the taxes done",
    ],
)
def test_errands_that_only_sound_like_changes(text):
    assert parse(text) is None


def test_references():
    assert numbers_in("#3, #4 and 5") == [3, 4, 5]
    assert numbers_in("the #2 pencils") == []
    assert places_in("the first and the last one") == [0, -1]
    assert places_in("the first two") == [0, 1]


WORDS = [*"mark move #1 it that the to as done work Friday next , ' 's is not all what ? 2nd".split(), "#" + "9" * 30]


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=6), max_size=12).map(" ".join))
def test_any_words_parse_to_allowed_values_or_to_nothing(text):
    edit = parse(text)
    assert edit is None or (edit != Edit(target=edit.target) and edit.domain in (None, *CONFIG.domains))
    assert set(parse_question(text, WEDNESDAY, CONFIG).where.domains) <= set(CONFIG.domains)
