"""Menus whose submenus open on hover."""

import json

from benchmarks.miniwob.agent import click, step

# What a model would make of each icon's hint.
ICONS = {
    "disk": "Save",
    "seek-start": "Prev",
    "stop": "Stop",
    "play": "Play",
    "seek-end": "Next",
    "zoomin": "Zoom In",
    "zoomout": "Zoom Out",
}


def item(name):
    return f"menuitem {json.dumps(name)}"


def click_menu(agent, page):
    *parents, last = page.match(r"^Select (.*)").split(">")
    agent.act(*(step("hover", item(name)) for name in parents), click(item(last)))


def click_menu_2(agent, page):
    name = ICONS[page.match(r'hint="(.*?)"')] if "item with the" in page.text else page.match(r'item labeled "(.*)"')
    agent.act(click('button "Menu"'))
    if not agent.read().all("menuitem", name):
        agent.act(step("hover", item("Playback")))
    agent.act(click(item(name)))


SOLVERS = [click_menu, click_menu_2]
