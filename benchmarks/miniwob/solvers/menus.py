"""Menus whose submenus open on hover."""

import json

from benchmarks.miniwob.agent import click, step
from benchmarks.miniwob.reading import Stuck


def item(name):
    return f"menuitem {json.dumps(name)}"


def click_menu(agent, page):
    *parents, last = page.match(r"^Select (.*)").split(">")
    agent.act(*(step("hover", item(name)) for name in parents), click(item(last)))


def click_menu_2(agent, page):
    if "item with the" in page.text:
        raise Stuck("the item is given only as a picture of its icon, which a reading does not show")
    name = page.match(r'item labeled "(.*)"')
    agent.act(click('button "Menu"'))
    if not agent.read().all("menuitem", name):
        agent.act(step("hover", item("Playback")))
    agent.act(click(item(name)))


SOLVERS = [click_menu, click_menu_2]
