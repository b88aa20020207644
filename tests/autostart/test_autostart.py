"""Autostart and `setup`, in a home of their own. The service that they start is the real one."""

import os
import shlex
import shutil
import socket
import subprocess
import sys
import time
from contextlib import nullcontext
from types import SimpleNamespace

import httpx
import pytest

from spinglass.autostart import manager_for
from spinglass.autostart.saved import Saved
from tests.autostart import stand_in
from tests.doors import run
from tests.rule_folders import write_rules

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The stand-ins need Linux.")

TOKEN = 'a-"token"-of-100%-$odd-signs'


@pytest.fixture
def home(tmp_path, monkeypatch):
    home = tmp_path / "Zoë O'Hara 100% $HOME"
    (home / "bin").mkdir(parents=True)
    for name in ("systemctl", "launchctl"):
        command = shlex.join([sys.executable, stand_in.__file__])
        (home / "bin" / name).write_text(f'#!/bin/sh\nexec {command} "$@"')
        (home / "bin" / name).chmod(0o755)
    with socket.create_server(("127.0.0.1", 0)) as free:
        monkeypatch.setenv("SPINGLASS_PORT", str(free.getsockname()[1]))
    monkeypatch.setenv("SPINGLASS_WORKERS", "1")
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / ".config"))
    monkeypatch.setenv("PATH", str(home / "bin"), prepend=os.pathsep)
    # With one rule the service starts quickly. The path is relative, as a user may well give it.
    (tmp_path / "rules").mkdir()
    write_rules(tmp_path / "rules", mine='match = ["wibble"]')
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SPINGLASS_RULES", "rules")
    yield home
    stand_in.stop(home / "pid")
    Saved().path.unlink(missing_ok=True)


def registry():
    """Stands in for `winreg`."""
    values = {}

    def present(name):
        if name not in values:
            raise FileNotFoundError
        return name

    return SimpleNamespace(
        HKEY_CURRENT_USER=1,
        REG_SZ=1,
        OpenKey=lambda *_: nullcontext(),
        CreateKey=lambda *_: nullcontext(),
        SetValueEx=lambda _key, name, _reserved, _kind, value: values.update({name: value}),
        QueryValueEx=lambda _key, name: (values[present(name)], 1),
        DeleteValue=lambda _key, name: values.pop(present(name)),
    )


@pytest.mark.parametrize(
    ("platform", "kind"), [("linux", "systemd"), ("darwin", "launchd"), ("win32", "registry")]
)
def test_enable_starts_the_service_with_todays_settings_and_disable_stops_it(
    home, monkeypatch, platform, kind
):
    monkeypatch.setitem(sys.modules, "winreg", registry())
    monkeypatch.setattr("spinglass.cli.autostart.manager_for", lambda: manager_for(platform))
    assert run("autostart", "status").exit_code == 1

    enabled = run("autostart", "enable", SPINGLASS_TOKEN=TOKEN)

    assert (enabled.exit_code, kind in enabled.stdout) == (0, True), enabled.output
    url = f"http://127.0.0.1:{os.environ['SPINGLASS_PORT']}/v1/rules"
    assert httpx.get(url).status_code == 401
    assert [rule["id"] for rule in httpx.get(url, auth=("", TOKEN)).json()["rules"]] == ["mine"]
    assert Saved().path.stat().st_mode & 0o077 == 0
    assert run("autostart", "status").exit_code == 0

    assert run("autostart", "disable").exit_code == 0

    deadline = time.monotonic() + 60
    while "No service answers" not in (status := run("autostart", "status", SPINGLASS_TOKEN=TOKEN).stdout):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    assert "Autostart is off" in status
    assert [file for file in home.rglob("*") if file.suffix in (".service", ".plist", ".json")] == []
    assert run("autostart", "disable").exit_code == 0


def test_a_service_that_cannot_start_gives_the_cause_and_systemd_accepts_its_unit(home, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("autostart", "enable", SPINGLASS_PORT=str(taken.getsockname()[1]))
    assert (result.exit_code, "is in use" in result.stderr) == (2, True)

    if not shutil.which("systemd-analyze"):
        pytest.skip("systemd-analyze is missing. It comes with systemd (`apt install systemd`).")
    verdict = subprocess.run(
        [
            "systemd-analyze",
            "--user",
            "--generators=no",
            "verify",
            home / ".config/systemd/user/spinglass.service",
        ],
        env={"PATH": os.defpath, "HOME": str(tmp_path), "XDG_RUNTIME_DIR": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert (verdict.returncode, "spinglass" in verdict.stderr) == (0, False), verdict.stderr


def test_setup_starts_the_service_writes_the_extension_and_gives_the_steps_and_can_be_repeated(home):
    rounds = [
        ("edge", "edge://extensions", {"SPINGLASS_TOKEN": TOKEN}),
        ("firefox", "forgets an unsigned", {}),
    ]
    for browser, step, environment in rounds:
        result = run("setup", "--browser", browser, **environment)
        assert (result.exit_code, step in result.stdout) == (0, True), result.output
        assert str(home / "spinglass-extension") in result.stdout
    assert (home / "spinglass-extension" / "manifest.json").exists()
    assert httpx.get(f"http://127.0.0.1:{os.environ['SPINGLASS_PORT']}/v1/health").status_code == 401
    assert run("autostart", "status").exit_code == 0


def test_setup_with_no_service_manager_says_what_to_do_and_leaves_no_entry(home):
    result = run("setup", PATH="")
    assert (result.exit_code, "needs a systemd user session" in result.stderr) == (2, True)
    assert "run `spinglass serve`" in result.stdout
    assert "Load unpacked" in result.stdout
    assert not Saved().path.exists()
