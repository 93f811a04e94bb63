"""A pane that shows one record at a time: its controls' refs do not pass to a record that the client did not bring up."""

import pytest

from tests.harness.world import click, fill

PANES = {
    "under the heading": "<h2 id=title>Ann</h2><p>Hello</p><button>Delete</button>",
    "in a toolbar above it": "<div><button>Delete</button></div><section><h2 id=title>Ann</h2></section>",
    "under a lesser heading": "<h2 id=title>Ann</h2><section><h3>Danger</h3><button>Delete</button></section>",
    "in the pane's header": "<header><h2 id=title>Ann</h2></header><button>Delete</button>",
    "after another heading": "<h2>Mail</h2><h3 id=title>Ann</h3><button>Delete</button>",
    "in a toolbar after a list": "<div class=a><h2>All</h2>Bob</div><button>Delete</button><div><h2 id=title>Ann</h2></div>",
    "wrapped, after another": "<h2>Mail</h2><div><h3 id=title>Ann</h3></div><h4>Files</h4><button>Delete</button>",
    "beside a lesser heading": "<div><h2 id=title>Ann</h2></div><div><h3>Files</h3></div><button>Delete</button>",
}
RETITLE = "title.textContent = 'Zed'"
REDRAW = "title.outerHTML = '<h2 id=title>Zed</h2>'"


def mailbox(world, pane="under the heading"):
    return world.open(
        f"""<nav><h2>Folders</h2><button onclick="{RETITLE.replace("title", "window.title")}">Next</button></nav>
        <main><h1>Inbox</h1><div>{PANES[pane]}</div></main>"""
    )


@pytest.mark.parametrize("pane", PANES)
def test_a_ref_is_refused_once_another_record_has_come_up_unseen(world, pane):
    for change in (RETITLE, REDRAW):
        tab = mailbox(world, pane)
        ref = tab.ref('button "Delete"')
        tab.js(change)
        reply = tab.attempt(click(ref))
        assert reply.code == "stale_ref"
        assert 'was button "Delete" under "Ann", and now shows button "Delete" under "Zed"' in reply.text


@pytest.mark.parametrize(
    ("tool", "args"), [("find", {"query": "Hello"}), ("wait_for", {"text": "Hello"}), ("read_page", {})]
)
def test_a_look_between_does_not_pass_a_ref_to_the_next_record(world, tool, args):
    tab = mailbox(world)
    ref = tab.ref('button "Delete"')
    for change in ("title.hidden = true", "title.hidden = false; " + RETITLE):
        tab.js(change)
        tab.ok(tool, **args)
    assert tab.attempt(click(ref)).code == "stale_ref"


def test_a_ref_lasts_where_the_client_brought_the_record_up_however_slowly(world):
    tab = mailbox(world)
    ref = tab.ref('button "Delete"')
    tab.act(click('button "Next"'), click(ref))
    tab.act(click(ref))
    tab.js("title.textContent = 'Bob'")
    assert tab.ref('button "Delete"') == ref
    tab.js("title.textContent = 'Cy'")
    tab.call("wait_for", text="Cy")
    assert not tab.attempt(click(ref)).failed


@pytest.mark.parametrize(
    ("page", "change"),
    [
        ("<main><h1 id=a>Inbox (3)</h1><button>Go</button>", "a.textContent = 'Inbox (4)'"),
        ("<main><h1 id=a>12 results</h1><button>Go</button>", "a.textContent = '3 results'"),
        ("<main><h1 id=a>Gold $1,204.50</h1><button>Go</button>", "a.textContent = 'Gold $1,207.10'"),
        ("<main><h1 id=a>Loading…</h1><button>Go</button>", "a.textContent = 'Ann'"),
        ("<div><button>Go</button></div><main><h1 id=a>Ann</h1>", "a.textContent = 'Zed'"),
        ("<section><h1 id=a>Fast</h1></section><div><h2>News</h2><button>Go</button>", "a.textContent = 'Safe'"),
        ("<main><h1 id=a>25:00</h1><button>Go</button>", "a.textContent = '24:59'"),
        ("<main><h1 id=a>One</h1><h1 id=b hidden>Two</h1><button>Go</button>", "a.hidden = true; b.hidden = false"),
        ("<div><nav><button>Go</button></nav><h1 id=a>Ann</h1>", "a.textContent = 'Zed'"),
        ("<main><button>Go</button><ul><li><h2 id=a>Ann</h2><li><h2>Bob</h2>", "a.textContent = 'Zed'"),
    ],
)
def test_a_ref_lasts_while_a_heading_changes_that_names_no_record_of_its_own(world, page, change):
    tab = world.open(page)
    ref = tab.ref("button")
    tab.js(change)
    assert not tab.attempt(click(ref)).failed


@pytest.mark.parametrize(
    "title",
    [
        "Order: 1{}",
        "10.0.0.{}",
        "+1 555 010{}",
        "第{}季的預算與計畫…",
        "#104{}",
        "1{} Main Street",
        "Release 1.{}",
        "Re: the plan for {}…",
    ],
)
def test_a_number_in_a_heading_may_name_its_record(world, title):
    tab = world.open(f"<h1 id=a>{title.format(2)}</h1><button>Delete</button>")
    ref = tab.ref("button")
    tab.js(f"a.textContent = '{title.format(3)}'")
    assert tab.attempt(click(ref)).code == "stale_ref"


def test_a_search_box_outlasts_the_heading_of_its_results(world):
    tab = world.open("<main><input aria-label=Search><h2 id=count>12 results</h2>")
    ref = tab.ref("textbox")
    tab.js("count.textContent = '3 results'")
    assert not tab.attempt(fill(ref, "tea")).failed
