import pytest
from third_brain.conversation.reading.reading import Route


@pytest.mark.parametrize(
    "text",
    [
        "Can we afford a van?",
        "any notes about the open day?",
        "locker number?",
        "what groceries do I need",
        "remind me where the tent is",
        "find the note about Redis",
        "Give me the roofer's number",
        "is clearing the shed on my list",
    ],
)
def test_questions(read, text):
    assert read(text).route == Route.ASK


@pytest.mark.parametrize(
    "text",
    [
        "remind me to check what time the shop opens",
        "don't let me forget to cancel the table",
        "can you add candles to my list?",
        "What if we sold the piano?",
        "Call Bob about the roof?",
        "When I get home ring the vet",
        "I have a viewing with Tom tomorrow",
        "Is Sam coming? Need to ask him tomorrow",
        "Check my email",
        "Do the dishes",
        "List the bike on eBay",
        "Finish the report",
        "Clear the gutters on Saturday",
        "I need to cancel the meeting with Tom",
        "明天去修理自行车",
    ],
)
def test_things_to_keep(read, text):
    assert read(text).route == Route.CAPTURE


@pytest.mark.parametrize("text", ["Cancel the gym membership", "remove wallpaper", "I bought milk"])
def test_what_could_be_a_change_is_saved_when_it_matches_nothing(read, shared_brain, text):
    assert read(text).edit.is_statement
    assert [thought.content for thought in shared_brain.say(text).thoughts] == [text]


@pytest.mark.parametrize(
    "text", ["delete the osteopath from my calendar", "Move the osteopath to Friday", "Mark the osteopath as done"]
)
def test_an_order_to_the_brain_that_matches_nothing_is_unclear(shared_brain, text):
    assert shared_brain.say(text, chat=text).kind == "unclear"


def test_saying_a_task_twice_does_not_complete_it(brain):
    for _ in range(2):
        brain.say("Finish the tax report")
    assert [thought.status for thought in brain.thoughts()] == ["New", "New"]


def test_a_document_is_kept_whole_whatever_it_asks(shared_brain):
    text = "What is a hedge? " + "Trim it in spring. Water it well. " * 200 + "Why not?"
    [thought] = shared_brain.say(text).thoughts
    assert (thought.content, thought.type) == (text, "Note")
