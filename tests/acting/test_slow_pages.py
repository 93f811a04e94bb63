"""Slow servers, busy pages and frames that cannot be seen: what has started is waited for, and no absence is claimed."""

import re
import threading

import pytest

from tests.harness.waiting import until
from tests.harness.world import World, click, fill, typing

BLOCK = "<script>block = (ms) => { for (const end = Date.now() + ms; Date.now() < end; ); }</script>"


@pytest.fixture(scope="module")
def hurried_world(tmp_path_factory):
    with World(tmp_path_factory.mktemp("hurried"), config="[calls]\ntimeout_seconds = 6") as world:
        yield world


@pytest.fixture
def hurried(hurried_world):
    """A call there has six seconds, so that a site can outlast it soon."""
    hurried_world.reset()
    return hurried_world


@pytest.mark.parametrize(
    "html",
    [
        "<form method=post action={url}><button>Go</button></form>",
        "<a href={url}>Go</a>",
        "<iframe srcdoc='<form method=post action={url}><button>Go</button></form>'></iframe>",
        "<form method=post action={url} target=result><button>Go</button></form><iframe name=result></iframe>",
    ],
)
def test_what_was_sent_to_a_server_that_has_not_answered_is_still_loading(hurried, html):
    url = hurried.site.endless()
    reply = hurried.open(html.format(url=url)).act(click('text "Go"'))
    assert "it was sent, and the page is still loading" in reply and "Nothing changed" not in reply
    assert len(hurried.site.hits(url)) == 1


def test_a_step_that_failed_is_not_said_to_have_been_sent(world):
    save = f"fetch('{world.site.endless()}', {{method: 'POST'}})"
    tab = world.open(f'<button onclick="{save}">Save</button><input readonly>')
    reply = tab.attempt(click("button"), fill("textbox", "Ann"))
    assert reply.failed and "something was sent, and the page is still loading. Do not repeat what ran" in reply.text


def test_a_page_that_draws_in_slices_and_then_fetches_is_waited_for(world):
    script = f"""const {{port1, port2}} = new MessageChannel(); let slices = 0
    port1.onmessage = () => {{
      block(5)
      if (++slices < 30) port2.postMessage(0)
      else fetch('{world.site.file("Page two")}').then((answer) => answer.text()).then((text) => rows.append(text))
    }}"""
    button = "<button onclick='rows.textContent = 2; port2.postMessage(0)'>Next</button>"
    assert "Page two" in world.open(f"{BLOCK}{button}<p id=rows></p><script>{script}</script>").act(click("button"))


def test_what_a_page_draws_after_a_slow_answer_is_waited_for(world):
    script = f"""async function load() {{
      rows.textContent = '0 rows'
      const text = await (await fetch('{world.site.slow("30 rows", 2)}')).text()
      setTimeout(() => rows.textContent = text, 300)
    }}"""
    reply = world.open(f"<button onclick=load()>Load</button><p id=rows></p><script>{script}</script>").act(
        click("button")
    )
    assert "+ 30 rows" in reply and "Use wait_for" not in reply


def test_drawing_that_outlasts_the_wait_is_told_unless_a_wait_follows(world):
    tab = world.open("""<button onclick="rows.append('0 rows'); port2.postMessage(0)">Load</button><p id=rows></p>
    <script>const {port1, port2} = new MessageChannel(); port1.onmessage = () => port2.postMessage(0)</script>""")
    assert "the page was still at work" in tab.act(click("button"))
    assert "still at work" not in tab.act(click("button"), {"action": "wait", "text": "0 rows"})


def test_a_step_meant_for_the_next_page_does_not_run_on_the_one_that_is_being_left(hurried):
    url = hurried.site.endless()
    reply = hurried.open(f"<form method=post action={url}><button>Next</button></form>").attempt(*[click("button")] * 2)
    assert (reply.code, reply.ran) == ("timeout", "yes") and '1. click button "Next": ok' in reply.text
    assert "2. click" not in reply.text and len(hurried.site.hits(url)) == 1


@pytest.mark.parametrize(
    "html",
    [
        "<button onclick=\"fetch('{url}', {{method: 'POST'}})\">Order</button>",
        "<button onclick=\"navigator.sendBeacon('{url}')\">Order</button>",
        "<form method=post action={url}><button>Order</button></form>",
        "<form method=post action={url} id=f></form><button onclick=f.submit()>Order</button>",
        "<form method=post action={url} target=sink><button>Order</button></form><iframe name=sink hidden></iframe>",
        "<a href={url}>Order</a>",
    ],
)
def test_a_request_that_shows_nothing_is_not_called_nothing(world, html):
    url = world.site.file("", status=204)
    reply = world.open(html.format(url=url)).act(click('text "Order"'))
    assert (
        re.search("POST /p.* → 204|sent a request|it was sent, but no page came", reply)
        and "Nothing changed" not in reply
    )
    until(lambda: world.site.hits(url))


@pytest.mark.parametrize(
    ("html", "step"),
    [
        ("<button onmouseover=frameElement.remove() onclick=top.hit=1>Pay</button>", click("button")),
        ("<input onfocus=frameElement.remove() oninput=top.hit=1>", fill("textbox", "x")),
    ],
)
def test_a_frame_that_goes_before_the_input_that_counts_is_no_success(world, html, step):
    tab = world.open(f"<iframe srcdoc='{html}'></iframe>")
    assert tab.attempt(step).code == "page_changed" and tab.js("typeof hit") == "undefined"


def test_an_alert_just_before_a_page_leaves_is_told(world):
    tab = world.open(f"<button onclick=\"alert('Declined'); location = '{world.site.page('Next')}'\">Pay</button>")
    assert 'alert dialog "Declined"' in tab.act(click("button"))


def test_a_click_that_stalls_the_page_for_good_may_have_run(hurried):
    tab = hurried.open("<button onclick='saved(1)'>Go</button><script>saved = alert.bind(window)</script>")
    hurried.browser.attach(tab.url).send("Page.enable")  # or headless Chromium would dismiss it by itself
    reply = tab.attempt(click("button"), click("button"))
    assert (reply.code, reply.ran) == ("page_busy", "unknown") and "Step 1 may have run" in reply.text
    assert not re.search("Try again|None of", reply.text)


@pytest.mark.parametrize(
    "handler", ["block(2500); this.after('Done')", "later(() => { block(2500); this.after('Done') })"]
)
def test_a_step_that_keeps_the_page_busy_is_waited_for(world, handler):
    tab = world.open(f"""{BLOCK}<script>later = setTimeout.bind(window)</script>
        <button onclick="{handler}">Slow</button><button onclick="this.after('Next')">Then</button>""")
    reply = tab.act(click('button "Slow"'), click('button "Then"'))
    assert "Done" in reply and "Next" in reply


def test_typing_into_a_slow_field_is_waited_for(world):
    tab = world.open(f"{BLOCK}<input onkeydown=block(60)>")
    assert f'value="{"x" * 45}"' in tab.act(typing("x" * 45, "textbox"))


@pytest.mark.parametrize("touched", [False, True])
def test_a_slow_goodbye_is_not_taken_for_a_prompt(world, touched):
    tab = world.open(f"{BLOCK}<p>Old<script>onbeforeunload = () => {{ block(2200) }}</script>")
    if touched:
        world.browser.attach(tab.url).click_at(20, 20)
    assert tab.ok("navigate", url=world.site.page("New")).text.endswith("New")


def keep_busy(tab, window, ms):
    """Returns once the window has begun a task of this length."""
    began = threading.Event()
    url = tab.world.site.route(lambda request: (request.reply(""), began.set()))
    tab.in_every_frame(
        f"""() => {{ if (window == top) {window}.postMessage(['/{url.rpartition("/")[2]}', {ms}], '*') }}"""
    )
    assert began.wait(30)


BUSY_ON_REQUEST = f"""{BLOCK}<script>onmessage = ({{data: [url, ms]}}) => {{
  const request = new XMLHttpRequest(); request.open('GET', url, false); request.send(); block(ms) }}</script>"""


def test_going_back_from_a_busy_page_gives_the_earlier_one(world):
    tab = world.open("First")
    tab.ok("navigate", url=world.site.page(f"Second{BUSY_ON_REQUEST}"))
    keep_busy(tab, "window", 1000)
    assert tab.ok("navigate", history="back").text.endswith("First")


def test_a_busy_page_that_stays_is_not_taken_for_the_new_one(world):
    tab = world.open(f"Old{BUSY_ON_REQUEST}")
    keep_busy(tab, "window", 1000)
    assert tab.call("navigate", url=world.site.file("", status=204)).code == "not_loaded"


def with_twin_in_frame(world):
    frame = world.site.page(f"{BUSY_ON_REQUEST}<p>Paying<button>Pay</button>", host="busy.test")
    return world.open(f"<button onclick='hit = 1'>Pay</button><iframe src={frame}></iframe>")


def test_a_frame_that_is_busy_for_a_while_is_waited_for(world):
    tab = with_twin_in_frame(world)
    keep_busy(tab, "frames[0]", 1500)
    assert "2 elements match" in tab.attempt(click('button "Pay"')).text
    keep_busy(tab, "frames[0]", 1500)
    assert "1 matching line" in tab.ok("find", query="Paying").text


def check_that_no_absence_is_claimed(tab, text, gap, background):
    waited = background(tab.call, "wait_for", text=text, gone=True, timeoutMs=0)
    found = background(tab.ok, "find", query=text)
    refused = tab.attempt(click('button "Pay"'))
    assert waited.result().code == "wait_timeout" and gap in waited.result().text
    assert gap in found.result().text and "no line holds" not in found.result().text
    assert (refused.code, refused.ran) == ("ambiguous_target", "no") and gap in refused.text
    assert tab.js("typeof hit") == "undefined"

    clicked = tab.act(click(re.search(r"\[(ref_\d+) button", refused.text)[1]))
    assert gap in clicked and "Nothing changed" not in clicked and "\n- " not in clicked
    assert tab.js("hit") == 1


def test_a_frame_that_never_answers_is_a_named_gap(world, background):
    tab = with_twin_in_frame(world)
    keep_busy(tab, "frames[0]", 10**9)
    check_that_no_absence_is_claimed(tab, "Paying", "1 frame is not responding", background)


def test_what_lies_past_the_limit_on_frames_is_a_named_gap(world, background):
    last = "<iframe srcdoc='Paying<button>Pay</button>'></iframe>"
    tab = world.open(f"<button onclick='hit = 1'>Pay</button>{'<iframe width=9 height=9></iframe>' * 100}{last}")
    check_that_no_absence_is_claimed(tab, "Paying", "past the limit of 100 frames", background)


def test_text_past_the_limit_on_elements_is_not_gone(world):
    tab = world.open(f"{'<br>' * 200_100}<p>Paying")
    reply = tab.call("wait_for", text="Paying", gone=True, timeoutMs=0)
    assert reply.code == "wait_timeout" and "past the limit of" in reply.text


def test_what_a_frame_has_yet_to_load_is_not_gone(world):
    tab = world.visit(world.site.page(f"<iframe src={world.site.endless('Begun', 'slow.test')}></iframe>"), wait=False)
    tab.ok("wait_for", text="Begun")
    assert "still loading" in tab.call("wait_for", text="Later", gone=True, timeoutMs=0).text


def test_a_frame_that_stops_answering_has_not_lost_its_lines(world):
    frame = world.site.page(f"{BLOCK}<p>Balance<script>onmessage = () => block(1e9)</script>", host="busy.test")
    tab = world.open(f"<button onclick=\"frames[0].postMessage(1, '*')\">Go</button><iframe src={frame}></iframe>")
    reply = tab.act(click("button"))
    assert "not responding" in reply and "Balance" not in reply and "Nothing changed" not in reply


def test_pause_stops_typing_within_a_key_and_says_how_far_it_got(world, background):
    sent = world.site.page("Sent")
    tab = world.open(f"{BLOCK}<form action={sent}><input id=f onkeydown=block(15)></form>")
    typed = lambda: tab.in_every_frame("() => f.value.length")[0]  # noqa: E731
    call = background(tab.attempt, typing("x" * 1799 + "\n", "textbox"))
    until(lambda: typed() > 5)
    world.order("setPaused", paused=True)
    at_pause = typed()
    reply = call.result()
    assert (reply.code, reply.ran) == ("paused", "yes") and typed() <= at_pause + 1
    assert f"Step 1 had started: {typed()} of 1,800 keys were sent" in reply.text and not world.site.hits(sent)


def test_pause_stops_queued_screenshots(world, background):
    behind, users = world.open("Behind"), world.open("In front")
    world.popup.eval(
        "void chrome.tabs.onActivated.addListener(globalThis.onShown = () => globalThis.shown++), globalThis.shown = 0"
    )
    calls = [background(behind.call, "screenshot") for _ in range(12)]
    until(lambda: any(call.done() for call in calls))
    world.order("setPaused", paused=True)
    at_pause = world.popup.eval("shown")
    assert [call.result().code for call in calls].count("paused") >= 6
    world.order("setPaused", paused=False)
    assert users.call("screenshot").images  # behind whatever was still queued
    assert world.popup.eval("chrome.tabs.onActivated.removeListener(onShown), shown") <= at_pause + 2
    assert world.active_tab() == users.id


@pytest.mark.parametrize(
    "step", [fill("textbox", "hunter22!"), typing("hunter22!", "textbox"), typing("hunter22!\n", "textbox")]
)
@pytest.mark.parametrize("field", ["maxlength=8", "oninput='value = value.toUpperCase()'"])
def test_a_secret_must_arrive_exactly(world, step, field):
    url = world.site.page("Sent")
    reply = world.open(f"<form action={url}><input type=password {field}></form>").attempt(step)
    assert not world.site.hits(url)
    assert (reply.code, reply.ran) == ("value_rejected", "yes") and "hunter" not in reply.text.lower()


def test_a_card_number_may_be_set_in_groups(world):
    tab = world.open("<input autocomplete=cc-number oninput=\"value = value.replace(/\\d{4}(?=\\d)/g, '$& ')\">")
    assert "ok, it now holds a hidden value" in tab.act(fill("textbox", "4111111111111111"))


def test_a_drop_that_handed_over_its_files_ran(world):
    (world.uploads / "note.txt").write_text("x")
    tab = world.open("<p ondragover='return false' ondrop='got = event.dataTransfer.files.length'>Zone<p>Wall")
    dropped = tab.attempt({"action": "upload", "target": 'text "Zone"', "paths": ["note.txt"]})
    assert dropped.ran == "yes" and tab.js("got") == 1
    assert tab.attempt({"action": "upload", "target": 'text "Wall"', "paths": ["note.txt"]}).ran == "no"


def test_a_new_tab_that_gets_no_page_is_not_said_to_show_a_prompt(world):
    reply = world.stack.call("navigate", url=world.site.file("", status=204))
    assert reply.code == "not_loaded" and re.search(r"Tab \d+ was opened, and is still empty", reply.text)


@pytest.mark.parametrize(("number", "shown"), [("41111111111111112345", True), ("4111111111111111 12/28", False)])
def test_a_typed_number_is_masked_only_if_it_ends_where_a_card_number_does(world, number, shown):
    tab = world.open("<input aria-label=Note>")
    tab.act(typing(number, "textbox"))
    assert ("4111111111111111" in tab.read()) == shown


def test_a_digit_typed_after_the_users_card_number_does_not_unmask_it(world):
    tab = world.open("<input aria-label=Note value=4111111111111111>")
    assert "41111111" not in tab.act(typing("23", "textbox")) + tab.read()
