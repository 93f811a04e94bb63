"""Buttons, links, boxes, and links that must first be uncovered."""

from benchmarks.miniwob.agent import SUBMIT, click, step, text
from benchmarks.miniwob.reading import Stuck


def click_button(agent, page):
    agent.act(click(page.first("button", page.match(r'the "(.*)" button'))))


def click_link(agent, page):
    agent.act(click(page.first("clickable", page.match(r'the link "(.*)"'))))


def click_checkboxes(agent, page):
    wanted = page.match(r"Select (.*) and click").split(", ")
    agent.act(*(step("fill", box, checked=box.name in wanted) for box in page.all("checkbox")), SUBMIT)


def click_option(agent, page):
    agent.act(click(page.first("radio", page.match(r"Select (.*) and click"))), SUBMIT)


def click_dialog(agent, page):
    agent.act(click(page.first("button", "Close")))


def search_panels(agent, page, openers):
    name = page.match(r'the link "(.*)"')
    for opener in openers:
        agent.act(click(opener))
        if links := agent.read().all("clickable", name):
            return agent.act(click(links[0]))
    raise Stuck(f"no panel shows {name!r}")


def click_tab_2(agent, page):
    search_panels(agent, page, page.all("link"))


def click_collapsible_2(agent, page):
    search_panels(agent, page, page.all("tab"))


def navigate_tree(agent, page):
    name = page.match(r'named "(.*)"')
    opened = 0
    # Clicking another folder's name loses the episode; the small box beside it opens it.
    while name not in page.text.split(f'"{name}".', 1)[-1]:
        boxes = [box for box in page.all("clickable") if "hint" in box.attributes]
        agent.act(click(boxes[opened]))
        opened += 1
        page = agent.read()
    agent.act(click(text(name)))


SOLVERS = [
    click_button,
    click_link,
    click_checkboxes,
    click_option,
    click_dialog,
    click_tab_2,
    click_collapsible_2,
    navigate_tree,
]
