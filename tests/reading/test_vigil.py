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
  stirring.watch({id: "wait", ...%s}, walk.survey(), {hold() {}});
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
    assert tab.in_every_frame(STIRS % (json.dumps({"mindsFigures": minds_figures}), change), "ISOLATED") == [stirs]


@pytest.mark.parametrize(
    ("change", "awaits_text", "stirs"),
    [
        ("clock.className = 'lit'; clock.textContent = '9:58 left'", True, False),
        ("clock.style.width = '50px'", True, False),
        ("clock.className = 'lit'", False, True),
        ("clock.className = 'shows'", True, True),
        ("clock.className = 'generates'", True, True),
        ("clock.nextSibling.style.opacity = 1", True, True),
        ("clock.nextSibling.textContent = 'Ready'; clock.className = 'shows'", True, True),
        ("clock.ariaLabel = 'Ready'", True, True),
    ],
)
def test_restyling_stirs_a_wait_for_text_only_if_it_brings_some_into_sight(world, change, awaits_text, stirs):
    rules = "b { opacity: 0 } .shows + b { opacity: 1 } .generates::after { content: 'Ready' }"
    tab = world.open(f"<style>{rules}</style><p>9:59 left</p><b>Ready</b>")
    tab.read()
    assert tab.in_every_frame(STIRS % (json.dumps({"awaitsText": awaits_text}), change), "ISOLATED") == [stirs]


def test_a_counter_that_has_stopped_stirs_a_wait(world):
    tab = world.open("<style></style><p>99%</p>")
    tab.read()
    assert tab.in_every_frame(STIRS % ("{}", "clock.textContent = '100%'"), "ISOLATED") == [False]
    until(lambda: tab.in_every_frame("() => stirring.since('wait')", "ISOLATED") == [True])
