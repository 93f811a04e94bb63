"""The frontend process."""

from bmcp.frontend.app import serve
from bmcp.service import run

run(serve)
