"""`fill` on real dropdowns and date fields, each judged by what its library reports."""

import re

import pytest

from tests.harness.world import click, fill, typing

SEVERAL = ["mui-select", "mui-autocomplete", "ant", "react-select", "select2"]
START = {"one": "Basel", "several": ["Geneva"]}


@pytest.fixture
def widget(app):
    return lambda name: app(name, source="widgets")


def dropdowns(tab):
    """Select2 gives its boxes no name, and leaves the native select in the page."""
    lines = [line for line in tab.read().splitlines() if "options=" not in line or line.count("[ref") > 1]
    return re.findall(r"\[(ref_\d+) combobox(?![^\]]*options=)", "\n".join(lines))


@pytest.mark.parametrize("library", [*SEVERAL, "radix"])
def test_a_dropdown_takes_exactly_its_option_or_is_left_as_it_was(widget, library):
    tab = widget(library)
    before = tab.read()
    one = dropdowns(tab)[0]
    refused = tab.attempt(fill(one, "Ber"))
    assert refused.code == "invalid_argument" and '"Basel|Bernau|Berne|Bern|Geneva|Zurich"' in refused.text
    assert tab.js("state()") == START and "option" not in tab.read().replace("options=", ""), before
    for value, chosen in [("Bern", "Bern"), ("Bern", "Bern"), (" zurich", "Zurich")]:
        assert tab.act(fill(dropdowns(tab)[0], value)).splitlines()[0].endswith(": ok")
        assert tab.js("state()") == {**START, "one": chosen}


@pytest.mark.parametrize("library", SEVERAL)
def test_a_dropdown_of_several_ends_with_exactly_the_values(widget, library):
    tab = widget(library)
    assert tab.attempt(fill(dropdowns(tab)[1], ["Bern", "Paris"])).code == "invalid_argument"
    assert tab.js("state()") == START
    for values in (["Bern", "Geneva"], ["Basel", "Bern", "Zurich"], []):
        tab.act(fill(dropdowns(tab)[1], values))
        assert sorted(tab.js("state().several")) == values


def test_a_virtual_list_is_scrolled_or_filtered_to_its_option(widget):
    tab = widget("ant-virtual")
    tab.act(fill('combobox "Plain"', "Town 987"), fill('combobox "Filtered"', "Town 98"))
    assert tab.js("[state().plain, state().filtered]") == ["Town 987", "Town 98"]
    tab.act(fill('combobox "Plain"', "Town 2"))
    assert tab.js("state().plain") == "Town 2"


def test_an_open_list_gives_each_option_one_ref(widget):
    tab = widget("ant")
    tab.act(click('combobox "One"'))
    assert len(re.findall(r'\[ref_\d+ \w+ "Bernau"', tab.read())) == 1


def test_a_date_in_parts_takes_an_iso_value(widget):
    tab = widget("mui-dates")
    assert tab.read().count("spinbutton") == 9
    tab.act(fill('group "Day"', "2028-02-29"), fill('group "Moment"', "2031-12-01T00:05"))
    assert tab.js("[state().day.slice(0, 10), state().moment]") == ["2028-02-29", "2031-12-01T00:05"]
    tab.act(fill('group "Moment"', "2031-01-31T15:30"), fill('spinbutton "Day"', "7") | {"within": 'group "Day"'})
    assert tab.js("[state().day.slice(0, 10), state().moment]") == ["2028-02-07", "2031-01-31T15:30"]
    assert "like 2026-01-31" in tab.attempt(fill('group "Day"', "31/01/2026")).text
    assert tab.attempt(fill('group "Day"', "2027-02-30")).code in ("invalid_argument", "value_rejected")


def test_a_dropdown_that_offers_to_create_the_value_says_how(world):
    tab = world.open(
        """<input role=combobox aria-controls=list aria-expanded=false onblur="this.value = ''"
        oninput="row.textContent = this.value ? `Create &quot;${this.value}&quot;` : ''">
        <ul id=list role=listbox><li id=row role=option></ul>"""
    )
    offer = r'text "Create \"stage\""'
    assert f"To add a new one, type it and click {offer}" in tab.attempt(fill("combobox", "stage")).text
    assert f"2. click option {offer.removeprefix('text ')}: ok" in tab.act(typing("stage", "combobox"), click(offer))
