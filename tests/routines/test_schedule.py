import threading
import time
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from tests.routines.helpers import BRIEFING_ONLY, NO_JOBS, QUIET, days, march, save, tick
from tests.support.homes import run_command
from third_brain.routines.schedule import Cron, Job, run_due
from third_brain.store import runs

BERLIN = ZoneInfo("Europe/Berlin")


def recording(expression="0 6 * * *"):
    ran = []
    return ran, [Job("test", Cron(expression), lambda now, _: ran.append(now) or [])]


def wait_until(condition):
    while not condition():  # pytest's time-out ends a wait that fails
        time.sleep(0.02)


@pytest.fixture
def running():
    stop, threads = threading.Event(), []

    def start(brain, show=None):
        threads.append(threading.Thread(target=brain.routines.run_until, args=(stop, show, 0.05)))
        threads[-1].start()

    yield start
    stop.set()
    for thread in threads:
        thread.join()


@pytest.mark.parametrize("change", [datetime(2027, 3, 28, tzinfo=UTC), datetime(2027, 10, 31, tzinfo=UTC)])
def test_a_clock_change_neither_skips_nor_doubles_a_job(make_brain, change):
    brain = make_brain({"timezone": "Europe/Berlin"})
    ran, jobs = recording("30 2 * * *")
    for day in (-1, 0, 1):
        for quarter in range(-4, 16):
            run_due(brain.core, jobs, change + timedelta(day, minutes=15 * quarter))
    assert [moment.date() for moment in ran] == [(change + timedelta(day)).date() for day in (-1, 0, 1)]
    assert all("02:30" <= f"{moment:%H:%M}" <= "03:00" for moment in ran)


def test_missed_runs_happen_once_and_none_from_before_first_use(quiet):
    ran, jobs = recording()
    for at in (march(10, 15), march(10, 16), march(14, 11), march(14, 12), march(15, 6)):
        run_due(quiet.core, jobs, at)
    assert ran == [march(14, 11), march(15, 6)]


def test_trying_a_future_time_does_not_stop_the_present(quiet):
    ran, jobs = recording()
    for at in (march(20, 6), march(11, 6)):
        run_due(quiet.core, jobs, at)
    assert ran == [march(20, 6), march(11, 6)]


def test_a_failing_job_is_reported_once_retried_and_stops_no_other(quiet):
    tries, (ran, others) = [], recording()

    def fail(now, _):
        tries.append(now)
        raise OSError("disk full, key sk-proj-" + "a1" * 20)

    for minute in range(0, 60, 5):
        run_due(quiet.core, [Job("backup", Cron("0 6 * * *"), fail), *others], march(11, 6, minute))
    [shown] = tick(quiet, march(11, 7))
    assert [moment.minute for moment in tries] == [0, 5, 25] and len(ran) == 1
    assert "backup job failed" in shown and "disk full" in shown and "sk-proj" not in shown


def test_a_run_whose_process_died_happens_again(quiet):
    ran, jobs = recording()
    runs.claim(quiet.core.database, "test", march(11, 6), march(11, 6), seconds=0)
    runs.claim(quiet.core.database, "test", march(11, 6), march(11, 6), seconds=0)
    run_due(quiet.core, jobs, march(11, 6, 1))
    assert len(ran) == 1


def test_every_job_runs_and_shows_in_health(any_brain):
    any_brain.say("I live in Leeds")
    save(any_brain, "Call the bank", remind_at=march(14, 17))
    shown = tick(any_brain, march(14, 17))
    health = any_brain.routines.health()
    ran = {job.name for job in health.jobs if job.last_run == march(14, 17) and job.error is None}
    assert ran == {*NO_JOBS, "tidying"} and health.last_tick and health.outbox == []
    assert [text.split()[0] for text in shown] == ["⏰", "Briefing"]
    assert "Leeds" in any_brain.facts.preamble()


def test_the_tick_command(make_brain):
    brain = make_brain(BRIEFING_ONLY)
    save(brain, "Call the bank", remind_at=march(11, 6))
    assert run_command(brain.settings.home, "tick", "--quiet", "--at", "2027-03-11T06:00").stdout == ""
    done = run_command(brain.settings.home, "tick", "--at", "2027-03-11T06:01")
    assert done.returncode == 0 and "⏰ #1 Call the bank" in done.stdout and "Thursday 11 March" in done.stdout


def test_neither_a_long_job_nor_a_hanging_mail_server_delays_a_reminder(
    make_brain, clock, chat, mail, monkeypatch, running
):
    config = {"schedule": BRIEFING_ONLY["schedule"] | {"backup": "0 3 * * *"}}
    brain = make_brain(config, **chat.variables, **mail.variables)
    began, may_end = threading.Event(), threading.Event()
    monkeypatch.setattr(brain.exchange, "nightly_backup", lambda _: began.set() or may_end.wait())
    save(brain, "Flip the dough", target_date=days(1), remind_at=march(11, 7))
    mail.answering.clear()
    clock.now = march(11, 6)
    running(brain)
    began.wait(), mail.was_asked.wait()
    clock.now = march(11, 7)
    wait_until(lambda: any("⏰" in sent["text"] for sent in chat.sent))
    assert [(it.waiting, it.error) for it in brain.routines.health().outbox if it.channel == "email"] == [(1, None)]
    may_end.set(), mail.answering.set()


def test_the_loop_outlives_a_database_outage(make_brain, databases, clock, running, caplog):
    url = databases.create()
    name, shown = url.rpartition("/")[2], []
    brain = make_brain(QUIET, DATABASE_URL=url)
    save(brain, "Flip the dough", remind_at=march(10, 10))
    running(brain, shown.append)
    databases.run(f"alter database {name} allow_connections false")
    databases.run(f"select pg_terminate_backend(pid) from pg_stat_activity where datname = '{name}'")
    wait_until(lambda: "Cannot reach the database" in caplog.text)
    clock.now = march(10, 10)
    databases.run(f"alter database {name} allow_connections true")
    wait_until(lambda: shown)
    assert len(shown) == 1 and "Flip the dough" in shown[0]
