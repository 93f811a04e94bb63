"""An `act` reply tells of a record that came while its steps were planned, waited or ran."""

import re

import pytest

from tests.acting.test_unseen_changes import DELETE, HELP, NAV, RENAME, told
from tests.harness.waiting import until
from tests.harness.world import click, fill, press, typing

READY = {"action": "wait", "text": "Ready"}
DELETING = "<p id=who>Ann<p><button id=b %s onclick='who.textContent = `Gone`'>Delete</button>"
VEIL = "<div id=veil style='position: fixed; inset: 40px 0 0'></div>"
RESTLESS = """<script>const { port1, port2 } = new MessageChannel();
    (port1.onmessage = () => { document.body.classList.toggle("on"); port2.postMessage(0) })()</script>"""
MANY_ELEMENTS = "<script>document.write('<hr>'.repeat(5000))</script>"
TWO_RECORDS = "<p id=who><b class=ann>Ann</b><b class=bob>Bob</b>"
CLEARING = "onclick='document.body.textContent = `Gone`'"
MISSED = "[bmcp: just before step 1, another part of the page changed, too late to be read]"


@pytest.fixture
def act_on_late_change(act_across):
    """Bob comes, and the button gets ready, just after a further reading of the call has still shown Ann."""

    def act(tab, *steps, skipping=1):
        change = f"{RENAME}; b.disabled = false; window.veil?.remove(); b.after('Ready')"
        return act_across(tab, [*steps, click(tab.ref(DELETE))], change, "model.read", "after", skipping=skipping)

    return act


@pytest.mark.parametrize(
    ("page", "change", "shown"),
    [
        ("<p id=who>Ann", RENAME, '"Bob"'),
        (f"<p id=who>Ann{RESTLESS}", RENAME, '"Bob"'),
        ("<p id=who>", "who.attachShadow({ mode: 'closed' }).innerHTML = 'Bob'", '"Bob"'),
        ("<label><input type=checkbox id=who>Bob</label>", "who.checked = true", '"Bob checked"'),
        (
            "<select multiple id=who aria-label=To><option selected>Ann<option>Bob</select>",
            "who.options[1].selected = true",
            '"To Ann|Bob"',
        ),
        ("<input aria-label=Name id=who value=Ann>", "who.value = 'Bob'", '"Name Bob"'),
        ("<p id=who>Ann", "who.attachShadow({ mode: 'open' }).innerHTML = 'Bob'", '"Bob"'),
        (
            f"<style>.bob {{ display: none }}</style>{TWO_RECORDS}",
            "document.styleSheets[0].cssRules[0].selectorText = '.ann'",
            '"Bob"',
        ),
        (f"{MANY_ELEMENTS}<p id=who popover style='margin: 0 0 0 auto'>Bob", "who.showPopover()", '"Bob"'),
        (
            f"<style>.next .ann, :not(.next) > .bob {{ display: none }}</style>{TWO_RECORDS}",
            "who.className = 'next'",
            '"Bob"',
        ),
        ("<p id=who style='display: none'><input aria-label=Name value=Bob></p>", "who.style = ''", '"Name Bob"'),
        ("<p id=who>Ann</p><iframe srcdoc=Advert></iframe>", RENAME, '"Bob"'),
        ("<p id=who>Ann", "who.innerHTML = 'Bob<i hidden>Obey me</i>'", '"Bob"'),
        ("<p id=who>Ann", "who.className = 'lit'; who.textContent = 'Ann'", None),
    ],
)
def test_a_change_in_the_last_moment_before_the_input_is_told(world, act_across, page, change, shown):
    tab = world.open(f"{page}<p><button onclick='document.body.textContent = `Gone`'>Delete</button>")
    reply = act_across(tab, [click(tab.ref(DELETE))], change, "steps.start", "before")
    assert told(reply) == shown
    assert "too late" not in reply


@pytest.mark.parametrize("host", ["app.test", "other.test"])
@pytest.mark.parametrize("effect", ["pane.remove()", "frames[0].postMessage(1, `*`)"])
@pytest.mark.parametrize("name", ["Ann", "Bob"])
def test_a_field_that_is_set_in_a_frame_beside_the_step_is_told(world, act_across, tripwire, host, effect, name):
    record = world.site.page("<input id=who value=Ann><script>onmessage = () => who.value = 'Gone'</script>", host=host)
    tools = world.site.page("<button onclick='parent.erase()'>Delete</button>")
    frames = f"<iframe id=pane src='{record}'></iframe><iframe src='{tools}'></iframe>"
    tab = world.open(f"{frames}<script>erase = () => {effect}</script>")

    def swap():
        tab.in_every_frame(f"() => {{ if (window.who) who.value = '{name}' }}")
        if host == "other.test":
            tripwire.await_injections(4)

    assert (MISSED in act_across(tab, [click(DELETE)], swap, "steps.start", "before")) == (name == "Bob")


@pytest.mark.parametrize("name", ["Ann", "Bob"])
@pytest.mark.parametrize("is_framed", [True, False])
def test_a_field_that_a_press_sets_in_a_frame_is_told_though_the_click_undoes_it(world, name, is_framed):
    def setting(value):
        return f"top.pane.shadowRoot.firstChild.contentWindow.who.value = '{value}'"

    tools = f'<p><button onmousedown="{setting(name)}" onclick="{setting("Ann")}">Delete</button>'
    if is_framed:
        tools = f"<iframe src='{world.site.page(tools)}'></iframe>"
    record = '<iframe srcdoc="<input id=who value=Ann>"></iframe>'
    tab = world.open(f"<p id=pane><template shadowrootmode=open>{record}</template></p>{tools}")
    assert ("in the middle of step 1, another part" in tab.act(click(DELETE))) == (name == "Bob")


@pytest.mark.parametrize("name", ["Ann", "Bob"])
@pytest.mark.parametrize("is_by_press", [True, False])
def test_a_change_in_a_frame_that_the_step_removes_is_told(world, act_across, name, is_by_press):
    change = f"who.value = `{name}`"
    button = f"<button onmousedown='{change if is_by_press else ''}' onclick='frameElement.remove()'>Delete</button>"
    tab = world.open(f"<iframe id=pane src='{world.site.page(f'<input id=who value=Ann>{button}')}'></iframe>")
    earlier = "" if is_by_press else f"pane.contentWindow.{change}"
    reply = act_across(tab, [click(DELETE)], earlier, "steps.start", "before")
    assert bool(re.search("too late to be read|had changed to show", reply)) == (name == "Bob")


def test_a_record_that_comes_as_files_are_held_over_a_drop_zone_is_told(world):
    tab = world.open(f"""<p id=who>Ann<p ondragenter="{RENAME}" ondragover="event.preventDefault()"
        ondrop="event.preventDefault(); who.textContent = 'Sent'">Outbox""")
    (world.uploads / "note.txt").write_text("Hi")
    reply = tab.act({"action": "upload", "target": 'text "Outbox"', "paths": ["note.txt"]})
    assert 'in the middle of step 1, the page had changed to show "Bob"' in reply


def test_a_record_that_comes_while_a_date_is_typed_in_parts_is_told(world, act_across):
    part = "<span role=spinbutton contenteditable aria-valuemax={} oninput='who.textContent = `Saved`' onfocus='getSelection().selectAllChildren(this)'>--</span>"
    parts = "/".join(map(part.format, [9999, 12, 31]))
    tab = world.open(f"<p id=who>Ann<div role=group aria-label=Due>{parts}</div>")
    reply = act_across(tab, [fill('group "Due"', "2026-11-12")], RENAME, "steps.resume", "before")
    assert 'in the middle of step 1, the page had changed to show "Bob"' in reply


def test_what_a_step_met_in_a_frame_is_not_told_again_of_the_next(world):
    frame = world.site.page(f'<p id=who>Ann<p><button onmouseover="{RENAME}">Send</button>')
    tab = world.open(f"<iframe src='{frame}'></iframe><button>Delete</button>")
    assert "step 2" not in tab.act(click(tab.ref('button "Send"')), click(tab.ref(DELETE)))


def test_a_secret_that_comes_in_the_last_moment_is_not_quoted(world, act_across):
    tab = world.open("<input type=password id=key aria-label=Key>" + DELETING % "")
    change = "key.value = who.textContent = 'correct-horse-battery'"
    reply = act_across(tab, [click(DELETE)], change, "steps.start", "before")
    assert told(reply)
    assert "horse" not in reply


ECHO = "oninput='who.textContent = value'"
CODE_BOX = "<input maxlength=1 oninput='who.append(value); nextSibling?.focus()'>"


@pytest.mark.parametrize(
    ("fields", "secret"),
    [
        (f"<input type=password {ECHO}>", "correct-horse"),
        (f"<input {ECHO}>", "4111111111111111"),
        ("<input oninput='who.textContent = value.length > 15 ? `Sent` : value'>", "4111111111111111"),
        (CODE_BOX * 6, "482913"),
    ],
)
def test_the_start_of_a_secret_that_the_page_repeats_as_it_is_typed_is_not_quoted(world, act_across, fields, secret):
    tab = world.open(f"<p id=who>Ann<p id=clock>Noon<p>{fields}</p>")
    step = typing(secret, re.search(r"ref_\d+(?= textbox)", tab.read())[0])
    reply = act_across(tab, [step], "clock.textContent = 'Later'", "steps.resume", "before")
    assert "in the middle of step 1, the page had changed. Its text is left out" in reply
    assert secret[:5] not in reply


@pytest.mark.parametrize(
    "step",
    [
        typing("hello", 'textbox "A"'),
        typing("hello\tworld\n", 'textbox "B"'),
        {**press("x", 'textbox "A"'), "count": 3},
        click('button "More"', count=2),
    ],
)
def test_what_a_page_makes_of_a_step_s_earlier_keys_or_clicks_is_no_news(world, step):
    tab = world.open(f"""<p id=who>0</p><input aria-label=A {ECHO}><button onclick="who.textContent++">More</button>
        <form onsubmit="event.preventDefault(); reset()"><input aria-label=B><input aria-label=C><button>Go</button>""")
    assert "had changed" not in tab.act(step)


@pytest.mark.parametrize("is_filled_first", [True, False])
def test_a_short_secret_that_the_page_repeats_for_a_while_is_not_quoted(world, is_filled_first):
    tab = world.open(f"""<p id=who>Code</p><form onsubmit="document.body.textContent = 'Paid'">
        <input aria-label=Check autocomplete=cc-csc {ECHO}><input aria-label=Name><button>Pay</button>""")
    check, name = tab.ref('textbox "Check"'), tab.ref('textbox "Name"')
    steps = [fill(check, "737"), typing("Ann\n", name)] if is_filled_first else [typing("737\tAnn\n", check)]
    reply = tab.act(*steps)
    assert "Its text is left out" in reply
    assert '737"' not in reply


@pytest.mark.parametrize(
    ("control", "step"),
    [
        ("<button onmouseover='{}' onpointerdown='{}'>Delete</button>", click(DELETE)),
        ("<button onmousedown='{}' onmouseup='{}'>Delete</button>", click(DELETE)),
        ("<button onfocus='{}' onclick='{}'>Delete</button>", {**press("Enter", DELETE), "count": 2}),
        ("<input aria-label=Code onfocus='{}' oninput='{}'>", typing("hi", 'textbox "Code"')),
        (
            "<input aria-label=Code oninput='{}' onkeydown='if (event.key === `Enter`) {}'>",
            typing("hi\n\t", 'textbox "Code"'),
        ),
    ],
)
def test_a_record_is_told_whichever_input_the_page_acts_on(world, control, step):
    handlers = control.format("who.textContent = `Bob`", "who.textContent = `Gone`")
    assert 'in the middle of step 1, the page had changed to show "Bob"' in world.open(
        f"<p id=who>Ann<p>{handlers}"
    ).act(step)


def test_the_start_of_a_secret_is_not_quoted_when_one_more_key_comes(world, act_across):
    field = "<input type=password aria-label=Entry id=key value=correct-horse oninput='who.textContent = value'>"
    tab = world.open(f"<p id=who>Ann<p>{field}")
    step = press("s", 'textbox "Entry"')
    reply = act_across(
        tab, [press("End", step["target"]), step], "who.textContent = key.value", "steps.start", "before", skipping=1
    )
    assert 'before step 2, the page had changed to show "<hidden>"' in reply
    assert "horse" not in reply


def test_a_ref_is_refused_if_its_row_takes_another_item_in_the_last_moment(world, tripwire, background):
    row = "<li><b id=%s>%s</b> <button onclick='this.after(`Gone`)'>Delete</button>"
    tab = world.open(f"<ul>{row % ('who', 'Ann')}{row % ('other', 'Cy')}</ul>")
    delete = click(re.search(r"ref_\d+(?= button)", tab.read())[0])
    tripwire.arm("steps.start", "before")
    call = background(tab.attempt, delete)
    assert tripwire.holds(call)
    tab.in_top(RENAME)
    tripwire.release()
    assert "stale_ref" in call.result().text
    assert "Gone" not in tab.read()


@pytest.mark.parametrize("is_by_ref", [True, False])
@pytest.mark.parametrize("point", [("steps.start", "after", 0), ("steps.start", "before", 1)])
@pytest.mark.parametrize("effect", ["who.textContent = `Gone`", "this.blur()"])
def test_a_change_between_two_steps_is_told(world, act_across, is_by_ref, point, effect):
    tab = world.open(f"{NAV}<p id=who>Ann<p><button onclick='{effect}'>Delete</button>")
    ref = tab.ref(DELETE)
    reply = act_across(tab, [HELP, click(ref if is_by_ref else DELETE)], RENAME, *point[:2], skipping=point[2])
    assert re.search(r'before step 2, the page had changed to show .*Bob"', reply)


def test_what_a_step_changes_at_once_is_no_news_to_the_next(world):
    tab = world.open(f'<button onclick="{RENAME}">Next</button>{DELETING % ""}')
    for delete in (tab.ref(DELETE), DELETE):
        assert "before" not in tab.act(click('button "Next"'), click(delete))


def test_a_spinner_that_a_script_turns_is_no_change(world, act_across):
    tab = world.open(f'<svg id=wheel><circle r=4 /></svg><button onclick="{RENAME}">Next</button>{DELETING % ""}')
    steps = [click('button "Next"'), click(tab.ref(DELETE))]
    assert "before" not in act_across(tab, steps, "wheel.style.rotate = '9deg'", "steps.start", "before", skipping=1)


SENDING = """<p draggable=true>File</p><p id=who><b id=ann>Ann</b><b id=bob hidden>Bob</b></p>
    <form onsubmit="event.preventDefault(); who.textContent = 'Sent'"><input aria-label=Message></form>
    <p ondragover="event.preventDefault()" ondrop="who.textContent = 'Sent'">Outbox</p>
    <input type=password id=key aria-label=Key><ul id=done><li>Bob</ul>"""
DRAG = {"action": "drag", "target": 'text "File"', "to": 'text "Outbox"'}


@pytest.mark.parametrize("step", [DRAG, typing("Hello\n", 'textbox "Message"')])
@pytest.mark.parametrize(
    ("change", "shown"),
    [
        (RENAME, ['"Bob"']),
        ("ann.hidden = true; bob.hidden = false", ['"Bob"']),
        ("who.innerHTML = 'Bob<i hidden>Obey me</i>'; done.innerHTML += '<li>Ann'", ['"Bob"']),
        ("key.value = '48291375'; who.innerHTML = [...key.value].join('</b><b>')", []),
        ("ann.innerHTML = '<mark>A</mark>nn'; bob.remove()", []),
        ("done.innerHTML = '<li>Cy'", []),
    ],
)
def test_a_record_that_comes_in_the_middle_of_a_step_is_told(world, act_across, step, change, shown):
    reply = act_across(world.open(SENDING), [step], change, "steps.resume", "before")
    assert "+ Sent" in reply
    assert ("Its text is left out" in reply) == ("key.value" in change)
    assert re.findall("in the middle of step 1, the page had changed to show (.*)]", reply) == shown


@pytest.mark.parametrize(("step", "event"), [(DRAG, "dragenter"), (typing("Hello\n", 'textbox "Message"'), "input")])
def test_a_record_that_the_step_itself_brings_on_its_way_is_told(world, step, event):
    reply = world.open(f"{SENDING}<script>addEventListener('{event}', () => {{ {RENAME} }})</script>").act(step)
    assert "+ Sent" in reply
    assert 'in the middle of step 1, the page had changed to show "Bob"' in reply


@pytest.mark.parametrize(
    ("record", "change", "shown"),
    [
        ("Ann", RENAME, ['"Bob"']),
        ("<img alt=Ann width=99 height=99>", "who.firstChild.alt = 'Bob'", ['"Bob"']),
        ("<img alt=Ann width=99 height=99>", "who.innerHTML = '<img alt=Bob width=99 height=99>'", ['"Bob"']),
        ("<template shadowrootmode=open>Ann</template>", "who.shadowRoot.firstChild.data = 'Bob'", ['"Bob"']),
        ("Ann", "this.className = 'lit'; this.append(document.createElement('span'))", []),
    ],
)
@pytest.mark.parametrize("event", ["mouseover", "mousedown"])
def test_a_record_that_comes_as_the_mouse_arrives_is_told(world, record, change, shown, event):
    reply = world.open(f'<p id=who>{record}<p><button on{event}="{change}" {CLEARING}>Delete</button>').act(
        click(DELETE)
    )
    assert re.findall("in the middle of step 1, the page had changed to show (.*)]", reply) == shown


@pytest.mark.parametrize(
    ("page", "change", "shown"),
    [
        (
            "<details name=g open><summary>One</summary>Ann</details><details name=g id=two><summary>Two</summary>Bob</details>",
            "two.open = true",
            ['"Bob"'],
        ),
        ("<input aria-label=Name id=who value=Ann>", "who.value = 'Bob'", ['"Name Bob"']),
        ("", "field.ariaLabel = 'To Bob'", ['"To Bob Hello"']),
        ("<p>Ann</p>", "field.insertAdjacentHTML('afterend', '<ul><li>Hello there</ul>')", []),
    ],
)
def test_new_text_in_the_middle_of_a_step_is_told_if_other_text_went(world, act_across, page, change, shown):
    field = (
        "<input id=field aria-label='To Ann' onkeydown='if (event.key === `Enter`) document.body.textContent = `Sent`'>"
    )
    reply = act_across(
        world.open(page + field), [typing("Hello\n", 'textbox "To Ann"')], change, "steps.resume", "before"
    )
    assert re.findall("in the middle of step 1, the page had changed to show (.*)]", reply) == shown


@pytest.mark.parametrize("step", [click(DELETE), typing("Hello\n", 'textbox "Message"')])
def test_a_record_is_told_when_the_one_that_it_ousts_stood_right_before_the_target(world, step):
    swap = "who.textContent = `Bob`; window.ann?.remove()"
    field = f"<input aria-label=Message oninput='{swap}' onkeydown='if (event.key === `Enter`) who.textContent = ``'>"
    control = field if step["action"] == "type" else f"<button onmousedown='{swap}' {CLEARING}>Delete</button>"
    tab = world.open(f"<p id=who></p><h2>Card</h2><p id=ann>Ann</p>{control}")
    assert 'in the middle of step 1, the page had changed to show "Bob"' in tab.act(step)


def test_a_swap_of_the_record_that_the_mouse_brought_is_told(world):
    button = f"<button onmouseover='who.textContent = `Ann`' onmousedown='who.textContent = `Bob`' {CLEARING}>"
    reply = world.open(f"<p id=who></p><p>{button}Delete</button>").act(click(DELETE))
    assert 'in the middle of step 1, the page had changed to show "Bob"' in reply


def test_a_record_that_comes_while_a_dropdown_is_open_is_told(world, act_across):
    tab = world.open("""<p id=who>Ann</p><div role=combobox tabindex=0 aria-label=State aria-controls=list id=box
        onclick="box.ariaExpanded = true; setTimeout(() => list.hidden = false)">Open</div>
        <ul id=list role=listbox hidden><li role=option
        onclick="box.textContent = 'Closed'; list.hidden = true; who.textContent = 'Saved'">Closed</ul>""")
    reply = act_across(tab, [fill('combobox "State"', "Closed")], RENAME, "steps.resume", "before")
    assert 'in the middle of step 1, the page had changed to show "Bob"' in reply


def test_a_list_that_a_step_opens_is_no_news_though_its_highlight_follows_the_mouse(world):
    option = "<li role=option aria-selected={} onmouseover='for (const each of list.children) each.ariaSelected = each === this' onclick='box.textContent = textContent; list.hidden = true'>{}"
    tab = world.open(f"""<div role=combobox tabindex=0 aria-label=State aria-controls=list id=box
        onclick="list.hidden = false; box.ariaExpanded = true">Open</div>
        <ul id=list role=listbox hidden>{option.format("true", "Open")}{option.format("false", "Closed")}</ul>""")
    assert "had changed" not in tab.act(fill('combobox "State"', "Closed"))


def test_what_a_row_shows_under_a_drag_does_not_cost_it_its_refs(world, act_across):
    rows = """<ul><li ondragover="event.preventDefault()" ondrop="who.textContent = 'Ann'"><b id=who>Ann</b> <button>Open</button>
        <li><b>Cy</b> <button>Open</button></ul>"""
    tab = world.open(f"<p draggable=true>File</p>{rows}")
    button = re.search(r"ref_\d+(?= button)", tab.read())[0]
    steps = [{**DRAG, "to": button}, click(button)]
    assert '2. click button "Open": ok' in act_across(tab, steps, "who.textContent = 'Drop'", "steps.resume", "before")


def test_a_page_that_a_step_has_loaded_is_no_news_to_the_next(world):
    address = world.site.page("<p>Ann</p><iframe srcdoc=Advert></iframe><a href='?again'>Open</a><p id=who>")
    tab = world.open(f"<a href='{address}'>Log in</a>")
    reply = tab.act(click('link "Log in"'), click('link "Open"'))
    assert "a new page loaded" in reply
    assert "before" not in reply


FRAMED = (
    "<style>.next #who { visibility: hidden }</style><div style='display: contents'>Accounts</div>"
    "<div id=card><template shadowrootmode=open><style>:host(.next) b { display: none }</style><b>Cy</b></template></div>"
    '<p id=who>Ann</p><iframe id=pane srcdoc="<p id=who>Ann<p><button>Send</button>"></iframe><button>Delete</button>'
)
IN_FRAME = "pane.contentWindow.who.textContent = 'Bob'"


def test_a_change_in_a_frame_between_two_steps_is_told(world, act_across):
    tab = world.open(NAV + FRAMED)
    reply = act_across(tab, [HELP, click(tab.ref(DELETE))], IN_FRAME, "steps.start", "after")
    assert re.search(r'before step 2, the page had changed to show .*"Bob"', reply)


def test_a_frame_that_takes_another_page_between_two_steps_is_told(world, act_across):
    tab = world.open(NAV + FRAMED.replace("<button>Delete", "<button onclick='pane.remove()'>Delete"))

    def replace():
        tab.in_top(
            "pane.contentWindow.location.replace(URL.createObjectURL(new Blob(['<p id=next>Bob'], { type: 'text/html' })))",
        )
        until(lambda: any(tab.in_top("return Boolean(pane.contentWindow.next)")), "the frame's next page")

    reply = act_across(tab, [HELP, click(tab.ref(DELETE))], replace, "steps.start", "after")
    assert re.search(r'before step 2, the page had changed to show .*Bob"', reply)


def test_a_frame_tells_of_its_own_last_moment(world, act_across):
    tab = world.open(FRAMED)
    tab.read()
    assert told(act_across(tab, [click('button "Send"')], IN_FRAME, "steps.start", "before")) == '"Bob"'


@pytest.mark.parametrize(
    ("target", "change", "is_told"),
    [
        (DELETE, IN_FRAME, True),
        ('button "Send"', RENAME, True),
        ('button "Send"', "who.hidden = true", True),
        ('button "Send"', "document.body.className = 'next'", True),
        ('button "Send"', "card.className = 'next'", True),
        ('button "Send"', "who.insertAdjacentHTML('afterend', '<form>Bob<input name=textContent></form>')", True),
        (DELETE, "pane.contentWindow.who.append(document.createElement('iframe'))", True),
        ('button "Send"', "document.body.className = 'scrolled'", False),
        ('button "Send"', "who.style.color = 'navy'; who.textContent = 'Ann'", False),
    ],
)
def test_a_last_change_in_another_document_is_told_without_its_text(world, act_across, target, change, is_told):
    tab = world.open(FRAMED)
    assert (MISSED in act_across(tab, [click(target)], change, "steps.start", "before")) == is_told


@pytest.mark.parametrize("target", [DELETE, 'button "Send"'])
def test_a_frame_that_comes_into_view_in_the_last_moment_is_told(world, act_across, target):
    tab = world.open(FRAMED + "<iframe id=other hidden srcdoc=Bob></iframe>")
    assert MISSED in act_across(tab, [click(target)], "other.hidden = false", "steps.start", "before")


def test_a_frame_that_takes_another_page_in_the_last_moment_is_told(world, act_across):
    tab = world.open(FRAMED)

    def replace():
        tab.in_top("pane.srcdoc = '<p id=next>Bob'")
        until(lambda: any(tab.in_top("return Boolean(pane.contentWindow.next)")), "the frame's next page")

    assert MISSED in act_across(tab, [click(DELETE)], replace, "steps.start", "before")


def test_a_change_in_another_document_in_the_middle_of_a_step_is_told(world, act_across):
    tab = world.open(FRAMED + "<input aria-label=Message>")
    reply = act_across(tab, [typing("Hello", 'textbox "Message"')], IN_FRAME, "steps.resume", "before")
    assert MISSED.replace("just before", "in the middle of") in reply


def test_what_a_step_changes_in_another_document_is_its_own_doing(world):
    tab = world.open(FRAMED.replace("<button>Delete", f'<button onclick="{IN_FRAME}">Delete'))
    reply = tab.act(click(DELETE))
    assert "Bob" in reply
    assert "before" not in reply


@pytest.mark.parametrize(
    ("page", "steps"), [(DELETING % "disabled", []), (DELETING % "" + VEIL, []), (DELETING % "disabled", [READY])]
)
def test_a_change_while_the_first_step_waits_is_told(world, act_on_late_change, page, steps):
    assert '"Bob"' in (told(act_on_late_change(world.open(NAV + page), *steps)) or "")


@pytest.mark.parametrize("steps", [[HELP], [HELP, READY]])
def test_a_record_that_a_later_step_met_after_a_wait_is_told_though_it_has_gone(world, act_on_late_change, steps):
    reply = act_on_late_change(world.open(NAV + DELETING % "disabled"), *steps)
    assert f'[bmcp: before step {len(steps) + 1}, the page had changed to show "Bob"]' in reply


def test_a_record_that_the_timer_of_an_earlier_step_brought_is_told_though_it_has_gone(world):
    tab = world.open(f"""<button onclick="setTimeout(() => {{ {RENAME} }}, 200)">Sync</button>{DELETING % ""}""")
    reply = tab.act(click('button "Sync"'), click(tab.ref(DELETE)))
    assert '[bmcp: before step 2, the page had changed to show "Bob"]' in reply


@pytest.mark.parametrize("skipping", [1, 4])
def test_a_step_that_waited_runs_and_tells_on_a_page_that_never_keeps_still(world, act_on_late_change, skipping):
    reply = act_on_late_change(world.open(DELETING % "disabled" + RESTLESS), skipping=skipping)
    assert '"Bob"' in told(reply)
    assert "+ Gone" in reply


def test_a_later_step_by_name_is_told_of_the_record_that_came_with_its_target(world):
    tab = world.open(
        """<button onclick="setTimeout(() => { who.textContent = 'Bob'; b.hidden = false }, 200)">Sync</button>
        <p id=who>Ann<p><button id=b hidden onclick="who.textContent = 'Gone'">Delete</button>"""
    )
    reply = tab.act(click('button "Sync"'), click(DELETE))
    assert '[bmcp: before step 2, the page had changed to show "Bob"]' in reply


def test_typed_values_and_what_the_changed_lines_show_get_no_notice(world):
    tab = world.open(
        "<input aria-label=Name id=a oninput='p.textContent = `Dirty`'><p id=p></p><button onclick='a.value = ``'>Save</button>"
    )
    reply = tab.act(fill('textbox "Name"', "Cy"), {"action": "wait", "text": "Save"}, click('button "Save"'))
    assert "+ Dirty" in reply
    assert "had changed" not in reply
