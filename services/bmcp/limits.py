"""Every limit of the Python side. The extension has its own."""

MB = 1_000_000

# Sizes
REQUEST_BYTES = 4 * MB
MESSAGE_BYTES = 16 * MB  # on the bus and the WebSocket; holds a full upload as base64
HANDSHAKE_BYTES = 4096
REPLY_TEXT_BYTES = MB
REPLY_IMAGE_BYTES = MB  # of base64
UPLOAD_BYTES = 10 * MB
NAME_CHARS = 64
ARGUMENT_CHARS = 10_000  # of a target, query, text to wait for, and the like
URL_CHARS = 2 * 1024 * 1024  # Chrome's own limit

# What an audit record keeps
LOGGED_CHARS = 300
LOGGED_URL_CHARS = 2000
LOGGED_ITEMS = 20
LOGGED_SITES = 200

# Counts
STEPS = 50
UPLOAD_FILES = 1000
CALLS_IN_FLIGHT = 256
HTTP_CONNECTIONS = 768
UNAUTHENTICATED_SOCKETS = 32

# Times, in seconds
CALL_SECONDS = 50
REPLY_GRACE = 0.5  # each hop outwaits the next by this much, so that the best-informed one explains a timeout
LAST_WORD_SECONDS = 3.0  # for a browser to say how far a cancelled or timed-out call got
PEER_WAIT = 5.0  # for a service or a browser that is on its way back
HANDSHAKE_SECONDS = 5.0
HEARTBEAT_SECONDS = 10.0
REFUSAL_WINDOW = 60.0
STILL_REFUSED_SECONDS = 12.0  # a refused extension tries again every 5 s
START_SECONDS = 90.0  # a virus scanner makes a first start slow
FILE_IN_USE_SECONDS = 2.0  # Windows will not replace a file that another program has open
REPEAT_WINDOW = 60.0  # in which a call counts as the repeat of one whose answer was lost
STOP_SECONDS = 1.5
