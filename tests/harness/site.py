"""Web sites on loopback. Every *.test name reaches the one server, so a test can have as many sites as it likes."""

import itertools
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        site = self.server.site
        site.requests.append((self.headers["Host"].partition(":")[0], self.path, self.body))
        with suppress(ConnectionError):
            site.routes.get(urlsplit(self.path).path, lambda request: request.reply("Not found", status=404))(self)

    do_POST = do_PUT = do_DELETE = do_GET

    def reply(self, body, status=200, headers=None):
        self.send_response(status)
        for name, value in {"Content-Type": "text/html; charset=utf-8", **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body if isinstance(body, bytes) else body.encode())
        self.wfile.flush()

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 128


class Site:
    def __init__(self):
        self.routes = {}
        self.requests = []
        self.closing = threading.Event()
        self._numbers = itertools.count(1)
        self._server = Server(("127.0.0.1", 0), Handler)
        self._server.site = self
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()

    def route(self, handler, host="app.test", path=None):
        path = path or f"/p{next(self._numbers)}"
        self.routes[path] = handler
        return f"http://{host}:{self.port}{path}"

    def file(self, body, host="app.test", path=None, status=200, headers=None):
        return self.route(lambda request: request.reply(body, status, headers), host, path)

    def page(self, html, **options):
        return self.file(f"<!doctype html>{html}", **options)

    def slow(self, body, seconds, **options):
        def answer(request):
            self.closing.wait(seconds)  # the site's own delay, which is what is tested
            request.reply(body, **options)

        return self.route(answer)

    def endless(self, start=None, host="app.test"):
        """A response that never ends, or with no `start` never begins."""

        def stall(request):
            if start is not None:
                request.reply(f"<!doctype html>{start}{' ' * 2048}")
            self.closing.wait()

        return self.route(stall, host)

    def hits(self, url):
        return [body for _, path, body in self.requests if urlsplit(path).path == urlsplit(url).path]
