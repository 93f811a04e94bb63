"""A page may answer the first events of a step by taking its target away. The rest must not go to something else."""

import pytest

from tests.harness.world import click, fill, press, typing

pytestmark = pytest.mark.usefixtures("shown_or_hidden")
GO = 'button "Go"'
FIELD = 'textbox "Go"'
NO_CLICK = ", but what it pressed was {} before a click could follow. The page may have acted without one"
LOG = """<script>got = [];
for (const type of ['click', 'drop', 'input']) addEventListener(type, (event) => got.push(event.target.id), true);
copy = (el) => { const twin = el.cloneNode(true); twin.id = 'twin'; twin.onfocus = twin.onmouseover = null;
    el.replaceWith(twin); return twin; }</script>"""
BENEATH = """<style>body > * { position: absolute; top: 30px; left: 10px; width: 120px; height: 40px }</style>
<button id=other>Delete</button>"""


@pytest.mark.parametrize(
    ("target", "step", "code"),
    [
        ("<button onmouseover=this.remove()>Go</button>", click(GO), "stale_ref"),
        ("<button onmouseover=this.remove()>Go</button>", {"action": "click", "x": 50, "y": 50}, "stale_ref"),
        ("<p onmouseover=this.remove()>Go</p>", {"action": "click", "x": 50, "y": 60}, "stale_ref"),
        ("<button onmouseover=this.remove()>Go</button>", {"action": "drag", "target": GO, "dx": 9}, "stale_ref"),
        ("<button onmouseover=\"this.outerHTML = '<button>Stop</button>'\">Go</button>", click(GO), "stale_ref"),
        ("<button onmouseover=document.body.remove()>Go</button>", click(GO), "stale_ref"),
        ("<button onmouseover='this.hidden = true'>Go</button>", click(GO), "stale_ref"),
        ("<button onmouseover=ask.showModal()>Go</button><dialog id=ask>Sure?</dialog>", click(GO), "stale_ref"),
        (
            """<dialog id=own><button onmouseover=ask.showModal()>Go</button></dialog><dialog id=ask>Sure?</dialog>
            <script>own.showModal()</script>""",
            click(GO),
            "stale_ref",
        ),
        ("<button onmouseover='this.disabled = true'>Go</button>", click(GO), "target_disabled"),
        ("<input type=checkbox onmouseover=this.remove()>", fill("checkbox", True), "stale_ref"),
        (
            """<div role=tab onmouseover="this.innerHTML = '<button style=width:100%;height:100%>Close</button>'">
            <div style=height:40px>Go</div></div>""",
            click("tab"),
            "stale_ref",
        ),
    ],
)
def test_nothing_is_pressed_in_the_place_of_a_target_that_goes_as_the_mouse_comes(world, target, step, code):
    tab = world.open(LOG + BENEATH + target)
    assert tab.attempt(step).code == code
    assert tab.js("got") == []


@pytest.mark.parametrize("change", ["ann.remove()", "list.innerHTML = bob.outerHTML"])
def test_the_next_row_does_not_pass_for_a_copy_of_the_one_that_went(world, change):
    rows = f'<li id=ann><button onmouseover="{change}">Go</button> Ann<li id=bob><button>Go</button> Bob'
    tab = world.open(f"{LOG}<ul id=list>{rows}</ul>")
    assert tab.attempt(click(tab.ref(GO))).code == "stale_ref"
    assert tab.js("got") == []


@pytest.mark.parametrize(
    ("target", "step"),
    [
        ("<button onmouseover=copy(this)>Go</button>", click(GO)),
        ("<p onmouseover=copy(this)>Go</p>", click('text "Go"')),
        ("<button onmouseenter=copy(this.firstChild)><b>Go</b></button>", click(GO)),
        ("<button onfocus=copy(this).focus()>Go</button>", press("Enter", GO)),
    ],
)
def test_a_target_that_is_only_drawn_anew_gets_its_input(world, target, step):
    tab = world.open(LOG + target)
    assert tab.act(step).splitlines()[0].endswith(": ok")
    assert tab.js("got") == ["twin"]


def test_a_bare_point_does_not_go_to_plain_content_that_is_uncovered_there(world):
    boxes = "<style>div { position: fixed; inset: 0 }</style><div>Delete</div><div onmouseover=this.remove()>Go</div>"
    tab = world.open(LOG + boxes)
    assert tab.attempt({"action": "click", "x": 50, "y": 50}).code == "stale_ref"
    assert tab.js("got") == []


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("<button>Go</button> 2 May", "<button id=twin>Go</button> <button>Archive</button>"),
        ("<button aria-label=Go>-</button>", "<button id=twin aria-label=Go>+</button>"),
    ],
)
def test_a_target_with_no_like_is_followed_when_the_mouse_redraws_its_row(world, before, after):
    tab = world.open(
        f"{LOG}<p onmouseenter='this.innerHTML = hovered'>{before}</p><script>hovered = {after!r}</script>"
    )
    assert tab.act(click(GO)).splitlines()[0].endswith(": ok")
    assert tab.js("got") == ["twin"]


def test_another_record_that_comes_with_the_copy_is_told(world):
    row = """<p id=row onmouseenter="row.innerHTML = '<button>Go</button> Bob'" onclick=row.remove()>"""
    tab = world.open(f"{row}<button>Go</button> Ann</p>")
    assert 'in the middle of step 1, the page had changed to show "Bob"' in tab.act(click(GO))


def test_a_refused_click_lets_go_of_its_modifier_keys(world):
    keys = "<script>keys = []; onkeydown = onkeyup = (event) => keys.push(event.type)</script>"
    tab = world.open(f"{keys}<button onmouseover=this.remove()>Go</button>")
    assert tab.attempt(click(GO, modifiers=["Shift"])).code == "stale_ref"
    assert tab.js("keys") == ["keydown", "keyup"]


@pytest.mark.parametrize(
    ("change", "state"),
    [("go.disabled = true", "disabled"), ("copy(go)", "gone"), ("copy(go); this.focus()", "gone")],
)
def test_a_click_that_leaving_a_field_prevents_is_told(world, change, state):
    tab = world.open(f"{LOG}<input onblur='{change}'><button id=go>Go</button>")
    reply = tab.act(click("textbox"), click(GO))
    assert f"2. click {GO}: ok{NO_CLICK.format(state)}" in reply
    assert tab.js("got") == [""]


@pytest.mark.parametrize(
    ("handler", "note", "got"),
    [
        ("onmouseup=copy(this)", NO_CLICK.format("gone"), []),
        ("onmouseup=\"this.innerHTML = '<b>Wait</b>'\"", NO_CLICK.format("gone"), []),
        ("onmousedown='this.ariaDisabled = true'", "", ["go"]),
    ],
)
def test_a_click_is_lost_only_as_in_chrome_and_told_where_it_may_be_missed(world, handler, note, got):
    tab = world.open(f"{LOG}<button {handler}><b id=go>Go</b></button>")
    assert tab.act(click(GO)).splitlines()[0] == f"1. click {GO}: ok{note}"
    assert tab.js("got") == got


@pytest.mark.parametrize(
    "html",
    [
        "<input onblur=hints.remove()><ul id=hints role=listbox><li role=option>Go</ul>",
        "<input><ul id=hints role=listbox><li role=option onmousedown=hints.remove()>Go</ul>",
        "<input><ul id=hints role=listbox style=cursor:text><li role=option onmousedown=copy(this)>Go</ul>",
        "<p style=cursor:text><input><span onmousedown='copy(this); return false'>Go</span>",
        "<input onblur='hints.remove(); this.focus()'><ul id=hints><li>Go</ul>",
    ],
)
def test_an_option_that_goes_before_its_click_is_told(world, html):
    tab = world.open(LOG + html)
    reply = tab.act(click("textbox"), click('text "Go"'))
    assert reply.splitlines()[1].endswith(NO_CLICK.format("gone"))
    assert tab.js("got") == [""]


@pytest.mark.parametrize(
    "html",
    [
        "<div contenteditable><p onmouseup=copy(this)>Go</p></div>",
        "<p style=cursor:text onmouseup='copy(this); keys.focus()'>Go</p><textarea id=keys style=opacity:0></textarea>",
    ],
)
def test_a_line_that_an_editor_redraws_needs_no_click(world, html):
    assert world.open(LOG + html).act(click('text "Go"')).splitlines()[0].endswith(": ok")


def test_a_fill_does_not_take_its_own_text_for_a_choice_whose_click_was_lost(world):
    tab = world.open(
        """<input role=combobox aria-label=Go aria-controls=hints onblur="hints.innerHTML = ''"
        oninput="hints.innerHTML = '<li role=option>Ann'"><ul id=hints role=listbox></ul>"""
    )
    assert "ok, but its option went before a click could follow" in tab.act(fill("combobox", "Ann"))


def test_an_upload_whose_click_is_lost_says_so(world):
    file = world.uploads / "a.txt"
    file.write_text("a")
    tab = world.open(f"{LOG}<button onmousedown=copy(this)>Go</button>")
    reply = tab.attempt({"action": "upload", "target": GO, "paths": [str(file)]})
    assert reply.code == "value_rejected" and "before a click could follow" in reply.text


def test_a_checkbox_that_is_redrawn_before_its_click_is_an_error(world):
    tab = world.open(f"{LOG}<input onblur=copy(box)><input id=box type=checkbox>")
    assert tab.attempt(click("textbox"), fill("checkbox", True)).code == "value_rejected"


def test_a_button_that_disables_itself_gets_one_click_of_two(world):
    tab = world.open(f"{LOG}<button id=go onclick='this.disabled = true'>Go</button>")
    assert "ok, it was disabled after the first click" in tab.act(click(GO, count=2))
    assert tab.js("got") == ["go"]


@pytest.mark.parametrize(
    ("target", "step"),
    [
        ("<button {}>Go</button>", press("Enter", GO)),
        ("<button style='position: absolute; left: -999px' {}>Go</button>", click(GO)),
        ("<input aria-label=Go {}>", typing("a\n", FIELD)),
        ("<input aria-label=Go value=a {}>", {"action": "select_text", "target": FIELD}),
        ("<input type=range {}>", fill("slider", "20")),
        ("<select {}><option>a<option>b</select>", fill("combobox", "b")),
    ],
)
def test_a_target_that_the_focus_removes_or_disables_is_an_error(world, target, step):
    for change, code in [("copy(this)", "target_covered"), ("this.disabled = true", "target_disabled")]:
        tab = world.open(LOG + target.format(f"onfocus='{change}'"))
        assert tab.attempt(step).code == code
        assert tab.js("got") == []


def test_a_key_is_not_pressed_on_another_control_that_takes_the_focus(world):
    tab = world.open(f"{LOG}<button onfocus=other.focus()>Go</button><button id=other>Delete</button>")
    assert tab.attempt(press("Enter", GO)).code == "target_covered"
    assert tab.js("got") == []


@pytest.mark.parametrize(
    "html",
    [
        "<div role=button aria-label=Go tabindex=0 onfocus=keys.focus()><i id=keys tabindex=-1>Item</i></div>",
        "<div id=keys tabindex=0><button onfocus=keys.focus()>Go</button></div>",
        "<button onfocus=keys.focus()>Go</button><textarea id=keys style='position: fixed; left: -999px'></textarea>",
    ],
)
def test_a_key_follows_the_focus_to_what_takes_keys_for_the_target(world, html):
    tab = world.open(f"{html}<script>onkeydown = (event) => hit = event.target.id</script>")
    tab.act(press("F2", GO))
    assert tab.js("hit") == "keys"


@pytest.mark.parametrize(
    "html",
    [
        "<button onfocus='keys.hidden = false; keys.focus()'>Go</button><input id=keys aria-label=Search hidden>",
        """<button onfocus="this.outerHTML = '<input id=keys aria-label=Search>'; keys.focus()">Go</button>""",
    ],
)
def test_a_key_goes_to_a_field_that_its_target_brings_up_and_says_so(world, html):
    tab = world.open(f"{html}<script>onkeydown = (event) => hit = event.target.id</script>")
    assert 'ok, it gave the focus to textbox "Search"' in tab.act(press("F2", GO))
    assert tab.js("hit") == "keys"


@pytest.mark.parametrize(
    ("change", "note"),
    [
        ("other.focus()", 'but Enter went to button "Resend"'),
        ("search.focus()", 'but Enter went to textbox "Search"'),
        ("this.disabled = true", "but Enter went to no control"),
    ],
)
def test_an_enter_that_does_not_go_to_the_field_is_told(world, change, note):
    others = "<button id=other>Resend</button><input id=search aria-label=Search>"
    tab = world.open(f"<input aria-label=Go oninput='if (value[3]) {change}'>{others}")
    assert f'ok, it now holds "1234"; {note}' in tab.act(typing("1234\n", FIELD))


@pytest.mark.parametrize(
    ("text", "change"),
    [("a\nb c\n", "other.focus()"), ("a\nb c\n", "this.disabled = true"), ("a\tb c\n", "0")],
)
def test_the_next_line_is_not_typed_at_a_button_or_a_closed_field(world, text, change):
    field = f"<input id=go aria-label=Go onkeyup='if (event.key == `Enter`) {change}'>"
    tab = world.open(f"{LOG}{field}<button id=other>Stop</button>")
    assert tab.attempt(typing(text, FIELD)).code == "value_rejected"
    assert tab.js("got") == ["go"]


def test_tabs_may_lead_past_a_button_to_a_checkbox(world):
    tab = world.open(f"{LOG}<input id=go aria-label=Go><button>Help</button><input id=box type=checkbox>")
    tab.act(typing("a\t\t ", FIELD))
    assert tab.js("got") == ["go", "box", "box"]


@pytest.mark.parametrize(
    ("html", "step", "note"),
    [
        ("<button onfocus=other.focus()>Go</button>", press("Escape", GO), "it gave the focus to"),
        (
            "<div role=button aria-label=Go tabindex=0 onfocus=other.focus()>",
            press("Enter", GO),
            "it gave the focus to",
        ),
        ("<button onclick=other.focus()>Go</button>", {**press("Enter", GO), "count": 2}, "so press 2 went to"),
        ("<button onkeydown=other.focus()>Go</button>", press("Enter", GO), "so it pressed"),
    ],
)
def test_a_key_that_goes_to_another_control_is_told(world, html, step, note):
    tab = world.open(f"{html}<button id=other>Delete</button>")
    assert f'{note} button "Delete"' in tab.act(step)


def test_typing_goes_on_in_a_menu_that_it_opens_and_says_so(world):
    tab = world.open(
        """<div contenteditable role=textbox aria-label=Go oninput='menu.hidden = false; menu.focus()'></div>
        <div id=menu role=menu tabindex=-1 hidden onkeydown='got.push(event.key); return false'>Heading</div>
        <script>got = []</script>"""
    )
    assert '; but the rest went to text "Heading"\n' in tab.act(typing("/he\n", FIELD))
    assert tab.js("got") == ["h", "e", "Enter"]


@pytest.mark.parametrize("change", ["other.focus()", "this.remove()", "this.disabled = true"])
def test_typing_stops_once_its_field_has_lost_the_keyboard(world, change):
    tab = world.open(f"{LOG}<input id=go aria-label=Go oninput='{change}'><button id=other>Delete</button>")
    reply = tab.attempt(typing("a b\n", FIELD))
    assert reply.code == "value_rejected" and "while it was being typed" in reply.text
    assert tab.js("got") == ["go"]


def test_an_enter_that_goes_to_another_field_is_told(world):
    tab = world.open("<input aria-label=Go onkeydown=notes.focus()><textarea id=notes aria-label=Notes></textarea>")
    assert 'so it went to textbox "Notes"' in tab.act(press("Enter", FIELD))


def test_a_middle_click_that_is_lost_is_told(world):
    tab = world.open("<p><a href=/next onmousedown='this.parentNode.innerHTML += ``'>Go</a></p>")
    assert NO_CLICK.format("gone") in tab.act(click('link "Go"', button="middle"))


def board(world, card, more=""):
    return world.open(
        f"""<style>div {{ height: 50px; width: 200px }}</style>
        <div id=card role=button {card}>Go</div>
        <section id=lists><div id=done role=button>Done</div><div id=bin role=button>Bin</div></section>{more}
        <script>ends = []; ondragover = (event) => event.preventDefault();
        ondrop = onmouseup = (event) => ends.push(event.target.id)</script>"""
    )


DRAG = {"action": "drag", "target": GO, "to": 'button "Done"'}


@pytest.mark.parametrize(("card", "ends"), [("onmousedown", ["card"]), ("draggable=true ondragstart", [])])
def test_a_drag_whose_destination_goes_as_it_begins_is_put_back(world, card, ends):
    for change in ("done.remove()", "done.hidden = true", "done.style.visibility = `hidden`", "lists.innerHTML += ``"):
        tab = board(world, f"{card}='{change}'")
        assert tab.attempt(DRAG).code == "stale_ref"
        assert tab.js("ends") == ends


@pytest.mark.parametrize(
    ("change", "state"), [("done.remove()", "been redrawn or removed"), ("lists.append(done)", "moved")]
)
def test_a_drag_whose_destination_leaves_on_the_way_tells_where_it_ended(world, change, state):
    tab = board(world, "", f"<script>onmousemove = (event) => event.buttons && {change}</script>")
    assert f'ok, its destination had {state} by the release, and button "Bin" lay there' in tab.act(DRAG)
    assert tab.js("ends") == ["bin"]


@pytest.mark.parametrize(
    ("text", "note"), [("Trash", ', text "Trash" lay over its destination at the release'), ("Go", "")]
)
def test_a_drag_tells_what_came_to_cover_its_destination_unless_that_is_what_it_carries(world, text, note):
    cover = f"<div id=cover hidden style='position: fixed; top: 58px'>{text}</div>"
    tab = board(world, "onmousedown='cover.hidden = false'", cover)
    assert tab.act(DRAG).splitlines()[0].endswith(f": ok{note}")


def test_a_row_that_is_carried_by_its_handle_does_not_count_as_a_cover(world):
    carry = "this.parentNode.style = `position: fixed; top: 58px`; lists.style.marginTop = `58px`"
    tab = world.open(
        f"""<style>div {{ height: 50px; width: 200px }}</style><div><button onmousedown='{carry}'>Go</button> Ann</div>
        <section id=lists><div role=button>Done</div></section>"""
    )
    assert tab.act(DRAG).splitlines()[0].endswith(": ok")


def test_a_drag_does_not_end_on_what_covers_the_middle_of_its_destination(world):
    tab = board(world, "", "<style>#bin { position: relative; top: -50px; left: 70px; width: 60px }</style>")
    assert tab.act(DRAG).splitlines()[0].endswith(": ok")
    assert tab.js("ends") == ["done"]
