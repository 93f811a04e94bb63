"""Ask before reading: nothing of such a site but its name leaves without a yes."""

import json
import re

import pytest

from tests.harness.world import click
from tests.reading.test_screenshots import RED, pictures

BANK = "<title>Vault</title><body style='background:red'><button>Secret one</button><button>Secret two</button>"


@pytest.fixture
def bank(world):
    tab = world.open(BANK, host="bank.test", path="/savings")
    world.rule("bank.test", "private")
    return tab


def tells_nothing(text):
    return not re.search("Vault|Secret|savings", text)


def test_a_private_tab_is_listed_by_its_site_and_read_with_a_yes(world, bank, background, client):
    [listed] = [tab for tab in world.stack.ok("list_tabs").value if tab["id"] == bank.id]
    assert (listed["url"], listed["title"], listed["private"]) == (f"http://bank.test:{world.site.port}/", "", True)
    call = background(bank.call, "read_page", session=client.session)
    world.browser.answer("Deny")
    assert call.result().code == "approval_denied" and tells_nothing(json.dumps(world.stack.result_of(client.name)))
    for _ in range(2):
        call = background(bank.read)
        world.browser.answer("Allow once")
        assert "Secret one" in call.result()


@pytest.mark.parametrize("target", ["button", 'button "Secret"', "ref_1", 'text "Secret one"'])
def test_an_error_does_not_quote_the_page_before_the_user_has_answered(world, bank, background, target):
    call = background(bank.attempt, click(target))
    assert "It will also read what bank.test" in world.browser.approval().text
    world.browser.answer("Deny")
    assert call.result().code == "approval_denied" and tells_nothing(call.result().text)


def test_a_redirect_or_a_new_tab_tells_only_the_site(world, bank):
    redirect = world.site.file("", status=302, headers={"Location": bank.url})
    opened = world.stack.call("navigate", url=redirect)
    clicked = world.open(f"<a href={redirect}>Go</a>").attempt(click("link"), click("button"))
    for reply in (opened, clicked):
        assert reply.code == "not_allowed" and "read_page" in reply.text and tells_nothing(reply.text)
    in_new_tab = world.open(f"<a href={redirect} target=_blank>Go</a>").act(click("link"))
    assert "opened tab" in in_new_tab and tells_nothing(in_new_tab)


def test_its_frames_are_left_out_of_other_sites_until_it_has_a_grant(world, bank, background):
    portal = world.open(f"<p>Portal</p><iframe src={bank.url}></iframe>")

    def shows_bank():
        is_pictured = RED in [colour for _, colour in pictures(portal.call("screenshot"))[0].getcolors(10**6)]
        return (not tells_nothing(portal.read()), is_pictured, "Vault" in world.stack.ok("list_tabs").text)

    assert shows_bank() == (False,) * 3 and "wants to be asked" in portal.read()
    call = background(bank.read)
    world.browser.answer(f"Allow on bank.test:{world.site.port} for 15 minutes")
    assert call.result() and shows_bank() == (True,) * 3
    call = background(bank.attempt, click('button "Secret one"'))
    world.browser.answer("Deny")
    assert call.result().code == "approval_denied"
    world.popup.wait("request.hidden")
    world.popup.click(f"End reading its pages on bank.test:{world.site.port}")
    world.popup.wait("granted.hidden")
    assert shows_bank() == (False,) * 3


def test_a_site_that_is_made_private_during_a_call_is_withheld(world, tripwire, background):
    tab = world.open(BANK, host="bank.test")
    tripwire.arm("model.read", "after")
    call = background(tab.call, "read_page")
    assert tripwire.holds(call)
    world.rule("bank.test", "private")
    tripwire.release()
    assert call.result().code == "not_allowed" and tells_nothing(call.result().text)


def test_a_yes_from_before_the_site_was_private_does_not_let_it_be_read(world, bank, background):
    world.rule("bank.test", "ask")
    call = background(bank.attempt, click('button "Secret one"'))
    world.browser.approval()
    world.rule("bank.test", "private")
    world.browser.answer("Allow once")
    assert call.result().code == "not_allowed" and "two" not in call.result().text
