"""Runs the service at login, through whatever this system has for that."""

import sys

from spinglass.autostart.manager import Manager


def manager_for(platform: str = sys.platform) -> Manager:
    if platform == "win32":
        from spinglass.autostart.windows import RunKey

        return RunKey()
    if platform == "darwin":
        from spinglass.autostart.launchd import LaunchAgent

        return LaunchAgent()
    from spinglass.autostart.systemd import UserUnit

    return UserUnit()
