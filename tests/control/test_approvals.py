"""The approval window and Pause, used as a person would."""

import json

import pytest

from bmcp import session_ids
from tests.harness.waiting import until
from tests.harness.world import World, click, fill

PAGE = "<input aria-label=Amount><button onclick='fetch(`/paid` + location.pathname); this.after(`Paid`)'>Pay</button>"


@pytest.fixture
def tab(world):
    world.order("setOtherSites", access="ask")
    return world.open(PAGE)


def payments(tab):
    return len(tab.world.site.hits("/paid/" + tab.url.rpartition("/")[2]))


def test_a_batch_asks_once_and_shows_what_it_will_do(world, tab, background):
    away = world.site.page("Away", host="other.test") + "?to=all"
    tab = world.open(f"{PAGE}<a href={away}>Next</a>")
    steps = [fill(tab.ref("textbox"), "12.50"), click(tab.ref("button")), click("link")]
    call = background(tab.act, *steps)
    window = world.browser.approval()
    for shown in (
        "tests wants to take 3 steps",
        tab.url,
        "Set the field “Amount” to 12.50",
        "Click the button “Pay”",
        away,
    ):
        assert shown in window.text
    until(lambda: world.chrome("action.getTitle", {}) == "bmcp: waiting for you")
    assert payments(tab) == 0
    window.click("Allow once")
    assert call.result().endswith("Away")
    until(lambda: [r for r in world.stack.records() if r.get("approval") == "once" and r["url"] == tab.url])


def test_every_kind_of_step_shows_what_it_will_touch_and_its_text_is_not_logged(world, tab, background, client):
    tab = world.open("<p>Ada <input aria-label=Note><p>Bob <input aria-label=Note><p>One two<button>Map</button>")
    steps = [
        {"action": "paste", "target": 'textbox "Note"', "within": 'text "Bob"', "value": "Dear Bob"},
        {"action": "press", "key": "Backspace", "count": 3},
        {"action": "select_text", "target": 'text "two"'},
        {"action": "hover", "target": "button", "x": 3, "y": 4},
        {"action": "drag", "target": "button", "x": 5, "y": 6, "to": "button", "toX": 7, "toY": 8},
    ]
    call = background(tab.attempt, *steps, session=client.session)
    window = world.browser.approval()
    for shown in (
        "Paste into the field “Note” in the row “Bob” Dear Bob",
        "Press Backspace 3 times in the field “Note” in the row “Bob”",
        "Select the words two in the text “One two",
        "Point at the button “Map” (at 3, 4)",
        "Drag the button “Map” (at 5, 6) to the button “Map” at 7, 8",
    ):
        assert shown in window.text
    window.click("Allow once")
    assert "5. drag" in call.result().text
    assert world.stack.result_of(client.name)["ran"] == "yes"
    assert "Dear" not in json.dumps(world.stack.records())


def test_allowing_is_inert_at_first(world, tab, background):
    call = background(tab.attempt, click("button"))
    window = world.browser.approval()
    # A second connection starts the wait anew, so the early answer is early however slow the machine is.
    window.eval("""new Promise((done) => { const port = chrome.runtime.connect({name: `approval ${location.hash.slice(1)}`});
        port.postMessage('once'); port.postMessage('deny'); done(); })""")
    assert call.result().code == "approval_denied" and payments(tab) == 0


def test_asking_does_not_change_which_tab_is_meant(world, tab, background):
    call = background(world.stack.ok, "inject_script", code="location.href")
    window = world.browser.approval()
    assert tab.url in world.stack.ok("read_page").text
    world.open("Another")
    window.click("Allow once")
    assert call.result().value == tab.url


@pytest.mark.parametrize(
    ("answer", "code"), [(lambda w: w.click("Deny"), "approval_denied"), (lambda w: w.close(), "approval_closed")]
)
def test_a_denied_or_closed_request_runs_nothing(world, tab, background, answer, code):
    call = background(tab.attempt, click("button"))
    answer(world.browser.approval())
    reply = call.result()
    assert (reply.code, reply.ran) == (code, "no") and "bmcp popup" in reply.text
    assert payments(tab) == 0


def test_a_request_left_alone_runs_nothing(tmp_path):
    with World(tmp_path, config="[calls]\ntimeout_seconds = 5") as world:
        world.order("setOtherSites", access="ask")
        tab = world.open(PAGE)
        reply = tab.attempt(click("button"))
        assert (reply.code, reply.ran) == ("approval_timeout", "no") and "bmcp popup" in reply.text
        until(lambda: not world.browser.is_asking())
        assert payments(tab) == 0


def test_what_was_approved_for_one_page_does_not_run_on_the_next(world, tab, background):
    call = background(tab.attempt, click('button "Pay"'))
    window = world.browser.approval()
    following = world.site.page(PAGE)
    world.chrome("tabs.update", tab.id, {"url": following})
    until(lambda: world.chrome("tabs.get", tab.id)["url"] == following)
    window.click("Allow once")
    assert (call.result().code, call.result().ran) == ("page_changed", "no")


@pytest.fixture
def asks(world, background):
    def asks(tab, tool, **arguments):
        call = background(tab.call, tool, **arguments)
        until(lambda: call.done() or world.browser.is_asking())
        if not call.done():
            world.browser.answer("Deny")
        assert call.result().code in ("ok", "approval_denied"), call.result()
        return call.result().failed

    return asks


def grant(world, call, host):
    world.browser.answer(f"Allow on {host}:{world.site.port} for 15 minutes")
    assert not call.result().failed


def test_a_grant_covers_acting_on_that_site_until_pause(world, tab, background, asks):
    grant(world, background(tab.attempt, click("button")), "app.test")
    assert not asks(tab, "act", steps=[click("button")])
    assert asks(tab, "inject_script", code="1") and asks(tab, "navigate", history="reload")
    assert asks(world.open(PAGE, host="other.test"), "act", steps=[click("button")])
    world.order("setPaused", paused=True)
    world.order("setPaused", paused=False)
    assert asks(tab, "act", steps=[click("button")])


def test_a_grant_to_navigate_covers_neither_the_page_that_is_left_nor_acting(world, tab, background, asks):
    mail, blog = world.open(PAGE, host="mail.test"), world.site.page(PAGE, host="blog.test")
    grant(world, background(mail.call, "navigate", url=blog), "blog.test")
    assert not asks(mail, "navigate", url=f"{blog}?again")
    assert asks(mail, "act", steps=[click("button")])
    mail = world.open(PAGE, host="mail.test")
    assert asks(mail, "act", steps=[click("button")]) and asks(mail, "navigate", url=blog)


def test_a_grant_to_act_does_not_cover_where_a_form_leads(world, tab, background, asks):
    form = f"<form method=post action={world.site.page(PAGE, host='pay.test')}><button>Buy</button></form>"
    shop = world.open(form, host="shop.test")
    grant(world, background(shop.attempt, click("button")), "shop.test")
    assert asks(shop, "act", steps=[click("button")])  # now on pay.test
    call = background(world.open(form, host="shop.test").attempt, click("button"))
    assert "15 minutes" not in world.browser.approval().text
    world.browser.answer("Deny")
    assert call.result().code == "approval_denied"


def test_requests_show_one_at_a_time(world, tab, background):
    calls = [background(each.attempt, click("button")) for each in (tab, world.open(PAGE))]
    for answered in (1, 2):
        window = world.browser.approval()
        window.wait("!document.getElementById('once').disabled")
        assert len(world.browser.targets("approval.html")) == 1
        world.browser.answer("Deny")
        until(lambda answered=answered: sum(call.done() for call in calls) == answered)


def test_pause_denies_the_open_request_and_refuses_every_tool(world, tab, background):
    call = background(tab.attempt, click("button"))
    world.browser.approval()
    world.popup.click("Pause")
    assert (call.result().code, call.result().ran) == ("paused", "no")
    assert world.stack.call("list_tabs").code == tab.call("read_page").code == "paused"
    until(lambda: not world.browser.is_asking() and world.chrome("action.getTitle", {}) == "bmcp: paused")
    world.popup.click("Pause")
    until(lambda: not world.stack.call("list_tabs").failed)


def test_pause_stops_a_batch_between_steps(world, background):
    tab = world.open(PAGE)
    call = background(tab.attempt, click("button"), {"action": "wait", "text": "Never"}, click("button"))
    until(lambda: payments(tab) and world.chrome("action.getTitle", {}) == "bmcp: working")
    world.order("setPaused", paused=True)
    assert call.result().code == "paused" and call.result().ran != "no"
    assert payments(tab) == 1


@pytest.mark.parametrize("how", ["disconnect", "notification"])
def test_cancelling_a_call_closes_its_request(world, tab, how):
    stack, headers = world.stack, world.stack.headers()
    connection = stack.connection()
    connection.request("POST", "/mcp", stack.message("act", {"tabId": tab.id, "steps": [click("button")]}, 7), headers)
    world.browser.approval()
    if how == "notification":
        cancel = json.dumps({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": 7}})
        stack.http("POST", "/mcp", cancel, stack.headers())  # another client's request 7
        assert world.browser.is_asking()
        stack.http("POST", "/mcp", cancel, headers)
        assert b"cancelled" in connection.getresponse().read()
    connection.close()
    until(lambda: not world.browser.is_asking(), "the window to close")
    until(lambda: stack.records()[-1].get("outcome") == "cancelled")
    assert payments(tab) == 0


def test_markup_and_escapes_are_shown_as_text_everywhere(world, background):
    hostile = "<img src=x>\x1b[2J\u202e"
    world.order("setOtherSites", access="ask")
    tab = world.open("<button>&lt;img src=x&gt;</button>")
    session = session_ids.new(hostile)
    for tool, arguments in [("inject_script", {"code": f"fetch('{hostile}')"}), ("act", {"steps": [click("button")]})]:
        call = background(world.stack.call, tool, session=session, tabId=tab.id, **arguments)
        window = world.browser.approval()
        assert window.text.count("<img src=x>") == 2 and "\\u{1b}[2J\\u{202e}" in window.text
        assert ("mentions network APIs" in window.text) == (tool == "inject_script")
        assert window.eval("document.images.length") == 0
        world.browser.answer("Allow once")
        call.result()
    world.popup.shows("<img src=x>\\u{1b}")
    assert world.popup.eval("document.querySelectorAll('#recent img').length") == 0
    for options in ((), ("--json",)):
        shown = world.stack.cli("logs", *options).stdout
        assert "<img src=x>" in shown and "\x1b" not in shown and "\u202e" not in shown


def test_what_was_approved_for_one_row_does_not_run_on_another(world, tab, background):
    tab = world.open("<li><span id=who>Alice</span> <button onclick='this.after(`Paid`)'>Pay</button>")
    call = background(tab.attempt, click('button "Pay"'))
    assert "in the row “Alice" in world.browser.approval().text
    world.browser.attach(tab.url).eval("who.textContent = 'Mallory'")
    world.browser.answer("Allow once")
    assert (call.result().code, call.result().ran) == ("stale_ref", "no") and "Paid" not in tab.read()
