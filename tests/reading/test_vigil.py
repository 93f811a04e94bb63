"""A wait sees each kind of change, though it does not read a still page over and over."""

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
