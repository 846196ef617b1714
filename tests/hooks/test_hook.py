import io
import json
from pathlib import Path

import pytest

from tests.exchange.helpers import KEY, lines
from tests.support.commands import output_of
from tests.support.homes import run_command
from tests.support.seeding import seed
from tests.support.supabase import run_sql
from third_brain import Brain
from third_brain.interfaces.hooks import events
from third_brain.interfaces.hooks.events import answer

AT_WORK = {"domain": "Work", "is_cleared_for_work": True}
REQUEST = "Make the invoice export retry after a timeout"


@pytest.fixture
def brain(make_brain, tmp_path):
    for name in ("billing", "ledger", "hobby"):
        (tmp_path / name / ".git").mkdir(parents=True)
    mapped = {"billing": {"domain": "work", "topics": ["billing"]}, "ledger": {"domain": "Work"}}
    mapped["ledger/mine"] = {"domain": "Home"}
    return make_brain({"projects": {str(tmp_path / name): project for name, project in mapped.items()}})


@pytest.fixture
def transcript(tmp_path):
    def tool(name, **given):
        return {"type": "assistant", "message": {"content": [{"type": "tool_use", "name": name, "input": given}]}}

    failure = {"type": "tool_result", "is_error": True, "content": f"401 for key {KEY}"}
    todos = [{"content": "Add a test", "status": "pending"}, {"content": "Read it", "status": "completed"}]
    said = lines(
        {"type": "user", "message": {"content": REQUEST}},
        tool("Edit", file_path=str(tmp_path / "billing" / "export.py")),
        tool("Edit"),
        tool("TodoWrite", todos=todos),
        {"type": "user", "message": {"content": [failure]}},
    )
    (tmp_path / "session.jsonl").write_text(said + '{"type": "assist')
    return str(tmp_path / "session.jsonl")


@pytest.fixture
def fire(brain, tmp_path):
    def send(name, folder="billing", session="one", **extra):
        output = answer(brain, {"hook_event_name": name, "cwd": str(tmp_path / folder), "session_id": session} | extra)
        assert output is None or output["hookSpecificOutput"]["hookEventName"] == name
        return output and output["hookSpecificOutput"]["additionalContext"]

    return send


def test_stop_journals_one_masked_line(brain, fire, transcript):
    for _ in range(2):
        assert (
            fire("Stop", "billing/src", transcript_path=transcript, last_assistant_message=f"Done.\nUsed {KEY}") is None
        )
    [line] = brain.thoughts()
    assert line.content == f"billing: {REQUEST} → Done. Used [masked]"
    assert (line.type, line.status, line.origin) == ("Note", "New", "journal")
    assert (line.domain, line.topics, line.target_date) == ("Work", ["billing"], None)


def test_journal_lines_stay_out_of_the_briefing(brain, fire):
    seed(brain, "Refund the client today", date_phrase="today")
    fire("Stop", last_assistant_message="Retries are in; deploy them today.")
    printed = output_of(brain.settings.home, "brief", "--preview", "--at", "2027-03-10T10:00")
    assert ("Refund" in printed, "Retries" in printed) == (True, False)


def test_a_session_starts_where_its_project_left_off(brain, fire, transcript):
    assert fire("SessionStart") is None
    seed(brain, "Refund the client", topics=("billing",), **AT_WORK)
    seed(brain, "Pay the gas bill", topics=("billing",))
    fire("PreCompact", transcript_path=transcript)
    fire("Stop", last_assistant_message="Retries are in.")
    fire("Stop", "ledger", last_assistant_message="Balanced the books.")
    context = fire("SessionStart", session="two")
    wanted = (
        REQUEST,
        "Files: export.py",
        "Errors: 401 for key [masked]",
        "do: Add a test\n",
        "Retries are in",
        "Refund",
    )
    assert all(part in context for part in wanted)
    assert not any(part in context for part in ("gas bill", "Balanced"))
    assert fire("SessionStart", "hobby") is None


def test_a_prompt_gets_its_domains_relevant_notes_once(brain, fire, transcript):
    seed(brain, f"The invoice export times out on big files; key {KEY}", type="Note", **AT_WORK)
    seed(brain, "The office party is in the atrium", type="Note", **AT_WORK)
    seed(brain, "My own invoice export times out too", type="Note")
    fire("Stop", "ledger", session="other", last_assistant_message="The invoice export times out here as well.")
    ask = {"prompt": "Why does the invoice export time out?", "transcript_path": transcript}
    context = fire("UserPromptSubmit", **ask)
    assert context.splitlines()[1:] == [
        "- #1 The invoice export times out on big files; key [masked] (saved Wed 10 Mar)"
    ]
    assert fire("UserPromptSubmit", prompt="Rename this variable to snake case") is None
    assert fire("UserPromptSubmit", "hobby", **ask) is None
    Path(transcript).write_text(json.dumps({"type": "attachment", "content": context}))
    assert fire("UserPromptSubmit", **ask) is None


def test_other_projects_journals_crowd_out_nothing(brain, fire):
    seed(
        brain,
        "Big files with many scanned pages make the export of invoices time out, says support",
        type="Note",
        **AT_WORK,
    )
    prompt = "Why does the invoice export time out?"
    fire(
        "Stop",
        session="old",
        last_assistant_message="The nightly export of invoices hit its time limit, as the job waits on a lock.",
    )
    for number in range(25):
        fire(
            "Stop", "ledger", session=str(number), last_assistant_message=f"The invoice export times out, run {number}."
        )
    context = fire("UserPromptSubmit", prompt=prompt)
    assert ("Big files" in context, "a lock" in context, "ledger" in context) == (True, True, False)


def test_a_passage_from_the_middle_of_a_private_key_is_not_shown(brain, fire):
    body = "\n".join(f"b3BlbnNzaC1rZXktdjEAAAAABG5vbmUAAAAEbm9uZQAAAAAAAAAB{line:018}" for line in range(20))
    key = f"-----BEGIN OPENSSH PRIVATE KEY-----\n{body}\n-----END OPENSSH PRIVATE KEY-----"
    seed(brain, f"{key}\nThe invoice export times out on big files.", type="Note", **AT_WORK)
    context = fire("UserPromptSubmit", prompt="Why does the invoice export time out?")
    assert ("times out" in context, "b3Blbn" in context) == (True, False)


def test_a_folder_without_a_domain_recalls_its_own_earlier_sessions(fire):
    fire("Stop", "hobby", last_assistant_message="The kiln controller overshoots at 900 degrees.")
    prompt = "Why does the kiln controller overshoot?"
    assert fire("UserPromptSubmit", "hobby", prompt=prompt) is None
    assert "900 degrees" in fire("UserPromptSubmit", "hobby", session="two", prompt=prompt)


def test_one_repository_does_not_join_the_journals_of_two_domains(fire, tmp_path, monkeypatch):
    fire("Stop", "ledger/mine/src", last_assistant_message="Totted up my own debts.")
    assert fire("SessionStart", "ledger", session="two") is None
    assert "debts" in fire("SessionStart", "ledger/mine", session="two")
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / ".git").mkdir()  # of dotfiles
    fire("Stop", "letters", last_assistant_message="Wrote to the landlord.")
    assert fire("SessionStart", "scratch", session="two") is None


def test_the_user_hears_why_a_new_folder_gets_no_notes(brain, fire, tmp_path):
    def start(folder):
        return answer(brain, {"hook_event_name": "SessionStart", "source": "startup", "cwd": str(tmp_path / folder)})

    assert "--domain Work" in start("hobby")["systemMessage"]
    fire("Stop", "hobby", last_assistant_message="Fired the kiln.")
    assert ("systemMessage" in start("hobby"), start("billing")) == (False, None)


@pytest.mark.parametrize(
    ("arguments", "config", "event", "logged"),
    [
        (["--wrong", "extra"], "{}", "not json", "JSONDecodeError"),
        ([], "{broken", '{"hook_event_name": "Stop"}', "config.json is not valid JSON"),
        ([], "{}", '{"hook_event_name": "UserPromptSubmit", "prompt": "hello"}', "Cannot reach the database"),
    ],
)
def test_the_command_exits_with_zero_and_logs(make_home, tmp_path, arguments, config, event, logged):
    home = make_home(DATABASE_URL=f"postgresql:///none?host={tmp_path}")
    (home / "config.json").write_text(config)
    done = run_command(home, "hook", *arguments, input=event)
    assert (done.returncode, done.stdout) == (0, "")
    assert logged in (home / "log" / "hook.log").read_text()


def test_a_projects_own_database_url_is_left_alone(make_home, databases, tmp_path, monkeypatch):
    def stop(home, url):
        event = {"hook_event_name": "Stop", "cwd": str(tmp_path), "last_assistant_message": f"Shipped {url[-6:]}."}
        with monkeypatch.context() as patch:
            patch.setenv("THIRD_BRAIN_HOME", str(home))
            patch.setenv("DATABASE_URL", url)
            patch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(json.dumps(event).encode())))
            patch.setattr(events, "start_logging", lambda *_: None)
            events.run()

    home, theirs = make_home(), databases.create(installed=False)
    stop(home, theirs)  # before the brain has a database
    with Brain.open(home) as brain:
        stop(home, theirs)
        (home / ".env").unlink()
        stop(home, brain.settings.variables["DATABASE_URL"])
        assert len(brain.thoughts()) == 2
    assert run_sql(theirs, "select to_regclass('thoughts')") == [(None,)]
