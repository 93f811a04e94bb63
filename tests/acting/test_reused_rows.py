"""A list that reuses its boxes for other items: a ref goes with the item, and never with the box."""

import re

import pytest

from tests.harness.world import click

ROWS = {
    "named": "<span></span> <button>Delete</button>",
    "numbered by place": "<span></span> <button aria-label='Select row ${place}'>+</button>",
    "known by its id": "<span></span> <input type=checkbox id='checkbox-${place}'>",
    "in a card's footer": "<div><span></span></div><div>$${place} <button>Buy</button></div>",
    "in a cell that is alike in all": "<div><span></span></div><div><a href=/>View</a><button>More</button></div>",
}


def listing(world, row, *views, after=""):
    """A page that has shown some lists, each read, and the ref of the first row's control in the last."""
    tab = world.open(
        f"""<aside><p>Order A</p></aside><main id=list></main>{after}<script>function show(items) {{
        while (list.children.length > items.length) list.lastChild.remove()
        for (let place = list.children.length; place < items.length; place++) list.insertAdjacentHTML('beforeend', `<div>{ROWS[row]}</div>`)
        list.querySelectorAll('span').forEach((span, place) => span.textContent = 'Order ' + items[place]) }}
        list.onclick = (event) => hit = event.target.closest('main > div').querySelector('span').textContent</script>"""
    )
    for items in views:
        tab.js(f"show({list(items)})")
        reading = tab.read()
    return tab, re.search(r"(ref_\d+) (button|checkbox)", reading)[1]


@pytest.mark.parametrize("row", ROWS)
def test_a_ref_is_refused_once_its_box_shows_another_item(world, row):
    for *views, changed in (("ABC", "XYZ"), ("ABC", "C"), ("ABC", "", "B", "C"), ("C", "ABC"), (["12"], ["1", "12"])):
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


@pytest.mark.parametrize("row", ROWS)
def test_a_step_that_fills_the_list_takes_the_lone_items_ref(world, row):
    tab, ref = listing(world, row, "C", after="<button onclick='show([...`ABC`])'>All</button>")
    assert tab.attempt(click('button "All"'), click(ref)).code == "stale_ref"


@pytest.mark.parametrize(
    ("holder", "row"),
    [
        ("table", "<tr><td><b>{}</b><td>{}"),
        ("ul", "<li><div><b>{}</b></div><div>{}</div>"),
        ("div role=grid", "<div role=row><div role=gridcell><b>{}</b></div><div role=gridcell>{}</div></div>"),
    ],
)
def test_a_cell_that_is_alike_in_all_rows_does_not_stand_for_its_row(world, holder, row):
    for names in (["Ann"], ["Ann", "Bob"]):
        rows = "".join(row.format(name, "<a href=/>View</a><button>More</button>") for name in names)
        tab = world.open(
            f"<button onclick=\"document.querySelector('b').textContent = 'Zed'\">Next</button><{holder}>{rows}"
        )
        assert tab.attempt(click('button "Next"'), click(tab.ref('button "More"'))).code == "stale_ref"


@pytest.mark.parametrize(
    ("other", "change", "code"),
    [("Bob 1", "'Cy 2'", None), ("Bob 1", "'Dee 1'", "stale_ref"), ("Cy 7", "'Cy 2'", "stale_ref")],
)
def test_an_action_may_change_the_numbers_of_an_item_that_its_words_tell(world, other, change, code):
    row = '<div><span>{}</span> <button onclick="this.previousElementSibling.textContent = {}">Go</button></div>'
    tab = world.open(f"<main>{row.format('Cy 1', change)}{row.format(other, change)}</main>")
    ref = tab.ref("button")
    reply = tab.attempt(click(ref), click(ref))
    assert (reply.code if reply.failed else None) == code


@pytest.mark.parametrize(
    "others",
    [
        "<button>Tab 2</button></div><div>End</div></main>",
        "</div><div>End</div></main><div><button>Tab 1</button></div>",
    ],
)
def test_a_control_that_is_in_no_list_does_not_depend_on_the_text_beside_it(world, others):
    tab = world.open(f"<main><div><span id=state>Saved</span> <button>Tab 1</button>{others}")
    tab.read()
    tab.js("document.querySelector('body > div')?.remove()")
    ref = tab.ref("button")
    tab.js("state.textContent = 'Changed'")
    assert not tab.attempt(click(ref)).failed
