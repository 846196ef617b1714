from datetime import UTC, date, datetime, time, timedelta
from types import SimpleNamespace
from zoneinfo import ZoneInfo

from tests.support.seeding import by_number, seed, set_fields
from third_brain.conversation import responder
from third_brain.conversation.message import Message
from third_brain.interfaces.dashboard.sending import Sender
from third_brain.store import inbox, tallies, unsaved, usage


def test_an_empty_brain_offers_examples_and_the_next_step(brain, open_page):
    page = open_page("chat")
    assert "third-brain setup" in page.app.info[0].value
    page.click("Renew the passport by Friday")
    assert by_number(brain, "content") == {1: "Renew the passport by Friday"}
    assert "#1" in page.text


def test_the_buttons_under_a_reply_work(brain, open_page):
    brain.say("Buy almond milk", chat="dashboard")
    open_page("chat").click("Undo")
    assert by_number(brain, "status") == {1: "Cancelled"}
    assert next(it for it in open_page("chat").app.button if it.label == "Undo").disabled


def test_chat_goes_back_to_its_first_message(brain, open_page, clock):
    for number in range(22):
        brain.conversation.send(Message(text=f"#{number + 100} done"), "dashboard", clock.now - timedelta(90 - number))
    page = open_page("chat")
    assert "#101 done" not in page.text
    page.click("Earlier messages")
    assert "#100 done" in page.text


def test_recordings_are_speech_and_a_question_is_no_caption(brain, open_page, monkeypatch):
    monkeypatch.setattr(Sender, "keep_working", lambda self: None)
    sender = Sender(open_page("chat").visit)
    memo, lease = (
        SimpleNamespace(name=it, type="text/plain", getvalue=lambda: b"Rent") for it in ("a.M4A", "lease.txt")
    )
    sender.submit("What is the rent?", [memo, lease])
    sender.submit("The new lease", [lease])
    sent = [Message.from_json(it.payload) for it in inbox.latest(brain.core.database, "dashboard", 9)]
    assert [(it.text, [file.name for file in it.files], it.is_speech) for it in sent] == [
        ("", ["a.M4A"], True),
        ("", ["lease.txt"], False),
        ("What is the rent?", [], False),
        ("The new lease", ["lease.txt"], False),
    ]


def test_a_reminder_shows_until_it_is_snoozed_or_dismissed(brain, open_page, clock):
    [thought] = seed(brain, "Call the dentist")
    set_fields(brain, thought, remind_at=clock.now + timedelta(minutes=5))
    assert "dentist" not in open_page("importing").text
    clock.now += timedelta(minutes=5)
    open_page("importing").choose("later-reminder-1", "For an hour")
    assert "dentist" not in open_page("importing").text
    clock.now += timedelta(hours=1)
    page = open_page("importing")
    assert "dentist" in page.text
    page.click("Dismiss")
    assert "dentist" not in open_page("importing").text


def test_done_is_refused_for_an_occurrence_that_was_completed_elsewhere(brain, open_page, clock):
    [bill] = seed(brain, "Pay the rent")
    set_fields(brain, bill, target_date=clock.now.date(), date_is_default=False, repeat="FREQ=MONTHLY")
    page = open_page("today")
    brain.update(1, status="Done")
    page.click("Done")
    assert by_number(brain, "target_date") == {1: date(2027, 4, 10)}
    assert "has moved on" in page.text


def test_today_puts_a_task_off(brain, open_page):
    seed(brain, "Return the ladder")
    brain.update(1, target_date="2027-03-08")
    page = open_page("today")
    for option, day in zip(page.app.menu_button[0].options, ("03-11", "03-13", "03-15", "04-10"), strict=True):
        page.choose("later-overdue-1", option)
        assert str(by_number(brain, "target_date")[1]) == f"2027-{day}"
        page.click("Undo")


def test_a_repeat_and_a_reminder_are_set_and_do_not_go_silently(brain, open_page):
    seed(brain, "Put the bins out")
    page = open_page("today")
    page.click("open-anytime-1")
    page.app.text_input[0].set_value("every Friday at 7pm")
    page.click("Set")
    page.app.text_input[1].set_value("an hour before")
    page.click("Add")
    [bins] = brain.thoughts()
    assert (bins.target_date, bins.target_time, bool(bins.repeat)) == (date(2027, 3, 12), time(19), True)
    assert bins.remind_at == datetime(2027, 3, 12, 18, tzinfo=UTC)
    page.click("No date")
    assert "Its repeat and reminder went with the date." in page.text
    page.click("Undo")
    page.click("Stop repeating")
    assert [(it.repeat, it.remind_at) for it in brain.thoughts()] == [(None, bins.remind_at)]


def test_review_gives_the_bouncers_reason(brain, open_page):
    seed(brain, "that thing", confidence=30, reason="it names no thing")
    [grid] = open_page("review").app.data_editor
    assert list(grid.value["reason"]) == ["it names no thing"]


def test_a_refused_message_is_kept_or_dismissed(brain, open_page):
    brain.say("asdf")
    brain.say("ok")
    page = open_page("review")
    page.click("keep-1")
    assert by_number(brain, "content") == {1: "asdf"}
    page.click("Dismiss all 1")
    assert unsaved.count(brain.core.database) == 0
    page.click("Undo")
    assert [entry.said for entry in unsaved.latest(brain.core.database, 10)] == ["ok"]


def test_a_failed_message_is_tried_again(brain, open_page, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(responder, "respond", lambda turn: 1 / 0)
        brain.say("Buy almond milk")
    page = open_page("review")
    assert "ZeroDivisionError" in page.text
    page.click("Try again")
    assert by_number(brain, "content") == {1: "Buy almond milk"}
    page.click("Close")
    assert "All clear" in page.text


def test_today_lists_what_is_late_and_completes_it(brain, open_page):
    seed(brain, "Return the ladder")
    brain.update(1, target_date="2027-03-08")
    page = open_page("today")
    assert "overdue since Mon 8 Mar" in page.text
    page.click("Done")
    assert by_number(brain, "status") == {1: "Done"}


def test_a_thought_is_put_off_from_its_detail(brain, open_page):
    seed(brain, "Return the ladder")
    brain.update(1, target_date="2027-03-08")
    page = open_page("today")
    page.click("open-overdue-1")
    for label, day in (("Tomorrow", date(2027, 3, 11)), ("Next week", date(2027, 3, 15)), ("No date", None)):
        page.click(label)
        assert by_number(brain, "target_date") == {1: day}
    assert "date: Thu 11 Mar → Mon 15 Mar" in page.text


def test_insights_count_thoughts_and_model_use(brain, open_page, clock):
    seed(brain, "Oil the gate", "Post the form")
    brain.update(1, status="Done")
    usage.record(brain.core.database, clock.now.date(), "some-model", (1200, 34))
    page = open_page("insights")
    assert page.figures == {"Captured": "2", "Completed": "1", "Requests": "1", "Tokens": "1,234"}
    assert "Not running" in page.text


def test_activity_goes_by_the_owners_day_and_forgets_what_was_undone(any_brain, clock):
    clock.now = datetime(2027, 3, 9, 20, tzinfo=UTC)  # the 10th in Sydney
    seed(any_brain, "Oil the gate", "Post the form", topics=("house",))
    [ferns] = seed(any_brain, "Water the ferns")
    set_fields(any_brain, ferns, target_date=date(2027, 3, 10), date_is_default=False, repeat="FREQ=DAILY")
    clock.now += timedelta(days=1)
    for seq_id in (1, 2, 3, 3):
        any_brain.update(seq_id, status="Done")
    clock.now += timedelta(days=1)
    any_brain.say("undo")
    any_brain.update(2, status="New")
    days = [date(2027, 3, day) for day in (9, 10, 11, 12)]
    activity = tallies.activity(any_brain.core.database, days, ZoneInfo("Australia/Sydney"), ["said"])
    assert [(it.captured, it.completed) for it in activity.periods.values()] == [(0, 0), (3, 0), (0, 2), (0, 0)]
    assert activity.topics["house"] == tallies.Work(2, 1)
    assert tallies.tally(any_brain.core.database).statuses == {"Done": 1, "New": 2}
    assert unsaved.count(any_brain.core.database) == 0


def test_facts_are_edited_accepted_and_removed(brain, open_page):
    brain.capture("I commute by tram")
    brain.routines.infer_facts(brain.core.now())
    page = open_page("facts")
    page.app.text_area(key="base-text").set_value("- I live in Ghent")
    page.click("Save")
    assert "Ghent" in (brain.settings.home / "facts/base_facts.md").read_text()
    page.click("Accept")
    assert [fact.is_told for fact in brain.facts.learnt()] == [True]
    page.click("Remove")
    assert "tram" not in brain.facts.preamble()
    page.click("Undo")
    assert "tram" in brain.facts.preamble()


def test_base_facts_from_an_older_tab_keep_what_was_changed_elsewhere(brain, open_page):
    brain.facts.set_base_text("- I row\n- I sing\n- I knit")
    page = open_page("facts")
    brain.facts.set_base_text("- I row\n- I knit\n- I bake")
    page.app.text_area(key="base-text").set_value("- I row\n- I sing\n- I swim")
    page.click("Save")
    assert brain.facts.known().base == page.app.text_area(key="base-text").value == "- I row\n- I swim\n- I bake"


def test_today_confirms_a_guess_at_work(brain, open_page):
    seed(brain, "Send the report", domain="Work")
    page = open_page("today")
    page.click("Confirm Work")
    assert by_number(brain, "is_cleared_for_work") == {1: True}
    assert "Confirm Work" not in [button.label for button in page.app.button]
