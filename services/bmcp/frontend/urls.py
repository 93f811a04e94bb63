"""Addresses, read as the browser reads them: by the WHATWG URL standard, which pydantic-core's parser follows."""

import re

from pydantic_core import Url, ValidationError

from bmcp import limits
from bmcp.frontend.refusals import invalid, show, too_long
from bmcp.text import well_formed

WRAPPERS = {"<": ">", '"': '"', "'": "'", "`": "`", "(": ")", "“": "”", "‘": "’", "«": "»"}
PADDING = "".join(map(chr, range(0x21)))  # what the standard strips from both ends
IGNORED = str.maketrans("", "", "\t\n\r")  # and what it drops anywhere
SCHEME = re.compile(r"([a-zA-Z][a-zA-Z0-9+.-]*+):(?!\d++(?:[/\\?#]|$))")  # not the host of localhost:3000
# The standard takes more, such as a stray quote or comma, but no such name can be looked up.
HOST = re.compile(r"\[[\da-f:]+\]|\.*+[\w-][\w.-]*")
IP_ADDRESS = re.compile(r"\[.*|[\d.]+")
WRITTEN_HOST_CHARS = 3000  # 253 characters, all percent-encoded. Punycode's cost grows faster than its input.


def normalise(given: str) -> str:
    """The address that was meant, with a scheme and nothing round it."""
    scheme, rest = _split_scheme(_unwrap(well_formed(given)).translate(IGNORED))
    url = _parse(scheme or "https", rest)
    # The standard reads a lone port, such as 3000, as the address 0.0.11.184.
    if url is None or (scheme is None and re.fullmatch(r"0\.(?!0\.0\.0$)[\d.]+", url.host or "")):
        raise invalid(f"{show(given)} is not a URL. Give a whole address, such as https://example.com/page.")
    if (length := len(str(url))) > limits.URL_CHARS:
        raise too_long("url, once encoded,", length, limits.URL_CHARS)
    return f"{scheme or _likely_scheme(url.host or '')}://{rest}"


def split(normalised: str) -> tuple[str, str]:
    """Its origin and path, and then its query and fragment. Credentials are in neither."""
    url = Url(normalised)
    port = "" if url.port == {"http": 80, "https": 443}[url.scheme] else f":{url.port}"
    query = "" if url.query is None else f"?{url.query}"
    fragment = "" if url.fragment is None else f"#{url.fragment}"
    return f"{url.scheme}://{url.host}{port}{url.path}", query + fragment


def _unwrap(text: str) -> str:
    for _ in range(3):  # as in "<http://a.test/>"
        text = text.strip().strip(PADDING)
        if len(text) < 2 or WRAPPERS.get(text[0]) != text[-1]:
            break
        text = text[1:-1]
    return text.strip().strip(PADDING)


def _split_scheme(text: str) -> tuple[str | None, str]:
    if scheme := SCHEME.match(text):
        if scheme[1].lower() not in ("http", "https"):
            raise invalid(f"{scheme[1][:20]}: URLs are refused. Only http and https can be opened.")
        return scheme[1].lower(), text[scheme.end() :].lstrip("/\\")
    return None, text.lstrip("/\\") if text.startswith(("//", "\\")) else text


def _parse(scheme: str, rest: str) -> Url | None:
    written_host = re.split(r"[/\\?#]", rest, maxsplit=1)[0].rpartition("@")[2]
    if not 0 < len(written_host) <= WRITTEN_HOST_CHARS:
        return None
    try:
        url = Url(f"{scheme}://{rest}")
    except ValidationError:
        return None
    return url if HOST.fullmatch(url.host or "") and url.port != 0 else None


def _likely_scheme(host: str) -> str:
    """Local names and bare addresses seldom have a certificate."""
    is_local = host.rpartition(".")[2] in ("localhost", "test") or IP_ADDRESS.fullmatch(host)
    return "http" if is_local else "https"
