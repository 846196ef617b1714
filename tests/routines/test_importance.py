import pytest

from tests.routines.helpers import TODAY, days, save
from tests.support.meaning import mean
from third_brain.understanding import acts


def numbers(reply):
    return [thought.seq_id for thought in reply.thoughts]


def what_matters(brain, **selection):
    return mean(brain, acts.List(selection=acts.Selection(only="important", **selection)))


def test_important_things_lead_and_are_listed_once(quiet):
    save(quiet, "Oil the gate", "Call the bank", target_date=TODAY)
    save(quiet, "Return the drill", target_date=days(-2))
    save(quiet, "Renew passport", is_important=True)
    save(quiet, "Send the tender", target_date=days(-1), is_important=True, domain="Work")
    save(quiet, "File the tax return", target_date=days(60), is_important=True)
    quiet.update(2, is_important=True)

    briefing = quiet.say("/brief")
    assert "\n\nImportant\n#2 Call the bank (today)\n#5 Send the tender (was due Tue 9 Mar" in briefing.text
    assert numbers(briefing) == [2, 5, 4, 3, 1] and briefing.buttons[0][0].label == "Done #2"
    assert numbers(quiet.say("/today")) == numbers(what_matters(quiet, period="today")) == [2, 5, 4, 1, 3]
    assert numbers(mean(quiet, acts.Agenda(selection=acts.Selection(period="today")))) == [2, 5, 4, 1, 3]
    assert numbers(what_matters(quiet, period="today", domain="Work")) == [5]
    assert sorted(numbers(what_matters(quiet))) == [2, 4, 5, 6]


def test_with_nothing_important_the_day_is_the_answer(quiet):
    save(quiet, "Oil the gate", target_date=TODAY)
    reply = what_matters(quiet)
    assert reply.text.startswith("Nothing is marked important.\nToday") and numbers(reply) == [1]
    with pytest.raises(ValueError, match="neither True nor False"):
        quiet.update(1, is_important="no")
