from datetime import date, time, timedelta

from tests.exchange.helpers import Read, counts, in_order
from tests.routines.helpers import march

CALENDAR = """\
BEGIN:VCALENDAR
VERSION:2.0
BEGIN:VEVENT
UID:dentist
DTSTART;TZID=America/New_York:20270312T090000
DTEND;TZID=America/New_York:20270312T103000
SUMMARY:Dentist\\, Dr Okafor
LOCATION:Mill Lane
BEGIN:VALARM
ACTION:DISPLAY
TRIGGER:-PT1H
END:VALARM
END:VEVENT
BEGIN:VEVENT
UID:choir
DTSTART;TZID=America/Los_Angeles:20260105T190000
RRULE:FREQ=WEEKLY;BYDAY=MO
EXDATE;TZID=America/Los_Angeles:20270315T190000
SUMMARY:Choir
END:VEVENT
BEGIN:VEVENT
UID:choir
RECURRENCE-ID;TZID=America/Los_Angeles:20270322T190000
DTSTART:20270324T180000Z
SUMMARY:Choir, moved
END:VEVENT
BEGIN:VEVENT
UID:ended
DTSTART;VALUE=DATE:20260101
RRULE:FREQ=MONTHLY;COUNT=3
SUMMARY:Course
END:VEVENT
BEGIN:VTODO
UID:tax
DUE;VALUE=DATE:20270301
PRIORITY:1
SUMMARY:Tax return
END:VTODO
BEGIN:VEVENT
UID:broken
DTSTART:soon
SUMMARY:Broken
END:VEVENT
END:VCALENDAR
"""


def test_a_calendar_is_imported_and_followed(make_brain, tmp_path, clock):
    brain, path = make_brain({"timezone": "Europe/Berlin"}), tmp_path / "calendar.ics"
    path.write_text(CALENDAR)
    assert counts(brain.exchange.import_paths([path])) == (5, 0, 0, 1)
    dentist, choir, _, _, tax = imported = in_order(brain)
    assert [(it.title, it.target_date, it.target_time, it.status) for it in imported] == [
        ("Dentist, Dr Okafor", date(2027, 3, 12), time(15), "New"),
        ("Choir", date(2027, 3, 30), time(4), "New"),
        ("Choir, moved", date(2027, 3, 24), time(19), "New"),
        ("Course", date(2026, 3, 1), None, "Done"),
        ("Tax return", date(2027, 3, 1), None, "New"),
    ]
    assert dentist.is_event and dentist.remind_at == march(12, 13) and "Mill Lane" in dentist.content
    assert dentist.details["lasts_minutes"] == 90 and "BYDAY=TU" in choir.repeat
    assert tax.is_important and not tax.is_event

    clock.now += timedelta(1)
    (tmp_path / "later.ics").write_text(CALENDAR.replace("20270312", "20270319"))
    assert counts(brain.exchange.import_paths([tmp_path / "later.ics"])) == (0, 1, 4, 1)
    moved = in_order(brain)[0]
    assert (moved.target_date, moved.target_time, moved.remind_at) == (date(2027, 3, 19), time(14), march(19, 12))

    path.write_text(CALENDAR.replace("20270315T190000", "20270315T190000,20270329T190000"))
    brain.exchange.import_paths([path])
    assert in_order(brain)[1].target_date == date(2027, 4, 6)  # the one that was next is called off


def test_a_calendar_that_is_cut_short_is_reported(tmp_path):
    (tmp_path / "cut.ics").write_text(CALENDAR[:200])
    assert Read(tmp_path).skips == ["cut.ics: It is a calendar that is damaged or cut short. Export it again."]
