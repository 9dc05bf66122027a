"""Writes a table to a file, without losing what the editor may have put there."""

import re
import zipfile
from io import BytesIO
from pathlib import Path

from auditor import files
from auditor.errors import InputError
from auditor.messages import Phrase

LONGEST_INDEX = 1_000_000
"""In bytes, of the part of a workbook that lists its sheets."""

# A row or a numbered source, in Markdown or HTML
_ROW_OR_SOURCE = re.compile(rb"\||\d+\. |</?(tr|li|ol)\b")
# A figure in a note, or a column's alignment
_CHANGES_WITH_THE_CELLS = re.compile(rb'\d+| style="[^"]*"')
_SHEET_NAME = re.compile(rb'<sheet [^>]*?name="([^"]*)"')


def save(path: Path, content: bytes) -> Path | None:
    """It is never written over an article with marked tables.

    Any other file that is not an earlier version of the same table is copied first, and the copy's path is given.
    """
    existing = files.read(path) or b""
    # Without spaces, colons and UTF-16's zero bytes, every way to write a marker looks the same.
    if b"<!--auditortable" in existing.translate(None, delete=b"\0 :"):
        raise InputError(Phrase("article.not_overwritten", file=str(path)))
    copy = None
    if existing.strip() and not _frame(existing) <= _frame(content):
        copy = _unused_name_beside(path)
        files.write(copy, existing)
    files.write(path, content)
    return copy


def _frame(content: bytes) -> set[bytes]:
    """What stays when a table is brought up to date: its headings and notes."""
    if content.startswith(b"PK"):
        return _sheet_names(content)
    lines = content.splitlines()
    if content.startswith(b"{"):
        return set(lines[:2])
    if not content.startswith((b"|", b"<")):  # CSV, or text that is not ours
        return set(lines[:1])
    others = [line for line in lines if line and not _ROW_OR_SOURCE.match(line)]
    return {_CHANGES_WITH_THE_CELLS.sub(b"", line) for line in (lines[0], *others)}


def _sheet_names(content: bytes) -> set[bytes]:
    try:
        with zipfile.ZipFile(BytesIO(content)) as workbook, workbook.open("xl/workbook.xml") as index:
            return set(_SHEET_NAME.findall(index.read(LONGEST_INDEX))) or {content}
    except (zipfile.BadZipFile, KeyError):
        return {content}


def _unused_name_beside(path: Path) -> Path:
    """For guide.md, that is guide.md.bak, then guide.md.2.bak."""
    copy = path.with_name(f"{path.name}.bak")
    number = 1
    while copy.exists():
        number += 1
        copy = path.with_name(f"{path.name}.{number}.bak")
    return copy
