"""Fixtures that build and open the real libraries of tests/apps."""

import functools
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FLAGS = [
    '--define:process.env.NODE_ENV="production"',
    "--bundle",
    "--minify",
    *(f"--loader:.{font}=empty" for font in ("ttf", "woff", "woff2")),
    "--log-level=error",
]


@pytest.fixture(scope="session")
def bundle(tmp_path_factory):
    """The script and styles of one of tests/apps."""
    folder = tmp_path_factory.mktemp("bundles")

    @functools.cache
    def build(source):
        (folder / f"{source}.css").touch()
        subprocess.run(
            [ROOT / "node_modules/.bin/esbuild", ROOT / f"tests/apps/{source}.js", *FLAGS, f"--outdir={folder}"],
            check=True,
        )
        return (folder / f"{source}.js").read_bytes(), (folder / f"{source}.css").read_bytes()

    return build


@pytest.fixture
def app(world, bundle, shown_or_hidden):
    def open_app(name, query="", source="editors"):
        code, styles = bundle(source)
        script = world.site.file(code, headers={"Content-Type": "text/javascript"})
        sheet = world.site.file(styles, headers={"Content-Type": "text/css"})
        html = f"<link rel=stylesheet href={sheet}><div id=root data-app={name}></div><script src={script}></script>"
        return world.navigate(world.site.page(html) + query)[0]

    return open_app
