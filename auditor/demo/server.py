"""Serves the invented casinos on loopback, and receives the demo's alerts."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qs, urlsplit

from auditor.demo.casinos import InventedCasino


@contextmanager
def serve(casinos: dict[str, InventedCasino], alerts: list[str]) -> Iterator[str]:
    """Gives the server's host and port. The title of each alert received is added to `alerts`."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            url = urlsplit(self.path)
            slug, _, resource = url.path.strip("/").partition("/")
            if (casino := casinos.get(slug)) is None:
                self._reply(404, "Not found")
            elif casino.blocked:
                self._reply(403, "<title>Just a moment...</title>", {"cf-mitigated": "challenge"})
            elif resource == "history":
                page = int(parse_qs(url.query).get("page", ["1"])[0])
                self._reply(200, json.dumps(casino.history(page)), {"Content-Type": "application/json"})
            else:
                self._reply(200, casino.page(), {"Content-Type": "text/html; charset=utf-8"})

        def do_POST(self) -> None:
            alerts.append(json.loads(self.rfile.read(int(self.headers["Content-Length"])))["title"])
            self._reply(200, "")

        def _reply(self, status: int, body: str, headers: dict[str, str] | None = None) -> None:
            self.send_response(status)
            for name, value in {**(headers or {}), "Content-Length": str(len(body.encode()))}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body.encode())

        def log_message(self, format: str, *args: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
