"""Typed text goes on after an Enter or a Tab. The reply tells of each line that is not where it was typed, as typed."""

import re

import pytest

from tests.harness.world import click, fill, press, typing

pytestmark = pytest.mark.usefixtures("shown_or_hidden")
FIELD = 'textbox "Go"'
FIRST = "<input aria-label=Go>"
SUM = 'textbox "Sum"'
LOST = f"the text for {SUM} may not have arrived"
DIGITS = "oninput='value = value.replace(/[^0-9]/g, ``)'"
EDITOR = "div contenteditable role=textbox"
PAD = "if (value[7]) value = `0` + value.replace(`/`, `/0`)"
REDRAW = "setTimeout(() => this.outerHTML = `<input value=0>`)"
CLOSED = 'the field that held "{}" has closed, and that does not show in its place'


def outcome(tab, text):
    return tab.act(typing(text, FIELD)).splitlines()[0].removeprefix(f"1. type {FIELD}: ")


@pytest.mark.parametrize(
    ("second", "label"),
    [
        ("<td><input aria-label=Sum readonly>", 'textbox "Sum"'),
        ("<td><input aria-label=Sum type=number>", 'spinbutton "Sum"'),
        ("<td><p contenteditable role=textbox aria-label=Sum onbeforeinput='return false'>9</p>", 'textbox "Sum"'),
        ("<td><input aria-label=Sum style='opacity: 0; width: 1px' oninput='this.value = ``'>", 'textbox "Sum"'),
        ("<td tabindex=0>Sum", 'clickable "Sum"'),
    ],
)
@pytest.mark.parametrize("text", ["one\ttwo", "one\ttwo\tthree"])
def test_text_that_a_later_cell_does_not_take_is_told(world, second, label, text):
    tab = world.open(f"<table><tr><td><input aria-label=Go>{second}<td><input aria-label=Last></table>")
    assert f'ok, it now holds "one"; but the text for {label} may not have arrived\n' in tab.act(typing(text, FIELD))


def test_one_note_on_typing_does_not_hide_another(world):
    tab = world.open("<input aria-label=Go><input type=checkbox aria-label=Paid><input aria-label=Sum type=number>")
    notes = 'but the rest went to checkbox "Paid", and the text for spinbutton "Sum" may not have arrived\n'
    assert notes in tab.act(typing("one\t \ttwo", FIELD))


@pytest.mark.parametrize("guess", ["sesame", "wrong"])
def test_the_note_on_lost_text_does_not_confirm_a_password(world, guess):
    tab = world.open("<input aria-label=Go><input aria-label=Key type=password value=sesame onkeypress='return false'>")
    assert 'the text for textbox "Key" may not have arrived' in tab.act(typing(f"one\t{guess}", FIELD))


def test_text_for_a_field_that_enter_made_read_only_is_told(world):
    tab = world.open("<table><td><input aria-label=Go onkeydown='this.readOnly ||= event.key == `Enter`'></table>")
    assert f'ok, it now holds "one"; but the text for {FIELD} may not have arrived' in tab.act(
        typing("one\ntwo\n", FIELD)
    )


@pytest.mark.parametrize("text", ["5", "two"])
def test_a_later_cell_that_opens_its_editor_at_the_first_key_needs_no_note(world, text):
    tab = world.open(
        """<table><td><input aria-label=Go><td tabindex=0 onkeydown='sum.hidden = false; sum.focus()'>
        <input id=sum aria-label=Sum hidden></table>"""
    )
    assert 'ok, it now holds "one"\n' in tab.act(typing(f"one\t{text}", FIELD))
    assert tab.js("sum.value") == text


def test_a_later_editor_that_takes_its_text_needs_no_note(world):
    tab = world.open("<input aria-label=Go><p id=notes contenteditable></p>")
    assert 'ok, it now holds "one"\n' in tab.act(typing("one\ttwo", FIELD))
    assert tab.js("notes.textContent") == "two"


@pytest.mark.parametrize(
    ("later", "text", "warning"),
    [
        (f"<{EDITOR} aria-label=Sum onbeforeinput='return this.textContent.length < 3'></div>", "abcdef", LOST),
        ("<textarea aria-label=Sum maxlength=5></textarea>", "abc\nabc", LOST),
        ("<input aria-label=Sum value=100 onkeypress='return false'>", "1", LOST),
        ("<input aria-label=Sum readonly>", "5", f"the rest went to {SUM}, and {LOST}"),
        ("<input aria-label=Sum type=password maxlength=3>", "sesame", LOST),
        (f"<input aria-label=Sum {DIGITS}>", "1.5", f'{SUM} took its text as "15"'),
        (f"<input aria-label=Sum {DIGITS}>", "-5\t", f'{SUM} took its text as "5"'),
        (f"<{EDITOR} aria-label=Sum>100</div>", "5\t", f'{SUM} took its text as "5100"'),
        (f"<input aria-label=Sum maxlength=10 oninput='{PAD}'>", "1/2/2027\t", f'{SUM} took its text as "01/02/2027"'),
        (f"<p><input onblur='{REDRAW}'></p>", "5\t", CLOSED.format(5)),
        ("<input aria-label=Sum onchange='value = ``'>", "5\n", f'{SUM} changed to "" at the Enter'),
        ("<input aria-label=Sum onblur='value = value.trim()'>", "5 \t", f'{SUM} then changed to "5"'),
        ("<input aria-label=Sum onblur='value = ``'>", "5\t", f"{SUM} was then emptied"),
        ("<input aria-label=Sum onblur='setTimeout(() => value = 0)'>", "5\t", f'{SUM} then changed to "0"'),
        ("<input aria-label=Sum onkeydown='return event.key != `Tab`'>", "5\t6", f"two lines ran together in {SUM}"),
        ("<select aria-label=Sum><option>One<option>Twelve</select>", "Twelve\t", 'the rest went to combobox "Sum"'),
    ],
)
def test_what_a_later_field_makes_of_its_line_is_told(world, later, text, warning):
    assert outcome(world.open(FIRST + later), f"one\t{text}") == f'ok, it now holds "one"; but {warning}'


@pytest.mark.parametrize(
    ("later", "text"),
    [
        ("<input value=12 maxlength=2>", "12\t"),
        ("<input value=old>", "你好 😀\t"),
        ("<input onkeydown='if (event.key == `Enter`) value = ``'>", "two\nthree\n"),
        ("<textarea></textarea>", "a {\n\n  a \n}\n"),
        (f"<{EDITOR}></div>", "a {\n\n  a \n}\n"),
    ],
)
def test_lines_that_arrive_as_typed_get_no_warning(world, later, text):
    assert outcome(world.open(FIRST + later), f"one\t{text}") == 'ok, it now holds "one"'


@pytest.mark.parametrize("field", ["<input aria-label=Go>", f"<{EDITOR} aria-label=Go></div>"])
@pytest.mark.parametrize(
    ("text", "warning"),
    [("1.5\n", f'{FIELD} took its text as "15"'), ("1a\n2\n", f"the text for {FIELD} may not have arrived")],
)
def test_what_the_first_field_made_of_a_line_that_it_has_sent_is_told(world, field, text, warning):
    tab = world.open(
        f"""{field}<script>onkeydown = ({{ key, target }}) => {{
        if (key == 'Enter') target.value = target.textContent = ''; return /^[0-9]$/.test(key) }}</script>"""
    )
    assert outcome(tab, text) == f"ok, it is empty after the Enter; but {warning}"


def test_marks_that_an_editor_turns_into_formatting_get_no_warning(world):
    to_list = """if (event.key == ` ` && this.textContent == `1.`) {
        for (const command of [`selectAll`, `delete`, `insertOrderedList`]) document.execCommand(command);
        return false }"""
    tab = world.open(f"<{EDITOR} aria-label=Go onkeydown='{to_list}'></div>")
    assert outcome(tab, "1. one\ntwo") == 'ok, it now holds "one\\ntwo"'


def test_a_later_field_that_is_full_is_named_and_not_sent(world):
    tab = world.open(f"{FIRST}<input aria-label=Sum maxlength=2 onkeydown='last = event.key'>")
    reply = tab.attempt(typing("one\t123\n", FIELD))
    assert reply.code == "value_rejected" and f'{SUM} holds "12"' in reply.text
    assert tab.js("last") == "3"


def test_a_field_that_is_emptied_before_its_form_is_sent_is_told(world):
    tab = world.open("<form><input name=q aria-label=Go onblur='value = ``'><input><button>Send</button></form>")
    assert outcome(tab, "one\ttwo\n") == f"ok, but {FIELD} was then emptied"
    assert tab.js("location.search") == "?q="


def test_a_warning_outlives_a_frame_that_its_enter_closes(world):
    last = "<input onkeydown='if (event.key == `Enter`) frameElement.remove()'>"
    tab = world.open(f'<iframe srcdoc="{FIRST}<input aria-label=Sum readonly>{last}"></iframe>')
    assert LOST in outcome(tab, "one\ttwo\tthree\n")


def test_a_note_on_enter_does_not_hide_lost_text(world):
    last = "<input onkeydown='if (event.key == `Enter`) notes.focus()'><textarea id=notes aria-label=Notes></textarea>"
    reply = outcome(world.open(f"{FIRST}<input aria-label=Sum type=number>{last}"), "one\ttwo\tx\n")
    assert 'the text for spinbutton "Sum" may not have arrived' in reply and 'it went to textbox "Notes"' in reply


def test_a_note_on_a_shortcut_does_not_hide_where_its_key_went(world):
    tab = world.open("<div role=button aria-label=Go tabindex=0 onfocus=other.focus()><button id=other>Delete</button>")
    reply = tab.act(press("Meta+k", 'button "Go"'))
    assert 'it gave the focus to button "Delete"' in reply and "not on a Mac" in reply


@pytest.mark.parametrize("action", ["type", "paste"])
def test_a_text_that_is_cut_short_beyond_its_quote_is_told(world, action):
    cut = "this.textContent = event.clipboardData.getData(`text`).slice(0, 220); return false"
    tab = world.open(f"<{EDITOR} aria-label=Go onkeydown='return this.textContent.length < 220' onpaste='{cut}'></div>")
    assert '…", which does not have the text just as it was given' in tab.act(
        {**typing("word " * 50, FIELD), "action": action}
    )


def test_a_page_that_draws_other_marks_than_were_typed_is_told(world):
    draw = "if (/[0-9]/.test(event.key)) shown.append(event.key); return false"
    tab = world.open(f"<div role=textbox aria-label=Go tabindex=0 onkeydown='{draw}'>Sum: <b id=shown></b></div>")
    assert outcome(tab, "1.5") == "ok, the page shows its letters and digits, but not just as they were typed"


def sheet(world, editor="input", opened="``"):
    """Its cell opens an editor at the first key, and keeps only numbers."""
    return world.open(
        f"""<table><td>{FIRST}<td id=cell tabindex=0>100<td tabindex=0>200</table><script>
        cell.onkeydown = ({{ key, target }}) => {{
            if (target != cell) return key == 'Enter' ? cell.nextSibling.focus() : true;
            const field = Object.assign(document.createElement('{editor}'), {{ value: {opened} }});
            field.onblur = () => cell.textContent = (Number(field.value) || 0).toLocaleString('en');
            cell.replaceChildren(field); field.focus(); return !field.value }}</script>"""
    )


@pytest.mark.parametrize("key", ["\t", "\n"])
@pytest.mark.parametrize(("text", "warning"), [("1,5", f"; but {CLOSED.format('1,5')}"), ("1500", "")])
def test_a_cell_that_does_not_keep_what_its_editor_held_is_told(world, key, text, warning):
    assert outcome(sheet(world), f"one\t{text}{key}") == f'ok, it now holds "one"{warning}'


def test_the_first_cell_that_does_not_keep_its_text_is_told(world):
    assert CLOSED.format("1,5") in sheet(world).act(click('text "100"'), typing("1,5\t"))


@pytest.mark.parametrize("editor", ["input", "textarea"])
def test_a_key_that_only_opens_a_later_cell_is_told(world, editor):
    reply = outcome(sheet(world, editor, opened="cell.textContent"), "one\t1\t")
    assert re.search(r'but a field near \w+ "[^"]+" took its text as "100"', reply)


def test_text_that_only_a_later_cell_takes_is_not_called_no_change(world):
    tab = world.open("<table><td tabindex=0>Sum<td><input></table>")
    assert "could not be read back" in tab.act(click('text "Sum"'), typing("abc\t55"))


@pytest.mark.parametrize("steps", [[typing("150\n", FIELD)], [fill(FIELD, "150"), press("Enter")]])
@pytest.mark.parametrize(
    "handler",
    [
        "onchange='value = 99'",
        "onkeydown='if (event.key == `Enter`) value = 99'",
        "onkeypress='if (event.key == `Enter`) { value = 99; form.submit(); return false }'",
    ],
)
def test_a_value_that_the_page_corrects_as_enter_sends_it_is_told(world, steps, handler):
    tab = world.open(f"<form><input aria-label=Go name=q {handler}></form>")
    assert f'but {FIELD} changed to "99" at the Enter' in tab.act(*steps)
    assert tab.js("location.search") == "?q=99"


@pytest.mark.parametrize("password", ["sesame1", "sesame2"])
@pytest.mark.parametrize("sending", ["\n", "\t "])
def test_a_login_gets_no_warning_whatever_password_it_held(world, password, sending):
    tab = world.open(
        f"""<form onsubmit='sent = key.value; key.value = ``; return false'>{FIRST}
        <input id=key type=password value=sesame1><button>Send</button></form>"""
    )
    reply = outcome(tab, f"ann\t{password}{sending}")
    assert reply.removesuffix('; but the rest went to button "Send"') == 'ok, it now holds "ann"'
    assert tab.js("sent") == password


@pytest.mark.parametrize("guess", ["esa", "exa"])
def test_a_full_password_does_not_confirm_a_part(world, guess):
    key = "<input type=password maxlength=8 value=sesame1 onkeydown='setSelectionRange(8, 8)'>"
    assert world.open(FIRST + key).attempt(typing(f"ann\t{guess}\t", FIELD)).code == "value_rejected"


def test_boxes_that_send_their_code_and_empty_themselves_are_no_failure(world):
    tab = world.open(
        f"""<form id=code><input aria-label=Go maxlength=1>{"<input maxlength=1>" * 3}</form><script>
        oninput = ({{ target }}) => {{ if (target.nextSibling) return target.nextSibling.focus();
            sent = [...code].map((box) => box.value).join(''); code.reset() }}</script>"""
    )
    assert outcome(tab, "1234\n").startswith("ok")
    assert tab.js("sent") == "1234"


def test_a_field_that_makes_a_tag_at_each_tab_is_no_failure(world):
    to_tag = "if (event.key == `Tab`) { this.before(value + ` `); value = ``; return false }"
    assert (
        outcome(world.open(f"<input aria-label=Go onkeydown='{to_tag}'>"), "red\tblue\t")
        == "ok, it is empty after the Tab"
    )


@pytest.mark.parametrize(("action", "end"), [("type", "total -5"), ("fill", "re-sign")])
def test_marks_that_are_lost_beyond_the_quote_are_told(world, action, end):
    tab = world.open("<textarea aria-label=Go oninput='value = value.replace(`-`, ``)'></textarea>")
    reply = tab.act({"action": action, "target": FIELD, "value": "word " * 42 + end})
    assert '…", which does not have the text just as it was given\n' in reply


def test_a_field_that_changes_after_a_later_enter_is_told(world):
    later = "<input id=sum aria-label=Sum><textarea onkeyup='if (event.key == `b`) sum.value = 0'></textarea>"
    assert outcome(world.open(FIRST + later), "one\t5\ta\nb").endswith(f'but {SUM} then changed to "0"')


def test_a_field_that_is_emptied_after_an_enter_that_sent_nothing_is_told(world):
    later = "<input id=sum aria-label=Sum><input onkeyup='if (event.key == `Enter`) sum.value = ``'>"
    assert outcome(world.open(FIRST + later), "one\t5\tx\n").endswith(f"but {SUM} was then emptied")


def test_a_form_in_a_table_may_empty_itself_once_it_is_sent(world):
    tab = world.open(f"<form onsubmit='reset(); return false'><table><td>{FIRST}<td><input></table><button>Send</form>")
    assert outcome(tab, "one\ttwo\n") == "ok, it is empty after the Enter"


@pytest.mark.parametrize(
    ("text", "note"), [("1234", ""), ("-1.234", ", which have its letters and digits, but not just as they were typed")]
)
def test_signs_that_are_lost_across_boxes_are_told(world, text, note):
    digits_only = "value = value.replace(/[^0-9]/g, ``); if (value.length == 2) next.focus()"
    tab = world.open(f"<input aria-label=Go oninput='{digits_only}'><input id=next>")
    assert outcome(tab, text) == f"ok, it went into 2 fields{note}"
