"""Sending email."""

from third_brain.delivery.courier import Sender
from third_brain.settings import Settings

CHANNEL = "email"


def sender(settings: Settings) -> Sender | None:
    """None when email is not set up."""
    return None
