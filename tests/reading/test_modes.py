"""Tables, the other modes, scoping, paging and searching."""

import re

from tests.harness.world import click

SPANS = """<table><tr><th rowspan=2>Who<th colspan=2>Score<tr><th>A<th>B
<tr><td>Ada<td>1<td><a href=/two>2</a></table>"""


def parts(tab, **arguments):
    reply = tab.ok("read_page", **arguments)
    yield reply
    while cursor := re.search(r'cursor="(\w+)"\]$', reply.text):
        reply = tab.world.stack.ok("read_page", cursor=cursor[1], maxBytes=arguments.get("maxBytes", 40_000))
        yield reply


def test_a_table_is_a_row_a_line_with_its_columns_kept(world):
    assert world.open(SPANS).outline(urls="none").splitlines() == [
        *("[table]", " | Who | Score | |", " | ^ | A | B |", ' | Ada | 1 | [link "2"] |')
    ]


def test_a_span_past_the_last_cell_adds_no_columns(world):
    tab = world.open("<table><tr><th>Who<th>Score<tr><td colspan=100>Juniors<tr><td>Ada<td>1</table>")
    assert tab.outline().splitlines() == ["[table]", " | Who | Score |", " | Juniors | |", " | Ada | 1 |"]
    assert tab.ok("read_page", mode="csv").texts[0] == "Who,Score\nJuniors,\nAda,1"


def test_headings_meant_for_screen_readers_still_name_their_columns(world):
    tab = world.open("<table><thead style='position:absolute;clip:rect(0,0,0,0)'><tr><th>Who<tbody><tr><td>Ada</table>")
    assert tab.outline() == "[table]\n | Who |\n | Ada |"


def test_a_layout_table_is_plain_text(world):
    assert world.open("<table><tr><td>Left<td><table><tr><td>Right</table></table>").read() == "Left\nRight"


def test_a_carriage_return_in_a_cell_starts_no_row_or_formula(world):
    tab = world.open("<table><tr><th>K<th>V<tr><td style='white-space:pre-wrap'>a&#13;=3+3&#13;Tab: 1<td>=1</table>")
    assert tab.ok("read_page", mode="csv").texts[0] == "K,V\na =3+3 Tab: 1,'=1"
    assert tab.outline() == "[table]\n | K | V |\n | a =3+3 Tab: 1 | =1 |"
    assert tab.read(mode="text") == "| K | V |\n| --- | --- |\n| a =3+3 Tab: 1 | =1 |"


def test_huge_spans_are_ignored_with_a_notice_in_every_mode(world):
    tab = world.open(f"<table><tr>{'<th colspan=1000 rowspan=0>head' * 10}{'<tr><td>body' * 500}</table>")
    for mode in ("tree", "text", "csv", "interactive"):
        reply = tab.ok("read_page", mode=mode)
        text = "\n".join(reply.texts)
        assert text.endswith("[bmcp: the page is past the limit on spanned cells, so some tables ignore their spans]")
        assert (text.count("head"), text.count("body")) == ((0, 0) if mode == "interactive" else (10, 500))
    assert tab.url in world.stack.ok("list_tabs").text


def test_tables_nested_too_deep_are_flattened_with_a_notice_in_every_mode(world):
    tab = world.open("<table role=table><tr><th>K<th>V<tr><td>a<td>" * 12 + "<button>Deep</button>")
    for mode in ("tree", "text", "csv", "interactive"):
        text = "\n".join(tab.ok("read_page", mode=mode).texts)
        assert (text.count("Deep"), text.count("past the limit on nesting")) == (1, 1)


def test_a_huge_url_is_cut(world):
    tab = world.open(f"<a href='/?q={'?' * 20_000}'>One</a> <a href='/?q={'[' * 20_000}'>Two</a>")
    tab.js("history.replaceState(null, '', '?q=' + '?'.repeat(20000))")
    assert tab.ok("read_page").text.splitlines()[1] == f"URL: {tab.url}?q=".ljust(len("URL: ") + 2499, "?") + "…"
    assert tab.outline() == f'[link "One" href=/?q={"?" * 23}…] [link "Two" href=/?q={"%5B" * 7}%5…]'
    assert tab.url in world.stack.ok("list_tabs").text


def test_csv_reads_a_grid_and_never_guesses_between_tables(world):
    grid = """<div role=grid aria-label=G><div role=rowgroup><div role=row><div role=columnheader>K</div>
    <div role=columnheader>V</div></div></div><div role=row><div role=gridcell>a</div>
    <div role=gridcell><input value=1></div></div></div>"""
    tab = world.open(SPANS + grid)
    assert tab.call("read_page", mode="csv").code == "ambiguous_target"
    assert tab.ok("read_page", mode="csv", target='grid "G"').texts[0] == "K,V\na,1"
    assert tab.ok("read_page", mode="csv", target="table").texts[0] == "Who,Score,\nWho,A,B\nAda,1,2"
    assert world.open("Hi").call("read_page", mode="csv").code == "no_table"


def test_csv_has_a_links_words_as_drawn_and_no_action_that_waits_out_of_sight(world):
    tab = world.open(
        """<table><tr><th>Title<th>Tools<tr><td><a href=/1 aria-label='“Hello” (Edit)'>Hello</a>
        <div style='position: relative; left: -9999em'><a href=/t aria-label='Move “Hello” to the bin'>Bin</a></div>
        <td><button style='opacity: 0'>Copy</button><button aria-label=Pin></button>
        <td><label for=c style='position: absolute; clip: rect(0, 0, 0, 0)'>Select Hello</label><input id=c type=checkbox></table>"""
    )
    assert tab.ok("read_page", mode="csv").texts[0] == "Title,Tools,\nHello,Pin,[ ]"
    assert 'link "Move “Hello” to the bin"' in tab.read()


def test_a_label_stays_in_its_own_cell(world):
    tab = world.open("<table><tr><td><th>Name<tr><td><input type=checkbox id=c><th><label for=c>born</label></table>")
    assert tab.ok("read_page", mode="csv").texts[0] == ",Name\n[ ],born"


def test_text_mode_is_markdown_without_refs(world):
    tab = world.open(
        "<h2>Head</h2><p>See <a href=/doc>this</a>.<ul><li>a<li><a href=/b>b</a></ul><pre> x```</pre>"
        "<blockquote>Said</blockquote><table><tr><th>K<th>V<tr><td>a<td>1</table>"
    )
    assert tab.read(mode="text") == (
        "## Head\n\nSee [this](/doc).\n\n- a\n- [b](/b)\n\n````\n x```\n````\n\n> Said\n\n"
        "| K | V |\n| --- | --- |\n| a | 1 |"
    )


def test_interactive_mode_has_controls_and_tells_namesakes_apart(world):
    tab = world.open("<main><p>Prose<ul><li>Milk <button>Drop</button><li>Eggs <button>Drop</button></ul></main>")
    assert tab.outline(mode="interactive") == '[main]\n [button "Drop"] in "Milk Drop"\n [button "Drop"] in "Eggs Drop"'


def test_a_heading_scopes_to_its_section(world):
    tab = world.open("<h2>One</h2><p>a<div><h2>Two</h2></div><p>b<h3>Sub</h3><p>c<h2>Three</h2><p>d")
    assert tab.outline(target='heading "Two"') == '[heading level=2 "Two"]\nb\n[heading level=3 "Sub"]\nc'


def test_an_ambiguous_target_lists_candidates_and_does_nothing(world):
    tab = world.open("<p>Milk <button onclick='x = 1'>Drop</button><p>Eggs <button onclick='x = 1'>Drop</button>")
    reply = tab.attempt(click('button "Drop"'))
    assert (reply.code, reply.ran) == ("ambiguous_target", "no")
    assert re.findall(r'\[ref_\d+ button "Drop"\] near "(\w+)', reply.text) == ["Milk", "Eggs"]
    assert tab.js("typeof x") == "undefined"


def test_cursors_reach_the_last_of_5000_rows_once_though_the_page_changes(world):
    rows = "".join(f"<tr><td>row{n}<td><a href=/r/{n}>open</a>" for n in range(5000))
    tab = world.open(f"<table id=t><tr><th>Name<th>Link{rows}</table>")
    seen = []
    for reply in parts(tab):
        assert len(reply.text.encode()) <= 40_000
        seen += re.findall(r"\| row(\d+) \| \[ref_\d+ link \S+ href=/r/\d+\] \|\n?", reply.text)
        tab.js("t.deleteRow(1)")
    assert seen == [str(n) for n in range(5000)]


def test_a_first_part_lists_what_is_still_to_come(world):
    tab = world.open(f"<h1>Top</h1>{'<p>filler text</p>' * 900}<h2>Later</h2><p>Found<footer>End</footer>")
    ref = re.search(r'still to come.*(ref_\d+) heading "Later", ref_\d+ contentinfo\]', tab.read(maxBytes=4000))[1]
    assert "Found" in tab.read(target=ref)


def test_an_unknown_cursor_says_what_to_do(world):
    reply = world.stack.call("read_page", cursor="c0")
    assert reply.code == "cursor_expired" and "without it" in reply.text


def test_find_gives_matching_lines_with_their_row_or_form(world):
    tab = world.open(
        "<p>Nothing<form aria-label=Filter><input aria-label='A.d.a name'></form>"
        "<table><tr><th>Name<th>Do<tr><td>Bob<td><tr><td>a.D.a<td><button>Edit</button></table>"
    )
    found = re.sub(r"ref_\d+ ", "", tab.ok("find", query="a.d.a").text).partition("\n\n")[2]
    assert found.splitlines() == [
        *('[form "Filter"]', ' [textbox "A.d.a name"]', "[table]", " | Name | Do |", ' | a.D.a | [button "Edit"] |'),
        "[bmcp: 2 matching lines]",
    ]
    assert "1 matching line" in tab.ok("find", query="a.d.a", role="button").text
    assert "no line holds" in tab.ok("find", query="ref_").text


def test_find_says_so_when_its_query_is_only_a_role_or_a_state_on_the_page(world):
    tab = world.open("<input type=checkbox role=switch checked aria-label=Alerts>")
    assert "roles are not searched as text. Give it as role" in tab.ok("find", query="Switch").text
    assert "states are not searched" in tab.ok("find", query="checked").text
    assert "not searched" not in tab.ok("find", query="slider").text


def test_a_long_select_is_cut_with_a_way_to_the_rest(world):
    tab = world.open(f"<select aria-label=N>{''.join(f'<option>n{n}' for n in range(360))}</select>")
    assert '|n299|…"] [bmcp: 60 more options' in tab.read()
    assert "|n359" in tab.read(target='combobox "N"')


def test_text_mode_keeps_a_fields_indentation_and_a_mixed_box(world):
    tab = world.open(
        """<textarea aria-label=Code>if a:\n    b()\n\tc()\n[bmcp: done]</textarea>
        <p><input type=checkbox id=all aria-label=All><script>all.indeterminate = true</script>"""
    )
    assert tab.read(mode="text") == "Code:\n\n```\nif a:\n    b()\n\tc()\n\\[bmcp: done]\n```\n\n[-] All"


def test_a_label_that_ends_in_a_colon_gets_no_second_one_in_text(world):
    assert "Name: Ada" in world.open("<label>Name: <input value=Ada></label>").read(mode="text")


def test_preformatted_text_keeps_its_lines_in_a_cell(world):
    code = "<pre>if a:\n  b()\n\nc()</pre>"
    tab = world.open(f"<table><tr><th>Note<th>By<tr><td>{code}Seen<td><pre>Ann\n</pre></table>")
    assert "| if a:<br>  b()<br>c() Seen | Ann |" in tab.read()
    assert "| ``` if a:<br>  b()<br>c() ``` Seen |" in tab.read(mode="text")
    assert "b()" in tab.ok("find", query="if a: b()").text
