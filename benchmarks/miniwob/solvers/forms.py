"""Text fields, selects and spinners."""

import re

from benchmarks.miniwob.agent import SUBMIT, click, fill


def enter_text(agent, page):
    agent.act(fill(page.first("textbox"), page.match(r'Enter "(.*)" into')), SUBMIT)


def login_user(agent, page):
    values = page.match(r'username "(.*)" and the password "(.*)" into')
    agent.act(*map(fill, page.all("textbox"), values), click('button "Login"'))


def choose_list(agent, page):
    agent.act(fill(page.first("combobox"), page.match(r"Select (.*) from the list")), SUBMIT)


def read_table(agent, page):
    key = page.match(r"value of (.*) into")
    agent.act(fill(page.first("textbox"), page.match(rf"\| {re.escape(key)} \| (.*) \|")), SUBMIT)


def multi_orderings(agent, page):
    values = page.match(r"for (.*) movies directed by (.*) from year (\d+)")
    fields = [page.match(rf"\| {label} \| \[(ref_\d+)") for label in ("Genre", "Director", "Year")]
    agent.act(*map(fill, fields, values), click('clickable "Submit"'))


def use_spinner(agent, page):
    # The field refuses keys, so the arrows are the way a person has.
    wanted = int(page.match(r"Select (-?\d+) with"))
    up, down = page.all("button", "")
    agent.act(*[click(up if wanted > 0 else down)] * abs(wanted), SUBMIT)


def search_engine(agent, page):
    words, position = page.match(r'enter "(.*)" and press .* the (\d+)\w\w search result')
    agent.act(fill(page.first("textbox"), words), click('button "Search"'))
    sheet, index = divmod(int(position) - 1, 3)
    if sheet:
        agent.act(click(f'link "{sheet + 1}"'))
    results = [link for link in agent.read().all("link") if link.name[:1].isalpha()]
    agent.act(click(results[index]))


SOLVERS = [enter_text, login_user, choose_list, read_table, multi_orderings, use_spinner, search_engine]
