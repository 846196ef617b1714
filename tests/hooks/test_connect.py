import json
import stat
import subprocess

import pytest
from typer.testing import CliRunner

from tests.exchange.helpers import KEY
from third_brain.errors import InvalidInput
from third_brain.exchange.projects import project_of
from third_brain.interfaces.cli.main import app
from third_brain.settings import Settings

THEIRS = {"model": "é", "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "say done"}]}]}}


@pytest.fixture(autouse=True)
def user(tmp_path, make_home, monkeypatch):
    """A scratch user folder, so that no real settings are in reach."""
    folder = tmp_path / "user"
    folder.mkdir()
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("THIRD_BRAIN_HOME", str(make_home().rename(tmp_path / "my brain's home")))
    for name in ("CLAUDE_CONFIG_DIR", "XDG_CONFIG_HOME"):
        monkeypatch.delenv(name, raising=False)
    return folder


def connect(*arguments, answer=""):
    return CliRunner().invoke(app, ["connect", *map(str, arguments)], input=answer, catch_exceptions=False).output


def write(path, settings):
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(settings))
    return path


def test_without_a_yes_it_only_previews(user):
    write(user / ".cursor" / "mcp.json", {"mcpServers": {"other": {"token": KEY}}})
    for answer in ("", "n\n"):
        shown = connect("cursor", answer=answer)
        assert ('"third-brain": {' in shown, KEY in shown) == (True, False)
    assert [path.name for path in (user / ".cursor").iterdir()] == ["mcp.json"]
    assert "third-brain" not in (user / ".cursor" / "mcp.json").read_text()


def test_claude_code_is_merged_once_and_removed_cleanly(user):
    settings = write(user / ".claude" / "settings.json", THEIRS)
    connect("claude-code", answer="y\n")
    hooks = json.loads(settings.read_text())["hooks"]
    assert {event: len(groups) for event, groups in hooks.items()} == {
        "Stop": 2,
        "SessionStart": 1,
        "UserPromptSubmit": 1,
        "PreCompact": 1,
    }
    assert json.loads((user / ".claude.json").read_text())["mcpServers"]["third-brain"]["args"][-1] == "mcp"
    assert [json.loads(backup.read_text()) for backup in settings.parent.glob("*.bak")] == [THEIRS]
    assert "already connected" in connect("claude-code", "--yes")
    connect("claude-code", "--remove", "--yes")
    assert (json.loads(settings.read_text()), json.loads((user / ".claude.json").read_text())) == (THEIRS, {})


def test_the_installed_command_runs_in_a_bare_shell(user, tmp_path):
    connect("claude-code", "--yes", "--settings", user / "s.json")
    command = json.loads((user / "s.json").read_text())["hooks"]["Stop"][0]["hooks"][0]["command"]
    subprocess.run(["/bin/sh", "-c", command], input=b"?", env={"HOME": str(user)}, cwd=user, check=True)
    assert "JSONDecodeError" in (tmp_path / "my brain's home" / "log" / "hook.log").read_text()


def test_the_owners_options_outlast_connecting_again(user):
    entry = {"command": "/old/third-brain", "args": ["mcp", "--read-only"], "disabled": True}
    settings = write(user / "s.json", {"mcpServers": {"third-brain": entry}})
    connect("cursor", "--yes", "--settings", settings)
    after = json.loads(settings.read_text())["mcpServers"]["third-brain"]
    assert (after["args"][-2:], after["disabled"]) == (["mcp", "--read-only"], True)
    assert after["command"] != entry["command"]


def test_a_folder_is_given_a_domain(user, monkeypatch):
    monkeypatch.chdir(user)
    assert "--domain Work" in connect("claude-code", "--yes")
    with pytest.raises(InvalidInput, match="Work, Home"):
        connect("claude-code", "--yes", "--domain", "Wrok")
    connect("claude-code", "--yes", "--domain", "work")
    config = Settings.load().config
    assert (project_of(user / "src", config).domain, config.domains["Work"]) == ("Work", ("migration", "client"))


def test_a_linked_file_keeps_its_link_and_mode(user):
    real = write(user / "dotfiles" / "claude.json", {})
    real.chmod(0o640)
    (user / "link.json").symlink_to(real)
    connect("claude-desktop", "--yes", "--settings", user / "link.json")
    assert ((user / "link.json").is_symlink(), stat.S_IMODE(real.stat().st_mode)) == (True, 0o640)
    assert "third-brain" in json.loads(real.read_text())["mcpServers"]


@pytest.mark.parametrize("text", ["{ // mine\n}", "[]", '{"mcpServers": 3}'])
def test_settings_it_cannot_read_are_left_alone(user, text):
    (user / "s.json").write_text(text)
    with pytest.raises(InvalidInput, match="Correct it"):
        connect("cursor", "--yes", "--settings", user / "s.json")
    assert (user / "s.json").read_text() == text


def test_removing_what_is_not_there_writes_nothing(user):
    assert "not connected" in connect("claude-desktop", "--remove", "--yes")
    assert list(user.iterdir()) == []
