"""AG Grid with 5,000 rows and 11 columns, of which it draws only those in view."""

import csv
import json
import random
from pathlib import Path

from benchmarks.apps.agent import Agent, click, fill, path_in, step, wait
from benchmarks.apps.installing import Packages, npm
from benchmarks.apps.serving import SOURCES, Server
from benchmarks.apps.tasks import App, Task, expect, expect_rows, text_of

ROWS = 5000
MIDDLE = 2500


def new_order(number: int) -> dict[str, str]:
    return {
        "Order": f"A{number:04}",
        "Customer": f"customer{random.randrange(10**6):06}",
        "City": random.choice(["Bern", "Lyon", "Porto", "Graz", "Turku"]),
        "Product": random.choice(["Desk", "Lamp, tall", "Chair", "Shelf"]),
        "Quantity": str(random.randint(1, 9)),
        "Price": f"{random.uniform(5, 500):.2f}",
        "Status": random.choice(["open", "paid", "sent"]),
        "Date": f"2026-{random.randint(1, 12):02}-{random.randint(1, 28):02}",
        "Carrier": random.choice(["post", "courier", "pickup"]),
        "Weight": str(random.randint(1, 40)),
        "Reference": f"R{random.randrange(10**6):06}",
    }


def start(server: Server) -> None:
    orders = [new_order(number) for number in range(1, ROWS + 1)]
    server.publish("/orders.json", server.write("orders.json", json.dumps(orders)))
    server.publish("/ag-grid.js", server.installed / "node_modules/ag-grid-community/dist/ag-grid-community.min.js")
    server.publish("/", SOURCES / "grid.html")


def all_orders(server: Server) -> list[dict[str, str]]:
    return json.loads((server.folder / "orders.json").read_text())


def scroll_to_rows(agent: Agent) -> list[str]:
    """The customers of two rows: one that bmcp scrolls to, and one that the page's own script does."""
    agent.navigate("/")
    last = agent.act(wait(text="A0001"), step("scroll", "grid", direction="bottom"), wait(text=f"A{ROWS}"))
    middle = agent.act(fill('spinbutton "Row"', str(MIDDLE)), click('button "Go to row"'), wait(text=f"A{MIDDLE}"))
    return [last.match(rf"A{ROWS} \| (\w+)"), middle.match(rf"A{MIDDLE} \| (\w+)")]


def are_their_customers(server: Server, customers: list[str]) -> None:
    orders = all_orders(server)
    expect("the list of customers", customers, [orders[number - 1]["Customer"] for number in (ROWS, MIDDLE)])


def save_all_rows(agent: Agent) -> Path:
    agent.navigate("/")
    last = agent.read_to_end(target="grid", mode="csv", scroll=True, save=True)[-1]
    expect("the count in the reply", last.match(r"([\d,]+ of [\d,]+) rows"), f"{ROWS:,} of {ROWS:,}")
    return path_in(last, ".csv")


def file_holds_all_rows(server: Server, file: Path) -> None:
    orders = all_orders(server)
    expected = [list(orders[0]), *(list(order.values()) for order in orders)]
    expect_rows("rows", list(csv.reader(text_of(file).splitlines())), expected)


APP = App(
    "ag-grid",
    Packages(npm, ["ag-grid-community@36.3.0"]),
    start,
    [
        Task("scroll-to-rows", scroll_to_rows, are_their_customers),
        Task("save-all-rows", save_all_rows, file_holds_all_rows),
    ],
)
