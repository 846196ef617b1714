"""Counts, sums and the last time: the model picks the thoughts, and code works them out."""

from datetime import timedelta

import pytest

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


@pytest.mark.parametrize(
    ("texts", "total"),
    [
        (["£30", "40 euros"], "€40 and £30"),
        (["€1.234,56", "10 €", "EUR 5", "€1.000"], "€2,249.56"),
        (["2 £30 tickets", "on the 14th 5 quid", "12 CHF"], "CHF 12 and £35"),
        (["1.234 km", "5k"], "6.234"),
        (["lost 2 pounds", "lost 1 pound"], "3 pounds"),
    ],
)
def test_currencies_are_read_however_they_are_written(talk, texts, total):
    log(talk, *((9 - at, f"noted {text}") for at, text in enumerate(texts)))
    assert worked_out(talk, "sum").text.startswith(f"{total} in all")


def test_a_reported_figure_wins_unless_another_is_quoted(talk):
    talk.tasks("Pay the plumber £100", "Pay the roofer £50")
    talk("paid the plumber £120, of which £20 parts", act("done", 1))
    talk("paid the roofer 2 days late, at 3pm", act("done", 2))
    assert worked_out(talk, "sum").text.startswith("£170 in all")
    assert worked_out(talk, "sum", figures=["£20", "£50"]).text.startswith("£70 in all")


def test_an_open_to_do_has_not_happened_but_a_mislabelled_log_line_is_summed(talk):
    talk("rang Ray last Saturday", task(happened="last Saturday"))
    talk.tasks("Call Ray", "diesel 62.40")
    talk("petrol 10", task(type="Admin"))
    talk("pay 30 on Friday", task(date="Friday"))
    assert numbers(worked_out(talk, "count")) == [1]
    assert worked_out(talk, "sum").text.startswith("72.40 in all")


def test_a_repeat_counts_each_completion_that_stands(talk):
    talk("Pay the cleaner £30 every day", task(date="every day"), at=WEDNESDAY - timedelta(5))
    for days_ago, text in ((4, "paid the cleaner"), (3, "paid the cleaner £45"), (2, "paid her"), (1, "paid her")):
        talk(text, act("done", 1), at=WEDNESDAY - timedelta(days_ago))
    talk("undo")
    assert worked_out(talk, "count").text.startswith("3 times")
    assert worked_out(talk, "sum").text.startswith("£105 in all")
    talk("#1 stop")
    assert worked_out(talk, "count").text.startswith("3 times")


def test_a_later_edit_does_not_move_the_day_of_completion(talk):
    talk("Call Ray", task(), at=WEDNESDAY - timedelta(9))
    talk("#1 done", at=WEDNESDAY - timedelta(3))
    talk("that's work", act("label", 1, domain="work"))
    talk("reopen #1")
    talk("undo")
    assert worked_out(talk, "last").text.startswith("The last time was Sun 7 Mar")
