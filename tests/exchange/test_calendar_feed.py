"""What is written with icalendar is read back with vobject, which shares no code with it."""

import logging
import threading
from datetime import UTC, date, datetime, time, timedelta

import httpx
import pytest
import vobject

from tests.exchange.helpers import KEY, counts
from tests.routines.helpers import march, press, save
from tests.support.commands import output_of
from tests.support.ports import free_port
from third_brain.interfaces import calendar
from third_brain.store import media

BERLIN = {"timezone": "Europe/Berlin"}
FRIDAY = date(2027, 3, 12)


def events(data):
    parsed = vobject.readOne(data.decode(), validate=True)
    return {it.summary.value: it for it in parsed.contents.get("vevent", [])}


@pytest.fixture
def brain(make_brain):
    return make_brain(BERLIN, CALENDAR_PORT=str(free_port()))


def test_a_feed_holds_times_deadlines_repeats_and_alarms_and_a_move_moves(brain, clock):
    timing = {"target_date": FRIDAY, "target_time": time(15), "remind_at": march(12, 13)}
    save(brain, "Choir", is_event=True, repeat="FREQ=WEEKLY;COUNT=4", **timing)
    save(brain, f"Rotate {KEY}", target_date=FRIDAY)
    save(brain, "Check the oven", remind_at=march(10, 18))
    save(brain, "Oil the gate")
    feed = brain.exchange.feeds.open()
    data = brain.exchange.feeds.contents(feed)
    choir, deadline, oven = sorted(events(data).values(), key=lambda it: it.uid.value)
    assert [f"{it.astimezone(UTC):%d %H}" for it in choir.getrruleset()] == ["12 14", "19 14", "26 14", "02 13"]
    assert choir.valarm.trigger.value == -timedelta(hours=1) and oven.dtstart.value == march(10, 18)
    assert deadline.dtstart.value == FRIDAY and KEY not in data.decode().replace("\r\n ", "")

    clock.now += timedelta(hours=1)
    brain.update(2, target_date="2027-03-15")
    moved = events(brain.exchange.feeds.contents(feed))[deadline.summary.value]
    assert (moved.uid.value, moved.dtstart.value) == (deadline.uid.value, date(2027, 3, 15))
    assert int(moved.sequence.value) > int(deadline.sequence.value)


def test_a_work_feed_holds_only_what_is_cleared(brain):
    save(brain, "Tender", domain="Work", is_cleared_for_work=True, target_date=FRIDAY)
    save(brain, "Interview elsewhere", domain="Work", target_date=FRIDAY)
    save(brain, "Ring the recruiter", domain="Work", remind_at=march(12))
    save(brain, "Dentist", target_date=FRIDAY)
    feeds = brain.exchange.feeds
    assert [list(events(feeds.contents(feeds.open(it)))) for it in ("work", "Home")] == [["Tender"], ["Dentist"]]


def test_it_is_served_only_at_its_address_and_only_until_revoked(brain, caplog):
    save(brain, "Dentist", target_date=FRIDAY)
    home, stop = brain.settings.home, threading.Event()
    assert "is off" in output_of(home, "calendar")
    old, work = (output_of(home, "calendar", "on", *more).strip() for more in ([], ["--domain", "Work"]))
    assert output_of(home, "calendar") == f"All domains: {old}\nWork: {work}\n"
    listener = calendar.Place.from_settings(brain.settings).listen()
    server = threading.Thread(target=calendar.serve, args=(brain.exchange.feeds, listener, stop))
    caplog.set_level(logging.WARNING, "httpx")
    caplog.set_level(logging.INFO)
    server.start()
    try:
        with httpx.Client(trust_env=False, timeout=60) as client:
            assert list(events(client.get(old).content)) == ["Dentist"]
            new = output_of(home, "calendar", "on", "--new").strip()
            root = old.rpartition("/")[0]
            asked = (new, work, old, root, f"{root}/.ics", f"{root}/é.ics")
            assert [client.get(it).status_code for it in asked] == [200, 200, 404, 404, 404, 404]
        output_of(home, "calendar", "off")
        server.join(60)
        assert not server.is_alive() and new.rpartition("/")[2] not in caplog.text
    finally:
        stop.set()


def test_an_events_file_goes_when_it_is_deleted_for_good(brain):
    save(brain, "Dentist", is_event=True, target_date=FRIDAY)
    [file] = press(brain, "ics:1").files
    assert list(events(media.read(brain.core.database, media.get(brain.core.database, file)))) == ["Dentist"]
    brain.deleter.delete([1])
    assert media.get(brain.core.database, file) is None


def test_its_own_calendar_doubles_nothing(brain, tmp_path):
    save(brain, "Dentist", target_date=FRIDAY, at=datetime(2027, 3, 1, microsecond=5, tzinfo=UTC))
    brain.exchange.export_to("ics", tmp_path / "own.ics")
    assert counts(brain.exchange.import_paths([tmp_path / "own.ics"])) == (0, 0, 1, 0)
