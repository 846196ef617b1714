"""Dates as people clip them in a hurry."""

from datetime import date, time

import pytest

from tests.support.homes import WEDNESDAY
from third_brain.dates import find_when


def test_a_run_of_days_or_hours_is_dated_at_its_start():
    assert find_when("away 15th to 19th march", WEDNESDAY).day == date(2027, 3, 15)
    assert find_when("moved from the 15th to the 19th of march", WEDNESDAY).day == date(2027, 3, 19)
    assert find_when("delivery thursday between 8 and 12", WEDNESDAY).time == time(8)


@pytest.mark.parametrize(
    ("text", "day", "hour"),
    [
        ("vet friday 9.15", 12, time(9, 15)),
        ("ring at half 3", 10, time(15, 30)),
        ("scan 16th at 10.20", 16, time(10, 20)),
        ("send it by 5", 10, time(17)),
        ("stall sat 7-3", 13, time(7)),
        ("quiz 19th 8pm", 19, time(20)),
        ("swap the saturday shift next week", 20, None),
        ("ring on friday about next week", 12, None),
        ("swim mon wed fri at 7", 12, time(7)),
    ],
)
def test_clipped_dates_and_times(text, day, hour):
    when = find_when(text, WEDNESDAY, "DMY")
    assert (when.day, when.time) == (date(2027, 3, day), hour)


@pytest.mark.parametrize(
    "text",
    ["cut the order by 5", "we won by 3", "enter the june 10k", "wash up after dinner", "havent been in 2 years"],
)
def test_figures_and_meals_that_are_no_dates(text):
    assert find_when(text, WEDNESDAY) is None
