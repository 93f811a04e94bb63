"""Reaching things: by hovering, by keyboard alone, at a point, within a row, and however they are spelt."""

import re

import pytest

from bmcp import session_ids
from tests.harness.world import click, fill, press, typing

pytestmark = pytest.mark.usefixtures("shown_or_hidden")
HIT = "<script>onclick = (event) => hit = event.target.id</script>"
UNSEEN = "position:absolute;width:1px;height:1px;overflow:hidden;clip:rect(0,0,0,0);clip-path:inset(50%)"


def hover(target, **fields):
    return {"action": "hover", "target": target, **fields}


@pytest.mark.parametrize(
    "css",
    [
        "li button { display: none } li:hover button { display: inline }",
        "li:not(:hover) button { visibility: hidden; opacity: 0 } button { transition: all .4s }",
        r"@layer a { button { display: none } @media (min-width: 1px) { .on\:hover { li:hover > & { display: block } } } }",
    ],
)
def test_what_css_shows_on_hover_stays_for_the_next_call(world, css):
    row = "<li>{0} <button id={0} class=on:hover>Remove</button>"
    tab = world.open(f"<style>{css}</style><ul>{row.format('Milk')}{row.format('Eggs')}</ul><p>Away</p>{HIT}")
    assert "Remove" not in tab.read()
    assert tab.act(hover('text "Eggs"')).count('button "Remove"') == 1
    tab.act(click('button "Remove"'))
    assert tab.js("hit") == "Eggs"
    tab.act(hover('text "Away"'))
    assert "Remove" not in tab.read()


def test_the_page_is_as_it_was_once_the_users_own_mouse_moves(world):
    tab = world.open("<style>p:hover { color: red }</style><p>Here</p>")
    page_as_text = "[document.documentElement.outerHTML, document.styleSheets[0].cssRules[0].cssText]"
    before = tab.js(page_as_text)
    tab.act(hover('text "Here"'))
    assert tab.js(page_as_text) != before
    page = world.browser.attach(tab.url)
    for x in (300, 310):
        page.send("Input.dispatchMouseEvent", type="mouseMoved", x=x, y=200)
    page.wait("!document.querySelector('[data-bmcp-hover]')")
    assert tab.js(page_as_text) == before


def test_a_stylesheet_that_cannot_be_read_is_named_as_the_cause(world):
    css = "button { display: none } p:hover button { display: inline }"
    sheet = world.site.file(css, host="cdn.test", headers={"Content-Type": "text/css"})
    tab = world.open(f"<link rel=stylesheet href={sheet}><p>Row <button>Remove</button>")
    reply = tab.attempt(hover('text "Row"'), click("button"))
    assert reply.code == "target_not_found" and "stylesheets cannot be read" in reply.text


def test_what_css_shows_on_focus_shows(world):
    tab = world.open("<style>p { display: none } input:focus + p { display: block }</style><input><p>Eight letters</p>")
    assert "+ Eight letters" in tab.act(click("textbox"))
    assert "- Eight letters" in tab.act(click('text "Eight letters"'))


def test_controls_that_only_a_keyboard_reaches_are_used_by_it(world):
    tab = world.open(
        f"""<div style="position:relative;height:200px;background:#ccc"><div style="{UNSEEN}"><input id=r type=range></div></div>
        <div id=on role=button tabindex=0 aria-label="Enable" style="{UNSEEN};left:-1px;top:-1px"></div>{HIT}"""
    )
    reply = tab.act(fill("slider", "30"), press("ArrowRight", "slider") | {"count": 3}, click('button "Enable"'))
    assert tab.js("[r.value, hit]") == ["33", "on"] and "as by keyboard" in reply


def test_and_it_is_told_when_they_do_nothing(world):
    reply = world.open(f'<button style="{UNSEEN}">Enable</button>').act(click("button"), click("button"))
    assert "as by keyboard" in reply and "Nothing changed" in reply


def test_but_not_from_behind_a_dialog(world):
    tab = world.open(
        f"""<button style="{UNSEEN}">Enable</button><div role=dialog aria-modal=true style="position:fixed;inset:0">Ask</div>"""
    )
    assert tab.attempt(click("button")).code == "target_covered"


@pytest.mark.parametrize(
    "ask",
    [
        "made().click()",
        "made().showPicker()",
        "setTimeout(() => made().dispatchEvent(new MouseEvent('click')), 100)",
        "document.body.appendChild(made()).click()",
        "showOpenFilePicker().then(([handle]) => handle.getFile()).then(take)",
    ],
)
def test_a_file_input_that_is_made_on_demand_gets_the_file(world, ask):
    (world.uploads / "a.txt").write_text("hello")
    tab = world.open(
        f"""<button onclick="{ask}">Attach</button><p id=p></p><script>take = async (file) => p.append(await file.text());
        made = () => Object.assign(document.createElement('input'), {{type: 'file', onchange() {{ take(this.files[0]) }}}})</script>""",
        host="127.0.0.1",
    )
    assert "+ hello" in tab.act({"action": "upload", "target": 'button "Attach"', "paths": ["a.txt"]})


@pytest.mark.parametrize("button", ["<button>Send</button>", "<input type=image alt=Send>"])
def test_upload_never_sends_a_form(world, button):
    (world.uploads / "a.txt").write_text("hello")
    reply = world.open(f"<form>{button}</form>").attempt({"action": "upload", "target": "button", "paths": ["a.txt"]})
    assert (reply.code, reply.ran) == ("unsupported", "no")


def test_hover_and_drag_take_points(world):
    box = "<div role=img aria-label={} style='position:fixed;left:{}px;top:100px;width:100px;height:50px'></div>"
    note = (
        "for (const type of ['mousemove', 'mousedown', 'mouseup']) addEventListener(type, (e) => at[type] = [e.x, e.y])"
    )
    tab = world.open(f"{box.format('A', 0)}{box.format('B', 200)}<script>at = {{}}; {note}</script>")
    tab.act(hover('image "A"', x=10, y=20))
    assert tab.js("at.mousemove") == [10, 120]
    drag = {"action": "drag", "target": 'image "A"', "x": 95, "y": 25, "to": 'image "B"', "toX": 5, "toY": 10}
    tab.act(drag)
    assert tab.js("[at.mousedown, at.mouseup]") == [[95, 125], [205, 110]]
    refused = tab.attempt(drag | {"toX": 500})
    assert (refused.code, refused.ran) == ("invalid_argument", "no")


@pytest.mark.parametrize(
    "row",
    [
        "<table><tr><td>{name}<td>Admin<td>{button}</table>",
        "<li><a href=#>{name}</a> {button}</li>",
        "<div class=card><div><span>{name}</span></div><div>Admin {button}</div></div>",
        "<div><h3>{name}</h3><p>Admin</p>{button}</div>",
        "<h2>{name}</h2><p>Admin</p>{button}",
    ],
)
def test_within_means_the_row_of_a_text_and_never_its_neighbour(world, row):
    def page_of(people, lacking=()):
        buttons = {name: "" if name in lacking else f"<button id={name}>Delete</button>" for name in people}
        return world.open(f"<div>{''.join(row.format(name=name, button=buttons[name]) for name in people)}</div>{HIT}")

    tab = page_of([f"P{number}" for number in range(70)])
    for target, name in [('button "Delete"', "P1"), ('text "Delete"', "P68")]:
        tab.act(click(target, within=f'text "{name}"'))
        assert tab.js("hit") == name
    reply = page_of(["Ada", "Bob"], lacking=["Ada"]).attempt(click('button "Delete"', within='text "Ada"'))
    assert (reply.code, reply.ran) == ("target_not_found", "no") and "Elsewhere" in reply.text


@pytest.mark.parametrize(
    "grid", ["<div role=grid><div role=row>{}</div></div>", "<div role=grid><div>{}</div></div>", "<div>{}</div>"]
)
def test_within_keeps_to_the_row_where_cells_are_placed_one_by_one(world, grid):
    cells = ["Ada", "<button onclick=\"this.after('Gone')\">Delete</button>", "Bob", "locked"]
    place = "<div style='position: absolute; top: {}px; left: {}px; height: 30px'>{}</div>".format
    boxes = "".join(place(n // 2 * 30, n % 2 * 99, cell) for n, cell in enumerate(cells))
    tab = world.open(grid.format(boxes))
    assert tab.attempt(click("button", within='text "Bob"')).code == "target_not_found"
    assert "Gone" in tab.act(click("button", within='text "Ada"'))


def test_within_finds_the_button_of_a_card_whose_parts_are_placed(world):
    card = """<div style='position: relative; height: 99px'><b style='position: absolute; top: 0'>{0}</b>
    <button style='position: absolute; top: 50px' onclick="this.after('Bought {0}')">Buy</button></div>""".format
    assert "Bought Hat" in world.open(card("Cap") + card("Hat")).act(click("button", within='text "Hat"'))


def test_within_a_region_or_a_frame_looks_only_inside_it(world):
    frame = world.site.page("<input aria-label=City>", host="pay.test")
    tab = world.open(
        f"""<fieldset><legend>Billing</legend><input id=b aria-label=City></fieldset><input aria-label=Zip>
        <fieldset><legend>Shipping</legend><input id=s aria-label=City></fieldset><iframe title=Card src={frame}></iframe>"""
    )
    city = fill('textbox "City"', "Bern")
    tab.act(city | {"within": 'group "Shipping"'}, city | {"within": 'iframe "Card"', "value": "Rome"})
    assert tab.js("[b.value, s.value]") == ["", "Bern"] and 'value="Rome"' in tab.read()
    assert tab.attempt(click('textbox "Zip"', within='group "Billing"')).code == "target_not_found"
    assert 'matches group "Postal"' in tab.attempt(city | {"within": 'group "Postal"'}).text


def test_a_field_that_is_called_by_its_value_is_suggested(world):
    reply = world.open("<div role=combobox tabindex=0>Add tags</div>").call("read_page", target='combobox "Add tags"')
    assert reply.code == "target_not_found"
    assert 'combobox value="Add tags"' in reply.text


def test_fine_marks_match_their_plain_spelling(world):
    tab = world.open(
        "<button id=b>Don’t save…</button><p>Pages 1–3 of&nbsp;“Notes”…</p><select><option>A<option>Côte d’Or</select>"
    )
    plain = 'Pages 1-3 of "Notes"...'
    tab.act(click('button "Don\'t save..."'), hover(f'text "{plain}"'), fill("combobox", "Côte d'Or"))
    assert "1 matching line" in tab.ok("find", query=plain).text
    assert tab.call("wait_for", text=plain, gone=True, timeoutMs=0).code == "wait_timeout"
    assert 'Similar: "Pages 1–3' in tab.call("wait_for", text="Pages 1-4 of Notes", timeoutMs=0).text
    assert "Don’t save" in tab.call("wait_for", target='button "Dont save"', timeoutMs=0).text
    assert "Similar" in tab.ok("wait_for", text="Pages 1-4 of Notes", gone=True).text


SUGGESTING = """<input id=i role=combobox aria-label=Region value=All oninput="l.hidden = false" onblur="l.hidden = true; {}">
<ul id=l role=listbox hidden><li role=option onmousedown="i.value = chosen = 'North'">North</ul><script>chosen = 'All'</script>"""


def test_a_field_with_suggestions_takes_its_option_and_other_text_only_if_it_keeps_it(world):
    strict = world.open(SUGGESTING.format("value = chosen"))
    assert 'It offers "North"' in strict.attempt(fill("combobox", "Nor")).text
    assert strict.js("i.value") == "All"
    strict.act(fill("combobox", "north"))
    assert strict.js("chosen") == "North"
    free = world.open(SUGGESTING.format(""))
    assert "as free text" in free.act(fill("combobox", "Nor"))
    free.act(fill("combobox", "North"), typing("!"))
    assert free.js("[i.value, chosen]") == ["North!", "All"]


RECIPIENTS = """<ul><li><input id=i role=combobox aria-label=To
onblur="if (value) parentNode.insertAdjacentHTML('beforebegin', `<li class=chip>${value}<span>,</span>`), value = ''"></ul>"""
ENTERED = "[...document.querySelectorAll('.chip')].map((chip) => chip.firstChild.data)"


def test_a_plain_field_that_makes_a_chip_of_its_text_has_kept_it(world):
    refusing = """<div><p>12</p><p id=fault></p>
    <input aria-label=Code onchange="fault.innerHTML = `<b>${value}</b> has expired`; value = ''"></div>"""
    tab = world.open(RECIPIENTS.replace("role=combobox", "") + refusing)
    assert "as a new entry" in tab.act(fill('textbox "To"', "zoe@example.test"))
    assert [tab.attempt(fill('textbox "Code"', code)).code for code in ("12", "SAVE")] == ["value_rejected"] * 2


@pytest.mark.parametrize(
    "refusal", ["<p>Not allowed:</p><p>blue</p>", "<p><b aria-invalid=true>blue</b></p>", "<p role=alert>blue</p>"]
)
def test_a_refusal_that_repeats_the_text_is_no_chip(world, refusal):
    tab = world.open(f"""<input onchange="insertAdjacentHTML('beforebegin', '{refusal}'); value = ''">""")
    assert tab.attempt(fill("textbox", "blue")).code == "value_rejected"


def test_a_chip_may_come_with_a_new_count(world):
    add = "insertAdjacentHTML('beforebegin', '<b>blue</b>'); count.textContent = '1 of 5'; value = ''"
    assert "as a new entry" in world.open(f'<p id=count>0 of 5</p><input onchange="{add}">').act(
        fill("textbox", "blue")
    )


def test_text_that_becomes_a_chip_is_kept_and_a_refused_one_leaves_none(world):
    tab = world.open(RECIPIENTS)
    assert "as a new entry" in tab.act(fill("combobox", "zoe@example.test"), fill("combobox", "al@example.test"))
    assert tab.attempt(fill("combobox", ["bo@example.test"])).code == "invalid_argument"
    assert tab.js(ENTERED) == ["zoe@example.test", "al@example.test"]


def test_a_select_that_goes_back_may_have_given_a_command(world):
    tab = world.open("<select onchange='p.append(value); selectedIndex = 0'><option>Add…<option>Phone</select><p id=p>")
    reply = tab.attempt(fill("combobox", "Phone"))
    assert (reply.code, reply.ran) == ("value_rejected", "yes")
    assert "menu of commands" in reply.text and "+ Phone" in reply.text


def test_the_log_names_what_lay_under_a_point(world):
    tab = world.open("<button style='position: fixed; inset: 0 auto auto 0; width: 99px'>Delete account</button>")
    client = f"point-{tab.id}"
    tab.act({"action": "click", "x": 40, "y": 10}, session=session_ids.new(client))
    assert world.stack.result_of(client)["steps"][0]["element"] == 'button "Delete account"'


def test_a_search_box_follows_no_suggestion(world):
    tab = world.open(f"<search>{SUGGESTING.format('')}</search>")
    tab.act(fill("combobox", "North"))
    assert tab.js("[i.value, chosen]") == ["North", "All"]


def test_a_dropdown_that_ignores_the_choice_is_an_error(world):
    tab = world.open(
        """<button aria-haspopup=listbox onclick="l.hidden = !l.hidden">Size: S</button>
        <ul id=l role=listbox hidden onclick="hidden = true"><li role=option>S<li role=option>L</ul>"""
    )
    assert tab.attempt(fill("button", "L")).code == "value_rejected"


def test_fill_gives_no_command_of_a_menu(world):
    tab = world.open(
        """<button aria-haspopup=menu onclick="m.hidden = !m.hidden">More</button>
        <ul id=m role=menu hidden><li role=menuitem onclick="deleted = 1">Delete</ul>"""
    )
    assert tab.attempt(fill("button", "Delete")).code == "invalid_argument"
    assert tab.js("[typeof deleted, m.hidden]") == ["undefined", True]


def test_a_native_slider_follows_a_drag(world):
    tab = world.open("<input type=range value=0 style='width: 216px' onchange='document.title = value'>")
    tab.act({"action": "drag", "target": "slider", "x": 8, "y": 8, "to": "slider", "toX": 158, "toY": 8})
    assert tab.js("document.title") == "75"


CHIPS = """<div id=box role=combobox aria-label=Towns aria-expanded=false onclick="show(true)" style='width: 200px'>
<div id=chips role=listbox></div><input id=i onblur="show(false)" onkeydown="if (event.key == 'Backspace') chosen.pop(), draw()">
<div id=list role=listbox aria-multiselectable=true hidden style='position: absolute'></div></div>
<script>chosen = ['Basel']; show = (open) => { list.hidden = !(box.ariaExpanded = open) }
option = (town, marked) => `<div role=option aria-selected=${marked}>${town}</div>`
function draw() {
  chips.innerHTML = chosen.map((town) => option(town, true)).join('')
  list.innerHTML = ['Basel', 'Bern', 'Chur', 'Sion'].filter((town) => !chosen.includes(town)).map((town, n) => option(town, !n)).join('')
}
list.onmouseover = ({target}) => [...list.children].forEach((row) => row.ariaSelected = row == target)
list.onmousedown = (event) => { event.preventDefault(); chosen.push(event.target.textContent); draw() }
draw()</script>"""


def test_a_dropdown_whose_choice_is_a_list_and_whose_mark_follows_the_pointer(world):
    tab = world.open(CHIPS)
    tab.act(fill("combobox", ["Sion", "Chur"]))
    assert tab.js("chosen") == ["Sion", "Chur"]


@pytest.mark.parametrize(("onchange", "code"), [("", "value_rejected"), ("shown.textContent = value", "ok")])
def test_a_hidden_select_counts_only_if_the_dropdown_beside_it_follows(world, onchange, code):
    tab = world.open(
        f"""<select id=s aria-label=Size tabindex=-1 style='position: absolute; opacity: 0' onchange='{onchange}'>
        <option>S<option>L</select><div id=shown role=combobox>S</div>"""
    )
    assert tab.attempt(fill('combobox "Size"', "L")).code == code
    assert tab.js("s.value == shown.textContent")


def test_a_box_that_lies_over_its_own_content_is_named_with_the_point_to_click(world):
    tab = world.open(
        f"""<style>ul {{position: relative}} ul::after {{content: ''; position: absolute; inset: 0}}</style>
        <ul id=list><li>Pears</ul>{HIT}"""
    )
    refusal = tab.attempt(click('text "Pears"')).text
    x, y = re.search(r"the box around it lies over it. A click at x=(\d+), y=(\d+)", refusal).groups()
    tab.act({"action": "click", "x": int(x), "y": int(y)})
    assert tab.js("hit") == "list"


MARKING = """<input id=i role=combobox aria-label=Payee oninput="l.hidden = false" onblur="l.hidden = true">
<ul id=l role=listbox hidden><li role=option onmousedown="i.value = 'Chosen'" style='{}'>{}</ul>"""


@pytest.mark.parametrize(
    ("style", "label", "held"),
    [
        ("", "<b style='display: inline-block'>Bern</b>au", "Bern"),
        ("display: flex; gap: 3px", "<b>Bern</b> Airport", "Bern"),
        ("display: flex; gap: 20px", "<b>Bern</b> Switzerland", "Chosen"),
        ("", "Bern<div>Switzerland</div>", "Chosen"),
    ],
)
def test_the_marked_start_of_an_option_is_not_its_first_line(world, style, label, held):
    tab = world.open(MARKING.format(style, label))
    reply = tab.act(fill("combobox", "Bern"))
    assert tab.js("i.value") == held
    assert ('the option is "Bern Switzerland"' if held == "Chosen" else "no option was chosen") in reply


def test_what_covers_a_target_is_named_as_a_whole(world):
    days = "".join(f"<span style='display: inline-block; width: 90px; height: 60px'>{day}</span>" for day in (1, 2))
    tab = world.open(f"<button>Go</button><div style='position: absolute; inset: 0 auto auto 0'>{days} May</div>")
    assert 'covered by text "1 2 May"' in tab.attempt(click('button "Go"')).text
