"""MediaWiki with VisualEditor, under PHP's own web server."""

from functools import partial

from benchmarks.apps.agent import Agent, Step, click, press, type_text, wait
from benchmarks.apps.installing import Packages, debian
from benchmarks.apps.serving import HOST, Server
from benchmarks.apps.tasks import App, Task, expect_rows

# Debian withdraws a version with each security update, so only the series can be pinned.
PINS = ["mediawiki=1:1.39.*", "mediawiki-classes=1:1.39.*"]
PINS += [f"php8.2-{part}" for part in ("cli", "common", "intl", "mbstring", "opcache", "sqlite3", "xml")]
PHP_EXTENSIONS = ["ctype", "fileinfo", "iconv", "intl", "mbstring", "pdo", "pdo_sqlite", "tokenizer"]
PHP_EXTENSIONS += ["dom", "xml", "xmlreader", "xmlwriter"]
SETTINGS = """
wfLoadExtension('VisualEditor');
$wgPingback = false;
$wgCacheDirectory = __DIR__ . '/cache';
$wgUploadDirectory = __DIR__ . '/images';
$wgVisualEditorShowBetaWelcome = false;
"""
LEAD = "The harbour lies on the north shore."
HISTORY = "The first pier was built of oak."
ARTICLE = f"{LEAD}\n\n== History ==\n{HISTORY}\n\n== Transport ==\nA ferry leaves every hour."
ADDED = "It burned down in 1871."


def start(server: Server) -> None:
    wiki = server.installed / "usr/share/mediawiki"
    [modules] = {file.parent for file in server.installed.glob("usr/lib/php/*/intl.so")}
    ini = [f"extension_dir={modules}", "zend_extension=opcache", *(f"extension={name}" for name in PHP_EXTENSIONS)]
    server.env |= {
        "PHPRC": str(server.write("php.ini", "\n".join(ini))),
        "PHP_INI_SCAN_DIR": "",
        "LD_LIBRARY_PATH": ":".join(map(str, server.installed.glob("**/lib/*-linux-gnu*"))),
        "MW_CONFIG_FILE": str(server.folder / "LocalSettings.php"),
        # VisualEditor's requests make requests of their own to the same server.
        "PHP_CLI_SERVER_WORKERS": "4",
    }
    php = server.installed / "usr/bin/php8.2"
    server.run(
        *(php, wiki / "maintenance/install.php", "--dbtype=sqlite", "--dbname=wiki", f"--dbpath={server.folder}"),
        *(f"--confpath={server.folder}", f"--server={server.url}", "--scriptpath=", "--skins=Vector"),
        *("--pass=correct horse battery", "Town wiki", "Admin"),
    )
    server.write("LocalSettings.php", f"{server.read('LocalSettings.php')}{SETTINGS}")
    server.run(php, wiki / "maintenance/edit.php", "Harbour", input=ARTICLE)
    server.spawn(php, "-S", f"{HOST}:{server.port}", "-t", wiki, ready="/index.php?title=Harbour")


def open_editor(agent: Agent) -> None:
    agent.navigate("/index.php?title=Harbour&veaction=edit")
    agent.act(wait('button "Save changes…"'), wait(text="You are not logged in"))


def add_paragraph_and_save(agent: Agent, *caret_steps: Step) -> None:
    agent.act(
        *(*caret_steps, press("End"), press("Enter"), type_text(ADDED)),
        *(click('button "Save changes…"'), wait('dialog "Save your changes"')),
        *(click('button "Save changes"'), wait(text="Your edit was saved")),
    )


def save_edit(agent: Agent) -> None:
    """At the top, where the caret starts."""
    open_editor(agent)
    add_paragraph_and_save(agent, click(agent.find(LEAD).first("textbox"), x=20, y=20))


def add_paragraph(agent: Agent) -> None:
    """In the middle, where only a click can put the caret."""
    open_editor(agent)
    add_paragraph_and_save(agent, click(f'text "{HISTORY}"'))


def paragraph_follows(paragraph: str, server: Server, _: None) -> None:
    _, text = server.request("GET", "/index.php?title=Harbour&action=raw")
    expect_rows("lines", text.splitlines(), ARTICLE.replace(paragraph, f"{paragraph}\n\n{ADDED}").splitlines())


APP = App(
    "mediawiki",
    Packages(debian, PINS),
    start,
    [
        Task("save-edit", save_edit, partial(paragraph_follows, LEAD)),
        Task("add-paragraph", add_paragraph, partial(paragraph_follows, HISTORY)),
    ],
)
