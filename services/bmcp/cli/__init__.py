"""The `bmcp` command. Each subcommand imports what it needs when it runs, so that all start quickly."""

import os
import sys
from pathlib import Path
from typing import Any

import click

from bmcp import __version__
from bmcp.cli.clients import CLIENTS
from bmcp.errors import SetupError
from bmcp.text import printable


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except SetupError as error:
            raise click.ClickException(printable(str(error), keep="\n")) from None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, message="bmcp %(version)s")
@click.pass_context
def main(context: click.Context) -> None:
    """Let an AI assistant read and use the browser you are logged in to.

    \b
    Examples:
      bmcp up                           run bmcp for your own Chrome
      bmcp up --browser                 or with a separate browser, ready paired
      bmcp config claude-code --write   connect an MCP client
      bmcp logs                         watch what the assistant does

    \b
    Completion: eval "$(_BMCP_COMPLETE=bash_source bmcp)"   (or zsh_source, fish_source)
    Exit codes: 0 success, 1 failure, 2 wrong usage.
    """
    # Pages hold any character, so what gives their text is UTF-8. The rest names files, as the system spells them.
    gives_page_text = context.invoked_subcommand in ("call", "logs", "stdio")
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            is_data = gives_page_text and stream is sys.stdout
            stream.reconfigure(encoding="utf-8" if is_data else sys.getfilesystemencoding(), errors="backslashreplace")


@main.command("up")
@click.option("--port", type=click.IntRange(1, 65534), metavar="N", help="MCP port (12307); the extension's is N + 1.")
@click.option("--config", "config_file", type=click.Path(path_type=Path), metavar="F", help="A supervisor.toml.")
@click.option("--upload-dir", type=click.Path(path_type=Path), multiple=True, metavar="D", help="Allow uploads from D.")
@click.option("--browser", is_flag=True, help="Also start a browser on bmcp's own profile, and pair it.")
@click.option("--headless", is_flag=True, help="With --browser: show no window.")
@click.option(
    "--access", type=click.Choice(["private", "read", "ask", "act", "full"]), help="With --browser: set Other sites."
)
def up_command(
    port: int | None,
    config_file: Path | None,
    upload_dir: tuple[Path, ...],
    browser: bool,
    headless: bool,
    access: str | None,
) -> None:
    """Run bmcp until Ctrl+C.

    \b
    Examples:
      bmcp up --upload-dir ~/Documents/outbox
      bmcp up --browser --headless --access full
    """
    from bmcp import config
    from bmcp.cli.up import BrowserOptions, run

    if (headless or access) and not browser:
        raise click.UsageError("--headless and --access need --browser. In your own browser, set access in the popup.")
    run(config.load(config_file, port, upload_dir), BrowserOptions(headless, access) if browser else None)


@main.command("logs")
@click.option("-n", "count", type=click.IntRange(0), default=20, metavar="N", help="How many to show (20).")
@click.option("-f", "--follow/--no-follow", default=None, help="Keep showing new ones. Default: on a terminal.")
@click.option("--json", "as_json", is_flag=True, help="The records themselves, one a line.")
@click.option("--tool", metavar="NAME", help="Only calls of this tool.")
@click.option("--site", metavar="HOST", help="Only calls that touched this host or its subdomains.")
@click.option("--since", metavar="WHEN", help="Only since 10m, 2h or 3d ago, or a local 2026-01-31T09:00.")
@click.option("--errors", is_flag=True, help="Only failures and refusals.")
@click.option("--steps", is_flag=True, help="Each step of an act under its call, and the files that a call saved.")
@click.option("--verify", is_flag=True, help="Check the hash chain instead; exit 1 on damage or loss.")
def logs_command(count: int, follow: bool | None, as_json: bool, steps: bool, verify: bool, **filters: Any) -> None:
    """Show the audit log.

    \b
    Examples:
      bmcp logs --site bank.example --since 2h
      bmcp logs --json -n 1000 | jq .tool
    """
    from bmcp.cli import logs
    from bmcp.cli.log_filter import Filter

    if verify:
        logs.check_chain()
    else:
        logs.show(Filter(**filters), count, sys.stdout.isatty() if follow is None else follow, as_json, steps)


@main.command("status")
@click.option("--json", "as_json", is_flag=True, help="Only the services and browsers, as JSON.")
def status_command(as_json: bool) -> None:
    """Check each link, and name the fix for the first broken one."""
    from bmcp.cli import status

    sys.exit(0 if (status.print_json() if as_json else status.diagnose()) else 1)


@main.command("call")
@click.argument("tool")
@click.argument("arguments", metavar="[JSON]", default="{}")
def call_command(tool: str, arguments: str) -> None:
    """Call one tool. Images go to files. With - as JSON, it is read from stdin, as UTF-8 or UTF-16.

    \b
    Examples:
      bmcp call list_tabs
      bmcp call navigate '{"url": "example.com"}'
    """
    from bmcp.cli.call import call_tool

    sys.exit(0 if call_tool(tool, sys.stdin.buffer.read() if arguments == "-" else arguments) else 1)


@main.command()
@click.option("--rotate", is_flag=True, help="Replace it. Running services drop the old one at once.")
def token(rotate: bool) -> None:
    """Print the token."""
    from bmcp import tokens

    click.echo(tokens.rotate() if rotate else tokens.ensure())
    if rotate:
        click.echo("The old token no longer works. Paste this one into the popup and your clients' configs.", err=True)


@main.command("config")
@click.argument("client", type=click.Choice(list(CLIENTS), case_sensitive=False), default="claude-code")
@click.option("--write", is_flag=True, help="Add bmcp to the client's own file for your user, after a backup.")
@click.option("--stdio", is_flag=True, help="Connect through `bmcp stdio`, so that the config holds no token.")
def config_command(client: str, write: bool, stdio: bool) -> None:
    """Print an MCP client's config, and on stderr where it goes. Or write it there.

    \b
    Examples:
      bmcp config claude-code --write
      bmcp config codex --stdio --write
      bmcp config cursor
    """
    from bmcp.cli import client_setup

    (client_setup.write if write else client_setup.show)(CLIENTS[client], stdio)


@main.command()
def extension() -> None:
    """Print the folder to load at chrome://extensions."""
    from bmcp.extension import install

    click.echo(os.fsencode(install()))


@main.command("stdio")
def stdio_command() -> None:
    """Bridge an MCP client that cannot speak HTTP to the running bmcp."""
    from bmcp.cli.stdio import Bridge

    Bridge().run()
