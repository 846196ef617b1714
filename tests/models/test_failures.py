import logging
from datetime import date, timedelta

import pytest

from tests.support.model_server import DAILY_QUOTA, ERROR_INSIDE_200, FAULTS, HANG, QUOTA, SERVER_ERROR
from third_brain.errors import ModelUnavailable
from third_brain.store import usage


def fails(brain):
    try:
        brain.core.models.language.write("Be brief.", "Hello")
    except ModelUnavailable:
        return True
    return False


@pytest.mark.parametrize("fault", [*FAULTS, DAILY_QUOTA, "not JSON", {"acts": "elsewhere"}, ""], ids=str)
def test_whatever_goes_wrong_the_thought_is_filed_and_the_reply_says_so(make_brain, model, fault):
    brain = make_brain({"model_timeout_seconds": 1 if fault == HANG else 10}, **model.variables)
    model.script(fault)
    reply = brain.say("Wash the car on Friday")
    assert (reply.kind, reply.thoughts[0].target_date) == ("captured", date(2027, 3, 12))
    assert "locally instead" in reply.text


@pytest.mark.parametrize(("faults", "pause"), [([QUOTA], 2), ([DAILY_QUOTA], 3600), ([SERVER_ERROR] * 3, 15)])
def test_a_failing_model_is_left_alone_for_a_while(keyed_brain, gemini, clock, faults, pause):
    gemini.script(*faults)
    assert all(fails(keyed_brain) for _ in faults)
    clock.now += timedelta(seconds=pause - 1)
    assert fails(keyed_brain) and len(gemini.chats) == len(faults)
    clock.now += timedelta(seconds=1)
    assert not fails(keyed_brain)


def test_a_pause_outlasts_its_process_but_not_a_new_key(make_brain, gemini, clock):
    first = make_brain(**gemini.variables)
    same = gemini.variables | {"DATABASE_URL": first.settings.secret("DATABASE_URL")}
    gemini.script(DAILY_QUOTA)
    assert fails(first)
    assert "out of quota" in make_brain(**same).say("Oil the gate").text and len(gemini.chats) == 1
    assert "refused the key" in make_brain(**same | {"GEMINI_API_KEY": "another"}).say("Wash the car").text
    clock.now += timedelta(hours=1)
    assert not fails(make_brain(**same))


def test_the_owner_waits_for_a_hung_model_only_once(make_brain, gemini):
    brain = make_brain({"model_timeout_seconds": 1}, **gemini.variables)
    gemini.script(HANG)
    assert "did not answer in time" in brain.say("Return the ladder").text
    assert "did not answer in time" in brain.say("Oil the gate").text
    assert len(gemini.chats) <= 1  # the first may still be on its way


def test_blocked_prompts_do_not_pause_a_healthy_model(keyed_brain, gemini):
    gemini.script(*[ERROR_INSIDE_200] * 4)
    assert [fails(keyed_brain) for _ in range(5)] == [True] * 4 + [False]


def test_a_wrong_key_is_named_but_never_shown(make_brain, gemini, caplog):
    caplog.set_level(logging.INFO)
    reply = make_brain(**gemini.variables | {"GEMINI_API_KEY": "not-the-key"}).say("Oil the gate")
    assert "check GEMINI_API_KEY" in reply.text and "not-the-key" not in reply.text + caplog.text


def test_requests_and_tokens_are_counted_by_day_and_model(keyed_brain, gemini, clock):
    gemini.script(SERVER_ERROR)
    for days in (0, 0, 1):
        clock.now += timedelta(days)
        fails(keyed_brain)
    keyed_brain.core.models.close()
    first, second = usage.since(keyed_brain.core.database, date(2027, 3, 10))
    assert (first.day, first.model, first.requests, first.failures) == (
        date(2027, 3, 10),
        "gemini-3.5-flash-lite",
        2,
        1,
    )
    assert (second.requests, second.failures, second.input_tokens) == (1, 0, first.input_tokens)
    assert second.input_tokens > 0 < second.output_tokens


def test_usage_adds_up_on_every_connection(any_brain):
    day = date(2027, 3, 10)
    for tokens in ((5, 2), None, (1, 1)):
        usage.record(any_brain.core.database, day, "m", tokens)
    assert usage.since(any_brain.core.database, day) == [usage.Usage(day, "m", 3, 1, 6, 3)]
