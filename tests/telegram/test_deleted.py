"""The chat still shows a thought that was deleted for good, so the owner can go on touching it."""

from tests.support.bots import sql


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
    for start in range(0, len(paste), 4096):
        telegram.send(paste[start : start + 4096])
    telegram.say("Buy tofu")
    served.deleter.delete([1])
    for table in ("inbox", "outbox", "commits"):
        assert sql(served, f"select count(*) from third_brain.{table} t where t::text like '%allotment%'") == [(0,)]
