"""VS Code in the browser, whose editor is Monaco."""

import json
import secrets

from benchmarks.apps.agent import Agent, click, fill, press, wait
from benchmarks.apps.installing import Packages, conda_forge
from benchmarks.apps.serving import HOST, Server
from benchmarks.apps.tasks import App, Task, expect
from benchmarks.miniwob.reading import Reading

FILE = "project/settings.txt"
TREE_ITEM = 'treeitem "settings.txt"'
SETTINGS = {
    "telemetry.telemetryLevel": "off",
    "update.mode": "none",
    "extensions.autoCheckUpdates": False,
    "extensions.autoUpdate": False,
    "workbench.enableExperiments": False,
    "chat.disableAIFeatures": True,
    # It would otherwise probe the ports of whatever else runs on the machine.
    "remote.autoForwardPorts": False,
    "workbench.startupEditor": "none",
    # So that only the task's own keys can save the file.
    "files.autoSave": "off",
}


def start(server: Server) -> None:
    text = f"name = orders\nbuild = {secrets.token_hex(4)}\nretries = 3\n"
    server.write(FILE, text)
    server.write("original.txt", text)
    server.write("data/User/settings.json", json.dumps(SETTINGS))
    server.write("data/Machine/settings.json", json.dumps(SETTINGS))
    # Without this it asks a public gallery about extensions.
    server.env["EXTENSIONS_GALLERY"] = "{}"
    server.spawn(
        *("code-server", "--bind-addr", f"{HOST}:{server.port}", "--auth", "none"),
        *("--disable-telemetry", "--disable-update-check", "--disable-workspace-trust", "--disable-proxy"),
        *("--user-data-dir", server.folder / "data", server.folder / "project"),
        ready="/healthz",
    )


def open_file(agent: Agent) -> Reading:
    agent.navigate("/")
    return agent.act(wait(TREE_ITEM), click(TREE_ITEM), wait(text="retries = 3"))


def read_file(agent: Agent) -> str:
    return open_file(agent).match(r"build = [0-9a-f]+")


def is_line_of_file(server: Server, line: str) -> None:
    expect("the line that was read", line, server.read(FILE).splitlines()[1])


def edit_file(agent: Agent) -> None:
    page = open_file(agent)
    [editor] = [box for box in page.all("textbox") if box.name.startswith("settings.txt")]
    build = page.match(r"build = [0-9a-f]+")
    agent.act(
        fill(editor, f"name = orders\n{build}\nretries = 5\n"),
        wait(text="1 unsaved"),
        press("Control+s"),
        wait(text="1 unsaved", gone=True),
    )


def file_is_edited(server: Server, _: None) -> None:
    expect("the file", server.read(FILE), server.read("original.txt").replace("retries = 3", "retries = 5"))


APP = App(
    "code-server",
    Packages(conda_forge, ["code-server=4.114.0"]),
    start,
    [Task("read-file", read_file, is_line_of_file), Task("edit-file", edit_file, file_is_edited)],
)
