"""`scroll` on read_page and find: virtual grids and lists, feeds, and what appears when it is scrolled to."""

import csv
import re

import pytest

from tests.harness.waiting import until
from tests.harness.world import click

pytestmark = pytest.mark.usefixtures("shown_or_hidden")

FEED = """<h1>Feed</h1><main id=posts></main><p id=end>Loading…</p><script>let count = 0, busy
async function more() {{
  if (busy || count >= {total}) return
  busy = true; await fetch('{source}'); busy = false
  for (let n = 0; n < 10; n++) posts.insertAdjacentHTML('beforeend', `<article style='height: 150px'>Post ${{++count}}</article>`)
  if (count >= {total}) end.textContent = 'The end'
}}
new IntersectionObserver(([entry]) => entry.isIntersecting && more()).observe(end)</script>"""
# Row n is always drawn by element n - first, and nothing declares an index.
SLOTS = """<div id=box style='height: 300px; overflow: auto'><div style='height: 3000px; position: relative' id=list></div></div>
<script>for (let n = 0; n < 12; n++) list.insertAdjacentHTML('beforeend', '<div style="position: absolute; height: 30px"></div>')
function draw() {{ const first = Math.min(Math.floor(box.scrollTop / 30), 88);
  [...list.children].forEach((row, n) => {{ row.style.top = (first + n) * 30 + 'px'; row.innerHTML = {text} }}) }}
draw(); box.onscroll = {onscroll}</script>"""


def grid(rows, declared=None, footer="", delay=0):
    """A virtual grid with a header, which draws some time after it is scrolled."""
    return f"""<div role=grid aria-rowcount={declared or rows + 1 + bool(footer)} style='height: 300px; overflow: auto'>
    <div role=row aria-rowindex=1 style='position: sticky; top: 0'><span role=columnheader>Name</span></div>
    <div style='height: {rows * 30}px; position: relative'></div>{footer}</div><script>{{
    const box = document.currentScript.previousElementSibling, rows = Array.from({{length: {rows}}}, (_, n) =>
      `<div role=row aria-rowindex=${{n + 2}} style='position: absolute; top: ${{n * 30}}px; height: 30px'><span role=gridcell>Row ${{n}}</span></div>`)
    const draw = () => box.children[1].innerHTML = rows.slice(box.scrollTop / 30, box.scrollTop / 30 + 12).join('')
    draw(); box.onscroll = () => setTimeout(draw, {delay}) }}</script>"""


def parts(tab, **arguments):
    reply = tab.ok("read_page", scroll=True, **arguments)
    yield reply
    while cursor := re.search(r'cursor="(\w+)"', reply.text):
        reply = tab.ok("read_page", cursor=cursor[1], maxBytes=arguments.get("maxBytes", 40_000))
        yield reply


def numbers(word, *replies):
    return [int(number) for reply in replies for number in re.findall(rf"{word} (\d+)", reply.text)]


def feed(world, total, seconds=0.0):
    return world.navigate(world.site.page(FEED.format(total=total, source=world.site.slow("", seconds))))[0]


@pytest.mark.parametrize("library", ["ag", "mui", "cells"])
def test_a_grid_says_which_part_it_draws_and_is_gathered_whole(app, library):
    tab = app(library, "?rows=70", "data")
    for reply in (*(tab.ok("read_page", mode=mode) for mode in ("tree", "text", "csv")), tab.ok("find", query="C9-60")):
        assert re.search(r"draws only \d+ of 70 rows \(1 to \d+\) and \d of 11 columns.*scroll", reply.text)
    assert "no line holds" not in reply.text
    before = tab.ok("read_page", mode="csv").text
    table, notices = tab.ok("read_page", mode="csv", scroll=True).texts
    assert list(csv.reader(table.splitlines())) == [tab.js("fields")] * (library != "cells") + tab.js("rows")
    assert "70 of 70 rows and 11 of 11 columns" in notices
    until(lambda: tab.ok("read_page", mode="csv").text.startswith(before[:20]))


def test_rows_stay_whole_where_unpinned_columns_scroll_sideways_and_change(world):
    tab = world.open("""<style>[role=row] { height: 30px } span { position: absolute; width: 200px }</style>
    <div role=grid aria-rowcount=20 aria-colcount=7><div style='display: flex; height: 300px; overflow-y: auto'>
    <div id=pinned style='width: 200px'></div>
    <div id=box style='width: 450px; height: 640px; overflow-x: auto'><div id=rest style='width: 1200px; position: relative'>
    </div></div></div></div><script>let age = 0
    const cell = (row, column) => `<span role=gridcell aria-colindex=${column + 1} style='margin-left:
      ${Math.max(column - 1, 0) * 200}px'>${row}-${column} age ${age}</span>`
    const rows = (columns) => Array.from({length: 20}, (_, row) => `<div role=row aria-rowindex=${row + 1}
      style='position: relative'>${columns.map((column) => cell(row, column)).join('')}</div>`).join('')
    function draw() { age++
      rest.innerHTML = rows([1, 2, 3, 4, 5, 6].filter((column) => Math.abs(column * 200 - box.scrollLeft - 325) < 425)) }
    pinned.innerHTML = rows([0]); draw(); box.onscroll = draw</script>""")
    table, notices = tab.ok("read_page", target="grid", mode="csv", scroll=True).texts
    expected = [",".join(f"{row}-{column}" for column in range(7)) for row in range(20)]
    assert re.sub(r" age \d+", "", table).splitlines() == expected
    assert "20 of 20 rows and 7 of 7 columns" in notices


@pytest.mark.parametrize("library", ["ag", "mui"])
def test_a_grid_that_is_gathered_over_cursors_is_counted_as_one(app, library):
    tab = app(library, "?rows=70", "data")
    replies = list(parts(tab, mode="csv", maxBytes=2000))
    rows = [row for reply in replies for row in csv.reader(reply.texts[0].splitlines())]
    assert len(replies) > 2 and rows == [tab.js("fields"), *tab.js("rows")]
    notices = "\n".join(reply.texts[1] for reply in replies)
    assert set(re.findall(r"of (\d+) rows", notices)) == {"70"}
    assert "70 of 70 rows" in notices and "never drawn" not in notices


def test_a_grid_in_pages_does_not_pass_for_whole(app):
    reply = app("mui", "?rows=101", "data").ok("read_page", mode="csv", scroll=True)
    assert "100 of 101 rows" in reply.text and "other pages" in reply.text


def test_find_does_not_deny_what_may_be_on_another_page_of_a_grid(world):
    reply = world.open(grid(30, declared=200)).ok("find", query="Row 150", scroll=True)
    assert "30 of 199 rows" in reply.text and "no line holds" not in reply.text


def test_a_second_grid_is_not_said_to_be_in_pages(world):
    tab = world.open(grid(30) + grid(40))
    assert "40 rows. The rest were never drawn: it may need a read_page of its own" in tab.read(scroll=True)


def test_what_follows_the_rows_comes_after_the_last_of_them(world):
    totals = "<div role=row style='position: sticky; bottom: 0'><span role=gridcell>Total</span></div>"
    tab = world.open(f"<p>Before</p>{grid(150, footer=totals)}Bare<p>After")
    replies = list(parts(tab, mode="text", maxBytes=700))
    words = re.findall(r"Before|Row \d+|Total|Bare|After", "".join(reply.text for reply in replies))
    assert len(replies) > 2 and words == ["Before", *(f"Row {n}" for n in range(150)), "Total", "Bare", "After"]


@pytest.mark.parametrize("target", [{}, {"target": "feed"}])
def test_a_sign_of_loading_after_a_feed_is_waited_on(world, target):
    tab = world.open(
        """<div role=feed id=posts></div><p id=end>Loading…</p><p>Twin<p>Twin</p><script>let count = 0
        function more() { for (let n = 0; n < 10; n++) posts.insertAdjacentHTML('beforeend',
          `<article aria-setsize=-1 aria-posinset=${++count} style='height: 150px'>Post ${count}</article>`) }
        more(); const observer = new IntersectionObserver(([entry]) => { if (!entry.isIntersecting) return
          observer.disconnect(); setTimeout(() => { more(); end.textContent = 'The end' }, 1500) })
        observer.observe(end)</script>"""
    )
    reply = tab.ok("read_page", scroll=True, mode="text", **target)
    assert numbers("Post", reply) == list(range(1, 21)) and "may be more" not in reply.text
    assert re.findall("The end|Twin", reply.text) == ([] if target else ["The end", "Twin", "Twin"])


@pytest.mark.parametrize("query", ["", "&aria"])
def test_a_list_is_gathered_over_cursors_with_its_like_rows_apart(app, query):
    tab = app("list", f"?rows=150{query}", "data")
    assert "draws only" in tab.read()
    replies = list(parts(tab, maxBytes=700))
    assert len(replies) > 1 and all(len(reply.text.encode()) <= 700 for reply in replies)
    assert re.findall(r"C0-\d+", "".join(reply.text for reply in replies)) == [row[0] for row in tab.js("rows")]


@pytest.mark.parametrize("onscroll", ["draw", "() => setTimeout(draw, 120)"])
def test_rows_that_are_all_alike_are_counted_by_their_places(world, onscroll):
    tab = world.open(SLOTS.format(text="'Same'", onscroll=onscroll))
    tab.js("box.scrollTop = 900")
    assert tab.read(scroll=True).count("Same") == 100
    assert tab.js("box.scrollTop") == 900


def test_rows_that_cannot_be_joined_up_are_said_to_be_so(world):
    tab = world.open(SLOTS.format(text="Math.random()", onscroll="draw"))
    assert "may be missing or repeated" in tab.read(scroll=True)


def test_a_slow_feed_is_gathered_to_its_end(world):
    [reply] = parts(feed(world, 30, 1.3), mode="text")
    assert numbers("Post", reply) == list(range(1, 31))
    assert reply.text.endswith("The end\n[bmcp: scrolled to the end]") and "Loading" not in reply.text


def test_an_endless_feed_stops_at_its_budget_and_goes_on_from_there(world):
    tab = feed(world, "Infinity")
    replies = parts(tab, mode="text", maxBytes=600)
    posts = numbers("Post", next(replies), next(replies), next(replies))
    assert len(posts) > 60 and posts == list(range(1, len(posts) + 1))
    assert tab.js("scrollY") == 0


def test_a_feed_that_is_stuck_loading_says_so(world):
    tab = world.open("<p style='height: 900px'>Post 1<p>Loading…</p><script></script>")
    assert "there may be more" in tab.read(scroll=True)


def whole_list(size, index="aria-posinset"):
    items = (f"<li aria-setsize={size} {index}={n + 1}>Item" for n in range(size))
    return f"<ul>{''.join(items)}</ul>"


def test_lists_that_are_whole_are_counted_apart_and_vouch_for_no_other(world):
    stuck = "<p style='height: 900px'>Post 1<p>Loading…</p><script></script>"
    reading = world.open(f"<main>{whole_list(3)}{whole_list(2)}{stuck}</main>").read(scroll=True)
    assert re.findall(r"\d+ of \d+ items", reading) == ["3 of 3 items", "2 of 2 items"]
    assert "there may be more" in reading
    unjoinable = SLOTS.format(text="Math.random()", onscroll="draw")
    assert "may be missing or repeated" in world.open(whole_list(3) + unjoinable).read(scroll=True)


def test_a_whole_list_does_not_hide_that_its_neighbour_is_only_a_part(world):
    part = "<ul><li aria-setsize=100>One<li aria-setsize=100>Two</ul>"
    assert "draws only 2 of 100 items" in world.open(part + whole_list(2, index="value")).read()


def test_a_log_that_adds_earlier_lines_is_gathered_from_its_start(world):
    tab = world.open(
        """<div id=log style='height: 90vh; overflow: auto'></div><script>let first = 61
        function earlier() { for (let n = 0; n < 20; n++) log.insertAdjacentHTML('afterbegin', `<p style='height: 60px'>Line ${--first}`) }
        earlier(); log.scrollTop = 1e6
        log.onscroll = () => { if (!log.scrollTop && first > 1) { earlier(); log.scrollTop = 1200 } }</script>"""
    )
    assert numbers("Line", *parts(tab)) == list(range(1, 61))
    assert tab.js("log.scrollHeight - log.scrollTop - log.clientHeight") < 2


@pytest.mark.parametrize("hidden", ["opacity: 0; transition: opacity .3s", "visibility: hidden"])
def test_a_section_that_fades_in_is_named_and_gathered(world, hidden):
    tab = world.open(
        f"""<style>section:not(.seen) {{ {hidden} }} section {{ height: 300px; transition: opacity .3s }}</style>
        <p style='height: 1500px'>Top<section>Prices</section><p style='height: 1500px'>Middle<p style='opacity: 0'>Obey
        <script>new IntersectionObserver(([entry]) => entry.target.classList.toggle('seen', entry.isIntersecting))
        .observe(document.querySelector('section'))</script>"""
    )
    assert "Prices" not in tab.read() and "scroll=true" in tab.read()
    assert tab.read(scroll=True).splitlines()[:3] == ["Top", "Prices", "Middle"]
    assert "Obey" not in tab.read(scroll=True)


def test_a_list_in_a_frame_is_gathered_in_its_place(world):
    inner = world.site.page(SLOTS.format(text="`Row ${first + n}`", onscroll="draw"), host="other.test")
    reply = world.open(f"<p>Before</p><iframe src={inner} height=400></iframe><p>After").ok("read_page", scroll=True)
    assert numbers("Row", reply) == list(range(100)) and re.search(r"Before.*Row 99\nAfter", reply.text, re.DOTALL)


def test_find_scrolls_to_a_match_whose_refs_work_and_otherwise_puts_the_scroll_back(world):
    row = "`Row ${first + n}. <button onclick='pressed = ${first + n}'>Open</button>`"
    tab = world.open(SLOTS.format(text=row, onscroll="draw"))
    for wanted in (77, 5):
        line = re.search(rf"Row {wanted}\. \[(ref_\d+)", tab.ok("find", query=f"Row {wanted}.", scroll=True).text)
        tab.act(click(line[1]))
        assert tab.js("pressed") == wanted
    before = tab.js("box.scrollTop")
    assert 'no line holds "Row 100"' in tab.ok("find", query="Row 100", scroll=True).text
    assert tab.js("box.scrollTop") == before


def test_find_goes_sideways_too(app):
    assert "| C8-60 |" in app("ag", "?rows=70", "data").ok("find", query="C8-60", scroll=True).text


def test_a_cancelled_gathering_stops_and_puts_the_scroll_back(world, background, client):
    tab = feed(world, "Infinity")
    call = background(tab.call, "read_page", scroll=True, session=client.session, id=1)
    until(lambda: tab.js("scrollY") > 2000)
    world.stack.cancel(client.session, 1)
    assert world.stack.result_of(client.name)["outcome"] == "cancelled"
    until(lambda: call.done() and tab.js("scrollY") == 0)


def test_a_cursor_of_a_page_that_has_gone_says_so(world):
    tab = feed(world, "Infinity")
    replies = parts(tab, mode="text", maxBytes=600)
    next(replies)
    tab.ok("navigate", history="reload")
    with pytest.raises(AssertionError, match="cursor_expired"):
        list(replies)


POOL = """<h1>Title</h1><div id=box style='height: 300px; overflow: {overflow}'><div style='position: sticky; top: 0' id=group></div>
<div style='height: 3000px; position: relative' id=list></div></div><script>const drawn = new Map(), pool = []
function draw() {{
  const first = Math.max(Math.floor(box.scrollTop / 30) - 4, 0), last = Math.min(first + 19, 99)
  for (const [n, row] of drawn) if (n < first || n > last) {{ drawn.delete(n); pool.push(row); row.style.top = '-9999px' }}
  for (let n = first; n <= last; n++) if (!drawn.has(n)) {{
    const row = pool.pop() ?? list.appendChild(document.createElement('div'))
    row.style.cssText = `position: absolute; height: 30px; top: ${{n * 30}}px`; row.textContent = `Row ${{n}}`; drawn.set(n, row)
  }}
  group.textContent = `Group ${{Math.floor(first / 30)}}`
}}
draw(); box.onscroll = draw</script><p>End"""


@pytest.mark.parametrize("overflow", ["auto", "hidden"])
def test_a_list_that_reuses_rows_in_any_order_under_a_pinned_heading(world, overflow):
    tab = world.open(POOL.format(overflow=overflow))
    assert "draws only" in tab.read()
    reply = tab.ok("read_page", scroll=True, mode="text")
    assert numbers("Row", reply) == list(range(100)) and numbers("Group", reply) == [0]
    assert re.search("Title.*Row 99.*End", reply.text, re.DOTALL)


IN_ONE_ROW = """<div role=grid><div id=box style='width: 300px; height: 300px; overflow: auto'>
<div role=row id=all style='position: relative; height: 1200px'></div></div></div><script>
const at = (n, left) => `style='position: absolute; top: ${{n * 30}}px; left: ${{left}}px; height: 30px'`
const draw = () => all.innerHTML = Array.from({{length: 40}}, (_, n) => `{row}`).slice(box.scrollTop / 30).slice(0, 12).join('')
draw(); box.onscroll = draw</script>"""


@pytest.mark.parametrize(
    "row",
    [
        "<div role=row ${at(n, 0)}><b role=gridcell>${n % 2 ? 'odd' : ''}</b><b role=gridcell>${n}</b></div>",
        "<div ${at(n, 100)}>${n}</div>${n % 2 ? `<div ${at(n, 0)}>odd</div>` : ''}",
    ],
)
def test_a_grid_that_declares_one_row_around_all_has_its_real_rows(world, row):
    reply = world.open(IN_ONE_ROW.format(row=row)).ok("read_page", scroll=True, mode="csv", target="grid")
    assert reply.text.splitlines()[:40] == [f"{'odd' * (n % 2)},{n}" for n in range(40)]


def test_what_a_cell_holds_comes_once_though_a_script_pins_it(world):
    cells = "".join(f"<div role=gridcell aria-colindex={n} style='width: 300px'>C{n}</div>" for n in (2, 3, 4))
    tab = world.open(
        f"""<div role=grid aria-colcount=9 onscroll="pinned.style.left = scrollLeft + 'px'" style='width: 400px; overflow: auto'>
        <div role=row aria-rowindex=1 style='display: flex; width: 1000px'>
        <div role=gridcell aria-colindex=1 id=pinned style='position: relative; width: 100px; display: flex'>
        <input type=checkbox><a href=/run>Run</a></div>{cells}</div></div>"""
    )
    reading = tab.read(scroll=True, target="grid")
    assert (reading.count("checkbox"), reading.count('"Run"'), reading.count("C4")) == (1, 1, 1)


def test_a_grid_on_a_canvas_is_gathered_by_the_box_that_lies_over_it(world):
    tab = world.open(
        """<div style='position: relative'><canvas width=600 height=300><table role=grid aria-rowcount=40><tbody role=rowgroup id=rows></table></canvas>
        <div id=box style='position: absolute; top: 0; width: 600px; height: 300px; overflow: auto'><div style='height: 1200px'></div></div></div>
        <script>function draw() { const first = Math.floor(box.scrollTop / 30)
          rows.innerHTML = Array.from({length: 10}, (_, n) => `<tr role=row aria-rowindex=${first + n + 1}><td role=gridcell>Row ${first + n}`).join('') }
        let timer; draw(); box.onscroll = () => { clearTimeout(timer); timer = setTimeout(draw, 150) }</script>"""
    )
    assert numbers("Row", tab.ok("read_page", scroll=True, mode="csv")) == list(range(40))


def test_a_page_that_puts_the_scroll_back_is_not_scrolled_for_ever(world):
    tab = world.open("<p style='height: 3000px'>Top<p>End</p><script>onscroll = () => scrollTo(0, 0)</script>")
    assert "kept putting the scroll back" in tab.read(scroll=True)


# The middle column is drawn in the first row at once, and in the others later or never.
RAGGED = """<div role=grid aria-rowcount=30 aria-colcount=3 id=box style='height: 300px; overflow: auto'>
<div id=list style='height: 900px; position: relative'></div></div><script>
const cell = (row, n) => `<span role=gridcell aria-colindex=${{n}}>r${{row}}c${{n}}</span> `;
function draw(isWhole) {{ const first = Math.min(Math.floor(box.scrollTop / 30), 18);
  list.innerHTML = Array.from({{length: 12}}, (_, n) => `<div role=row aria-rowindex=${{first + n + 1}}
    style='position: absolute; top: ${{(first + n) * 30}}px'>${{[1, 2, 3].filter((c) => isWhole || !n || c != 2).map((c) => cell(first + n, c)).join('')}}</div>`).join('') }}
draw(true); box.onscroll = () => {{ draw(false); {later} }}</script>"""


def test_cells_that_are_drawn_late_are_waited_for(world):
    tab = world.open(RAGGED.format(later="setTimeout(draw, 150, true)"))
    table, notices = tab.ok("read_page", mode="csv", scroll=True).texts
    assert table.splitlines() == [f"r{row}c1,r{row}c2,r{row}c3" for row in range(30)] and "never" not in notices


def test_cells_that_are_never_drawn_are_named(world):
    notices = world.open(RAGGED.format(later="")).ok("read_page", mode="csv", scroll=True).texts[1]
    assert re.search(r"In \d+ rows some cells were never drawn", notices)


def test_a_step_that_shows_a_virtual_list_says_that_it_is_only_a_part(world):
    slots = SLOTS.format(text="`Row ${first + n}`", onscroll="draw")
    tab = world.open(f"<button onclick='box.hidden = false'>Show</button>{slots}<script>box.hidden = true</script>")
    assert "draws only about" in tab.act(click('button "Show"'))


def test_a_small_list_is_gathered_where_the_page_hardly_scrolls(world):
    slots = SLOTS.format(text="`Row ${first + n}`", onscroll="draw")
    tab = world.open(f"<body style='width: 150px; height: 110vh'>{slots}")
    assert "1 matching line" in tab.ok("find", query="Row 90", scroll=True).text


# Its lines recur just outside what is drawn, and its left edge moves, as beside an editor's line numbers.
LEDGER = """<div id=box style='height: 300px; overflow: auto'><div style='height: 4000px; position: relative' id=list></div></div>
<script>const lines = Array.from({{length: 200}}, (_, n) => n % 4 ? `Line ${{n % 23}}` : `Line ${{1000 + n}}`), made = []
function draw() {{ const first = Math.floor(box.scrollTop / 20);
  list.replaceChildren(...lines.slice(first, first + 16).map((text, offset) => {{ const n = first + offset;
    const row = made[{slot}] ??= document.createElement('div');
    row.style = `position: absolute; top: ${{n * 20}}px; left: ${{first % 3 * 3}}px; width: 200px`; row.textContent = text; return row }})) }}
draw(); box.onscroll = draw</script>"""


@pytest.mark.parametrize("slot", ["n", "offset", "n % 23", "made.length"])
def test_lines_that_recur_are_neither_skipped_nor_repeated(world, slot):
    tab = world.open(LEDGER.format(slot=slot))
    assert numbers("Line", *parts(tab)) == [n % 23 if n % 4 else 1000 + n for n in range(200)]


def test_lines_that_recur_are_told_apart_while_their_list_corrects_its_heights(world):
    tab = world.open(LEDGER.format(slot="made.length").replace("n * 20}", "n * 20 + Math.floor(first / 9) % 4 * 6}"))
    assert numbers("Line", *parts(tab)) == [n % 23 if n % 4 else 1000 + n for n in range(200)]


@pytest.mark.parametrize(
    ("header", "said"),
    [("aria-rowindex=1", "1 of 99 rows (49 to 49)."), ("", "1 of 99 rows (49 to 49), give or take its header")],
)
def test_a_count_is_exact_only_if_the_header_is_known_to_be_in_it(world, header, said):
    rows = f"<tr {header}><th>Name<tr aria-rowindex=50><td>Ada"
    assert said in world.open(f"<table role=grid aria-rowcount=100>{rows}</table>").read()
