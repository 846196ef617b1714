"""The chat still shows a thought that was deleted for good, so the owner can go on touching it."""

from tests.support.bots import sql
from tests.support.seeding import by_number
from third_brain.capture.draft import Draft
from third_brain.understanding.acts import Plan, Save


def test_its_message_can_be_edited_and_replied_to(served, telegram):
    message = telegram.send("Buy tofu")
    telegram.reply_to(message)
    served.deleter.delete([1])
    assert "Saved #2" in telegram.say("Buy stamps", reply_to_message=message)["text"]
    assert "Saved #3" in telegram.answer_to(telegram.edit, message, text="Buy tempeh")["text"]


def test_the_other_buttons_of_a_list_that_showed_it_still_work(served, telegram):
    for thing in ("tofu", "stamps", "lamp oil"):
        served.capture(f"Buy {thing} today")
    today = telegram.say("/today")
    telegram.answer_to(telegram.press, today, "Done #1")
    served.deleter.delete([2])
    telegram.answer_to(telegram.press, today, "Done #3")
    assert [it.status for it in served.thoughts()] == ["Done", "Done"]


def test_no_piece_of_a_split_paste_stays_behind(served, telegram):
    paste = "Minutes of the allotment society. " * 250
    telegram.paste(paste)
    telegram.say("Buy tofu")
    served.deleter.delete([1])
    for table in ("inbox", "outbox", "commits"):
        assert sql(served, f"select count(*) from third_brain.{table} t where t::text like '%allotment%'") == [(0,)]


def a_task_a_line(situation):
    return Plan(acts=tuple(Save(words=it, draft=Draft(text=it, type="Task")) for it in situation.text.splitlines()))


def test_editing_a_list_that_lost_a_line_saves_no_line_again(served, telegram, monkeypatch):
    monkeypatch.setattr(served.conversation.reader, "read", a_task_a_line)
    message = telegram.send("Buy tofu\nCall the bank\nBook the dentist")
    telegram.reply_to(message)
    served.deleter.delete([2])
    for last_lines in ("Book the dentist for Sam", "Book the dentist for Sam\nRenew the passport"):
        telegram.answer_to(telegram.edit, message, text=f"Buy tofu\nCall the bank\n{last_lines}")
    assert by_number(served, "content") == {1: "Buy tofu", 3: "Book the dentist for Sam", 4: "Renew the passport"}
    served.deleter.delete([1, 3, 4])
    telegram.answer_to(telegram.edit, message, text="Buy tofu\nCall the bank\nPost the form")
    assert by_number(served, "content") == {5: "Post the form"}


def test_a_message_that_only_named_it_is_edited_like_any_other(served, telegram):
    telegram.say("Buy tofu")
    message = telegram.send(document=telegram.upload(b"Press it.", file_name="a.txt"), caption="Recipe for #1")
    telegram.reply_to(message)
    served.deleter.delete([1])
    telegram.answer_to(telegram.edit, message, caption="Recipe for supper")
    assert by_number(served, "content") == {2: "Recipe for supper\n\nPress it."}


def test_a_reply_keeps_no_copy_of_the_message_it_answered(served, telegram):
    message = telegram.send("The zanzibarite is in the shed")
    telegram.reply_to(message)
    telegram.say("Buy stamps", reply_to_message=message)
    served.deleter.delete([1])
    for table in ("inbox", "outbox", "commits"):
        assert sql(served, f"select count(*) from third_brain.{table} t where t::text like '%zanzibarite%'") == [(0,)]
