"""The conversation that every channel and every reader must get right. It is said on WEDNESDAY."""

from datetime import date


def play_main_job(say, brain):
    """`say(text)` returns the text of the reply; `brain` is only read from."""

    def thought(seq_id):
        return next(it for it in brain.thoughts() if it.seq_id == seq_id)

    def labels(seq_id):
        it = thought(seq_id)
        return it.domain, it.type, it.status, it.target_date, it.date_is_default

    assert "#1" in say("Review SQL Server logs for the FP7 migration by Friday")
    assert labels(1) == ("Work", "Task", "New", date(2027, 3, 12), False)
    say("Buy almond milk and tofu")
    assert labels(2) == ("Home", "Task", "New", date(2027, 3, 17), True)
    say("Idea: use pgvector for the new search feature")
    assert labels(3) == ("Home", "Idea", "New", None, False)
    say("We decided to move the Magento cache to Redis")
    assert thought(4).type == "Note"
    say("maybe something about the thing")
    assert thought(5).status == "Review"
    assert "Not saved" in say("asdf")

    listed = say("List my open Work tasks")
    assert "#1" in listed and "#2" not in listed
    listed = say("Show me items in Review")
    assert "#5" in listed and "#1" not in listed
    answer = say("What did I decide about the Magento caching issue?")
    assert "#4" in answer and "Redis" in answer

    say("Change the date on task #1 to next Monday")
    assert thought(1).target_date == date(2027, 3, 15)
    say("Mark #1 as done")
    assert thought(1).status == "Done"
    say("Move #3 to Work")
    assert thought(3).domain == "Work"

    assert "#2" in say("I bought the almond milk")
    assert thought(2).status == "Done"
    say("Undo")
    assert thought(2).status == "New"

    say("Swimming lesson on Thursday")
    say("Swimming moved to Friday")
    assert thought(6).target_date == date(2027, 3, 12)
    assert len(brain.thoughts()) == 6
