"""Node-RED's flow editor, which is drawn in SVG."""

import json

from benchmarks.apps.agent import Agent, click, step, wait
from benchmarks.apps.installing import Packages, npm
from benchmarks.apps.serving import HOST, Server
from benchmarks.apps.tasks import App, Task, expect

FLOWS = [
    {"id": "flow", "type": "tab", "label": "Flow 1"},
    {"id": "source", "type": "inject", "z": "flow", "name": "Start", "x": 150, "y": 100, "wires": [[]], "repeat": ""},
    {"id": "sink", "type": "debug", "z": "flow", "name": "Log", "x": 450, "y": 200, "wires": [], "active": True},
]
SETTINGS = {
    "uiHost": HOST,
    "flowFile": "flows.json",
    "telemetry": {"enabled": False, "updateNotification": False},
    "externalModules": {"palette": {"allowInstall": False}},
    "editorTheme": {"tours": False, "palette": {"catalogues": []}},
}


def start(server: Server) -> None:
    server.write("flows.json", json.dumps(FLOWS))
    settings = server.write("settings.js", f"module.exports = {json.dumps(SETTINGS)};")
    server.spawn(
        *("node", server.installed / "node_modules/node-red/red.js", "--no-telemetry", "--port", str(server.port)),
        *("--userDir", server.folder, "--settings", settings),
        ready="/flows",
    )


def wire_nodes(agent: Agent) -> None:
    agent.navigate("/")
    # A node is 30 px high. Its ports have no refs: the output is at its right end, and the input at its left.
    wire = step("drag", 'clickable "Start"', x=125, y=15, to='clickable "Log"', toX=5, toY=15)
    agent.act(wait('clickable "Start"'), wire, click('link "Deploy"'), wait(text="Successfully deployed"))


def wire_is_deployed(server: Server, _: None) -> None:
    nodes = json.loads(server.request("GET", "/flows")[1])
    wires = {node["id"]: node["wires"] for node in nodes if "wires" in node}
    expect("the wiring", wires, {"source": [["sink"]], "sink": []})


APP = App("node-red", Packages(npm, ["node-red@4.1.18"]), start, [Task("wire-nodes", wire_nodes, wire_is_deployed)])
