"""Starting the dashboard in a process of its own."""

import errno
import os
import socket
import subprocess
import sys

from third_brain.errors import SettingsError
from third_brain.interfaces.dashboard.listening import Listening
from third_brain.interfaces.dashboard.logins import Logins
from third_brain.settings import Settings


def address(settings: Settings) -> str:
    """Where it is on this machine. That alone lets nobody in."""
    return Listening.from_settings(settings).url


def link(settings: Settings, *, is_new: bool = False) -> str:
    """What the owner opens: with no password, it holds the token. `is_new` ends the old link and every login."""
    listening = Listening.from_settings(settings)
    logins = Logins(settings.home, listening.password)
    if is_new:
        logins.end_all()
    return listening.url if listening.password else f"{listening.url}/?token={logins.token()}"


def start(settings: Settings) -> "subprocess.Popen[bytes]":
    """The port accepts connections once this returns. The process ends on `terminate()`, or with its parent.

    Raises SettingsError for a port in use, or an address that others can reach without a password.
    """
    # Naming the default home would make the server look for its secrets in another file.
    is_named = settings.secrets_file.parent == settings.home
    home = {"THIRD_BRAIN_HOME": str(settings.home)} if is_named else {}
    with _listen(Listening.from_settings(settings)) as listener:
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "third_brain.interfaces.dashboard.server", str(listener.fileno())],
            stdin=subprocess.PIPE,
            pass_fds=[listener.fileno()],
            env=os.environ | home,
            cwd=settings.home,  # Streamlit obeys a .streamlit folder in the working directory
        )


def _listen(listening: Listening) -> socket.socket:
    family = socket.AF_INET6 if ":" in listening.host else socket.AF_INET
    try:
        return socket.create_server((listening.host, listening.port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise SettingsError(
                f"Port {listening.port} is in use. If the dashboard is running already, "
                "`third-brain dashboard --link` prints its link; otherwise set DASHBOARD_PORT to a free port."
            ) from None
        raise SettingsError(
            f"The dashboard cannot listen on {listening.host}, port {listening.port}: {error.strerror}. "
            "Check DASHBOARD_HOST and DASHBOARD_PORT."
        ) from None
