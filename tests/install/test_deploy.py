"""deploy.sh in a scratch home. The service managers are replaced by recorders, so nothing real is installed."""

import os
import plistlib
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.homes import write_home
from tests.support.needs import require

ROOT = Path(__file__).parents[2]
RECORDER = '#!/bin/sh\necho "$(basename "$0") $*" >>"$HOME/../calls"\n'
CRONTAB = '#!/bin/sh\nif [ "$1" = -l ]; then cat "$HOME/../crontab"; else cat >"$HOME/../crontab"; fi\n'
THEIR_JOB = "0 7 * * * water-the-plants\n"


class Machine:
    def __init__(self, folder, system="Linux"):
        self.folder, self.user, self.checkout = folder, folder / "Zoë's home", folder / "check out"
        self.brain = write_home(
            folder / "my brain's home", TELEGRAM_BOT_TOKEN="1:a", TELEGRAM_API_URL="http://127.0.0.1:1"
        )
        self.user.mkdir()
        for part in ("scripts", "systemd", "launchd", "cron"):
            shutil.copytree(ROOT / part, self.checkout / part)
        shutil.copy(ROOT / "deploy.sh", self.checkout)
        (self.checkout / ".venv").symlink_to(sys.prefix)
        with (self.checkout / "scripts" / "environment.sh").open("a") as script:
            script.write("prepare() { :; }\n")  # the tests' own environment stands in for a new one
        (folder / "crontab").write_text(THEIR_JOB)
        (folder / "bin").mkdir()
        programs = dict.fromkeys(("systemctl", "loginctl", "launchctl"), RECORDER)
        for name, script in (programs | {"crontab": CRONTAB, "uname": f"#!/bin/sh\necho {system}\n"}).items():
            (folder / "bin" / name).write_text(script)
            (folder / "bin" / name).chmod(0o755)

    def deploy(self, *options):
        environment = {
            "HOME": str(self.user),
            "PATH": f"{self.folder / 'bin'}:{os.environ['PATH']}",
            "THIRD_BRAIN_HOME": self.brain.name,
        }
        script = [self.checkout / "deploy.sh", *options]
        return subprocess.run(
            script, env=environment, cwd=self.folder, check=True, capture_output=True, text=True
        ).stdout

    def installed(self):
        return sorted(path.name for path in self.user.rglob("*") if not path.is_dir())

    def read(self, name):
        return (self.folder / name).read_text()


def test_install_is_repeatable_and_uninstall_keeps_the_brain(tmp_path):
    machine = Machine(tmp_path)
    machine.deploy()
    (machine.brain / "facts" / "base_facts.md").write_text("I keep bees.")
    machine.deploy()
    units = [f"third-brain-{name}.service" for name in ("bot", "dashboard", "db")]
    assert machine.installed() == ["run", "third-brain", *units]
    assert machine.read("crontab") == THEIR_JOB + (ROOT / "cron" / "crontab").read_text()
    assert "loginctl enable-linger" in machine.read("calls")
    assert machine.read("calls").count("restart third-brain-bot.service") == 2

    as_cron_would = subprocess.run(
        [machine.user / ".local/bin/third-brain", "db", "status"],
        env={"HOME": machine.user},
        capture_output=True,
        text=True,
    )
    assert str(machine.brain) in as_cron_would.stdout

    machine.deploy("--uninstall")
    assert machine.installed() == []
    assert machine.read("crontab") == THEIR_JOB
    assert (machine.brain / "facts" / "base_facts.md").read_text() == "I keep bees."


def test_only_the_services_in_use_are_installed(tmp_path):
    machine = Machine(tmp_path)
    write_home(machine.brain, DATABASE_URL="postgresql://127.0.0.1:1/none")
    machine.deploy()
    assert machine.installed() == ["run", "third-brain", "third-brain-dashboard.service"]


def test_a_dry_run_changes_nothing(tmp_path):
    machine = Machine(tmp_path)
    assert "would run: systemctl --user enable" in machine.deploy("--dry-run")
    assert machine.installed() == [] and not (tmp_path / "calls").exists()
    assert machine.read("crontab") == THEIR_JOB


def test_macos_gets_launchd_agents(tmp_path):
    machine = Machine(tmp_path, "Darwin")
    machine.deploy()
    agent = plistlib.loads((machine.user / "Library/LaunchAgents/third-brain-db.plist").read_bytes())
    assert agent["KeepAlive"] and agent["ProgramArguments"][-1].endswith("db start --foreground")
    assert machine.read("calls").count("launchctl bootstrap") == 3


@pytest.mark.skipif(sys.platform != "linux", reason="systemd is for Linux")
def test_systemd_accepts_the_units(tmp_path):
    verify = [require("systemd-analyze"), "--user", "verify", *(ROOT / "systemd").iterdir()]
    result = subprocess.run(verify, env=os.environ | {"XDG_RUNTIME_DIR": str(tmp_path)}, capture_output=True, text=True)
    assert result.returncode == 0 and "third-brain" not in result.stderr


def test_no_service_logs_the_dashboards_link():
    assert "StandardOutput=null" in (ROOT / "systemd/third-brain-dashboard.service").read_text().splitlines()
    assert plistlib.loads((ROOT / "launchd/agent.plist").read_bytes())["StandardOutPath"] == "/dev/null"
