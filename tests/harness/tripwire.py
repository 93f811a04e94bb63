"""Holds the extension's worker at a chosen injection, so that a test can do something at exactly that moment."""

import json

from bmcp.extension import EXTENSION_ID
from tests.harness.browser import Page
from tests.harness.waiting import until

INSTALL = """{
  const wire = (globalThis.wire = { count: 0, isHolding: false, hasStopped: false, wanted: () => false });
  const { executeScript } = chrome.scripting, { abort } = AbortController.prototype, startTimer = setTimeout;
  const reasons = new Set(); // a call that was stopped earlier gives its reason once more
  const hold = () => new Promise((resolve) => Object.assign(wire, { isHolding: true, wanted: () => false, release: resolve }));
  chrome.scripting.executeScript = async (injection) => {
    const name = injection.files ? injection.files.at(-1).split("/").at(-2) : injection.func.name == "enter" ? JSON.parse(injection.args[0]).method : injection.func.name;
    const isWanted = wire.wanted(name, ++wire.count);
    if (isWanted) wire.held = name;
    if (isWanted && wire.when == "before") await hold();
    const results = await executeScript(injection);
    if (isWanted && wire.when == "after") await hold();
    return results;
  };
  AbortController.prototype.abort = function (reason) {
    if (!reasons.has(reason)) wire.hasStopped = wire.isHolding;
    reasons.add(reason);
    abort.call(this, reason);
  };
  // Only a call's deadline is this far off.
  globalThis.setTimeout = (run, ms, ...rest) => {
    if (ms > 40_000) wire.expire ??= run;
    return startTimer(run, ms, ...rest);
  };
  wire.remove = () => {
    wire.release?.();
    chrome.scripting.executeScript = executeScript;
    AbortController.prototype.abort = abort;
    globalThis.setTimeout = startTimer;
  };
}"""


class Tripwire:
    def __init__(self, browser):
        self.worker = Page(browser.devtools, browser.targets(EXTENSION_ID, "service_worker")[0])
        self.worker.eval(INSTALL)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.worker.eval("wire.remove()")
        self.worker.devtools.send("Target.detachFromTarget", sessionId=self.worker.session)

    def arm(self, point, when="before", skipping=0):
        """Hold the next call at an injection, before it is sent or after it has run.

        The point is the injection's number, its method, or the folder of its last file. The first few that fit
        can be skipped.
        """
        wanted = f"(name, number) => [name, number].includes({json.dumps(point)}) && wire.toSkip-- <= 0"
        fresh = f"count: 0, toSkip: {skipping}, isHolding: false, hasStopped: false, expire: undefined"
        self.worker.eval(f"void Object.assign(wire, {{{fresh}, when: '{when}', wanted: {wanted}}})")

    def holds(self, call):
        """Whether the call came to the point, rather than to its end."""
        until(lambda: call.done() or self.worker.eval("wire.isHolding"), "the tripwire")
        if call.done():
            self.worker.eval("void (wire.wanted = () => false)")
        return self.worker.eval("wire.isHolding")

    @property
    def held(self):
        return self.worker.eval("wire.held")

    def await_injections(self, more):
        """Those that the call sends beside the one that is held."""
        self.worker.wait(f"wire.count >= {self.worker.eval('wire.count') + more}")

    def expire_call(self):
        self.worker.eval("wire.expire()")

    def await_stop(self):
        self.worker.wait("wire.hasStopped")

    def release(self):
        self.worker.eval("wire.release()")
