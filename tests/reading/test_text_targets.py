"""A `text "…"` target names, reads and waits for all of what its element says."""

import re

import pytest

from tests.harness.world import click

LONG = "All work and no play. " * 8 + "The end."
# A page's markup, a target's words, and what a reading of that target gives.
SAYINGS = [
    ("<p>Do <em>not</em> delete this</p>", "Do not delete this", '[text "Do not delete this"]'),
    ("<p>Tax is $7<sup><b>50</b></sup> here</p>", "Tax is", '[text "Tax is $7^{50} here"]'),
    ("<p>Now <s><b>45.00</b></s> 25.00</p>", "45.00", "[text]\n ~~45.00~~"),
    ("<pre>if a:\n    b()</pre>", "if a", "[text]\n if a:\n     b()"),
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
    ("<table><tr><th>A<th>B<tr><td>In <b>a</b> cell<td>2</table>", "In a cell", '[text "In a cell"]'),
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


def test_words_that_run_past_their_first_element_are_read_whole(world):
    tab = world.open(
        """<p><b>Never</b> pay twice<p><a href=/ann>Ann</a> wrote to you
        <div><template shadowrootmode=open><p>Before <slot></slot></p></template><b>In</b> a slot</div>"""
    )
    read = lambda words: body_of(tab.ok("read_page", target=f'text "{words}"').text)  # noqa: E731
    assert read("Never pay") == "[text]\n Never pay twice"
    assert read("Ann wrote to you") == '[link "Ann" href=/ann] wrote to you'
    assert read("In a slot") == "[text]\n In a slot"


def test_a_step_goes_to_the_first_of_those_words(world):
    tab = world.open(
        """<div><span>John</span> <b>Smith</b><div style=height:200px>Other</div></div>
        <p><span>Drop</span> <b>row</b> | <span>Drop</span> <b>row</b>
        <script>onclick = ({target}) => document.title = target.textContent</script>"""
    )
    tab.act(click(re.search(r"ref_\d+", tab.read(target='text "John Smith"'))[0]))
    assert tab.js("document.title") == "John"
    assert tab.attempt(click('text "Drop row"')).code == "ambiguous_target"


def test_plain_text_is_read_whole_in_a_frame_and_on_arrival(world):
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
    assert "is still there" in tab.call("wait_for", target=ref, gone=True, timeoutMs=0).text


def test_words_that_a_reading_shows_are_not_gone(world):
    tab = world.open(
        """<p>Cost was <del>30.00</del> then<div style=display:flex><span>Status</span><span>Running</span></div>
        <a href=/x>Save it as a copy</a><input value="my own words"><a href=/j><div>Job 5</div><div>Queued</div></a>"""
    )
    gone = lambda words: tab.call("wait_for", target=f'text "{words}"', gone=True, timeoutMs=0)  # noqa: E731
    for words in ("Cost was ~~30.00~~ then", "Status Running", "Job 5 Queued"):
        assert "is still there" in gone(words).text
    for words in ("Status Run", "Save it", "own words"):
        assert "is gone" in gone(words).text
    assert "No one element shows" in tab.call("read_page", target='text "Status Running"').text
    step = {"action": "wait", "target": 'text "Status Running"', "within": "link", "gone": True, "timeoutMs": 0}
    assert "may be there" in tab.attempt(step).text


def test_a_text_may_be_given_by_its_start(world):
    tab = world.open(
        f"""<div>{LONG}<div style=height:200px>Other</div></div><p>Error while loading data<p><a href=#a>See <b>import-orders</b></a>
        <script>onclick = ({{target}}) => document.title = target.textContent.slice(0, 8)</script>"""
    )
    [name] = re.findall(r'text "All work[^"]*…"', tab.ok("wait_for", target='text "The end."').text)
    for target in (name, 'text "All wo…"', 'text "See import-…"'):
        assert "is still there" in tab.call("wait_for", target=target, gone=True, timeoutMs=0).text
    for target in ('text "Loading…"', 'text "import-…"', 'link "…"'):
        assert "is gone" in tab.call("wait_for", target=target, gone=True, timeoutMs=0).text
    tab.act(click('text "All wo…"'))
    assert tab.js("document.title") == "All work"


def test_words_with_dots_are_gone_when_others_follow_their_start(world):
    tab = world.open("""<button onclick="state.textContent = 'Saving is done'">End</button><p id=state>Saving…""")
    wait = {"action": "wait", "target": 'text "Saving…"', "gone": True, "timeoutMs": 0}
    assert "is gone" in tab.act(click("button"), wait)
    assert 'text "Saving is done"]. For those very characters' in tab.attempt(wait).text


def test_text_to_select_cannot_be_given_by_its_start(world):
    tab = world.open("<p>Uploading three files")
    assert "taken literally" in tab.attempt({"action": "select_text", "target": 'text "Uploading…"'}).text


def test_a_wait_for_struck_out_words_needs_them_struck_out(world):
    tab = world.open("<p id=task>Buy milk")
    waits = [{"text": "~~Buy milk~~"}, {"target": 'text "~~Buy milk~~"'}]
    assert [tab.call("wait_for", **wait, timeoutMs=0).code for wait in waits] == ["wait_timeout"] * 2
    tab.js("task.style.textDecoration = 'line-through'")
    assert all("is there" in tab.ok("wait_for", **wait).text for wait in waits)


def test_a_word_that_is_taken_for_a_role_is_pointed_out(world):
    tab = world.open("<p>Loading<ul><li>owner <button>Edit</button><li>limit <button>Edit</button></ul>")
    assert 'use text "owner"' in tab.attempt(click('button "Edit"', within="owner")).text
    assert 'use text "loading"' in tab.ok("wait_for", target="loading", gone=True).text
    assert "use text" not in tab.ok("wait_for", target="dialog", gone=True).text


@pytest.mark.parametrize("total", [2, 200])
def test_a_row_that_a_grid_has_not_drawn_does_not_pass_for_gone(world, total):
    rows = "".join(f"<tr aria-rowindex={number}><td>Order {number}<td>open" for number in (1, 2))
    tab = world.open(f"<table role=grid aria-rowcount={total}>{rows}</table>")
    wait = {"text": "Order 150", "gone": True}
    for reply in (tab.ok("wait_for", **wait).text, tab.act({"action": "wait", **wait})):
        assert ("Only what is drawn was searched" in reply and "2 of 200 rows" in reply) == (total == 200)
