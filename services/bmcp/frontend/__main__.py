"""The frontend process."""

import gc

gc.disable()  # collecting while the SDK builds its models slows the start; `Service.ready` turns it back on

from bmcp.frontend.app import serve  # noqa: E402
from bmcp.service import run  # noqa: E402

run(serve)
