"""The benchmark's side of MiniWoB++: fetching its pages, and starting and scoring an episode."""

import mimetypes
import subprocess
import sys
import tempfile
from pathlib import Path

from platformdirs import user_cache_path

VERSION = "1.1.0"

# The usual limit of 10 s would measure the machine's speed, so it is lifted.
START = "Math.seedrandom(%d); core.EPISODE_MAX_TIME = 3600000; core.startEpisodeReal();"
SCORE = "return WOB_DONE_GLOBAL ? WOB_RAW_REWARD_GLOBAL : null;"


def fetch():
    folder = user_cache_path("bmcp-benchmarks", ensure_exists=True) / f"miniwob-{VERSION}"
    if not folder.exists():
        # Moved into place once whole, so that an interrupted download is not taken for the cache.
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", scratch]
            subprocess.run([*pip, f"miniwob=={VERSION}"], check=True)
            Path(scratch, "miniwob", "html").rename(folder)
    return folder


def serve(site, folder):
    """Each task's URL, by its name."""
    urls = {}
    for file in folder.rglob("*"):
        if file.is_file():
            headers = {"Content-Type": mimetypes.guess_type(file)[0] or "application/octet-stream"}
            url = site.file(file.read_bytes(), path=f"/{file.relative_to(folder).as_posix()}", headers=headers)
            if file.parent == folder / "miniwob":
                urls[file.stem] = url
    return urls


def start(world, url, seed):
    tab = world.visit(url)
    tab.js(START % seed)
    return tab


def reward(tab):
    """The task's own reward, without its time penalty; None while the episode goes on."""
    return tab.js(SCORE)
