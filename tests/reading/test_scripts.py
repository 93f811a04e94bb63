import pytest

STRICT = [
    "script-src 'self'",
    "require-trusted-types-for 'script'; trusted-types 'none'",
]
FORMS = [
    ("return await Promise.resolve(++runs)", 1),
    ("return new Promise((done) => setTimeout(done, 10, ++runs))", 1),
    ("++runs", 1),
    ("++runs; // count", 1),
    ("return ++runs // count", 1),
    ("({n: ++runs})", {"n": 1}),
    ("const n = ++runs;\nreturn n", 1),
    ("let n = 1; runs += n", None),
]


@pytest.mark.parametrize(("code", "value"), FORMS)
def test_a_script_runs_once_and_gives_its_value(world, code, value):
    tab = world.open("<script>runs = 0</script>")
    assert tab.js(code) == value
    assert tab.js("runs") == 1


def test_undefined_is_a_success_with_a_notice(world):
    assert world.open("").ok("inject_script", code="return").texts == [
        "null",
        "[bmcp: the script ran and returned undefined]",
    ]


def test_values_that_json_lacks_take_a_useful_form(world):
    tab = world.open("<p id=p>Hi</p>")
    code = """const cycle = {name: 'c'}; cycle.self = cycle;
    return {z: p, a: new Map([['k', 1]]), date: new Date(0), big: 2n ** 70n, cycle, set: new Set([1]), nan: NaN,
      error: new RangeError('no'), list: document.querySelectorAll('p'), weak: new WeakMap(), huge: 1e21}"""
    assert tab.js(code) == {
        **{"z": '<p id="p">Hi</p>', "a": [["k", 1]], "date": "1970-01-01T00:00:00.000Z", "big": str(2**70)},
        **{"cycle": {"name": "c", "self": "[circular]"}, "set": [1], "nan": "NaN", "error": "RangeError: no"},
        **{"list": ['<p id="p">Hi</p>'], "weak": "[object WeakMap]", "huge": 1e21},
    }


@pytest.mark.parametrize("code", ["'x'.repeat(20e6)", "Array(5e6).fill({a: 1})"])
def test_a_huge_value_is_cut_with_a_notice_and_stays_json(world, code):
    reply = world.open("").ok("inject_script", code=code)
    assert 1000 < len(reply.value) < 60_000 and "was cut" in reply.texts[1]


@pytest.mark.parametrize(
    ("code", "said", "ran"),
    [
        ("return (", "SyntaxError", "no"),
        ("throw new TypeError('mine')", "TypeError: mine", "yes"),
        ("await Promise.reject({why: 1})", "why", "yes"),
        ("JSON.parse('{')", 'threw "SyntaxError', "yes"),
    ],
)
def test_a_failure_gives_the_real_message(world, code, said, ran):
    reply = world.open("").call("inject_script", code=code)
    assert (reply.code, reply.ran) == ("script_error", ran) and said in reply.text and "Policy" not in reply.text


def test_code_that_mentions_sensitive_apis_gets_notices(world):
    texts = world.open("").ok("inject_script", code="[typeof fetch, document.cookie, localStorage.length]").texts
    assert texts[1:] == [f"[bmcp: the code mentions {kind} APIs]" for kind in ("network", "cookie", "storage")]


def test_a_script_that_outlives_its_page_does_not_hang(world):
    tab = world.open("")
    reply = tab.call("inject_script", code=f"location = '{world.site.page('Next')}'; await new Promise(() => {{}})")
    assert (reply.code, reply.ran) == ("page_changed", "unknown")


def test_strict_pages_need_the_user_scripts_switch(own_world):
    tabs = [own_world.open("<title>T</title>", headers={"Content-Security-Policy": policy}) for policy in STRICT]
    for tab in tabs:
        reply = tab.call("inject_script", code="1")
        assert (reply.code, reply.ran) == ("csp_blocked", "no") and "Allow User Scripts" in reply.text

    own_world.browser.options().click("Allow scripts on strict sites…")
    own_world.browser.attach("chrome://extensions/?id=")
    own_world.browser.allow_user_scripts()
    for tab in tabs:
        assert tab.js("document.title") == "T"
        for code, value in FORMS:
            tab.js("window.runs = 0")
            assert (tab.js(code), tab.js("runs")) == (value, 1)
        assert "SyntaxError" in tab.call("inject_script", code="return (").text
        assert "mine" in tab.call("inject_script", code="throw Error('mine')").text

    own_world.browser.allow_user_scripts(False)
    assert tabs[0].call("inject_script", code="1").code == "csp_blocked"
