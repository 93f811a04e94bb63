"""Making text from pages and clients safe to pass on."""

import unicodedata


def well_formed(text: str) -> str:
    """Replace lone surrogates, which UTF-8 cannot carry."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def printable(text: str, keep: str = "") -> str:
    """Spell out the characters that a terminal would obey or hide."""

    def is_shown(character: str) -> bool:
        return character.isprintable() or character in keep or unicodedata.category(character) == "Zs"  # any space

    if text.isprintable():
        return text
    return "".join(c if is_shown(c) else c.encode("unicode_escape").decode() for c in text)


def cut(text: str, chars: int) -> str:
    return text if len(text) <= chars else text[: chars - 1] + "…"
