"""The approval window: what it says, what that binds, and who can answer it."""

import re

import pytest

from tests.harness.waiting import until
from tests.harness.world import click, fill, press, typing

FORM = """<button style='position: absolute; left: 400px; top: 100px; width: 99px' onclick='deleted = 1' id=b>Delete account</button>
<form onsubmit='return false'><p>Amount <input id=amount><p><select aria-label=Plan><option value=1>Free<option value=2>Gold</select>
<textarea aria-label=Message></textarea><button>Send money</button></form><button id=later>Confirm</button>"""
ON_DELETE = {"action": "click", "x": 450, "y": 110}


@pytest.fixture
def tab(world):
    world.order("setOtherSites", access="ask")
    return world.open(FORM)


def lines_of(window):
    return window.eval("[...steps.children].map((line) => line.innerText.trim())")


def await_armed(window):
    window.wait(f"!{window.control('Allow once')}.disabled")


def test_steps_are_said_in_plain_words_with_what_they_will_touch(world, tab, background):
    hidden, unnamed = tab.ref('button "Confirm"'), tab.ref("textbox hint")
    tab.in_every_frame("() => { later.hidden = true; amount.focus() }")
    steps = [press("Enter"), ON_DELETE, fill(unnamed, "5"), fill("combobox", "2"), click(hidden)]
    call = background(tab.attempt, *steps, fill('textbox "Message"', 'Say "hi"\nBye'))
    assert lines_of(world.browser.approval()) == [
        "Press Enter in an unnamed field marked “amount” beside “Amount” which presses the button “Send money”",
        "Click the button “Delete account” (at 450, 110)",
        "Set an unnamed field marked “amount” beside “Amount” to 5",
        "In the dropdown “Plan” choose Gold",
        "Click the button “Confirm” (hidden now)",
        'Set the field “Message” to\nSay "hi"\nBye',
    ]
    world.browser.answer("Deny")
    assert call.result().code == "approval_denied"


def test_a_line_break_at_the_end_of_a_value_shows(world, tab, background):
    call = background(tab.attempt, fill('textbox "Message"', "Bye\n"))
    marks = "[...steps.querySelectorAll('.value *')].map((mark) => getComputedStyle(mark, '::before').content[1])"
    assert world.browser.approval().eval(marks) == ["↵"]
    world.browser.answer("Deny")
    assert call.result().code == "approval_denied"


def test_nothing_can_be_allowed_until_its_end_has_been_in_sight(world, tab, background):
    call = background(tab.attempt, *[{"action": "hover", "target": "combobox"}] * 50)
    window = world.browser.approval()
    assert "50 steps" in window.text
    window.wait("new Promise((resolve) => setTimeout(resolve, 700, true))")  # past the time for which it is inert
    assert window.eval("once.disabled && timed.disabled && !more.hidden")
    window.press("End")
    world.browser.answer("Allow once")
    assert call.result().code == "ok"


@pytest.mark.parametrize(
    ("keys", "code"),
    [(["Tab", "Tab", "Enter"], "ok"), (["Tab", " "], "approval_denied"), (["Escape"], "approval_denied")],
)
def test_the_keyboard_answers_but_keys_meant_for_another_window_do_not(world, tab, background, keys, code):
    call = background(tab.attempt, ON_DELETE)
    window = world.browser.approval()
    await_armed(window)
    window.press("Enter", " ", "a", "Tab", "Tab", "Enter", "b", "Escape")
    await_armed(window)
    assert not call.done()
    window.press(*keys)
    assert call.result().code == code


@pytest.mark.parametrize(
    ("step", "change", "code"),
    [
        (ON_DELETE, "b.textContent = 'Pay'", "stale_ref"),
        (press("Enter"), "b.focus()", "stale_ref"),
        ({"action": "drag", "target": "combobox", "to": 'button "Con…"'}, "later.textContent = 'Condemn'", "stale_ref"),
        (ON_DELETE, "location.hash = '/other'", "page_changed"),
    ],
)
def test_a_step_is_bound_to_what_was_shown(world, tab, background, step, change, code):
    call = background(tab.attempt, step)
    world.browser.approval()
    tab.in_every_frame(f"() => {{ {change} }}")
    world.browser.answer("Allow once")
    assert (call.result().code, call.result().ran) == (code, "no")


def test_a_point_that_an_earlier_step_has_put_something_else_under_is_asked_about_again(world, tab, background):
    tab.in_every_frame("() => { later.onclick = () => b.textContent = 'Pay' }")
    call = background(tab.attempt, click('button "Confirm"'), ON_DELETE)
    world.browser.answer("Allow once")
    assert lines_of(world.browser.approval()) == ["Click the button “Pay” (at 450, 110)"]
    world.browser.answer("Deny")
    assert call.result().code == "approval_denied" and tab.in_every_frame("() => window.deleted") == [None]


def test_a_link_that_comes_to_lead_to_another_path_is_asked_about_again(world, background):
    world.order("setOtherSites", access="ask")
    view, delete = (world.site.page("", host="other.test") for _ in range(2))
    tab = world.open(f"<a id=out href={view}>Out</a>")
    call = background(tab.attempt, click("link"))
    world.browser.approval()
    tab.in_top(f"out.href = '{delete}'")
    world.browser.answer("Allow once")
    assert lines_of(world.browser.approval()) == [f"Click the link “Out” which leads to “{delete}”"]
    world.browser.answer("Deny")
    assert call.result().code == "approval_denied" and not world.site.hits(delete)


@pytest.mark.parametrize("passed_over", ["hidden", "disabled"])
def test_the_option_that_is_shown_is_the_one_that_is_chosen(world, background, passed_over):
    world.order("setOtherSites", access="ask")
    options = f"<option>None<option value=1 {passed_over}>Bavaria<option value=1>Tyrol"
    tab = world.open(f"<select aria-label=State>{options}</select>")
    call = background(tab.attempt, fill("combobox", "1"))
    assert lines_of(world.browser.approval()) == ["In the dropdown “State” choose Tyrol"]
    world.browser.answer("Allow once")
    assert 'value="Tyrol"' in call.result().text


def test_a_value_that_an_earlier_step_gives_to_another_option_is_asked_about_again(world, tab, background):
    tab.in_top("later.onclick = () => document.querySelector('select').options[1].label = 'Platinum'")
    call = background(tab.attempt, click('button "Confirm"'), fill("combobox", "2"))
    world.browser.answer("Allow once")
    assert lines_of(world.browser.approval()) == ["In the dropdown “Plan” choose Platinum"]
    world.browser.answer("Deny")
    assert call.result().code == "approval_denied" and 'value="Free"' in tab.read()


@pytest.mark.parametrize(("at_first", "wanted"), [("", "tyrol"), ("<option value=1>Tyrol", "1")])
def test_options_that_an_earlier_step_loads_are_not_asked_about_again(world, background, at_first, wanted):
    world.order("setOtherSites", access="ask")
    # The click does not wait for an interval, so the fill finds the list empty.
    arrive = "clearInterval(timer); state.innerHTML = `<option>None<option value=1>Tyrol`"
    load = f"state.length = 0; timer = setInterval(() => {{ {arrive} }}, 400)"
    tab = world.open(f"<button onclick='{load}'>Load</button><select id=state><option>None{at_first}</select>")
    call = background(tab.attempt, click("button"), fill("combobox", wanted))
    world.browser.answer("Allow once")
    assert call.result().code == "ok" and 'value="Tyrol"' in tab.read()


@pytest.mark.parametrize("change", ["state.options[0].label = `Bavaria`", "state.length = 0"])
def test_an_option_is_held_to_its_label_though_another_is_yet_to_come(world, background, change):
    world.order("setOtherSites", access="ask")
    tab = world.open("<select id=state multiple aria-label=State><option value=1>Tyrol</select>")
    call = background(tab.attempt, fill("listbox", ["1", "9"]))
    assert re.search("choose Tyrol.*9", lines_of(world.browser.approval())[0])
    tab.in_top(change)
    world.browser.answer("Allow once")
    if "Bavaria" in change:
        assert re.search("choose Bavaria.*9", lines_of(world.browser.approval())[0])
        world.browser.answer("Deny")
    else:
        assert 'The user allowed "Tyrol", but that option has gone' in call.result().text
    assert call.result().ran == "no"


def test_a_second_request_is_announced_and_a_request_closes_with_its_tab(world, tab, background):
    other = world.open(FORM, host="other.test")
    first = background(tab.attempt, ON_DELETE)
    window = world.browser.approval()
    buttons_at = window.eval("once.offsetTop - innerHeight")
    second = background(other.attempt, ON_DELETE)
    window.shows("1 more request is waiting")
    assert window.eval("once.offsetTop - innerHeight") == buttons_at
    world.popup.shows(f"tests wants to act on this page: app.test:{world.site.port}. 1 more is waiting.")
    world.chrome("tabs.remove", tab.id)
    assert (first.result().code, first.result().ran) == ("no_tab", "no")
    until(lambda: window.target not in world.browser.targets(""))
    world.browser.approval().shows("other.test")
    [popup] = world.chrome("windows.getAll", {"windowTypes": ["popup"]})
    world.chrome("windows.update", popup["id"], {"state": "minimized"})
    world.popup.click("Show request")
    until(lambda: world.chrome("windows.get", popup["id"])["state"] == "normal")
    world.browser.answer("Deny")
    assert second.result().code == "approval_denied"


def test_keys_of_a_later_step_do_not_follow_the_focus_elsewhere(world, tab, background):
    tab.in_every_frame("() => document.querySelector('textarea').focus()")
    call = background(tab.attempt, {"action": "wait", "text": "Amount"}, typing("999"))
    world.browser.approval()
    tab.in_every_frame("() => amount.focus()")
    world.browser.answer("Allow once")
    assert "beside “Amount”" in world.browser.approval().text
    world.browser.answer("Deny")
    assert call.result().code == "approval_denied" and tab.in_every_frame("() => amount.value") == [""]


def test_a_request_from_a_frame_names_enters_own_button_and_the_answer_to_dialogs(world, background):
    world.rule("bank.test", "ask")
    form = world.site.page(
        "<button form=f>Wipe</button><form id=f><input><button>Save</button></form>", host="bank.test"
    )
    call = background(world.open(f"<iframe src={form}></iframe>").attempt, press("Enter", "textbox"), dialog="accept")
    text = world.browser.approval().text
    assert "presses the button “Wipe”" in text and "it answers OK" in text
    world.browser.answer("Deny")
    assert call.result().code == "approval_denied"
