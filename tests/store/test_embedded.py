import os
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from tests.support.homes import command, run_command, write_home
from third_brain import Brain
from third_brain.settings import Settings
from third_brain.store.opening import embedded_server

AWKWARD = "Application Support/Zoë's $HOME; " + "long" * 30


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """One brain, made by three commands at once, at a long path with spaces and under a missing locale."""
    parent = tmp_path_factory.mktemp("private")
    home = write_home(parent / AWKWARD)
    (home / ".database-new-interrupted").mkdir()
    with pytest.MonkeyPatch.context() as patch, ThreadPoolExecutor() as pool:
        patch.setenv("LC_ALL", "xx_XX.ISO-8859-1")
        runs = list(pool.map(lambda _: run_command(home, "list", "--json"), range(3)))
    assert [(run.stdout, run.stderr) for run in runs] == [("[]\n", "")] * 3
    with Brain.open(home) as brain:
        brain.capture("Oil the Café's gate")
    yield home
    embedded_server(Settings.load(home)).stop()


@pytest.fixture
def server(home):
    server = embedded_server(Settings.load(home))
    server.connect().close()
    return server


def postmaster(server):
    return psutil.Process(int((server.folder / "postmaster.pid").read_text().split()[0]))


def contents(home):
    with Brain.open(home) as brain:
        return [thought.content for thought in brain.thoughts()]


def test_racing_first_runs_start_one_server_and_clear_an_interrupted_one(home, server):
    pids = {process.pid for process in server.processes()}
    assert [process.pid for process in server.processes() if process.ppid() not in pids] == [postmaster(server).pid]
    assert not list(home.glob(".database-new-*"))


def test_nothing_is_open_to_other_users(home, server):
    private = [home, home.parent.parent, server.folder, server.socket_folder(), home / "log" / "postgres.log"]
    assert [path for path in private if path.stat().st_mode & 0o077] == []
    assert postmaster(server).uids().effective != 0
    with server.connect() as session:
        assert session.execute("show listen_addresses").fetchone() == ("",)


def test_an_open_brain_survives_a_killed_server(home, server):
    with Brain.open(home) as brain:
        brain.update(1, topics=["before the kill"])
        for process in server.processes():
            process.kill()
        assert brain.thoughts()[0].topics == ["before the kill"]


@pytest.mark.parametrize("pid_file", ["", "{pid}\n/elsewhere\n0\n5432\n/tmp\n"])
def test_a_stale_pid_file_is_cleared_and_its_process_left_alone(home, server, pid_file):
    server.stop()
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as bystander:
        (server.folder / "postmaster.pid").write_text(pid_file.format(pid=bystander.pid))
        assert server.stop() is False
        assert contents(home) == ["Oil the Café's gate"]
        assert bystander.poll() is None
        bystander.kill()


def test_a_socket_swept_from_tmp_is_replaced(home, server):
    shutil.rmtree(server.socket_folder())
    assert contents(home) == ["Oil the Café's gate"]


def test_db_stop_stops_it_and_status_starts_nothing(home, server):
    sockets = server.socket_folder()
    assert "has stopped" in run_command(home, "db", "stop").stdout
    assert "is stopped" in run_command(home, "db", "status").stdout
    assert not server.processes() and not sockets.exists()


def test_a_service_manager_gets_a_server_of_its_own(home, server):
    environment = os.environ | {"THIRD_BRAIN_HOME": str(home)}
    with subprocess.Popen(command("db", "start", "--foreground"), env=environment) as service:
        while not (server.is_running() and postmaster(server).ppid() == service.pid):
            assert service.poll() is None
            time.sleep(0.05)
        service.send_signal(signal.SIGTERM)
    assert service.returncode == 0
    assert not server.processes()


def test_a_home_copied_while_it_runs_gets_a_server_of_its_own(home, server, tmp_path):
    original = postmaster(server).pid
    subprocess.run(["cp", "-a", home, tmp_path / "copy"], check=True)
    copied = embedded_server(Settings.load(tmp_path / "copy"))
    try:
        assert copied.stop() is False
        with Brain.open(tmp_path / "copy") as copy:
            copy.deleter.delete([1])
            assert copy.thoughts() == []
    finally:
        copied.stop()
    assert (contents(home), postmaster(server).pid) == (["Oil the Café's gate"], original)
