"""Runs the episodes and prints the results."""

import argparse
import statistics
import sys
import tempfile
from pathlib import Path

from benchmarks import miniwob
from benchmarks.miniwob import pages
from benchmarks.miniwob.agent import Agent
from benchmarks.miniwob.reading import Stuck
from benchmarks.miniwob.solvers import TASKS
from tests.harness.world import World

GOAL = 0.98
ROW = "{:<22}{:<14}{:>7}{:>14}"


def play(world, url, solver, seed, verbose):
    """The number of calls that the solver made, and why it failed, if it did."""
    tab = pages.start(world, url, seed)
    agent = Agent(tab, verbose)
    trouble = None
    try:
        solver(agent, agent.read())
    except Stuck as error:
        trouble = str(error)
    except (LookupError, ValueError) as error:
        trouble = f"the solver did not expect this reading: {error!r}"
    reward = pages.reward(tab)
    world.chrome("tabs.remove", tab.id)
    if reward is None:
        return agent.calls, trouble or "every call succeeded, but the episode did not end"
    return agent.calls, None if reward > 0 else f"reward {reward}; {trouble or 'every call succeeded'}"


def parse_arguments():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.miniwob", description=miniwob.__doc__)
    parser.add_argument("tasks", nargs="*", metavar="TASK", help=f"default: all of {', '.join(TASKS)}")
    parser.add_argument("--seeds", type=int, default=5, metavar="N", help="episodes per task")
    parser.add_argument("--first", type=int, default=0, metavar="SEED", help="the first episode's seed")
    parser.add_argument("--verbose", action="store_true", help="print every call and its reply")
    arguments = parser.parse_args()
    if unknown := [task for task in arguments.tasks if task not in TASKS]:
        parser.error(f"no solver for {', '.join(unknown)}")
    if arguments.seeds < 1:
        parser.error("--seeds must be at least 1")
    return arguments


def main():
    arguments = parse_arguments()
    tasks, seeds = arguments.tasks or list(TASKS), range(arguments.first, arguments.first + arguments.seeds)
    html = pages.fetch()
    failures = []
    with tempfile.TemporaryDirectory() as folder, World(Path(folder)) as world:
        urls = pages.serve(world.site, html)
        print(ROW.format("task", "category", "solved", "median calls"))
        for task in tasks:
            category, solver = TASKS[task]
            episodes = [play(world, urls[task], solver, seed, arguments.verbose) for seed in seeds]
            failed = [
                f"{task}, seed {seed}: {reason}" for seed, (_, reason) in zip(seeds, episodes, strict=True) if reason
            ]
            median = statistics.median(calls for calls, _ in episodes)
            print(ROW.format(task, category, f"{len(seeds) - len(failed)}/{len(seeds)}", f"{median:g}"), flush=True)
            failures += failed
    for failure in failures:
        print(f"\nFAILED {failure}")
    total = len(tasks) * len(seeds)
    solved = total - len(failures)
    print(f"\nSolved {solved} of {total} episodes ({solved / total:.1%}); the goal is {GOAL:.0%}.")
    return 0 if solved / total >= GOAL else 1


if __name__ == "__main__":
    sys.exit(main())
