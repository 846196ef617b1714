import threading
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st
from third_brain.conversation.reading.hosted import spans

from tests.support.model_habits import part, reading
from tests.support.model_server import SERVER_ERROR, Call

SECRET = "sk-live-4f9a8b7c6d5e4f3a2b1c0d9e"


def saved(brain, gemini, text, *parts):
    gemini.script(reading("capture", *parts))
    return brain.say(text).thoughts


def test_a_capture_is_one_request_and_one_embedding(keyed_brain, gemini, openrouter):
    keyed_brain.facts.set_base_text("- Tariq is my manager")
    saved(keyed_brain, gemini, "Prune the roses", part(topics=["Garden Care"]))
    saved(keyed_brain, gemini, "Mow the lawn", part())
    assert len(gemini.chats) == 2
    assert [seen.texts for seen in openrouter.embeddings] == [["Prune the roses"], ["Mow the lawn"]]
    instructions = gemini.chats[1].instructions
    assert instructions.index("Tariq") < instructions.index("Wednesday 2027-03-10") < instructions.index("garden care")


def test_the_embedding_is_asked_for_before_the_model_answers(keyed_brain, gemini, openrouter):
    asked, was_alongside = threading.Event(), []
    openrouter.script_embeddings(lambda seen: asked.set())
    gemini.script(lambda seen: was_alongside.append(asked.wait(8)))
    keyed_brain.say("Prune the roses")
    assert was_alongside == [True]


@pytest.mark.parametrize("text", ["Mark #1 as done", "Move #1 to Work", "List my open tasks", "ok", "hello", "asdf"])
def test_exact_commands_and_filler_cost_no_request(keyed_brain, gemini, text):
    keyed_brain.say("Prune the roses")
    keyed_brain.say(text)
    assert len(gemini.chats) == 1


def test_a_ramble_becomes_several_thoughts_in_the_owners_words(keyed_brain, gemini):
    text = "Um, I need to Call Dr. Okafor on Friday, and also buy milk and tofu."
    parts = part("call dr. okafor on friday", date_phrase="on Friday"), part("and also buy milk and tofu.")
    call, buy = saved(keyed_brain, gemini, text, *parts)
    assert (call.content, call.target_date) == ("Call Dr. Okafor on Friday", date(2027, 3, 12))
    assert (buy.content, buy.date_is_default) == ("buy milk and tofu", True)


def test_a_shared_date_reaches_every_part(keyed_brain, gemini):
    parts = (part(text, date_phrase="Tomorrow") for text in ("call mum", "buy stamps"))
    thoughts = saved(keyed_brain, gemini, "Tomorrow: call mum and buy stamps", *parts)
    assert [thought.target_date for thought in thoughts] == [date(2027, 3, 11)] * 2


@pytest.mark.parametrize(
    "pieces",
    [
        ["Phone mother"],
        ["Call mum", "buy 2 stamps"],
        ["Call mum", "Purchase stamps"],
        ["buy 2 stamps", "Call mum, but don't"],
    ],
)
def test_a_reading_that_changes_or_loses_words_keeps_the_message_whole(keyed_brain, gemini, pieces):
    text = "Call mum, but don't buy 2 stamps"
    assert [thought.content for thought in saved(keyed_brain, gemini, text, *map(part, pieces))] == [text]


@given(st.lists(st.sampled_from(["pay", "rent", "not", "and", "20", "€", ",", "自行车"]), min_size=2), st.data())
def test_a_split_never_loses_a_word_that_matters(words, data):
    runs = st.tuples(st.integers(0, len(words)), st.integers(0, len(words)))
    chosen = [" ".join(words[start:end]) for start, end in data.draw(st.lists(runs, min_size=1, max_size=3))]
    if pieces := spans.split(" ".join(words), chosen):
        assert [it for it in " ".join(pieces).split() if it not in ("and", ",")] == [
            it for it in words if it not in ("and", ",")
        ]


def test_code_does_the_calendar(keyed_brain, gemini):
    [german] = saved(keyed_brain, gemini, "Reifen am Freitag", part(date_phrase="am Freitag", date_in_english="Friday"))
    [invented] = saved(keyed_brain, gemini, "Oil the gate", part(date_phrase="tomorrow"))
    [missed] = saved(keyed_brain, gemini, "Post the form by Friday", part())
    assert german.stated_date == missed.stated_date == date(2027, 3, 12)
    assert invented.date_is_default


@pytest.mark.parametrize("answer", [reading("filler"), reading("ask"), reading("capture", part(type="Note"))])
def test_no_model_swallows_a_reminder(keyed_brain, gemini, answer):
    gemini.script(answer)
    [thought] = keyed_brain.say("remind me in 10 minutes to flip the dough").thoughts
    assert f"{thought.remind_at:%H:%M}" == "09:10"


def test_odd_labels_are_tamed(keyed_brain, gemini):
    [thought] = saved(keyed_brain, gemini, "Oil the gate", part(domain="Office", confidence=250))
    assert (thought.domain, thought.confidence) == ("Home", 100)


@pytest.mark.parametrize("change", [{"target": "#1", "status": "Done"}, {"target": "the roses", "status": "Done"}])
def test_a_change_to_a_thought_that_the_message_does_not_name_is_not_made(keyed_brain, gemini, change):
    keyed_brain.say("Prune the roses")
    gemini.script(reading("change", changes=[change]))
    keyed_brain.say("Oil the gate")
    assert [thought.status for thought in keyed_brain.thoughts()] == ["New", "New"]


def test_secrets_are_kept_but_never_sent(keyed_brain, gemini, openrouter):
    private_key = (
        "-----BEGIN PRIVATE KEY-----\n" + "MIIEvQIBADANBgkq hkiG9w0BAQEFAASC\n" * 90 + "-----END PRIVATE KEY-----"
    )
    texts = [f"The deploy key is\n{SECRET}", f"The deploy certificate:\n{private_key}"]
    keyed_brain.facts.set_base_text(f"- token: {SECRET}")
    assert [keyed_brain.say(text).thoughts[0].content for text in texts] == texts
    gemini.script([Call("get_thought", seq_id=2), Call("list_thoughts")], "It is [masked] #1")
    assert SECRET in keyed_brain.say("What is the deploy key?").text
    sent = gemini.everything_sent() + openrouter.everything_sent()
    assert "[masked]" in sent and SECRET not in sent and "MIIEvQ" not in sent


def test_a_long_message_is_labelled_from_its_start_and_kept_whole(keyed_brain, gemini):
    text = "The minutes of the meeting. " * 2000
    assert keyed_brain.capture(text).content == text.strip()
    assert len(gemini.chats[0].prompt) == 6000


def test_a_report_that_says_more_is_saved(keyed_brain, gemini):
    keyed_brain.say("Buy milk")
    gemini.script(reading("change", changes=[{"target": "milk", "status": "Done", "is_statement": True}]))
    reply = keyed_brain.say("Got milk, and Priya says the school fair starts at the north gate")
    assert reply.kind == "captured" and "north gate" in reply.thoughts[-1].content


def test_a_label_that_the_model_failed_to_give_is_owned_up_to(keyed_brain, gemini):
    keyed_brain.say("ok")
    gemini.otherwise = lambda seen: SERVER_ERROR
    assert keyed_brain.say("keep it").text.endswith("I handled this locally instead.")
