"""A reading leaves styling out, so a step tells how the words that are selected in an editor are styled."""

import pytest

from tests.harness.world import click, fill, press

pytestmark = pytest.mark.usefixtures("shown_or_hidden")


def select(target):
    return {"action": "select_text", "target": target}


def outcomes(reply):
    return [line.split(": ", 1)[1] for line in reply.splitlines() if line[0].isdigit()]


@pytest.mark.parametrize("editor", ["lexical", "quill"])
def test_a_shortcut_tells_the_style_that_it_gives_and_takes(app, editor):
    tab = app(editor)
    tab.act(fill("textbox", "Snow is coming"))
    reply = tab.act(select('text "Snow"'), press("Mod+b"), select("textbox"), select('text "Snow"'), press("Mod+b"))
    assert outcomes(reply) == [
        'ok, selected "Snow"',
        "ok, the selection is now bold",
        "ok, the selection is partly bold",
        'ok, selected "Snow"; the selection is bold',
        "ok, the selection is now plain",
    ]


def test_a_toolbar_button_tells_the_style_only_if_it_changes_it(world):
    tab = world.open(
        """<button onclick="document.execCommand('italic')">Italic</button><button>Broken</button>
        <p contenteditable><u><span>Snow</span></u> is coming</p>"""
    )
    reply = tab.act(select('text "Snow"'), click('button "Broken"'), click('button "Italic"'))
    assert outcomes(reply)[1:] == ["ok", "ok, the selection is now italic and underlined"]


def test_an_editor_in_a_shadow_root_tells_its_style(world):
    tab = world.open("<div><template shadowrootmode=open><p contenteditable><s>Snow</s> is coming</p></template></div>")
    assert outcomes(tab.act(select('text "Snow"'))) == ['ok, selected "Snow"; the selection is struck out']


def test_nothing_is_said_of_words_outside_an_editor(world):
    tab = world.open("<p><b>Snow</b> is coming</p>")
    assert outcomes(tab.act(select('text "Snow"'))) == ['ok, selected "Snow"']
