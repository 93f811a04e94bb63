"""What a real mouse and keyboard would do, and refusing what they could not."""

import re

import pytest

from tests.harness.world import click, fill, press

pytestmark = pytest.mark.usefixtures("shown_or_hidden")


def logging(types):
    return f"<script>log = []; for (const t of '{types}'.split(' ')) addEventListener(t, (e) => log.push(e), true)</script>"


def test_a_click_is_the_whole_sequence_with_coordinates(world):
    types = "pointerover mouseover pointermove mousemove pointerdown mousedown focusin pointerup mouseup click"
    box = "position:fixed;left:100px;top:40px;width:60px;height:20px"
    tab = world.open(f"<button style='{box}'>B</button>{logging(types + ' dblclick')}")
    tab.act(click("button", count=2, modifiers=["Shift"]))
    again = ["pointerdown", "mousedown", "pointerup", "mouseup", "click", "dblclick"]
    assert tab.js("log.map((e) => e.type)") == [*types.split(), *again]
    assert tab.js("const e = log.at(-2); return [e.clientX, e.clientY, e.detail, e.shiftKey]") == [130, 50, 2, True]
    tab.act(click("button", x=5, y=6))
    assert tab.js("[log.at(-1).clientX, log.at(-1).clientY]") == [105, 46]


def test_prevent_default_is_honoured(world):
    tab = world.open(
        """<input id=f aria-label=F onkeydown="return event.keyCode != 88">
        <button onmousedown="this.after('Acted'); return false">Keep</button>
        <button onpointerdown="this.after('Menu'); event.preventDefault()" onmousedown="this.after('No')">Open</button>"""
    )
    tab.act({"action": "type", "target": "textbox", "value": "axb"}, click('button "Keep"'), click('button "Open"'))
    assert tab.outline() == '[textbox "F" value="ab" focused] [button "Keep"] Acted [button "Open"] Menu'


def test_keys_carry_their_legacy_fields(world):
    tab = world.open(f"<input>{logging('keydown keypress')}")
    tab.act({"action": "type", "target": "textbox", "value": "a"}, press("Enter"))
    assert tab.js("log.map((e) => [e.type, e.key, e.code, e.keyCode, e.which])") == [
        *(["keydown", "a", "KeyA", 65, 65], ["keypress", "a", "KeyA", 97, 97]),
        *(["keydown", "Enter", "Enter", 13, 13], ["keypress", "Enter", "Enter", 13, 13]),
    ]


def test_keys_do_the_browsers_default_action_once(world):
    tab = world.open(
        f"""<form onsubmit="return false"><input aria-label=A><input disabled><input type=checkbox id=c>
        <button>Go</button></form><dialog id=d><button>In</button></dialog>{logging("change submit")}"""
    )
    tab.act(fill('textbox "A"', "x"), press("Enter"), press("Tab"), press("Space"))
    assert tab.js("[log.map((e) => e.type), c.checked]") == [["change", "submit", "change"], True]
    tab.act(press("Shift+Tab"), press("ctrl+a"), {"action": "type", "value": "new"}, press("Home"), press("Delete"))
    assert 'value="ew" focused' in tab.read()
    tab.js("d.showModal()")
    tab.act(press("Escape"))
    assert tab.js("d.open") is False


def test_an_arrow_commits_a_number_that_it_cannot_step(world):
    tab = world.open(f"<input type=number max=5>{logging('change')}")
    tab.act({"action": "type", "target": "spinbutton", "value": "7"}, press("ArrowUp"))
    assert tab.js("log.map((e) => e.target.value)") == ["7"]


def test_select_all_returns_to_the_editor_that_holds_the_selection(world):
    tab = world.open("<button>Bold</button><div id=e contenteditable>Old words</div>")
    tab.act(click("textbox", count=3), press("Shift+Tab"), press("Control+a"), {"action": "type", "value": "New"})
    assert tab.js("[document.activeElement.id, e.textContent]") == ["e", "New"]


def test_select_all_in_a_list_chooses_every_usable_option(world):
    tab = world.open(f"<select id=s multiple><option>A<option disabled>B<option>C</select>{logging('change')}")
    tab.act(press("Control+a", "listbox"), press("Control+a"))
    assert tab.js("[[...s.selectedOptions].map((each) => each.label), log.length]") == [["A", "C"], 1]


@pytest.mark.parametrize(("key", "is_shown"), [("Home", True), ("End", False)])
def test_a_caret_that_moves_in_an_email_field_is_scrolled_to(world, key, is_shown):
    tab = world.open("<input type=email><div style='height:5000px'></div>")
    tab.act({"action": "type", "target": "textbox", "value": "a@b"}, press("PageDown"), press(key))
    assert tab.js("scrollY < 50") is is_shown


def test_enter_in_a_later_call_goes_to_the_field_just_filled(world):
    tab = world.open("<form onsubmit='this.after(`Sent`); return false'><input></form>")
    tab.act(fill("textbox", "x"))
    assert "+ Sent" in tab.act(press("Enter"))


def test_fill_sets_every_kind_of_field(world):
    tab = world.open(
        """<select id=m multiple><option value=1>One<option>Two<option>Th|ree</select><input type=range id=r max=10>
        <label><input type=radio id=o style="opacity:0;width:0">Pick</label><textarea id=t></textarea>
        <label><input type=checkbox id=h hidden>Styled</label>
        <div role=switch aria-checked=false onclick="this.ariaChecked = true">Sw</div>
        <div role=slider id=s aria-label=S tabindex=0 aria-valuenow=5
          onkeydown="this.ariaValueNow = +this.ariaValueNow + (event.key == 'ArrowRight' ? 1 : -1)">o</div>"""
    )
    slider = tab.ref("slider hint")
    reply = tab.act(
        *(fill("listbox", ["1", "th¦ree"]), fill(slider, "7"), fill('radio "Pick"', True), fill("textbox", "a\n b")),
        *(fill('checkbox "Styled"', True), fill("switch", True), fill('slider "S"', "2")),
    )
    state = "[[...m.selectedOptions].map((o) => o.label), r.value, o.checked, t.value, h.checked, s.ariaValueNow]"
    assert tab.js(state) == [["One", "Th|ree"], "7", True, "a\n b", True, "2"]
    assert 'switch "Sw" checked' in reply


@pytest.mark.parametrize(
    ("html", "value", "code", "said"),
    [
        ("<input type=date>", "31/01/2026", "invalid_argument", "like 2026-01-31"),
        ("<select><option>A<option>B</select>", "C", "invalid_argument", 'It offers "A|B"'),
        ("<input type=range step=10>", "15", "invalid_argument", "steps of 10"),
        ("<input maxlength=3>", "abcdef", "value_rejected", 'holds "abc"'),
        ("<input oninput=\"value = value.replace('.', '')\">", "1.5", "value_rejected", 'holds "15"'),
        ("<input type=number step=any>", "12,50", "value_rejected", 'holds "1250"'),
        ("<input readonly>", "x", "target_disabled", "read-only"),
        ("<input type=checkbox onclick='return false'>", True, "value_rejected", "still unchecked"),
        ("<button>B</button>", "x", "unsupported", "not a field"),
    ],
)
def test_a_value_that_does_not_arrive_is_never_a_success(world, html, value, code, said):
    tab = world.open(html)
    reply = tab.attempt(fill(tab.ref(""), value))
    assert reply.code == code and said in reply.text


@pytest.mark.parametrize(
    ("html", "code", "said"),
    [
        ("<div style='position:fixed;inset:0 0 50%'>We use cookies</div>", "target_covered", '"We use cookies"'),
        ("<script>b.disabled = true</script>", "target_disabled", "disabled"),
        ("<script>b.ariaDisabled = true</script>", "target_disabled", "disabled"),
        ("<dialog id=d aria-label=Ask>?</dialog><script>d.showModal()</script>", "target_covered", 'dialog "Ask"'),
    ],
)
def test_a_covered_or_disabled_target_is_refused(world, html, code, said):
    tab = world.open(f"<button id=b onclick='hit = 1'>Pay</button>{html}")
    reply = tab.attempt(click('button "Pay"'))
    assert (reply.code, reply.ran) == (code, "no") and said in reply.text
    assert tab.js("typeof hit") == "undefined"


def test_a_part_of_a_name_never_stands_for_the_whole(world):
    reply = world.open("<button>Delete account</button>").attempt(click('button "Delete"'))
    assert reply.code == "target_not_found" and 'button "Delete account"' in reply.text


def test_a_click_on_a_card_avoids_the_button_in_its_middle(world):
    tab = world.open(
        "<div onclick='hit = event.target.localName' style='text-align:center;padding:9px'>A <button>Delete</button> B</div>"
    )
    tab.act(click("clickable"))
    assert tab.js("hit") == "div"


@pytest.mark.parametrize("row", ["li", "div"])
def test_a_recycled_row_is_refused_with_both_labels(world, row):
    tab = world.open(
        f"""<div id=list></div><script>items = ['Order 1', 'Order 2', 'Order 3'];
        list.innerHTML = '<{row}><span></span> <button onclick="items.shift(); draw()">Delete</button></{row}>'.repeat(2);
        (draw = () => list.querySelectorAll('span').forEach((span, i) => span.textContent = items[i]))()</script>"""
    )
    first = tab.ref('button "Delete"')
    reply = tab.attempt(click(first), click(first))
    assert reply.code == "stale_ref"
    assert 'was button "Delete" in row "Order 1", and now shows button "Delete" in row "Order 2"' in reply.text
    assert tab.js("items") == ["Order 2", "Order 3"]


def test_a_row_that_only_updates_keeps_its_refs(world):
    tab = world.open(
        """<table><tr><th>Item<th>N<th>Price<tr><td>Milk<td id=n>1<td id=p>1.50
        <td><button onclick="n.textContent++">More</button></table>"""
    )
    more = tab.ref("button")
    tab.js("p.textContent = '1.75'")
    tab.act(click(more), click(more))
    assert tab.js("n.textContent") == "3"


def test_a_step_waits_briefly_for_its_target_and_scrolls_past_a_sticky_bar(world):
    tab = world.open(
        """<div style="position:fixed;inset:auto 0 0;height:80px;background:#eee">Bar</div><button id=a>A</button>
        <div style="height:3000px"></div><button id=b disabled onclick="this.after('Done')">B</button>
        <div style="height:500px"></div><script>const later = setTimeout;
        a.onclick = () => later(() => b.disabled = false, 200)</script>"""
    )
    assert "Done" in tab.act(click('button "A"'), click('button "B"'))


def test_hover_sends_enter_and_leave(world):
    tab = world.open(
        "<div onmouseenter='m.hidden = false' onmouseleave='m.hidden = true'><b>File</b><p id=m hidden>Open</div><p>Away"
    )
    assert "+ Open" in tab.act({"action": "hover", "target": 'text "File"'})
    assert "- Open" in tab.act({"action": "hover", "target": 'text "Away"'})


def test_scroll_finds_the_box_that_scrolls_and_says_when_it_ends(world):
    tab = world.open(
        """<body style="margin:0;overflow:hidden"><main style="height:100vh;overflow:auto" onscroll="p.textContent = 'Moved'">
        <p id=p style="height:3000px">Start</main>"""
    )
    reply = tab.act({"action": "scroll", "direction": "down"})
    assert "the box moved" in reply and "+ Moved" in reply
    assert "is at the bottom" in tab.act({"action": "scroll", "direction": "bottom", "target": 'text "Moved"'})
    assert "already at the bottom" in tab.act({"action": "scroll", "direction": "down"})


def test_drag_serves_html5_and_pointer_pages(world):
    tab = world.open(
        """<p draggable=true ondragstart="event.dataTransfer.setData('text', 'cargo')">Box</p><p>Wall</p>
        <p ondragover="return false" ondrop="this.append(' got ', event.dataTransfer.getData('text'))">Bin</p>
        <p><span onpointerdown="this.setPointerCapture(1); from = event.clientX"
          onpointerup="this.append(' by ', Math.round(event.clientX - from))">Knob</span>"""
    )
    assert "+ Bin got cargo" in tab.act({"action": "drag", "target": 'clickable "Box"', "to": 'text "Bin"'})
    assert tab.attempt({"action": "drag", "target": 'clickable "Box"', "to": 'text "Wall"'}).code == "value_rejected"
    assert "+ Knob by 200" in tab.act({"action": "drag", "target": 'text "Knob"', "dx": 200})


UPLOADS = """<label for=f>Attach</label><input type=file id=f hidden onchange="take(files)">
<p ondragover="return false" ondrop="take(event.dataTransfer.files); return false">Zone</p>
<script>got = []; take = async ([file]) => got.push([file.name, file.type, [...await file.bytes()]])</script>"""


def test_upload_gives_a_hidden_input_and_a_drop_zone_the_files(world):
    (world.uploads / "naïve.png").write_bytes(bytes([0, 255, 10]))
    tab = world.open(UPLOADS)
    tab.act({"action": "upload", "target": 'button "Attach"', "paths": [str(world.uploads / "naïve.png")]})
    tab.act({"action": "upload", "target": 'text "Zone"', "paths": ["naïve.png"]})
    assert tab.js("got") == [["naïve.png", "image/png", [0, 255, 10]]] * 2


def test_upload_takes_ten_megabytes_from_inside_its_folders_and_no_more(world, tmp_path):
    for name in ("link", "token"):
        (world.uploads / name).unlink(missing_ok=True)
    (tmp_path / "private").write_text("x")
    (world.uploads / "link").symlink_to(tmp_path / "private")
    (world.uploads / "token").hardlink_to(world.stack.token_file)
    (world.uploads / "big").write_bytes(b"x" * 10_000_000)
    tab = world.open("<input type=file id=f multiple>")
    for paths, said in [
        ([str(tmp_path / "private")], "outside"),
        (["link"], "outside"),
        (["../home/supervisor.toml"], "outside"),
        (["token"], "token file"),
        (["."], "no regular file"),
        (["big", "big"], "10 MB"),
    ]:
        reply = tab.attempt({"action": "upload", "target": "button", "paths": paths})
        assert (reply.code, reply.ran) == ("upload_refused", "no") and said in reply.text
    tab.act({"action": "upload", "target": "button", "paths": ["big"]})
    assert tab.js("f.files[0].size") == 10_000_000


def test_a_control_keeps_its_ref_through_what_it_changes_beside_it(world):
    tab = world.open(
        "<div><input type=range oninput='o.textContent = value'><input type=checkbox><p id=o>50</div><div>Other</div>"
    )
    slider = tab.ref("slider")
    assert "+ 52" in tab.act(press("ArrowRight", slider), press("ArrowRight", slider))


def test_a_tab_is_clicked_through_the_link_that_fills_it(world):
    tab = world.open("<p role=tab style='width:50px'><a href=#two style='display:block'>Two</a>")
    assert "#two" in tab.act(click('tab "Two"'))


@pytest.mark.parametrize(
    ("row", "change"),
    [
        ("<li><input value=alice>{}</li>", "document.querySelector('input').value = 'carol'"),
        ("<li>Record <p id=v>10.0.0.1</p>{}</li>", "v.textContent = '10.0.0.2'"),
        ("<li>Fee <p id=v>1.50</p>{0}</li><li>Fee <p>2.50</p>{0}</li>", "v.textContent = '9.50'"),
        ("<div><b id=v>Mail 0</b>{0}</div><div><b>Mail 1</b>{0}</div>", "v.textContent = 'Mail 97'"),
    ],
)
def test_a_row_that_was_acted_in_and_then_shows_another_item_is_refused(world, row, change):
    tab = world.open(row.format("<button>Star</button>"))
    star = tab.ref("button")
    tab.act(click(star))
    tab.js(change)
    assert tab.attempt(click(star)).code == "stale_ref"


def test_typing_in_a_row_keeps_its_refs(world):
    tab = world.open("<li><input value=alice><button onclick='this.after(`Saved`)'>Save</button>")
    assert "Saved" in tab.act(fill(tab.ref("textbox"), "bob"), click(tab.ref("button")))


def test_a_click_on_an_open_tree_item_misses_its_children(world):
    children = "<li role=treeitem>child" * 12
    tab = world.open(
        f"<ul role=tree onclick='hit = event.target.id'><li role=treeitem id=docs aria-label=Docs>Docs<ul role=group>{children}</ul></ul>"
    )
    tab.act(click('treeitem "Docs"'))
    assert tab.js("hit") == "docs"


@pytest.mark.parametrize("html", ["<button>Unsubscribe</button>", "<p onclick=''>Unsubscribe", "<button>Subscribe all"])
def test_a_text_target_is_never_a_piece_of_another_word_or_button(world, html):
    assert world.open(html).attempt(click('text "Subscribe"')).code == "target_not_found"


@pytest.mark.parametrize(("html", "code"), [("readonly", "target_disabled"), ("maxlength=5", "value_rejected")])
def test_typed_lines_that_do_not_arrive_are_an_error(world, html, code):
    tab = world.open(f"<textarea {html}></textarea>")
    assert tab.attempt({"action": "type", "target": "textbox", "value": "hello world\nagain"}).code == code


def test_the_refs_that_an_ambiguous_text_lists_can_be_used(world):
    tab = world.open("<p id=a>15</p><p id=b>15</p><script>onclick = (event) => hit = event.target.id</script>")
    first, second = re.findall(r"ref_\d+", tab.attempt(click('text "15"')).text)
    tab.act(click(second))
    assert tab.js("a.textContent = 16, hit") == "b" and tab.attempt(click(first)).code == "stale_ref"
