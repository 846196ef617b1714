import re
import signal
import socket
import subprocess
from urllib.parse import urlsplit

import httpx
import pytest

from tests.support.bots import start_process
from tests.support.homes import run_command
from tests.support.ports import free_port
from third_brain import Brain


@pytest.fixture
def start():
    started = []

    def start(home, name):
        started.append(start_process(home, name, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()


def read_until(process, words):
    lines = []
    for line in process.stdout:
        lines.append(line)
        if words in line:
            return "".join(lines)
    pytest.fail("".join(lines))


def test_up_runs_everything_says_so_and_stops_cleanly(make_home, telegram, start):
    port = free_port()
    home = make_home(**telegram.variables, DASHBOARD_PORT=port)
    process = start(home, "up")
    shown = read_until(process, "Ctrl-C")
    for expected in ("@third_brain_test_bot", f":{port}", "on this machine", str(home / "config.json")):
        assert expected in shown
    assert "Saved #1" in telegram.say("Buy tofu")["text"]
    [link] = re.findall(rf"http://\S+:{port}/\?token=[\w-]+", shown)
    assert httpx.get(link, follow_redirects=True, trust_env=False, timeout=90).is_success

    process.send_signal(signal.SIGTERM)
    assert process.stdout.read().strip() == "Stopped." and process.wait() == 0
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", port))


def test_the_bot_waits_for_a_database_that_is_away_and_tells_the_owner(make_home, telegram, databases, start):
    home = make_home(**telegram.variables)
    with Brain.open(home) as brain:
        name = urlsplit(brain.settings.secret("DATABASE_URL")).path[1:]
    databases.run(f"alter database {name} allow_connections false")
    process = start(home, "bot")
    read_until(process, "Waiting for it")
    assert "can't save" in telegram.wait_for(lambda: telegram.sent)[0]["text"]
    process.send_signal(signal.SIGINT)
    assert process.wait() == 0


def test_the_bot_without_a_token_says_what_to_do(make_home):
    result = run_command(make_home(), "bot")
    assert result.returncode == 1 and result.stderr.count("\n") == 1 and "@BotFather" in result.stderr
