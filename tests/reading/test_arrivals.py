"""The reading in a reply that brings a new page: its shape, and the landmarks that fold."""

import re

import pytest

from tests.harness.world import click, fill

MENU = "<nav aria-label=Site>{}</nav>".format("".join(f"<a href=/{n}>{n}</a> " for n in ("Home", "Shop", "Help", "Us")))
ORDERS = """<nav><table><tr><th>Apps<tr><td>Shop</table></nav><main><h2>Open</h2>
<table><tr><th><th>Order<th>Gift<tr><td><input type=checkbox aria-label='Select order 7' checked><td>7
<td><label><input type=checkbox> Wrap it</label></table><h2>Help</h2><p>Call us</main>"""


@pytest.fixture
def go(world, client):
    tab = world.open("")
    return lambda html, **arguments: tab.call(
        "navigate", url=world.site.page(html), session=client.session, **arguments
    )


def test_csv_says_that_a_table_has_a_pager(go):
    pagers = {
        "1 <a href=?p=2>2</a> 238 orders": True,
        "<nav><button aria-label='Go to next page'>›</button></nav>": True,
        "<a href=?p=1 aria-current=page>1</a>": False,
        "<a href=?p=2>Next »</a>": True,
        "<button disabled>Next</button> <a href=/help>Next steps</a>": False,
        "<nav><h2>Pages</h2><a href=?p=2>2</a></nav>": True,
        "<h2>Returns</h2><a href=?returns=2>Next</a>": False,
        "<a href=/2025>2025</a> <a href=/2026>2026</a>": False,
    }
    table = "<table><tr><th>Order<th>Total<tr><td><a href=/2>2</a><td>5</table>"
    assert {pager: "a pager" in go(table + pager, mode="csv").text for pager in pagers} == pagers


def test_csv_names_the_ends_of_a_long_pager(go):
    pager = " ".join(f"<a href=/orders?p={number}>{number}</a>" for number in range(2, 10))
    reply = go(f"<table><tr><th>Order<tr><td>7</table>{pager}", mode="csv")
    assert re.findall(r'link "(\d)" href=/orders\?p=\1]|…', reply.texts[1]) == ["2", "3", "", "8", "9"]


def test_navigate_shapes_its_reading(go):
    table, notes = go(ORDERS, mode="csv").texts
    assert table == ",Order,Gift\n[x],7,[ ] Wrap it"
    assert "Tab: " in notes and "the one table in main, leaving out 1" in notes
    assert go(ORDERS, mode="text", target='heading "Help"').text.endswith("\n\n## Help\n\nCall us")
    assert "Order" not in go(ORDERS, target='text "Call us"').text
    long = "<p>Some words" * 2000
    assert 4000 < len(go(long, maxBytes=9000).text) <= 9000 and "cursor" not in go(long, mode="text").text


@pytest.mark.parametrize(
    ("html", "arguments", "code"),
    [
        ("<p>Hi", {"target": "table"}, "target_not_found"),
        ("<p>Hi", {"mode": "csv"}, "no_table"),
        (f"{ORDERS}<dialog open><table><tr><th>A<tr><td>1</table></dialog>", {"mode": "csv"}, "ambiguous_target"),
    ],
)
def test_a_page_that_cannot_be_read_as_asked_is_still_said_to_be_there(go, html, arguments, code):
    reply = go(html, **arguments)
    assert (reply.code, reply.ran) == (code, "yes") and re.search(r"Tab \d+ went there, but", reply.text)


def test_a_redirect_is_named_where_the_page_cannot_be_read_as_asked(world):
    log_in = world.site.page("<p>Log in")
    url = world.site.file("", status=302, headers={"Location": log_in})
    reply = world.open("").call("navigate", url=url, mode="csv")
    assert reply.code == "no_table" and "was sent on to the URL below" in reply.text and f"URL: {log_in}" in reply.text


def test_a_masked_address_is_not_taken_for_a_redirect(world):
    tab = world.open("<input type=password aria-label=Key>")
    tab.act(fill("textbox", "open-sesame-42"))
    reply = tab.call("navigate", url=world.site.page("<p>Hi") + "?key=open-sesame-42", mode="csv")
    assert reply.code == "no_table" and "went there, but" in reply.text and "open-sesame-42" not in reply.text


def test_a_landmark_folds_only_for_the_client_that_has_seen_it_as_it_is(world, client):
    last = world.site.page(f"{MENU}<p>Third")
    pages = [world.site.page(f"{MENU}<p>First"), world.site.page(f"{MENU}<a href={last}>Next</a>")]
    tab = world.open("")
    assert "Shop" in tab.ok("navigate", url=pages[0], session=client.session).text
    for reply in (
        tab.ok("navigate", url=pages[1], session=client.session).text,
        tab.act(click('link "Next"'), session=client.session),
    ):
        assert 'navigation "Site" unchanged]' in reply and "Shop" not in reply
    assert "Shop" in tab.read(session=client.session)
    assert "Shop" in tab.ok("navigate", url=pages[0]).text


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (MENU, MENU.replace("/Us", "/Them")),
        (MENU, MENU.replace("<a ", "<a aria-current=page ", 1)),
        ("<p>Some words" * 2000 + MENU, MENU),
        (MENU.replace("</nav>", "<p role=alert>Failed</nav>"),) * 2,
    ],
    ids=["address", "state", "past the cut", "alert"],
)
def test_what_differs_or_was_not_shown_does_not_fold(go, first, second):
    go(first)
    assert "Shop" in go(second).text
