"""Lists, agendas and summaries. It is Wednesday 10 March."""

from datetime import timedelta

import pytest

from tests.support.homes import WEDNESDAY
from tests.support.readings import act, note, task
from tests.support.seeding import seed
from tests.support.talking import numbers


@pytest.fixture
def stocked(talk):
    last_week = WEDNESDAY - timedelta(7)
    talk("Send the tender by Friday", task(domain="Work", date="Friday"), at=last_week)  # 1, overdue
    talk("A bird box with a camera", task(type="Idea"), at=last_week)  # 2
    talk.tasks("Oil the gate", "Wash the car")  # 3, 4
    talk("Return the drill today", task(date="today", is_important=True))  # 5
    talk("Pay the water bill by next Tuesday", task(type="Admin", date="next Tuesday", reminder="Monday"))  # 6
    talk("The school open day has free parking", note())  # 7
    talk("that other matter", note(vague_because="it is unclear"))  # 8
    talk("Swim every Thursday at 7pm", task(date="every Thursday at 7pm", is_event=True))  # 9
    talk("#4 done")
    return talk


def test_lists_and_agendas_show_what_was_asked_for(stocked):
    for asked, expected in [
        (act("list"), [1, 5, 9, 6, 3]),
        (act("list", domain="Work"), [1]),
        (act("list", type="Idea"), [2]),
        (act("list", type="Project"), []),
        (act("list", only="overdue"), [1]),
        (act("list", only="important"), [5]),
        (act("list", only="review"), [8]),
        (act("list", only="reminders"), [6]),
        (act("list", only="repeats"), [9]),
        (act("list", only="finished", date="today"), [4]),
        (act("list", only="finished", date="last week"), []),
        (act("agenda", date="today"), [5, 1]),
        (act("agenda", date="next week"), [6, 9]),
        (act("agenda", date="March 17-19"), [9]),
        (act("agenda", date="Friday"), []),
        (act("agenda", date="this week", domain="Work"), [1]),
        (act("agenda"), [5, 9, 6, 1]),
    ]:
        reply = stocked("what is there?", asked)
        shown = numbers(reply)
        assert (reply.kind, shown) == ("answered", expected), asked
        assert all(f"#{number} " in reply.text for number in expected)
        assert expected or "nothing" in reply.text.lower()


def test_on_a_sunday_this_week_looks_ahead(stocked, clock):
    clock.now += timedelta(4)
    assert {6, 9} <= set(numbers(stocked("what's coming up this week?", act("agenda", date="this week"))))


def test_a_period_that_cannot_be_read_is_named(stocked):
    assert "I couldn't read “at harvest”" in stocked("what's on at harvest", act("agenda", date="at harvest")).text


def test_a_summary_has_what_was_done_what_slipped_and_the_notes_by_day(stocked):
    reply = stocked("summarise this month", act("summary", date="this month"))
    assert reply.text.startswith("Mon 1 Mar to Wed 10 Mar: 1 done, 1 slipped, 3 noted.")
    assert numbers(reply) == [4, 1, 2, 7, 8] and "Wed 3 Mar:\n#2 A bird box" in reply.text
    assert "0 done, 0 slipped, 0 noted" in stocked("and February?", act("summary", date="in February")).text


def test_the_briefing_is_given_on_request(stocked):
    assert {1, 5} <= set(numbers(stocked("brief me", act("brief"), then=["A busy day."])))


def test_a_list_that_is_cut_short_says_so(talk):
    seed(talk.brain, *(f"Label box {number}" for number in range(53)))
    reply = talk("list my tasks", act("list"))
    assert len(reply.thoughts) == 50 and "…and 3 more" in reply.text


def test_earlier_messages_are_recalled(talk, clock):
    talk("When is the optician?", act("ask"), then=["NOTHING"])
    clock.now += timedelta(1)
    assert "“When is the optician?”" in talk("what did I ask yesterday?", act("history", date="yesterday")).text


def test_a_follow_up_shifts_or_narrows_the_last_agenda(stocked):
    stocked("what's on next week", act("agenda", date="next week"))
    assert stocked("just home", act("agenda", domain="Home")).text.startswith("Mon 15 Mar to Sun 21 Mar:")
    later = stocked("and the week after", act("agenda", date="the week after"))
    assert later.text.startswith("Mon 22 Mar to Sun 28 Mar:") and numbers(later) == [9]


def test_a_repeat_in_an_agenda_names_its_rule(stocked):
    assert "(Thu 1 Apr 19:00) · every Thursday" in stocked("what's on in April?", act("list", date="in April")).text
