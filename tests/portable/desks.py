"""bmcp as a user runs it: on this system, or with BMCP_TEST_WINE as Windows code under Wine."""

import getpass
import os
import signal
import subprocess
import sys
from pathlib import Path

from tests.harness.stack import Stack


class Native(Stack):
    def __init__(self, home, config):
        super().__init__(home, config)
        self.env["PYTHONIOENCODING"] = "cp1252"  # as a pipe is on Windows

    def launch(self, arguments, **options):
        own_group = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP} if sys.platform == "win32" else {}
        return super().launch(arguments, **options, **own_group)

    def kill(self, pid):
        os.kill(pid, getattr(signal, "SIGKILL", signal.SIGTERM))

    def press_ctrl_c(self):
        self.process.send_signal(getattr(signal, "CTRL_BREAK_EVENT", signal.SIGINT))


class Wine(Stack):
    """scripts/test-windows has put the checkout in C:\\bmcp."""

    def __init__(self, home, config):
        super().__init__(home, config, ["wine", r"C:\bmcp\.venv\Scripts\bmcp.exe"])
        self.env["BMCP_HOME"] = self.spell(self.state)
        # Wine sets USERPROFILE itself, to a folder of its scratch prefix.
        self.token_file = Path(os.environ["WINEPREFIX"], "drive_c/users", getpass.getuser(), self.token_file.name)

    def launch(self, arguments, **options):
        """With a terminal of its own, which Wine makes a console of."""
        self._keyboard, terminal = os.openpty()
        self.command, wine = ["setsid", "--ctty", *self.command], self.command
        try:
            return super().launch(arguments, stdin=terminal, **options)
        finally:
            self.command = wine
            os.close(terminal)

    def press_ctrl_c(self):
        os.write(self._keyboard, b"\x03")

    def spell(self, path):
        return "Z:" + str(path).replace("/", "\\")

    def kill(self, pid):
        subprocess.run(["wine", "taskkill", "/f", "/pid", str(pid)], check=True)


Desk = Wine if os.environ.get("BMCP_TEST_WINE") else Native
