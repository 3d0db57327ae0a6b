import pytest

from tools import site as builder

from ..browser.lab import need_a_browser
from .serving import served


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    need_a_browser()
    builder.build(folder := tmp_path_factory.mktemp("site"))
    return folder


@pytest.fixture(scope="package")
def site(built):
    with served(built) as running:
        yield running
