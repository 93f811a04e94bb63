"""A batch is disturbed at every point where it waits. What bmcp then says must be what the page counted."""

import itertools
import random
import re
from collections import Counter
from urllib.parse import parse_qs, urlsplit

import pytest

from bmcp import session_ids
from tests.harness.sampling import SEED, STRIDE
from tests.harness.waiting import until
from tests.harness.world import click, fill, typing

# By a synchronous request, so that the count outlasts the frame and the tab.
COUNTING = """<script>own = [confirm, open, Document.prototype.hasFocus];
count = (step) => { const request = new XMLHttpRequest(); request.open('GET', `{counter}?step=${step}`, false); request.send() }
</script>"""
IS_UNHOOKED = "() => !window.own || [confirm, open, Document.prototype.hasFocus].every((f, i) => f === own[i])"
# Each step, and how many times the page counts it when it is done.
STEPS = {
    "order": (click('button "Order"'), 1),
    "pay": (click('button "Pay"'), 1),
    "name": (fill('textbox "Name"', "Ada"), 1),
    "chat": (typing("a\n", 'textbox "Chat"'), 2),
}


def open_shop(world):
    counter = urlsplit(world.site.file("")).path
    script = COUNTING.replace("{counter}", counter)
    frame = world.site.page(f"{script}<button onclick='count(`pay`)'>Pay</button>", host="pay.test")
    tab = world.open(
        f"""{script}<button onclick='count(`order`)'>Order</button><input aria-label=Name oninput='count(`name`)'>
        <input aria-label=Chat onkeydown='count(`chat`)'><iframe src={frame}></iframe>"""
    )
    paths = lambda: [urlsplit(path) for _, path, _ in world.site.requests]  # noqa: E731
    return tab, lambda: Counter(parse_qs(url.query)["step"][0] for url in paths() if url.path == counter)


def start_in_frames(tab, function):
    """Without waiting for it to end."""
    injection = f"{{target: {{tabId: {tab.id}, allFrames: true}}, world: 'MAIN', func: {function}}}"
    tab.world.popup.eval(f"void chrome.scripting.executeScript({injection}).catch(() => {{}})")


DISTURBANCES = {
    "cancelled": lambda tab, tripwire, session: tab.world.stack.cancel(session, 1),
    "paused": lambda tab, tripwire, session: tab.world.order("setPaused", paused=True),
    "timeout": lambda tab, tripwire, session: tripwire.expire_call(),
    "reload": lambda tab, tripwire, session: start_in_frames(tab, "() => window != top && location.reload()"),
    "stall": lambda tab, tripwire, session: start_in_frames(
        tab, "() => { for (const end = Date.now() + 350; Date.now() < end; ); }"
    ),
    "close": lambda tab, tripwire, session: tab.world.chrome("tabs.remove", tab.id),
}
STOPS = ("cancelled", "paused", "timeout")


def check_record(record, names, counted):
    states = [step["state"] for step in record["steps"]]
    assert len(states) == len(names)
    for name, state in zip(names, states, strict=True):
        whole = STEPS[name][1]
        allowed = {"not started": [0], "done": [whole], "started": range(1, whole + 1), "unknown": range(whole + 1)}
        assert counted[name] in allowed[state], (name, state)
    assert record["ran"] == ("unknown" if "unknown" in states else "no" if set(states) == {"not started"} else "yes")
    touched = [step for step in record["steps"] if step["state"] != "not started"]
    assert record.get("targets", []) == [step["element"] for step in touched]
    assert {step["site"] for step in touched} <= set(record.get("sites", []))
    return states


def check_reply(reply, record, states, names, counted):
    assert reply.code == record["outcome"] or reply.code == "cancelled"
    if reply.code == "cancelled":  # the client was answered before the browser was heard
        assert reply.ran == "unknown"
        return
    assert reply.ran == record["ran"]
    done = [number for number, state in enumerate(states, 1) if state == "done"]
    assert [int(number) for number in re.findall(r"^(\d+)\. .*: ok", reply.text, re.MULTILINE)] == done
    assert reply.failed or len(done) == len(names)
    if keys := re.search(r"had started: (\d+) of 2 keys", reply.text):
        assert int(keys[1]) == counted["chat"]
    assert reply.ran == "no" or "Try again" not in reply.text


@pytest.mark.timeout(400)
@pytest.mark.parametrize("disturbance", DISTURBANCES)
def test_the_reply_and_the_log_agree_with_the_page(world, tripwire, background, disturbance):
    chance = random.Random(f"{SEED} {disturbance}")
    names = chance.sample(["pay", "chat", chance.choice(["order", "name"])], 3)
    calls = itertools.count()

    def steps_done_when_disturbed_at(point):
        """None if the call ended before that point."""
        world.reset()
        world.shows_tabs = chance.random() < 0.5
        tab, count = open_shop(world)
        client = f"{disturbance}-{next(calls)}"
        session = session_ids.new(client)
        tripwire.arm(point, when := chance.choice(["before", "after"]))
        call = background(tab.attempt, *(STEPS[name][0] for name in names), session=session, id=1)
        if not tripwire.holds(call):
            assert not call.result().failed
            return None
        print(f"{disturbance} {when} injection {point} of {names}: {tripwire.held}")
        DISTURBANCES[disturbance](tab, tripwire, session)
        # A call need not wait for these: it asks again, or hears the answer another way.
        must_stop = disturbance in STOPS and tripwire.held not in ("describeDocument", "announceFrame")
        if must_stop:
            tripwire.await_stop()
        tripwire.release()

        reply, record = call.result(), world.stack.result_of(client)
        if disturbance != "close":
            until(lambda: False not in tab.in_every_frame(IS_UNHOOKED), "the hooks to come out")
        print(reply, record)
        states = check_record(record, names, count())
        check_reply(reply, record, states, names, count())
        assert reply.code == disturbance or not must_stop
        assert disturbance != "stall" or reply.code == "ok"
        return states.count("done")

    endings = set()
    point = 1 + (SEED + list(DISTURBANCES).index(disturbance)) % STRIDE
    while (done := steps_done_when_disturbed_at(point)) is not None:
        endings.add(done)
        point += STRIDE
    assert point > 20
    # The stage after the last step is short, and moves with the machine's load, so a stride can pass over it.
    while 3 not in endings:
        point += -2 if done is None else 2
        done = steps_done_when_disturbed_at(point)
        endings.add(done)
    assert endings >= {0, 1, 2, 3} if disturbance in (*STOPS, "close") else 3 in endings


def reload_frame(tab):
    tab.in_every_frame("() => { if (window != top) { window.isOld = true; location.reload() } }")
    until(lambda: tab.in_every_frame("() => !window.isOld && document.readyState") == ["complete"] * 2)


def test_a_click_whose_frame_reloads_under_it_is_tried_again(world, tripwire, background):
    tab, count = open_shop(world)
    tripwire.arm("steps.start")
    call = background(tab.act, click('button "Pay"'))
    assert tripwire.holds(call)
    reload_frame(tab)
    tripwire.release()
    assert call.result().startswith('1. click button "Pay": ok\n') and count() == {"pay": 1}


def test_a_click_by_ref_whose_frame_reloads_under_it_does_not_run(world, tripwire, background):
    tab, count = open_shop(world)
    ref = tab.ref('button "Pay"')
    tripwire.arm("steps.start")
    call = background(tab.attempt, click(ref))
    assert tripwire.holds(call)
    reload_frame(tab)
    tripwire.release()
    assert (call.result().code, call.result().ran) == ("stale_ref", "no") and not count()


@pytest.mark.parametrize("point", ["watch.start", "hooks"])
def test_hooks_that_arrive_after_their_call_has_ended_do_not_stay(world, tripwire, background, client, point):
    tab, _ = open_shop(world)
    tripwire.arm(point)
    call = background(tab.attempt, click('button "Order"'), session=client.session, id=1)
    assert tripwire.holds(call)
    world.stack.cancel(client.session, 1)
    assert world.stack.result_of(client.name)["ran"] == "no"
    tripwire.release()
    tab.read()  # behind the late injection
    assert tab.in_every_frame(IS_UNHOOKED) == [True, True]


def test_hooks_do_not_outlast_a_page_that_rewrites_itself(world):
    tab = world.open(
        "<script>own = confirm</script><button onclick='document.write(`New`); document.close()'>Go</button>"
    )
    assert "New" in tab.act(click("button"))
    assert tab.in_every_frame("() => (setTimeout(() => {}), confirm === own)") == [True]


def test_hooks_come_out_when_the_worker_dies(own_world, background):
    tab, count = open_shop(own_world)
    call = background(tab.attempt, click('button "Order"'), {"action": "wait", "text": "Never", "timeoutMs": 45_000})
    until(count)
    assert False in tab.in_every_frame(IS_UNHOOKED)
    own_world.browser.stop_worker()
    assert call.result().code == "browser_lost"
    until(lambda: False not in tab.in_every_frame(IS_UNHOOKED), "the hooks to come out", 10)


def test_going_back_does_not_happen_after_its_call_has_ended(world, tripwire, background):
    tab = world.open("First")
    tab.ok("navigate", url=world.site.page("Second"))
    tripwire.arm("leaving.goInHistory")
    call = background(tab.call, "navigate", history="back")
    assert tripwire.holds(call)
    world.order("setPaused", paused=True)
    assert call.result().code == "paused"
    world.order("setPaused", paused=False)
    tripwire.release()
    assert tab.call("wait_for", text="First", timeoutMs=300).code == "wait_timeout"


def test_a_drag_that_is_broken_off_does_not_go_on_following_the_mouse(world, tripwire, background):
    tab = world.open(
        "<p>Knob<script>log = []; for (const t of ['pointerdown', 'pointerup', 'pointercancel']) addEventListener(t, () => log.push(t))</script>"
    )
    tripwire.arm("steps.resume", "after")
    call = background(tab.attempt, {"action": "drag", "target": 'text "Knob"', "dx": 50})
    assert tripwire.holds(call)
    world.order("setPaused", paused=True)
    tripwire.release()
    assert (call.result().ran, "had started" in call.result().text) == ("yes", True)
    until(lambda: tab.in_every_frame("() => log") == [["pointerdown", "pointercancel"]])
