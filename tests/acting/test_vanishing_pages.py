"""A step may take its own frame or page away. It is a success only as far as the page could tell before it went."""

import pytest

from tests.harness.world import click, fill, press, typing

pytestmark = pytest.mark.usefixtures("shown_or_hidden")
GO = 'button "Go"'
FIELD = 'textbox "Go"'
DRAG = {"action": "drag", "target": GO, "to": 'button "Done"'}
CLOSE = "frameElement.remove()"
LIST = "<ul role=listbox aria-label=Go aria-multiselectable=true><li role=option {}>Ann<li role=option {}>Bob</ul>"
COMBOBOX = "<input role=combobox aria-label=Go aria-expanded=false {}>"
CONCEALED = """<textarea id=sink style='opacity: 0; width: 1px; height: 1px' onpaste='{}; return false'></textarea>
<script>sink.focus()</script>"""

STORE_ONLY = f"""<select aria-label=Go tabindex=-1 style='opacity: 0; position: absolute; width: 1px; height: 1px'
onchange={CLOSE}><option>a<option>b</select><button role=combobox>a</button>"""
BOTH = {"action": "fill", "target": "listbox", "values": ["Ann", "Bob"]}
PASTE = {"action": "paste", "target": FIELD, "value": "Ann"}


def framed(world, html):
    return world.open(f"<iframe src='{world.site.page(html)}'></iframe>")


@pytest.mark.parametrize(
    ("html", "step"),
    [
        (f"<button onclick={CLOSE}>Go</button>", click(GO, count=2)),
        (COMBOBOX.format(f"onclick={CLOSE}"), fill("combobox", "Ann")),
        (COMBOBOX.format(f"oninput={CLOSE}"), fill("combobox", "Ann")),
        (LIST.format(f"onclick={CLOSE}", ""), BOTH),
        (f"<table role=grid><tr><td onclick={CLOSE}>Go</table>", typing("Ann", 'text "Go"')),
        (
            f"<button onmousedown=done.remove() onmouseup={CLOSE}>Go</button><button id=done>Done</button>",
            DRAG,
        ),
        (f"<p role=button draggable=true ondragend={CLOSE}>Go</p><button>Done</button>", DRAG),
        (f"<input aria-label=Go onkeydown={CLOSE}>", press("Control+Enter", FIELD)),
        (f"<div contenteditable aria-label=Go onkeydown={CLOSE}>Ann</div>", fill(FIELD, "Bob")),
    ],
)
def test_a_step_whose_frame_closes_before_its_last_input_is_no_success(world, html, step):
    reply = framed(world, html).attempt(step)
    assert reply.code == "page_changed" and reply.ran != "no"


@pytest.mark.parametrize(
    ("html", "step"),
    [
        (f"<button onclick={CLOSE}>Go</button>", click(GO)),
        (f"<button ondblclick={CLOSE}>Go</button>", click(GO, count=2)),
        (f"<button onmouseup={CLOSE}>Done</button><button>Go</button>", DRAG),
        (f"<input aria-label=Go onkeydown='event.key == `Enter` && {CLOSE}'>", press("Control+Enter", FIELD)),
        (f"<div contenteditable aria-label=Go oninput={CLOSE}>Ann</div>", fill(FIELD, "Bob")),
        (f"<input type=checkbox onchange={CLOSE}>", fill("checkbox", True)),
        (f"<input aria-label=Go oninput={CLOSE}>", fill(FIELD, "1234")),
        (f"<input aria-label=Go onkeyup={CLOSE}>", fill(FIELD, "1234")),
        (f"<input aria-label=Go oninput={CLOSE}>", PASTE),
        (f"<input aria-label=Go oninput='value[2] && {CLOSE}'>", typing("Ann", FIELD)),
        (f"<p role=switch aria-checked=false onclick='ariaChecked = true; {CLOSE}'>Go</p>", fill("switch", True)),
        (f"<select onchange={CLOSE}><option>a<option>b</select>", fill("combobox", "b")),
        (f"<input type=range onchange={CLOSE}>", fill("slider", "20")),
    ],
)
def test_a_step_whose_last_input_closes_its_frame_is_done(world, html, step):
    assert "ok, its frame closed at that moment\n" in framed(world, html).act(step)


@pytest.mark.parametrize(
    ("html", "step"),
    [
        (f"<input aria-label=Go onkeydown='event.key == `Enter` && {CLOSE}'>", typing("Ann\n", FIELD)),
        (LIST.format("onclick='ariaSelected = true'", f"onclick={CLOSE}"), BOTH),
        (LIST.format(f"onclick={CLOSE}", "aria-selected=true"), BOTH),
    ],
)
def test_a_step_whose_last_input_closes_its_frame_says_if_it_was_not_read_back(world, html, step):
    assert "ok, but its frame closed at that moment, before it was read back" in framed(world, html).act(step)


def test_a_code_is_read_back_from_all_its_boxes_as_its_frame_closes(world):
    tab = framed(world, f"<input aria-label=Go oninput=next.focus()><input id=next oninput={CLOSE}>")
    assert "ok, it went into 2 fields; its frame closed at that moment" in tab.act(typing("12", FIELD))


@pytest.mark.parametrize(
    ("html", "step"),
    [
        (f"<input aria-label=Go onbeforeinput={CLOSE}>", fill(FIELD, "Ann")),
        (f"<input aria-label=Go onbeforeinput='return false' onkeyup={CLOSE}>", fill(FIELD, "Ann")),
        (f"<input aria-label=Go oninput='value = ``' onkeyup={CLOSE}>", fill(FIELD, "Ann")),
        (f"<input aria-label=Go maxlength=2 oninput={CLOSE}>", fill(FIELD, "Ann")),
        (f"<div contenteditable aria-label=Go onpaste={CLOSE}>Ann</div>", fill(FIELD, "Bob")),
        (f"<input aria-label=Go value=Ann onbeforeinput={CLOSE}>", PASTE),
        (f"<input aria-label=Go onkeydown='value[1] && {CLOSE}'>", typing("Ann", FIELD)),
        (f"<input type=checkbox onclick='{CLOSE}; return false'>", fill("checkbox", True)),
        (
            f"<input type=checkbox><script>addEventListener('click', () => {CLOSE}, true)</script>",
            fill("checkbox", True),
        ),
        (STORE_ONLY, fill('combobox "Go"', "b")),
        (f"<p role=switch aria-checked=false onclick={CLOSE}>Go</p>", fill("switch", True)),
        (LIST.format("", f"onclick={CLOSE}"), BOTH),
        (LIST.format("aria-selected=true", f"onclick={CLOSE}"), {**BOTH, "values": ["Bob"]}),
        (f"<select onchange='selectedIndex = 0; {CLOSE}'><option>a<option>b</select>", fill("combobox", "b")),
        (f"<input type=range onchange='value = 50; {CLOSE}'>", fill("slider", "20")),
    ],
)
def test_a_step_whose_frame_closes_without_its_value_is_no_success(world, html, step):
    reply = framed(world, html).attempt(step)
    assert reply.code == "page_changed" and reply.ran != "no"


def test_a_field_that_is_empty_as_its_frame_closes_is_named_as_the_cause(world):
    tab = framed(world, f"<input aria-label=Go oninput='if (value[3]) {{ value = ``; {CLOSE} }}'>")
    reply = tab.attempt(typing("1234", FIELD))
    assert reply.code == "page_changed" and reply.ran != "no"
    assert "Its frame closed during the input. As it went, the text did not" in reply.text
    assert "It may have sent the value first" in reply.text


def in_dialog(world, html):
    """`parent.done()` hides the dialog and then removes it."""
    script = "box.showModal(); function done() { box.close(); box.remove() }"
    return world.open(
        f"<dialog id=box><iframe src='{world.site.page(html)}'></iframe></dialog><script>{script}</script>"
    )


@pytest.mark.parametrize(
    ("html", "step"),
    [
        ("<select onchange=parent.done()><option>a<option>b</select>", fill("combobox", "b")),
        ("<input type=checkbox onchange=parent.done()>", fill("checkbox", True)),
        ("<input aria-label=Go oninput='value[3] && parent.done()'>", typing("1234", FIELD)),
    ],
)
def test_a_value_whose_frame_is_hidden_and_then_removed_is_given_but_not_read_back(world, html, step):
    assert "ok, but its frame closed at that moment, before it was read back" in in_dialog(world, html).act(step)


@pytest.mark.parametrize(
    ("html", "step"),
    [
        ("<input aria-label=Go onbeforeinput=parent.done()>", fill(FIELD, "Ann")),
        ("<input aria-label=Go maxlength=2 oninput=parent.done()>", fill(FIELD, "Ann")),
        ("<input aria-label=Go onkeydown='value[1] && parent.done()'>", typing("Ann", FIELD)),
        ("<button onpaste=parent.done()>Go</button><p hidden>Ann</p>", {**PASTE, "target": GO}),
        (f"{CONCEALED.format('parent.done()')}<p hidden>Bob</p>", {"action": "paste", "value": "Ann"}),
        (
            STORE_ONLY.replace(CLOSE, "parent.done()").replace("a</button>", "a<i hidden>x</i></button>"),
            fill('combobox "Go"', "b"),
        ),
    ],
)
def test_a_frame_that_is_hidden_and_then_removed_without_its_value_is_no_success(world, html, step):
    reply = in_dialog(world, html).attempt(step)
    assert reply.code == "page_changed" and reply.ran != "no"


def test_a_value_that_differs_is_quoted_though_its_frame_is_hidden_and_then_removed(world):
    keys = "if (event.key < 3) value += event.key; if (event.key == 4) parent.done(); return false"
    reply = in_dialog(world, f"<input aria-label=Go onkeydown='{keys}'>").act(typing("1234", FIELD))
    assert 'ok, it now holds "12"; but its frame closed at that moment' in reply


def test_a_frame_that_is_no_longer_drawn_is_not_said_to_show_the_text_that_it_took(world):
    tab = in_dialog(world, "<button onpaste='this.after(`Ann`); parent.done()'>Go</button>")
    assert "ok, but it could not be read back" in tab.act({**PASTE, "target": GO})


def test_the_hidden_text_of_a_frame_that_is_only_hidden_does_not_pass_for_what_was_pasted(world):
    tab = in_dialog(world, "<button onpaste=parent.box.close()>Go</button><p hidden>Ann</p>")
    assert tab.attempt({**PASTE, "target": GO}).code == "value_rejected"


def test_a_choice_is_not_undone_where_a_hidden_frame_leaves_its_dropdown_in_doubt(world):
    tab = in_dialog(world, STORE_ONLY.replace(CLOSE, "parent.box.close()"))
    reply = tab.attempt(fill('combobox "Go"', "b"))
    assert reply.code == "value_rejected" and "may not have followed" in reply.text
    assert tab.js("frames[0].document.querySelector('select').value") == "b"


def test_hidden_text_does_not_excuse_a_paste_that_a_field_turned_away_as_its_frame_was_hidden(world):
    tab = in_dialog(world, "<input aria-label=Go onpaste='blur(); parent.box.close(); return false'><p hidden>Ann</p>")
    assert "Check before repeating" in tab.attempt(PASTE).text


def test_an_enter_that_closes_the_frame_keeps_the_warning_of_text_that_was_refused(world):
    tab = framed(world, f"<input aria-label=Go onkeydown='event.key == `Enter` && {CLOSE}; return false'>")
    assert 'but the text for textbox "Go" may not have arrived' in tab.act(typing("Ann\n", FIELD))


def test_a_value_that_the_page_formats_as_its_frame_closes_is_quoted(world):
    tab = framed(world, f"<input aria-label=Go oninput='value = `555-1234`; {CLOSE}'>")
    assert 'ok, it now holds "555-1234"; its frame closed at that moment' in tab.act(fill(FIELD, "5551234"))


@pytest.mark.parametrize("leave", ["location = `{}`", "setTimeout(() => location = `{}`, 50)"])
def test_a_value_is_read_back_as_its_page_is_left(world, leave):
    field = f"<input aria-label=Go maxlength=3 oninput='{leave.format(world.site.page('Results'))}'>"
    assert world.open(field).act(fill(FIELD, "Ann")).splitlines()[0].endswith(": ok")
    reply = world.open(field).act(fill(FIELD, "Anna"))
    assert 'ok, but as its page went away, the page did not keep the value: the field holds "Ann"' in reply


def test_a_value_is_read_back_as_its_frame_is_removed_a_moment_later(world):
    tab = framed(world, f"<input type=checkbox onclick='setTimeout(() => {CLOSE}, 50); return false'>")
    assert "ok, but as its page went away, it is still unchecked" in tab.act(fill("checkbox", True))


def test_a_value_that_was_cut_short_is_no_plain_success_when_another_site_follows(world):
    other = world.site.page("Results", host="other.test")
    assert ": ok, but " in world.open(f"<input maxlength=3 oninput='location = `{other}`'>").act(
        fill("textbox", "Anna")
    )


def test_the_hidden_text_of_a_removed_frame_of_another_site_does_not_pass_for_what_was_typed(world):
    inner = "<button onpaste='parent.postMessage(1, `*`)'>Go</button><p hidden>Ann</p>"
    tab = world.open(
        f"<iframe id=inner src='{world.site.page(inner, host='other.test')}'></iframe>"
        "<script>onmessage = () => inner.remove()</script>"
    )
    reply = tab.attempt({**PASTE, "target": GO})
    # The frame may still be there when it is asked.
    assert reply.code == "value_rejected" or ": ok, but " in reply.text


def test_a_field_that_is_replaced_as_its_page_is_left_is_no_plain_success(world):
    leave = f"this.outerHTML = `<input>`; location = `{world.site.page('Results')}`"
    reply = world.open(f"<input maxlength=3 oninput='{leave}'>").act(fill("textbox", "Anna"))
    assert "ok, but the page then replaced the field, so it could not be read back" in reply
