"""A real JupyterLab on 127.0.0.1, and a Chromium page that drives it."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import quote

import nbformat
import pytest

SETTINGS = {
    "notebook-extension/tracker": {"windowingMode": "none"},  # so that every cell is in the page
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "docmanager-extension/plugin": {"autosave": False},
}
RED = '[data-mime-type="application/vnd.jupyter.stderr"]'
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def need_a_browser():
    if not (chromium() and find_spec("playwright")):
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up('needs chromium on PATH, and Playwright from `pip install -e ".[dev]"`')


def expect(locator):
    from playwright import sync_api  # which a student's install lacks

    sync_api.expect.set_options(timeout=30_000)
    return sync_api.expect(locator)


def chromium():
    return shutil.which("chromium") or shutil.which("chromium-browser")


@contextmanager
def running_lab(folder):
    from playwright.sync_api import sync_playwright

    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        for name, values in SETTINGS.items():
            file = Path(scratch, "settings", "@jupyterlab", f"{name}.jupyterlab-settings")
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(values), encoding="utf-8")
        token = secrets.token_hex()
        private = {
            "JUPYTERLAB_SETTINGS_DIR": str(Path(scratch, "settings")),
            "JUPYTERLAB_WORKSPACES_DIR": str(Path(scratch, "workspaces")),
            "JUPYTER_RUNTIME_DIR": scratch,
            "JUPYTER_CONFIG_DIR": scratch,
            "JUPYTER_TOKEN": token,
            "BPNN_QUIET": "1",
        }
        options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0"]
        options += ["--expose-app-in-browser", "--LabApp.extension_manager=readonly"]
        with Path(scratch, "log").open("wb") as log:
            command = [sys.executable, "-m", "jupyterlab", *options]
            server = subprocess.Popen(command, cwd=folder, env=os.environ | private, stderr=log)
        try:
            url = _wait_for_address(server, Path(scratch))
            browser = playwright.chromium.launch(executable_path=chromium(), args=QUIET)
            yield Lab(browser, url, token, Path(folder))
            browser.close()
        finally:
            server.terminate()
            server.wait(60)


def _wait_for_address(server, scratch):
    deadline = time.monotonic() + 120
    while time.monotonic() < deadline and server.poll() is None:
        time.sleep(0.3)
        if "is running at" in (scratch / "log").read_text(errors="replace"):
            return json.loads(next(scratch.glob("jpserver-*.json")).read_text())["url"]
    raise RuntimeError((scratch / "log").read_text(errors="replace"))


class Lab:
    def __init__(self, browser, url, token, folder):
        self.browser, self.url, self.token, self.folder = browser, url, token, folder

    def write(self, name, *sources):
        cells = [nbformat.v4.new_code_cell(source) for source in sources]
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), self.folder / name)
        return name

    @contextmanager
    def notebook(self, name):
        page = self.browser.new_page(viewport={"width": 1280, "height": 720})
        page.set_default_timeout(60_000)
        page.goto(f"{self.url}lab/tree/{quote(name)}?reset&token={self.token}")
        notebook = Notebook(page)
        notebook.wait_for_kernel()
        try:
            yield notebook
        finally:
            page.evaluate(f"{SESSION}?.shutdown()")
            page.close()


BOOK = "jupyterapp.shell.currentWidget.content"
SESSION = "jupyterapp.shell.currentWidget?.sessionContext?.session"


class Notebook:
    def __init__(self, page):
        self.page = page
        self.panels = page.locator(".bpnn-panel")

    def wait_for_kernel(self):
        self.page.wait_for_function(f"window.jupyterapp && {SESSION}?.kernel?.status === 'idle'")

    def reload(self):
        self.page.once("dialog", lambda unsaved: unsaved.accept())
        self.page.reload()
        self.wait_for_kernel()

    def restart(self):
        self.page.evaluate(f"{SESSION}.kernel.restart()")
        self.wait_for_kernel()

    def outputs(self):
        """The text that can be seen under each cell."""
        return self.page.locator(".jp-Cell-outputArea:visible").all_inner_texts()

    def command(self, name, **arguments):
        run = """([name, args]) => new Promise((done, fail) => {
            jupyterapp.commands.execute(name, args).then(() => done(), fail);
            setTimeout(() => fail(new Error(`${name} has not ended`)), 900_000);
        })"""
        self.page.evaluate(run, [name, arguments])

    def cells(self):
        return nbformat.reads(self.page.evaluate(f"{BOOK}.model.toString()"), 4).cells

    def go_to(self, n):
        self.page.evaluate(
            f"{BOOK}.deselectAll(), {BOOK}.scrollToItem({BOOK}.activeCellIndex = {n})"
        )
        return self.page.locator(f'.jp-Cell[data-windowed-list-index="{n}"]')

    def run(self, n, code):
        """Type this into cell n, and run it."""
        self.go_to(n)
        self.command("notebook:change-cell-to-code")
        self.page.evaluate(f"code => {BOOK}.activeCell.model.sharedModel.setSource(code)", code)
        self.command("notebook:run-cell")
        self.settle()
        return self.go_to(n)

    def run_all(self):
        self.command("notebook:run-all-cells")
        self.settle()

    def settle(self, seconds=0.5):
        """Wait until the kernel has been idle for that long."""
        quiet = 0
        while quiet < 10 * seconds:
            self.page.wait_for_timeout(100)
            quiet = quiet + 1 if self.page.evaluate(f"{SESSION}.kernel.status") == "idle" else 0

    def picture(self, panel):
        return panel.locator("img").first.get_attribute("src")

    def wait_for_new_picture(self, panel, old):
        panel.locator(f'img:not([src="{old}"])').first.wait_for()
