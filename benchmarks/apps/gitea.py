"""Gitea, with a repository that has labels, a second member and a pull request. Each task logs in first."""

import json
import os
import pwd
import re
import shutil
from base64 import b64encode
from typing import Any

from benchmarks.apps.agent import Agent, click, fill, press, wait
from benchmarks.apps.installing import Packages, conda_forge
from benchmarks.apps.serving import HOST, NotStarted, Server
from benchmarks.apps.tasks import App, Task, expect
from benchmarks.miniwob.reading import Element, Reading, Stuck

PASSWORD = "correct horse"
REPOSITORY = "/ada/shop"
CONFIG = """
WORK_PATH = {folder}
[server]
HTTP_ADDR = {host}
HTTP_PORT = {port}
ROOT_URL = {url}
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
PATH = {folder}/gitea.db
[security]
INSTALL_LOCK = true
[cron.update_checker]
ENABLED = false
"""
# The changed line is there twice in the diff, and only its sign tells which is the new one.
OLD_CODE = "def price(net):\n    tax = net * 0.19\n    return net + tax\n"
NEW_CODE = "def price(net):\n    tax = net * 0.21\n    return net + tax\n"
TITLE, BODY = "Prices lack the tax", "The cart shows net prices."
COMMENT = "Where is this rate from?"


def api(server: Server, method: str, path: str, **body: Any) -> Any:
    login = encoded(f"ada:{PASSWORD}")
    status, text = server.request(method, f"/api/v1{path}", body or None, Authorization=f"Basic {login}")
    if status >= 400:
        raise NotStarted(f"{method} {path} gave {status}: {text}")
    return json.loads(text or "null")


def encoded(text: str) -> str:
    return b64encode(text.encode()).decode()


def start(server: Server) -> None:
    config = server.write("app.ini", CONFIG.format(folder=server.folder, host=HOST, port=server.port, url=server.url))
    program = server.installed / "bin/gitea"
    account = {}
    if os.geteuid() == 0:
        # Gitea does not run as root, and another user cannot reach root's cache.
        account = {"user": "nobody", "group": pwd.getpwnam("nobody").pw_gid, "extra_groups": []}
        program = shutil.copy(program, server.folder)
        server.env |= {"PATH": os.defpath, "USER": "nobody"}
        for path in (server.folder, config):
            shutil.chown(path, "nobody")
    gitea = [program, "--config", config, "--work-path", server.folder]
    server.run(*gitea, "migrate", **account)
    for name in ("ada", "grace"):
        details = [f"--username={name}", f"--password={PASSWORD}", f"--email={name}@example.test"]
        server.run(*gitea, "admin", "user", "create", *details, "--must-change-password=false", **account)
    server.spawn(*gitea, "web", ready="/api/healthz", **account)
    add_repository(server)


def add_repository(server: Server) -> None:
    repository = f"/repos{REPOSITORY}"
    api(server, "POST", "/user/repos", name="shop", auto_init=True, default_branch="main")
    api(server, "PUT", f"{repository}/collaborators/grace", permission="write")
    for label in ("bug", "bugfix", "feature"):
        api(server, "POST", f"{repository}/labels", name=label, color="#cc3333")
    file = f"{repository}/contents/price.py"
    version = api(server, "POST", file, content=encoded(OLD_CODE))["content"]["sha"]
    api(server, "PUT", file, content=encoded(NEW_CODE), sha=version, new_branch="tax")
    api(server, "POST", f"{repository}/pulls", title="Raise the tax", head="tax", base="main")


def log_in(agent: Agent, path: str) -> Reading:
    agent.navigate(f"/user/login?redirect_to={path}")
    return agent.act(fill('textbox "Username…"', "ada"), fill('textbox "Password"', PASSWORD), press("Enter"))


def dropdown(form: Reading, label: str) -> Element:
    """Gitea gives these no name, so their label reads as their value."""
    [box] = [box for box in form.all("combobox") if label in (box.name, box.attributes.get("value"))]
    return box


def file_issue(agent: Agent) -> None:
    form = log_in(agent, f"{REPOSITORY}/issues/new")
    agent.act(
        *(fill('textbox "Title"', TITLE), fill('textbox "Leave a comment"', BODY)),
        *(fill(dropdown(form, "Labels"), ["bug"]), fill(dropdown(form, "Assignees"), ["grace"])),
        click('button "Create Issue"'),
    )


def issue_is_filed(server: Server, _: None) -> None:
    issues = [
        (
            issue["title"],
            issue["body"],
            [label["name"] for label in issue["labels"]],
            [user["login"] for user in issue["assignees"] or []],
        )
        for issue in api(server, "GET", f"/repos{REPOSITORY}/issues?type=issues")
    ]
    expect("the list of issues", issues, [(TITLE, BODY, ["bug"], ["grace"])])


def comment_on_diff(agent: Agent) -> None:
    log_in(agent, f"{REPOSITORY}/pulls/1/files")
    diff = agent.read(target="table")
    if not (added_line := re.search(r"^.*\+.*tax = .*", diff.text, re.MULTILINE)):
        raise Stuck("no line of the diff has a + to say that it was added")
    agent.act(
        click(Reading(added_line[0]).first("button")),
        fill('textbox "Leave a comment"', COMMENT),
        click('button "Add single comment"'),
        wait('button "Reply"'),
    )


def comment_is_on_added_line(server: Server, _: None) -> None:
    # Lines of the old file are numbered below zero.
    comments = server.query("gitea.db", "select tree_path, line, content from comment where tree_path != ''")
    expect("the list of comments", comments, [("price.py", 2, COMMENT)])


APP = App(
    "gitea",
    Packages(conda_forge, ["gitea=1.25.5"]),
    start,
    [
        Task("file-issue", file_issue, issue_is_filed),
        Task("comment-on-diff", comment_on_diff, comment_is_on_added_line),
    ],
)
