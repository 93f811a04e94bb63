"""A real job in a real Django admin, through the tools alone and with no script."""

import csv
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.harness.world import Tab, click, fill, press


@pytest.fixture
def admin(tmp_path):
    database = tmp_path / "db.sqlite3"
    command = [sys.executable, Path(__file__).parents[1] / "apps/django_site.py", database]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            url = f"http://django.test:{int(server.stdout.readline())}/admin/"
            with closing(sqlite3.connect(database)) as db:
                yield url, lambda query: [value for (value,) in db.execute(query)]
        finally:
            server.terminate()


def test_managing_users(world, admin):
    url, query = admin
    tab = Tab(world, int(re.search(r"Tab: (\d+)", world.stack.ok("navigate", url=url).text)[1]), url)
    tab.act(fill('textbox "Username"', "admin"), fill('textbox "Password:"', "correct horse"), press("Enter"))

    # The group change, in four calls.
    tab.ok("navigate", url=f"{url}auth/user/")
    tab.act(fill('textbox "Search"', "user042"), press("Enter"), click('link "user042"'))
    found = tab.ok("find", query="groups").text
    available, chosen = (tab.ref(f'listbox "{side} groups', found) for side in ("Available", "Chosen"))
    saved = tab.act(
        *(fill(available, ["Editors", "Support"]), click('button "Choose selected groups"')),
        *(fill(chosen, ["Viewers"]), click('button "Remove selected groups"')),
        click('button "Save"'),
    )
    assert "was changed successfully" in saved
    assert query("select name from auth_group g join auth_user_groups on g.id = group_id") == ["Editors", "Support"]

    tab.ok("navigate", url=f"{url}auth/user/")
    boxes = re.findall(
        r"\[(ref_\d+) checkbox", tab.ok("find", query="user12").text + tab.ok("find", query="user00").text
    )
    confirmation = tab.act(
        *(fill(box, True) for box in boxes[1:4]), fill("combobox", "Delete selected users"), click('button "Go"')
    )
    assert "Are you sure" in confirmation
    assert "Successfully deleted 3 users" in tab.act(click('button "Yes, I’m sure"'))

    names = []
    for page in ("1", "2"):
        if page != "1":
            tab.act(click(f'link "{page}"'))
        table = tab.ref("table]")
        rows = list(csv.reader(tab.ok("read_page", mode="csv", target=table).texts[0].splitlines(keepends=True)))
        names += [row[1] for row in rows[1:]]
    assert names == query("select username from auth_user order by 1")
    assert names == ["admin", *(f"user{n:03}" for n in range(3, 130))]
