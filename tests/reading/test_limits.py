"""However large or odd a page is, its model is bounded and names the limits that it hit."""

import json

from tests.harness.world import click

MODEL_CHARS = 10_000_000
NAME_CHARS = 20_000
TIME_LIMITS = {"8 s of reading", "4 s of naming elements", "2 s of reading values and states"}

# Runs beside the reader and sums the model up there, since it can be too large to fetch.
MEASURE = """(options) => {
  const { items, limits, matches, title } = model.read(options);
  const nodes = [], texts = [];
  let depth = 0;
  const collect = (item, level) => {
    if (typeof item === 'string') return texts.push(item);
    nodes.push(item);
    depth = Math.max(depth, level);
    item.children?.forEach((child) => collect(child, level + 1));
  };
  items.forEach((item) => collect(item, 1));
  const strings = nodes.flatMap((node) => [node.name, ...Object.values(node.attrs ?? {}), node.options?.join('')]);
  const chars = [...texts, ...strings].reduce((sum, text) => sum + (text?.length ?? 0), 0);
  const ends = (text = '') => ({ length: text.length, start: text.slice(0, 20), end: text.slice(-5) });
  const controls = nodes.filter((node) => node.control);
  const brief = ({ name, attrs = {} }) => ({ name: ends(name), value: ends(attrs.value), href: ends(attrs.href) });
  return {
    limits, chars, depth, title: ends(title), text: ends(texts.join('').trim()), controls: controls.length,
    first: brief(controls[0] ?? {}), last: brief(controls.at(-1) ?? {}), ranks: matches.map((match) => match.rank),
  };
}"""


def build(world, html):
    """A page whose body is a JavaScript expression. It is read while still empty, which loads the reader."""
    tab = world.open("<body>")
    tab.read()
    tab.js(f"document.body.innerHTML = {html}; document.body.offsetHeight")  # waits for the layout
    return tab


def measure(tab, **options):
    injection = f"{{target: {{tabId: {tab.id}}}, func: {MEASURE}, args: [{json.dumps(options)}]}}"
    model = tab.world.popup.eval(f"chrome.scripting.executeScript({injection})")[0]["result"]
    assert model["chars"] < MODEL_CHARS * 1.05
    return model


def hit(model, limit):
    """A busy machine may run out of time first, which bounds the model as well."""
    return limit in model["limits"] or bool(TIME_LIMITS & set(model["limits"]))


def test_an_ordinary_page_hits_no_limit(world):
    model = measure(build(world, "'<p>Hello <button>Go</button>'"))
    assert model["limits"] == [] and model["controls"] == 1


def test_past_the_limit_on_elements_a_reading_is_partial_and_says_so(world):
    tab = build(world, "'<p>Start</p>' + '<i></i>'.repeat(210000) + 'End'")
    assert tab.read().startswith("Start\n[bmcp: the page is past the limit")
    model = measure(tab)
    assert hit(model, "200,000 elements") and model["text"]["end"] == "Start"


def test_what_follows_too_deep_a_branch_is_read(world):
    tab = build(world, "'<div id=a></div><p>After'")
    tab.js(
        """let el = a;
        for (let i = 0; i < 10050; i++) (el = el.appendChild(document.createElement('div'))).style.display = 'contents';
        el.append('Deep')"""
    )
    model = measure(tab)
    assert model["limits"] == ["10,000 levels of nesting"] and model["text"]["start"] == "After"


def test_one_huge_text_is_cut_and_leaves_room_for_names(world):
    tab = build(world, "'<button>Go</button><p style=font-family:monospace>' + 'word '.repeat(2200000)")
    model = measure(tab)
    assert "10 million characters" in model["limits"]
    assert model["text"]["length"] > 8_000_000 and model["text"]["end"].endswith("…")
    assert model["first"]["name"]["start"] == "Go"


def test_huge_values_are_cut_and_never_read_as_empty(world):
    tab = build(world, "'<textarea style=content-visibility:hidden></textarea>'.repeat(12)")
    tab.js("for (const field of document.querySelectorAll('textarea')) field.value = 'word '.repeat(200000)")
    model = measure(tab)
    assert model["limits"] == ["10 million characters"]
    assert model["first"]["value"]["length"] == 1_000_000 and model["last"]["value"]["start"] == "…"


def test_a_huge_url_or_title_is_cut(world):
    model = measure(build(world, "`<title>${'t'.repeat(1e5)}</title><a href='/${'?'.repeat(1e6)}'>Go</a>`"))
    assert model["first"]["href"]["length"] == model["title"]["length"] == 10_000
    assert model["first"]["href"]["end"] == "????…"


def test_a_datalist_shared_by_many_fields_is_bounded(world):
    options = "`<option value=${'x'.repeat(500)}>`.repeat(500)"
    model = measure(build(world, f"'<input list=l aria-label=Pick>'.repeat(200) + '<datalist id=l>' + {options}"))
    assert hit(model, "10 million characters") and model["first"]["name"]["start"] == "Pick"


def test_an_image_map_shared_by_many_images_is_bounded(world):
    images = "'<img usemap=#m alt=Map width=9 height=9>'.repeat(1000)"
    model = measure(build(world, f"{images} + '<map name=m>' + '<area href=/a alt=A>'.repeat(1000)"))
    assert hit(model, "200,000 elements") and 0 < model["controls"] < 200_000


def test_a_huge_label_shared_by_many_controls_is_cut(world):
    buttons = "'<button aria-labelledby=l></button>'.repeat(2000)"
    model = measure(build(world, f"`<p id=l>${{'word '.repeat(20000)}}</p>` + {buttons}"))
    assert model["limits"] == ["text in names"] and model["controls"] == 2000
    assert model["first"]["name"]["length"] == NAME_CHARS
    assert model["last"]["name"]["length"] == 200 and model["last"]["name"]["end"].endswith("…")


def test_nested_controls_neither_repeat_a_huge_name_nor_nest_without_end(world):
    tab = build(world, "'<div id=a></div>'")
    tab.js(
        """let el = a;
        for (let i = 0; i < 3000; i++) {
          el = el.appendChild(document.createElement('div'));
          Object.assign(el, {role: 'button', style: 'display: contents'}).append('word '.repeat(50));
        }"""
    )
    model = measure(tab)
    assert model["depth"] <= 102 and hit(model, "text in names")
    assert model["first"]["name"]["length"] <= NAME_CHARS


def test_long_runs_of_one_character_do_not_stall_patterns(world):
    """Each of these would take a pattern that backtracks far longer than a call may last."""
    tab = build(
        world,
        """`<style>#c::before { content: "${'\\\\"'.repeat(40000)}" }</style><h2 id=c></h2>
        <p><button class=${'a'.repeat(1e6)}></button><button class=${'icon-'.repeat(2e5)}></button>
        <p><button><img alt="" src=data:,${'a'.repeat(1e6)}></button>` +
        `<p><a href=/a>${'1'.repeat(19000)}</a>`.repeat(60)""",
    )
    assert measure(tab)["limits"] == []
    tab.js("for (const link of document.links) link.append('2')")
    model = measure(tab)
    assert model["limits"] == [] and model["controls"] == 63


def test_text_that_is_everywhere_gives_few_matches(world):
    tab = build(world, "'<p>' + '<b>a </b>'.repeat(30000)")
    assert measure(tab, text="a")["ranks"] == [0] * 50
    assert measure(tab, text=" ")["ranks"] == []


def test_matches_past_the_cap_leave_no_rank_looking_unique(world):
    tab = build(world, "'<p>Save'.repeat(49) + '<p>SAVE'.repeat(5)")
    assert measure(tab, text="Save")["ranks"] == [0] * 49 + [1] * 2


def test_two_matches_in_a_dialog_stay_ambiguous_past_the_cap(world):
    tab = build(world, "'<p>Save</p>'.repeat(49) + '<dialog id=d><p>Save<p>Save</dialog>'")
    tab.js("d.showModal()")
    assert tab.attempt(click('text "Save"')).code == "ambiguous_target"


def test_a_click_under_thousands_of_layers_names_the_top_one(world):
    layers = "'<div style=position:fixed;inset:0></div>'.repeat(2000)"
    tab = build(world, f"'<button>Go</button>' + {layers} + '<div style=position:fixed;inset:0>Wall</div>'")
    assert 'covered by text "Wall"' in tab.attempt(click('button "Go"')).text
