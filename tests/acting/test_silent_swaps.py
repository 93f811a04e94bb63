"""A record that takes another's place just before an input is told, whatever means the page draws it by."""

import re

import pytest

from tests.acting.test_changes_during_steps import CLEARING, MANY_ELEMENTS, MISSED, TWO_RECORDS
from tests.acting.test_unseen_changes import DELETE, told
from tests.harness.world import click

UNDATED = MISSED.replace("just before", "around")
SHEET = "document.styleSheets[0].cssRules[0]"
FADING_ROOT = 'who.attachShadow({ mode: `closed` }).innerHTML = `<b style="opacity: 0"><slot></slot></b>Bob`'
FADE = "(el, opacity) => el.animate({ opacity: [opacity, opacity] }, { fill: `forwards` })"


def adding(rule):
    """A script that adds a rule, and makes bold text transparent."""
    return f"document.styleSheets[0].insertRule(`{rule}`); document.styleSheets[0].insertRule(`b {{ opacity: 0 }}`)"


# Each swaps Ann for Bob with no event, and no mutation that changes a word.
SILENT_SWAPS = {
    "field": ("<input aria-label=Name id=who value=Ann>", "who.value = `Bob`"),
    "rule": (f"<style>.bob {{ display: none }}</style>{TWO_RECORDS}", f"{SHEET}.selectorText = `.ann`"),
    "opacity": (f"<style>.bob {{ opacity: 0 }}</style>{TWO_RECORDS}", f"{SHEET}.selectorText = `.ann`"),
    "colour": (f"<style>.bob {{ color: white }}</style>{TWO_RECORDS}", f"{SHEET}.selectorText = `.ann`"),
    "hidden field": (
        "<style>.bob { display: none }</style><input class=ann value=Ann><input class=bob value=Bob>",
        f"{SHEET}.selectorText = `.ann`",
    ),
    "picture": (
        "<style>.bob { opacity: 0 }</style><img class=ann alt=Ann width=99 height=99><img class=bob alt=Bob width=99 height=99>",
        f"{SHEET}.selectorText = `.ann`",
    ),
    "field off screen": (
        "<style>.bob { position: absolute; left: -999px }</style><input class=ann value=Ann><input class=bob value=Bob>",
        f"{SHEET}.selectorText = `.ann`",
    ),
    "in a link": (
        "<style>.bob { opacity: 0 }</style><a href=/c>Customer <b class=ann>Ann</b><b class=bob>Bob</b></a>",
        f"{SHEET}.selectorText = `.ann`",
    ),
    "in a shadow root": (
        "<style>.bob { opacity: 0 }</style><b class=ann>Ann</b><span class=bob><template shadowrootmode=open>Bob</template></span>",
        f"{SHEET}.selectorText = `.ann`",
    ),
    "speck": (
        f"<style>.bob {{ display: block; width: 1px; overflow: hidden }}</style>{TWO_RECORDS}",
        f"{SHEET}.selectorText = `.ann`",
    ),
    "generated": ("<style>#who::before { content: 'Ann' }</style><p id=who>", f'{SHEET}.style.content = `"Bob"`'),
    "animation": (
        f"<style>.bob {{ opacity: 0 }}</style>{TWO_RECORDS}",
        f"[...who.children].forEach({FADE})",
    ),
    "shadow root": ("<p id=who>Ann", "who.attachShadow({ mode: `closed` }).innerHTML = `Bob`"),
    "slotted and faded": ("<p id=who>Ann", FADING_ROOT),
    "inside a component": (
        "<p id=who><template shadowrootmode=open><style>.bob { display: none }</style><b class=ann>Ann</b><b class=bob>Bob</b></template>",
        "who.shadowRoot.styleSheets[0].cssRules[0].selectorText = `.ann`",
    ),
    "hidden component": (
        "<style>.bob { display: none }</style><b id=ann>Ann</b><span class=bob><template shadowrootmode=closed>Bob</template></span>",
        f"{SHEET}.selectorText = `#none`; ({FADE})(ann, 0)",
    ),
    "newly generated": ("<style></style><p id=who><b>Ann</b>", adding('#who::after { content: "Bob" }')),
    "by a nested rule": ("<style></style><p id=who><b>Ann</b>", adding('#who { &::after { content: "Bob" } }')),
    "by a variable": (
        "<style>p { color: black } p > ::after { content: var(--who) }</style><p><b>Ann</b><i></i>",
        adding('i { --who: "Bob" }'),
    ),
    "faded in generated": (
        "<style>#who::after { opacity: 0 } #who::after { content: 'Bob' }</style><p id=who><b>Ann</b>",
        f"{SHEET}.selectorText = `b`",
    ),
    "animated content": (
        "<style>#who::after { content: '' }</style><p id=who><b id=ann>Ann</b>",
        f'who.animate({{ content: [`"Bob"`, `"Bob"`] }}, {{ fill: `forwards`, pseudoElement: `::after` }}); ({FADE})(ann, 0)',
    ),
    "counter": (
        "<style>p { counter-reset: n 1 } i::after { content: 'Bob ' counter(n) }</style><p><i></i>",
        f"{SHEET}.style.counterReset = `n 2`",
    ),
    "picture in a button": (
        "<style>.bob { opacity: 0; pointer-events: none }</style><b class=ann>Ann</b><button class=bob><img alt=Bob width=40 height=40></button>",
        f"{SHEET}.selectorText = `.ann`",
    ),
    "rewritten as it was": (
        f"<style>.bob {{ opacity: 0 }}</style>{TWO_RECORDS}",
        f"who.lastChild.textContent = `Bob`; {SHEET}.selectorText = `.ann`",
    ),
    "moved mark": (
        f"<style>.ann::before {{ content: '+' }}</style>{TWO_RECORDS}",
        f"{SHEET}.selectorText = `.bob::before`",
    ),
    "strike": (
        f"<style>.bob {{ text-decoration: line-through }}</style>{TWO_RECORDS}",
        f"{SHEET}.selectorText = `.ann`",
    ),
    "placed rows": (
        "<style>#bob { margin-top: 20px } .row { position: absolute }</style><div style='height: 60px'>"
        "<p class=row id=ann style='top: 0'>Ann</p><p class=row id=bob style='top: 0'>Bob</p></div>",
        f"{SHEET}.selectorText = `#ann`",
    ),
    "chosen by class": (
        "<p id=ann class=is-active onclick=''>Ann<p id=bob onclick=''>Bob",
        "ann.className = ``; bob.className = `is-active`",
    ),
    "styled radio": (
        "<style>input { display: none }</style><label><input type=radio name=who checked>Ann</label>"
        "<label><input type=radio name=who id=bob>Bob</label>",
        "bob.checked = true",
    ),
    "canvas": (
        "<style>.bob { opacity: 0 }</style><b class=ann>Ann</b><canvas class=bob>Bob</canvas>",
        f"{SHEET}.selectorText = `.ann`",
    ),
    "slotted": ("<p id=who>Ann", "who.attachShadow({ mode: `closed` }).innerHTML = `<slot hidden></slot>Bob`"),
}
silent_swaps = pytest.mark.parametrize(("page", "change"), SILENT_SWAPS.values(), ids=SILENT_SWAPS)


@silent_swaps
def test_a_silent_swap_in_the_last_moment_is_told_however_large_the_page(world, act_across, page, change):
    tab = world.open(f"{page}</p>{MANY_ELEMENTS}<button {CLEARING}>Delete</button>")
    reply = act_across(tab, [click(DELETE)], change, "steps.start", "before")
    assert UNDATED in reply if change == FADING_ROOT else "Bob" in told(reply)


@silent_swaps
def test_a_silent_swap_by_the_press_of_a_click_is_told(world, page, change):
    tab = world.open(f"{page}<p><button onmousedown='{change}' {CLEARING}>Delete</button>")
    assert re.search("in the middle of step 1, the page had changed to show .*Bob", tab.act(click(DELETE)))


@silent_swaps
@pytest.mark.parametrize("host", ["app.test", "other.test"])
def test_a_silent_swap_in_another_frame_is_told(world, act_across, page, change, host):
    frame = world.site.page(f"{page}<script>onmessage = () => document.body.textContent = 'Gone'</script>", host=host)
    tab = world.open(f"<iframe src='{frame}'></iframe><button onclick='frames[0].postMessage(1, `*`)'>Delete</button>")
    swap = f"() => {{ if (window !== top) {{ {change} }} }}"
    assert MISSED in act_across(tab, [click(DELETE)], lambda: tab.in_every_frame(swap), "watch.start", "before")


@pytest.mark.parametrize("filler", ["", MANY_ELEMENTS], ids=["small", "large"])
@pytest.mark.parametrize("host", ["app.test", "other.test"])
@pytest.mark.parametrize("state", [".next", "body:focus-within p"])
def test_text_that_a_class_or_the_focus_generates_is_told_even_from_a_sheet_that_cannot_be_read(
    world, filler, host, state
):
    rules = f"{state} b {{ opacity: 0 }} {state}::after {{ content: 'Bob' }}"
    sheet = world.site.file(rules, host=host, headers={"Content-Type": "text/css"})
    button = f"<button onmousedown='who.className = `next`' {CLEARING}>Delete</button>"
    tab = world.open(f"<link rel=stylesheet href='{sheet}'><p id=who><b>Ann</b></p>{filler}{button}")
    assert 'in the middle of step 1, the page had changed to show "Bob"' in tab.act(click(DELETE))


@pytest.mark.parametrize("effect", ["document.body.textContent = `Gone`", "location.search = `gone`"])
def test_a_shadow_root_that_a_press_attaches_on_a_large_page_is_told_afterwards(world, effect):
    tab = world.open(
        f"<p id=who>Ann</p>{MANY_ELEMENTS}<button onmousedown='{FADING_ROOT}' onclick='{effect}'>Delete</button>"
    )
    assert UNDATED in tab.act(click(DELETE))


@pytest.mark.parametrize("style", ["display: none", "opacity: 0"])
def test_a_frame_that_a_press_brings_into_view_is_told(world, style):
    tab = world.open(f"""<iframe id=pane style='{style}' srcdoc=Bob></iframe>
        <button onmousedown='pane.style = ``' {CLEARING}>Delete</button>""")
    assert MISSED.replace("just before", "in the middle of") in tab.act(click(DELETE))


@pytest.mark.parametrize("is_by_earlier_step", [True, False])
def test_a_record_that_was_put_out_of_sight_since_the_reading_is_told_when_it_shows(world, is_by_earlier_step):
    load = "who.innerHTML += `<b class=bob>Bob</b>`"
    tab = world.open(f"""<style>.bob {{ opacity: 0 }}</style><p id=who><b class=ann>Ann</b>
        <p><button onclick='{load if is_by_earlier_step else ""}'>Load</button>
        <p><button onmouseover='{"" if is_by_earlier_step else load}' onmousedown='{SHEET}.selectorText = `.ann`'
            {CLEARING}>Delete</button>""")
    reply = tab.act(click(tab.ref('button "Load"')), click(tab.ref(DELETE)))
    assert 'in the middle of step 2, the page had changed to show "Bob"' in reply


@pytest.mark.parametrize(
    ("record", "change"),
    [
        ("<input id=who placeholder=Ann>", "who.placeholder = `Bob`"),
        ("<a href=/c id=who title=Ann><img alt='' width=20 height=20></a>", "who.title = `Bob`"),
        ("<select><option id=who label=Ann></select>", "who.label = `Bob`"),
    ],
)
def test_an_attribute_that_names_a_record_is_told(world, record, change):
    tab = world.open(f"{record}<p><button onmousedown='{change}' {CLEARING}>Delete</button>")
    assert re.search("in the middle of step 1, the page had changed to show .*Bob", tab.act(click(DELETE)))


@pytest.mark.parametrize(
    ("load", "swap"),
    [
        ("who.textContent = `Ann`", "who.textContent = `Bob`"),
        ("who.innerHTML = `<b>Ann</b>`", adding('#who::after { content: "Bob" }')),
        (
            "card.hidden = false; card.shadowRoot.innerHTML = `<input value=Ann>`",
            "card.shadowRoot.firstChild.value = `Bob`",
        ),
        (
            "who.setHTMLUnsafe(`<span><template shadowrootmode=open><img alt=Ann width=99 height=99></template>`)",
            "who.firstChild.shadowRoot.firstChild.alt = `Bob`",
        ),
    ],
)
def test_a_swap_of_the_record_that_an_earlier_step_loaded_is_told(world, load, swap):
    tab = world.open(f"""<style></style><p id=who></p><p id=card hidden><template shadowrootmode=open></template></p>
        <button onclick='{load}'>Load</button><button onmousedown='{swap}' {CLEARING}>Delete</button>""")
    reply = tab.act(click(tab.ref('button "Load"')), click(tab.ref(DELETE)))
    assert re.search("in the middle of step 2, the page had changed to show .*Bob", reply)


@pytest.mark.parametrize(
    "change",
    [
        "document.body.append(Object.assign(new Image(1, 1), { alt: `` }))",
        "pad.replaceChildren(document.createElement(`canvas`))",
        "bar.ariaValueNow = 2",
        "level.style.height = `20px`",
    ],
)
def test_a_change_with_no_words_in_another_frame_gets_no_notice(world, act_across, change):
    frame = world.site.page("""<p>Player<p id=pad><canvas></canvas><p id=bar role=progressbar aria-valuenow=1>
        <p><i id=level title=Level style='display: block; height: 0'></i>""")
    tab = world.open(f"<iframe src='{frame}'></iframe><button {CLEARING}>Delete</button>")
    script = f"() => {{ if (window !== top) {change} }}"
    reply = act_across(tab, [click(DELETE)], lambda: tab.in_every_frame(script), "steps.start", "before")
    assert "too late" not in reply


def test_text_that_earlier_steps_showed_and_hid_again_is_no_loss_to_a_later_one(world):
    tab = world.open("""<p id=help hidden>Advice</p><p id=tip></p><button onclick='help.hidden = !help.hidden'>Help</button>
        <button onmousedown='tip.textContent = `Tooltip`' onclick='tip.textContent = ``'>Delete</button>""")
    toggle = click(tab.ref('button "Help"'))
    assert "had changed" not in tab.act(toggle, toggle, click(tab.ref(DELETE)))


def test_an_open_shadow_root_that_a_click_attaches_on_a_large_page_is_its_own_doing(world):
    save = "who.attachShadow({ mode: `open` }).innerHTML = `Saved`"
    reply = world.open(f"<p id=who></p>{MANY_ELEMENTS}<button onclick='{save}'>Delete</button>").act(click(DELETE))
    assert "+ Saved" in reply
    assert "too late" not in reply
