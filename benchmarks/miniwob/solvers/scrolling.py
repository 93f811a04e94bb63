"""Text areas and lists that hold more than they show."""

from benchmarks.miniwob.agent import SUBMIT, click, fill, step


def scroll_text(agent, page):
    area, answer = page.all("textbox")
    words = area.attributes["value"].split()
    word = words[0 if page.match(r"Find the (\w+) word") == "first" else -1]
    agent.act(fill(answer, word.strip(".,")), SUBMIT)


def scroll_text_2(agent, page):
    agent.act(step("scroll", page.first("textbox"), direction=page.match(r"to the (top|bottom) of")), SUBMIT)


def click_scroll_list(agent, page):
    names = page.match(r"Select (.*) from the scroll list").split(", ")
    agent.act(step("fill", page.first("listbox"), values=names), SUBMIT)


def sign_agreement(agent, page):
    if "Click the cancel button" in page.text:
        return agent.act(click('button "Cancel"'))
    name, button = page.match(r'enter the name "(.*)" then press "(\w+)"')
    area, field = page.all("textbox")
    agent.act(step("scroll", area, direction="bottom"), fill(field, name), click(page.first("button", button)))


SOLVERS = [scroll_text, scroll_text_2, click_scroll_list, sign_agreement]
