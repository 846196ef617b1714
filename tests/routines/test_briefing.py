import re
import time as stopwatch
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, time, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.routines.helpers import BRIEFING_ONLY, NO_JOBS, QUIET, days, march, press, save, stored, tick
from tests.support.homes import WEDNESDAY, run_command
from tests.support.model_server import DAILY_QUOTA
from tests.support.smtp import HOME_ADDRESS, WORK_ADDRESS, body
from tests.support.telegram import labels_of
from third_brain.knowledge.views import Themes


def sections(brain, now=WEDNESDAY):
    return {
        it.name: [thought.content for thought in it.thoughts] for it in brain.routines.briefing.agenda(now).sections
    }


def one_of_each(brain):
    save(brain, "Send the client report", domain="Work", is_cleared_for_work=True, target_date=days(1))
    save(brain, "Ring the clinic", target_date=days(1))


def test_what_it_covers_and_in_what_order(any_brain):
    brain = any_brain
    save(brain, "late", target_date=days(-2))
    save(brain, "afternoon", target_date=days(0), target_time=time(15))
    save(brain, "morning", type="Note", status="Review", target_date=days(0), target_time=time(8))
    save(brain, "party", type="Idea", target_date=days(1))
    save(brain, "in a week", type="Admin", target_date=days(7))
    save(brain, "old default", target_date=days(-20), date_is_default=True)
    save(brain, "undated", type="Project")
    save(brain, "from elsewhere", origin="imported")
    save(brain, "in eight days", target_date=days(8))
    save(brain, "a later event", type="Note", target_date=days(3))
    save(brain, "vague", status="Review")
    save(brain, "done", status="Done", target_date=days(0))
    save(brain, "journal", origin="journal", status="Review", target_date=days(0))
    save(brain, "imported note", type="Note", origin="imported")
    save(brain, "an older idea", type="Idea", at=march(1))
    assert sections(brain) == {
        "overdue": ["late"],
        "today": ["morning", "afternoon"],
        "tomorrow": ["party"],
        "week": ["in a week"],
        "anytime": ["old default", "undated"],
        "imported": ["from elsewhere"],
    }
    text = brain.routines.briefing.text(WEDNESDAY)
    assert "afternoon (15:00)" in text and "2 thoughts in Review" in text and "an older idea" in text


def test_the_day_is_the_owners(make_brain):
    brain = make_brain({"timezone": "Australia/Sydney"})
    save(brain, "water ferns", target_date=days(0))
    assert sections(brain, datetime(2027, 3, 9, 20, tzinfo=UTC)) == {"today": ["water ferns"]}


def test_a_backlog_stays_readable_is_counted_whole_and_rotates(quiet):
    save(quiet, "the only deadline", target_date=days(-1))
    save(quiet, *(f"chore {number} " + "and so on " * 30 for number in range(1204)))
    text = quiet.routines.briefing.text(WEDNESDAY)
    listed = len(re.findall(r"^#\d+", text, re.MULTILINE))
    assert len(text) < 4096 and text.index("the only deadline") < text.index("chore")
    assert f"…and {1205 - listed:,} more" in text
    shown = [it for day in range(5) for it in sections(quiet, WEDNESDAY + timedelta(day))["anytime"]]
    assert len(shown) == len(set(shown)) >= 50


def test_old_arrears_do_not_hide_yesterdays_deadline(quiet):
    save(quiet, *["ancient"] * 100, target_date=days(-300))
    save(quiet, "yesterday's", target_date=days(-1))
    overdue = sections(quiet)["overdue"]
    assert (overdue[0], overdue[-1]) == ("ancient", "yesterday's")


def test_a_repeat_is_shown_on_its_day_before_any_tick(quiet):
    number = save(quiet, "bins", target_date=days(-7), repeat="FREQ=WEEKLY")
    assert sections(quiet) == {"today": ["bins"]}
    assert stored(quiet, number).target_date == days(-7)
    assert press(quiet, quiet.say("/brief").buttons[0][0].action).thoughts[0].target_date == days(7)


def test_overlapping_runs_send_one_message_to_each_recipient(make_brain, chat, mail):
    brain = make_brain(BRIEFING_ONLY, **chat.variables, **mail.variables)
    one_of_each(brain)
    tick(brain, march(11, 5, 59))
    assert chat.sent == mail.messages == []
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(brain.routines.tick, [march(11, 6)] * 4))
    tick(brain, march(11, 6, 1))
    [sent], [work], [home] = chat.sent, mail.to(WORK_ADDRESS), mail.to(HOME_ADDRESS)
    assert labels_of(sent) == ["Done #1", "Snooze #1", "Done #2", "Snooze #2"]
    assert work["Subject"] == "Work briefing, Thu 11 Mar: 1 today"
    for kind in ("plain", "html"):
        assert "client report" in body(work, kind) and "clinic" not in body(work, kind)
        assert "clinic" in body(home, kind) and "client report" not in body(home, kind)


def test_nothing_from_home_reaches_the_work_email_or_its_prompt(make_brain, mail, gemini):
    brain = make_brain(QUIET | {"domains": {"Club": []}}, **mail.variables, **gemini.variables)
    one_of_each(brain)
    save(brain, "Book the clinic hall", domain="Club")
    save(brain, "A clinic for cats", type="Idea", at=march(1))
    save(brain, "clinic?", status="Review")
    brain.facts.set_base_text("I go to the clinic for my asthma")
    gemini.otherwise = lambda seen: f"Start with #1, given {'asthma' if 'asthma' in seen.instructions else 'nothing'}."
    brain.routines.brief()
    [work] = mail.to(WORK_ADDRESS)
    assert "given nothing" in body(work) and not re.search("clinic|asthma|Review", body(work) + body(work, "html"))
    assert sorted("clinic" in seen.instructions + seen.prompt for seen in gemini.chats) == [False, True, True]
    assert "hall" in body(mail.to(HOME_ADDRESS)[0])


def test_a_model_can_neither_drop_nor_invent_an_item(make_brain, gemini):
    brain = make_brain(QUIET, **gemini.variables)
    one_of_each(brain)
    gemini.script("Do #1 first. Then #99 is due. Also buy a yacht. See https://example.org for #1.", DAILY_QUOTA)
    with_summary, without = brain.routines.preview(), brain.routines.preview()
    assert with_summary.replace("\n\nDo #1 first.", "") == without != with_summary
    assert "clinic" in without


def test_text_stays_text_and_secrets_are_masked(make_brain, mail):
    brain = make_brain(QUIET, **mail.variables)
    save(brain, "see ![x](https://example.org/p.png) <b>now", "Rotate " + "word " * 16 + "sk-proj-" + "a1" * 30)
    brain.routines.brief()
    [message] = mail.messages
    html = body(message, "html")
    assert "see ![x](https://example.org/p.png) &lt;b&gt;now" in html and "<img" not in html
    assert "sk-proj" not in html + body(message) and "[masked]" in html


def test_weekdays_limit_scheduled_digests_but_not_brief(make_brain, chat, mail):
    config = BRIEFING_ONLY | {"digest_days": {"Work": ["mon", "fri"], "telegram": ["Saturday"]}}
    brain = make_brain(config, **chat.variables, **mail.variables)
    one_of_each(brain)
    for day in (11, 12, 13):
        tick(brain, march(day, 6))
    assert (len(chat.sent), len(mail.to(WORK_ADDRESS)), len(mail.to(HOME_ADDRESS))) == (1, 1, 3)
    assert [brain.routines.brief(march(14)).sent for _ in range(2)] == [["telegram", "work", "home"]] * 2


def test_one_channel_failing_stops_no_other_and_is_retried(make_brain, chat, mail):
    brain = make_brain(BRIEFING_ONLY, **chat.variables, **mail.variables)
    one_of_each(brain)
    mail.refusals[WORK_ADDRESS] = "451 Try later"
    tick(brain, march(11, 6))
    assert (len(chat.sent), len(mail.to(HOME_ADDRESS)), mail.to(WORK_ADDRESS)) == (1, 1, [])
    [backlog] = brain.routines.health().outbox
    assert (backlog.recipient, backlog.waiting) == (WORK_ADDRESS, 1) and "451" in backlog.error
    mail.refusals.clear()
    while not mail.to(WORK_ADDRESS):
        stopwatch.sleep(0.2)
        tick(brain, march(11, 6, 5))
    assert len(mail.messages) == 2


def test_after_an_outage_only_the_newest_briefing_arrives(make_brain, mail):
    brain = make_brain(BRIEFING_ONLY, **mail.variables)
    save(brain, "Ring the clinic")
    mail.refusals[HOME_ADDRESS] = "451 Try later"
    tick(brain, march(11, 6)), tick(brain, march(12, 6))
    mail.refusals.clear()
    tick(brain, march(13, 6))
    assert ["Sat 13 Mar" in message["Subject"] for message in mail.messages] == [True]


def test_a_refused_email_is_reported_in_telegram(make_brain, chat, mail):
    brain = make_brain(BRIEFING_ONLY, **chat.variables, **mail.variables)
    save(brain, "Ring the clinic")
    mail.refusals[HOME_ADDRESS] = "550 No such user"
    tick(brain, march(11, 6)), tick(brain, march(11, 7))
    assert sum("not getting through" in sent["text"] for sent in chat.sent) == 1


def test_the_brief_command_in_a_chat(make_brain, mail):
    brain = make_brain(QUIET, **mail.variables)
    one_of_each(brain)
    assert brain.say("what's my briefing?").kind == "answered"
    reply = brain.say("/brief")
    tick(brain, WEDNESDAY)
    assert [thought.seq_id for thought in reply.thoughts] == [1, 2] and len(mail.messages) == 2


def test_a_snoozed_undated_item_rests(quiet):
    number = save(quiet, "Oil the gate")
    press(quiet, f"snooze:{number}:week")
    assert sections(quiet, march(16)) == {} and sections(quiet, march(17, 6)) == {"anytime": ["Oil the gate"]}


def test_keep_or_drop_comes_weekly(quiet):
    save(quiet, "Oil the gate", "Paint the shed", target_date=days(-3), date_is_default=True, at=march(1))
    save(quiet, "Learn the oboe", type="Project", at=march(1, 0))
    asks = [day for day in range(10, 17) if "Keep or drop" in quiet.routines.briefing.text(march(day))]
    assert asks == [15] and "overdue" not in quiet.routines.briefing.text(march(15)).lower()
    assert quiet.routines.briefing.text(march(15)).count("Oil the gate") == 1
    actions = {it.label: it.action for row in quiet.say("/brief", at=march(15)).buttons for it in row}
    for label in ("Keep #1", "Drop #2", "Keep #3"):
        press(quiet, actions[label], march(15))
    assert stored(quiet, 1).date_is_default and stored(quiet, 2).status == "Cancelled"
    assert [quiet.routines.briefing.stale(march(day)).total for day in (22, 30)] == [0, 2]


def test_the_weekly_review(make_brain, chat):
    brain = make_brain({"schedule": NO_JOBS | {"weekly_review": "0 17 * * 0"}}, **chat.variables)
    brain.update(save(brain, "finished"), status="Done")
    brain.update(save(brain, "put off", target_date=days(1), at=march(9)), target_date=days(20))
    save(brain, "missed", target_date=days(2))
    brain.update(save(brain, "scheduled", target_date=days(7), date_is_default=True), target_date=days(20))
    save(brain, "forgotten", target_date=days(-5), date_is_default=True, at=march(1))
    brain.update(save(brain, "corrected at once", target_date=days(1)), target_date=days(20))
    tick(brain, march(14, 17))
    [sent] = chat.sent
    assert re.search(r"Done\n#1 finished\n\nSlipped\n#2 put off.*\n#3 missed.*\n\nStale.*\n#5 forgotten", sent["text"])
    assert labels_of(sent) == ["Keep #5", "Drop #5"]


@pytest.mark.parametrize("password", [None, "wrong"])
def test_the_command(make_brain, mail, password):
    brain = make_brain(QUIET, **mail.variables | ({"GMAIL_APP_PASSWORD": password} if password else {}))
    save(brain, "Ring the clinic", target_date=days(1))
    if not password:
        preview = run_command(brain.settings.home, "brief", "--preview", "--at", "2027-03-11T07:00")
        assert "Today\n#1 Ring the clinic" in preview.stdout
        assert mail.messages == brain.routines.health().outbox == []
    done = run_command(brain.settings.home, "brief", "--at", "2027-03-11T07:00")
    assert "Ring the clinic" in done.stdout
    assert (done.returncode, len(mail.messages)) == ((1, 0) if password else (0, 1))
    assert done.stderr.count("\n") == 1 and ("GMAIL_APP_PASSWORD" in done.stderr) == bool(password)


def test_the_dream_reaches_the_briefing_and_the_review_but_no_email(make_brain, mail):
    brain = make_brain(QUIET, **mail.variables)
    for line in (Path(__file__).parent.parent / "knowledge" / "a_life.tsv").read_text("utf-8").splitlines():
        domain, kind, text = line.split("\t")
        save(brain, text, type=kind, domain=domain)
    brain.knowledge.dream(march(11, 3))
    dreamt = brain.knowledge.briefing(march(11, 6)).text
    assert dreamt in brain.routines.brief(march(11, 6)).text
    assert mail.to(WORK_ADDRESS) and not any(dreamt.splitlines()[0] in body(message) for message in mail.messages)
    assert "New themes\n• " in brain.routines.weekly_review(march(14, 17))


def test_the_review_names_a_one_word_theme_only_once_it_is_kept(quiet, monkeypatch):
    named = {"Blood": "proposed", "Garden": "approved", "Moving house": "proposed"}
    found = [SimpleNamespace(name=name, state=state, size=4) for name, state in named.items()]
    monkeypatch.setattr(quiet.knowledge, "themes_since", lambda since: Themes(found, []))
    assert "New themes\n• Garden (4 thoughts)\n• Moving house (4 thoughts)" in quiet.routines.weekly_review(march(14))


def test_the_weekly_review_gives_a_done_repeat_no_date_and_a_moved_event_no_blame(make_brain, chat):
    brain = make_brain({"schedule": NO_JOBS | {"weekly_review": "0 17 * * 0"}}, **chat.variables)
    brain.update(save(brain, "bins", target_date=days(0), repeat="FREQ=WEEKLY;BYDAY=WE"), status="Done")
    brain.update(save(brain, "dentist", target_date=days(1), is_event=True, at=march(9)), target_date=days(2))
    tick(brain, march(14, 17))
    assert chat.sent[-1]["text"].endswith("Done\n#1 bins")
