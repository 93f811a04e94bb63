"""Swagger UI, in front of a small FastAPI service."""

import json

from benchmarks.apps.agent import Agent, click, fill, wait
from benchmarks.apps.installing import Packages, pypi
from benchmarks.apps.serving import HOST, SOURCES, Server
from benchmarks.apps.tasks import App, Task, expect

PET = {"name": "Rex", "tags": ["dog", "old"]}


def start(server: Server) -> None:
    server.spawn(
        *("python", "-B", "-m", "uvicorn", "pets_api:app", "--app-dir", SOURCES),
        *("--host", HOST, "--port", str(server.port)),
        ready="/pets",
    )


def post_json(agent: Agent) -> str:
    """The id that the API answers with."""
    agent.navigate("/docs")
    reply = agent.act(
        *(wait(text="Add Pet"), click('text "Add Pet"'), click('button "Try it out"')),
        *(fill("textbox", json.dumps(PET)), click('button "Execute"'), wait(text="Response body")),
    )
    return reply.match(r"pet-[0-9a-f]+")


def pet_is_stored(server: Server, pet_id: str) -> None:
    expect("the list of pets", json.loads(server.request("GET", "/pets")[1]), {pet_id: PET})


APP = App(
    "swagger",
    Packages(pypi, ["fastapi-offline==1.7.7", "uvicorn==0.58.0"]),
    start,
    [Task("post-json", post_json, pet_is_stored)],
)
