"""Input reaches the libraries' own state, in the active tab and in a background one."""

import pytest

from tests.harness.world import click, fill, press

EDITORS = ["prosemirror", "lexical", "quill", "codemirror"]
TEXT = "def f(x):\n    if x < 1 & y:\n        return [x]\n\nend  'quoted'"


def test_react_has_each_value_before_the_next_step(app):
    tab = app("react")
    tab.act(
        *(fill('textbox "Name"', "Ada"), fill("combobox", "L"), fill("checkbox", True)),
        *(fill('textbox "Day"', "2026-02-03"), fill('textbox "Late"', "slow"), click('button "Send"')),
    )
    expected = {"name": "Ada", "size": "L", "gift": True, "day": "2026-02-03", "sent": "slow"}
    assert expected.items() <= tab.js("state()").items()


def test_a_rejected_value_is_an_error_and_a_reformatted_one_is_not(app):
    tab = app("react")
    rejected = tab.attempt(fill('textbox "Digits"', "abc"), click('button "Send"'))
    assert rejected.code == "value_rejected" and 'the field holds "1"' in rejected.text
    assert "sent" not in tab.js("state()")
    secret = tab.attempt(fill('textbox "Word"', "864209"), fill('textbox "Word"', "abc"))
    assert "holds a hidden value" in secret.text and "864209" not in secret.text
    assert 'it now holds "(555) 1234"' in tab.act(fill('textbox "Phone"', "5551234"))


def test_a_date_that_is_spelled_anew_is_kept_and_another_date_is_not(world):
    shown = {"A": "14.03.2026", "B": "3/14/2026", "C": "Sat, March 14th, 2026", "D": "15.03.2026", "E": "14 May 2026"}
    tab = world.open(
        "".join(f"<input aria-label={name} onchange=\"value = '{text}'\">" for name, text in shown.items())
    )
    replies = {name: tab.attempt(fill(f'textbox "{name}"', "2026-03-14")).text for name in shown}
    assert [name for name, reply in replies.items() if "did not keep" in reply] == ["D", "E"]
    assert 'it now holds "14.03.2026"' in replies["A"]


def test_a_date_that_could_be_another_is_not_taken_for_kept(world):
    tab = world.open("<input aria-label=Day onchange=\"value = '05/03/2026'\">")
    reply = tab.attempt(fill("textbox", "2026-03-05"))
    assert reply.code == "value_rejected" and "only if the page puts the day first" in reply.text


def test_vue_has_each_value(app):
    tab = app("vue")
    tab.act(fill('textbox "Name"', ""), fill('textbox "Lazy"', "z"), fill("combobox", "L"), fill("checkbox", True))
    assert tab.js("state()") == {"name": "", "lazy": "z", "size": "L", "gift": True}


@pytest.mark.parametrize("editor", EDITORS)
def test_an_editor_has_the_text_once_and_unchanged(app, editor):
    tab = app(editor)
    for text in ("first", TEXT, "a\n  b", ""):
        tab.act(fill("textbox", text))
        assert tab.js("state()") == text


@pytest.mark.parametrize("editor", EDITORS)
def test_an_editor_takes_keys(app, editor):
    tab = app(editor)
    typing = {"action": "type", "target": "textbox", "value": "Bc d"}
    tab.act(fill("textbox", "a"), typing, press("Backspace"), press("Enter"), {"action": "type", "value": "e"})
    assert tab.js("state()") == "aBc \ne"


@pytest.mark.parametrize("query", ["", "?pointer"])
def test_a_sortable_list_is_reordered(app, query):
    tab = app("sortable", query)
    reply = tab.act({"action": "drag", "target": 'text "Apple"', "to": 'text "Corn"'})
    assert tab.js("state()") == ["b", "c", "a"]
    assert '+ Apple [bmcp: moved, now after "Corn"]' in reply
