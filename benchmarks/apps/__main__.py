"""Runs the tasks and prints the table."""

import argparse
import signal
import sys
import textwrap
from collections.abc import Iterator

from benchmarks import apps
from benchmarks.apps import (
    ag_grid,
    code_server,
    django_admin,
    feed,
    gitea,
    jupyterlab,
    mediawiki,
    node_red,
    streamlit,
    swagger,
    widgets,
)
from benchmarks.apps.installing import CACHE, NotInstalled
from benchmarks.apps.running import Result, attempt
from benchmarks.apps.serving import NotStarted
from benchmarks.apps.tasks import App, Task

MODULES = [
    django_admin,
    jupyterlab,
    swagger,
    gitea,
    node_red,
    streamlit,
    widgets,
    ag_grid,
    code_server,
    mediawiki,
    feed,
]
APPS: list[App] = [module.APP for module in MODULES]
ROW = "{:<13}{:<17}{:<8}{:>5}{:>12}{:>9}  {}"
REASON_WIDTH = 170


def parse_arguments() -> argparse.Namespace:
    listing = "\n".join(f"  {app.name}: {', '.join(task.name for task in app.tasks)}" for app in APPS)
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.apps",
        description=apps.__doc__,
        epilog=f"apps and their tasks:\n{listing}\n\nThey are installed in {CACHE}.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("names", nargs="*", metavar="NAME", help="an app, or APP:TASK; default: all")
    parser.add_argument("--visible", action="store_true", help="work in a visible tab, for comparison")
    parser.add_argument("--verbose", action="store_true", help="print every call and its reply")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if not any(chosen_tasks(app, [name]) for app in APPS)]:
        parser.error(f"no app or task is named {', '.join(unknown)}; --help lists them")
    return arguments


def chosen_tasks(app: App, names: list[str]) -> list[Task]:
    return [task for task in app.tasks if not names or app.name in names or f"{app.name}:{task.name}" in names]


def results_of(app: App, tasks: list[Task], visible: bool, verbose: bool) -> Iterator[tuple[Task, Result]]:
    try:
        installed = app.packages.install(app.name) if app.packages else CACHE
    except NotInstalled as error:
        yield from ((task, Result(f"not installed: {error}")) for task in tasks)
        return
    for task in tasks:
        try:
            yield task, attempt(app, task, installed, visible, verbose)
        except NotStarted as error:
            yield task, Result(f"not started: {error}")
        except (AssertionError, OSError) as error:
            # How the harness gives up. The other tasks can still be measured.
            yield task, Result(f"the run broke off: {error!r}")


def print_row(app: str, task: str, outcome: str, result: Result) -> None:
    reason = textwrap.shorten(result.failure or "", REASON_WIDTH, placeholder=" …")
    row = ROW.format(app, task, outcome, result.calls, f"{result.characters:,}", f"{result.seconds:.1f}", reason)
    print(row.rstrip(), flush=True)


def main() -> int:
    arguments = parse_arguments()
    # Unwind as on Ctrl+C, so that no server is left running.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    print(ROW.format("app", "task", "result", "calls", "characters", "seconds", "").rstrip(), flush=True)
    results = []
    for app in APPS:
        if tasks := chosen_tasks(app, arguments.names):
            for task, result in results_of(app, tasks, arguments.visible, arguments.verbose):
                print_row(app.name, task.name, "FAILED" if result.failure else "done", result)
                results.append(result)
    done = sum(not result.failure for result in results)
    calls, characters = sum(each.calls for each in results), sum(each.characters for each in results)
    tabs = "visible" if arguments.visible else "hidden"
    print(f"\n{done} of {len(results)} tasks done in {tabs} tabs, with {calls} calls and {characters:,} characters.")
    return 0 if done == len(results) else 1


if __name__ == "__main__":
    sys.exit(main())
