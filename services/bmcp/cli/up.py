"""`bmcp up`: runs the supervisor in the foreground, and tells the user what to do next."""

import json
import signal
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from bmcp import __version__, extension, system, tokens
from bmcp.cli.clients import CLIENTS, KEY
from bmcp.cli.console import Console
from bmcp.config import Settings
from bmcp.errors import SetupError
from bmcp.paths import state_dir
from bmcp.supervisor.devtools import DevToolsError
from bmcp.supervisor.launcher import KEEP_DRAWING, LaunchedBrowser, browser_command
from bmcp.supervisor.services import Say, supervise


@dataclass
class BrowserOptions:
    headless: bool
    access: str | None


def run(settings: Settings, options: BrowserOptions | None) -> None:
    system.fill_closed_stdio()
    with _stop_signals() as signals, closing(Console()) as console:
        _run_until_stopped(settings, options, signals, console.say)
        console.say("bmcp has stopped.")


@contextmanager
def _stop_signals() -> Iterator[list[int]]:
    """Those received so far. Afterwards they end the process again, in case its last error waits on a full pipe."""
    signals: list[int] = []
    with ExitStack() as handlers:
        for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
            number = getattr(signal, name, None)
            # One that is ignored stays so, or `nohup` would not work.
            if number and (name == "SIGINT" or signal.getsignal(number) != signal.SIG_IGN):
                earlier = signal.signal(number, lambda received, _: signals.append(received))
                handlers.callback(signal.signal, number, earlier)
        yield signals


def _run_until_stopped(settings: Settings, options: BrowserOptions | None, signals: list[int], say: Say) -> None:
    command = [*browser_command(options.headless), *KEEP_DRAWING] if options else None
    tokens.load()  # report a broken file before anything starts
    with ExitStack() as stack:
        supervisor = stack.enter_context(supervise(settings, say))
        first_run = tokens.load() is None
        token = tokens.LiveToken()
        folder = extension.install()
        supervisor.step()  # services load while the browser does
        browser = LaunchedBrowser(command, state_dir() / "profile") if command else None
        if browser:
            stack.callback(browser.close)
        paired_with = token.get()
        paired = bool(browser and options and _set_up(browser, folder, paired_with, settings, options, say))
        while not (supervisor.ready or signals):
            supervisor.step()
        if not signals:
            say(_welcome(settings, folder, token.get() if first_run else None, paired))
        while not signals:
            supervisor.step()
            if browser and browser.process.poll() is not None:
                say("The browser has closed. Restart `bmcp up --browser` to open it again.")
                browser = None
            if browser and paired and token.get() != paired_with:
                paired_with = token.get()
                with suppress(DevToolsError):
                    browser.pair(paired_with, settings["extension_port"])


def _set_up(
    browser: LaunchedBrowser, folder: Path, token: str, settings: Settings, options: BrowserOptions, say: Say
) -> bool:
    try:
        browser.grant(folder, "downloads", "tabGroups")
        browser.load(folder)
        browser.pair(token, settings["extension_port"], options.access)
    except DevToolsError as error:
        problem = f"This browser would not load the extension by itself ({error})."
        if options.headless:
            raise SetupError(f"{problem} Run without --headless and load {folder} by hand.") from None
        say(problem)
        return False
    with suppress(DevToolsError):  # only strict sites need it, and their error says how to turn it on
        browser.allow_user_scripts()
    if options.headless and options.access not in ("act", "full"):
        kept = "" if options.access else ", which its profile keeps for later runs"
        say(f"Nobody can approve a request in a headless browser. Actions need --access act or full{kept}.")
    return True


def _welcome(settings: Settings, folder: Path, new_token: str | None, paired: bool) -> str:
    url, port = f"http://127.0.0.1:{settings['mcp_port']}/mcp", settings["extension_port"]
    lines = [
        f"bmcp {__version__} is ready. Ctrl+C stops it.",
        f"  MCP endpoint      {url}",
        f"  Extension socket  ws://127.0.0.1:{port}/ws",
        f"  Extension folder  {folder}",
    ]
    if new_token:
        config = json.dumps({"mcpServers": {KEY: CLIENTS["claude-code"].over_http(url, new_token)}}, indent=2)
        lines += [f"  Token             {new_token}", "", "A ready .mcp.json (do not commit it):", config]
    steps = ["Connect your MCP client: `bmcp config CLIENT --write`. Watch its calls with `bmcp logs`."]
    if not paired:
        steps[:0] = [
            "At chrome://extensions, turn on Developer mode, press Load unpacked and choose the extension folder.",
            f"On the page that opens, or in the bmcp popup, paste the token (`bmcp token`), set Port to {port} "
            "and press Connect.",
        ]
    lines += ["", "Next, unless you have already:", *(f"  {number}. {step}" for number, step in enumerate(steps, 1))]
    return "\n".join(lines)
