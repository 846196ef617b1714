"""Committing the vault to git."""

import subprocess
from datetime import datetime
from pathlib import Path

from third_brain.text import counted, excerpt

_GIT_SECONDS = 600


def commit(root: Path, now: datetime) -> str | None:
    """Always to a repository of the vault's own: one further up may be published. Returns what went wrong."""
    try:
        if not (root / ".git").exists():
            _git(root, "init", "--quiet")
        if changes := _git(root, "--no-optional-locks", "status", "--porcelain", "--untracked-files=all").splitlines():
            _git(root, "add", "--all")
            message = f"Dream of {now:%Y-%m-%d}: {counted(len(changes), 'file')}"
            _git(root, "-c", "user.name=Third Brain", "-c", "user.email=dream@localhost", "commit", "-qm", message)
    except (OSError, subprocess.SubprocessError) as error:
        return excerpt(getattr(error, "stderr", None) or str(error))
    return None


def _git(root: Path, *arguments: str) -> str:
    return subprocess.run(
        ["git", *arguments],
        cwd=root,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
        check=True,
        timeout=_GIT_SECONDS,
    ).stdout
