"""A small server for one site. It answers from memory, so it can give out no other file."""

from __future__ import annotations

import contextlib
import gzip
import hashlib
import ipaddress
import socket
import socketserver
from functools import cache
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import PurePosixPath
from urllib.parse import unquote

from cgt.web.site.runtime import Files

_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".css": "text/css",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
    ".zip": "application/zip",
}


class Server(socketserver.ThreadingTCPServer):
    """It listens from the start; `serve_forever` answers."""

    daemon_threads = True
    allow_reuse_address = not hasattr(socket, "SO_EXCLUSIVEADDRUSE")  # Windows would share the port
    request_queue_size = 256  # a class opens the link at the same moment

    def __init__(self, files: Files, host: str, port: int) -> None:
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        self.files = files
        self.packed = cache(lambda name: gzip.compress(files[name], 6, mtime=0))
        self.tag = cache(lambda name: f'W/"{hashlib.sha256(files[name]).hexdigest()[:16]}"')
        super().__init__((host, port), _Handler)

    def server_bind(self) -> None:
        if self.address_family == socket.AF_INET6:  # on Windows, "::" would leave out IPv4
            self.socket.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
        super().server_bind()

    def url(self, host: str | None = None) -> str:
        host = host or str(self.server_address[0])
        return f"http://{f'[{host}]' if ':' in host else host}:{self.server_address[1]}/"


def network_addresses() -> list[str]:
    """The IPv4 addresses at which another machine could reach this one.

    Adapters that are down are left out. So is an address that an adapter gave itself for want of
    a network (169.254.x.x), unless there is no other.
    """
    import psutil

    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    addresses = [
        ipaddress.IPv4Address(found.address)
        for name, adapter in psutil.net_if_addrs().items()
        for found in adapter
        if name in up and found.family == socket.AF_INET
    ]
    outward = [address for address in addresses if not address.is_loopback]
    assigned = [address for address in outward if not address.is_link_local]
    return [str(address) for address in assigned or outward]


class _Handler(BaseHTTPRequestHandler):
    server: Server
    protocol_version = "HTTP/1.1"
    timeout = 60

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):  # a page was closed while it loaded
            super().handle()

    def do_GET(self) -> None:
        self.wfile.write(self._head())

    def do_HEAD(self) -> None:
        self._head()

    def _head(self) -> bytes:
        """Send the headers, and return the body."""
        name = unquote(self.path.partition("?")[0]).removeprefix("/") or "index.html"
        if name not in self.server.files:
            self.send_error(HTTPStatus.NOT_FOUND)
            return b""
        known = self.headers.get("If-None-Match") == self.server.tag(name)
        self.send_response(HTTPStatus.NOT_MODIFIED if known else HTTPStatus.OK)
        self.send_header("ETag", self.server.tag(name))
        self.send_header("Cache-Control", "no-cache")
        self.send_header("Vary", "Accept-Encoding")
        body = b""
        if not known:
            body = self.server.files[name]
            if "gzip" in self.headers.get("Accept-Encoding", ""):
                body = self.server.packed(name)
                self.send_header("Content-Encoding", "gzip")
            self.send_header("Content-Type", _TYPES[PurePosixPath(name).suffix])
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        return body

    def log_message(self, format: str, *args: object) -> None:
        """Nothing is recorded of who came."""
