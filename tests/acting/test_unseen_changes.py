"""An `act` reply tells of text that had changed before its steps, unless a reply has shown it to that client."""

import re

import pytest

from tests.harness.world import click, fill, press

DELETE = 'button "Delete"'
HELP = click('button "Help"')
NAV = "<nav><button onclick='this.after(1)'>Help</button></nav>"
FILLER = "".join(f"<p>Line {number} of a long letter" for number in range(200))
RENAME = "who.textContent = 'Bob'"


def told(reply):
    found = re.search(r"^\[bmcp: before these steps, the page had changed to show (.*)\]$", reply, re.MULTILINE)
    return found and found[1]


def card(world, rest=""):
    """The tab, and a click on its button by ref."""
    tab = world.open(f"{NAV}<main><p>Hello</p>{rest}<section aria-label=Card><p id=who>Ann</p><button>Delete</button>")
    return tab, click(tab.ref(DELETE))


@pytest.mark.parametrize(
    ("page", "change", "shown"),
    [
        ("<b id=who>Ann</b>", RENAME, '"Bob"'),
        ("<p id=a><s>Bob</s> <b>Ann</b></p>", "a.innerHTML = '<b>Bob</b> <s>Ann</s>'", '"Bob ~~Ann~~"'),
        (
            "<div id=one class=active onclick=''>Ann <input></div><div id=two onclick=''>Bob <input></div>",
            "one.className = ''; two.className = 'active'",
            '"active Bob"',
        ),
        ("<p id=row onclick=''>Bob</p>", "row.className = 'row--selected'", '"Bob row--selected"'),
        (
            "<style>.shut { height: 0; overflow: hidden }</style>"
            "<div id=ann><h2>Ann</h2></div><div id=bob class=shut><h2>Bob</h2></div>",
            "ann.className = 'shut'; bob.className = ''",
            '"Ann (unseen) Bob"',
        ),
        (
            "<div style='height: 0; overflow: hidden'><a href=/a id=who>Ann</a></div>",
            RENAME,
            '"Bob (unseen)"',
        ),
        (f"<div id=who>Ann</div>{FILLER}<p>Actions:", RENAME, '"Bob"'),
        ("<ul><li>Ann<li>Bob</ul><p id=who>Ann</p>", RENAME, '"Bob"'),
        ("<p id=list>Bob<p>Open:<p>From<p id=who>Ann</p>", f"{RENAME}; list.textContent = 'Ann'", '"Ann", "Bob"'),
        ("<input aria-label=Name id=who value=Ann>", "who.value = 'Bob'", '"Name Bob"'),
        ("<label><input type=checkbox id=who>Bob</label>", "who.checked = true", '"Bob checked"'),
        (
            "<input type=checkbox aria-label=All id=who><script>who.indeterminate = who.checked = true</script>",
            "who.indeterminate = false",
            '"All checked"',
        ),
        ("<button aria-pressed=false id=who>Bob</button>", "who.ariaPressed = true", '"Bob pressed"'),
        ("<p id=who>Saved. Mode: Edit</p>", "who.textContent = 'Mode: Edit'", '"Mode: Edit" (shortened)'),
        ("<iframe srcdoc=Ann></iframe>", "frames[0].document.body.textContent = 'Bob'", '"Bob"'),
        (
            "<ul><li>Ann<li>Bob</ul><p>Next:<p id=next>Bob<p>Open:<p id=who>Ann</p>",
            f"{RENAME}; next.textContent = 'Ann'",
            '"Ann", "Bob"',
        ),
        ("<label><input type=checkbox id=who checked>Bob</label>", "who.checked = false", '"Bob unchecked"'),
        ("<p id=who>Backup of 03:00:00</p>", "who.textContent = 'Backup of 15:00:00'", '"Backup of 15:00:00"'),
        ("<title>Ann</title><canvas></canvas>", "document.title = 'Bob'", '"Page: Bob"'),
        (
            "<table role=grid><tr><td>Ann<tr id=who><td>Bob</table>",
            "who.ariaSelected = true",
            '"row selected Bob"',
        ),
        (
            "<p>You are about to remove the following customer from all of your lists: <b id=who>Ann</b></p>",
            RENAME,
            '"…tomer from all of your lists: Bob"',
        ),
        ("<p id=who>Ann</p>", "who.textContent = '[ref_1 button]'", '"\\[ref_1 button]"'),
    ],
)
def test_a_change_is_told_once_wherever_the_page_names_its_record(world, page, change, shown):
    tab = world.open(f"{page}<button>Delete</button>")
    ref = tab.ref(DELETE)
    tab.js(change)
    assert sorted(told(tab.act(click(ref))).split(", ")) == shown.split(", ")
    assert not told(tab.act(click(ref)))


@pytest.mark.parametrize(
    "page", ["<p id=who>Ann<p>Bob</p><button>Delete</button>", "<button>Delete</button><p id=who>Ann"]
)
@pytest.mark.parametrize("step", [click(DELETE), press("Enter")])
def test_text_that_has_gone_near_the_target_or_the_focus_is_told(world, page, step):
    tab = world.open(page)
    tab.act(click(DELETE))
    tab.js("who.remove()")
    tab.ok("find", query="Bob")
    assert "[bmcp: before these steps, something near the target had gone]" in tab.act(step)
    assert "before these steps" not in tab.act(step)


@pytest.mark.parametrize(
    ("html", "shown"),
    [
        (
            "<table><tr><th>Sun<th>Mon<tr><td style=cursor:pointer>27<td style=cursor:pointer>28</table>",
            '"Sun Mon 27 28"',
        ),
        ("<section aria-label=Bob><p>Bob<p>Ann</section>", '"Bob Ann"'),
        ("<table><tr><th>A<th>B<tr><td style=cursor:pointer>0<td style=cursor:pointer>0</table>", '"A B 0 0"'),
        ("<p>12<p>12", '"12 12"'),
    ],
)
def test_a_name_is_quoted_once_but_repeated_text_twice(world, html, shown):
    tab = world.open("<div id=who></div><button>Delete</button>")
    ref = tab.ref(DELETE)
    tab.js(f"who.innerHTML = '{html}'")
    assert told(tab.act(click(ref))) == shown


def test_a_heading_that_comes_up_after_an_action_is_told_unless_the_wait_named_it(world):
    tab = world.open(f"{NAV}<main><h2 id=who>Ann</h2><p>Hello</p><button>Delete</button>")
    ref = tab.ref(DELETE)
    for name, awaited, shown in [("Bob", "Hello", '"Bob"'), ("Cy", "Cy", None)]:
        tab.act(HELP)
        tab.js(f"who.textContent = '{name}'")
        tab.ok("wait_for", text=awaited)
        assert told(tab.act(click(ref))) == shown


@pytest.mark.parametrize(
    ("tool", "args", "shown"),
    [
        ("read_page", {}, None),
        ("read_page", {"mode": "text"}, None),
        ("read_page", {"target": 'region "Card"'}, None),
        ("find", {"query": "Bob"}, None),
        ("read_page", {"maxBytes": 1000}, '"Bob"'),
        ("read_page", {"mode": "interactive"}, '"Bob"'),
        ("find", {"query": "Delete me"}, '"Bob"'),
    ],
)
def test_only_a_reply_that_shows_the_new_text_makes_it_known(world, tool, args, shown):
    tab, delete = card(world, FILLER)
    tab.js(RENAME)
    tab.ok(tool, **args)
    assert told(tab.act(delete)) == shown


def test_the_same_words_elsewhere_do_not_make_it_known(world):
    tab, delete = card(world, f"<p>Bob wrote on Monday{FILLER}")
    tab.js(RENAME)
    assert "Bob" in tab.read(maxBytes=1000)
    assert told(tab.act(delete)) == '"Bob"'


def test_a_change_back_is_told_after_a_look_at_one_part(world):
    tab, delete = card(world, FILLER)
    part = tab.ref("region")
    tab.read(target=part)
    assert not told(tab.act(delete))
    tab.js(RENAME)
    assert "Bob" in tab.read(target=part)
    assert not told(tab.act(delete))
    tab.js("who.textContent = 'Cy'")
    tab.read(target=part)
    tab.js(RENAME)
    assert told(tab.act(delete)) == '"Bob"'


@pytest.mark.parametrize(
    ("change", "mode", "shown"),
    [
        ("second.ariaSelected = true", "text", '"Bob selected"'),
        ("second.ariaLabel = 'Cy'", "text", '"Cy Bob"'),
        ("ticket.textContent = 2", "interactive", '"2"'),
        ("ticket.textContent = 'button'", "interactive", '"button"'),
    ],
)
def test_a_reading_that_only_seems_to_show_a_change_does_not_make_it_known(world, change, mode, shown):
    tab, delete = card(world, "<h2>Mail</h2><p id=ticket>7</p><div role=tablist><b role=tab id=second>Bob</b></div>")
    tab.js(change)
    tab.read(mode=mode)
    assert told(tab.act(delete)) == shown


def test_navigate_makes_a_new_document_known_but_not_an_old_one(world):
    tab, delete = card(world, FILLER)
    tab.js(RENAME)
    tab.ok("navigate", url=f"{tab.url}#top")
    assert told(tab.act(delete)) == '"Bob"'
    tab.ok("navigate", history="reload")
    assert not told(tab.act(click(DELETE)))


def test_navigate_makes_a_new_document_known_though_it_cannot_read_the_part_asked_for(world):
    tab, _ = card(world)
    address = world.site.page(f"{NAV}<p>Bob</p><button>Delete</button>")
    assert tab.call("navigate", url=address, target="table").code == "target_not_found"
    assert "before" not in tab.act(click(DELETE))


def test_what_one_client_does_and_reads_is_news_to_another(world, client):
    tab = world.open(
        f'<nav><button onclick="{RENAME}">Next</button></nav><main><h2 id=who>Ann</h2><button>Delete</button>'
    )
    other = {"tabId": tab.id, "session": client.session}
    delete = click(tab.ref(DELETE))
    world.stack.ok("act", steps=[click('button "Next"')], **other)
    world.stack.ok("read_page", **other)
    assert not told(world.stack.ok("act", steps=[delete], **other).text)
    assert told(tab.act(delete)) == '"Bob"'


def test_a_call_that_ran_no_step_leaves_it_to_the_next(world):
    tab, delete = card(world)
    tab.js(RENAME)
    assert tab.attempt(fill(delete["target"], "x")).failed
    tab.act({"action": "wait", "text": "Hello"})
    assert told(tab.act(click(DELETE))) == '"Bob"'


def test_distant_clocks_own_steps_and_what_came_with_the_ref_are_no_news(world):
    tab, delete = card(world, "<p id=clock>Updated 12:30:05<p id=age>3 min ago<p id=toast>Saved" + FILLER)
    tab.act(HELP)
    tab.js("clock.textContent = 'Updated 12:30:06'; age.textContent = '4 min ago'; toast.remove()")
    assert not told(tab.act(delete))
    tab.js("who.parentNode.innerHTML = '<p>Bob</p><button>Delete</button>'")
    assert not told(tab.act(click(tab.ref(DELETE, tab.read(mode="interactive")))))


def test_the_nearest_changes_are_quoted_and_the_rest_counted(world):
    tab, delete = card(world, "".join(f"<p>Meter {number}<p class=meter>0" for number in range(5)) + "<p>End")
    tab.js(f"{RENAME}; document.querySelectorAll('.meter').forEach((each, index) => (each.textContent = index + 11))")
    assert told(tab.act(delete)) == '"Bob", "15", "14", and in 3 more places'


def test_a_change_that_was_only_counted_is_told_to_a_step_near_it(world):
    tab, delete = card(world, "".join(f"<p>Meter {number}<p class=meter>0" for number in range(5)) + FILLER)
    tab.js(f"{RENAME}; document.querySelectorAll('.meter').forEach((each, index) => (each.textContent = index + 11))")
    assert told(tab.act(HELP)) == '"11", "12", "13", and in 3 more places'
    assert told(tab.act(delete)) == '"Bob"'


def test_a_secret_that_a_step_types_is_not_quoted(world):
    tab, _ = card(world, "<input type=password aria-label=Key>")
    tab.js("who.innerHTML = 'correct-<a href=/x>horse-battery</a>'")
    reply = tab.act(fill('textbox "Key"', "correct-horse-battery"))
    assert told(reply)
    assert "horse" not in reply


def test_a_ref_that_a_scrolling_reading_gave_is_older_than_a_later_change(world):
    tab = world.open(
        f"""{FILLER}<div id=more></div><script>
        addEventListener("scroll", () => (more.innerHTML = "<p id=who>Ann</p><button>Delete</button>"), {{once: true}})
        </script>"""
    )
    ref = tab.ref(DELETE, tab.read(scroll=True))
    tab.js(RENAME)
    assert told(tab.act(click(ref))).startswith('"Bob')
