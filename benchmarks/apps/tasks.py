"""What an app's file provides: how to install it, how to start it, and its tasks."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.apps.agent import Agent
from benchmarks.apps.installing import Packages
from benchmarks.apps.serving import Server


@dataclass(frozen=True)
class Task:
    name: str
    # Sees nothing but bmcp's replies, and returns the answer if the task is a question.
    script: Callable[[Agent], Any]
    # Is given that answer, and raises Wrong unless the app's own data agrees that the task is done.
    judge: Callable[[Server, Any], None]


@dataclass(frozen=True)
class App:
    name: str
    packages: Packages | None
    start: Callable[[Server], None]
    tasks: list[Task]


class Wrong(Exception):
    """The app's data says that the task was not done."""


def expect(what: str, actual: object, wanted: object) -> None:
    if actual != wanted:
        raise Wrong(f"{what} is {actual!r}, not {wanted!r}")


def expect_rows(what: str, actual: list[Any], wanted: list[Any]) -> None:
    """For long lists, where the first difference says more than the whole."""
    expect(f"the number of {what}", len(actual), len(wanted))
    for number, (row, wanted_row) in enumerate(zip(actual, wanted, strict=True), 1):
        expect(f"item {number} of the {what}", row, wanted_row)


def text_of(file: Path) -> str:
    """Of a file that a reply named. CSV for a spreadsheet may start with a byte order mark."""
    if not file.is_file():
        raise Wrong(f"there is no file {file}")
    return file.read_text(encoding="utf-8-sig")
