"""The dashboard's process: Streamlit behind the gate, on the socket that launch.py hands over."""

import os
import socket
import sys
import threading
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st
import uvicorn
from streamlit.web.bootstrap import load_config_options

from third_brain.brain import Brain
from third_brain.errors import ThirdBrainError
from third_brain.interfaces.dashboard import app
from third_brain.interfaces.dashboard.gate import Gate
from third_brain.interfaces.dashboard.listening import Listening
from third_brain.interfaces.dashboard.logins import Logins
from third_brain.logs import start_logging
from third_brain.masking import mask_secrets


def serve(brain: Brain, listener: socket.socket) -> None:
    listening = Listening.from_settings(brain.settings)
    start_logging(brain.settings, "dashboard")
    _configure_streamlit(listening)
    pages = st.App(partial(app.show, brain), on_script_error=app.show_failure)
    gate = Gate(pages, listening, Logins(brain.settings.home, listening.password))
    server = uvicorn.Server(uvicorn.Config(gate, log_config=None, access_log=False, timeout_graceful_shutdown=2))
    threading.Thread(target=_stop_with_parent, args=(server,), daemon=True).start()
    server.run([listener])


def _configure_streamlit(listening: Listening) -> None:
    """As flags, which outrank the owner's settings for other Streamlit apps."""
    fixed = tomllib.loads(Path(__file__).with_name("streamlit.toml").read_text(encoding="utf-8"))
    where = {"address": listening.host, "port": listening.port, "allowedHosts": listening.allowed_hosts}
    load_config_options(dict(_dotted(fixed)) | dict(_dotted({"server": where})))


def _dotted(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in table.items():
        yield from _dotted(value, f"{prefix}{name}.") if isinstance(value, dict) else [(prefix + name, value)]


def _stop_with_parent(server: uvicorn.Server) -> None:
    os.read(sys.stdin.fileno(), 1)  # nothing is ever written: this returns when the parent's end closes
    server.should_exit = True


if __name__ == "__main__":
    try:
        with suppress(KeyboardInterrupt), Brain.open() as opened:
            serve(opened, socket.socket(fileno=int(sys.argv[1])))
    except ThirdBrainError as error:
        sys.exit(f"third-brain: {mask_secrets(str(error))}")
