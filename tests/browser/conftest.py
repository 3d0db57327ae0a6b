import os
from importlib.util import find_spec

import pytest

from bpnn_lessons import course

from .lab import chromium, running_lab


@pytest.fixture(scope="package")
def folder(tmp_path_factory):
    """The notebooks as a reader gets them, far from the checkout."""
    folder = tmp_path_factory.mktemp("lab") / "my course 神经网络"
    course.copy(folder)
    return folder


@pytest.fixture(scope="package")
def lab(folder):
    if not (chromium() and find_spec("playwright")):
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up('needs chromium on PATH, and Playwright from `pip install -e ".[dev]"`')
    with running_lab(folder) as running:
        yield running
