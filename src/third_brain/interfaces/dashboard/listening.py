"""Where the dashboard listens, and who may come in."""

from dataclasses import dataclass, field

from third_brain.errors import SettingsError
from third_brain.hosts import is_loopback
from third_brain.settings import Settings

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 8502
_LOOPBACK_OF_WILDCARD = {"0.0.0.0": DEFAULT_HOST, "::": "::1"}


@dataclass(frozen=True)
class Listening:
    host: str
    port: int
    password: str | None = field(repr=False)

    @classmethod
    def from_settings(cls, settings: Settings) -> "Listening":
        host = (settings.secret("DASHBOARD_HOST") or DEFAULT_HOST).strip("[]").lower()
        port = settings.secret("DASHBOARD_PORT") or str(DEFAULT_PORT)
        password = settings.secret("DASHBOARD_PASSWORD")
        if not (port.isdecimal() and 0 < int(port) < 2**16):
            raise SettingsError(f"DASHBOARD_PORT is {port!r}. Set it to a number from 1 to 65535.")
        if not password and not is_loopback(host):
            raise SettingsError(
                f"DASHBOARD_HOST is {host}, which other machines can reach. "
                f"Set DASHBOARD_PASSWORD in {settings.secrets_file}, or remove DASHBOARD_HOST."
            )
        return cls(host, int(port), password)

    @property
    def url(self) -> str:
        host = _LOOPBACK_OF_WILDCARD.get(self.host, self.host)
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"

    @property
    def allowed_hosts(self) -> list[str]:
        """With a password any name will do: a page that rebinds its own name to us has no login cookie."""
        return ["*"] if self.password else [self.host, "localhost", DEFAULT_HOST, "::1"]
