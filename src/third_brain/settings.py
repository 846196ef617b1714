"""Where a brain lives, its config.json and its secrets."""

import io
import os
import shutil
import subprocess
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from zoneinfo import ZoneInfo

import platformdirs
from dotenv.parser import Binding, parse_stream

from third_brain.config import Config, read_config, zone_or_machines
from third_brain.errors import SettingsError
from third_brain.files import write_atomically

STARTING_COPIES = Path(__file__).resolve().parent / "starting"
STARTING_FILES = ("config.json", "facts/base_facts.md", "facts/inferred_facts.md")
FOLDERS = ("facts", "inbox", "log")


@dataclass(frozen=True)
class Settings:
    home: Path
    config: Config
    secrets_file: Path
    variables: Mapping[str, str] = field(repr=False)

    @classmethod
    def load(cls, home: str | os.PathLike[str] | None = None) -> "Settings":
        """Read a home's settings, and make the home if it is new."""
        named, folder = home or os.environ.get("THIRD_BRAIN_HOME"), home_folder(home)
        _furnish(folder)
        config = read_config(folder / "config.json")
        shared_name = ".third_brain_dev.env" if config.environment == "DEV" else ".third_brain.env"
        secrets_file = folder / ".env" if named else Path.home() / shared_name
        if not named:  # it lies outside the private home
            _keep_private(secrets_file)
        return cls(folder, config, secrets_file, _filed_variables(secrets_file) | _without_blanks(os.environ))

    def secret(self, name: str) -> str | None:
        """A variable from the environment, else from the secrets file. A blank one counts as unset."""
        return self.variables.get(name)

    def is_filed(self, name: str) -> bool:
        """Whether the secrets file has the value in use. One that only the shell has may be another program's."""
        return _filed_variables(self.secrets_file).get(name) == self.secret(name)

    @cached_property
    def zone(self) -> ZoneInfo:
        return zone_or_machines(self.config.timezone)

    def path_for_environment(self, name: str) -> Path:
        """A place in the home that DEV and PROD must not share."""
        return self.home / (f"dev-{name}" if self.config.environment == "DEV" else name)


def home_folder(home: str | os.PathLike[str] | None = None) -> Path:
    named = home or os.environ.get("THIRD_BRAIN_HOME")
    return Path(named or platformdirs.user_data_dir("third-brain")).expanduser().resolve()


def edited_starting_copies(settings: Settings) -> list[str]:
    """A warning for each of the checkout's starting copies that was edited in place of the home's own file."""
    pairs = (((STARTING_COPIES / name).resolve(), settings.home / name) for name in STARTING_FILES)
    return [
        f"{copy} was edited, but it is only copied into new brains. This brain reads {own}."
        for copy, own in pairs
        if STARTING_COPIES not in copy.parents  # in an installed wheel they are not links to a checkout
        and copy.stat().st_mtime > own.stat().st_mtime
        and copy.read_bytes() != own.read_bytes()
        and _differs_from_git(copy)
    ]


def _differs_from_git(path: Path) -> bool:
    """A fresh clone or a pull also leaves new files. Without git to ask, assume an edit."""
    git = shutil.which("git")
    return (
        not git
        or subprocess.run([git, "diff", "--quiet", path.name], cwd=path.parent, capture_output=True).returncode != 0
    )


def _furnish(home: Path) -> None:
    try:
        if not (home / "log").is_dir():
            home.mkdir(mode=0o700, parents=True, exist_ok=True)
            home.chmod(0o700)
        for name in FOLDERS:
            (home / name).mkdir(mode=0o700, exist_ok=True)
        for name in STARTING_FILES:
            if not (home / name).exists():
                write_atomically(home / name, (STARTING_COPIES / name).read_bytes())
    except OSError as error:
        raise SettingsError(
            f"Cannot use {home} as the brain's home: {error.strerror}. Set THIRD_BRAIN_HOME to your own folder."
        ) from None


def _keep_private(secrets_file: Path) -> None:
    with suppress(OSError):  # there is none, or it is not ours to change, which `doctor` reports
        if secrets_file.stat().st_mode & 0o077:
            secrets_file.chmod(0o600)


def _filed_variables(secrets_file: Path) -> dict[str, str]:
    try:
        text = secrets_file.read_text("utf-8-sig") if secrets_file.exists() else ""
    except (OSError, UnicodeError) as error:
        reason = error.strerror if isinstance(error, OSError) else "it is not saved as UTF-8"
        raise SettingsError(f"Cannot read {secrets_file}: {reason}.") from None
    lines = list(parse_stream(io.StringIO(text)))
    for line in lines:
        if fault := _fault_in(line):
            number = line.original.line + line.original.string.rstrip().count("\n")
            raise SettingsError(f"{secrets_file}, line {number}: {fault}")
    return _without_blanks({line.key.upper(): line.value for line in lines if line.key and line.value})


def _fault_in(line: Binding) -> str | None:
    if line.error or (line.key and line.value is None):
        return "write each line as NAME=value."
    written = line.original.string.partition("=")[2].strip()
    is_chosen_freely = (line.key or "").upper().endswith(("PASSWORD", "MCP_TOKEN"))
    if is_chosen_freely and not written.startswith(("'", '"')) and written != line.value:
        return f"the # may be part of {line.key} or start a comment. Put the value in single quotes."
    return None


def _without_blanks(variables: Mapping[str, str]) -> dict[str, str]:
    return {name: value.strip() for name, value in variables.items() if value.strip()}
