"""Text lands where a real mouse and keyboard would put it, in editors of every kind, or the step fails."""

import sys

import pytest

from tests.harness.world import click, fill, press, typing

pytestmark = pytest.mark.usefixtures("shown_or_hidden")
EDITORS = ["prosemirror", "lexical", "quill", "codemirror"]
CODE = "def f(x):\n    if (x):\n        return ['a']\n\n" + "".join(f"line {number}\n" for number in range(80))


def paste(value, target=None):
    return {"action": "paste", "value": value, **({"target": target} if target else {})}


def select(target, **fields):
    return {"action": "select_text", "target": target, **fields}


def test_a_click_puts_the_caret_in_the_text_that_it_names(world):
    tab = world.open("<div id=e contenteditable><p>Intro text.</p><p>First <b>bold</b> step.</p><p>Last one.</p></div>")
    tab.act(click('text "step."'), press("End"), typing(" More"))
    tab.act(click('text "Intro"', count=2), typing("Opening"))
    tab.act(click('text "Last one."', count=3), typing("End"))
    assert tab.js("[...e.children].map((p) => p.textContent)") == ["Opening text.", "First bold step. More", "End"]


def test_an_editor_that_takes_its_text_from_textinput_gets_each_key_once(world):
    tab = world.open(
        """<div id=e contenteditable>></div><script>model = '';
        e.addEventListener('textInput', (event) => { event.preventDefault(); e.textContent = model += event.data })</script>"""
    )
    tab.act(typing("Open", "textbox"))
    assert tab.js("[model, e.textContent]") == ["Open", "Open"]


def test_typing_into_a_field_that_the_page_removes_is_an_error(world):
    tab = world.open("<div contenteditable oninput='this.remove()'>Old</div>")
    reply = tab.attempt(typing("Open", "textbox"))
    assert reply.code == "value_rejected" and "removed the field" in reply.text


@pytest.mark.parametrize("editor", EDITORS)
def test_an_editor_follows_clicks_selections_and_pastes(app, editor):
    tab = app(editor)
    tab.act(fill("textbox", "one two three\nfour five\nsix"))
    tab.act(click('text "four"', count=2), typing("4"), select('text "wo thr"'), paste("-"))
    tab.act(click('text "six"'), press("Home"), press("Delete") | {"count": 2})
    assert tab.js("state()") == "one t-ee\n4 five\nx"


@pytest.mark.parametrize("query", ["", "?textarea"])
def test_monaco_has_the_text_in_its_model(app, query):
    tab = app("monaco", query, source="monaco")
    tab.act(click('text "second"', count=2), typing("2nd"), select('text "ld wo"'), paste("-"))
    assert tab.js("state()") == "o-rds\n2nd line"
    assert tab.act(fill('text "2nd"', CODE)).splitlines()[0].endswith(": ok")
    assert tab.js("state()") == CODE
    tab.act(fill('text "line 79"', "a"), typing("b\ncd"), press("Backspace"))
    assert tab.js("state()") == "ab\nc"


def test_monaco_that_is_read_only_takes_nothing_and_says_so(app):
    tab = app("monaco", "?locked", source="monaco")
    for step in (fill("textbox", "new"), typing("new", "textbox"), paste("new", "textbox")):
        assert tab.attempt(step).code in ("value_rejected", "target_disabled")


def test_a_plain_edit_context_takes_fill_and_keys(world):
    tab = world.open(
        """<div id=e aria-label=Code tabindex=0 style="height:40px"></div><script>e.editContext = new EditContext();
        e.editContext.ontextupdate = () => e.textContent = e.editContext.text</script>"""
    )
    tab.act(fill('textbox "Code"', "old"), fill("textbox", "new"), typing("er!", "textbox"), press("Backspace"))
    assert tab.js("[e.editContext.text, e.textContent]") == ["newer", "newer"]


def test_a_sheet_takes_text_through_its_off_screen_field(world):
    tab = world.open(
        """<table role=grid onclick="cell = event.target; t.focus()"><tr><td>A1<td>B1</table>
        <textarea id=t style="position:fixed;left:-999px" oninput="cell.append(value); value = ''"></textarea>"""
    )
    assert "the page shows it" in tab.act(typing("+7", 'text "B1"'))
    assert tab.js("cell.textContent") == "B1+7"
    assert tab.attempt(fill('text "A1"', "x")).code == "unsupported"


@pytest.mark.parametrize("step", [typing("hello"), paste("hello"), typing("hello", "button")])
def test_text_that_reached_nothing_is_an_error(world, step):
    restless = "setInterval(() => p.textContent++, 20); onkeydown = () => document.body.className = 'keyboard'"
    reply = world.open(f"<button>B</button><p id=p>0</p><script>{restless}</script>").attempt(step)
    assert reply.code == "value_rejected" and "reached nothing" in reply.text


def test_keys_that_a_page_takes_without_a_field_are_not(world):
    tab = world.open("<p id=p></p><script>onkeydown = (event) => { p.append(event.key) }</script>")
    assert "the page shows it" in tab.act(typing("crane"))


@pytest.mark.parametrize("later", ["setTimeout", "requestAnimationFrame"])
def test_code_boxes_that_move_the_focus_later_get_every_digit(world, later):
    box = f"<input maxlength=1 size=1 oninput='{later}(() => nextElementSibling?.focus())'>"
    tab = world.open(f"<div id=d>{box * 6}</div>")
    reply = tab.act(typing("112358", tab.ref("textbox")))
    assert tab.js("[...d.children].map((box) => box.value).join('')") == "112358" and "112358" not in reply
    tab = world.open(f"<div>{box * 4}</div>")
    assert tab.attempt(typing("112358", tab.ref("textbox"))).code == "value_rejected"


def test_paste_goes_to_the_caret_and_is_an_error_where_it_is_refused(world):
    tab = world.open(
        """<input aria-label=A id=a value=ad><input aria-label=B onpaste="return false"><textarea id=t>to be or not</textarea>"""
    )
    tab.act(
        press("Home", 'textbox "A"'), press("ArrowRight"), paste("b\r\nc\n"), select('text "or not"'), paste("x\ny")
    )
    assert tab.js("[a.value, t.value]") == ["ab cd", "to be x\ny"]
    assert tab.attempt(paste("x", 'textbox "B"')).code == "value_rejected"


def test_a_page_may_turn_a_selection_into_a_mark(world):
    tab = world.open('<p onmouseup="this.after(`Marked ${getSelection()}`); getSelection().empty()">Ada in Rome</p>')
    reply = tab.act({"action": "select_text", "target": 'text "Rome"'})
    assert "the page then cleared the selection" in reply and "Marked Rome" in reply


def test_select_text_selects_exactly_that_text_or_says_that_it_is_ambiguous(world):
    tab = world.open("<h1>Title</h1><p>It’s the <b>very</b> end of the line</p>")
    assert 'selected "it\'s the very end"' in tab.act(select('text "it\'s the very end"'))
    assert tab.js("String(getSelection())") == "It’s the very end"
    tab.act(select("heading"))
    assert tab.js("String(getSelection())") == "Title"
    assert tab.attempt(select('text "the"')).code == "ambiguous_target"


@pytest.mark.parametrize(
    ("key", "pressed"),
    [
        ("Cmd+K", "k KeyK Meta"),
        ("Mod+Shift+k", "K KeyK Control Shift"),
        ("?", "? Slash Shift"),
        ("Shift+1", "! Digit1 Shift"),
    ],
)
def test_a_chord_is_what_a_real_keyboard_sends(world, key, pressed):
    held = "['Control', 'Meta', 'Shift'].filter((name) => e.getModifierState(name))"
    tab = world.open(f"<script>onkeydown = (e) => {{ got = [e.key, e.code, ...{held}].join(' ') }}</script>")
    assert ("not on a Mac" in tab.act(press(key))) == ("Meta" in pressed)
    assert tab.js("got") == pressed


def test_on_a_mac_mod_is_command_and_control_gets_a_note(world):
    tab = world.open("<script>onkeydown = (e) => { got = [e.ctrlKey, e.metaKey] }</script>")
    world.browser.attach(tab.url).send("Emulation.setUserAgentOverride", userAgent="Macintosh", platform="MacIntel")
    assert "Mac" not in tab.act(press("Mod+Enter")) and tab.js("got") == [False, True]
    assert "is on a Mac" in tab.act(press("Control+Enter")) and tab.js("got") == [True, False]


@pytest.mark.parametrize("body", ["<body contenteditable>", "<body onload='document.designMode = `on`'>"])
def test_a_click_gives_the_keyboard_to_an_editor_that_is_a_whole_frame(world, body):
    tab = world.open(f'<input id=f autofocus><iframe srcdoc="{body}<p>First</p><p>Second</p>"></iframe>')
    assert tab.read().count("focused") <= 1
    tab.act(click('text "First"'), press("End"), typing("!"))
    assert tab.js("[f.value, frames[0].document.body.textContent]") == ["", "First!Second"]


@pytest.mark.parametrize("step", [typing("!", 'textbox "Text"'), press("End", 'textbox "Text"')])
def test_keys_stay_in_an_editor_that_is_a_whole_frame(world, step):
    tab = world.open('<input id=f autofocus><iframe srcdoc="<body contenteditable aria-label=Text>Hi"></iframe>')
    tab.act(step, typing("?"))
    assert tab.js("[f.value, frames[0].document.body.textContent.includes('?')]") == ["", True]


def test_fill_replaces_all_in_an_editor_that_hears_of_the_selection_late(world):
    tab = world.open(
        """<div id=e contenteditable>Old</div><script>selected = '';
        document.onselectionchange = () => setTimeout(() => selected = String(getSelection()), 50);
        e.onpaste = (event) => { event.preventDefault();
          e.textContent = e.textContent.replace(selected, event.clipboardData.getData('text/plain')) }</script>"""
    )
    tab.act(fill("textbox", "New"))
    assert tab.js("e.textContent") == "New"


def test_a_line_break_that_an_editor_drops_is_an_error(world):
    tab = world.open(
        """<div id=e contenteditable onbeforeinput="if (event.inputType == 'insertParagraph') return false"></div>"""
    )
    reply = tab.attempt(typing("one\ntwo", "textbox"))
    assert (reply.code, tab.js("e.textContent")) == ("value_rejected", "onetwo")


BLOCKS = """<style>[data-hint]::after {content: attr(data-hint)}</style>
<p contenteditable aria-label=Block><span contenteditable=false style='pointer-events: none' data-hint='Write here'></span></p>
<script>document.onpaste = (event) => {
  event.preventDefault();
  for (const line of event.clipboardData.getData('text/plain').split('\\n')) {
    document.body.appendChild(Object.assign(document.createElement('p'), {contentEditable: true, textContent: line})).focus();
  }
}</script>"""


def test_text_that_a_block_editor_spreads_over_new_blocks_is_found_there(world):
    tab = world.open(BLOCKS)
    assert tab.outline() == '[textbox "Block"]'
    assert "ok, the page shows it" in tab.act(paste("One thing\nAnother", "textbox"))


@pytest.mark.parametrize("text", ["one", "one\ntwo"])
def test_a_paste_that_the_page_answers_with_a_message_is_an_error(world, text):
    tab = world.open(
        """<div contenteditable onpaste="event.preventDefault(); note.append('Not allowed'); ok.focus()">Old</div>
        <p id=note></p><button id=ok>OK</button>"""
    )
    reply = tab.attempt(paste(text, "textbox"))
    assert reply.code == "value_rejected" and "Not allowed" in reply.text


@pytest.mark.parametrize("text", ["15", "15\n"])
def test_a_cell_that_spends_the_first_key_on_opening_its_editor_commits_nothing(world, text):
    tab = world.open(
        """<p id=cell tabindex=0 onkeydown="event.preventDefault(); t.hidden = false; t.value = 74; t.focus()">74</p>
        <input id=t hidden onkeydown="if (event.key == 'Enter') cell.textContent = value">"""
    )
    reply = tab.attempt(typing(text, 'text "74"'))
    assert reply.code == "value_rejected" and 'now holds "745"' in reply.text
    assert tab.js("cell.textContent") == "74"


def test_a_message_that_is_sent_on_keypress_is_no_failure(world):
    tab = world.open(
        """<p id=chat></p><textarea
        onkeypress="if (event.key == 'Enter') { event.preventDefault(); chat.append(value); value = '' }"></textarea>"""
    )
    assert "+ Hello" in tab.act(typing("Hello\n", "textbox"))


def test_a_slider_that_tells_its_value_a_frame_later_is_moved_all_the_way(world):
    tab = world.open(
        """<div role=slider tabindex=0 aria-valuenow=2 style='height: 20px'
        onkeydown="requestAnimationFrame(() => this.ariaValueNow++)"></div>"""
    )
    tab.act(fill("slider", "9"))
    assert tab.outline() == '[slider value="9" focused]'


def test_a_pickers_field_that_hands_on_its_date_at_tab_does_so(world):
    tab = world.open(
        """<div aria-haspopup=dialog><input onkeydown="if (event.key == 'Tab') day.append(value)"></div><p id=day>"""
    )
    tab.act(fill("textbox", "2025-08-01"))
    assert tab.js("day.textContent") == "2025-08-01"


def test_a_pagers_box_that_keeps_its_number_as_a_placeholder_has_taken_it(world):
    tab = world.open("""<input placeholder=1 onblur="if (value < 9) placeholder = value; value = ''">""")
    assert "as its placeholder" in tab.act(fill("textbox", "7"))
    assert tab.attempt(fill("textbox", "70")).code == "value_rejected"


def test_a_date_that_the_page_pads_with_zeros_is_kept(world):
    tab = world.open("""<input onchange="value = '03/04/2027'">""")
    assert 'it now holds "03/04/2027"' in tab.act(fill("textbox", "3/4/2027"))
    assert tab.attempt(fill("textbox", "4/3/2027")).code == "value_rejected"


def test_deleting_a_word_scrolls_to_the_caret_unless_text_was_selected(world):
    tab = world.open("<input value='one two three'><div style='height: 5000px'></div>")
    word = "Alt" if sys.platform == "darwin" else "Control"
    tab.act(click("textbox"), press("End"), press("Shift+ArrowLeft"))
    tab.js("scrollTo(0, 2000)")
    tab.act(press(f"{word}+Backspace"))
    assert tab.js("scrollY") == 2000
    tab.act(press(f"{word}+Backspace"))
    assert tab.js("scrollY") < 100


def numbered_lines(count):
    return "\n".join(f"line {number}" for number in range(count))


@pytest.mark.parametrize(
    ("handlers", "start"),
    [
        ("oninput='if (innerText.length > 200) innerText = innerText.slice(0, 200)'", ""),
        ("oninput='innerText = innerText.split(`\\n`).slice(-25).join(`\\n`)'", ""),
        ("onbeforeinput='return false' onpaste='return false'", numbered_lines(25).replace("\n", "<br>")),
    ],
    ids=["keeps the start", "keeps the end", "takes nothing"],
)
def test_an_editor_that_lacks_lines_does_not_pass_for_one_that_draws_a_part(world, handlers, start):
    tab = world.open(f"<div contenteditable style='min-height: 2000px' {handlers}>{start}</div>")
    assert tab.attempt(fill("textbox", numbered_lines(40))).code == "value_rejected"


def test_an_editor_that_draws_a_part_is_judged_by_that_and_says_so(app):
    tab = app("codemirror")
    assert "ok, the part in view matches, and the rest was not read back" in tab.act(
        fill("textbox", numbered_lines(400))
    )
    assert tab.js("state()") == numbered_lines(400)


def test_an_editor_that_draws_a_part_may_not_drop_the_end(app):
    tab = app("codemirror", "?limit=3400")
    assert tab.attempt(fill("textbox", numbered_lines(400))).code == "value_rejected"
    assert tab.js("state()") == numbered_lines(400)[:3400]
