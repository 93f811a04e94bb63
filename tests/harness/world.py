"""bmcp, a paired browser and a site together, with short ways to say what tests say most."""

import json
import re
from contextlib import ExitStack

from tests.harness.browser import Browser, close_page
from tests.harness.site import Site
from tests.harness.stack import Stack
from tests.harness.waiting import until


class Tab:
    def __init__(self, world, id, url):
        self.world = world
        self.id = id
        self.url = url

    def call(self, tool, /, **arguments):
        return self.world.stack.call(tool, tabId=self.id, **arguments)

    def ok(self, tool, /, **arguments):
        return self.world.stack.ok(tool, tabId=self.id, **arguments)

    def read(self, **arguments):
        """The reading, without its header."""
        return self.ok("read_page", **arguments).text.partition("\n\n")[2]

    def outline(self, **arguments):
        """The same, without the numbers of its refs."""
        return re.sub(r"(?<!\\)\[ref_\d+ ", "[", self.read(**arguments))

    def ref(self, element, reading=None):
        reading = reading or self.read()
        refs = re.findall(rf"\[(ref_\d+) {re.escape(element)}", reading)
        assert refs, f"no {element} in:\n{reading}"
        return refs[0]

    def act(self, *steps, **arguments):
        return self.ok("act", steps=list(steps), **arguments).text

    def attempt(self, *steps, **arguments):
        return self.call("act", steps=list(steps), **arguments)

    def in_every_frame(self, function, world="MAIN"):
        """What a function gives in a world of the page, without a call to bmcp and without DevTools on the page."""
        injection = f"{{target: {{tabId: {self.id}, allFrames: true}}, world: '{world}', func: {function}}}"
        return [each.get("result") for each in self.world.popup.eval(f"chrome.scripting.executeScript({injection})")]

    def in_top(self, script):
        """The same for statements, in the top document alone. This works while a call has the tab."""
        return self.in_every_frame(f"() => {{ if (window === top) {{ {script} }} }}")

    def js(self, code):
        return self.ok("inject_script", code=code).value


def click(target, **fields):
    return {"action": "click", "target": target, **fields}


def fill(target, value):
    field = "checked" if isinstance(value, bool) else "values" if isinstance(value, list) else "value"
    return {"action": "fill", "target": target, field: value}


def typing(value, target=None):
    return {"action": "type", "value": value, **({"target": target} if target else {})}


def press(key, target=None):
    return {"action": "press", "key": key, **({"target": target} if target else {})}


class World:
    def __init__(self, folder, *browser_args, config="", **browser_options):
        self.uploads = folder / "uploads"
        self.uploads.mkdir(parents=True)
        with ExitStack() as parts:
            self.site = parts.enter_context(Site())
            self.stack = parts.enter_context(Stack(folder / "home", config))
            self.stack.start("--upload-dir", str(self.uploads))
            self.browser = parts.enter_context(Browser(folder / "profile", *browser_args, **browser_options))
            self.browser.connect(self.stack)
            # The popup in a tab: it stays open, and through it tests reach Chrome's extension APIs.
            self.popup = self.browser.popup()
            self.reset()
            self._parts = parts.pop_all()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._parts.close()

    def chrome(self, call, *args):
        return self.popup.eval(f"chrome.{call}(...{json.dumps(args)})")

    def order(self, type, **fields):
        assert self.chrome("runtime.sendMessage", {"type": type, **fields}) == ""

    def rule(self, site, access):
        self.order("setRule", site=site, access=access)

    def visit(self, url, active=True, wait=True):
        id = self.chrome("tabs.create", {"url": url, "active": active})["id"]
        if wait:
            until(lambda: self.chrome("tabs.get", id)["status"] == "complete", f"{url} to load")
        return Tab(self, id, url)

    def open(self, html, **options):
        url = self.site.page(html, **options)
        return self.visit(url) if self.shows_tabs else self.navigate(url)[0]

    def navigate(self, url):
        """A page that bmcp itself loads, and the reply."""
        reply = (self.open("") if self.shows_tabs else self.stack).ok("navigate", url=url).text
        return Tab(self, int(re.search(r"^Tab: (\d+)", reply, re.MULTILINE)[1]), url), reply

    def open_without_stand_in(self, html):
        """As the user opens a background tab while bmcp is idle."""
        for paused in (True, False):
            self.order("setPaused", paused=paused)
        until(lambda: not self.chrome("scripting.getRegisteredContentScripts"))
        return self.visit(self.site.page(html), active=False)

    def freeze(self, tab, title):
        discards = self.browser.open("chrome://discards")
        discards.eval(
            f"""import('./discards.js').then(async (module) => {{ const provider = module.getOrCreateDetailsProvider();
            provider.freezeById((await provider.getTabDiscardsInfo()).infos.find((info) => info.title == '{title}').id); }})"""
        )
        until(lambda: self.chrome("tabs.get", tab.id)["frozen"], "the tab to freeze")

    def active_tab(self):
        return self.chrome("tabs.query", {"active": True, "windowType": "normal"})[0]["id"]

    def reset(self):
        self.shows_tabs = True  # or else pages open as an assistant's do, in background tabs that were never shown
        for target in self.browser.targets(""):
            if target != self.popup.target:
                close_page(self.browser.devtools, target)
        until(lambda: len(self.chrome("tabs.query", {})) == 1, "tabs to close")
        self.order("resetPolicy")
        self.order("setOtherSites", access="full")
        # The popup moves as it catches up, which would make a click miss.
        self.popup.wait("!pause.checked && granted.hidden && damaged.hidden && request.hidden")
