"""An address is read as the browser reads it, in the call and in its record."""

import itertools
import json
from contextlib import suppress

import pytest

from bmcp.errors import CallError
from bmcp.frontend.redaction import redact
from bmcp.frontend.validation import find_tool, validate

NAVIGATE = find_tool("navigate")


def sent_and_logged(given):
    args = validate(NAVIGATE, {"url": given, "tabId": None})
    return args["url"], redact(NAVIGATE, args)["url"]


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        ("example.com", "https://example.com"),
        ("example.com:8443/a?b", "https://example.com:8443/a?b"),
        ("localhost:3000", "http://localhost:3000"),
        ("localhost:3000\\a", "http://localhost:3000\\a"),
        (" 127.0.0.1/x ", "http://127.0.0.1/x"),
        ("0x7f.1", "http://0x7f.1"),
        ("0.0.0.0:8000", "http://0.0.0.0:8000"),
        ("[::1]:80", "http://[::1]:80"),
        ("//my_app.test", "http://my_app.test"),
        ("\\\\a.test\\b", "http://a.test\\b"),
        ("HTTP://Example.com/A", "http://Example.com/A"),
        ("http:example.com", "http://example.com"),
        ("http:\\\\a.test\\b", "http://a.test\\b"),
        ("ht\ntps://a.\ttest/long\r\npath", "https://a.test/longpath"),
        ("bücher.example/a b", "https://bücher.example/a b"),
        ("http://a.test/wiki/A_(b)", "http://a.test/wiki/A_(b)"),
        *((wrapped % "http://a.test/", "http://a.test/") for wrapped in ("<%s>", '"%s"', "`%s`", "“%s”", ' "< %s >"')),
        ("'a.test'", "http://a.test"),
    ],
)
def test_the_address_that_was_meant_is_opened(given, meant):
    assert sent_and_logged(given)[0] == meant


@pytest.mark.parametrize(
    "given",
    [
        *("http://127.0.0.1.1/", "http://256.0.0.1", "http://a.1/", "http://[::1", "http://a.test:99999", "a.test:0"),
        *("<http://a.test/", '"http://a.test/', "http://a.test>", "a.test,", "http://a%20b.test", "http://."),
        *(" ", "<>", "http://", "http://ada@", "/path", "?q", "3000"),
    ],
)
def test_what_is_no_address_is_called_none(given):
    with pytest.raises(CallError, match=r"invalid_argument .* is not a URL"):
        sent_and_logged(given)


@pytest.mark.parametrize("given", ["<javascript:alert(1)>", "java\nscript:alert(1)", "\x01file:///etc"])
def test_another_scheme_is_refused_however_it_is_written(given):
    with pytest.raises(CallError, match="URLs are refused"):
        sent_and_logged(given)


@pytest.mark.parametrize(
    ("given", "logged"),
    [
        ("https://bank.test\\@news.test/", "https://bank.test/@news.test/"),
        ("https://bank.test#@news.test/", "https://bank.test/?<12 characters>"),
        ("https://ada:p@ss@news.test:443/a/../b?q=1", "https://news.test/b?<4 characters>"),
        ("http://bank.test\ud800@news.test", "http://news.test/"),
        ("http://2130706433:81", "http://127.0.0.1:81/"),
        ("http://ＢＡＮＫ。%74est", "http://bank.test/"),
    ],
)
def test_the_record_names_the_real_host_and_no_credentials(given, logged):
    assert sent_and_logged(given)[1] == logged


def test_the_browser_reads_each_address_as_its_record_does(world):
    """Nothing is opened: the browser only parses."""
    starts = ["", "//", "http://", "HTTPS:", "https:\\/", "http:///"]
    users = ["", "ada:pw@", "b.test\\@", "b.test/@", "b.test?@", "b.test%2f@", "a@b@", "b.test\t@", "b.test／@"]
    hosts = [
        "a.test",
        "A.TEST.",
        "faß.test",
        "ａ。test",
        "a\u00ad.test",
        "%61.test",
        "0x7f.1",
        "0177.1",
        "[0::1]",
        "1.2.3.4.5",
    ]
    ends = ["", ":80", ":0443/", ":8080\\x", ":", "#@c.test"]
    read = []
    for parts in itertools.product(starts, users, hosts, ends):
        with suppress(CallError):
            read.append(sent_and_logged("".join(parts)))
    assert len(read) > 2500
    origins = world.popup.eval(f"{json.dumps([sent for sent, _ in read])}.map((url) => URL.parse(url)?.origin)")
    assert [pair for pair, origin in zip(read, origins, strict=True) if not pair[1].startswith(f"{origin}/")] == []
