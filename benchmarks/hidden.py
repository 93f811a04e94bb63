"""What standing in for the rendering loop costs: `python -m benchmarks.hidden`."""

import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from statistics import median

import psutil

from tests.harness.world import Tab, World, click

SECONDS = 5
CLICKS = 40
CARD = "<article><h3>A card</h3><img loading=lazy src=/none width=40 height=40><p>Some <b>words</b> <a href=/>More</a></article>"
ORDINARY = f"""<button onclick="count.textContent++">Count</button><p id=count>0</p><p id=clock></p>{CARD * 150}<script>
setInterval(() => clock.textContent = Date(), 1000);
const seen = new IntersectionObserver(() => {{}}), resized = new ResizeObserver(() => {{}});
for (const card of document.querySelectorAll('article')) seen.observe(card);
resized.observe(document.body)</script>"""
PAGES = {
    "An ordinary page": ORDINARY,
    "The same with an endless loop of frames": f"{ORDINARY}<script>(function draw() {{ requestAnimationFrame(draw) }})()</script>",
}


def cpu_seconds(world: World) -> float:
    browser = psutil.Process(world.browser.process.pid)
    total = 0.0
    for process in (browser, *browser.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


def cores(world: World, during: Callable[[], object]) -> float:
    """The share of one core that the whole browser uses."""
    used, began = cpu_seconds(world), time.perf_counter()
    during()
    return (cpu_seconds(world) - used) / (time.perf_counter() - began)


def click_ms(tab: Tab, ref: str) -> float:
    began = time.perf_counter()
    reply = tab.act(click(ref))
    assert "Changed" in reply, reply
    return (time.perf_counter() - began) * 1000


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, World(Path(folder)) as world:
        rest = lambda: time.sleep(SECONDS)  # noqa: E731
        time.sleep(2 * SECONDS)  # a browser that has just started is busy by itself
        for name, html in PAGES.items():
            world.reset()
            untouched = world.open_without_stand_in(html)
            rest()
            idle = cores(world, rest)
            untouched.ok("close_tab")
            world.shows_tabs = False
            tab = world.open(html)
            # A script that only waits, so that the pump is all that runs.
            pumped = cores(world, lambda tab=tab: tab.js(f"await new Promise((done) => setTimeout(done, {SECONDS}e3))"))
            rest()
            between = cores(world, rest)
            print(f"{name}: {pumped:.2f} of a core pumped, {between:.2f} between calls, {idle:.2f} without bmcp")

        tabs = [world.open(ORDINARY), world.visit(world.site.page(ORDINARY))]
        refs = [tab.ref("button") for tab in tabs]
        rounds = [[click_ms(tab, ref) for tab, ref in zip(tabs, refs, strict=True)] for _ in range(CLICKS)]
        hidden, visible = map(median, zip(*rounds, strict=True))
        print(f"A click: {hidden:.0f} ms hidden, {visible:.0f} ms visible ({hidden / visible:.2f} times)")


if __name__ == "__main__":
    main()
