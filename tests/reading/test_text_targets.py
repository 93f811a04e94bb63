"""A `text "…"` target names, reads and waits for all of what its element says."""

import re

from tests.harness.world import click

LONG = "All work and no play. " * 8 + "The end."
# A page's markup, a target's words, and what a reading of that target gives.
SAYINGS = [
    ("<p>Do <em>not</em> delete this</p>", "Do not delete this", '[text "Do not delete this"]'),
    ("<p><b>Never</b> pay twice</p>", "Never pay", '[text "Never pay twice"]'),
    ("<p><b>Ask</b><i> first</i></p>", "Ask first", '[text "Ask first"]'),
    ("<p>It is <span style=display:inline-block>un</span> paid</p>", "It is", '[text "It is un paid"]'),
    ("<p>Fee $19<sup>99</sup> each</p>", "Fee $19^{99} each", '[text "Fee $19^{99} each"]'),
    ("<p>Cost was <del>30.00</del> then</p>", "Cost was ~~30.00~~ then", "[text]\n Cost was ~~30.00~~ then"),
    ("<p><s>Old price</s></p>", "Old price", "[text]\n ~~Old price~~"),
    ("<p>See the <a href=/r>rules</a> now</p>", "See the", '[text]\n See the [link "rules" href=/r] now'),
    (f"<p>{LONG}</p>", "The end.", f"[text]\n {LONG}"),
    ("<label for=f>Your name</label><input id=f>", "Your name", '[text "Your name"]'),
    (
        "<p>Please <label for=g>tick</label> it <s>soon</s></p><input id=g>",
        "Please",
        "[text]\n Please tick it ~~soon~~",
    ),
    ("<table><tr><th>A<th>B<tr><td><b>In</b> a cell<td>2</table>", "In a cell", '[text "In a cell"]'),
]


def body_of(reply):
    return re.sub(r"ref_\d+ ", "", reply.split("\n\n", 1)[1]).strip()


def test_a_reading_of_plain_text_loses_none_of_it(world):
    tab = world.open("".join(f"<div>{markup}</div>" for markup, _, _ in SAYINGS))
    for _, words, reading in SAYINGS:
        reply = tab.ok("read_page", target=f'text "{words}"').text
        assert body_of(reply) == reading
        assert tab.ok("read_page", target=re.search(r"ref_\d+", reply)[0]).text == reply
    assert body_of(tab.ok("read_page", target='text "The end."', mode="text").text) == LONG


def test_so_does_one_in_a_frame_or_on_arrival(world):
    inner = world.site.page("<p>Cost was <del>30.00</del> then<p>Other", host="frame.test")
    tab = world.open(f"<iframe src={inner}></iframe>")
    arrival = world.stack.ok("navigate", url=inner, target='text "Cost was"')
    for reply in (tab.ok("read_page", target='text "Cost was"'), arrival):
        assert body_of(reply.text) == "[text]\n Cost was ~~30.00~~ then"


def test_a_step_names_all_the_words_and_its_ref_goes_stale_with_any_of_them(world):
    tab = world.open(
        "<p>Do <em id=word>not</em> delete this<script>onclick = () => word.textContent = 'please'</script>"
    )
    ref = re.search(r"ref_\d+", tab.read(target='text "delete this"'))[0]
    assert tab.act(click(ref)).startswith('1. click text "Do not delete this": ok')
    assert tab.attempt(click(ref)).code == "stale_ref"


def test_words_that_a_reading_shows_are_not_gone(world):
    tab = world.open(
        """<p>Cost was <del>30.00</del> then<div style=display:flex><span>Status</span><span>Running</span></div>
        <a href=/x>Save it as a copy</a><input value="my own words">"""
    )
    gone = lambda words: tab.call("wait_for", target=f'text "{words}"', gone=True, timeoutMs=0)  # noqa: E731
    for words in ("Cost was ~~30.00~~ then", "Status Running"):
        assert "is still there" in gone(words).text
    for words in ("Status Run", "Save it", "own words"):
        assert "is gone" in gone(words).text


def test_a_word_that_is_taken_for_a_role_is_pointed_out(world):
    tab = world.open("<p>Loading<ul><li>owner <button>Edit</button><li>limit <button>Edit</button></ul>")
    assert 'use text "owner"' in tab.attempt(click('button "Edit"', within="owner")).text
    assert 'use text "loading"' in tab.ok("wait_for", target="loading", gone=True).text
    assert "use text" not in tab.ok("wait_for", target="dialog", gone=True).text
