"""Install into the environment whose Python runs this file. The arguments are pip install's.

uv is several times as quick as pip, but does not read pip's settings, where many students name
their mirror. So those are passed on, and pip does the work if uv might not do the same.
"""

import ast
import subprocess
import sys

PIP = [sys.executable, "-m", "pip"]
SAME_IN_UV = {"index-url", "extra-index-url", "find-links", "trusted-host", "constraint", "cert"}
OF_NO_MATTER = {
    "cache-dir", "default-timeout", "disable-pip-version-check", "no-cache-dir", "progress-bar",
    "require-virtualenv", "retries", "root-user-action", "timeout",
}  # fmt: skip


def uv_options(pip_config_list: str) -> list[str] | None:
    """pip's settings as options for uv, or None if one of them has no counterpart."""
    lines = dict(line.split("=", 1) for line in pip_config_list.splitlines())
    settings = {
        key.removeprefix(section): ast.literal_eval(value)
        for section in ("global.", "install.", ":env:.")  # a later one overrules an earlier
        for key, value in lines.items()
        if key.startswith(section)
    }
    if settings.keys() - SAME_IN_UV - OF_NO_MATTER:
        return None
    options = [
        f"--{n}={value}" for n in settings.keys() & SAME_IN_UV for value in settings[n].split()
    ]
    return [*sorted(options), "--index-strategy=unsafe-best-match"]  # which is what pip does


def install(arguments: list[str]) -> None:
    options = uv_options(subprocess.check_output([*PIP, "config", "list"], text=True))
    if options is not None:
        get_uv = [*PIP, "install", "--quiet", "--only-binary=uv", "uv"]
        uv = [sys.executable, "-m", "uv", "pip", "install", "--python", sys.executable, *options]
        if subprocess.call(get_uv) == 0 and subprocess.call([*uv, *arguments]) == 0:
            return
    subprocess.run([*PIP, "install", "--no-compile", *arguments], check=True)


if __name__ == "__main__":
    install(sys.argv[1:])
