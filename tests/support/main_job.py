"""The conversation that every channel and every reader must get right. It is said on WEDNESDAY."""

from datetime import date

from tests.support.readings import act, by_message, note, task

_READINGS = {
    "Review SQL Server logs for the FP7 migration by Friday": task(domain="Work", date="by Friday"),
    "Buy almond milk and tofu": task(items=["almond milk", "tofu"], list_name="shopping"),
    "Idea: use pgvector for the new search feature": task(type="Idea"),
    "We decided to move the Magento cache to Redis": note(),
    "Pay the water bill tomorrow": task(type="Admin", date="tomorrow"),
    "asdf": act("chat"),
    "List my open Work tasks": act("list", domain="Work", type="Task"),
    "What is due tomorrow?": act("agenda", date="tomorrow"),
    "What did I decide about the Magento cache?": act("ask", subject="Magento cache"),
    "Move #1 to Monday": act("move", 1, date="Monday"),
    "Mark #1 as done": act("done", 1),
    "Move #3 to Work": act("label", 3, domain="Work"),
    "I bought the almond milk": act("tick", 2, items=["almond milk"]),
    "Swimming lesson on Thursday": task(date="Thursday", is_event=True),
    "Swimming lesson moved to Friday": act("move", 6, date="Friday"),
}


def play_main_job(say, brain, model=None):
    """`say(text)` returns the text of the reply; `brain` is only read from. `model` is its hosted reader's stand-in."""
    if model:
        model.otherwise = by_message(_READINGS)

    def thought(seq_id):
        return next(it for it in brain.thoughts() if it.seq_id == seq_id)

    def labels(seq_id):
        it = thought(seq_id)
        return it.domain, it.type, it.status, it.target_date, it.date_is_default

    def left_to_buy():
        return [it.text for it in thought(2).items if not it.done]

    assert "#1" in say("Review SQL Server logs for the FP7 migration by Friday")
    assert labels(1) == ("Work", "Task", "New", date(2027, 3, 12), False)
    say("Buy almond milk and tofu")
    assert labels(2) == ("Home", "Task", "New", date(2027, 3, 17), True)
    say("Idea: use pgvector for the new search feature")
    assert labels(3)[1:] == ("Idea", "New", None, False)
    say("We decided to move the Magento cache to Redis")
    assert thought(4).type == "Note"
    say("Pay the water bill tomorrow")
    assert "Not saved" in say("asdf")

    listed = say("List my open Work tasks")
    assert "#1" in listed and "#2" not in listed
    listed = say("What is due tomorrow?")
    assert "#5" in listed and "#1" not in listed
    answer = say("What did I decide about the Magento cache?")
    assert "#4" in answer and "Redis" in answer

    say("Move #1 to Monday")
    assert thought(1).target_date == date(2027, 3, 15)
    say("Mark #1 as done")
    assert thought(1).status == "Done"
    say("Move #3 to Work")
    assert thought(3).domain == "Work"

    assert "#2" in say("I bought the almond milk")
    assert (thought(2).status, left_to_buy()) == ("New", ["tofu"])
    say("Undo")
    assert left_to_buy() == ["almond milk", "tofu"]

    say("Swimming lesson on Thursday")
    say("Swimming lesson moved to Friday")
    assert thought(6).target_date == date(2027, 3, 12)
    assert len(brain.thoughts()) == 6
