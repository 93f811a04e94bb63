import pytest


@pytest.fixture
def act_across(tripwire, background):
    """Run steps, and change the page while the call is held at an injection."""

    def act(tab, steps, change, *point, skipping=0):
        tripwire.arm(*point, skipping=skipping)
        call = background(tab.act, *steps)
        assert tripwire.holds(call)
        change() if callable(change) else tab.in_top(change)
        tripwire.release()
        return call.result()

    return act
