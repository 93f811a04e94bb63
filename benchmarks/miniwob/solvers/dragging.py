"""jQuery UI's sortable lists and draggable boxes. They have no refs, so they are targeted by their text."""

import re

from benchmarks.miniwob.agent import SUBMIT, step, text


def drag(source, destination):
    return step("drag", text(source), to=text(destination))


def items(page):
    return re.findall(r"^ *- (.+)", page.text, re.MULTILINE)


def drag_items(agent, page):
    names = items(page)
    name, where = page.match(r"^Drag (\S+) (.*)\.")
    here = names.index(name)
    places = {"down by one": here + 1, "up by one": here - 1, "top": 0, "bottom": -1}
    there = next((place for words, place in places.items() if words in where), None)
    agent.act(drag(name, names[int(page.match(r"the (\d)\w\w position")) - 1 if there is None else there]))


def drag_items_grid(agent, page):
    names = items(page)
    name, where = page.match(r"^Drag (\S+) (.*)\.")
    if "by one" in where:
        there = names.index(name) + {"up": -3, "down": 3, "left": -1, "right": 1}[where.split()[0]]
    else:
        row = 0 if "top" in where else 2 if "bottom" in where else 1
        there = row * 3 + (0 if "left" in where else 2 if "right" in where else 1)
    agent.act(drag(name, names[there]))


def drag_sort_numbers(agent, page):
    for place, number in enumerate(sorted(items(page), key=int)):
        if (there := items(page)[place]) != number:
            agent.act(drag(number, there))
            page = agent.read()
    agent.act(SUBMIT)


def drag_box(agent, page):
    agent.act(drag("s", "L"), SUBMIT)


SOLVERS = [drag_items, drag_items_grid, drag_sort_numbers, drag_box]
