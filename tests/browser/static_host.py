"""A host of plain files, as unhelpful as a real one can be: it has browsers keep them for a year, and it does
not know what WebAssembly is."""

import functools
import http.server
import shutil
import threading

from programs import BIN


class Files(http.server.SimpleHTTPRequestHandler):
    extensions_map = {".wasm": "text/plain", ".webmanifest": "text/plain"}

    def end_headers(self):
        self.server.requests.append(self.path)
        self.send_header("Cache-Control", "max-age=31536000")
        # A sandboxed frame has no origin, so even its own files are foreign to it.
        self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()

    def send_head(self):
        # A file's date is in whole seconds, and a test replaces files faster than that.
        del self.headers["If-Modified-Since"]
        return super().send_head()

    def log_message(self, *_):
        pass


class StaticHost:
    def __init__(self, root):
        self.server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Files, directory=root))
        self.requests = self.server.requests = []
        self.url = f"http://127.0.0.1:{self.server.server_port}/"
        threading.Thread(target=self.server.serve_forever, args=[0.05]).start()

    def close(self):
        self.server.shutdown()
        self.server.server_close()


def copy_page(root):
    """Returns the folder that has this version's files."""
    shutil.copytree(BIN.parent / "share/snakefold/web", root, ignore=shutil.ignore_patterns("*.gz"))
    return next(root.glob("game-*"))


def upgrade_page(folder, name):
    """Makes the copy another version, and returns its new folder."""
    for path in folder.parent / "index.html", folder.parent / "service_worker.js":
        path.write_text(path.read_text().replace(folder.name, name))
    return folder.rename(folder.parent / name)
