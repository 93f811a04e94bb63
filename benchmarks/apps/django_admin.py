"""Django's admin: pages rendered on the server. Each task logs in first."""

import csv

from benchmarks.apps.agent import Agent, Step, click, fill, press, step
from benchmarks.apps.installing import Packages, pypi
from benchmarks.apps.serving import SOURCES, Server
from benchmarks.apps.tasks import App, Task, expect
from benchmarks.miniwob.reading import Reading

DATABASE = "db.sqlite3"
PASSWORD = "correct horse"


def start(server: Server) -> None:
    server.spawn("python", "-B", SOURCES / "django_site.py", str(server.port), PASSWORD, ready="/admin/login/")


def log_in(agent: Agent, path: str, *then: Step) -> Reading:
    agent.navigate(path)
    return agent.act(fill('textbox "Username"', "admin"), fill('textbox "Password"', PASSWORD), press("Enter"), *then)


def change_groups(agent: Agent) -> None:
    log_in(agent, "/admin/auth/user/?q=user042", click('link "user042"'))
    agent.act(
        *(fill('listbox "Available groups…"', ["Editors", "Support"]), click('button "Choose selected groups"')),
        *(fill('listbox "Chosen groups…"', ["Viewers"]), click('button "Remove selected groups"')),
        click('button "Save"'),
    )


def groups_are_changed(server: Server, _: None) -> None:
    members = """select username, name from auth_user_groups
        join auth_user on auth_user.id = user_id join auth_group on auth_group.id = group_id order by name"""
    expect("the list of members", server.query(DATABASE, members), [("user042", "Editors"), ("user042", "Support")])


def delete_filtered(agent: Agent) -> None:
    log_in(agent, "/admin/shop/order/", click('link "cancelled"'))
    agent.act(
        step("fill", 'checkbox "Select all objects on this page…"', checked=True),
        *(fill("combobox", "Delete selected orders"), click('button "Go"'), click('button "Yes, I’m sure"')),
    )


def only_cancelled_are_gone(server: Server, _: None) -> None:
    counts = server.query(DATABASE, "select status, count(*) from shop_order group by status")
    expect("the count of orders", dict(counts), {"open": 88, "paid": 150})


def total_table(agent: Agent) -> int:
    log_in(agent, "/admin/")
    pages = [
        agent.call("navigate", url=f"{agent.url}/admin/shop/order/?p={number}", mode="csv") for number in (1, 2, 3)
    ]
    return sum(int(row[-1]) for table, _ in pages for row in [*csv.reader(table.splitlines())][1:])


def is_total(server: Server, total: int) -> None:
    expect("the total", total, server.query(DATABASE, "select sum(total) from shop_order")[0])


APP = App(
    "django",
    Packages(pypi, ["django==5.2.20"]),
    start,
    [
        Task("change-groups", change_groups, groups_are_changed),
        Task("delete-filtered", delete_filtered, only_cancelled_are_gone),
        Task("total-table", total_table, is_total),
    ],
)
