"""A hidden tab behaves as a visible one. No DevTools client is attached, which would make it believe it is visible."""

import re
import threading

import pytest

from tests.harness.waiting import until
from tests.harness.world import click, fill, typing

HINT = "this tab is hidden"
SAY = "<p id=out></p><script>say = (text) => out.append(text, '; '); log = []</script>"
BOTTOM = {"action": "scroll", "direction": "bottom"}


def arrive(world, html):
    return world.navigate(world.site.page(html))[1]


def test_an_app_that_starts_on_a_frame_and_lays_out_on_a_resize_is_there_on_arrival(world, shown_or_hidden):
    arrival = arrive(
        world,
        """<div id=box style="width:300.5px;padding:4px;border:1px solid"></div><script>const frame = requestAnimationFrame;
        frame(() => frame(() => new ResizeObserver(([{contentRect, borderBoxSize}]) =>
          box.textContent = `Width ${contentRect.width} of ${borderBoxSize[0].inlineSize}`).observe(box)))</script>""",
    )
    assert arrival.endswith("\n\nWidth 300.5 of 310.5")


def test_frames_of_every_kind_are_drawn_too(world, hidden):
    app = "<p id=p></p><script>requestAnimationFrame(() => p.textContent = 'Drawn')</script>"
    frames = f'<iframe src={world.site.page(app, host="other.test")}></iframe><iframe srcdoc="{app}"></iframe>'
    assert arrive(world, frames).count("Drawn") == 2


def test_a_feed_loads_as_it_is_scrolled(world, shown_or_hidden):
    tab = world.open(
        f"""<main id=posts></main><div id=end></div><script>count = 0; async function more() {{
          await fetch('{world.site.file("")}');
          for (let i = 0; i < 20 && count < 100; i++) posts.innerHTML += `<p style="height:90px">Post ${{++count}}</p>` }}
        new IntersectionObserver(([entry]) => entry.isIntersecting && more()).observe(end)</script>"""
    )
    for last in (40, 60, 80, 100):
        reply = tab.act(BOTTOM)
        assert f"+ Post {last}" in reply and f"Post {last + 1}" not in reply and HINT not in reply


def test_a_message_that_fades_in_after_two_frames_is_told(world, shown_or_hidden):
    tab = world.open(
        """<p id=p style="opacity:0;transition:opacity .3s"></p><button onclick="p.textContent = 'Export failed';
        requestAnimationFrame(() => requestAnimationFrame(() => p.style.opacity = 1))">Export</button>"""
    )
    assert "+ Export failed" in tab.act(click("button"))


GEOMETRY = """<div id=pane style="height:100px;overflow:auto;border:3px solid;padding:5px"><p id=a style="height:80px;margin:0">A</p>
<p id=b style="height:60px;margin:0">B</p><p id=c style="height:400px;margin:0">C</p><p id=d style="position:fixed;top:0">D</p>
<p id=e style="position:absolute;top:200px">E</p></div><span id=f>F</span><p id=g hidden>G</p>
<p id=h style="margin-top:3000px;box-sizing:border-box;width:33.3px;padding:2px 3px">H</p><svg><rect id=i width=7 height=9 /></svg>
<script>seen = {}; const all = document.querySelectorAll('[id]');
const options = {plain: {}, half: {threshold: 0.5}, rooted: {root: pane, rootMargin: '50% 0px'}, far: {rootMargin: '4000px'}};
for (const [name, init] of Object.entries(options)) for (const el of all) new IntersectionObserver(([entry]) =>
  seen[`${name} ${el.id}`] = [entry.isIntersecting, entry.intersectionRatio.toFixed(2)], init).observe(el);
for (const el of all) new ResizeObserver(([{contentRect: r, borderBoxSize: [box]}]) =>
  seen[`size ${el.id}`] = [r.x, r.y, r.width, r.height, box.inlineSize, box.blockSize].map((n) => n.toFixed(1))).observe(el)</script>"""


def test_the_observers_report_what_chromes_own_do(world):
    shown = world.open(GEOMETRY)
    world.shows_tabs = False
    hidden = world.open(GEOMETRY)
    expected = shown.js("seen")
    assert len(expected) >= 48 and hidden.js("seen") == expected


def test_the_pages_own_focus_is_announced_at_once(world, shown_or_hidden):
    tab = world.open(
        f"""{SAY}<script>
        for (const type of ['focusin', 'focusout']) addEventListener(type, (event) => say(`${{type}} ${{event.target.id}}`))</script>
        <input id=a aria-label=A autofocus><input id=b aria-label=B><button onmousedown="return false"
        onclick="b.focus(); say('after')">Next</button>"""
    )
    tab.ok("wait_for", text="focusin a")
    tab.act(typing("x"), click("button"), typing("y"))
    assert tab.js("[out.textContent, a.value, b.value]") == ["focusin a; focusout a; focusin b; after; ", "x", "y"]


def test_transitions_and_animations_end(world, shown_or_hidden):
    tab = world.open(
        f"""{SAY}<style>@keyframes in {{ from {{ scale: 0 }} }} #a {{ transition: color .1s }}
        .on #a {{ color: red }} .on #b {{ animation: in .1s }} .on #c {{ animation: in 1.5s }}</style>
        <p id=a ontransitionend="say('moved')">A<p id=b onanimationend="say('played')">B<p id=c onanimationend="say('toast')">C</p>
        <button onclick="document.body.className = 'on'; this.animate({{scale: 2}}, 100).onfinish = () => say('finished')">Go</button>"""
    )
    waits = [{"action": "wait", "text": text} for text in ("moved", "played", "finished")]
    assert "toast" not in tab.act(click("button"), *waits)
    tab.ok("wait_for", text="toast")


@pytest.mark.parametrize(
    "start",
    [
        "a = this.animate({opacity: 0}, {duration: 0, fill: 'forwards'})",
        "a = this.animate([], 0)",
        "a = this.animate({scale: 2}, 60_000); setTimeout(() => a.finish(), 50)",
    ],
)
def test_a_scripts_animation_that_needs_no_frame_finishes_once(world, hidden, start):
    tab = world.open(f"""{SAY}<button onclick="{start}; a.onfinish = () => say('finished')">Go</button>""")
    tab.act(click("button"), {"action": "wait", "text": "finished"})
    users = world.active_tab()
    world.chrome("tabs.update", tab.id, {"active": True})
    tab.js("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
    assert tab.read().count("finished") == 1
    world.chrome("tabs.update", users, {"active": True})


@pytest.mark.parametrize("back", ["a.reverse()", "setTimeout(() => a.reverse(), 50)"])
def test_an_animation_that_is_played_back_finishes_again(world, shown_or_hidden, back):
    script = f"a = this.animate({{scale: 2}}, 100); a.onfinish = () => {{ a.onfinish = () => say('back'); {back} }}"
    world.open(f'{SAY}<button onclick="{script}">Go</button>').act(click("button"), {"action": "wait", "text": "back"})


@pytest.mark.parametrize("was_shown", [False, True])
def test_an_animation_of_no_duration_ends_once(world, was_shown):
    world.shows_tabs = was_shown
    tab = world.open(
        f"""{SAY}<style>@keyframes out {{ to {{ scale: .9 }} }} .out {{ animation: out 0s both }}</style>
        <p class=out onanimationend="say('loaded')">A</p>
        <button onclick="this.className = 'out'" onanimationend="say('closed')">Close</button>"""
    )
    tab.ok("wait_for", text="loaded")
    world.visit(world.site.page("In front"))
    tab.act(click("button"), {"action": "wait", "text": "closed"})
    reading = tab.read()
    assert (reading.count("loaded"), reading.count("closed")) == (1, 1)


@pytest.mark.parametrize(
    "script",
    [
        "pane.scrollTop = 500",
        "pane.style.scrollBehavior = 'smooth'; pane.scrollTop = 500",
        "pane.scrollTo({top: 500, behavior: 'smooth'})",
        "pane.scrollTo(new DOMRect(0, 500))",
        "last.scrollIntoView()",
        "last.tabIndex = 0; last.focus()",
    ],
)
def test_a_script_that_scrolls_gets_its_event(world, shown_or_hidden, script):
    tab = world.open(
        f"""<button onclick="{script}">Go</button><p id=p></p><div id=pane style="height:99px;overflow:auto"
        onscroll="p.textContent = `At ${{scrollTop}}`"><div style="height:500px"></div><div id=last style="height:99px"></div></div>"""
    )
    tab.act(click("button"), {"action": "wait", "text": "At 500"})


CONFIRM = "<dialog><form method=dialog><button value=yes>Yes</button></form></dialog>"


@pytest.mark.parametrize("root", ["host", "host.attachShadow({mode: 'open'})"])
def test_a_dialog_tells_of_each_close_once(world, root):
    world.shows_tabs = False
    tab = world.open(
        f"""{SAY}<button onclick="dialog.showModal()">Delete</button><div id=host></div><script>
        const root = {root}; root.innerHTML = '{CONFIRM}'; dialog = root.firstChild;
        dialog.onclose = () => {{ say(`Deleted ${{log.push(dialog.returnValue)}}`); if (log.length == 2) dialog.remove() }}</script>"""
    )
    for count in (1, 2):
        assert f"Deleted {count}" in tab.act(click('button "Delete"'), click('button "Yes"'))
    tab.ok("focus_tab")
    assert tab.js("for (let i = 0; i < 5; i++) await new Promise(requestAnimationFrame); return log") == ["yes", "yes"]


def test_a_frame_hears_that_it_was_resized(world, shown_or_hidden):
    inner = "<p id=p>Inner</p><script>onresize = () => p.textContent = `Now ${innerWidth}`</script>"
    tab = world.open(f'<button onclick="frame.width = 400">Widen</button><iframe id=frame srcdoc="{inner}"></iframe>')
    tab.act(click("button"), {"action": "wait", "text": "Now 400"})


def test_an_image_is_decoded_and_a_broken_one_is_not(world, shown_or_hidden):
    pixel = "data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw=="
    decode = "(src) => Object.assign(new Image(), {src}).decode()"
    results = world.open("Hi").js(f"Promise.allSettled(['{pixel}', 'data:,broken'].map({decode}))")
    assert [result["status"] for result in results] == ["fulfilled", "rejected"]


def test_idle_callbacks_run_in_a_tab_that_has_long_been_hidden(world, hidden):
    tab = world.open(
        f"""{SAY}<button>Go</button><script>onclick = () => {{ cancelIdleCallback(requestIdleCallback(() => say('never')));
        requestIdleCallback(() => requestIdleCallback((idle) => say(`Idle ${{idle.timeRemaining() > 0}}`))) }}</script>"""
    )
    until(lambda: tab.in_every_frame("() => performance.now()")[0] > 11_000, "Chrome to stop giving idle time")
    tab.act(click("button"), {"action": "wait", "text": "Idle"})
    assert tab.js("out.textContent") == "Idle true; "


def test_lazy_images_and_frames_load_when_near(world, shown_or_hidden):
    near, far = world.site.file(""), world.site.file("")
    tab = world.open(
        f"""<img loading=lazy src={near} width=9 height=9><div style="height:9000px"></div>
        <img loading=lazy src={far} width=9 height=9><iframe loading=lazy src={world.site.page("Below")}></iframe>"""
    )
    until(lambda: world.site.hits(near))
    assert not world.site.hits(far)
    tab.act(BOTTOM, {"action": "wait", "text": "Below"})
    until(lambda: world.site.hits(far))


def test_nothing_fires_twice_when_the_tab_is_shown_and_visibility_is_never_faked(world):
    world.shows_tabs = False
    tab = world.open(
        f"""{SAY}<style>@keyframes in {{ from {{ scale: 0 }} }} #a {{ transition: color .1s; width: 33.3px }}
        .on #a {{ color: red; animation: in .1s }}</style><p id=a>A</p><button>Go</button><div style="height:5000px"></div>
        <script>const note = (name) => () => log.push(`${{name}} ${{document.visibilityState}}`);
        for (const type of ['transitionend', 'animationstart', 'animationend', 'scroll']) document.addEventListener(type, note(type));
        new ResizeObserver(note('resize')).observe(a); new IntersectionObserver(note('seen')).observe(document.body);
        requestAnimationFrame(note('frame')); setTimeout(note('timer'), 20);
        onclick = () => {{ document.body.className = 'on'; a.animate({{scale: 2}}, 50).onfinish = note('finish'); scrollTo(0, 9) }}</script>"""
    )
    tab.act(click("button"))
    names = ["animationend", "animationstart", "finish", "frame", "resize", "scroll", "seen", "timer", "transitionend"]
    assert sorted(tab.js("log")) == [f"{name} hidden" for name in names]
    tab.ok("focus_tab")
    tab.js("for (let i = 0; i < 20; i++) await new Promise(requestAnimationFrame)")
    assert len(tab.js("log")) == len(names)
    # And Chrome's own reports get through from then on.
    tab.js(
        "a.style.width = '50px'; scrollTo(0, 20); for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame)"
    )
    assert sorted(tab.js("log")[len(names) :]) == ["resize visible", "scroll visible"]


def test_timers_keep_their_order_and_run_once(world, hidden):
    tab = world.open(
        f"""{SAY}<button>Go</button><script>onclick = () => {{
        setTimeout(() => say('c'), 90); setTimeout(async (word) => {{ await null; say(word) }}, 30, 'a'); setTimeout(() => say('b'), 30);
        clearTimeout(setTimeout(() => say('never'), 10)); let ticks = 0;
        const id = setInterval(() => ++ticks == 5 && (clearInterval(id), say('five')), 60) }}</script>"""
    )
    tab.act(click("button"), {"action": "wait", "text": "five"})
    tab.js("await new Promise((done) => setTimeout(done, 1100))")  # past Chrome's own turn
    assert tab.js("out.textContent") == "a; b; c; five; "


def test_a_script_may_wait_for_a_frame(world, hidden):
    assert world.open("Hi").js("await new Promise(requestAnimationFrame); return document.hidden") is True


def test_nothing_is_pumped_between_calls(world, hidden):
    tab = world.open("<p>Hi<script>n = 0; (function draw() { n++; requestAnimationFrame(draw) })()</script>")
    frames = "async () => { const before = n; await new Promise((done) => setTimeout(done, 300)); return n - before }"
    until(lambda: tab.in_every_frame(frames) == [0])
    assert tab.js("n") > 1


@pytest.mark.parametrize(
    "script",
    [
        "for (const p of document.querySelectorAll('p')) for (const O of [IntersectionObserver, ResizeObserver]) new O(() => {}).observe(p)",
        "for (const p of document.querySelectorAll('p')) p.animate({rotate: '1turn'}, {duration: 900, iterations: Infinity})",
        "(function draw() { requestAnimationFrame(draw); throw Error('each frame') })()",
        "(function grow() { setTimeout(grow); setInterval(() => {}, 1) })()",
        "new ResizeObserver(([{target}]) => { target.style.height = `${Math.random() * 99}px`; throw 1 }).observe(out)",
    ],
    ids=["observers", "animations", "throwing", "timers", "resize-loop"],
)
def test_a_demanding_page_stays_usable(world, hidden, script):
    tab = world.open(
        f"""{SAY}<button onclick="requestAnimationFrame(() => say('Done'))">Go</button>{"<p>Row" * 3000}<script>{script}</script>"""
    )
    assert "+ Done;" in tab.act(click("button"))


STUCK = "<p id=p></p><script>requestAnimationFrame(() => { p.textContent = 'Drawn'; onclick = () => p.append('!') })</script>"


def test_a_page_that_loaded_without_the_stand_in_gets_the_hint_only_when_nothing_is_found(world):
    tab = world.open_without_stand_in(
        f"<button>Run</button><button onclick='requestAnimationFrame(() => this.after(1))'>Work</button><input>{STUCK}"
    )
    for empty in (
        tab.call("find", query="Drawn"),
        tab.call("wait_for", text="Drawn", timeoutMs=0),
        tab.attempt(click('text "Drawn"')),
        tab.attempt(click('button "Run"')),
        tab.attempt(BOTTOM),
        world.open_without_stand_in(STUCK).call("read_page"),
    ):
        assert HINT in empty.text and "focus_tab or a reload" in empty.text
    for working in (
        tab.read(),
        tab.act(click('button "Work"')),
        tab.act(fill("textbox", "x")),
        tab.ok("find", query="Run").text,
    ):
        assert HINT not in working
    assert len(world.site.hits(tab.url)) == 1

    assert "Drawn" in tab.ok("navigate", history="reload").text
    assert HINT not in tab.ok("find", query="Missing").text


def test_the_stand_in_is_registered_only_while_it_may_be_needed(world, background):
    def is_registered():
        return bool(world.chrome("scripting.getRegisteredContentScripts"))

    tab = world.open("<button>Go</button>")
    until(lambda: not is_registered(), "the stand-in to be withdrawn")
    tab.read()
    assert not is_registered()
    for stop, resume in (
        ({"type": "setPaused", "paused": True}, {"type": "setPaused", "paused": False}),
        ({"type": "disconnect"}, {"type": "connect"}),
    ):
        call = background(tab.attempt, {"action": "wait", "text": "Never", "timeoutMs": 45_000})
        until(is_registered)
        world.order(**stop)
        until(lambda: not is_registered())
        assert call.result().failed
        world.order(**resume)
    until(world.stack.browsers)


def test_the_stand_in_stays_out_of_visible_pages_and_blocked_sites(world, background):
    world.rule("bank.test", "blocked")
    world.rule("help.bank.test", "read")
    tab = world.open("<script></script>")
    background(tab.attempt, {"action": "wait", "text": "Never", "timeoutMs": 45_000})
    until(lambda: world.chrome("scripting.getRegisteredContentScripts"))
    is_wrapped = "() => !String(requestAnimationFrame).includes('requestAnimationFrame')"
    wrapped = {
        (host, active): world.visit(world.site.page("Hi", host=host), active=active).in_every_frame(is_wrapped)[0]
        for host, active in [
            ("www.bank.test", False),
            ("help.bank.test", False),
            ("app.test", False),
            ("app.test", True),
        ]
    }
    assert [place for place, is_so in wrapped.items() if is_so] == [("help.bank.test", False), ("app.test", False)]
    tab.in_every_frame("() => document.body.append('Never')")


def test_navigate_waits_for_a_script_that_is_added_on_load(world, shown_or_hidden):
    code = world.site.slow("root.textContent = 'Three orders'", 0.8)
    load = f"onload = () => document.head.append(Object.assign(document.createElement('script'), {{src: '{code}'}}))"
    assert arrive(world, f"<div id=root>No orders</div><script>{load}</script>").endswith("Three orders")


def test_navigate_waits_for_a_body_that_comes_after_its_headers(world, shown_or_hidden):
    def answer(request):
        request.reply("Three", headers={"X-Content-Type-Options": "nosniff"})
        threading.Event().wait(1)  # the site's own delay
        request.wfile.write(b" orders")

    start = f"fetch('{world.site.route(answer)}').then((r) => r.text()).then((t) => root.textContent = t)"
    assert arrive(world, f"<div id=root>No orders</div><script>{start}</script>").endswith("Three orders")


def test_navigate_waits_for_an_app_to_start(world, shown_or_hidden):
    data = world.site.slow("Three orders", 0.8)
    code = world.site.slow(f"fetch('{data}').then((r) => r.text()).then((t) => root.textContent = t)", 0.5)
    load = f"onload = () => document.head.append(Object.assign(document.createElement('script'), {{src: '{code}'}}))"
    assert arrive(world, f"<div id=root>Loading…</div><script>{load}</script>").endswith("Three orders")


def test_navigate_waits_for_the_data_of_an_app_that_shows_its_shell(world, shown_or_hidden):
    start = f"fetch('{world.site.slow('Three orders', 2.5)}').then((r) => r.text()).then((t) => root.textContent = t)"
    shell = f"<nav><a href=/>Home</a></nav><div id=root></div><script>{start}</script>"
    assert arrive(world, shell).endswith("Three orders")


def test_navigate_waits_for_an_import(world, shown_or_hidden):
    code = world.site.slow("root.textContent = 'Three orders'", 0.4, headers={"Content-Type": "text/javascript"})
    assert arrive(
        world, f"<div id=root>No orders</div><script type=module>onload = () => import('{code}')</script>"
    ).endswith("Three orders")


def test_navigate_waits_for_an_app_in_a_frame_or_a_shadow_root(world, shown_or_hidden):
    start = f"fetch('{world.site.slow('Three orders', 1)}').then((r) => r.text()).then((t) => root.textContent = t)"
    framed = world.site.page(f"<div id=root>No orders</div><script>{start}</script>")
    assert arrive(world, f"<iframe src={framed}></iframe>").endswith("Three orders")
    shadowed = f"<div id=host></div><script>root = host.attachShadow({{mode: 'open'}}); root.append('No orders'); {start}</script>"
    assert arrive(world, shadowed).endswith("Three orders")


def test_navigate_says_so_if_it_has_given_up_on_a_request(world, shown_or_hidden):
    arrival = arrive(world, f"No orders<script>fetch('{world.site.endless()}')</script>")
    assert "still waiting for an answer to a request, so this may be partial" in arrival


def test_navigate_waits_for_an_app_that_is_slow_to_build_itself(world, shown_or_hidden):
    build = """function build(left) {
      for (const end = Date.now() + 300; Date.now() < end;);
      root.textContent = left ? `Part ${left}` : 'Three orders';
      if (left) setTimeout(build, 0, left - 1);
    }"""
    assert arrive(world, f"<div id=root>No orders</div><script>{build} onload = () => build(9)</script>").endswith(
        "Three orders"
    )


def test_navigate_says_so_if_an_app_never_stops_loading(world, shown_or_hidden):
    load = "const load = () => document.head.append(Object.assign(document.createElement('script'), {src: `${src}?${Math.random()}`, onload: load}))"
    page = f"No orders<script>const src = '{world.site.slow('0', 0.05)}'; {load}; onload = load</script>"
    assert "the page is still starting, so this may be partial" in arrive(world, page)


def test_an_app_that_rests_while_hidden_gets_a_hint_when_nothing_changes(world, hidden):
    tab = world.open(
        """<button onclick="document.hidden || this.after('News')">Refresh</button>
        <button onclick="scrollTo(0, 1); this.focus()">Idle</button><button onclick="this.after(1)">Work</button>"""
    )
    assert HINT not in tab.act(click('button "Idle"'))
    assert HINT in tab.act(click('button "Refresh"')) and HINT in tab.call("wait_for", text="News", timeoutMs=0).text
    assert HINT not in tab.act(click('button "Work"')) + tab.read()


@pytest.mark.parametrize(("tool", "arguments"), [("read_page", {}), ("find", {"query": "old"})])
def test_the_first_reading_after_acting_in_an_app_that_rests_while_hidden_gets_the_hint(world, hidden, tool, arguments):
    page = """<p>old.txt</p><button onclick="this.after('Done')">Rename</button><script>{}</script>"""
    resting, working = world.open(page.format("document.hidden")), world.open(page.format(""))
    assert HINT not in resting.ok(tool, **arguments).text + resting.act(click("button")) + working.act(click("button"))
    assert [HINT in tab.ok(tool, **arguments).text for tab in (resting, resting, working)] == [True, False, False]


@pytest.mark.parametrize(
    ("bar", "script", "is_hinted"),
    [("", "document.hidden", True), ("value=0", "document.hidden", False), ("", "", False)],
)
def test_a_spinner_of_an_app_that_rests_while_hidden_gets_the_hint(world, hidden, bar, script, is_hinted):
    page = f"{'<p>Some news of the day' * 20}<progress {bar}></progress><script>{script}</script>"
    tab, arrival = world.navigate(world.site.page(page))
    followed = world.open(f"<a href='{tab.url}'>Go</a>").act(click("link"))
    misses = [tab.ok("find", query="Jobs").text, tab.call("read_page", target="table").text]
    assert [HINT in reply for reply in (arrival, tab.read(), followed, *misses)] == [is_hinted] * 5


def test_navigate_does_not_wait_for_a_page_that_never_rests(world, hidden):
    poll = f"(function poll() {{ fetch('{world.site.file('')}').then(() => setTimeout(poll, 20)); clock.textContent++ }})()"
    arrival = arrive(world, f"<p id=clock>0</p>{'<p>Some news of the day' * 200}<script>{poll}</script>")
    # By the page's own count: it would be past 200 if the whole ten seconds had been waited.
    assert int(re.search(r"\n\n(\d+)", arrival)[1]) < 150


def test_a_box_that_moves_back_as_its_content_shrinks_gets_its_event(world, shown_or_hidden):
    tab = world.open(
        """<p id=p></p><button onclick="rows.style.height = '150px'">Filter</button>
        <div style='height: 100px; overflow: auto' onscroll="p.textContent = `At ${scrollTop}`">
        <div id=rows style='height: 600px'>Rows</div></div>"""
    )
    tab.act(BOTTOM | {"target": "scrollable"}, {"action": "wait", "text": "At 500"})
    assert "+ At 50" in tab.act(click("button"), {"action": "wait", "text": "At 500", "gone": True})


@pytest.mark.parametrize(("check", "is_hinted"), [("document.hidden", True), ("0", False)])
def test_a_resting_app_is_hinted_at_though_it_sends_something_else(world, hidden, check, is_hinted):
    tab = world.open(f"<button onclick='{check}; fetch(`/layout`, {{method: `POST`}})'>Refresh</button>")
    reply = tab.act(click("button"))
    assert "POST /layout" in reply and (HINT in reply) == is_hinted
