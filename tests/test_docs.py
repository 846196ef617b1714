"""The manual's commands, settings and links are tried, so that it cannot drift from the product."""

import json
import re
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

from third_brain.config import Config
from third_brain.interfaces.cli.main import app

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# These keep running, ask questions, or need an account or the reader's own files. Only their options are checked.
NEEDS_MORE = re.compile(r"(up|bot|dashboard|setup|mcp|connect|restore|delete|import|aliases kind|reembed --provider)\b")

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, *languages):
    return re.findall(rf"^```(?:{'|'.join(languages)})\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


def commands(page):
    shell = "".join(blocks(page, "sh", "console"))
    return re.findall(r"^(?:\$ )?(?:\w+=\S+ )?(?:third-brain|scripts/run) +([a-z][^>\n]*)", shell, re.MULTILINE)


@pytest.fixture
def scratch(make_home, tmp_path, monkeypatch):
    home = make_home()
    (home / ".env").chmod(0o600)
    monkeypatch.setenv("THIRD_BRAIN_HOME", str(home))
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", list(filter(commands, PAGES)), ids=lambda page: page.name)
def test_commands_run(page, scratch):
    for line in commands(page):
        arguments = shlex.split(line, comments=True) + (["--help"] if NEEDS_MORE.match(line) else [])
        result = CliRunner().invoke(app, arguments)
        assert result.exit_code == 0, (line, result.output, result.exception)
        assert not re.search("othing changed|Not saved|found nothing", result.output), (line, result.output)


def test_the_python_example_runs(scratch, capsys):
    [example] = blocks(ROOT / "docs" / "daily-use.md", "python")
    exec(example)
    assert capsys.readouterr().out.startswith("captured Saved #1")


def test_the_readmes_conversation_is_what_it_says(brain):
    [shown] = blocks(ROOT / "README.md", "text")
    said = re.findall(r"^> (.+)", shown, re.MULTILINE)
    assert "".join(f"> {text}\n{brain.say(text).text}\n" for text in said) == shown


def test_settings_examples_are_valid():
    examples = [json.loads(block) for page in PAGES for block in blocks(page, "json")]
    assert [Config(**example) for example in examples if "mcpServers" not in example]


def test_every_command_and_setting_is_listed():
    listed = (ROOT / "docs" / "commands.md").read_text() + (ROOT / "docs" / "configuration.md").read_text()
    names = re.findall(r"^│ ([a-z][\w-]+) ", CliRunner().invoke(app, ["--help"]).output, re.MULTILINE)
    assert "say" in names
    assert [name for name in (*names, *Config.model_fields) if f"`{name}`" not in listed] == []


@every_page
def test_links_resolve(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.+)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
