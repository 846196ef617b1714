import pytest

from tests.routines.helpers import QUIET, days, march, save, stored, tick
from tests.support.telegram import OWNER
from third_brain.capture.draft import Draft
from third_brain.conversation.message import Message
from third_brain.store import reminders

PARTNER = OWNER + 1
MINE, THEIRS = f"telegram:{OWNER}", f"telegram:{PARTNER}"


@pytest.fixture(params=[OWNER, PARTNER], ids=["briefing to the first", "briefing to the second"])
def shared(request, make_brain, chat):
    users = {"ALLOWED_TELEGRAM_USER_IDS": f"{OWNER},{PARTNER}", "TELEGRAM_BOT_CHAT_ID": request.param}
    return make_brain(QUIET, **chat.variables | users)


def told(brain, actor, text, reminder=""):
    batch = brain.core.batch(actor)
    [thought] = brain.core.saver.stage(batch, [Draft(text=text, type="Task", reminder_phrase=reminder)])
    brain.core.database.commit(batch.calls)
    return thought.seq_id


def reminded(chat):
    return [(sent["chat"]["id"], int(sent["text"].split()[1][1:])) for sent in chat.sent]


def test_a_reminder_and_its_it_belong_to_who_asked(shared, chat):
    for actor in (MINE, THEIRS, "local", "dashboard", "mcp"):
        told(shared, actor, "Call the bank", "at 4pm")
    tick(shared, march(10, 16))
    assert sorted(reminded(chat)) == [(OWNER, 1), (OWNER, 3), (OWNER, 4), (OWNER, 5), (PARTNER, 2)]
    core = shared.core
    last = [reminders.last_sent(core.database, core.speaker(it), march(10), march(11)) for it in (THEIRS, "local")]
    assert last == [[2], [1, 3, 4, 5]]


def test_asking_for_a_reminder_makes_it_yours_and_moving_its_thought_does_not(shared, chat):
    moved = told(shared, THEIRS, "Call the bank", "at 4pm")
    shared.update(moved, target_date=days(1))
    asked = save(shared, "Oil the gate")
    shared.conversation.send(Message(action=f"snooze:{asked}:tonight"), THEIRS)
    tick(shared, march(11, 16))
    assert sorted(reminded(chat)) == [(PARTNER, moved), (PARTNER, asked)]


def test_undo_takes_back_only_the_speakers_own(shared):
    numbers = [told(shared, actor, "Oil the gate") for actor in ("dashboard", THEIRS, MINE, THEIRS)]

    def cancelled_after_undo(actor):
        shared.say("undo", chat=actor)
        return [number for number in numbers if stored(shared, number).status == "Cancelled"]

    after = [cancelled_after_undo(actor) for actor in ("local", MINE, MINE, THEIRS)]
    assert after == [[3], [1, 3], [1, 3], [1, 3, 4]]


def test_the_reminder_of_somebody_no_longer_allowed_goes_to_the_first_user(make_brain, chat):
    brain = make_brain(QUIET, **chat.variables)
    number = told(brain, THEIRS, "Call the bank", "at 4pm")
    tick(brain, march(10, 16))
    assert reminded(chat) == [(OWNER, number)]
