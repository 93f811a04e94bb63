"""A client that sends an acting call again because its connection broke."""

import os
import signal

import pytest

from tests.harness.waiting import until
from tests.harness.world import click


class Order:
    """A click that is counted, in a call that then waits to be let go."""

    def __init__(self, world, client):
        self.stack, self.session = world.stack, client.session
        counter = world.site.file("")
        self.count = lambda: len(world.site.hits(counter))
        self.tab = world.open(f"<button onclick='fetch(`{counter}`, {{method: `POST`}})'>Order</button>")
        self.steps = [click("button"), {"action": "wait", "text": "Thanks", "timeoutMs": 45_000}]

    def start(self):
        connection = self.stack.connection()
        message = self.stack.message("act", {"tabId": self.tab.id, "steps": self.steps}, id="first")
        connection.request("POST", "/mcp", message, self.stack.headers(self.session))
        return connection

    def send_again(self):
        self.tab.js("document.body.append('Thanks')")
        return self.tab.call("act", steps=self.steps, session=self.session)


@pytest.mark.parametrize("breaks", ["connection", "frontend"])
def test_it_is_refused_once_with_the_reason(request, client, breaks):
    world = request.getfixturevalue("own_world" if breaks == "frontend" else "world")
    order = Order(world, client)
    connection = order.start()
    until(order.count)
    if breaks == "frontend":
        os.kill(world.stack.pid("frontend"), signal.SIGKILL)
    connection.close()
    world.stack.result_of(client.name)
    refusal = order.send_again()
    assert (refusal.code, refusal.ran, order.count()) == ("repeated_call", "no", 1) and "That one ran" in refusal.text
    assert [order.send_again().code for _ in range(2)] == ["ok"] * 2 and order.count() == 3


def test_a_call_that_was_cancelled_on_purpose_may_be_sent_again(world, client):
    order = Order(world, client)
    connection = order.start()
    until(order.count)
    world.stack.cancel(client.session, "first")
    connection.getresponse().close()
    connection.close()
    assert order.send_again().code == "ok" and order.count() == 2


def test_a_call_that_had_not_run_may_be_sent_again(world, client):
    order = Order(world, client)
    world.rule("app.test", "ask")
    connection = order.start()
    until(world.browser.is_asking)
    connection.close()
    world.stack.result_of(client.name)
    world.rule("app.test", "full")
    assert order.send_again().code == "ok" and order.count() == 1
