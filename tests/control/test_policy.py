"""The site policy."""

import re

import pytest

from bmcp.frontend.catalogue import TOOLS
from tests.control.test_pages import add_rule
from tests.harness.browser import Browser
from tests.harness.waiting import until
from tests.harness.world import click, fill, press
from tests.reading.test_screenshots import RED, pictures

LEVELS = ["Blocked", "Ask before reading", "Read only", "Ask before acting", "Act freely", "Full access"]
READS = ["no", "ask", "yes", "yes", "yes", "yes"]
ACTS = ["no", "ask", "no", "ask", "yes", "yes"]
SCRIPTS = ["no", "ask", "no", "ask", "ask", "yes"]
# A tool that is missing here fails the walk below.
EXPECTED = {
    "list_tabs": (["no", "no", "yes", "yes", "yes", "yes"], None),
    "read_page": (READS, {}),
    "find": (READS, {"query": "x"}),
    "wait_for": (READS, {"text": "Secret"}),
    "screenshot": (READS, {}),
    "focus_tab": (READS, {}),
    "act": (ACTS, {"steps": [click("button")]}),
    "close_tab": (ACTS, {}),
    "navigate": (["no", "ask", "ask", "ask", "yes", "yes"], {"history": "reload"}),
    "inject_script": (SCRIPTS, {"code": "1"}),
    "read_console": (SCRIPTS, {}),
    "read_network": (SCRIPTS, {}),
}
BANK = "<title>Vault</title><body style='background:red'><button onclick='fetch(`${location.pathname}/pressed`)'>Secret</button>"


def verdict(world, background, tool, **arguments):
    call = background(world.stack.call, tool, **arguments)
    until(lambda: call.done() or world.browser.is_asking())
    if not call.done():
        world.browser.answer("Deny")
    if call.result().failed:
        assert not call.result().images and not re.search(r"Vault|Secret|/p\d", call.result().text)
    return {"ok": "yes", "approval_denied": "ask", "blocked": "no", "not_allowed": "no"}[call.result().code]


@pytest.mark.parametrize("level", LEVELS)
def test_every_tool_obeys_every_level(world, background, level):
    options = world.browser.options()
    options.choose("Other sites", level)
    options.wait(
        f"chrome.storage.local.get('policy').then((s) => s.policy.otherSites == {options.control('Other sites')}.value)"
    )
    for tool in TOOLS:
        verdicts, arguments = EXPECTED[tool]
        tab = world.open(BANK)
        if arguments is None:
            got = "yes" if tab.url in world.stack.ok(tool).text else "no"
        else:
            got = verdict(world, background, tool, tabId=tab.id, **arguments)
        assert (tool, got) == (tool, verdicts[LEVELS.index(level)])
    assert verdict(world, background, "navigate", url=tab.url) == EXPECTED["navigate"][0][LEVELS.index(level)]


def test_blocked_tabs_are_only_counted(world):
    world.open(BANK, host="bank.test")
    world.rule("bank.test", "blocked")
    reply = world.stack.ok("list_tabs")
    assert "bank" not in reply.text and "Vault" not in reply.text
    assert reply.texts[1] == "[bmcp: 1 tab on blocked sites not listed]"


def test_a_redirect_to_a_blocked_site_returns_nothing_of_it(world):
    world.rule("bank.test", "blocked")
    bank = world.site.page(BANK, host="bank.test")
    redirect = world.site.file("", status=302, headers={"Location": bank})
    opened = world.stack.call("navigate", url=redirect)
    clicked = world.open(f"<a href={redirect}>Go</a>").attempt(click("link"), click("button"))
    for reply in (opened, clicked):
        assert reply.code == "blocked" and not re.search("Secret|Vault|bank", reply.text)
    assert not world.site.hits(f"{bank}/pressed")


def test_a_page_that_leaves_mid_batch_is_not_followed_to_a_blocked_site(world):
    world.rule("bank.test", "blocked")
    bank = world.site.page(BANK, host="bank.test")
    tab = world.open(
        f"<button onclick='later(() => location = `{bank}`, 200)'>Go</button><script>later = setTimeout.bind(window)</script>"
    )
    for steps in ([click('button "Go"'), click('button "Secret"')], [{"action": "wait", "text": "Secret"}]):
        reply = tab.attempt(*steps)
        assert reply.code == "blocked" and "Vault" not in reply.text
    assert not world.site.hits(f"{bank}/pressed")


def test_a_blocked_frame_is_left_out_and_painted_over(world):
    site = world.site
    inner = site.page("Inherited")
    bank = site.page(f"{BANK}<iframe src={inner}></iframe><iframe srcdoc=Srcdoc></iframe>", host="bank.test")
    tab = world.open(
        f"<p>Mine</p><iframe src={bank}></iframe><iframe src={site.page(f'<iframe src={bank}></iframe>')}></iframe>"
        f"<iframe style='opacity:.03' src={bank}></iframe>"
    )
    secret = tab.ref('button "Secret"')
    assert RED in [colour for _, colour in pictures(tab.call("screenshot"))[0].getcolors(10**6)]

    world.rule("bank.test", "blocked")
    reading = tab.read()
    assert reading.count("the user has blocked this frame's site") == 2
    assert not re.search("Secret|Inherited|Srcdoc|bank", reading)
    by_ref, by_point = tab.attempt(click(secret)), tab.attempt({"action": "click", "x": 40, "y": 70})
    assert (by_ref.code, by_ref.ran) == ("stale_ref", "no") and "Secret" not in by_ref.text
    assert (by_point.code, by_point.ran) == ("unsupported", "no") and "in a frame" in by_point.text
    for arguments in ({}, {"fullPage": True}):
        colours = [colour for _, colour in pictures(tab.call("screenshot", **arguments))[0].getcolors(10**6)]
        assert not [(r, g, b) for r, g, b in colours if r > 250 and g == b < r - 3]
    assert not site.hits(f"{bank}/pressed")


def test_a_frame_gets_the_strictest_level_of_itself_and_those_around_it(world):
    free = world.site.page("<button>Inner</button>")
    world.rule("news.test", "read")
    tab = world.open(f"<iframe src={world.site.page(f'<iframe src={free}></iframe>', host='news.test')}></iframe>")
    assert "Inner" in tab.read()
    assert tab.attempt(click("button")).code == "not_allowed"


@pytest.mark.parametrize(
    ("html", "steps"),
    [
        ("<a href={url}><b>Go</b></a>", [click('text "Go"')]),
        ("<a href={url} target=_blank>Go</a>", [click("link")]),
        ("<a href=/ onmousedown=\"href = '{url}'\">Go</a>", [click("link")]),
        ("<form action={url}><input name=action></form>", [fill("textbox", "x"), press("Enter")]),
        ("<form action={url}><a href=#><button>Go</button></a></form>", [click("button")]),
        ("<form><input><button formaction={url}>Go</button></form>", [click("button")]),
        ("<form action={url}><input></form>", [{"action": "type", "target": "textbox", "value": "x\n"}]),
        ("<input><a href={url}>Go</a>", [{"action": "type", "target": "textbox", "value": "\t\n"}]),
    ],
)
def test_a_link_or_form_to_a_blocked_site_is_not_sent(world, html, steps):
    world.rule("bank.test", "blocked")
    url = world.site.page(BANK, host="bank.test")
    assert world.open(html.format(url=url)).attempt(*steps).code == "blocked"
    assert not world.site.hits(url)


def test_a_cursor_rechecks_the_policy(world):
    frame = world.site.page("<p>Secret" * 500, host="bank.test")
    tab = world.open(f"<iframe src={frame}></iframe>")
    cursor = re.search(r'cursor="(\w+)"', tab.read(maxBytes=600))[1]
    world.rule("bank.test", "blocked")
    assert tab.call("read_page", cursor=cursor).code == "blocked"


def test_a_policy_that_cannot_be_read_blocks_everything_until_it_is_reset(world):
    tab = world.open("Hi")
    world.chrome("storage.local.set", {"policy": {"version": 99, "otherSites": "full", "rules": []}})
    world.popup.shows("cannot be read")
    assert tab.call("read_page").code == "blocked"
    world.popup.click("Reset the rules")
    until(lambda: not tab.call("read_page").failed)


def test_code_in_a_web_page_can_neither_read_nor_change_the_settings(world):
    tab = world.open("Hi")
    results = world.popup.eval(
        f"""chrome.scripting.executeScript({{target: {{tabId: {tab.id}}}, func: async () => [
          await chrome.runtime.sendMessage({{type: 'setOtherSites', access: 'read'}}),
          await Promise.try(() => chrome.storage.local.get(null)).catch(() => 'refused')]}})"""
    )
    assert results[0]["result"] == [None, "refused"]
    assert world.chrome("storage.local.get", "policy")["policy"]["otherSites"] == "full"


def test_rules_and_pairing_outlast_a_restart_and_a_reload(stack, tmp_path, world):
    stack.start()
    urls = {host: world.site.page("<button>B</button>", host=f"{host}.test") for host in ("bank", "shop")}

    def rules_hold(browser):
        assert stack.call("navigate", url=urls["bank"]).code == "blocked"
        assert stack.call("navigate", url=urls["shop"]).code == "ok"
        assert not browser.is_asking()

    with Browser(tmp_path / "profile") as browser:
        options = browser.connect(stack, "ask").options()
        add_rule(options, "bank.test", "Blocked")
        add_rule(options, "shop.test", "Act freely")
        options.wait(options.control("Remove shop.test"))
        names = stack.browsers()
    with Browser(tmp_path / "profile") as browser:
        rules_hold(browser)
        browser.reload_extension()
        until(lambda: stack.output.count('" connected') == 3, "the reloaded extension")
        rules_hold(browser)
        assert stack.browsers() == names
