"""A list that reuses its boxes for other items: a ref goes with the item, and never with the box."""

import re

import pytest

from tests.harness.world import click, fill

FOOTED = "<div><span></span></div><div>In stock <button>Buy</button></div>"
# The element that holds the list, and one item's markup.
ROWS = {
    "named": ("main", "<div><span></span> <button>Delete</button></div>"),
    "numbered by place": ("main", "<div><span></span> <button aria-label='Select row ${place}'>+</button></div>"),
    "known by its id": ("main", "<div><span></span> <input type=checkbox id='checkbox-${place}'></div>"),
    "in a card's footer": ("main", "<div><div><span></span></div><div>$${place} <button>Buy</button></div></div>"),
    "in a cell that is alike in all": (
        "main",
        "<div><div><span></span></div><div><a href=/>View</a><button>More</button></div></div>",
    ),
    "in cards straight in the body": ("body", f"<div class=card>{FOOTED}</div>"),
    "in boxes of the body with no class": ("body", f"<div>{FOOTED}</div>"),
    "between dividers": ("main", "<div><span></span> <button>Delete</button></div><hr>"),
    "in boxes that share no class": ("main", f"<div class=item-${{place}}>{FOOTED}</div>"),
    "in boxes that are not drawn": ("main style=display:grid", f"<div style=display:contents>{FOOTED}</div>"),
    "in a grid of bare cells": ("main style='display:grid;grid:auto/1fr 1fr'", FOOTED),
    "after its text": ("main", "<span></span> <button>Delete</button><br>"),
    "before its text": ("main", "<button>Delete</button> <span></span><br>"),
    "in a table row of its own": ("table", "<tr><td><span></span></tr><tr><td><button>Delete</button></tr>"),
    "in no other item": ("main", "<div><span></span> <button>${place ? 'Restore' : 'Delete'}</button></div>"),
    "in the only item with a control": ("main", "<div><span></span> ${place ? '' : '<button>Stop</button>'}</div>"),
    "in an item that says less": (
        "main",
        "<div class=order><span></span>${place ? '<i>Sent</i><i>2 May</i>' : ' <button>Stop</button>'}</div>",
    ),
    "labelled in no other item": (
        "main",
        "<div><label><input type=checkbox> ${place ? 'Paid' : 'Done'}</label> <span></span></div>",
    ),
    "beside one that all have": (
        "main",
        "<div><span></span>${'<i>new</i>'.repeat(place * 3)} ${place ? '' : '<button>Stop</button>'} <a href=/>Log</a></div>",
    ),
    "in the footer of no other card": (
        "main",
        "<div class=card><div><span></span></div><div><b>Open</b> <button>${place ? 'Sell' : 'Buy'}</button></div></div>",
    ),
}


def listing(world, row, *views, above=""):
    """A page that has shown some lists, each read, and the ref of the first row's control in the last."""
    holder, item = ROWS[row]
    tab = world.open(
        f"""<script>const items = []
        function show(names) {{
          while (items.length > names.length) items.pop().forEach((node) => node.remove())
          for (let place = items.length; place < names.length; place++) {{
            const template = Object.assign(document.createElement('template'), {{ innerHTML: `{item}` }})
            items.push([...template.content.childNodes])
            list.append(template.content)
          }}
          list.querySelectorAll('span').forEach((span, place) => span.textContent = 'Order ' + names[place])
        }}
        onclick = (event) => hit = items.findIndex((nodes) => nodes.some((node) => node.contains(event.target)))
        </script><aside><p>Order A</p>{above}</aside><{holder} id=list>"""
    )
    for names in views:
        tab.js(f"show({list(names)})")
        reading = tab.read()
    return tab, re.search(r'(ref_\d+) (button(?! "All")|checkbox)', reading)[1]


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
        assert tab.js("hit") == 0


@pytest.mark.parametrize("row", ROWS)
def test_a_step_that_fills_the_list_takes_the_lone_items_ref(world, row):
    tab, ref = listing(world, row, "C", above="<button onclick='show([...`ABC`])'>All</button>")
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


@pytest.mark.parametrize(
    "page",
    [
        "<div><span id=state>Saved</span> <button>Save</button></div><div role=dialog><span>Note</span> <button>Save</button>",
        "<div><span id=state>Saved</span> <button>Save</button></div><div style=position:fixed>Note <button>Save</button>",
        "<main style=display:flex><div style=height:90vh><b id=state>Ann</b> <button>Close</button></div><div><b>Files</b>",
        "<main><p id=state>Rows 1 to 10</p><button>1</button> <button>2</button> <button>3</button>",
        "<main><div><label>City <input></label> <i id=state>Optional</i></div><div><label>Zip <input></label> <i>Needed</i>",
    ],
)
def test_dialogs_columns_pagers_and_forms_are_no_lists(world, page):
    tab = world.open(page)
    tab.read()
    tab.js("document.querySelector('body > div + div')?.remove()")
    ref = re.search(r"(ref_\d+) (button|textbox)", tab.read())[1]
    tab.js("state.textContent = 'Changed'")
    assert not tab.attempt(click(ref)).failed


def test_a_ref_does_not_pass_to_another_item_through_a_row_that_is_loading(world):
    rows = "".join(
        f"<tr><td>{place}<td><b>{name}</b><td><a href=#>Delete</a>" for place, name in enumerate(["Ann", "Bob"])
    )
    tab = world.open(f"<table><tr><th>No<th>Who<th>Do{rows}</table>")
    ref = tab.ref("link")
    for name in ("", "Zed"):
        tab.js(f"document.querySelector('b').textContent = '{name}'")
        tab.read()
    assert tab.attempt(click(ref)).code == "stale_ref"


def test_what_an_earlier_step_typed_leaves_its_row_the_same_item(world):
    tab = world.open(
        """<ul><li><span>Ann</span><input aria-label=Code><button>Send</button></ul>
        <button onclick="this.append('!')">Check</button>"""
    )
    field, send, check = re.findall(r"(ref_\d+) (?:textbox|button)", tab.read())
    assert not tab.attempt(fill(field, "x"), click(check), click(send)).failed


def bars(status, other="Tip", more=""):
    """Two bars of a form that are built as a list's items are."""
    return f"""<main><div class=flex><span id=state>{status}</span> <button>Go</button></div>
    <div class=flex><span id=other>{other}</span> <button onclick="state.textContent = 'Changed'; {more}">Edit</button></div>"""


@pytest.mark.parametrize(("more", "code"), [("", "ok"), ("other.textContent = 'Next'", "stale_ref")])
def test_a_step_may_change_a_status_but_not_fill_a_list_anew(world, more, code):
    tab = world.open(bars("Saved", more=more))
    assert tab.attempt(click('button "Edit"'), click(tab.ref("button"))).code == code


@pytest.mark.parametrize(
    ("was", "other", "now", "code"),
    [("Ends in 59s", "Tip", "Ends in 58s", "ok"), ("Order 12", "Order 13", "Order 14", "stale_ref")],
)
def test_a_number_may_tick_unless_the_next_box_has_the_same_words(world, was, other, now, code):
    tab = world.open(bars(was, other))
    ref = tab.ref("button")
    tab.js(f"state.textContent = '{now}'")
    assert tab.attempt(click(ref)).code == code
