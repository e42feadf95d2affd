"""A network between a browser and a server, on loopback, that can fail as a phone's does: without a word."""

import re
import socket
import threading
from contextlib import suppress


class Relay:
    def __init__(self, to_port):
        self._to_port, self._listener = to_port, socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.asked = []  # the path of each request
        self._era, self._silent, self._sockets = 0, False, [self._listener]

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        for one in self._sockets:
            with suppress(OSError), one:
                one.shutdown(socket.SHUT_RDWR)

    def go_silent(self):
        self._silent = True

    def come_back(self):
        """Only new connections work, as on another network."""
        self._era += 1
        self._silent = False

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                self._sockets.append(near)
                far = socket.create_connection(("127.0.0.1", self._to_port))
                self._sockets.append(far)
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._carry, args=(*ends, self._era), daemon=True).start()

    def _carry(self, source, target, era):
        with suppress(OSError):
            while data := source.recv(65536):
                self.asked += [path.decode() for path in re.findall(rb"^(?:GET|POST) (\S+) HTTP/1.1", data)]
                if era == self._era and not self._silent:
                    target.sendall(data)
            if era == self._era and not self._silent:
                target.shutdown(socket.SHUT_WR)
