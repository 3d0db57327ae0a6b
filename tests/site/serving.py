"""The site under a sub-path of a plain web server on 127.0.0.1, and a new visitor to it."""

import gzip
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from ..browser.lab import QUIET, Notebook, chromium

SUB_PATH = "/someone/course/"


class Handler(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        if not path.startswith(SUB_PATH):
            return ""
        file = Path(super().translate_path(path.removeprefix(SUB_PATH[:-1])))
        self.server.sent.add(file)
        return str(file) + "/" * file.is_dir()

    def log_message(self, *_):
        pass


@contextmanager
def served(folder):
    from playwright.sync_api import sync_playwright

    handler = partial(Handler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=chromium(), args=QUIET)
        try:
            yield Site(server, browser)
        finally:
            browser.close()
            server.shutdown()


class Site:
    def __init__(self, server, browser):
        self.server, self.browser = server, browser
        self.host = f"http://127.0.0.1:{server.server_port}"
        self.url = self.host + SUB_PATH

    @property
    def sent(self):
        """The files that the latest visitor has asked for."""
        return {file for file in self.server.sent if file.is_file()}

    def megabytes(self, compressed):
        """Most hosts compress what they send, as GitHub Pages does."""
        pack = gzip.compress if compressed else bytes
        return sum(len(pack(file.read_bytes())) for file in self.sent) / 1e6

    @contextmanager
    def visit(self, name=None):
        self.server.sent, asked = set(), []
        with self.browser.new_context(viewport={"width": 1280, "height": 720}) as visitor:
            visitor.on("request", lambda request: asked.append(request.url))
            page = visitor.new_page()
            page.set_default_timeout(120_000)
            page.goto(self.url + (f"lab/index.html?path={name}" if name else ""))
            notebook = Notebook(page)
            notebook.wait_for_kernel()
            yield notebook
        elsewhere = [
            url for url in asked if not url.startswith((self.host + "/", "blob:", "data:"))
        ]
        assert not elsewhere, elsewhere
