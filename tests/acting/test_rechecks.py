"""A later step by ref looks at its row alone, and refuses all that a whole reading would."""

import re

import pytest

from tests.harness.world import click, fill

ROWS = """<button onclick="{change}">Change</button><p id=done></p><span id=what>Bob</span>
<ul><li><span id=who>Ann</span> <button id=own onclick="done.append('deleted')" {attributes}>Delete</button>
<li><span id=other>Cy</span> <button>Delete</button></ul>"""


@pytest.mark.parametrize(
    ("change", "attributes"),
    [
        ("who.textContent = 'Dee'", ""),
        ("who.textContent = 'Cy'; other.textContent = 'Ann'", ""),
        ("own.textContent = 'Delete all'", ""),
        ("own.role = 'link'", ""),
        ("own.style.visibility = 'hidden'", ""),
        ("own.closest('ul').style.display = 'none'", ""),
        ("own.remove()", ""),
        ("what.textContent = 'Everyone'", "aria-labelledby='own what'"),
        ("done.innerHTML = '<label for=own>Wipe</label>'", ""),
    ],
)
def test_what_an_earlier_step_made_another_item_is_refused(world, change, attributes):
    tab = world.open(ROWS.format(change=change, attributes=attributes))
    first, second, _ = re.findall(r"(ref_\d+) button", tab.read())
    reply = tab.attempt(click(first), click(second))
    assert reply.code == "stale_ref" and "deleted" not in tab.read()


def test_a_still_step_in_between_does_not_vouch_for_the_rest(world):
    tab = world.open(ROWS.format(change="who.textContent = 'Dee'", attributes="") + "<ol><li>Note <input></ol>")
    reading = tab.read()
    first, second, _ = re.findall(r"(ref_\d+) button", reading)
    assert tab.attempt(click(first), fill(tab.ref("textbox", reading), "x"), click(second)).code == "stale_ref"


def test_rows_keep_their_refs_through_their_own_changes(world):
    row = "<tr><td>{}<td>1<td><button onclick='this.parentNode.previousSibling.textContent++'>More</button>"
    tab = world.open(f"<table><tr><th>Item<th>Count<th>{''.join(map(row.format, ('Tea', 'Jam', 'Egg')))}</table>")
    tea, jam, egg = refs = re.findall(r"(ref_\d+) button", tab.read())
    tab.act(*map(click, (tea, jam, tea, tea, egg, jam)))
    reading = tab.read()
    assert re.findall(r"(ref_\d+) button", reading) == refs
    assert re.findall(r"\| (\d) \|", reading) == ["4", "3", "2"]
