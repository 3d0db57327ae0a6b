import pytest

from bpnn_lessons import course

from .lab import need_a_browser, running_lab


@pytest.fixture(scope="package")
def folder(tmp_path_factory):
    """The notebooks as a reader gets them, far from the checkout."""
    folder = tmp_path_factory.mktemp("lab") / "my course 神经网络"
    course.copy(folder)
    return folder


@pytest.fixture(scope="package")
def lab(folder):
    need_a_browser()
    with running_lab(folder) as running:
        yield running
