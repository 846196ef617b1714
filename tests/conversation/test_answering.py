from datetime import date, timedelta

import pytest

from tests.support.homes import WEDNESDAY, Clock, write_home
from tests.support.seeding import seed
from third_brain import Brain


@pytest.fixture(scope="module")
def stocked(databases, tmp_path_factory):
    clock = Clock(WEDNESDAY - timedelta(days=7))
    with Brain.open(write_home(tmp_path_factory.mktemp("home"), DATABASE_URL=databases.create()), clock=clock) as brain:
        seed(brain, "Send the tender by Friday", domain="Work")  # 1, overdue
        seed(brain, "A bird box with a camera", type="Idea")  # 2
        clock.now = WEDNESDAY
        seed(brain, "Buy almond milk and tofu", "Buy rice and lentils", "Return the drill today")  # 3, 4, 5
        seed(brain, "Pay the water bill by next Tuesday", type="Admin")  # 6
        seed(brain, "The school open day has free parking", type="Note")  # 7
        seed(brain, "that other matter", type="Note", confidence=30)  # 8
        brain.update(4, status="Done")
        yield brain


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("List my open Work tasks", [1]),
        ("what's on my to-do list?", [1, 5, 6, 3]),
        ("What do I need to do?", [1, 5, 6, 3]),
        ("what's overdue", [1]),
        ("what's due today?", [1, 5]),
        ("what do I have next week?", [6]),
        ("show my ideas", [2]),
        ("Show me items in Review", [8]),
        ("what did I finish today?", [4]),
        ("what did I save last week?", [2, 1]),
        ("show my last 2 notes", [8, 7]),
        ("what groceries do I need?", [3]),
        ("any notes about the open day?", [7]),
        ("show #6", [6]),
        ("Where did I leave my passport?", []),
        ("list my projects", []),
    ],
)
def test_questions(stocked, question, expected):
    reply = stocked.say(question)
    assert (reply.kind, [thought.seq_id for thought in reply.thoughts]) == ("answered", expected)
    assert all(f"#{number} " in reply.text for number in expected)
    assert expected or "nothing" in reply.text.lower()


def test_a_long_note_is_quoted_where_it_answers(brain):
    seed(brain, "Coats go on the pegs by the door. " * 15 + "The aquarium trip costs 14 euros.", type="Note")
    assert "costs 14 euros" in brain.say("How much is the aquarium trip?").text


def test_a_list_that_is_cut_short_says_so(brain):
    seed(brain, *(f"Label box {number}" for number in range(53)))
    assert "Showing 50 of 53" in brain.say("list my tasks").text


def test_dates_count_from_when_it_was_sent_in_the_owners_zone(make_brain):
    sydney = make_brain({"timezone": "Australia/Sydney"})
    evening_in_utc = WEDNESDAY - timedelta(hours=13)
    [thought] = sydney.say("water ferns today", at=evening_in_utc).thoughts
    assert (thought.target_date, thought.created_at) == (date(2027, 3, 10), evening_in_utc)
    assert sydney.say("what's overdue?").thoughts == []
