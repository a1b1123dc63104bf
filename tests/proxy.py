"""A proxy on loopback, in front of a server that the test has started, which cuts and stalls connections."""

import socket
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Event, Thread
from urllib.parse import urlsplit

from plangraph.store import queries


class Proxy(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, address):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.target = "127.0.0.1", urlsplit(address.uri).port
        self.variables = {
            "PLANGRAPH_URI": f"bolt://127.0.0.1:{self.server_address[1]}",
            "PLANGRAPH_PASSWORD": address.password,
        }
        self.connections = []
        self.before_sending = lambda connection, data: None
        """Called with each piece that a client sends, before the server gets it."""

    def __enter__(self):
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.cut()
        self.server_close()

    def cut(self):
        for connection in self.connections:
            connection.cut()

    def cut_lock(self):
        for connection in self.connections:
            if connection.holds_lock:
                connection.cut()

    def on(self, text, action):
        """Do this once, with the connection, when a client sends the text."""

        def before_sending(connection, data):
            if text in data:
                self.before_sending = lambda connection, data: None
                action(connection)

        self.before_sending = before_sending


class _Relay(BaseRequestHandler):
    def handle(self):
        self.flowing = Event()
        self.flowing.set()
        self.holds_lock = False
        with suppress(OSError), socket.create_connection(self.server.target) as self.upstream:
            for end in self.request, self.upstream:
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self.server.connections.append(self)
            Thread(target=self._copy, args=[self.upstream, self.request], daemon=True).start()
            self._copy(self.request, self.upstream)

    def _copy(self, source, target):
        with suppress(OSError):
            while data := source.recv(1 << 16):
                if source is self.request:
                    self.holds_lock |= queries.load("store/lock").statements[0].encode() in data
                    self.server.before_sending(self, data)
                self.flowing.wait()
                target.sendall(data)
        self.cut()

    def stall(self):
        self.flowing.clear()

    def resume(self):
        self.flowing.set()

    def cut(self):
        for end in self.request, self.upstream:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
        self.resume()
