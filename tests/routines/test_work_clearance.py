import json
import re

import pytest

from tests.routines.helpers import QUIET, days, march, press, save, stored, tick
from tests.support.seeding import seed
from tests.support.smtp import HOME_ADDRESS, WORK_ADDRESS, body
from tests.support.supabase import run_sql
from tests.support.telegram import buttons_of
from third_brain.capture.draft import Draft
from third_brain.editing.undo import stage_undo
from third_brain.interfaces.hooks.events import answer
from third_brain.thought import Origin

PRIVATE = "Draft my resignation letter"


def cleared(brain):
    return sorted(it.content for it in brain.thoughts() if it.is_cleared_for_work)


def changed(brain, number, **fields):
    batch = brain.core.batch("test")
    brain.core.editor.update(batch, [number], **fields)
    return batch.change_set


def undo(brain, change_set=None):
    batch = brain.core.batch("test")
    stage_undo(brain.core.database, brain.core.editor, batch, change_set)
    brain.core.database.commit(batch.calls)


def test_a_guess_is_counted_at_work_listed_elsewhere_and_confirmed_by_a_tap(make_brain, mail, chat, gemini):
    brain = make_brain(QUIET, **mail.variables, **chat.variables, **gemini.variables)
    gemini.otherwise = lambda seen: f"Start with #2, having seen {'resignation' * ('resignation' in seen.prompt)}."
    save(brain, PRIVATE, domain="Work", target_date=days(1))
    save(brain, "Send the report", domain="Work", is_cleared_for_work=True, target_date=days(1))
    save(brain, "A resignation party", type="Idea", domain="Work", at=march(1))
    brain.routines.brief()
    [work], [home], [sent] = mail.to(WORK_ADDRESS), mail.to(HOME_ADDRESS), chat.sent
    assert "resignation" not in body(work) + body(work, "html") + work["Subject"]
    assert "Send the report" in body(work) and "Not shown: 1 item" in body(work)
    assert all(f"#1 {PRIVATE} (Thu 11 Mar, Work?)" in text for text in (body(home), sent["text"]))
    assert [it["callback_data"] for it in buttons_of(sent) if "Work" in it["text"]] == ["domain:1:Work"]
    assert press(brain, "domain:1:Work").kind == "updated"
    brain.routines.brief()
    after = body(mail.to(WORK_ADDRESS)[-1])
    assert PRIVATE in after and "Not shown" not in after and len(mail.to(HOME_ADDRESS)) == 1


def test_a_work_email_of_guesses_alone_still_counts_them(make_brain, mail):
    brain = make_brain(QUIET, **mail.variables)
    save(brain, PRIVATE, "AA meeting", domain="Work")
    brain.routines.brief()
    [work] = mail.to(WORK_ADDRESS)
    assert work["Subject"].endswith("2 to confirm") and not re.search("resignation|AA|Nothing is due", body(work))


def test_a_guess_reminds_at_home_and_no_subject_quotes_a_thought(make_brain, mail):
    brain = make_brain(QUIET, **mail.variables)
    save(brain, PRIVATE, domain="Work", remind_at=march(10))
    save(brain, "Send the report", domain="Work", is_cleared_for_work=True, remind_at=march(10))
    tick(brain, march(10))
    subjects = {message["X-Envelope-To"]: message["Subject"] for message in mail.messages}
    assert subjects == {HOME_ADDRESS: "Reminder #1", WORK_ADDRESS: "Reminder #2"}


def test_hooks_and_the_context_file_leave_guesses_out(make_brain, tmp_path):
    brain = make_brain({"projects": {str(tmp_path): {"domain": "Work"}}})
    seed(brain, "Quit if the invoice export times out again", domain="Work")
    seed(brain, "Fix the invoice export that times out", domain="Work", is_cleared_for_work=True)
    event = {"cwd": str(tmp_path), "prompt": "Why does the invoice export time out?"}

    def at_work():
        hooks = [str(answer(brain, event | {"hook_event_name": it})) for it in ("SessionStart", "UserPromptSubmit")]
        return [("Quit" in text, "Fix" in text) for text in (*hooks, brain.exchange.context(domain="work"))]

    assert at_work() == [(False, True)] * 3 and "Quit" in brain.exchange.context()
    brain.update(1, domain="Work")
    assert at_work() == [(True, True)] * 3


def test_only_the_owners_words_or_a_sure_reader_clear_a_new_thought(any_brain):
    seed(any_brain, "work: send the report", "Book the room #Work", "Work out: legs", "Sort the #work-shop")
    seed(any_brain, "Look for a new job, my client is awful", "Buy a suit for work", domain="Work")
    seed(any_brain, "Ship the release", domain="Work", is_cleared_for_work=True)
    seed(any_brain, "Oil the gate", is_cleared_for_work=True)
    batch = any_brain.core.batch("test")
    any_brain.core.saver.stage(batch, [Draft(text="Work: somebody's forward", domain="Work")], Origin.FORWARDED)
    any_brain.core.database.commit(batch.calls)
    assert cleared(any_brain) == ["Book the room #Work", "Ship the release", "work: send the report"]


@pytest.mark.parametrize(
    ("fields", "stays"),
    [
        ({"status": "Done", "type": "Admin", "target_date": days(3), "topics": ["reports"]}, True),
        ({"content": "Send the report"}, True),
        ({"content": PRIVATE}, False),
        ({"content": "Work: send both reports"}, True),
        ({"content": "Send both reports", "domain": "Work"}, True),
        ({"domain": "Home"}, False),
    ],
)
def test_a_clearance_ends_with_its_words_or_its_domain_until_that_is_undone(quiet, fields, stays):
    number = save(quiet, "Send the report", domain="Work", is_cleared_for_work=True)
    assert quiet.update(number, **fields).is_cleared_for_work == stored(quiet, number).is_cleared_for_work == stays
    undo(quiet)
    assert cleared(quiet) == ["Send the report"]


def test_undo_never_clears_words_that_were_not_confirmed(quiet):
    guess = save(quiet, PRIVATE, domain="Work")
    changed(quiet, guess, domain="Home")
    undo(quiet)
    rewording = changed(quiet, guess, content="Send the report")
    changed(quiet, guess, domain="Work")
    undo(quiet, rewording)
    chosen = save(quiet, "Book the room", domain="Work", is_cleared_for_work=True)
    move = changed(quiet, chosen, domain="Home")
    changed(quiet, chosen, content=PRIVATE)
    undo(quiet, move)
    assert [(it.content, it.is_held_back) for it in quiet.thoughts()] == [(PRIVATE, True)] * 2


def write_rows(path, *rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def test_a_file_that_says_work_clears_and_an_export_keeps_guesses_guesses(make_brain, tmp_path):
    brain, other, file = make_brain(), make_brain(), tmp_path / "rows.jsonl"
    stated, guessed = {"id": 1, "content": "stated", "domain": "work"}, {"id": 2, "content": "my client"}
    brain.exchange.import_paths([write_rows(file, stated, guessed)])
    assert cleared(brain) == ["stated"] and len(brain.thoughts(domain="Work")) == 2
    brain.exchange.export_to("csv", tmp_path / "all.csv")
    other.exchange.import_paths([tmp_path / "all.csv"])
    assert cleared(other) == ["stated"] and len(other.thoughts(domain="Work")) == 2
    brain.update(2, domain="Work")
    brain.exchange.import_paths([write_rows(file, stated | {"content": "restated"}, guessed | {"content": PRIVATE})])
    assert cleared(brain) == ["restated"]


def test_in_the_vault_only_the_owners_own_front_matter_clears(quiet):
    seed(quiet, PRIVATE, domain="Work")
    quiet.knowledge.dream(march(11, 3))
    vault = quiet.settings.home / "vault"
    [page] = [path for path in vault.rglob("*.md") if "\nid: 1\n" in path.read_text()]
    page.write_text(page.read_text() + "\nHand it in on Monday\n")
    (vault / "Mine.md").write_text("---\ndomain: work\n---\nThe release plan")
    quiet.knowledge.dream(march(12, 3))
    assert len(quiet.thoughts(domain="Work")) == 3 and ["release plan" in text for text in cleared(quiet)] == [True]


def test_the_first_releases_choices_count(quiet, tmp_path):
    for text in ("moved", "moved, then reworded", "moved and undone"):
        changed(quiet, save(quiet, text), domain="Work")
    undo(quiet)
    changed(quiet, 2, content=PRIVATE)
    changed(quiet, save(quiet, "a guess, moved and undone", domain="Work"), domain="Home")
    undo(quiet)
    save(quiet, "a guess", "Work: said so", domain="Work")
    rows = {"content": "imported as Work", "domain": "Work"}, {"content": "imported for a client"}
    quiet.exchange.import_paths([write_rows(tmp_path / "rows.jsonl", *rows)])
    run_sql(
        quiet.settings.secret("DATABASE_URL"),
        "update thoughts set metadata = metadata - 'is_cleared_for_work';"
        "update third_brain.changes set before = before - 'is_cleared_for_work', after = after - 'is_cleared_for_work'",
    )
    assert cleared(quiet) == ["Work: said so", "imported as Work", "moved"]
    assert not quiet.update(1, content=PRIVATE).is_cleared_for_work
    assert quiet.update(5, domain="Work").is_cleared_for_work


def test_a_work_calendar_feed_is_reason_enough_to_ask_for_confirmation(quiet):
    save(quiet, PRIVATE, domain="Work", target_date=days(1))

    def is_asked():
        return "domain:1:Work" in str(quiet.routines.briefing.digest(quiet.core.now()).buttons)

    quiet.exchange.feeds.open()
    assert not is_asked()
    quiet.exchange.feeds.open("work")
    assert is_asked()
