"""50 clients make 20,000 mixed calls, then all is idle for three minutes: `python -m benchmarks.soak`."""

import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from benchmarks.footprint import megabytes, seconds
from tests.harness.browser import Page
from tests.harness.world import Tab, World, click

CLIENTS, CALLS, STAGES, TABS = 50, 20_000, 5, 5
IDLE_SECONDS = 180
# Its rows are replaced on every click, so that refs to dead elements would pile up if anything held them.
PAGE = """<button onclick="draw()">Redraw</button><ul id=list></ul><script>let n = 0;
(draw = () => list.innerHTML = `<li>Item ${++n} <a href=/x>open</a>`.repeat(30))()</script>"""


def one_call(tab: Tab, number: int) -> str:
    match number % 20:
        case 0:
            return tab.attempt(click('button "Redraw"')).code
        case 1 | 2 | 3 | 4 | 5 | 6:
            return tab.call("read_page").code
        case 7 | 8 | 9:
            return tab.call("find", query="redraw").code
        case 10 | 11 | 12 | 13:
            reply = tab.call("inject_script", code=str(number))
            return reply.code if reply.failed or reply.value == number else "crossed"
    return tab.world.stack.call("list_tabs").code


def heap(page: Page) -> float:
    for _ in range(2):  # finalizers run between the two
        page.send("HeapProfiler.collectGarbage")
    return page.send("Runtime.getHeapUsage")["usedSize"] / 1e6


def main() -> None:
    outcomes = Counter()
    with tempfile.TemporaryDirectory() as folder, World(Path(folder)) as world, ThreadPoolExecutor(CLIENTS) as pool:
        tabs = [world.open(PAGE, host=f"site{n}.test") for n in range(TABS)]
        world.popup.close()
        page = world.browser.attach(tabs[0].url)
        worker = Page(world.browser.devtools, world.browser.targets("/worker/main.js", "service_worker")[0])
        for stage in range(STAGES):
            numbers = range(stage * CALLS // STAGES, (stage + 1) * CALLS // STAGES)
            outcomes.update(pool.map(lambda number: one_call(tabs[number // 20 % TABS], number), numbers))
            memory = megabytes(world.stack) | {"worker heap": heap(worker), "page heap": heap(page)}
            print(
                f"{outcomes.total():>6} calls, MB:", ", ".join(f"{n} {mb:.1f}" for n, mb in memory.items()), flush=True
            )
        print(dict(outcomes), world.stack.cli("logs", "--verify").stdout.strip())

        world.browser.devtools.send("Target.detachFromTarget", sessionId=worker.session)  # it would keep it alive
        usual = median(seconds(lambda: world.stack.ok("list_tabs")) for _ in range(50))
        time.sleep(IDLE_SECONDS)
        rested = seconds(lambda: world.stack.ok("list_tabs"))
        drops = world.stack.output.count("disconnected")
        print(
            f"After {IDLE_SECONDS} s idle a call takes {rested * 1000:.1f} ms, usually {usual * 1000:.1f}; {drops} drops"
        )
    sys.exit(outcomes["ok"] != CALLS or drops > 0)


main()
