import secrets
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from bmcp import session_ids
from tests.harness.apps import app, bundle  # noqa: F401
from tests.harness.deadline import skip_if_too_late, spare_cases_last
from tests.harness.sampling import twins_out_of_turn
from tests.harness.stack import Stack
from tests.harness.tripwire import Tripwire
from tests.harness.world import World

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--brief", action="store_true", help="run only some visible twins, and spare cases last")


def pytest_collection_modifyitems(config, items):
    if config.getoption("brief"):
        left_out = twins_out_of_turn(items)
        config.hook.pytest_deselected(items=left_out)
        items[:] = spare_cases_last([item for item in items if item not in left_out])


def pytest_runtest_setup(item):
    skip_if_too_late(item)


@pytest.fixture(scope="session")
def shared_world(tmp_path_factory):
    """A page without a tab keeps each usual host's renderer alive, which saves starting one for every test."""
    with World(tmp_path_factory.mktemp("world"), "--process-per-site") as world:
        for host in ("app.test", "other.test"):
            url = world.site.page("", host=host)
            world.browser.devtools.send("Target.createTarget", url=url, hidden=True, background=True)
        yield world
        assert "Traceback" not in world.stack.output, world.stack.output


@pytest.fixture
def world(shared_world):
    """Shared between tests, with no tab open and Full access everywhere."""
    shared_world.reset()
    return shared_world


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


@pytest.fixture
def own_world(tmp_path):
    """For a test that kills or restarts things."""
    with World(tmp_path, config=HARDY) as world:
        yield world


@pytest.fixture
def tripwire(world):
    with Tripwire(world.browser) as tripwire:
        yield tripwire


@pytest.fixture
def client():
    """A client's name that no other test uses, and a session for it, by which its calls are found in the log."""
    name = f"client-{secrets.token_hex(4)}"
    return SimpleNamespace(name=name, session=session_ids.new(name))


@pytest.fixture
def stack(tmp_path):
    """Not started yet."""
    with Stack(tmp_path / "home") as stack:
        yield stack


@pytest.fixture
def background():
    with ThreadPoolExecutor(64) as pool:
        yield pool.submit


HARDY = "".join(f"[services.{name}]\nhang_seconds = 3\n" for name in ("frontend", "gateway", "audit"))
