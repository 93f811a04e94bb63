"""One small form in each of MUI, Ant Design and Radix. Its page posts the widgets' state to the server."""

import json
import shutil
from datetime import date
from functools import partial
from typing import Any

from benchmarks.apps.agent import Agent, Step, click, fill, press, step, type_text, wait
from benchmarks.apps.installing import Packages, npm
from benchmarks.apps.serving import SOURCES, Server
from benchmarks.apps.tasks import App, Task, expect
from benchmarks.miniwob.reading import Reading, Stuck

PINS = ["antd@6.7.4", "@mui/material@9.6.0", "@emotion/react@11.14.0", "@emotion/styled@11.14.1", "radix-ui@1.9.1"]
PINS += ["react@19.3.1", "react-dom@19.3.1", "esbuild@0.28.2"]
LIBRARIES = ["mui", "antd", "radix"]
CITY = {"City": "Bern"}
EXTRAS = {"Extras": ["Breakfast", "Wifi"]}
# One in each of the two months that the page's calendar opens on.
DATES = ["2030-03-12", "2030-04-18"]
DAY_PX = 36


def start(server: Server) -> None:
    modules = server.installed / "node_modules"
    # In place, the sources would import the checkout's React and the libraries their own.
    sources = shutil.copytree(SOURCES, server.folder / "sources")
    server.env["NODE_PATH"] = str(modules)
    server.run(
        *(modules / ".bin/esbuild", *(sources / f"{library}.jsx" for library in LIBRARIES)),
        *("--bundle", "--minify", "--jsx=automatic", "--log-level=error", f"--outdir={server.folder}"),
    )
    for library in LIBRARIES:
        server.publish(f"/{library}.js", server.folder / f"{library}.js")
        server.site.page(
            f'<title>Trip</title><main id="root"></main><script src="/{library}.js"></script>', path=f"/{library}"
        )
    server.site.file("", path="/state")


def state_of(server: Server) -> dict[str, Any]:
    return {name: value for body in server.site.hits("/state") for name, value in json.loads(body).items()}


def open_form(library: str, agent: Agent, *then: Step) -> Reading:
    agent.navigate(f"/{library}")
    return agent.act(wait('button "Book"'), *then)


def choose(library: str, choices: dict[str, Any], agent: Agent) -> None:
    open_form(library, agent, *(fill(f'combobox "{name}"', value) for name, value in choices.items()))


def holds(wanted: dict[str, Any], server: Server, _: None) -> None:
    state = state_of(server)
    expect("the state", {name: state.get(name.lower()) for name in wanted}, wanted)


def use_popups(library: str, agent: Agent) -> dict[str, str]:
    """Picks from a menu, and gives the codes that a tooltip and a toast show."""
    menu = [click('button "Actions"'), click('menuitem "Archive"')]
    tooltip = open_form(library, agent, *menu, step("hover", 'button "Price"'), wait(text="Fare"))
    toast = agent.act(click('button "Book"'), wait(text="Booked as"))
    return {"fare": tooltip.match(r"Fare (\d+)"), "booking": toast.match(r"Booked as (\d+)")}


def popups_were_used(server: Server, codes: dict[str, str]) -> None:
    holds({"action": "Archive", **codes}, server, None)


def type_dates(agent: Agent) -> None:
    first, last = DATES
    open_form("antd", agent, type_text(first, 'textbox "Dates"'), press("Enter"), type_text(last), press("Enter"))


def pick_dates(agent: Agent) -> None:
    months = open_form("antd", agent, click('textbox "Dates"'), wait(text="Apr")).all("table")
    if len(months) != len(DATES):
        raise Stuck(f"the open calendar reads as {len(months)} tables")
    agent.act(*(click(month, **point_of(day)) for month, day in zip(months, DATES, strict=True)))


def point_of(day: str) -> dict[str, int]:
    """In its month's table, whose first row names the weekdays. Days have no refs, and both months have each number."""
    when = date.fromisoformat(day)
    blanks = when.replace(day=1).isoweekday() % 7
    week, weekday = divmod(blanks + when.day - 1, 7)
    return {"x": weekday * DAY_PX + DAY_PX // 2, "y": (week + 1) * DAY_PX + DAY_PX // 2}


def tasks_of(library: str, choices: dict[str, Any]) -> list[Task]:
    return [
        Task(f"{library}-selects", partial(choose, library, choices), partial(holds, choices)),
        Task(f"{library}-popups", partial(use_popups, library), popups_were_used),
    ]


APP = App(
    "widgets",
    Packages(npm, PINS),
    start,
    [
        *tasks_of("mui", CITY | EXTRAS),
        *tasks_of("antd", CITY | EXTRAS),
        Task("antd-type-dates", type_dates, partial(holds, {"dates": DATES})),
        Task("antd-pick-dates", pick_dates, partial(holds, {"dates": DATES})),
        # Radix has no select for several options, and no date picker.
        *tasks_of("radix", CITY),
    ],
)
