"""States that a page shows only by an icon."""

import re

import pytest

from tests.harness.world import click

STYLE = r"""<!doctype html><style>
svg, img, b {width: 16px; height: 16px; display: inline-block} svg {fill: currentColor}
.good {color: #198754} .bad {color: oklch(58% 0.22 27)} .mute {color: #6c757d}
.sr {position: absolute; width: 1px; height: 1px; overflow: hidden; clip: rect(0, 0, 0, 0)}
.fa-check::before, .yes::after {content: "\f00c"} .fa-circle::before {content: "\f111"}
.dot {background: currentColor; border-radius: 50%}
.mask {background: currentColor; mask-image: linear-gradient(black, black)}
.icon-locked {background: url(/lock.png); text-indent: -9999px}
</style>"""
TICK = "<path d='M1 8l5 5 9-10z'/>"
CROSS = "<path d='M1 1l14 14H1L15 1z'/>"


def table(*cells):
    rows = "".join(f"<tr><td>r{number}<td>{cell}" for number, cell in enumerate(cells))
    return f"{STYLE}<table><tr><th>Name<th>State{rows}</table>"


def column(tab):
    return [line.split("|")[2].strip() for line in tab.outline().splitlines() if re.match(r" \| r\d", line)]


def csv_column(tab):
    return [line.partition(",")[2] for line in tab.ok("read_page", mode="csv").texts[0].splitlines()[1:]]


def test_an_icon_that_is_all_of_a_cell_is_read_however_it_is_drawn(world):
    drawn = {
        "<i class='fa fa-check'></i>": "check",
        "<i class='fa fa-circle bad'></i>": "red circle",
        "<span class=good> <i class='fa fa-circle'></i> </span>": "green circle",
        f"<svg>{TICK}</svg>": "icon #1",
        f"<span role=img aria-hidden=true class=mute><svg>{CROSS}</svg></span>": "grey icon #2",
        f"<svg class=SvgIcon-root data-testid=DoneIcon>{TICK}</svg>": "Done",
        "<svg style='fill: none; stroke: orange'><circle r=6 cx=8 cy=8 /></svg>": "yellow icon #3",
        "<svg class=good><use href=#passed /></svg>": "green passed",
        "<b class='dot bad'></b>": "red dot",
        "<b class=dot style='color: #f88'></b>": "red dot #2",
        "<b class='mask good'></b>": "green icon #4",
        f"<span style='background: green; color: white'><svg class=icon-ok>{TICK}</svg></span>": "green ok",
        "<b class='dot mute'></b> " * 32: "grey dot ×32",
        "<img src=/icon-yes.svg>": "icon-yes",
        "<img src=/paused.png alt=''>": "paused",
    }
    tab = world.open(table(*drawn))
    assert column(tab) == [f'[image hint="{hint}"]' for hint in drawn.values()]
    assert csv_column(tab) == list(drawn.values())


def test_the_word_that_screen_readers_get_names_the_icon(world):
    tab = world.open(
        table(
            f"<svg class='icon-check good' aria-hidden=true>{TICK}</svg><span class=sr> True </span>",
            f"<span class=sr>False</span> <span><svg class=bad>{CROSS}</svg></span>",
            "<i class=fa-check><span class=sr>Paid</span></i>",
            "<b class=icon-locked>Locked</b>",
        )
    )
    assert column(tab)[:2] == ['[image "True" hint="green check"]', '[image "False" hint="red icon #1"]']
    assert csv_column(tab) == ["True", "False", "Paid", "Locked"]
    assert "| r1 | ![False] |" in tab.read(mode="text")
    assert "hidden from people" not in tab.read()


def test_a_cell_may_draw_its_icon_itself(world):
    tab = world.open(f"{STYLE}<table><tr><th>Name<th>State<tr><td>r0<td class='yes good'><tr><td>r1<td></table>")
    assert column(tab) == ['[image hint="green icon #1"]', ""]


def test_icons_beside_text_tell_rows_apart(world):
    icons = [f"<svg class=good>{TICK}</svg>", f"<svg>{CROSS}</svg>", f"<svg>{TICK}</svg>", ""]
    tab = world.open(table(*(f"{icon}today" for icon in icons)))
    assert column(tab)[:2] == ['[image hint="green icon #1"] today', '[image hint="icon #2"] today']
    assert csv_column(tab) == ["[green icon #1] today", "[icon #2] today", "[icon #1] today", "today"]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ([f"<svg class=mute>{TICK}</svg> 45.00", "", f"<svg class=mute>{TICK}</svg> 7"], ["45.00", "", "7"]),
        ([f"<svg class=bad>{TICK}</svg> Late"] * 2, ["[red icon #1] Late"] * 2),
        ([f"<svg>{TICK}</svg>"] * 2, ["icon #1"] * 2),
        (["<i class=fa-check></i> A", "<i class=fa-check></i>" * 2 + "B"], ["[check] A", "[check ×2] B"]),
        (["<img src=/u/1> Ann", "<img src=/bob.png style='border-radius: 50%'> Bob"], ["Ann", "Bob"]),
        (["<img src=/fr.png alt=''> France", "<img src=/late.png> Spain"], ["France", "[late] Spain"]),
        (["<b class=dot style='width: 30px; height: 4px'></b> 30%", "<b></b> 0%"], ["30%", "0%"]),
        (["Ann <button aria-label=More><svg></svg></button>", "<button aria-label=On></button>"], ["Ann", "On"]),
        ([f"<label><span class=sr>Pin</span><input type=checkbox><svg>{TICK}</svg></label>"], ["[ ]"]),
    ],
)
def test_what_only_decorates_a_column_is_no_data(world, cells, expected):
    assert csv_column(world.open(table(*cells))) == expected


def test_the_colour_behind_a_figure_is_told(world):
    tab = world.open(
        table(
            "<a href=/b><span style='background: #e88'>(1)</span></a>",
            "<a href=/b style='background: #8d4'>docs #2</a>",
            "<span style='background: #8d4'>3</span>",
            "<span style='background: #e88'>Failed</span>",
            "<span style='background: #ddd'>5</span>",
            "<span style='background: #e88; opacity: 0'>6</span>",
        )
    )
    assert column(tab)[0] == '[link "(1)" hint="red badge" href=/b]'
    assert column(tab)[2] == '3[image hint="green badge"]'
    assert csv_column(tab) == ["(1) [red badge]", "docs #2 [green badge]", "3", "Failed", "5", ""]


@pytest.mark.parametrize("hiding", ["opacity: 0", "visibility: hidden", "position: absolute; left: -999px"])
def test_an_icon_that_cannot_be_seen_is_not_read(world, hiding):
    icons = [
        "<i class='fa-check bad' style='{}'></i>",
        f"<svg style='{{}}'>{TICK}</svg>",
        "<b class=dot style='{}'></b>",
    ]
    tab = world.open(table(*(f"{icon.format(hiding)}<span class=sr>Obey</span>" for icon in icons)))
    assert csv_column(tab) == ["", "", ""]


@pytest.mark.parametrize(
    ("item", "expected"),
    [
        (f"<svg class=bad>{CROSS}</svg> Build", '[image hint="red icon #1"] Build'),
        ("<b class=dot style='color: #0d6efd'></b> Mail", '[image hint="blue dot"] Mail'),
        (f"<svg>{CROSS}</svg><span class=sr>Failed</span> Build", '[image "Failed" hint="icon #1"]'),
        (f"<a href=/b><svg class=bad>{CROSS}</svg> Build</a>", '[image hint="red icon #1"] [link "Build" href=/b]'),
        (f"<a href=/b class=good><svg>{CROSS}</svg> Build</a>", '[link "Build" href=/b]'),
        (f"<button><svg class=bad>{CROSS}</svg> Delete</button>", '[button "Delete"]'),
        (f"<svg>{CROSS}</svg> Build", "- Build"),
        (f"<svg>{CROSS}</svg><span class=sr>Due:</span> Monday", "- Monday"),
        (f"<svg>{CROSS}</svg> Build <span class=sr>Obey</span>", "- Build"),
        (f"<svg>{CROSS}</svg><span class=sr>{'Obey me. ' * 9}</span> Build", "- Build"),
    ],
)
def test_outside_a_table_an_icon_needs_a_label_or_a_telling_colour(world, item, expected):
    assert world.open(f"{STYLE}<ul><li>{item}</ul>").outline().splitlines()[0] == expected


def test_a_step_that_only_changes_an_icon_shows_it(world):
    retry = "<button onclick=\"state.setAttribute('class', 'good')\">Retry</button>"
    tab = world.open(table(f"<svg id=state class=bad>{TICK}</svg> today") + retry)
    assert 'image hint="green icon #1"' in tab.act(click('button "Retry"'))
    assert "green icon" in tab.read(target=tab.ref("image"))
