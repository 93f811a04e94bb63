"""What the audit log says of a call: every site, every step, and the user's answer, however the call ends."""

import pytest

from tests.harness.waiting import until
from tests.harness.world import click


def origin(world, host):
    return f"http://{host}:{world.site.port}"


@pytest.mark.parametrize(
    "html",
    [
        "<iframe src={bank}></iframe>",
        "<a href={bank}>Transfer</a>",
        "<a href={bank} target=_blank>Transfer</a>",
        "<a href={redirect}>Transfer</a>",
        "<form method=post action={nothing}><button>Transfer</button></form>",
        "<form method=post action={nothing} id=f></form><button onclick=f.submit()>Transfer</button>",
    ],
)
def test_a_call_is_found_under_each_site_that_it_reached(world, client, html):
    bank = world.site.page("<button>Transfer</button>", host="bank.test")
    redirect = world.site.file("", host="shop.test", status=302, headers={"Location": bank})
    nothing = world.site.file("", host="bank.test", status=204)
    tab = world.open(html.format(bank=bank, redirect=redirect, nothing=nothing), host="shop.test")
    tab.act(click('text "Transfer"'), session=client.session)
    record = world.stack.result_of(client.name)
    assert record["sites"] == [origin(world, "shop.test"), origin(world, "bank.test")] and record["url"] == tab.url
    assert record["steps"][0]["site"] == origin(world, "bank.test" if "iframe" in html else "shop.test")
    for site, is_found in (("shop.test", True), ("bank.test", True), ("news.test", False)):
        assert (client.name[:11] in world.stack.cli("logs", "--site", site).stdout) == is_found


@pytest.mark.parametrize("ending", ["cancelled", "browser_lost"])
def test_a_call_that_is_cut_off_keeps_its_site_steps_and_approval(own_world, background, client, ending):
    world = own_world
    world.order("setOtherSites", access="ask")
    tab = world.open("<button onclick='this.after(++runs)'>Pay</button><script>runs = 0</script>")
    steps = [*[click("button")] * 9, {"action": "wait", "text": "Never", "timeoutMs": 45_000}, click("button")]
    background(tab.attempt, *steps, session=client.session, id=1)
    world.browser.answer("Allow once")
    tab.ok("wait_for", text="9")
    until(lambda: world.chrome("action.getTitle", {}) == "bmcp: working")
    if ending == "cancelled":
        world.stack.cancel(client.session, 1)
    else:
        world.browser.stop_worker()

    record = world.stack.result_of(client.name)
    done = {"action": "click", "state": "done", "site": origin(world, "app.test"), "element": 'button "Pay"'}
    assert record["steps"] == [
        *[done] * 9,
        *({"action": action, "state": "not started"} for action in ("wait", "click")),
    ]
    assert (record["outcome"], record["approval"], record["url"]) == (ending, "once", tab.url)
    assert record["targets"] == ['button "Pay"'] * 9 and record["sites"] == [done["site"]]


def test_a_call_that_runs_on_a_grant_says_so(world, background, client):
    world.order("setOtherSites", access="ask")
    tab = world.open("<button onclick='this.after(1)'>Pay</button>")
    first = background(tab.act, click("button"))
    world.browser.answer(f"Allow on app.test:{world.site.port} for 15 minutes")
    first.result()
    tab.act(click("button"), session=client.session)
    assert world.stack.result_of(client.name)["approval"] == "timed"


def test_a_navigation_is_logged_under_the_site_that_the_browser_went_to(world, client):
    url = world.site.page("Bank", host="bank.test", path="/@news.test/").replace("/@", "\\@")
    assert world.stack.ok("navigate", url=url, session=client.session).text.endswith("Bank")
    result = world.stack.result_of(client.name)
    [call] = [record for record in world.stack.records() if record["event"] == "call" and record["id"] == result["id"]]
    assert call["args"]["url"] == result["url"] == f"{origin(world, 'bank.test')}/@news.test/"
