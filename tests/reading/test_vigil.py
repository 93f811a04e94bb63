"""A wait sees each kind of change, though it does not read a still page over and over."""

import json

import pytest

from tests.harness.waiting import until

PAGE = """<style>p { display: none }</style><p>Ready</p><input><div id=host></div><iframe srcdoc=Hi></iframe>
<script>root = host.attachShadow({mode: 'closed'})</script>"""


@pytest.mark.usefixtures("shown_or_hidden")
@pytest.mark.parametrize(
    "change",
    [
        "root.append('Ready')",
        "frames[0].document.body.append('Ready')",
        "document.styleSheets[0].deleteRule(0)",
        "document.querySelector('input').value = 'Ready'",
    ],
)
def test_a_change_ends_the_wait_before_its_time_is_up(world, background, client, change):
    tab = world.open(PAGE)
    waiting = background(tab.ok, "wait_for", text="Ready", timeoutMs=45_000, session=client.session)
    until(lambda: any(record.get("client") == client.name for record in world.stack.records()))
    assert tab.call("wait_for", text="Ready", timeoutMs=100).code == "wait_timeout"
    tab.js(change)
    assert "is there" in waiting.result(30).text


STIRS = """async () => {
  stirring.watch({id: "wait", mindsFigures: %s}, [document], {hold() {}});
  const [style, clock] = document.querySelectorAll("style, p");
  %s;
  await null;
  return stirring.since("wait");
}"""


@pytest.mark.parametrize(
    ("change", "minds_figures", "stirs"),
    [
        ("clock.textContent = '10:00 left'", False, False),
        ("clock.firstChild.data = '10:00 left'", False, False),
        ("clock.textContent = '10:00 left'", True, True),
        ("clock.firstChild.data = '0:00 over'", False, True),
        ("clock.textContent = ': left'", False, True),
        ("clock.innerHTML = '<b>9:58 left</b>'", False, True),
        ("clock.textContent = '9:58 left'; clock.hidden = true", False, True),
        ("style.textContent = 'p { opacity: 0 }'", False, True),
    ],
)
def test_a_clock_that_ticks_stirs_only_a_wait_for_a_figure(world, change, minds_figures, stirs):
    tab = world.open("<style>p { opacity: 1 }</style><p>9:59 left</p>")
    tab.read()
    assert tab.in_every_frame(STIRS % (json.dumps(minds_figures), change), "ISOLATED") == [stirs]


def test_a_counter_that_has_stopped_stirs_a_wait(world):
    tab = world.open("<style></style><p>99%</p>")
    tab.read()
    assert tab.in_every_frame(STIRS % ("false", "clock.textContent = '100%'"), "ISOLATED") == [False]
    until(lambda: tab.in_every_frame("() => stirring.since('wait')", "ISOLATED") == [True])
