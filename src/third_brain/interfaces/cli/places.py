"""Where a brain's live files are, for commands that say so."""

from third_brain.settings import Settings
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
