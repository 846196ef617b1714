import re
from datetime import date, time

import pytest
from hypothesis import given
from hypothesis import strategies as st
from third_brain.conversation.reading.clauses import Clauses

from tests.support.homes import WEDNESDAY
from third_brain.conversation.reading import splitting

RAMBLE = (
    "Okay so I need to call the plumber about the leak. It's getting worse. Also I should book the car in, and oh, "
    "we're out of coffee. And then remind me on Friday to send the invoice. Oh and idea: a shelf above the door."
)


def split(text):
    return [span.text for span in splitting.split(Clauses(text, WEDNESDAY, "MDY"))]


@pytest.mark.parametrize(
    "text",
    [
        "Buy almond milk and tofu",
        "buy paper and paint brushes",
        "wash and dry the towels",
        "go to the shop and buy milk",
        "Call Bob and ask about the roof",
        "Print the form and sign it",
        "Ask Tom to mow the lawn and trim the hedge",
        "We decided to use Redis and drop Memcached",
        "Move house: pack the books, book a van, clean the flat",
        "Shopping:\n- milk\n- eggs\n- water filters",
        "Whisk the eggs. Add salt. Bake at 180 degrees.",
        "Party on Saturday, RSVP by Thursday",
        "Gym on Monday and Thursday with Sam",
    ],
)
def test_one_thought_stays_whole(text):
    assert split(text) == [text]


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("Buy milk and tofu and call Dr. Lee", ["Buy milk and tofu", "call Dr. Lee"]),
        ("buy milk\ncall mum\nrenew passport", ["buy milk", "call mum", "renew passport"]),
        ("- call Sam\n- dentist\n- buy milk", ["call Sam", "dentist", "buy milk"]),
        ("Vet on Friday and haircut on Saturday", ["Vet on Friday", "haircut on Saturday"]),
        (
            RAMBLE,
            [
                "Okay so I need to call the plumber about the leak. It's getting worse.",
                "I should book the car in",
                "we're out of coffee.",
                "remind me on Friday to send the invoice.",
                "idea: a shelf above the door.",
            ],
        ),
    ],
)
def test_separate_to_dos_come_apart(text, parts):
    assert split(text) == parts


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("Tomorrow I need to call the bank and pick up the parcel", [11, 11]),
        ("Tomorrow:\n- buy string\n- call Sam on Friday\n- oil the gate", [11, 12, 11]),
        ("Buy stamps, post the form and pay the gas bill, all by Friday", [12, 12, 12]),
        ("Call Ola tomorrow, buy glue, and email Sam by Friday", [11, None, 12]),
        ("Tomorrow wash the car. Fix the shelf.", [11, None]),
    ],
)
def test_a_date_covers_what_it_was_said_of(shared_brain, text, days):
    dates = [thought.stated_date for thought in shared_brain.say(text).thoughts]
    assert dates == [day and date(2027, 3, day) for day in days]


def test_one_reminder_for_two_things_reminds_of_both(shared_brain):
    saved = shared_brain.say("Remind me at 4pm to call mum and water the plants").thoughts
    assert [thought.remind_at.time() for thought in saved] == [time(16), time(16)]


PIECES = [
    "buy milk",
    "call Sam",
    "and",
    "also",
    "then",
    ",",
    ".",
    ";",
    "\n",
    "\n- ",
    "it",
    "Friday",
    "I need to",
    "idea:",
]


@given(
    st.lists(st.sampled_from(PIECES) | st.text(max_size=4), min_size=1, max_size=14)
    .map(" ".join)
    .map(str.strip)
    .filter(bool)
)
def test_parts_are_verbatim_and_only_joining_words_are_left_out(text):
    left = text
    for part in split(text):
        skipped, found, left = left.partition(part)
        assert found and set(re.findall(r"[^\W\d]+", skipped)) <= {"and", "also", "then"}
    assert not left.strip()
