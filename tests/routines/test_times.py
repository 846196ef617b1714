"""Several reminders, silent repeats and trips, from the database to what a tick sends."""

import io
from datetime import UTC, date, datetime, time
from zoneinfo import ZoneInfo

import pytest
from icalendar import Calendar

from tests.routines.helpers import BRIEFING_ONLY, QUIET, march, save, stored, tick
from third_brain.editing import timing, travel
from third_brain.exchange.calendar import write_calendar
from third_brain.store.thoughts import FIELDS
from third_brain.store.trips import Trips, Zones

TOKYO = ZoneInfo("Asia/Tokyo")


def add(brain, words, date_phrase="", reminder_phrase="", *, is_event=False, at=None):
    now = brain.core.now(at)
    fields = timing.for_new(date_phrase, reminder_phrase, now, "MDY", is_event=is_event).fields
    details = {name: fields.pop(name) for name in fields.keys() - FIELDS}
    return save(brain, words, at=now, details={**details, "is_event": is_event}, **fields)


def change(brain, number, how, phrase, at=None):
    batch, thought = brain.core.batch("local", at), stored(brain, number)
    brain.core.editor.stage_exactly(batch, thought, how(thought, phrase, batch.now, "MDY").fields)
    brain.core.database.commit(batch.calls)


def go(brain, zone, until=None, at=None):
    batch = brain.core.batch("local", at)
    travel.stage_trip(batch, zone, until)
    brain.core.database.commit(batch.calls)


def sent(brain, *moments):
    return [len(tick(brain, at)) for at in moments]


def test_each_of_several_reminders_is_sent_once(any_brain):
    number = add(any_brain, "Dentist", "friday 3pm", "the night before and an hour before")
    moments = (march(11, 20), march(11, 21), march(12, 14), march(12, 15))
    assert [sum("⏰" in it for it in tick(any_brain, at)) for at in moments] == [1, 0, 1, 0]
    change(any_brain, number, timing.moved, "the 19th", march(12, 15))
    assert stored(any_brain, number).reminders == [march(18, 20), march(19, 14)]


def test_a_snooze_leaves_the_later_reminder(quiet):
    number = add(quiet, "Call Ola", "", "at 10 and again at 6")
    tick(quiet, march(10, 10))
    change(quiet, number, timing.snoozed, "20 mins", march(10, 10))
    assert sent(quiet, march(10, 10, 20), march(10, 12), march(10, 18)) == [1, 0, 1]


def test_a_repeat_has_all_its_reminders_each_time(quiet):
    add(quiet, "Piano", "every friday 3pm", "the night before and an hour before", is_event=True)
    moments = (march(11, 20), march(12, 14), march(15), march(18, 20), march(19, 9), march(19, 14))
    assert sent(quiet, *moments) == [1, 1, 0, 1, 0, 1]


def test_a_lead_that_is_too_late_for_the_first_occurrence_holds_for_the_next(quiet):
    add(quiet, "Bridge", "every wednesday 7pm", "the day before", is_event=True)
    assert sent(quiet, march(10, 19), march(11), march(16), march(17, 19), march(23)) == [0, 0, 1, 0, 1]


def test_twice_a_day(quiet):
    add(quiet, "Pills", "", "every day at 8am and 8pm")
    assert sent(quiet, march(10, 20), march(11, 7), march(11, 8), march(11, 12), march(11, 20)) == [1, 0, 1, 0, 1]


def test_a_repeating_event_moves_on_in_silence(quiet):
    number = add(quiet, "Bridge", "on Wednesdays at 1pm", is_event=True)
    assert "Bridge" in quiet.routines.preview(march(17, 6)).partition("Today")[2]
    assert sent(quiet, march(10, 13), march(11)) == [0, 0]
    assert (stored(quiet, number).target_date, stored(quiet, number).target_time) == (date(2027, 3, 17), time(13))


def test_a_repeat_may_count_from_when_it_was_done(quiet, clock):
    number = add(quiet, "Descale", "every 14 days after I last did it")
    clock.now = march(15)
    assert quiet.update(number, status="Done").remind_at == march(29)
    clock.now = march(20).replace(month=4)
    tick(quiet, clock.now)
    assert stored(quiet, number).is_overdue(clock.now.date())
    assert quiet.update(number, status="Done").target_date == date(2027, 5, 4)


def test_one_moved_occurrence_is_an_exception_in_the_calendar(quiet, clock):
    number = add(quiet, "Bins", "every 2 weeks starting friday at 7am")
    change(quiet, number, timing.moved, "saturday")
    out = io.BytesIO()
    write_calendar([stored(quiet, number)], Zones(ZoneInfo("UTC")), out)
    series, exception = Calendar.from_ical(out.getvalue()).walk("VEVENT")
    assert (series["dtstart"].dt, exception["recurrence-id"].dt) == (march(12, 7), march(12, 7))
    assert exception["dtstart"].dt == march(13, 7)
    assert sent(quiet, march(12, 7), march(13, 7), march(26, 7)) == [0, 1, 1]


def test_a_snooze_stored_by_the_first_release_keeps_the_usual_time(quiet):
    snooze = {"until": march(10, 11).isoformat(), "usual": march(10, 8).isoformat()}
    fields = {"target_date": date(2027, 3, 10), "remind_at": march(10, 11), "repeat": "FREQ=DAILY"}
    save(quiet, "Pills", details={"repeat_snooze": snooze}, **fields)
    assert sent(quiet, march(10, 11), march(11, 8), march(11, 11)) == [1, 1, 0]


@pytest.mark.parametrize("kind", ["jsonl", "csv"])
def test_an_export_carries_reminders_and_rules(quiet, make_brain, tmp_path, kind):
    add(quiet, "Dentist", "friday 3pm", "the night before and an hour before")
    add(quiet, "Descale", "every 14 days after I last did it")
    other, path = make_brain(QUIET), tmp_path / f"thoughts.{kind}"
    with path.open("wb") as out:
        quiet.exchange.export(kind, out)
    other.exchange.import_paths([path])
    assert [(it.reminders, it.repeat) for it in other.thoughts()] == [
        (it.reminders, it.repeat) for it in quiet.thoughts()
    ]


def test_a_trip_sets_the_clock_until_it_ends(any_brain):
    go(any_brain, TOKYO, date(2027, 3, 20))
    assert [any_brain.core.now(at).hour for at in (march(9), None, march(20, 14), march(20, 15))] == [9, 18, 23, 15]
    assert Trips(any_brain.core.database).latest().zone == TOKYO
    go(any_brain, None)
    assert any_brain.core.now().hour == 9


def test_telling_the_time_asks_the_database_nothing(quiet, monkeypatch):
    go(quiet, TOKYO)
    quiet.core.now()
    monkeypatch.setattr(quiet.core.database, "read", None)
    assert quiet.core.now().tzinfo == TOKYO


def test_reminders_keep_their_time_on_the_wall_there_and_back(quiet):
    add(quiet, "Pills", "", "every day at 8am")
    go(quiet, TOKYO, date(2027, 3, 12))
    add(quiet, "Water the ferns", "", "on the 13th at 10am")
    moments = (march(10, 22), march(10, 23), march(11, 8), march(11, 23), march(12, 23), march(13, 8), march(13, 10))
    assert sent(quiet, *moments) == [0, 1, 0, 1, 0, 1, 1]


def test_a_wait_and_what_was_sent_do_not_follow_a_trip(quiet):
    add(quiet, "Pills", "", "every day at 8am", at=march(10, 7))
    tick(quiet, march(10, 8))
    add(quiet, "Dough", "", "in 2 hours")
    go(quiet, ZoneInfo("America/New_York"))
    assert sent(quiet, march(10, 10), march(10, 11), march(10, 13), march(11, 8), march(11, 13)) == [0, 1, 0, 0, 1]


def test_the_briefing_follows_a_trip_and_does_not_come_on_arrival(make_brain):
    brain = make_brain(BRIEFING_ONLY)
    add(brain, "Post the form", "friday", at=march(8))
    tick(brain, march(10, 6))
    go(brain, TOKYO)
    briefed = []
    for at in (march(10, 10), march(10, 21), march(11, 6)):
        tick(brain, at)
        briefed.append(brain.core.database.read("routines_health")["runs"]["briefing"]["ran_at"][:13])
    assert briefed == ["2027-03-10T06", "2027-03-10T21", "2027-03-10T21"]


def test_a_calendar_is_written_on_the_clock_in_force_at_each_event(quiet):
    go(quiet, TOKYO, date(2027, 3, 20))
    add(quiet, "Sushi", "March 12 at 3pm", "an hour before")
    add(quiet, "Dentist", "March 25 at 3pm", "an hour before")
    add(quiet, "Stretch", "every Friday at 3pm")
    feeds, home = quiet.exchange.feeds, quiet.settings.zone.key
    events = Calendar.from_ical(feeds.contents(feeds.open())).events
    assert sorted(
        (it["summary"], it.start.day, it.start.hour, it.start.tzinfo.key, "rrule" in it) for it in events
    ) == sorted(
        [
            ("Dentist", 25, 15, home, False),
            ("Stretch", 12, 15, home, True),
            ("Stretch", 12, 15, TOKYO.key, False),
            ("Stretch", 19, 15, TOKYO.key, False),
            ("Sushi", 12, 15, TOKYO.key, False),
        ]
    )
    assert {alarm.trigger.hour for it in events if it["summary"] != "Stretch" for alarm in it.alarms.times} == {14}


def test_a_calendar_is_read_on_the_clock_in_force_at_each_event(quiet, tmp_path):
    go(quiet, TOKYO, date(2027, 3, 20))
    event = "BEGIN:VEVENT\nUID:{0}\nSUMMARY:Call\nDTSTART:202703{0}T060000Z\n"
    event += "BEGIN:VALARM\nACTION:DISPLAY\nTRIGGER:-PT1H\nEND:VALARM\nEND:VEVENT\n"
    (tmp_path / "a.ics").write_text(f"BEGIN:VCALENDAR\n{event.format(12)}{event.format(25)}END:VCALENDAR\n")
    quiet.exchange.import_paths([tmp_path / "a.ics"])
    tick(quiet, march(11))
    during, after = stored(quiet, 1), stored(quiet, 2)
    assert (during.target_time, during.remind_at.astimezone(TOKYO).hour) == (time(15), 14)
    assert after.target_time == datetime(2027, 3, 25, 6, tzinfo=UTC).astimezone(quiet.settings.zone).time()
