"""Saving that cannot leave half a file, or change who may read it."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Give a draft to write, and put it in the place of `path` only if all goes well."""
    target = Path(path).expanduser().resolve()
    if not target.parent.is_dir():
        raise FileNotFoundError(f"Cannot save {path}: create the folder {target.parent} first.")
    if target.exists() and not (os.access(target, os.W_OK) and target.stat().st_mode & 0o222):
        raise PermissionError(f"{path} is read-only, and is left alone. Choose another name.")
    # Made beside the target, it gets the access that any new file in that folder would.
    draft = target.with_name(f".draft-{secrets.token_hex(8)}")
    try:
        draft.touch(0o600 if target.exists() else 0o666, exist_ok=False)
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        if target.exists():
            shutil.copymode(target, draft)
            _keep_owner(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _keep_owner(target: Path, draft: Path) -> None:
    """If that is not allowed, the rights of the old group must not pass to another."""
    old, new = target.stat(), draft.stat()
    if (old.st_uid, old.st_gid) != (new.st_uid, new.st_gid):
        try:
            os.chown(draft, old.st_uid if os.geteuid() == 0 else -1, old.st_gid)
        except PermissionError:
            draft.chmod(old.st_mode & ~0o070)
