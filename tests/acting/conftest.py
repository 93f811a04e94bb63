import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def bundle():
    flags = ['--define:process.env.NODE_ENV="production"', "--bundle", "--minify", "--log-level=error"]
    return subprocess.check_output([ROOT / "node_modules/.bin/esbuild", ROOT / "tests/apps/editors.js", *flags])


@pytest.fixture
def app(world, bundle, shown_or_hidden):
    def open_app(name, query=""):
        script = world.site.file(bundle, headers={"Content-Type": "text/javascript"})
        return world.navigate(
            world.site.page(f"<div id=root data-app={name}></div><script src={script}></script>") + query
        )[0]

    return open_app
