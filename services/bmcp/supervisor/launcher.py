"""Starting a browser on bmcp's own profile, with the extension loaded and paired."""

import json
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from bmcp import system
from bmcp.errors import SetupError
from bmcp.extension import EXTENSION_ID
from bmcp.paths import private_dir
from bmcp.supervisor.devtools import TIMEOUT_SECONDS, DevTools, DevToolsError

POPUP_URL = f"chrome-extension://{EXTENSION_ID}/ui/popup.html"
# 0: it handed over to the browser that has the profile. 21: it could not.
PROFILE_IN_USE = (0, 21)
# Otherwise a window behind the user's editor counts as hidden, and has no pixels for a screenshot.
KEEP_DRAWING = ["--disable-backgrounding-occluded-windows"]


def browser_command(headless: bool) -> list[str]:
    chosen = os.environ.get("BMCP_BROWSER")
    program = next(filter(None, map(shutil.which, [chosen] if chosen else system.BROWSER_COMMANDS)), None)
    if program is None and chosen:
        raise SetupError(f"BMCP_BROWSER is {chosen!r}, which is not a program. Set it to a browser's full path.")
    if program is None:
        raise SetupError("Found no Chrome, Chromium, Edge or Brave. Install one, or set BMCP_BROWSER to its path.")
    if not headless and not system.has_display():
        raise SetupError("There is no display to show a browser on. Add --headless, or set DISPLAY.")
    try:
        extra = system.split_arguments(os.environ.get("BMCP_BROWSER_ARGS", ""))
    except ValueError as error:
        raise SetupError(f"BMCP_BROWSER_ARGS cannot be split into arguments: {error}. Check its quotes.") from None
    return [
        program,
        *("--remote-debugging-pipe", "--enable-unsafe-extension-debugging"),
        *("--no-first-run", "--no-default-browser-check"),
        *(["--headless"] if headless else []),
        *(["--no-sandbox"] if system.is_root() else []),  # Chromium will not start as root otherwise
        *system.BROWSER_FLAGS,
        *extra,
    ]


class LaunchedBrowser:
    def __init__(self, command: Sequence[str], profile: Path) -> None:
        with tempfile.TemporaryFile() as log:
            arguments = [*command, f"--user-data-dir={private_dir(profile)}", "about:blank"]
            self.process, to_browser, from_browser = system.spawn_browser(arguments, log)
            self.devtools = DevTools(to_browser, from_browser)
            try:
                self.devtools.send("Browser.getVersion")
            except DevToolsError:
                self.close()
                if self.process.returncode in PROFILE_IN_USE:
                    raise SetupError(f"A browser is using the profile {profile} already. Close it first.") from None
                log.seek(0)
                said = log.read().decode(errors="replace").strip()[-500:]
                raise SetupError(
                    f"{command[0]} did not start. Try another with BMCP_BROWSER. It said: {said}"
                ) from None

    def load(self, extension: Path) -> None:
        self.devtools.send("Extensions.loadUnpacked", path=str(extension))

    def grant(self, extension: Path, *optional: str) -> None:
        """Before `load`, give this profile's copy optional permissions, for which nobody may be there to be asked.

        Chrome keeps what an earlier version of an extension required, so one that holds no code is loaded first.
        """
        manifest = json.loads((extension / "manifest.json").read_text(encoding="utf-8"))
        earlier = {key: manifest[key] for key in ("manifest_version", "name", "version", "key")}
        with tempfile.TemporaryDirectory() as folder:
            permissions = [*manifest["permissions"], *optional]
            Path(folder, "manifest.json").write_text(json.dumps({**earlier, "permissions": permissions}), "utf-8")
            self.load(Path(folder))

    def pair(self, token: str, port: int, access: str | None = None) -> None:
        """Send the worker what its popup would."""
        orders = [{"type": "skipWelcome"}, {"type": "connect", "token": token, "port": port}]
        if access:
            orders.insert(0, {"type": "setOtherSites", "access": access})
        with self._page(POPUP_URL) as popup:
            for order in orders:
                if error := self.devtools.evaluate(popup, f"chrome.runtime.sendMessage({json.dumps(order)})"):
                    raise DevToolsError(error)

    def allow_user_scripts(self, allow: bool = True) -> None:
        with self._page(POPUP_URL) as popup:
            self.devtools.evaluate(popup, "chrome.permissions.request({permissions: ['userScripts']})")
        with self._page("chrome://extensions/") as page:
            change = json.dumps({"extensionId": EXTENSION_ID, "userScriptsAccess": allow})
            self.devtools.evaluate(page, f"chrome.developerPrivate.updateExtensionConfiguration({change})")

    def close(self) -> None:
        with suppress(DevToolsError):
            self.devtools.send("Browser.close")
        try:
            self.process.wait(10)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()

    @contextmanager
    def _page(self, url: str) -> Iterator[str]:
        target = self.devtools.send("Target.createTarget", url=url, background=True)["targetId"]
        try:
            session = self.devtools.attach(target)
            give_up = time.monotonic() + TIMEOUT_SECONDS
            while not self._loaded(session):
                if time.monotonic() > give_up:
                    raise DevToolsError(f"{url} did not load")
                time.sleep(0.02)
            yield session
        finally:
            self.devtools.send("Target.closeTarget", targetId=target)

    def _loaded(self, session: str) -> bool:
        with suppress(DevToolsError):  # asked between two documents
            return bool(self.devtools.evaluate(session, "document.readyState == 'complete' && !!chrome.runtime"))
        return False
