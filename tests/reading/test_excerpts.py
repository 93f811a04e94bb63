"""A reading of a ref walks only that element where it can, and says what a walk of the whole page would."""

import re

import pytest

from tests.harness.world import click

# Its notice tells a reading of the whole page from an excerpt.
REST = "<p style='opacity: 0'>A hidden note</p>" + "<p>More <b>text</b></p>" * 40
ORDERS = """<ul><li>Order 1 <form aria-label=First><button>Cancel</button></form>
<li>Order 2 <form aria-label=Second><button>Cancel</button></form></ul>"""


def read_part(tab, ref):
    """The part's lines, and whether the whole page was walked for them."""
    reply = tab.ok("read_page", target=ref).text
    return reply.partition("\n\n")[2], "hidden from people" in reply


def without_notices(lines):
    return [line for line in lines.splitlines() if "hidden from people" not in line]


@pytest.mark.parametrize(
    ("html", "is_whole"),
    [
        (
            "<section aria-label=Part><h2>Bill</h2><label>Sum <input value=12></label><a href=/pay>Pay</a></section>",
            False,
        ),
        (
            "<section aria-labelledby=h><h2 id=h>Part</h2><table><tr><th>A<tr><td><button>Go</button></table></section>",
            False,
        ),
        ("<div aria-disabled=true><section aria-label=Part><button>Go</button></section></div>", False),
        ("<ul><li>One <section aria-label=Part><button>Go</button></section><li>Two <button>Go</button></ul>", False),
        ("<label for=f>Sum</label><section aria-label=Part>Bill <input id=f></section>", True),
        ("<input id=f><section aria-label=Part>Bill <label for=f>Sum</label></section>", True),
        ("<b id=b>Sum</b><section aria-label=Part>Bill <input aria-labelledby=b></section>", True),
        ("<a href=/a>Go</a><section aria-label=Part>Bill <a inert href=/a>Go</a></section>", True),
        ("<section aria-label=Part>Bill <div role=dialog aria-modal=true>Sure?</div></section>", True),
        ("<section aria-label=Part>Bill</section><iframe srcdoc=Hi></iframe>", True),
        ("<section aria-label=Part>Bill</section><div style='height: 90000px'></div>", True),
    ],
)
def test_a_ref_reads_as_its_name_does(world, html, is_whole):
    tab = world.open(html + REST)
    by_name, _ = read_part(tab, 'region "Part"')
    by_ref, was_whole = read_part(tab, tab.ref('region "Part"'))
    assert (without_notices(by_ref), was_whole) == (without_notices(by_name), is_whole)


def test_an_excerpt_is_of_the_page_as_it_is_now(world):
    tab = world.open(f"<section aria-label=Part><p id=p>Old</p><p id=q>Seen</p><input id=f></section>{REST}")
    part = tab.ref("region")
    tab.js("p.textContent = 'New'; f.value = 'Typed'; document.querySelector('p[style]').remove(); q.style.opacity = 0")
    lines, tells_of_hidden = read_part(tab, part)
    assert re.findall("Old|New|Seen|Typed", lines) == ["New", "Typed"]
    assert tells_of_hidden
    tab.js("p.after(Object.assign(document.createElement('button'), {textContent: 'Added'}))")
    assert "ok" in tab.act(click(tab.ref('button "Added"', read_part(tab, part)[0])))


def test_a_secret_from_a_shadow_root_that_no_reading_has_met_is_masked(world):
    tab = world.open(f"<section aria-label=Part><p id=p>Echo</p></section><div id=host></div>{REST}")
    part = tab.ref("region")
    tab.in_every_frame(
        """() => { host.attachShadow({mode: 'closed'}).innerHTML = '<input type=password value=hunter22>';
        p.append(' hunter22'); }"""
    )
    lines, was_whole = read_part(tab, part)
    assert ("Echo" in lines, "hunter22" in lines, was_whole) == (True, False, False)


def test_a_control_whose_row_shows_another_item_gets_a_new_ref(world):
    tab = world.open(ORDERS + REST)
    form, button = tab.ref('form "First"'), tab.ref('button "Cancel"')
    assert button in read_part(tab, form)[0]
    tab.js("document.querySelector('li').firstChild.data = 'Order 3 '")
    assert f"[{button} " not in read_part(tab, form)[0]
    assert tab.call("read_page", target=button).code == "stale_ref"


def test_a_part_that_is_hidden_now_is_refused(world):
    tab = world.open(f"<div id=box><section aria-label=Part>Bill</section></div>{REST}")
    part = tab.ref("region")
    tab.js("box.hidden = true")
    assert tab.call("read_page", target=part).code == "stale_ref"
