"""Where a brain's live files are, for commands that say so."""

from third_brain.settings import STARTING_COPIES, STARTING_FILES, Settings
from third_brain.store.opening import Kind, configured_kind


def live_paths(settings: Settings) -> dict[str, str]:
    databases = {
        Kind.EMBEDDED: f"on this machine, in {settings.path_for_environment('database')}",
        Kind.POSTGRES: "the Postgres at DATABASE_URL",
        Kind.SUPABASE: "Supabase",
    }
    return {
        "Database": databases[configured_kind(settings)],
        "Settings": str(settings.home / "config.json"),
        "Secrets": str(settings.secrets_file),
        "Facts": str(settings.home / "facts"),
        "Logs": str(settings.home / "log"),
    }


def misplaced_edits(settings: Settings) -> list[str]:
    """A warning for each starting copy that was changed after the home's own, and so has no effect."""
    pairs = (((STARTING_COPIES / name).resolve(), settings.home / name) for name in STARTING_FILES)
    return [
        f"{copy} has changed, but it is only the starting copy for a new brain. This one reads {live}."
        for copy, live in pairs
        if "site-packages" not in copy.parts
        and copy.stat().st_mtime > live.stat().st_mtime
        and copy.read_bytes() != live.read_bytes()
    ]
