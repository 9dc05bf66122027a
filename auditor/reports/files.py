"""Writes the site's files, so that a reader sees the old page or the new one, never half of either."""

import uuid
from contextlib import suppress
from pathlib import Path

from auditor.errors import WorkspaceError


def read(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except OSError:
        return None


def write(path: Path, content: str) -> None:
    """A file that already holds this content is left alone."""
    body = content.encode(errors="replace")
    if read(path) == body:
        return
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(body)
        draft.replace(path)
    except OSError as problem:
        with suppress(OSError):
            draft.unlink()
        raise WorkspaceError(f"{path}: {problem.strerror}. Check the disk and the folder's permissions.") from None
