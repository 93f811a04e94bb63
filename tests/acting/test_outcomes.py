"""The reply says truthfully what happened."""

import re

import pytest

from tests.harness.waiting import until
from tests.harness.world import Tab, click, fill

pytestmark = pytest.mark.usefixtures("shown_or_hidden")


def test_the_reply_shows_new_changed_and_removed_lines(world):
    tab = world.open(
        """<p>Same<p id=old>Old<p><button aria-expanded=false onclick="this.ariaExpanded = true; old.remove();
        m.hidden = false; history.pushState(0, '', '/next')">Menu</button><p id=m hidden><a href=/x>Item</a>"""
    )
    assert re.sub(r"ref_\d+ ", "", tab.act(click("button"))).splitlines() == [
        *('1. click button "Menu": ok', "Changed:", f"URL: http://app.test:{world.site.port}/next"),
        *('+ [button "Menu" expanded focused]', '+ [link "Item" href=/x]', "- Old"),
    ]


def test_a_batch_that_only_waits_is_not_blamed_for_changing_nothing(world):
    reply = world.open("Ready").act({"action": "wait", "text": "Ready"})
    assert re.fullmatch(r'1\. wait: "Ready" is there, after \d+ ms', reply)


def test_a_button_that_ignores_untrusted_events_changes_nothing(world):
    reply = world.open("<button onclick='event.isTrusted && this.remove()'>Pay</button>").act(click("button"))
    assert "Nothing changed" in reply and "untrusted" in reply


@pytest.mark.parametrize(
    "handler",
    [
        "fetch(url).then((r) => r.text()).then(show)",
        "x = new XMLHttpRequest(); x.open('GET', url); x.onload = () => show(x.response); x.send()",
        "setTimeout(() => fetch(url).then((r) => r.text()).then((t) => setTimeout(show, 100, t)), 300)",
    ],
)
def test_the_reply_waits_for_what_the_click_started(world, handler):
    tab = world.open(
        f"""<button onclick="show('Loading'); {handler}">Go</button><p id=p></p>
        <script>url = '{world.site.slow("Arrived", 0.3)}'; show = (text) => p.textContent = text</script>"""
    )
    assert tab.act(click("button")).endswith("Changed:\n+ Arrived")


@pytest.mark.parametrize(
    "html",
    [
        "<a href={url}>Go</a>",
        "<form method=post action={url}><button>Go</button></form>",
        "<button onclick=\"setTimeout(() => location = '{url}', 200)\">Go</button>",
    ],
)
def test_a_click_that_navigates_describes_the_new_page(world, html):
    tab = world.open(html.format(url=world.site.slow("<title>Next</title><button>There</button>", 0.3)))
    reply = tab.act(click('text "Go"'), click('button "There"'))
    assert '2. click button "There": ok' in reply and "Page: Next" in reply


def test_a_click_that_navigates_a_frame_describes_its_new_page(world):
    frame = world.site.page(f"<a href={world.site.slow('Inner page', 0.3)}>Go</a>")
    assert "+ Inner page" in world.open(f"<iframe src={frame}></iframe>").act(click("link"))


def test_a_page_that_never_goes_quiet_still_gets_a_reply(world):
    tab = world.open(
        f"""<p id=p></p><button onclick="this.after('Done'); fetch('{world.site.endless()}')">Go</button><script>
        (function tick() {{ p.textContent = Math.random(); setTimeout(tick, 5) }})()</script>"""
    )
    reply = tab.act(click("button"))
    assert "Done" in reply and "still loading" in reply


def test_the_page_gets_its_own_functions_back(world):
    tab = world.open("<button>Go</button><script>own = [fetch, setTimeout, confirm, open]</script>")
    tab.act(click("button"))
    assert tab.js("[fetch, setTimeout, confirm, open].every((f, i) => f === own[i])") is True


def test_validation_messages_are_reported(world):
    reply = world.open("<form><input aria-label=Mail required><button>Send</button></form>").act(click("button"))
    assert 'the form is not valid: "Mail: Please fill out this field."' in reply


def test_dialogs_are_answered_as_told_and_quoted(world):
    tab = world.open(
        """<button onclick="this.after(`is ${confirm('Delete it?')}`)">Ask</button>
        <p><button onclick="this.after(prompt('Name?')); alert('Hello')">Name</button>"""
    )
    dismissed = tab.act(click('button "Ask"'))
    assert 'confirm dialog "Delete it?", dismissed' in dismissed and "is false" in dismissed
    assert "is true" in tab.act(click('button "Ask"'), dialog="accept")
    named = tab.act(click('button "Name"'), dialog="accept", promptText="Ada")
    assert "] Ada" in named and 'alert dialog "Hello"' in named


def test_a_call_held_up_by_an_alert_never_runs_afterwards(world):
    tab = world.open("<button onclick='runs++'>Go</button><script>runs = 0; stall = alert</script>")
    tab.act(click("button"))
    page = world.browser.attach(tab.url)
    page.send("Page.enable")
    page.eval("setTimeout(() => stall('Wait'))")
    until(lambda: tab.call("find", query="Go").failed, "the alert to open")
    for reply in (tab.attempt(click("button")), tab.call("inject_script", code="runs++")):
        assert (reply.code, reply.ran) == ("page_busy", "no") and "dialog" in reply.text
    page.send("Page.handleJavaScriptDialog", accept=True)
    assert tab.js("runs") == 1


@pytest.mark.parametrize(
    "html",
    [
        "<a href={url} target=_blank>Go</a>",
        "<a href={url} target=help>Go</a>",
        "<form action={url} target=_blank><button>Go",
    ],
)
def test_a_new_tab_is_reported_and_leaves_the_users_tab_in_front(world, html):
    url = world.site.page("Opened")
    tab = world.open(html.format(url=url))
    users = world.active_tab()
    opened = Tab(world, int(re.search(r"opened tab (\d+)", tab.act(click('text "Go"')))[1]), url)
    opened.ok("wait_for", text="Opened")
    assert world.active_tab() == users


def test_a_javascript_link_runs_once(world):
    tab = world.open("<a href='javascript:void p.append(`ran`)'>Go</a><p id=p>")
    assert tab.act(click("link")).endswith("+ ran")


def test_a_failure_names_its_step_and_those_that_ran(world):
    tab = world.open("<button onclick='this.after(`Hit`)'>A</button>")
    reply = tab.attempt(click('button "A"'), click('button "B"'), click('button "A"'))
    assert reply.text.startswith('target_not_found (ran: yes): Step 2 (click button "B"): Nothing on the page')
    assert 'Steps that ran, of 3:\n1. click button "A": ok\nChanged:' in reply.text


def test_all_steps_are_validated_before_any_runs_and_may_come_as_a_string(world):
    tab = world.open("<button onclick='this.after(`Hit`)'>A</button>")
    reply = tab.attempt(click("button"), {"action": "press", "key": "Bogus"})
    assert (reply.code, reply.ran) == ("invalid_argument", "no") and "Step 2" in reply.text
    assert "Hit" not in tab.read()
    assert "Hit" in tab.ok("act", steps='[{"action": "click", "target": "button"}]').text


def test_batches_on_one_tab_run_one_at_a_time(world, background):
    tab = world.open(
        "<p><button>A</button><button>B</button><script>log = ''; onclick = (e) => log += e.target.innerText</script>"
    )
    for reply in [background(tab.act, *[click(f'button "{name}"')] * 3) for name in "AB"]:
        reply.result()
    assert tab.js("log") in ("AAABBB", "BBBAAA")


def test_waiting_for_text_or_a_target_to_come_or_go(world):
    tab = world.open("<p id=p>Busy</p><button onclick='later(() => p.innerHTML = `<a href=/>Ready</a>`, 600)'>Go</button>"
                     "<script>later = setTimeout.bind(window)</script>")  # fmt: skip
    assert tab.call("wait_for", text="Ready", timeoutMs=100).code == "wait_timeout"
    assert '2. wait: "ready" is there' in tab.act(click("button"), {"action": "wait", "text": "ready"})
    assert re.match(r'\[ref_\d+ link "Ready"\] is there', tab.ok("wait_for", target="link").text)
    assert "is gone" in tab.ok("wait_for", text="Busy", gone=True).text


def test_navigate_opens_a_background_tab_and_goes_through_history(world):
    users = world.active_tab()
    first, second = world.site.page("<title>One</title>First"), world.site.page("Second")
    reply = world.stack.ok("navigate", url=first.removeprefix("http://")).text
    tab = Tab(world, int(re.search(r"Tab: (\d+)", reply)[1]), first)
    assert reply == f"Page: One\nURL: {first}\nTab: {tab.id}\n\nFirst"
    assert tab.call("navigate", history="back").code == "not_loaded"
    assert tab.ok("navigate", url=second).text.endswith("Second")
    assert tab.ok("navigate", history="back").text.endswith("First")
    assert tab.ok("navigate", history="forward").text.endswith("Second")
    assert f"URL: {second}#part" in tab.ok("navigate", url=f"{second}#part").text
    assert tab.call("navigate", url=world.site.file("", status=204)).code == "not_loaded"
    assert tab.call("navigate", url="http://nowhere.invalid").code == "error_page"
    assert tab.ok("navigate", url=first).text.endswith("First")
    assert world.active_tab() == users


def test_navigate_may_leave_a_blank_tab(world):
    assert (
        world.visit("about:blank", world.shows_tabs).ok("navigate", url=world.site.page("There")).text.endswith("There")
    )


def test_typed_text_is_not_lost_silently(world):
    form = f"<form onsubmit='return false'><input aria-label=Note><button>Save</button></form><a href={world.site.page('')}>Away</a>"
    warning = 'text typed into "Note" was not seen to be submitted'
    for leave in (
        lambda tab: tab.ok("navigate", url=world.site.page("Next")).text,
        lambda tab: tab.ok("close_tab").text,
        lambda tab: tab.act(click("link")),
    ):
        unsaved, saved = world.open(form), world.open(form)
        unsaved.act(fill("textbox", "draft"))
        saved.act(fill("textbox", "draft"), click("button"))
        assert warning in leave(unsaved) and warning not in leave(saved)


@pytest.mark.parametrize(("tool", "arguments"), [("navigate", {"history": "reload"}), ("close_tab", {})])
def test_a_leave_page_prompt_is_named(world, tool, arguments):
    users = world.active_tab()
    tab = world.open("<p>Draft<script>onbeforeunload = (event) => event.preventDefault()</script>")
    page = world.browser.attach(tab.url)
    page.send("Page.enable")
    page.click_at(20, 20)  # only a page that the user has touched may prompt
    assert tab.call(tool, **arguments).code == "leave_prompt"
    page.send("Page.handleJavaScriptDialog", accept=False)
    assert tab.read() == "Draft"
    page.eval("onbeforeunload = null")
    world.chrome("tabs.update", users, {"active": True})  # Chrome itself shows a tab that prompts


def test_going_back_within_one_url_is_a_success(world):
    tab = world.open("<p id=p>Step 2<script>onpopstate = () => p.textContent = 'Step 1'</script>")
    tab.js("history.pushState({}, '')")
    assert tab.ok("navigate", history="back").text.endswith("Step 1")


def test_a_wait_is_not_ended_by_an_unchosen_option_or_a_changing_label(world):
    tab = world.open("<select><option>Pending<option>Paid</select><button id=b>Uploading 10%</button>")
    progress = tab.ref("button")
    tab.js("b.textContent = 'Uploading 11%'")
    assert tab.call("wait_for", text="Paid", timeoutMs=0).code == "wait_timeout"
    assert tab.call("wait_for", target=progress, gone=True, timeoutMs=0).code == "wait_timeout"


def test_a_button_may_remove_its_own_frame(world):
    tab = world.open(
        "<iframe srcdoc='<button onclick=frameElement.remove()>Agree</button>'></iframe><button>Next</button>"
    )
    assert '2. click button "Next": ok' in tab.act(click('button "Agree"'), click('button "Next"'))


def test_a_checkbox_whose_state_the_page_keeps_itself_is_judged_by_that(world):
    box = "<input type=checkbox aria-checked={} onclick='ariaChecked = ariaChecked == `false`; return false'>".format
    tab = world.open(box("false"))
    tab.act(fill("checkbox", True))
    assert "it already was" in tab.act(fill("checkbox", True)) and "checked" in tab.read()
    tab.act(fill("checkbox", False))
    assert "checked" not in tab.read()
    tab = world.open(box("true"))
    assert {tab.attempt(fill("checkbox", on)).code for on in (False, True)} == {"unsupported"}
    assert "checked" in tab.read()


def test_a_checkbox_that_takes_its_click_is_judged_by_its_native_state(world):
    tab = world.open("""<input type=checkbox aria-label=Back onchange='ariaChecked = true; checked = false'>
    <input type=radio aria-label=Stale aria-checked=true>""")
    assert [tab.attempt(fill(box, True)).code for box in ("checkbox", "radio")] == ["value_rejected", "ok"]
    tab = world.open("<input type=checkbox checked aria-checked=true>")
    assert "it already was" in tab.act(*(fill("checkbox", on) for on in (False, False, True)))
    assert tab.js("document.querySelector('input').checked")


def test_a_search_that_went_into_the_address_is_not_said_to_be_lost(world):
    tab = world.open("<input name=q oninput=\"history.replaceState(null, '', '?q=' + value)\">")
    tab.act(fill("textbox", "red hat"))
    assert "may be lost" not in tab.ok("navigate", url=world.site.page("Next")).text


def test_a_script_that_leaves_the_page_does_not_lose_typed_text_silently(world):
    tab = world.open(
        f"<input aria-label=Note><button onclick=\"location = '{world.site.page('Next')}'\">Leave</button>"
    )
    assert "may be lost" in tab.act(fill("textbox", "draft"), click("button"))
