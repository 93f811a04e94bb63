"""What commit 94145a3, version 1.0.0, wrote and offered must keep working. Its files are never to be edited.

token.json               its token file, with fixed bytes in place of random ones
supervisor.toml          its config, with every key
audit/                   its log of a session with every kind of event, over three files
logs.txt                 what its `bmcp logs` showed of that log, in UTC
extension-settings.json  chrome.storage.local, after pairing and adding rules in its popup
tools-list.json          its answer to tools/list
"""

from pathlib import Path

RELEASED = Path(__file__).parent / "94145a3"
