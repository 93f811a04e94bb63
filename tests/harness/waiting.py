import time

PATIENCE = 30


def until(condition, what="a condition", seconds=PATIENCE):
    """The condition's value, once it has a true one."""
    give_up = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < give_up, f"gave up waiting for {what}"
        time.sleep(0.02)
    return value
