"""A feed of our own, which loads its next posts when an IntersectionObserver sees its end."""

import json
import re
import secrets
from urllib.parse import parse_qs, urlsplit

from benchmarks.apps.agent import Agent, step, wait
from benchmarks.apps.serving import SOURCES, Server
from benchmarks.apps.tasks import App, Task, expect, expect_rows
from tests.harness.site import Handler

POSTS = 300
PAGE = 20
POST = r"Post \d+: [0-9a-f]+"


def start(server: Server) -> None:
    posts = [f"Post {number}: {secrets.token_hex(6)}" for number in range(1, POSTS + 1)]
    server.write("posts.txt", "\n".join(posts))

    def next_page(request: Handler) -> None:
        after = int(parse_qs(urlsplit(request.path).query)["after"][0])
        request.reply(json.dumps({"posts": posts[after : after + PAGE], "more": after + PAGE < POSTS}))

    server.site.route(next_page, path="/posts")
    server.publish("/", SOURCES / "feed.html")


def all_posts(server: Server) -> list[str]:
    return (server.folder / "posts.txt").read_text().splitlines()


def reach_last_post(agent: Agent) -> str:
    agent.navigate("/")
    steps = []
    for shown in range(PAGE, POSTS, PAGE):
        steps += [wait(text=f"Post {shown}:"), step("scroll", direction="bottom")]
    agent.act(*steps, wait(text="You are all caught up"))
    return agent.find(f"Post {POSTS}:").match(POST)


def is_last_post(server: Server, post: str) -> None:
    expect("the last post", post, all_posts(server)[-1])


def gather_posts(agent: Agent) -> list[str]:
    agent.navigate("/")
    return [post for part in agent.read_to_end(mode="text", scroll=True) for post in re.findall(POST, part.text)]


def are_all_posts(server: Server, posts: list[str]) -> None:
    expect_rows("posts", posts, all_posts(server))


APP = App(
    "feed",
    None,
    start,
    [Task("reach-last-post", reach_last_post, is_last_post), Task("gather-posts", gather_posts, are_all_posts)],
)
