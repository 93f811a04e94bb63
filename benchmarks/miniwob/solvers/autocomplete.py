"""Fields that offer suggestions while they are typed in."""

import re

from benchmarks.miniwob.agent import SUBMIT, click, step
from benchmarks.miniwob.reading import Stuck
from benchmarks.miniwob.solvers.dates import pick_date


def pick_suggestion(agent, field, typed, fits):
    # The report of what changed must show the suggestions, although they come 300 ms after the last key.
    report = agent.act(step("type", field, value=typed))
    if not (fitting := [each for each in report.all("clickable") if fits(each.name)]):
        raise Stuck(f"no fitting suggestion was reported after typing {typed!r}")
    agent.act(click(fitting[0]))


def use_autocomplete(agent, page):
    start, end = page.match(r'starts with "(.*?)"(?: and ends with "(.*?)")?')
    pick_suggestion(agent, page.first("textbox"), start, lambda name: name.startswith(start) and name.endswith(end))
    agent.act(SUBMIT)


def book_flight(agent, page):
    goal, origin, destination, date = page.match(r"Book the (\w+) one-way flight from: (.*) to: (.*) on ([\d/]+)")
    for field, place in (("From:", origin), ("To:", destination)):
        # A place is a city, which starts a suggestion, or an airport's code, which ends it.
        mark = f"({place})" if re.fullmatch("[A-Z]{3}", place) else place
        pick_suggestion(agent, page.first("textbox", field), place, lambda name, mark=mark: mark in name)
    pick_date(agent, page.all("textbox")[2], date)
    agent.act(click('button "Search"'))
    flights = re.findall(r'(\d+)h (\d+)m\s+\[(ref_\d+) button "Book flight for \$(\d+)', agent.read().text)
    costs = {
        ref: int(price) if goal == "cheapest" else int(hours) * 60 + int(minutes)
        for hours, minutes, ref, price in flights
    }
    agent.act(click(min(costs, key=costs.get)))


SOLVERS = [use_autocomplete, book_flight]
