from tools.install import uv_options


def test_a_mirror_is_passed_on_and_the_environment_overrules_the_file():
    listed = ":env:.index-url='https://b.example/simple'\nglobal.index-url='https://a.example'\n"
    listed += (
        "global.timeout='60'\ninstall.trusted-host='\\na.example\\nb.example'\nlist.format='json'"
    )
    assert uv_options(listed)[:-1] == [
        "--index-url=https://b.example/simple",
        "--trusted-host=a.example",
        "--trusted-host=b.example",
    ]


def test_a_setting_that_uv_would_ignore_leaves_the_work_to_pip():
    assert uv_options("global.proxy='http://proxy.example'") is None
    assert uv_options("") is not None
