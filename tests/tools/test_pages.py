import re

import nbformat

from bpnn_lessons import course
from tools import pages


def test_pages_are_linked_and_show_every_picture(tmp_path):
    pages.write_pages(tmp_path)
    for path in course.notebooks():
        page = (tmp_path / f"{path.stem}.html").read_text(encoding="utf-8")
        outputs = [o for cell in nbformat.read(path, 4).cells for o in cell.get("outputs", [])]
        pictures = sum("image/png" in output.get("data", {}) for output in outputs)
        assert len(re.findall(r'<img[^>]+src="data:image/png', page)) == pictures
        assert "No description has been provided" not in page
        links = re.findall(r'<a[^>]* href="(?!#|https?:)([^"#]+)', page)
        assert links
        assert all((tmp_path / link).exists() for link in links)
    assert (tmp_path / "index.html").exists()
