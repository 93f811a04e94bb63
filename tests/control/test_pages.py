"""The popup, the options page and the welcome page, used as a person would."""

from pathlib import Path

import pytest

from bmcp.extension import EXTENSION_ID
from tests.harness.browser import Browser
from tests.harness.waiting import until
from tests.harness.world import World, click, fill

AXE = (Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js").read_text()


def add_rule(options, site, access):
    options.fill("Site", site)
    options.choose("Access", access)
    options.click("Add rule")
    options.wait("!site.value || error.textContent || !caution.hidden")


def rules(world):
    return {rule["host"]: rule["access"] for rule in world.chrome("storage.local.get", "policy")["policy"]["rules"]}


def grant(world, tab, background):
    call = background(tab.act, click("button"))
    world.browser.answer(f"Allow on app.test:{world.site.port} for 15 minutes")
    call.result()
    world.popup.wait("request.hidden")
    world.popup.shows("15 min left")


def test_a_first_install_leads_through_pairing_and_has_no_warnings(stack, tmp_path):
    stack.start()
    with Browser(tmp_path / "profile") as browser:
        welcome = browser.attach("/ui/welcome.html")
        welcome.wait(f"{welcome.control('Ask before acting')}?.checked")
        welcome.click("Ask before reading")
        welcome.fill("Token", stack.token)
        welcome.fill("Port", str(stack.port + 1))
        welcome.press("Enter")
        welcome.shows("Connected")
        assert "pin beside bmcp" in welcome.text
        options = browser.options()
        assert options.eval(f"{options.control('Other sites')}.value") == "private"
        options.shows("Alt+Shift+U turns Pause on and off")
        chrome = browser.open("chrome://extensions/")
        chrome.eval("chrome.developerPrivate.updateProfileConfiguration({inDeveloperMode: true})")
        browser.reload_extension()
        info = chrome.eval(f"chrome.developerPrivate.getExtensionInfo('{EXTENSION_ID}')")
        assert info["installWarnings"] + info["manifestErrors"] + info["runtimeWarnings"] == []


def test_pairing_folds_away_and_enter_in_it_does_not_disconnect(world):
    popup = world.browser.popup()
    assert "Token" not in popup.text
    popup.eval("connection.open = true")
    popup.click("Browser name")
    popup.press("Enter")
    assert world.chrome("storage.local.get", "pairing")["pairing"]["wanted"] and world.stack.ok("list_tabs")


@pytest.mark.parametrize("ending", ["End", "Disconnect", "a new pairing"])
def test_a_grant_shows_and_can_be_ended(own_world, background, ending):
    world = own_world
    world.order("setOtherSites", access="ask")
    tab = world.open("<button>Pay</button>")
    grant(world, tab, background)
    if ending == "End":
        world.popup.click(f"End acting on its pages and closing them on app.test:{world.site.port}")
    else:
        world.order("disconnect" if ending == "Disconnect" else "connect")
    world.popup.wait("granted.hidden")
    if ending == "Disconnect":
        world.order("connect")
    until(lambda: world.stack.output.count('" connected') == (1 if ending == "End" else 2))
    call = background(tab.attempt, click("button"))
    world.browser.answer("Deny")
    assert call.result().code == "approval_denied"


def test_this_site_says_what_its_rule_covers_and_widens_in_a_click(world):
    other, tab = (world.open("<button>B</button>", host=f"{host}.bank.test") for host in ("secure", "www"))
    popup = world.browser.popup()
    popup.shows(f"www.bank.test:{world.site.port}")
    popup.choose("This site", "Blocked")
    popup.shows(f"The rule covers www.bank.test:{world.site.port} and its subdomains")
    assert (tab.call("read_page").code, other.call("read_page").code) == ("blocked", "ok")
    popup.click("Cover all of bank.test")
    popup.shows("The rule covers bank.test and")
    assert other.call("read_page").code == "blocked" and rules(world) == {"bank.test": "blocked"}


def test_a_rule_is_removed_in_its_place_and_can_be_brought_back(world):
    for number in range(30):
        world.rule(f"site{number}.test", "read")
    options = world.browser.options()
    options.choose("Rule for site20.test", "Act freely")
    until(lambda: rules(world)["site20.test"] == "act")
    button = options.control("Remove site20.test")
    box = options.eval(f"({button}.scrollIntoView({{block: 'center'}}), {button}.getBoundingClientRect().toJSON())")
    options.click_at(box["x"] + 5, box["y"] + 5)
    options.shows("Removed: Act freely")
    undo = options.control("Undo removing site20.test")
    options.eval(f"{undo}.dispatchEvent(new MouseEvent('click', {{detail: 2}}))")
    assert options.eval(f"{undo}.getBoundingClientRect().toJSON()") == box and len(rules(world)) == 29
    options.click("Undo removing site20.test")
    until(lambda: rules(world).get("site20.test") == "act")


@pytest.mark.parametrize(
    ("typed", "said", "host"),
    [
        ("Bank.example", "has a rule already: Read only", "bank.example"),
        ("https://shop.example/admin ", "cannot name a path", "shop.example"),
        ("mybank", "would not match a site such as mybank.com", "mybank"),
    ],
)
def test_a_surprising_rule_is_pointed_out_before_it_takes_effect(world, typed, said, host):
    world.rule("bank.example", "read")
    options = world.browser.options()
    add_rule(options, typed, "Blocked")
    assert said in options.text and rules(world) == {"bank.example": "read"}
    options.click("Add it anyway")
    until(lambda: rules(world).get(host) == "blocked")


def test_a_plain_rule_is_added_at_once_and_one_that_is_no_site_is_refused(world):
    options = world.browser.options()
    add_rule(options, "https://Bank.example/", "Blocked")
    add_rule(options, "a.test b.test", "Blocked")
    assert "one site at a time" in options.text and rules(world) == {"bank.example": "blocked"}


def test_the_history_has_each_step_and_outlasts_the_worker(own_world):
    tab = own_world.open("<input aria-label=Name><button>Save</button>")
    tab.act(fill("textbox", "Ada"), click("button"))
    own_world.popup.shows("Act")
    own_world.browser.stop_worker()
    options = own_world.browser.options()
    options.shows("Act, 2 steps")
    options.eval("document.querySelector('#history details').open = true")
    assert f'click button "Save" app.test:{own_world.site.port} · done' in options.text and "Ada" not in options.text


def test_the_popup_says_that_pause_cannot_stop_a_running_script(world, background):
    tab = world.open("")
    call = background(tab.call, "inject_script", code="await new Promise((resolve) => { window.finish = resolve })")
    until(lambda: tab.in_every_frame("() => Boolean(window.finish)") == [True])
    world.order("togglePause")
    world.popup.shows(f"A script is still running on app.test:{world.site.port}")
    assert call.result().code == "paused"
    tab.in_every_frame("() => finish()")
    world.popup.wait("!document.getElementById('scripts').textContent")


def test_the_tabs_that_bmcp_opens_are_marked_and_gather_in_a_group(tmp_path):
    with World(tmp_path, permission="tabGroups") as world:
        users = world.open("Mine")
        world.shows_tabs = False
        tab = world.open(f"<a href={users.url} target=_blank>Go</a>")
        tab.act(click("link"))
        marked = {each["id"] for each in world.stack.ok("list_tabs").value if each.get("openedByBmcp")}
        [group] = world.chrome("tabGroups.query", {})
        assert {each["id"] for each in world.chrome("tabs.query", {"groupId": group["id"]})} == marked
        assert group["title"] == "bmcp" and len(marked) == 2 and world.active_tab() == users.id


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing(world, background, scheme):
    world.order("setOtherSites", access="ask")
    world.rule("www.bank.test", "blocked")
    world.rule("old.test", "read")
    tab, other = (world.open("<button>Pay</button><textarea></textarea>", host=host) for host in ("app.test", "b.test"))
    options = world.browser.options()
    options.click("Remove old.test")
    add_rule(options, "mybank", "Blocked")
    grant(world, tab, background)
    call = background(other.attempt, fill("textbox", "One\nTwo"), *[click("button")] * 30)
    window = world.browser.approval()
    popup, welcome = (
        world.browser.open(f"chrome-extension://{EXTENSION_ID}/ui/{name}.html") for name in ("popup", "welcome")
    )
    popup.shows("Show request")
    popup.eval("connection.open = true")
    for page in (window, popup, options, welcome):
        page.send("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])
        page.send("Page.bringToFront")
        page.eval(AXE)
        assert (
            page.eval(
                "axe.run({preload: false}).then(({violations}) => violations.map(({id, nodes}) => [id, nodes[0].html]))"
            )
            == []
        )
    world.browser.answer("Deny")
    assert call.result().code == "approval_denied"
