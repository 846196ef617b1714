import threading
from datetime import date, timedelta

from tests.support.homes import WEDNESDAY
from tests.support.main_job import play_main_job
from tests.support.model_server import HANG
from tests.support.telegram import labels_of


def test_the_main_job_with_no_keys(served, telegram):
    play_main_job(lambda text: telegram.say(text)["text"], served)


def test_the_main_job_with_gemini_openrouter_and_supabase(gemini, openrouter, supabase, start_bot, telegram):
    brain = start_bot(**gemini.variables, **openrouter.variables, **supabase.variables)
    play_main_job(lambda text: telegram.say(text)["text"], brain, gemini)
    assert gemini.chats and openrouter.embeddings


def test_a_message_gets_a_receipt_and_one_silent_confirmation(served, telegram):
    message = telegram.send("Buy tofu by Friday")
    confirmation = telegram.reply_to(message)
    [reaction] = telegram.wait_for(lambda: telegram.called("setMessageReaction"))
    assert (reaction["message_id"], reaction["reaction"][0]["emoji"]) == (str(message["message_id"]), "👀")
    assert confirmation["is_silent"] and labels_of(confirmation) == ["Done", "→ Work", "Undo"]
    assert not telegram.say("List my open tasks")["is_silent"]
    assert len(telegram.sent) == 2


def test_start_and_help_explain_and_save_nothing(served, telegram):
    assert "/today" in telegram.say("/start")["text"]
    assert "/review" in telegram.say("/help@third_brain_test_bot")["text"]
    assert served.thoughts() == []


def test_dates_count_from_when_it_was_sent(served, telegram):
    telegram.say("post the form tomorrow", date=int((WEDNESDAY - timedelta(hours=12)).timestamp()))
    assert served.thoughts()[0].target_date == date(2027, 3, 10)


def test_markup_is_listed_intact(served, telegram):
    served.capture("rename old_log and check a<b *twice")
    assert "rename old_log and check a<b *twice" in telegram.say("#1")["text"]


def test_replying_to_a_confirmation_or_to_ones_own_message_changes_that_thought(served, telegram):
    own = telegram.send("Call the plumber about the boiler")
    confirmation = telegram.reply_to(own)
    telegram.say("Buy tofu")
    telegram.say("make it Friday", reply_to_message=confirmation)
    telegram.say("that's work", reply_to_message=own)
    tofu, plumber = served.thoughts()
    assert (plumber.target_date, plumber.domain) == (date(2027, 3, 12), "Work")
    assert tofu.date_is_default and tofu.domain == "Home"


def test_replying_to_a_copy_whose_id_was_never_learnt(served, telegram):
    telegram.fail("sendMessage", "answer lost")
    first_copy = telegram.say("Call the plumber about the boiler")
    telegram.say("Buy tofu")
    telegram.say("make it Friday", reply_to_message=first_copy)
    assert [it.stated_date for it in served.thoughts()] == [None, date(2027, 3, 12)]


def test_a_slow_message_shows_typing_and_holds_up_no_receipt(gemini, start_bot, telegram):
    start_bot({"model_timeout_seconds": 90}, **gemini.variables)
    may_answer = threading.Event()
    gemini.script(lambda seen: None if may_answer.wait(90) else HANG)
    slow = telegram.send("Buy almond milk and tofu")
    assert telegram.wait_for(lambda: telegram.called("sendChatAction"))[0]["action"] == "typing"
    later = telegram.send("Call the bank")
    telegram.wait_for(lambda: len(telegram.called("setMessageReaction")) == 2)
    assert telegram.sent == []
    may_answer.set()
    telegram.reply_to(later)
    assert [it["in_reply_to"] for it in telegram.sent] == [slow["message_id"], later["message_id"]]
