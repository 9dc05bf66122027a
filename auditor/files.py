"""Writes a file so that a reader sees the old one or the new one, never half of either."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from auditor.errors import WorkspaceError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a draft's path, which takes the file's place if the block ends well."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.unlink(missing_ok=True)
        yield draft
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    except OSError as problem:
        raise WorkspaceError(f"{path}: {problem.strerror}. Check the disk and the folder's permissions.") from None
    finally:
        with suppress(OSError):
            draft.unlink(missing_ok=True)


def replace(path: Path, content: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(content)
