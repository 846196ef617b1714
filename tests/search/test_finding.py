from datetime import date, timedelta

import pytest

from tests.search.helpers import add, answers, found, results
from tests.support.homes import WEDNESDAY
from third_brain.search.relevance import Fit
from third_brain.thought import OPEN, Filter, Thought

OTHERS = ("Call the dentist", "We decided to move the Magento cache to Redis", "Renew the car insurance")


def test_exact_words_codes_accents_typos_and_unspaced_scripts(any_brain):
    wanted = {
        "Pay invoice INV-2041": ["INV-2041", "inv2041", "2041"],
        "Pay invoice INV-2014": ["inv 2014"],
        "Review the logs for FP7": ["fp7", "FP-7"],
        "Review the logs for FP8": ["FP8"],
        "Lunch with Zoë Ångström": ["zoe angstrom", "Angstorm"],
        "明天去修理自行车": ["自行车", "车"],
        "พรุ่งนี้ไปซ่อมจักรยาน": ["จักรยาน"],
        "Try pgvector": ["pgvecter", "pgvec"],
        "Order the marmalade": ["marmelade", "marmalaed"],
        "Renew my pasport": ["passport"],
    }
    numbers = add(any_brain, *wanted, *OTHERS)
    for number, queries in zip(numbers, wanted.values(), strict=False):
        for query in queries:
            assert answers(any_brain, query)[:1] == [number], query


def test_a_real_word_is_not_taken_for_a_slip(brain):
    add(brain, "Take the coat to be mended", "Finish the weeding", *OTHERS)
    assert answers(brain, "boat") == answers(brain, "wedding") == []


def test_a_rare_word_outweighs_a_common_one(brain):
    [rare] = add(brain, "Quillon sent something over")
    add(brain, *(f"Project report number {number} is ready" for number in range(30)))
    assert found(brain, "project report Quillon")[0] == rare


def test_topics_are_searched(brain):
    [number, *_] = add(brain, "Ask about the lease", *OTHERS)
    brain.update(number, topics=["zanzibar"])
    assert answers(brain, "zanzibar") == [number]


def test_long_content_is_found_by_its_passage(brain):
    filler = "The committee went through the minutes and approved the accounts without comment.\n\n" * 60
    fact = "The bees swarmed in the orchard, and the keeper caught the queen.\n\n" * 12
    [number, *_] = add(brain, f"{filler}{fact}{filler}Gate code ZX-9917.\n\n{filler}", *OTHERS)
    for query, quoted in (("honey hive insects", "bees swarmed"), ("ZX-9917", "ZX-9917")):
        hit = results(brain, query).hits[0]
        assert (hit.thought.seq_id, hit.is_relevant) == (number, True)
        assert quoted in hit.passage and len(hit.passage) < 1000


def test_a_time_phrase_prefers_what_was_said_or_is_due_then(brain):
    [in_january] = add(brain, "Met the accountant", created_at=WEDNESDAY - timedelta(50))
    [last_week] = add(brain, "Met the accountant", created_at=WEDNESDAY - timedelta(7))
    [due] = add(brain, "Meet the accountant", created_at=WEDNESDAY - timedelta(90), target_date=date(2027, 3, 12))
    add(brain, *(f"Accountant, point {number}" for number in range(90)))
    assert found(brain, "accountant in January")[0] == in_january
    assert found(brain, "accountant last week")[0] == last_week
    assert found(brain, "accountant on Friday")[0] == due
    assert answers(brain, "what did I say last week?") == [last_week]


def test_a_reply_is_found_by_the_words_of_its_question_in_the_same_thread(brain):
    reply = "It is a small place behind the station, with green shutters and six tables"
    question, answer = add(brain, "Which restaurant did you book for the anniversary?", reply, thread="a")
    [stranger] = add(brain, reply, thread="b")
    add(brain, *(f"Restaurant review {number}" for number in range(5)), *OTHERS)
    ranked = found(brain, "Which restaurant did you book for the anniversary?", limit=20)
    assert set(ranked[:2]) == {question, answer}
    assert ranked.index(stranger) > 5


def test_recent_and_open_come_first_among_equals_and_cancelled_only_when_asked(brain):
    [recent] = add(brain, "Water the ferns")
    [done] = add(brain, "Water the ferns", status="Done", created_at=WEDNESDAY - timedelta(200))
    [old] = add(brain, "Water the ferns", created_at=WEDNESDAY - timedelta(200))
    [cancelled] = add(brain, "Water the ferns", status="Cancelled")
    add(brain, "Water the ferns", status="Retired")
    assert found(brain, "ferns") == [recent, old, done]
    assert [thought.seq_id for thought in brain.search("ferns", status="Cancelled")] == [cancelled]


def test_one_thought_is_enough_to_tell_an_answer_from_none(brain):
    numbers = add(brain, "Buy almond milk and tofu", type="Task")
    assert answers(brain, "what groceries do I need?") == answers(brain, "groceries", statuses=OPEN) == numbers
    assert answers(brain, "who won the football?") == []
    assert found(brain, "who won the football?") == numbers


def test_every_open_match_is_an_answer_and_nothing_else(brain):
    shopping = add(brain, "Buy almond milk and tofu", "Pick up eggs, bread and bananas", "Groceries: rice and lentils")
    add(brain, "Buy apples and cheese", status="Done")
    add(brain, *OTHERS, "I need to file the tax return")
    for query in ("groceries", "what groceries do I need?"):
        assert sorted(answers(brain, query, statuses=OPEN)) == shopping


def test_a_question_about_a_stranger_finds_nothing(brain):
    numbers = add(brain, "Lent the ladder to Marcus", *OTHERS)
    assert answers(brain, "What did Marcus borrow?") == numbers[:1]
    assert answers(brain, "What did Ottoline borrow?") == []


def test_a_shared_name_makes_a_thought_related_and_not_yet_an_answer(brain):
    tutor, shoes, *_ = add(brain, "Ask Ravi about the maths tutor", "Lena's shoe size is 3 now", *OTHERS)

    def fits(query):
        return {hit.thought.seq_id: hit.fit for hit in results(brain, query).hits if hit.is_relevant}

    assert fits("What is Ravi's hat size?")[tutor] == fits("which car does ravi drive")[tutor] == Fit.RELATED
    assert fits("What did I want to ask Ravi?") == fits("anything about ravi") == {tutor: Fit.ANSWER}
    assert fits("whats lenas shoe size") == fits("How big are Lena's feet?") == {shoes: Fit.ANSWER}
    assert set(fits("whats ravis shoe size").values()) == {Fit.RELATED}


@pytest.mark.parametrize("blank", ["", " \n", "\x00"])
def test_a_blank_query_finds_nothing(brain, blank):
    add(brain, "Call the dentist")
    assert brain.search(blank) == []


def test_any_other_text_is_a_query(brain):
    numbers = add(brain, "Call the dentist")
    odd = (
        "'; drop table x; --",
        "%s %L $1 \\",
        "a & | !(",
        "\ud800x",
        "the",
        "🌱",
        "x" * 500_000,
        "many words " * 50_000,
    )
    for query in (*odd, "on 31 December 9999", "in the year 0001", " ".join(f"w{n}rd" for n in range(900))):
        assert found(brain, query) == numbers


def test_related_takes_a_thought_that_is_not_saved_and_leaves_out_one_that_is(brain):
    milk, oat, *_ = add(brain, "Buy almond milk", "Buy oat milk", *OTHERS)
    unsaved = Thought(seq_id=99, content="buy almond milk", created_at=WEDNESDAY, updated_at=WEDNESDAY)
    [twin] = brain.core.finder.related(unsaved, Filter(statuses=OPEN), limit=1)
    assert (twin.thought.seq_id, twin.similarity) == (milk, pytest.approx(1, abs=0.03))
    assert brain.core.finder.related(twin.thought)[0].thought.seq_id == oat


def test_past_conversations_are_found_by_words_and_by_day(any_brain, clock):
    any_brain.say("What is the happy hour at Café Müller?", at=WEDNESDAY - timedelta(1))
    any_brain.say("Buy almond milk")

    def said(query):
        return [entry.said for entry in any_brain.core.finder.conversations(query, now=clock.now)]

    yesterdays = ["What is the happy hour at Café Müller?"]
    assert said("did I ask about cafe muller") == said("happy") == said("our chat yesterday") == yesterdays
    assert said("milk") == ["Buy almond milk"]
    assert said("milk yesterday") == said("volcano") == said("") == []
