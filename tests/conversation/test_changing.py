"""Changes that the reader is sure of. It is Wednesday 10 March at 09:00."""

import json
from datetime import UTC, date, datetime, time, timedelta

import pytest

from tests.support.homes import WEDNESDAY
from tests.support.readings import act, note, reading, task
from tests.support.talking import Talk, numbers
from third_brain import Brain


def at(day, hour, minute=0):
    return datetime(2027, 3, day, hour, minute, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "change", "expected"),
    [
        ("been to the optician", act("done", 1), {"status": "Done"}),
        ("optician's off", act("cancel", 1), {"status": "Cancelled"}),
        ("make it Monday", act("move", 1, date="Monday"), {"target_date": date(2027, 3, 15), "target_time": time(15)}),
        ("make it 5pm", act("move", 1, date="5pm"), {"target_date": date(2027, 3, 12), "target_time": time(17)}),
        ("slipped a week", act("later", 1, date="a week"), {"target_date": date(2027, 3, 19), "target_time": time(15)}),
        ("an hour sooner", act("earlier", 1, date="an hour"), {"target_time": time(14)}),
        ("no date for that", act("undate", 1), {"target_date": None, "target_time": None}),
        ("ping me before", act("remind", 1, reminder="an hour before"), {"remind_at": at(12, 14)}),
        ("it was 45", act("fix", 1, old="40", new="45"), {"content": "Optician Friday at 3pm, 45 euros"}),
        ("upstairs", act("detail", 1, new="upstairs"), {"content": "Optician Friday at 3pm, 40 euros (upstairs)"}),
        ("sorry, 5pm", act("fix", 1, old="3pm", new="5pm"), {"target_time": time(17)}),
        ("that's work", act("label", 1, domain="work"), {"domain": "Work", "is_cleared_for_work": True}),
        ("that's admin", act("label", 1, type="Admin"), {"type": "Admin"}),
        ("urgent", act("label", 1, is_important=True), {"is_important": True}),
        ("tag it Eyes", act("label", 1, new="Eyes"), {"topics": ["eyes"]}),
    ],
)
def test_each_change_is_made_with_one_request_and_undone_as_one(talk, text, change, expected):
    def state():
        return {name: getattr(talk.thought(1), name) for name in expected}

    talk("Optician Friday at 3pm, 40 euros", task(date="Friday at 3pm", date_words=["Friday at 3pm"]))
    before = state()
    reply = talk(text, change)
    assert (reply.kind, state(), len(talk.brain.thoughts())) == ("updated", expected, 1)
    assert reply.text.startswith("#1 ") and "nothing changed" not in reply.text
    talk("undo")
    assert state() == before


def test_a_finished_thought_is_reopened_before_it_can_remind(talk):
    talk.tasks("Oil the gate")
    talk("#1 done")
    assert "reopen #1" in talk("snooze #1").text
    assert talk("that one's not finished", act("reopen", 1)).text == "#1 Oil the gate → open"


def test_a_reminder_keeps_its_lead_when_its_thought_moves(talk):
    talk("Optician on Friday at 3pm", task(date="Friday at 3pm", reminder="an hour before"))
    assert talk("make it 5pm", act("move", 1, date="5pm")).thoughts[0].remind_at == at(12, 16)
    assert talk("no need to remind me", act("mute", 1)).thoughts[0].remind_at is None
    assert talk.statuses() == ["New"]


def test_a_reminder_stays_in_focus_through_chatter_and_is_snoozed(talk, clock):
    talk("remind me at 10 to feed the starter", task(reminder="at 10am"))
    talk.tasks("Wash the car")
    clock.now = at(10, 10)
    talk.brain.routines.tick(clock.now, lambda _: None)
    clock.now += timedelta(minutes=1)
    assert talk("on it", act("chat")).kind == "rejected"
    reply = talk("give me 15 mins", act("snooze", 1, reminder="in 15 minutes"))
    assert json.loads(talk.model.chats[-1].prompt)["reminded_of"] == [1]
    assert reply.thoughts[0].remind_at == at(10, 10, 16) and "10:16" in reply.text


def test_a_repeat_is_skipped_completed_for_now_and_stopped(talk):
    talk("Water the ferns every Thursday", task(date="every Thursday"))
    assert "next is Thu 18 Mar" in talk("not this week", act("skip", 1, date="this week")).text
    assert "Done for now" in talk("#1 done").text and talk.statuses() == ["New"]
    assert "won't come round again" in talk("stop #1").text and talk.statuses() == ["Cancelled"]


@pytest.mark.parametrize("change", [act("move", 1, date="after the thaw"), act("later", 1, date="a smidgen")])
def test_a_date_that_cannot_be_read_moves_nothing_and_is_named(talk, change):
    talk("Oil the gate on Friday", task(date="Friday"))
    reply = talk(f"put it off, {change['date']}", change)
    assert reply.kind == "unclear" and change["date"].split()[-1] in reply.text
    assert talk.thought(1).target_date == date(2027, 3, 12)


def test_a_moved_thought_is_shown_without_its_old_day(talk):
    talk("plumber thursday 10am", task(title="plumber", date="thursday 10am", date_words=["thursday 10am"]))
    talk("now friday", act("move", 1, date="friday"))
    listed = talk("list my tasks", act("list")).text
    assert "Fri 12 Mar 10:00" in listed and "thursday" not in listed.lower()


def test_a_report_that_says_more_is_kept_where_search_finds_it(talk):
    talk.tasks("Fix the gate", "Print the tickets")
    talk("gate fixed, Ruben welded a new hinge for 40", act("done", 1))
    talk("tickets printed", act("done", 2))
    assert [talk.thought(it).remarks for it in (1, 2)] == [["gate fixed, Ruben welded a new hinge for 40"], []]
    assert talk.brain.search("Ruben welded")[0].seq_id == 1
    assert "welded" in talk("show #1").text and talk.statuses() == ["Done", "Done"]


def test_a_fact_that_changed_is_retired_for_its_successor_until_undone(talk):
    talk("office wifi is Harbour21", note())
    assert "replaced by #2" in talk("office wifi changed to Lantern77", act("replace", 1)).text
    assert (talk.statuses(), talk.thought(1).details["successor"]) == (["Retired", "New"], 2)
    assert [it.content for it in talk.brain.search("office wifi")] == ["office wifi changed to Lantern77"]
    talk("undo")
    assert talk.statuses() == ["New", "Cancelled"]


def test_a_to_do_is_not_replaced_but_gains_the_news(talk):
    talk("Meet Ola at the cafe on Friday", task(date="Friday"))
    [thought] = talk("we're meeting at the library now", act("replace", 1)).thoughts
    assert (thought.status, thought.target_date) == ("New", date(2027, 3, 12)) and "library" in thought.content


def test_what_matches_nothing_is_saved_if_a_statement_and_asked_about_if_an_order(talk):
    assert talk("I fed the cat", act("done")).thoughts[0].content == "I fed the cat"
    asked = talk("Delete the osteopath", act("cancel"))
    assert asked.kind == "unclear" and len(talk.brain.thoughts()) == 1
    assert talk.press(asked, "Save this instead").thoughts[0].content == "Delete the osteopath"


def test_a_done_that_points_at_nothing_offers_what_is_due_and_saves_nothing(talk):
    assert talk("done", act("done")).kind == "unclear"
    talk("Oil the gate today", task(date="today"))
    talk.tasks("Wash the car")
    assert [it.seq_id for it in talk("done", act("done"), chat="another").offered] == [1]
    talk("yes", chat="another")
    assert talk.statuses() == ["Done", "New"]


def test_the_last_list_is_known_across_restarts_for_an_hour_in_its_own_chat(talk, clock):
    def in_focus(speaking, **options):
        speaking("the second one", act("chat"), **options)
        return json.loads(talk.model.chats[-1].prompt).get("in_focus")

    talk.tasks("Oil the gate", "Return the drill", "Wash the car")
    listed = numbers(talk("list my open tasks", act("list")))
    with Brain.open(talk.brain.settings.home, clock=clock) as restarted:
        again = Talk(restarted, talk.model)
        assert in_focus(again) == listed
        assert in_focus(again, chat="another") is None
        assert in_focus(again, at=WEDNESDAY + timedelta(minutes=61)) is None


def test_a_reply_puts_the_thought_that_it_points_at_in_focus(talk):
    talk.tasks("Oil the gate", "Wash the car")
    talk.model.script(lambda seen: reading(act("move", *json.loads(seen.prompt)["in_focus"], date="Friday")))
    talk.send(text="Friday", about=(1,))
    assert [talk.thought(it).stated_date for it in (1, 2)] == [date(2027, 3, 12), None]


def test_undo_walks_back_through_every_interface(talk):
    talk.tasks("Oil the gate")
    talk.brain.update(1, target_date=date(2027, 4, 1))
    talk("move #1 to work", act("label", 1, domain="Work"))
    steps = [reply.thoughts[0] for reply in (talk("undo"), talk("mach das rückgängig", act("undo")), talk("undo"))]
    assert [(it.domain, it.target_date, it.date_is_default, it.status) for it in steps] == [
        ("Home", date(2027, 4, 1), False, "New"),
        ("Home", date(2027, 3, 17), True, "New"),
        ("Home", date(2027, 3, 17), True, "Cancelled"),
    ]
    assert talk("undo").kind == "unclear"


def test_an_old_undo_button_does_not_overwrite_a_later_change(talk):
    talk.tasks("Oil the gate")
    moved = talk("move #1 to Friday", act("move", 1, date="Friday"))
    talk("move #1 to next Monday", act("move", 1, date="next Monday"))
    assert "changed since" in talk.press(moved, "Undo").text
    assert talk.thought(1).target_date == date(2027, 3, 15)


@pytest.mark.parametrize(
    ("text", "when"), [("Table for 4 on the 14th", "the 14th"), ("4 April: table for 4", "4 April")]
)
def test_a_correction_prefers_whole_words_outside_the_date(talk, text, when):
    [before] = talk(text, task(date=when, date_words=[when])).thoughts
    [after] = talk("6 not 4", act("fix", 1, old="4", new="6")).thoughts
    assert (after.content, after.target_date) == (text.replace("for 4", "for 6"), before.target_date)


def test_a_bare_number_still_corrects_an_hour(talk):
    talk("Optician Friday at 3pm", task(date="Friday at 3pm", date_words=["Friday at 3pm"]))
    assert talk("5pm not 3", act("fix", 1, old="3", new="5pm")).thoughts[0].target_time == time(17)


def test_a_correction_changes_only_the_item_that_holds_it(talk):
    talk("2 lemons, 2 onions", task(items=["2 lemons", "2 onions"], list_name="shopping"))
    [after] = talk("3 not 2", act("fix", 1, old="2", new="3")).thoughts
    assert (after.content, [it.text for it in after.items]) == ("3 lemons, 2 onions", ["3 lemons", "2 onions"])


@pytest.mark.parametrize(
    ("saved", "text", "name", "is_kept"),
    [
        ("Pay the plumber", "paid the plumber £120", "done", True),
        ("Pay the plumber £120", "paid the plumber £120", "done", False),
        ("Mia's party", "the party is off, she's got chickenpox", "cancel", True),
        ("Mia's party", "cancel the party", "cancel", False),
    ],
)
def test_a_new_figure_or_a_reason_is_kept(talk, saved, text, name, is_kept):
    talk.tasks(saved)
    talk(text, act(name, 1))
    assert not talk.thought(1).is_open and talk.thought(1).remarks == [text] * is_kept


def test_skipping_later_days_names_them_and_what_still_stands(talk):
    talk("Water the ferns every Thursday", task(date="every Thursday"))
    reply = talk("not next week", act("skip", 1, date="next week"))
    assert "skipping Mon 15 Mar to Sun 21 Mar; still on tomorrow, Thu 11 Mar" in reply.text
