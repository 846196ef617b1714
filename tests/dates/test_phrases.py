from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.dates.test_finding import rows, short
from tests.support.homes import WEDNESDAY
from third_brain.dates import read_past_day, read_period, repeat_text
from third_brain.dates.zones import zone_of

PERIODS = """
    ahead | March 15-19 | 03-15 | 03-19
    ahead | 15-19 March | 03-15 | 03-19
    ahead | from the 15th to the 19th | 03-15 | 03-19
    ahead | between the 5th and the 12th of April | 04-05 | 04-12
    ahead | the 28th to the 3rd | 03-28 | 04-03
    ahead | mon-fri | 03-15 | 03-19
    ahead | 29 March to 2 April | 03-29 | 04-02
    ahead | rest of the week | 03-10 | 03-14
    ahead | the rest of march | 03-10 | 03-31
    ahead | next few days | 03-10 | 03-13
    ahead | the week ahead | 03-10 | 03-17
    ahead | next 48 hours | 03-10 | 03-12
    ahead | this weekend | 03-13 | 03-14
    ahead | next weekend | 03-20 | 03-21
    ahead | fridya | 03-12 | 03-12
    ahead | today and tmrw | 03-10 | 03-11
    ahead | til the 20th | 03-10 | 03-20
    ahead | w/c 22 march | 03-22 | 03-28
    ahead | the week after | 03-15 | 03-21
    back | so far this month | 03-01 | 03-10
    back | year to date | 01-01 | 03-10
    back | in February | 02-01 | 02-28
    back | feb | 02-01 | 02-28
    back | last quarter | 2026-10-01 | 2026-12-31
    back | my week | 03-08 | 03-14
    back | march 1-5 | 03-01 | 03-05
    back | monday to friday | 03-01 | 03-05
    back | since the 3rd | 03-03 | 03-10
    back | 2026 | 2026-01-01 | 2026-12-31
"""
PAST_DAYS = """
    yesterday | 03-09
    last nite | 03-09
    this morning | 03-10
    earlier | 03-10
    on sat | 03-06
    last wednesday | 03-03
    the 28th | 02-28
    3 weeks ago | 02-17
    2 hours ago | 03-10
    the day before yesterday | 03-08
    15 december | 2026-12-15
"""
ZONES = """
    Tokyo | Asia/Tokyo
    in japan | Asia/Tokyo
    São Paulo | America/Sao_Paulo
    new york | America/New_York
    LA | America/Los_Angeles
    Portland, Oregon | America/Los_Angeles
    the UK | Europe/London
    India | Asia/Kolkata
    New Zealand | Pacific/Auckland
    Portugal | Europe/Lisbon
    China | Asia/Shanghai
    PST | America/Los_Angeles
    UTC+2 | Etc/GMT-2
    Europe/Paris | Europe/Paris
"""


@pytest.mark.parametrize(("way", "phrase", "first", "last"), rows(PERIODS))
def test_periods(way, phrase, first, last):
    period = read_period(phrase, WEDNESDAY, "MDY", looks_back=way == "back")
    assert (short(period.first), short(period.last)) == (first, last)


def test_on_a_sunday_this_week_looks_ahead():
    sunday = WEDNESDAY.replace(day=14)
    assert read_period("this week", sunday, "MDY", looks_back=False).last == date(2027, 3, 21)
    assert read_period("this week", sunday, "MDY", looks_back=True).first == date(2027, 3, 8)


@pytest.mark.parametrize("phrase", ["", "half term", "this season", "February 30"])
def test_what_names_no_days_is_no_period(phrase):
    assert read_period(phrase, WEDNESDAY, "MDY", looks_back=False) is None


@pytest.mark.parametrize(("phrase", "day"), rows(PAST_DAYS))
def test_past_days(phrase, day):
    assert short(read_past_day(phrase, WEDNESDAY, "MDY")) == day


@pytest.mark.parametrize(("place", "key"), rows(ZONES))
def test_zones(place, key):
    assert zone_of(place).key == key


@pytest.mark.parametrize("place", ["", "the office", "the United States", "Australia", "La Rochelle", "up north"])
def test_a_zone_is_not_guessed(place):
    assert zone_of(place) is None


@given(
    st.text(max_size=30) | st.sampled_from(["BYDAY=XX", "BYHOUR=", "BYMONTHDAY=x", "UNTIL=1", "BYHOUR=1;BYSETPOS=9"])
)
def test_any_rule_can_be_said(parts):
    assert repeat_text(f"FREQ=DAILY;{parts}").startswith(("every", "FREQ"))


@given(
    st.integers(0, 800), st.integers(1, 300), st.sampled_from(["%d %B", "%b %d", "%a %d %b %Y", "%Y-%m-%d", "%d/%m"])
)
def test_a_day_is_read_back_however_it_is_written(later, apart, form):
    now = WEDNESDAY + timedelta(later)
    ahead, behind = now.date() + timedelta(apart), now.date() - timedelta(apart)
    assert read_period(ahead.strftime(form), now, "DMY", looks_back=False).first == ahead
    assert read_past_day(behind.strftime(form), now, "DMY") == behind
