"""One player's line to the server, which a test can cut."""

import contextlib
import selectors
import socket
import threading


class Relay:
    """While it is offline nothing gets through and neither end is told, as when a phone has no signal."""

    def __init__(self, port):
        self.target = ("127.0.0.1", port)
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.listener.getsockname()[1]}/"
        self.is_online = self.is_open = True
        self.selector = selectors.DefaultSelector()
        self.selector.register(self.listener, selectors.EVENT_READ)
        self.sockets = []
        self.thread = threading.Thread(target=self.run)
        self.thread.start()

    def close(self):
        self.is_open = False
        self.thread.join()
        for opened in self.selector, self.listener, *self.sockets:
            opened.close()

    def run(self):
        while self.is_open:
            for key, _ in self.selector.select(timeout=0.1):
                if key.fileobj is self.listener:
                    self.accept()
                else:
                    self.forward(key.fileobj, key.data)

    def accept(self):
        near = self.listener.accept()[0]
        self.sockets.append(near)
        if not self.is_online:
            return
        try:
            far = socket.create_connection(self.target)
        except ConnectionRefusedError:
            near.close()
            return
        self.sockets.append(far)
        for source, sink in (near, far), (far, near):
            source.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self.selector.register(source, selectors.EVENT_READ, sink)

    def forward(self, source, sink):
        if not self.is_online:
            self.selector.unregister(source)
            return
        with contextlib.suppress(OSError):
            if data := source.recv(1 << 16):
                sink.sendall(data)
                return
        self.selector.unregister(source)
        with contextlib.suppress(OSError):
            sink.shutdown(socket.SHUT_WR)
