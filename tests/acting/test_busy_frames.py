"""A frame of another origin that is too busy to be checked before an input still has its change told."""

import threading

import pytest

from tests.acting.test_changes_during_steps import MISSED
from tests.acting.test_silent_swaps import UNDATED
from tests.acting.test_unseen_changes import DELETE
from tests.harness.waiting import PATIENCE
from tests.harness.world import click, typing

UNCHECKED = "[bmcp: a frame could not be checked before the input of step 1, and may have changed]"
FIELD_SWAP = "field.value = 'Bob'"
SWAPS = [FIELD_SWAP, "words.textContent = 'Bob'"]
REASON = 'textbox "Reason"'
CLEAR = "frames[0].postMessage(`clear`, `*`)"
# Longer than a turn, so that each key has its own.
SLOW_KEY = "for (const end = Date.now() + 27; Date.now() < end; );"


class BusyFrame:
    """Shows Ann. It can get stuck in one task, which starts with a swap and ends with Delete or Enter."""

    def __init__(self, world, swap, effect=CLEAR, beside=""):
        self._is_stuck = threading.Event()
        self.is_freed = threading.Event()
        frame = world.site.page(
            f"""<input id=field value=Ann><p id=words>Ann<script>onmessage = ({{data}}) => {{
                if (data == 'clear') return document.body.textContent = 'Gone';
                if (data == 'swap') return {FIELD_SWAP};
                {swap};
                const request = new XMLHttpRequest();
                request.open('GET', '{world.site.route(self._stall, "other.test")}', false);
                request.send();
            }}</script>""",
            host="other.test",
        )
        freeing = f"fetch(`{world.site.route(self._free)}`)" if effect == CLEAR else ""
        self.tab = world.open(f"""<iframe id=pane src='{frame}'></iframe>{beside}
            <script>erase = () => {{ {effect}; {freeing} }}</script><button onclick='erase()'>Delete</button>
            <input aria-label=Reason onkeydown='if (event.key == `Enter`) erase(); else {SLOW_KEY}'>""")

    def _stall(self, request):
        self._is_stuck.set()
        self.is_freed.wait(PATIENCE)
        request.reply("")

    def _free(self, request):
        self.is_freed.set()
        request.reply("")

    def get_stuck(self):
        self.tab.in_top("frames[0].postMessage('work', '*')")
        assert self._is_stuck.wait(PATIENCE)


@pytest.fixture
def start_while_stuck(tripwire, background):
    """Start a call whose frame gets stuck once the step is planned. It is held, for the test to release."""

    def start(frame, step):
        tripwire.arm("watch.start", "before")
        call = background(frame.tab.act, step)
        assert tripwire.holds(call)
        frame.get_stuck()
        return call

    return start


def let_time_pass(tripwire, ms):
    """By the worker's clock, which decides whether a check is late."""
    tripwire.worker.eval(f"new Promise((resolve) => setTimeout(resolve, {ms}))")


@pytest.mark.parametrize("swap", [*SWAPS, ""])
def test_a_step_waits_for_a_frame_that_is_busy_for_a_moment(world, tripwire, start_while_stuck, swap):
    frame = BusyFrame(world, swap)
    call = start_while_stuck(frame, click(DELETE))
    tripwire.release()
    let_time_pass(tripwire, 300)
    frame.is_freed.set()
    assert MISSED in call.result() if swap else "[bmcp:" not in call.result()


def test_another_frame_is_checked_again_after_the_wait_for_a_busy_one(world, tripwire, start_while_stuck):
    record = world.site.page(
        f"<input id=field value=Ann><script>onmessage = () => {FIELD_SWAP}</script>", host="b.test"
    )
    frame = BusyFrame(world, "", beside=f"<iframe src='{record}'></iframe>")
    frame.tab.act(click(REASON))  # a first step is slow enough for a check during it
    call = start_while_stuck(frame, click(DELETE))
    tripwire.release()
    let_time_pass(tripwire, 200)
    frame.tab.in_top("frames[1].postMessage('swap', '*')")
    let_time_pass(tripwire, 200)
    frame.is_freed.set()
    assert "too late to be read" in call.result()


@pytest.mark.parametrize("swap", SWAPS)
def test_a_change_in_a_frame_that_is_busy_until_after_the_input_is_told_without_a_time(world, act_across, swap):
    frame = BusyFrame(world, swap)
    assert UNDATED in act_across(frame.tab, [click(DELETE)], frame.get_stuck, "watch.start", "before")


@pytest.mark.parametrize("swap", SWAPS)
def test_so_is_one_in_a_frame_that_gets_busy_between_two_keys(world, act_across, swap):
    frame = BusyFrame(world, swap)
    assert UNDATED in act_across(frame.tab, [typing("Left\n", REASON)], frame.get_stuck, "steps.resume", "before")


@pytest.mark.parametrize("swap", SWAPS)
def test_so_is_one_in_a_frame_that_gets_busy_while_the_step_is_slow_to_start(world, act_across, tripwire, swap):
    frame = BusyFrame(world, swap)

    def get_stuck_for_a_while():
        frame.get_stuck()
        let_time_pass(tripwire, 300)

    assert UNDATED in act_across(frame.tab, [click(DELETE)], get_stuck_for_a_while, "steps.start", "before")


def test_a_frame_that_was_busy_as_the_step_started_is_checked_again_when_it_is_free(world, tripwire, start_while_stuck):
    frame = BusyFrame(world, "")
    frame.tab.in_top("onkeydown = ({key}) => { if (key == '!') frames[0].postMessage('swap', '*') }")
    call = start_while_stuck(frame, typing("Has left! Moved to another town\n", REASON))
    tripwire.arm("steps.resume", "before")
    tripwire.release()
    assert tripwire.holds(call)
    frame.is_freed.set()
    frame.tab.in_every_frame("() => {}")  # behind the late check
    tripwire.release()
    assert "too late to be read" in call.result()


def test_a_frame_that_goes_while_it_is_busy_may_have_changed(world, act_across):
    frame = BusyFrame(world, FIELD_SWAP, effect="pane.remove()")
    reply = act_across(frame.tab, [click(DELETE)], frame.get_stuck, "watch.start", "before")
    frame.is_freed.set()
    assert UNCHECKED in reply


def test_so_may_one_that_was_not_responding_as_the_steps_were_planned(world):
    frame = BusyFrame(world, FIELD_SWAP, effect=f"location = `{world.site.page('Deleted')}`")
    steps = [click(frame.tab.ref(target)) for target in (REASON, DELETE)]
    frame.get_stuck()
    reply = frame.tab.act(*steps)
    frame.is_freed.set()
    assert UNCHECKED.replace("step 1", "steps 1, 2") in reply


def test_a_frame_that_turns_out_not_to_have_changed_gets_no_notice(world, tripwire, start_while_stuck):
    frame = BusyFrame(world, "", effect="")
    call = start_while_stuck(frame, click(DELETE))
    tripwire.arm("watch.pulse", "before")
    tripwire.release()
    assert tripwire.holds(call)
    frame.is_freed.set()
    tripwire.release()
    assert "changed, too late" not in call.result() and UNCHECKED not in call.result()


@pytest.mark.parametrize("effect", ["pane.remove()", "pane.contentDocument.body.append(` has gone`)"])
def test_a_frame_of_the_same_origin_is_not_late_for_a_slow_step(world, effect):
    tab = world.open(f"""<iframe id=pane srcdoc=Ann></iframe>
        <button onmousedown='{SLOW_KEY * 10}' onclick='{effect}'>Delete</button>""")
    assert "[bmcp:" not in tab.act(click(DELETE))
