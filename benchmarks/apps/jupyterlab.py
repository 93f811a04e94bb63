"""JupyterLab, with a real kernel."""

import json

from benchmarks.apps.agent import Agent, click, fill, press, type_text, wait
from benchmarks.apps.installing import Packages, pypi
from benchmarks.apps.serving import HOST, Server
from benchmarks.apps.tasks import App, Task, expect

SETTINGS = {"@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False}}
NOTEBOOK = {
    "cells": [
        {"id": "first", "cell_type": "code", "source": "", "metadata": {}, "outputs": [], "execution_count": None}
    ],
    "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}},
    "nbformat": 4,
    "nbformat_minor": 5,
}
NOTEBOOK_PATH = "/lab/tree/Untitled.ipynb?token=benchmark"
# Each cell's code, and its output.
CELLS = {"2 ** 20": "1048576", "_ * 3": "3145728"}
# The status bar names the kernel once the notebook has the focus. A cell that is run before it is idle is dropped.
OPEN_CELL = [wait('button "Python 3 (ipykernel)"'), click("textbox"), wait('button "Python 3 (ipykernel) | Idle"')]


def start(server: Server) -> None:
    server.write("work/Untitled.ipynb", json.dumps(NOTEBOOK))
    for plugin, values in SETTINGS.items():
        server.write(f".jupyter/lab/user-settings/{plugin.replace(':', '/')}.jupyterlab-settings", json.dumps(values))
    server.spawn(
        *("jupyter-lab", "--no-browser", "--allow-root", f"--ip={HOST}", f"--port={server.port}"),
        f"--ServerApp.root_dir={server.folder / 'work'}",
        "--IdentityProvider.token=benchmark",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
        ready="/api",
    )


def run_cell(agent: Agent) -> None:
    agent.navigate(NOTEBOOK_PATH)
    code = "print('wrote', open('answer.txt', 'w').write(str(6 * 7)), 'digits')"
    agent.act(*OPEN_CELL, fill("textbox", code), press("Shift+Enter", "textbox"), wait(text="wrote 2 digits"))


def kernel_wrote_file(server: Server, _: None) -> None:
    expect("the kernel's file", server.read("work/answer.txt"), "42")


def write_notebook(agent: Agent) -> None:
    agent.navigate(NOTEBOOK_PATH)
    first, second = CELLS
    dialog = agent.act(
        *OPEN_CELL,
        *(fill("textbox", first), press("Shift+Enter", "textbox"), wait(text=CELLS[first])),
        *(type_text(second), press("Shift+Enter"), wait(text=CELLS[second])),
        *(click('tab "Untitled.ipynb"', button="right"), click('menuitem "Rename Notebook…"'), wait(text="New Name")),
    )
    [name] = [box for box in dialog.all("textbox") if box.attributes.get("value") == "Untitled.ipynb"]
    agent.act(
        *(fill(name, "powers.ipynb"), click('button "Rename File"'), wait('tab "powers.ipynb"')),
        *(click('button "Save and create checkpoint…"'), wait(text="Saving completed")),
    )


def notebook_is_saved(server: Server, _: None) -> None:
    expect("the list of notebooks", [file.name for file in server.folder.glob("work/*.ipynb")], ["powers.ipynb"])
    cells = json.loads(server.read("work/powers.ipynb"))["cells"]
    outputs = {
        "".join(cell["source"]): "".join(output["data"]["text/plain"]) for cell in cells for output in cell["outputs"]
    }
    expect("the notebook", outputs, CELLS)


APP = App(
    "jupyterlab",
    Packages(pypi, ["jupyterlab==4.7.0", "ipykernel==7.4.0"]),
    start,
    [Task("run-cell", run_cell, kernel_wrote_file), Task("write-notebook", write_notebook, notebook_is_saved)],
)
