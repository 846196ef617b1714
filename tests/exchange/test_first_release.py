"""first_release/ holds what version 0.1.0 wrote of one brain: an event, a snoozed repeat, a list and a titled note."""

from datetime import timedelta
from pathlib import Path

import pytest

from tests.exchange.helpers import counts, in_order
from tests.routines.helpers import QUIET, march, tick
from tests.support.meaning import mean
from third_brain.understanding import acts

WRITTEN = Path(__file__).parent / "first_release"


@pytest.mark.parametrize("name", ["brain.zip", "brain.jsonl"])
def test_its_events_snoozes_and_titles_read_right(make_brain, name):
    brain = make_brain(QUIET)
    brain.exchange.restore(WRITTEN / name) if name.endswith("zip") else brain.exchange.import_paths([WRITTEN / name])
    dentist, pills, shopping, rye = in_order(brain)
    assert dentist.is_event and not dentist.is_overdue(dentist.target_date + timedelta(1))
    assert (rye.title, shopping.title, rye.details.get("title")) == ("Rye bread", shopping.content, None)
    assert (pills.remind_at, pills.planned_reminders) == (march(10, 20), [march(10, 10)])
    assert [len(tick(brain, at)) for at in (march(10, 20), march(11, 9), march(11, 10))] == [1, 0, 1]
    mean(brain, acts.TickItems(targets=(3,), items=("eggs",)))
    assert [item.done for item in in_order(brain)[2].items] == [True, False, False]


def test_its_csv_imports_once(brain):
    assert [counts(brain.exchange.import_paths([WRITTEN / "brain.csv"])) for _ in range(2)] == [
        (4, 0, 0, 0),
        (0, 0, 4, 0),
    ]
