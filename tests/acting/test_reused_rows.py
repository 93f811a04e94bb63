"""A list of plain boxes that reuses them for other items: a ref goes with the item, and never with the box."""

import re

import pytest

from tests.harness.world import click

ROWS = {
    "named": "<span></span> <button>Delete</button>",
    "numbered by place": "<span></span> <button aria-label='Select row ${place}'>+</button>",
    "known by its id": "<span></span> <input type=checkbox id='checkbox-${place}'>",
    "in a cell that is alike in all": "<div><span></span></div><div><a href=/>View</a><button>More</button></div>",
}


def listing(world, row, *views):
    """A page that has shown some lists, each read, and the ref of the first row's control in the last."""
    tab = world.open(
        f"""<main id=list></main><script>function show(items) {{
        while (list.children.length > items.length) list.lastChild.remove()
        for (let place = list.children.length; place < items.length; place++) list.insertAdjacentHTML('beforeend', `<div>{ROWS[row]}</div>`)
        list.querySelectorAll('span').forEach((span, place) => span.textContent = 'Order ' + items[place]) }}
        onclick = (event) => hit = event.target.closest('main > div').querySelector('span').textContent</script>"""
    )
    for items in views:
        tab.js(f"show({list(items)})")
        reading = tab.read()
    return tab, re.search(r"(ref_\d+) (button|checkbox)", reading)[1]


@pytest.mark.parametrize("row", ROWS)
def test_a_ref_is_refused_once_its_box_shows_another_item(world, row):
    for *views, changed in (("ABC", "XYZ"), ("ABC", "C"), ("ABC", "B", "C"), ("C", "ABC"), (["12"], ["1", "12"])):
        tab, ref = listing(world, row, *views)
        tab.js(f"show({list(changed)})")
        assert tab.attempt(click(ref)).code == "stale_ref", (views, changed)


@pytest.mark.parametrize("row", ROWS)
def test_a_ref_lasts_while_only_its_neighbours_come_and_go(world, row):
    tab, ref = listing(world, row, "A")
    for items in ("ABC", "A", "AX"):
        tab.js(f"show({list(items)}); hit = null")
        tab.act(click(ref))
        assert tab.js("hit") == "Order A"
