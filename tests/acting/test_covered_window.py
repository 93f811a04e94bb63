"""A real window that another one covers, as the user's editor does."""

import os
import shutil
import subprocess

import pytest

from bmcp.supervisor.launcher import KEEP_DRAWING
from tests.harness.waiting import until
from tests.harness.world import World, click
from tests.reading.test_screenshots import RED, centre

pytestmark = pytest.mark.skipif(not shutil.which("Xvfb"), reason="it needs an X server of its own")
APP = """<title>App</title><p id=p></p><input onfocus="p.append(' focused')">
<button onclick="requestAnimationFrame(() => p.append(' clicked'))">Go</button>
<script>requestAnimationFrame(() => new ResizeObserver((_, own) => (own.disconnect(), p.append('Drawn'))).observe(p))</script>"""


@pytest.fixture
def display(monkeypatch):
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", "1000x700x24"], stdout=subprocess.PIPE) as server:
        try:
            monkeypatch.setitem(os.environ, "DISPLAY", f":{int(server.stdout.readline())}")
            yield
        finally:
            server.terminate()


def cover(world):
    window = {"type": "popup", "url": "about:blank", "left": 0, "top": 0, "width": 1000, "height": 700}
    world.chrome("windows.create", window)


WINDOW = ("--window-size=700,500", "--window-position=100,100")


def test_the_front_tab_of_a_covered_window_is_read_and_used(display, tmp_path):
    with World(tmp_path, *WINDOW, headless=False) as world:
        frozen, tab = world.open("<title>Ice</title>"), world.open("Start")
        world.freeze(frozen, "Ice")
        tab.ok("focus_tab")
        cover(world)
        until(lambda: tab.js("document.hidden"), "the window to be covered")

        assert "Drawn" in tab.ok("navigate", url=world.site.page(APP)).text
        assert "+ Drawn focused clicked" in tab.act(click("textbox"), click("button"))
        assert tab.js("document.hidden") and world.active_tab() == tab.id

        picture = tab.call("screenshot")
        assert picture.code == "window_hidden" and "covered" in picture.text
        reading = frozen.call("read_page")
        assert "dialog" not in reading.text and (not reading.failed or "frozen" in reading.text)


def test_bmcps_own_browser_keeps_drawing_when_it_is_covered(display, tmp_path):
    with World(tmp_path, *WINDOW, *KEEP_DRAWING, headless=False) as world:
        tab = world.open("<body style='background:red'>")
        cover(world)
        assert centre(tab.call("screenshot")) == RED
