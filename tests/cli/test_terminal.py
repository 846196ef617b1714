import json
import subprocess
import sys

import pytest

from tests.support.homes import run_command
from tests.support.seeding import seed

FIELDS = set(
    "seq_id content type domain topics status confidence target_date date_is_default"
    " remind_at reminders repeat source_id created_at is_cleared_for_work"
    " title items list_name target_time is_event is_important".split()
)


def test_say_search_update_and_list_as_json(make_home):
    home = make_home()

    def run(*arguments):
        return json.loads(run_command(home, *arguments, "--json").stdout)

    said = run("say", "Buy tofu by Friday", "--at", "2027-03-10T09:00")
    assert (said["kind"], said["thoughts"][0]["target_date"]) == ("captured", "2027-03-12")
    assert set(said["thoughts"][0]) == FIELDS
    assert [it["seq_id"] for it in run("search", "groceries")] == [1]
    assert run("update", "#1", "--status", "done", "--date", "none")["target_date"] is None
    assert [it["status"] for it in run("list")] == ["Done"]


def test_chat_remembers_between_lines(make_home):
    talked = run_command(make_home(), "chat", input="Oil the gate\n\nthat's work\nquit\nWash the car\n")
    assert "Saved #1" in talked.stdout and "→ Work" in talked.stdout and "#2" not in talked.stdout


def test_a_table_shows_text_as_text(brain):
    seed(brain, "[bold]a[/nope] \x1b]0;title\x07 :smile:")
    table = run_command(brain.settings.home, "list").stdout
    assert "[bold]a[/nope]" in table and ":smile:" in table and "\x1b" not in table


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("update", "9", "--status", "Done"), "no thought #9"),
        (("list", "--status", "Later"), "Use one of: New"),
        (("say", "hello", "--at", "noon"), "--at"),
        (("list", "--limit", "many"), "--limit"),
    ],
)
def test_a_failure_is_one_line(make_home, arguments, cause):
    failed = run_command(make_home(), *arguments)
    assert failed.returncode != 0
    assert cause in failed.stderr and failed.stderr.count("\n") == 1


def test_starting_the_command_loads_no_heavy_library():
    script = "import sys, third_brain.interfaces.cli.main; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    heavy = {
        "numpy",
        "pandas",
        "sklearn",
        "streamlit",
        "telegram",
        "openai",
        "google.genai",
        "supabase",
        "mcp",
        "jinja2",
        "httpx",
    }
    assert heavy & set(loaded) == set()


def test_an_ascii_locale_prints_every_character(make_home, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    assert "·" in run_command(make_home(), "say", "Buy tofu", encoding="utf-8").stdout
