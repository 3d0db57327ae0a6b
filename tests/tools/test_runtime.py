import pytest

from tools import runtime, site


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.setattr(runtime, "CACHE", tmp_path / "cache")
    (tmp_path / "a.whl").write_bytes(b"right")
    return tmp_path / "a.whl"


def test_a_download_is_checked_kept_and_replaced_if_damaged(source):
    cached = runtime.fetch(source.as_uri(), runtime.digest(b"right"))
    cached.write_bytes(b"ri")
    runtime.fetch(source.as_uri(), runtime.digest(b"right"))
    source.unlink()
    assert runtime.fetch(source.as_uri(), runtime.digest(b"right")).read_bytes() == b"right"


def test_another_file_than_the_lock_names_is_refused(source):
    with pytest.raises(ValueError, match="SHA-256 differs"):
        runtime.fetch(source.as_uri(), runtime.digest(b"other"))
    assert not runtime.CACHE.exists()


def test_a_folder_of_other_files_is_left_alone(source):
    with pytest.raises(FileExistsError, match="left alone"):
        site.build(source.parent)
    assert source.exists()
