"""An appointment passes by itself. A deadline does not."""

import pytest

from tests.routines.helpers import march, press


@pytest.mark.parametrize(
    ("text", "is_overdue"),
    [
        ("dentist thurs 3:30", False),
        ("interview w/ the new designer tomorrow 10am", False),
        ("gas man coming friday between 8 and 12", False),
        ("ring the dentist on thursday at 3", True),
        ("send the invoice by 5", True),
        ("rent due friday", True),
        ("remind me at 4 about the parcel", True),
    ],
)
def test_only_what_is_owed_becomes_overdue(quiet, text, is_overdue):
    quiet.say(text)
    briefing = quiet.routines.briefing.text(march(15))
    assert ("Overdue" in briefing, "was due" in briefing) == (is_overdue, is_overdue)
    assert bool(quiet.say("what's overdue?", at=march(15)).thoughts) == is_overdue


def test_past_appointments_are_listed_apart_and_closed_with_one_press(quiet):
    for text in ("dentist appointment thursday 3pm", "pay the fine by thursday", "eye test appointment on the 16th"):
        quiet.say(text)
    digest = quiet.routines.briefing.digest(march(15))
    shown = {group.title: [line.number for line in group.lines] for group in digest.groups}
    assert shown == {"Overdue": [2], "Tomorrow": [3], "Past events, still open": [1]}

    [close] = digest.buttons[-1]
    assert [it.seq_id for it in press(quiet, close.action, march(20)).thoughts] == [1]
    assert [it.status for it in quiet.thoughts()] == ["New", "New", "Done"]
    assert press(quiet, close.action, march(20)).text == "Those are closed already."


def test_a_weekly_lesson_is_not_overdue_the_day_after(quiet):
    quiet.say("cello lesson every wednesday 4pm")
    [section] = quiet.routines.briefing.agenda(march(11, 6)).sections
    assert (section.name, section.thoughts[0].target_date) == ("week", march(17).date())


def test_todays_things_get_the_first_buttons(quiet):
    quiet.say("pay the fine by thursday")
    quiet.say("return the drill on monday")
    rows = quiet.routines.briefing.digest(march(15)).buttons
    assert [row[0].label for row in rows] == ["Done #2", "Done #1"]
