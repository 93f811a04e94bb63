import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def hidden(world):
    """Pages open in background tabs, and the user's tab stays in front."""
    world.shows_tabs = False
    users = world.active_tab()
    yield
    assert world.active_tab() == users


@pytest.fixture(params=["visible", "hidden"])
def shown_or_hidden(request):
    """Either way no DevTools client is attached to the page, which would make it believe it is visible."""
    if request.param == "hidden":
        request.getfixturevalue("hidden")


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
