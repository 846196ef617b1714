"""Counts, sums and the last time: the model picks the thoughts, and code works them out."""

from datetime import timedelta

from tests.support.homes import WEDNESDAY
from tests.support.model_server import Call
from tests.support.readings import act, note, task
from tests.support.talking import numbers


def log(talk, *entries):
    for days_ago, text in entries:
        talk(text, note(), at=WEDNESDAY - timedelta(days_ago))


def worked_out(talk, how, **arguments):
    every = [it.seq_id for it in talk.brain.thoughts()][::-1]
    return talk("well?", act(how), then=[Call("work_out", how=how, seq_ids=every, **arguments)])


def test_a_count_goes_by_the_day_that_each_happened(talk):
    log(talk, (9, "ran 5k"), (1, "ran 8k"), (0, "ran 3k"))
    talk("ran 10k last Saturday", note(happened="last Saturday"))
    talk("run on Friday", task(date="Friday"))
    reply = worked_out(talk, "count", period="this week")
    assert reply.text.startswith("2 times") and numbers(reply) == [3, 2]
    assert worked_out(talk, "count", period="in January").text.startswith("None that I know of")


def test_a_sum_is_exact_and_keeps_currencies_apart(talk):
    log(talk, (20, "diesel £70"), (3, "40 litres of diesel, £1,060.10"), (2, "diesel £0.20"), (1, "diesel €55,50"))
    reply = worked_out(talk, "sum", period="in March")
    assert "£1,060.30" in reply.text.splitlines()[0] and "€55.50" in reply.text.splitlines()[0]
    assert numbers(reply) == [4, 3, 2]


def test_a_sum_takes_the_figure_that_the_model_points_at_only_if_it_is_there(talk):
    log(talk, (2, "2 laps, 14 km"), (1, "6 km"))
    assert worked_out(talk, "sum", figures=["14 km", "600 km"]).text.startswith("20 in all")


def test_the_last_time_is_when_it_happened_and_not_a_date_that_it_mentions(talk):
    log(talk, (9, "rang Ray"))
    talk("Ray says he moves on 20 March", note(date="20 March"), at=WEDNESDAY - timedelta(3))
    assert worked_out(talk, "last").text.startswith("The last time was Sun 7 Mar, 3 days ago.")
