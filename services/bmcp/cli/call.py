"""`bmcp call`: one tool call from the shell."""

import base64
import json
import os
import tempfile

import click

from bmcp.cli import endpoint
from bmcp.text import printable


def call_tool(tool: str, arguments: str | bytes) -> bool:
    example = """Give an object in single quotes, such as '{"tabId": 12}'."""
    try:
        parsed = json.loads(arguments.removeprefix("\ufeff") if isinstance(arguments, str) else arguments)
    except UnicodeDecodeError:
        raise click.UsageError("The arguments on stdin are not UTF-8 or UTF-16. Send them as UTF-8.") from None
    except (ValueError, RecursionError) as error:
        raise click.UsageError(f"The arguments are not valid JSON ({error}). {example}") from None
    if not isinstance(parsed, dict):
        raise click.UsageError(f"The arguments are not a JSON object. {example}")

    result = endpoint.call("bmcp call", tool, parsed)
    failed = bool(result.get("isError"))
    for index, block in enumerate(result["content"]):
        if block["type"] == "image":
            suffix = "." + block["mimeType"].removeprefix("image/")
            with tempfile.NamedTemporaryFile(prefix="bmcp-", suffix=suffix, delete=False) as file:
                file.write(base64.b64decode(block["data"]))
            click.echo(os.fsencode(file.name))
        else:
            # Later blocks are notices; on stderr they leave JSON and CSV fit for a pipe.
            click.echo(printable(block["text"], keep="\n\t\u200c\u200d"), err=failed or index > 0)
    return not failed
