"""Native date and time inputs, and jQuery UI's calendar."""

from datetime import datetime

from benchmarks.miniwob.agent import SUBMIT, click, fill, text


def pick_date(agent, field, date):
    wanted = datetime.strptime(date, "%m/%d/%Y")
    agent.act(click(field))
    shown = datetime.strptime(" ".join(agent.read().match(r"\b([A-Z][a-z]+)\s(20\d\d)$")), "%B %Y")
    months = (wanted.year - shown.year) * 12 + wanted.month - shown.month
    # By text, not by ref, since each turn of the calendar replaces its elements.
    turn = click(text("Next" if months > 0 else "Prev"))
    agent.act(*[turn] * abs(months), click(f'link "{wanted.day}"'))


def enter_date(agent, page):
    date = datetime.strptime(page.match(r"Enter (\S+) as"), "%m/%d/%Y")
    agent.act(fill(page.first("textbox"), f"{date:%Y-%m-%d}"), SUBMIT)


def enter_time(agent, page):
    time = datetime.strptime(page.match(r"Enter (.*) as the time"), "%I:%M %p")
    agent.act(fill(page.first("textbox"), f"{time:%H:%M}"), SUBMIT)


def choose_date(agent, page):
    pick_date(agent, page.first("textbox"), page.match(r"Select (\S+) as"))
    agent.act(SUBMIT)


SOLVERS = [enter_date, enter_time, choose_date]
