import io
from datetime import UTC, date, datetime, time
from itertools import islice
from zoneinfo import ZoneInfo

from dateutil.rrule import rrulestr
from icalendar import Calendar

from tests.support.homes import WEDNESDAY
from third_brain.exchange.calendar import write_calendar
from third_brain.store.trips import Zones
from third_brain.thought import Thought

BERLIN = ZoneInfo("Europe/Berlin")
FRIDAY = date(2027, 3, 12)


def exported(*fields):
    usual = {"content": "Dentist", "created_at": WEDNESDAY, "updated_at": WEDNESDAY}
    out = io.BytesIO()
    thoughts = [Thought(seq_id=number, **usual | it) for number, it in enumerate(fields, 1)]
    count = write_calendar(thoughts, Zones(BERLIN), out)
    calendar = Calendar.from_ical(out.getvalue())
    assert count == len(calendar.events) and not calendar.get_missing_tzids()
    return calendar.events


def test_only_open_thoughts_with_a_date_of_their_own():
    [event] = exported(
        {"target_date": FRIDAY},
        {},
        {"target_date": FRIDAY, "date_is_default": True},
        {"target_date": FRIDAY, "status": "Done"},
    )
    assert (event.start, event.end) == (FRIDAY, date(2027, 3, 13))


def test_times_are_in_the_owners_zone_with_their_reminder():
    reminder = datetime(2027, 3, 12, 13, tzinfo=UTC)
    [event] = exported({"target_date": FRIDAY, "target_time": time(15), "remind_at": reminder})
    assert event["dtstart"].params["TZID"] == "Europe/Berlin" and event.start == datetime(2027, 3, 12, 14, tzinfo=UTC)
    assert [alarm.trigger for alarm in event.alarms.times] == [reminder]


def test_a_repeat_falls_on_the_same_days_as_here():
    skipped = {"repeat_skips": [["2027-03-29", "2027-04-04"]]}
    rule = "FREQ=MONTHLY;UNTIL=20270430T235959"
    [event] = exported({"target_date": date(2027, 1, 30), "target_time": time(9), "repeat": rule, "details": skipped})
    moments = rrulestr(event["rrule"].to_ical().decode(), dtstart=event.start)
    assert [f"{it:%m-%d}" for it in islice(moments, 9)] == ["01-30", "02-28", "03-30", "04-30"]
    assert event.exdates == [datetime(2027, 3, 30, 9, tzinfo=BERLIN)]


def test_text_stays_text():
    words = "a, b; c\r\nEND:VEVENT\nBEGIN:VEVENT\x07 " + "🧺" * 60
    [event] = exported({"target_date": FRIDAY, "content": words, "repeat": "nonsense"})
    assert event["description"] == "#1 " + words.replace("\r", "").replace("\x07", "") and "rrule" not in event
