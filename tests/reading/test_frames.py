"""Frames of every kind, and pages that are not ready or cannot be read."""

import re

import pytest

from tests.harness.waiting import until
from tests.harness.world import Tab, click


def button(name):
    return f"<button onclick='this.after(`{name} pressed`)'>{name}</button>"


def test_every_kind_of_frame_is_in_its_place_with_refs_that_work(world):
    site = world.site
    twin = site.page(button("Twin"), host="twin.test")
    nested = site.page(f"<iframe src={site.page(button('Nested'), host='deep.test')}></iframe>", host="mid.test")
    shadowed = [f"<iframe src={site.page(button(name), host='shadow.test')}></iframe>" for name in ("Dark", "Darker")]
    tab = world.open(
        f"""<div id=late></div><iframe src={site.page(button("Same"))}></iframe>
        <iframe src={site.page(button("Cross"), host="other.test")}></iframe><iframe srcdoc="{button("Srcdoc")}"></iframe>
        <iframe sandbox=allow-scripts src={site.page(button("Sandboxed"))}></iframe><iframe src={nested}></iframe>
        <iframe src={twin}></iframe><iframe src={twin}></iframe><div id=host></div>
        <script>host.attachShadow({{mode: 'closed'}}).innerHTML = '{"".join(shadowed)}';
        late.innerHTML = `<iframe src="data:text/html,<button onclick='this.after(1)'>Late</button>"></iframe>`</script>"""
    )
    buttons = re.findall(r'\[(ref_\d+) button "(\w+)"', tab.read())
    names = ["Late", "Same", "Cross", "Srcdoc", "Sandboxed", "Nested", "Twin", "Twin", "Dark", "Darker"]
    assert [name for _, name in buttons] == names
    assert len({ref for ref, _ in buttons}) == len(names)
    for ref, name in buttons[1:]:
        assert re.search(rf'\+ \[{ref} button "{name}"[^]]*\] {name} pressed', tab.act(click(ref)))


def test_a_frameset_is_read(world):
    left, right = world.site.page("Menu"), world.site.page("Body", host="other.test")
    tab = world.open(f"<frameset cols='50%,50%'><frame title=L src={left}><frame title=R src={right}></frameset>")
    assert tab.outline(urls="none") == '[iframe "L"]\n Menu\n[iframe "R"]\n Body'


def test_frames_that_never_load_do_not_hold_up_the_reading(world):
    site = world.site
    url = site.page(
        f"<p>Top<iframe src={site.endless('Begun', 'slow.test')}></iframe><iframe src={site.endless(host='mute.test')}>"
        f"</iframe><p style='margin-top:20000px'><iframe loading=lazy src={site.page('Lazy')}></iframe>"
        # Last, so that once it has failed, all the others have been parsed.
        f"<iframe src=http://nowhere.invalid/></iframe>"
    )
    tab = world.visit(url, wait=False)
    reading = until(lambda: "Begun" in (text := tab.call("read_page").text) and "failed to load" in text and text)
    assert "Top" in reading and reading.count("this frame is still loading") == 3


def test_a_frame_in_an_endless_loop_is_left_out(world):
    stuck = world.site.page("<script>onmessage = () => { for (;;); }</script>", host="stuck.test")
    tab = world.open(f"<iframe src={stuck}></iframe><iframe src={world.site.page('Fine', host='fine.test')}></iframe>")
    tab.js("frames[0].postMessage(1, '*')")
    reading = tab.read()
    assert "not responding" in reading and "Fine" in reading


def test_a_response_that_never_ends_gives_a_partial_reading(world):
    tab = world.visit(world.site.endless("<p>So far"), wait=False)
    until(lambda: "So far" in tab.call("read_page").text)
    assert tab.read() == "So far\n[bmcp: the page is still loading, so this may be partial]"


@pytest.mark.parametrize(
    ("html", "said"), [("<main aria-busy=true><div></div></main>", "aria-busy"), ("<div id=root></div>", "starting")]
)
def test_a_page_that_is_starting_is_not_taken_for_empty(world, html, said):
    assert said in world.open(html).read()


def test_a_discarded_tab_is_revived_under_its_old_id(world):
    tab = world.visit(world.site.page("<p>Asleep"), active=False)
    new_id = world.chrome("tabs.discard", tab.id)["id"]
    assert [entry["id"] for entry in world.stack.ok("list_tabs").value if entry.get("discarded")] == [new_id]
    assert tab.read() == "Asleep"


def test_a_frozen_tab_is_thawed_and_the_users_tab_put_back(world):
    tab = world.visit(world.site.page("<title>Ice</title><p>Frozen"), active=False)
    world.freeze(tab, "Ice")
    users = world.active_tab()
    assert tab.read() == "Frozen"
    assert world.active_tab() == users


def test_tabs_that_cannot_be_read_say_why(world, tmp_path):
    (tmp_path / "local.html").write_text("private")
    web = world.site.page("Hi")
    for url in ("chrome://version/", f"view-source:{web}", (tmp_path / "local.html").as_uri()):
        world.browser.devtools.send("Target.createTarget", url=url)
        id = until(lambda url=url: [t["id"] for t in world.chrome("tabs.query", {}) if t["url"] == url])[0]
        reply = Tab(world, id, url).call("read_page")
        assert reply.code == "unsupported_tab" and f"{url.partition(':')[0]}:" in reply.text
    assert world.visit("http://nowhere.invalid/").call("read_page").code == "error_page"


def test_a_closed_tab_says_so(world):
    tab = world.open("Hi")
    tab.ok("close_tab")
    assert tab.call("read_page").text == (
        f"no_tab (ran: no): There is no tab {tab.id}; it may have been closed. Use list_tabs."
    )
