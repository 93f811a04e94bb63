"""Streamlit, whose table is drawn on a canvas."""

import csv
import json
import random
from pathlib import Path
from typing import Any

from benchmarks.apps.agent import Agent, click, fill, path_in, step, wait
from benchmarks.apps.installing import Packages, pypi
from benchmarks.apps.serving import HOST, SOURCES, Server
from benchmarks.apps.tasks import App, Task, expect, expect_rows, text_of

REGIONS = ["North", "South", "East"]
UPLOAD, LEAST, REGION = "quarter.csv", 30, "South"


def new_sales() -> str:
    rows = [f"item{random.randrange(10**6):06},{REGIONS[n % 3]},{n * 8 + random.randrange(8)}" for n in range(12)]
    return "\n".join(["item,region,units", *rows, ""])


def start(server: Server) -> None:
    server.write("sales.csv", new_sales())
    server.spawn(
        *("streamlit", "run", SOURCES / "streamlit_app.py", f"--server.address={HOST}", f"--server.port={server.port}"),
        # With an address to print, it does not ask an outside service for the machine's own.
        f"--browser.serverAddress={HOST}",
        *("--server.headless=true", "--server.fileWatcherType=none", "--browser.gatherUsageStats=false"),
        ready="/_stcore/health",
    )


def state_of(server: Server) -> dict[str, Any]:
    return json.loads(server.read("state.json") or "{}")


def render_table(agent: Agent) -> None:
    agent.navigate("/")
    agent.act(wait(text="Showing sales"))


def table_is_drawn(server: Server, _: None) -> None:
    _, *rows = csv.reader(server.read("sales.csv").splitlines())
    expect_rows("drawn cells", state_of(server).get("drawn", []), [cell for row in rows for cell in row])


def read_report(agent: Agent) -> str:
    """Uploads a file and filters it, and gives the table that results as CSV."""
    file = agent.uploads / UPLOAD
    file.write_text(new_sales())
    agent.navigate("/")
    agent.act(
        wait(text="Showing sales"),
        *(step("upload", 'button "file upload"', paths=[str(file)]), wait(text=f"Showing sales of {UPLOAD}")),
        *(fill("slider", str(LEAST)), fill('combobox "Region"', REGION)),
        wait(text=f"Showing sales of {UPLOAD}, from {LEAST} units, in {REGION}"),
    )
    return agent.call("read_page", mode="csv")[0]


def is_filtered_upload(server: Server, table: str) -> None:
    state = state_of(server)
    expect("the input", [state.get(name) for name in ("upload", "least", "region")], [UPLOAD, LEAST, REGION])
    expect_rows("lines", table.splitlines(), state["report"].splitlines())


def download_report(agent: Agent) -> Path:
    agent.navigate("/")
    return path_in(agent.act(wait(text="Showing sales"), click('button "Download report"')), ".csv")


def is_report(server: Server, file: Path) -> None:
    expect_rows("lines", text_of(file).splitlines(), server.read("sales.csv").splitlines())


APP = App(
    "streamlit",
    Packages(pypi, ["streamlit==1.69.0"]),
    start,
    [
        Task("render-table", render_table, table_is_drawn),
        Task("read-report", read_report, is_filtered_upload),
        Task("download-report", download_report, is_report),
    ],
)
