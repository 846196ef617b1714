"""The log of a long-running command: a private, rotated file that no secret reaches."""

import logging
import logging.handlers
import re
from io import TextIOWrapper
from pathlib import Path

from third_brain.masking import MASK, mask_secrets
from third_brain.settings import Settings

_SECRET_NAME = re.compile(r"KEY|TOKEN|PASSWORD|SECRET|DATABASE_URL")
_SHORTEST_SECRET = 8


class _MaskingFormatter(logging.Formatter):
    def __init__(self, secrets: list[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = secrets

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        for secret in self._secrets:
            line = line.replace(secret, MASK)
        return mask_secrets(line)


def start_logging(settings: Settings, name: str) -> None:
    """Send every logger's records to log/<name>.log in the home."""
    secrets = [
        value
        for variable, value in settings.variables.items()
        if _SECRET_NAME.search(variable) and len(value) >= _SHORTEST_SECRET
    ]
    handler = _PrivateRotatingFile(
        settings.home / "log" / f"{name}.log", maxBytes=2_000_000, backupCount=3, encoding="utf-8", delay=True
    )
    handler.setFormatter(_MaskingFormatter(secrets))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("third_brain").setLevel(logging.INFO)


class _PrivateRotatingFile(logging.handlers.RotatingFileHandler):
    def _open(self) -> TextIOWrapper:
        Path(self.baseFilename).touch(mode=0o600)
        return super()._open()
