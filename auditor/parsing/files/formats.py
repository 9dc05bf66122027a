"""Tells a file's format by its content, and opens the formats that are read whole."""

import io
import re
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from auditor import decoding
from auditor.errors import InputError
from auditor.messages import Phrase
from auditor.parsing import documents, sandbox
from auditor.parsing.files.tables import Table
from auditor.parsing.text import excerpt

Format = Literal["workbook", "json", "html", "text"]

MAX_DOCUMENT_BYTES = 200_000_000

_ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_PDF = b"%PDF"
_GZIP = b"\x1f\x8b"
_JSON = re.compile(r'\{|\[\s*([\[\]{"]|\d+[.,\]]|null|$)')  # "[Export]" is a title
_WEB_ARCHIVE = re.compile(rb"(?:[\w-]+:[^\n]*\n(?:[ \t][^\n]*\n)*)+?Content-Type: *multipart/related", re.IGNORECASE)
"""The headers of an MHTML file, which is what a browser writes when it saves a page as a single file."""


def format_of(name: str, start: bytes) -> Format:
    if start.startswith((_ZIP, _OLD_EXCEL)):
        return "workbook"
    opening = decoding.file_text(start).lstrip()
    if not opening:
        raise InputError(Phrase("file.empty", name=name))
    if "\0" in opening or start.startswith((_PDF, _GZIP)):
        raise InputError(Phrase("file.binary", name=name))
    if _JSON.match(opening):
        return "json"
    if opening.startswith("<") or _WEB_ARCHIVE.match(start):
        return "html"
    return "text"


def read_whole(name: str, path: Path) -> bytes:
    if path.stat().st_size > MAX_DOCUMENT_BYTES:
        raise InputError(Phrase("file.too_large", name=name, most=MAX_DOCUMENT_BYTES))
    return path.read_bytes()


def read_page(name: str, path: Path) -> bytes:
    """A saved page's markup. In an MHTML file that is the first HTML part, which is encoded as in an email."""
    body = read_whole(name, path)
    if not _WEB_ARCHIVE.match(body[:4096]):
        return body
    from email import message_from_bytes

    with suppress(RecursionError):  # parts nested without end
        for part in message_from_bytes(body).walk():
            markup = part.get_payload(decode=True)
            if part.get_content_type() == "text/html" and isinstance(markup, bytes):
                return markup
    raise InputError(Phrase("file.archive_without_page", name=name))


def archive_header(path: Path, name: str) -> str:
    """One of the headers that open an MHTML file. Any other file has none."""
    with path.open("rb") as file:
        opening = file.read(4096)
    if not _WEB_ARCHIVE.match(opening):
        return ""
    from email import message_from_bytes

    return str(message_from_bytes(opening).get(name, ""))


def sheets(name: str, path: Path) -> list[Table]:
    found = sheet_cells(name, path)
    return [
        Table.of(Phrase("file.sheet", name=name, title=excerpt(sheet["title"])), sheet["rows"], sheet["first_line"])
        for sheet in found
    ]


def sheet_cells(name: str, path: Path) -> list[dict[str, Any]]:
    """Each sheet's `title`, its `rows` as text, and the numbers of its `first_line` and `first_column`."""
    body = read_whole(name, path)
    try:
        size = unpacked_size(body)
        if size > MAX_DOCUMENT_BYTES:
            raise InputError(Phrase("file.unpacks_too_large", name=name, most=MAX_DOCUMENT_BYTES))
        found: list[dict[str, Any]] = sandbox.run("workbook", body, size)
    except (zipfile.BadZipFile, NotImplementedError, OverflowError, ValueError) as problem:
        raise InputError(Phrase("file.bad_workbook", name=name, english_cause=str(problem))) from None
    return found


def unpacked_size(body: bytes) -> int:
    if not body.startswith(_ZIP):
        return len(body)
    return sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(body)).infolist())


def json_document(name: str, body: bytes) -> Any:
    """One JSON document, or JSON Lines as a list."""
    source = decoding.file_text(body)
    try:
        return documents.parse(source)
    except documents.SeveralDocuments:
        return _json_lines(name, source)
    except documents.Malformed as problem:
        raise InputError(Phrase("file.bad_json", name=name, cause=problem.cause)) from None


def _json_lines(name: str, source: str) -> list[Any]:
    items = []
    for number, line in enumerate(source.split("\n"), 1):
        if not line.strip():
            continue
        try:
            items.append(documents.parse(line))
        except documents.Malformed as problem:
            cause = _within_its_line(problem.cause)
            raise InputError(Phrase("file.bad_json_line", name=name, line=number, cause=cause)) from None
    return items


def _within_its_line(cause: Phrase) -> Phrase:
    """A line that is parsed alone is always line 1, so only its column is given."""
    if cause.key != "json.invalid":
        return cause
    return Phrase("file.invalid_json_at", column=cause.values["column"], english_cause=cause.values["reason"])
