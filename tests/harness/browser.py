"""Chromium from bmcp's own launcher. DevTools attaches only to the pages that a test asks for."""

import base64
import json
from contextlib import suppress

from bmcp.extension import EXTENSION_ID
from bmcp.paths import packaged
from bmcp.supervisor.devtools import DevToolsError
from bmcp.supervisor.launcher import POPUP_URL, LaunchedBrowser, browser_command
from tests.harness.stack import OFFLINE
from tests.harness.waiting import until
from tests.oracle.real import RealInput

LEAN = [
    # The address bar's pages, which Chromium loads in advance, are a third of its start.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup",
    # Sliding tabs are a sixth of a test's CPU time. Pages' own animations are not touched.
    "--animation-duration-scale=0",
]
# A control by its visible label, as a person finds it.
BY_LABEL = """[...document.querySelectorAll('input, select, button')].find((el) => el.checkVisibility() &&
  [el.ariaLabel, el.labels[0]?.textContent, el.localName == 'button' && el.textContent].includes(%s))"""


def close_page(devtools, target):
    with suppress(DevToolsError):  # it may have closed itself just now, as an approval window does
        devtools.send("Target.closeTarget", targetId=target)


class Page:
    """A page under DevTools, which gives trusted input."""

    def __init__(self, devtools, target):
        self.devtools = devtools
        self.target = target
        self.session = devtools.attach(target)

    def send(self, method, **params):
        return self.devtools.send(method, self.session, **params)

    def eval(self, expression):
        return self.devtools.evaluate(self.session, expression)

    def wait(self, expression):
        def holds():
            with suppress(DevToolsError):
                return self.eval(f"Promise.resolve({expression}).then(Boolean)")

        return until(holds, expression)

    @property
    def text(self):
        return self.eval("document.body.innerText")

    def shows(self, text):
        return self.wait(f"document.body.innerText.includes({json.dumps(text)})")

    def control(self, label):
        return f"({BY_LABEL % json.dumps(label)})"

    def click(self, label):
        control = self.control(label)
        self.wait(f"{control}?.disabled === false")
        self.send("Page.bringToFront")
        box = self.eval(f"({control}.scrollIntoView({{block: 'nearest'}}), {control}.getBoundingClientRect().toJSON())")
        self.click_at(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def click_at(self, x, y):
        self.send("Input.dispatchMouseEvent", type="mousePressed", x=x, y=y, button="left", clickCount=1)
        # Not awaited by the browser if the click closes the page.
        with suppress(DevToolsError):
            self.send("Input.dispatchMouseEvent", type="mouseReleased", x=x, y=y, button="left", clickCount=1)

    def press(self, *keys):
        real = RealInput(self)
        for key in keys:
            with suppress(DevToolsError):  # if the key closes the page
                real.press(key, [])

    def fill(self, label, text):
        self.click(label)
        self.eval("document.activeElement.select()")
        self.send("Input.insertText", text=text)

    def choose(self, label, option):
        self.wait(f"{self.control(label)}?.disabled === false")
        self.eval(
            f"""{{ const select = {self.control(label)};
            select.value = [...select.options].find((each) => each.label == {json.dumps(option)}).value;
            select.dispatchEvent(new Event('change', {{bubbles: true}})); }}"""
        )

    def screenshot(self, path, **options):
        path.write_bytes(base64.b64decode(self.send("Page.captureScreenshot", **options)["data"]))

    def close(self):
        close_page(self.devtools, self.target)


class Browser(LaunchedBrowser):
    def __init__(self, profile, *args, headless=True, permission=None):
        self.downloads = profile.parent / "downloads"  # or they would land in the user's own folder
        if not profile.exists():
            (profile / "Default").mkdir(parents=True)
            preferences = {"download": {"default_directory": str(self.downloads)}}
            (profile / "Default/Preferences").write_text(json.dumps(preferences))
            (profile / "Local State").write_text('{"internal_only_uis_enabled": true}')  # for chrome://discards
        super().__init__([*browser_command(headless), *OFFLINE, *LEAN, *args], profile)
        if permission:
            self.grant(packaged("extension"), permission)
        self.load(packaged("extension"))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def connect(self, stack, access="full"):
        known = len(stack.browsers())
        self.pair(stack.token, stack.port + 1, access)
        until(lambda: len(stack.browsers()) > known, "the browser to connect")
        return self

    def targets(self, part, kind="page"):
        infos = self.devtools.send("Target.getTargets")["targetInfos"]
        return [info["targetId"] for info in infos if info["type"] == kind and part in info["url"]]

    def attach(self, part):
        return Page(self.devtools, until(lambda: self.targets(part), f"a page at {part}")[0])

    def open(self, url, background=False):
        page = Page(
            self.devtools, self.devtools.send("Target.createTarget", url=url, background=background)["targetId"]
        )
        page.wait("document.readyState == 'complete' && location.href != 'about:blank'")
        return page

    def popup(self, background=False):
        page = self.open(POPUP_URL, background)
        page.wait("document.getElementById('status').textContent")
        return page

    def options(self):
        page = self.open(POPUP_URL.replace("popup", "options"))
        page.wait("document.getElementById('other-meaning').textContent")
        return page

    def approval(self):
        page = self.attach("/ui/approval.html")
        page.wait("document.getElementById('sites').textContent")
        return page

    def answer(self, button):
        window = self.approval()
        window.eval("document.getElementById('details').scrollTop = 1e6")  # as a long request demands
        window.click(button)
        until(lambda: window.target not in self.targets(""), "the approval window to close")

    def is_asking(self):
        return bool(self.targets("/ui/approval.html"))

    def reload_extension(self):
        self.load(packaged("extension"))

    def stop_worker(self):
        [worker] = until(lambda: self.targets(EXTENSION_ID, "service_worker"), "the worker")
        self.devtools.send("Target.closeTarget", targetId=worker)
