"""A frame of another origin that is too busy to be checked before an input still has its change told."""

import threading

import pytest

from tests.acting.test_changes_during_steps import MISSED
from tests.acting.test_silent_swaps import UNDATED
from tests.acting.test_unseen_changes import DELETE
from tests.harness.waiting import PATIENCE
from tests.harness.world import click, typing

SWAPS = ["field.value = 'Bob'", "words.textContent = 'Bob'"]


class BusyFrame:
    """Shows Ann until it is told to delete. In between it can be stuck in one task, which starts with a swap."""

    def __init__(self, world, swap, seconds=PATIENCE):
        self._is_stuck = threading.Event()
        is_freed = threading.Event()

        def stall(request):
            self._is_stuck.set()
            is_freed.wait(seconds)
            request.reply("")

        def free(request):
            is_freed.set()
            request.reply("")

        frame = world.site.page(
            f"""<input id=field value=Ann><p id=words>Ann<script>onmessage = ({{data}}) => {{
                if (data == 'delete') return document.body.textContent = 'Gone';
                {swap};
                const request = new XMLHttpRequest();
                request.open('GET', '{world.site.route(stall, "other.test")}', false);
                request.send();
            }}</script>""",
            host="other.test",
        )
        delete = f"frames[0].postMessage(`delete`, `*`); fetch(`{world.site.route(free)}`)"
        self.tab = world.open(f"""<iframe src='{frame}'></iframe><button onclick='{delete}'>Delete</button>
            <input aria-label=Reason onkeydown='if (event.key == `Enter`) {{ {delete} }}
                else for (const end = Date.now() + 30; Date.now() < end; );'>""")

    def get_stuck(self):
        self.tab.in_top("frames[0].postMessage('work', '*')")
        assert self._is_stuck.wait(PATIENCE)


@pytest.mark.parametrize("swap", SWAPS)
def test_a_step_waits_for_a_frame_that_is_busy_for_a_moment(world, act_across, swap):
    frame = BusyFrame(world, swap, seconds=0.4)
    assert MISSED in act_across(frame.tab, [click(DELETE)], frame.get_stuck, "watch.start", "before")


@pytest.mark.parametrize("swap", SWAPS)
def test_a_change_in_a_frame_that_is_busy_until_after_the_input_is_told_without_a_time(world, act_across, swap):
    frame = BusyFrame(world, swap)
    assert UNDATED in act_across(frame.tab, [click(DELETE)], frame.get_stuck, "watch.start", "before")


@pytest.mark.parametrize("swap", SWAPS)
def test_so_is_one_in_a_frame_that_gets_busy_in_the_middle_of_a_step(world, act_across, swap):
    frame = BusyFrame(world, swap)
    steps = [typing("Left\n", 'textbox "Reason"')]
    assert UNDATED in act_across(frame.tab, steps, frame.get_stuck, "steps.resume", "before")


def test_a_busy_frame_that_has_not_changed_gets_no_notice(world, act_across):
    frame = BusyFrame(world, "", seconds=0.4)
    reply = act_across(frame.tab, [click(DELETE)], frame.get_stuck, "watch.start", "before")
    assert "+ Gone" in reply and "too late" not in reply
