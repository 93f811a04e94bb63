"""From a target as a client writes it to its one spelling: ref_12, button, button "Save" or text "More"."""

import re

from bmcp.frontend.refusals import invalid, show

TARGET = re.compile(r'ref_\d{1,15}|(?!text$|text "\s*"$)[a-z-]+( ".*")?', re.DOTALL)
PASTED_ELEMENT = re.compile(r"\[?(ref_\d+)(?:[ \]].*)?")
SINGLE_QUOTED = re.compile(r"([a-z-]+) +'(.*)'")
CURLY_QUOTED = re.compile(r"([a-z-]+) +[“”„‘’‚«»](.*)[“”‘’«»]", re.DOTALL)
ESCAPE = re.compile(r"\\.", re.DOTALL)
ATTRIBUTE_VALUE = re.compile(r"=[^\s\]]*")
# With names emptied. An ambiguous target's candidates are listed as `[ref_3 button "Go"] near "Row"`.
NEXT_ELEMENT = re.compile(r'(?:""|\])[\s,;|]*+(?:and |or )?\[?(?!near )[a-z-]++ ""')
NEXT_SINGLE_QUOTED = re.compile(r"'[\s,;|]++(?:and |or )?(?!and |or )[a-z-]++ +'")


def normalise(given: str) -> str:
    target = plain = given.strip()
    if curly := CURLY_QUOTED.fullmatch(target):
        target = f'{curly[1]} "{curly[2]}"'
        plain = re.sub("[“”„«»]", '"', target)
    if _names_several(plain):
        raise invalid(f"{show(given)} names several elements. A target is one element: give each a step of its own.")
    if pasted := PASTED_ELEMENT.fullmatch(target):
        target = pasted[1]
    elif quoted := SINGLE_QUOTED.fullmatch(target):
        target = f'{quoted[1]} "{quoted[2]}"'
    if not TARGET.fullmatch(target):
        raise invalid(f'{show(given)} is not a target. Use ref_12, button "Save" or text "More"; CSS is not taken.')
    return target


def _names_several(target: str) -> bool:
    unescaped = ESCAPE.sub("__", target)
    if re.match(r"\[?ref_\d", target):
        return _goes_past_its_ref(unescaped)
    if SINGLE_QUOTED.fullmatch(target):
        return NEXT_SINGLE_QUOTED.search(unescaped) is not None
    return _has_second_name(unescaped)


def _goes_past_its_ref(pasted: str) -> bool:
    pieces = pasted.split('"')
    quotes_pair_up = len(pieces) % 2 == 1
    markup = ATTRIBUTE_VALUE.sub("", '""'.join(pieces[::2]) if quotes_pair_up else pasted)
    return len(re.findall(r"\bref_\d", markup)) > 1 or NEXT_ELEMENT.search(markup) is not None


def _has_second_name(target: str) -> bool:
    """Tells `button "A" button "B"` from `button "Say "hi" now"`, whose inner quotes hug the word between them."""
    pieces = target.split('"')
    for name, gap in zip(pieces[1:-3:2], pieces[2:-2:2], strict=True):
        closes_name = not name[-1:].isspace() or gap[:1].isspace()
        opens_name = gap[-1:].isspace() or gap in ("", ",", ";", "|")
        if closes_name and opens_name:
            return True
    return False
