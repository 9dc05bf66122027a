"""Refreshes the marked tables of an article, and leaves every other byte as it was."""

import codecs
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Any

from auditor import decoding, files
from auditor.errors import InputError
from auditor.messages import Language, Phrase, system_cause
from auditor.queries.table_differences import ChangedCell, changed_cells
from auditor.records import plain

MAX_BYTES = 10_000_000
CLOSING = "<!-- /auditor table -->"

_OPENS = re.compile(r"\s*<!--\s*auditor[ :]table:?\s(.*)-->\s*")
_CLOSES = re.compile(r"\s*<!--\s*/auditor(?:[ :]table)?\s*-->\s*")
_SHARES_ITS_LINE = re.compile(r"<!--\s*/?auditor[ :]table")
_INLINE_CODE = re.compile("`[^`]*`")
_FENCE = re.compile(r" {0,3}(`{3,}|~{3,})")
_BOMS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


@dataclass(frozen=True)
class Marked:
    line: int
    arguments: str
    outdated: bool
    cells: list[ChangedCell]


@dataclass(frozen=True)
class Refreshed:
    path: Path
    tables: list[Marked]
    content: bytes

    @property
    def outdated(self) -> bool:
        return any(table.outdated for table in self.tables)

    def save(self) -> None:
        if self.outdated:
            files.write(self.path.resolve(), self.content)

    def to_json(self) -> dict[str, Any]:
        return {"article": str(self.path), "tables": plain(self.tables)}

    def account(self, language: Language, if_outdated: str) -> Iterator[str]:
        """A line for each table, and beneath it one for each cell that differs."""
        for table in self.tables:
            state = if_outdated if table.outdated else "up_to_date"
            yield language.text(f"article.{state}", file=self.path, line=table.line, arguments=table.arguments)
            for cell in table.cells:
                yield "  " + cell.worded(language)


@dataclass(frozen=True)
class _Article:
    byte_order_mark: bytes
    encoding: str
    lines: list[str]
    """Each with its own ending."""


@dataclass(frozen=True)
class _Marker:
    opening: int
    closing: int
    """Both are indexes of lines."""
    arguments: str


def refresh(path: Path, render: Callable[[str], str]) -> Refreshed:
    """`render` turns a marker's arguments into its table. Nothing is written yet."""
    article = _read(path)
    marked = []
    pieces: list[str] = []
    copied_to = 0
    for marker in _markers(path, article.lines):
        try:
            table = _as_in_article(render(marker.arguments), article, marker)
        except InputError as problem:
            raise _fault(path, marker.opening, problem.args[0]) from None
        old_table = "".join(article.lines[marker.opening + 1 : marker.closing])
        marked.append(Marked(marker.opening + 1, marker.arguments, table != old_table, changed_cells(old_table, table)))
        pieces += article.lines[copied_to : marker.opening + 1]
        pieces.append(table)
        copied_to = marker.closing
    pieces += article.lines[copied_to:]

    if not marked:
        raise InputError(Phrase("article.unmarked", file=str(path), closing=CLOSING))
    return Refreshed(path, marked, article.byte_order_mark + "".join(pieces).encode(article.encoding))


def _fault(path: Path, index: int, problem: str) -> InputError:
    return InputError(Phrase("article.fault", file=str(path), line=index + 1, problem=problem))


def _as_in_article(table: str, article: _Article, marker: _Marker) -> str:
    """Between blank lines, with the marker's line ending, and in characters that the article's encoding has."""
    table = f"\n{table}\n"
    if article.lines[marker.opening].endswith("\r\n"):
        table = table.replace("\n", "\r\n")
    return table.encode(article.encoding, "xmlcharrefreplace").decode(article.encoding)


def _read(path: Path) -> _Article:
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as problem:
        raise InputError(Phrase("article.unreadable", file=str(path), problem=system_cause(problem))) from None
    if len(raw) > MAX_BYTES:
        raise InputError(Phrase("article.too_large", file=str(path), limit=MAX_BYTES))
    mark, encoding = _encoding(raw)
    try:
        text = raw.removeprefix(mark).decode(encoding)
    except UnicodeDecodeError:
        raise InputError(Phrase("article.not_text", file=str(path))) from None
    return _Article(mark, encoding, re.findall(r"[^\n]*\n|[^\n]+", text))


def _encoding(raw: bytes) -> tuple[bytes, str]:
    """The byte-order mark and the encoding with which to write the article back. Plain ASCII becomes UTF-8."""
    for mark, encoding in _BOMS.items():
        if raw.startswith(mark):
            return mark, encoding
    if raw.isascii():
        return b"", "utf-8"
    return b"", decoding.file_encoding(BytesIO(raw))


def _markers(path: Path, lines: list[str]) -> Iterator[_Marker]:
    opened_at = None
    arguments = ""
    for index, line in _outside_code_fences(lines):
        opening = _OPENS.fullmatch(line) if line.count("<!--") == 1 else None
        if opening:
            if opened_at is not None:
                break
            opened_at = index
            arguments = opening[1].strip()
        elif _CLOSES.fullmatch(line):
            if opened_at is None:
                raise _fault(path, index, Phrase("article.never_opened"))
            yield _Marker(opened_at, index, arguments)
            opened_at = None
        elif _SHARES_ITS_LINE.search(_INLINE_CODE.sub("", line)):
            raise _fault(path, index, Phrase("article.not_on_its_own_line"))
    if opened_at is not None:
        raise _fault(path, opened_at, Phrase("article.never_closed", closing=CLOSING))


def _outside_code_fences(lines: list[str]) -> Iterator[tuple[int, str]]:
    """Each such line with its index. A fence is closed by one of the same character that is at least as long."""
    open_fence = None
    for index, line in enumerate(lines):
        fence = _FENCE.match(line)
        if open_fence:
            if fence and fence[1].startswith(open_fence):
                open_fence = None
        elif fence:
            open_fence = fence[1]
        else:
            yield index, line
