"""Where each client keeps its settings, and what goes into them."""

import os
import re
import shlex
import sys
from functools import partial
from pathlib import Path
from typing import Any

import platformdirs

from third_brain.editing import values
from third_brain.interfaces.connecting.settings_file import Edit
from third_brain.interfaces.hooks.events import EVENTS
from third_brain.settings import Settings, home_folder

SERVER = "third-brain"
_OUR_HOOK = re.compile(r"third[-_]brain'? hook$")
_HOOK_SECONDS = {"UserPromptSubmit": 5}
_USUAL_SECONDS = 20

Json = dict[str, Any]


def edits_for(client: str, remove: bool, settings_file: Path | None = None) -> list[Edit]:
    """`settings_file` stands in for the usual one. For Claude Code it takes the hooks, and no server is added."""
    server, hooks = partial(_set_server, remove=remove), partial(_set_hooks, remove=remove)
    if settings_file:
        return [Edit(settings_file, hooks if client == "claude-code" else server)]
    if client == "cursor":
        return [Edit(Path.home() / ".cursor" / "mcp.json", server)]
    if client == "claude-desktop":
        folder = platformdirs.user_data_path if sys.platform == "darwin" else platformdirs.user_config_path
        return [Edit(folder("Claude") / "claude_desktop_config.json", server)]
    moved = os.environ.get("CLAUDE_CONFIG_DIR")
    return [
        Edit(Path(moved or Path.home() / ".claude") / "settings.json", hooks),
        Edit(Path(moved or Path.home()) / ".claude.json", server),
    ]


def listing(folder: Path, domain: str) -> Edit:
    """Give a folder a domain in our own config.json."""
    own = Settings.load()
    spelled = values.choice("domain", domain, own.config.domains)

    def change(config: Json) -> None:
        projects = config.setdefault("projects", {})
        name = next((it for it in projects if Path(it).expanduser().resolve() == folder), str(folder))
        projects.setdefault(name, {})["domain"] = spelled

    return Edit(own.home / "config.json", change)


def _set_server(settings: Json, remove: bool) -> None:
    servers = settings.setdefault("mcpServers", {})
    if remove:
        servers.pop(SERVER, None)
        _drop_if_empty(settings, "mcpServers")
        return
    program, *arguments = _command("mcp")
    before = servers.get(SERVER, {})
    kept = before if "command" in before else {}
    # Options such as --read-only must outlast a move of the program.
    old_arguments = before.get("args", [])
    owners_options = old_arguments[old_arguments.index("mcp") + 1 :] if "mcp" in old_arguments else []
    variables = {name: value for name, value in before.get("env", {}).items() if name != "THIRD_BRAIN_HOME"}
    ours = {"command": program, "args": [*arguments, *owners_options], "env": variables | _variables()}
    servers[SERVER] = kept | ours


def _set_hooks(settings: Json, remove: bool) -> None:
    hooks = settings.setdefault("hooks", {})
    assignments = [f"{name}={shlex.quote(value)}" for name, value in _variables().items()]
    command = " ".join([*assignments, shlex.join(_command("hook"))])
    for event in EVENTS:
        ours = {"hooks": [{"type": "command", "command": command, "timeout": _HOOK_SECONDS.get(event, _USUAL_SECONDS)}]}
        groups = hooks.get(event, [])
        if remove or ours not in groups:
            hooks[event] = [*filter(None, map(_without_ours, groups)), *([] if remove else [ours])]
            _drop_if_empty(hooks, event)
    _drop_if_empty(settings, "hooks")


def _without_ours(group: Json) -> Json | None:
    others = [hook for hook in group.get("hooks", ()) if not _OUR_HOOK.search(hook.get("command", ""))]
    if len(others) == len(group.get("hooks", ())):
        return group
    return group | {"hooks": others} if others else None


def _drop_if_empty(settings: Json, name: str) -> None:
    if not settings[name]:
        del settings[name]


def _command(subcommand: str) -> list[str]:
    """By full path, as clients start with a bare PATH. -P keeps a project's own modules from standing in for ours."""
    script = Path(sys.executable).with_name("third-brain")
    return [str(script), subcommand] if script.exists() else [sys.executable, "-P", "-m", "third_brain", subcommand]


def _variables() -> dict[str, str]:
    """Only a home that was named is passed on, since naming one also moves the secrets file."""
    return {"THIRD_BRAIN_HOME": str(home_folder())} if os.environ.get("THIRD_BRAIN_HOME") else {}
