import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(params=[True, False], ids=["active", "background"])
def active(request):
    """Either way no DevTools client is attached to the page, which would make it believe it has the focus."""
    return request.param


@pytest.fixture(scope="session")
def bundle():
    flags = ['--define:process.env.NODE_ENV="production"', "--bundle", "--minify", "--log-level=error"]
    return subprocess.check_output([ROOT / "node_modules/.bin/esbuild", ROOT / "tests/apps/editors.js", *flags])


@pytest.fixture
def app(world, bundle, active):
    def open_app(name, query=""):
        script = world.site.file(bundle, headers={"Content-Type": "text/javascript"})
        url = world.site.page(f"<div id=root data-app={name}></div><script src={script}></script>")
        return world.visit(url + query, active)

    users = world.active_tab()
    yield open_app
    assert active or world.active_tab() == users
