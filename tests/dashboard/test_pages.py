from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

from tests.support.seeding import by_number, seed
from third_brain.conversation import responder
from third_brain.store import tallies, unsaved, usage


def test_an_empty_brain_offers_examples_and_the_next_step(brain, open_page):
    page = open_page("chat")
    assert "third-brain setup" in page.app.info[0].value
    page.click("Renew the passport by Friday")
    assert by_number(brain, "target_date") == {1: date(2027, 3, 12)}
    assert "Saved #1" in page.text


def test_the_buttons_under_a_reply_work(brain, open_page):
    brain.say("Buy almond milk", chat="dashboard")
    open_page("chat").click("Done")
    assert by_number(brain, "status") == {1: "Done"}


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
    any_brain.say("Water the ferns every day")
    clock.now += timedelta(days=1)
    for seq_id in (1, 2, 3, 3):
        any_brain.update(seq_id, status="Done")
    any_brain.say("undo")
    any_brain.update(2, status="New")
    days = [date(2027, 3, day) for day in (9, 10, 11)]
    activity = tallies.activity(any_brain.core.database, days, ZoneInfo("Australia/Sydney"), ["said"])
    assert [(it.captured, it.completed) for it in activity.periods.values()] == [(0, 0), (3, 0), (0, 2)]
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


def test_today_confirms_a_guess_at_work(brain, open_page):
    seed(brain, "Send the report", domain="Work")
    page = open_page("today")
    page.click("Confirm Work")
    assert by_number(brain, "is_cleared_for_work") == {1: True}
    assert "Confirm Work" not in [button.label for button in page.app.button]
