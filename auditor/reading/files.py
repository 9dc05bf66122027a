"""A user's file, in any format, to the rounds and claims in it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any

from auditor.catalog.sources import Page
from auditor.errors import InputError, SourceError
from auditor.reading import documents, formats, har, markup, pages
from auditor.reading.columns import Layout
from auditor.reading.tables import Notes, Options, RoundReader, Table
from auditor.records import Claim, Rounds


@dataclass
class Part:
    """Something worth keeping as evidence, with what was read from it."""

    body: Path | bytes
    rounds: Iterable[Rounds] = ()
    claims: list[Claim] = field(default_factory=list)


class FileReader:
    """`name` is what messages call the file. `known_pages` lend their selectors to saved HTML."""

    def __init__(self, name: str, path: Path, options: Options, known_pages: Sequence[Page] = ()) -> None:
        self._name, self._path, self._options, self._pages = name, path, options, known_pages
        self.notes = Notes()

    def parts(self) -> Iterator[Part]:
        """Read each part's rounds before asking for the next part."""
        self._found = False
        try:
            for part in self._parts():
                self._found |= bool(part.claims)
                yield part
        except OSError as problem:
            raise InputError(f"{self._name}: {problem.strerror}. Check the path.") from None
        except SourceError as problem:
            raise InputError(
                f"{self._name}: {problem.status}: {problem}. Save the page once it shows its content."
            ) from None
        if not self._found:
            causes = "".join(f"\n{line}" for line in self.notes.lines)
            raise InputError(
                f"{self._name}: no rounds or fairness facts were found. A table needs a column of hashes, "
                "or of"
                " results; name the columns `round`, `hash` and `crash`, or use --column hash=NAME." + causes
            )

    def _parts(self) -> Iterator[Part]:
        with self._path.open("rb") as file:
            kind = formats.format_of(self._name, file.read(4096))
        if kind == "text":
            yield Part(self._path, self._rounds([formats.delimited(self._name, self._path, self._options)]))
        elif kind == "workbook":
            yield Part(self._path, self._rounds(formats.sheets(self._name, self._path)))
        elif kind == "html":
            yield self._page(self._name, formats.read_whole(self._name, self._path))
        else:
            document = formats.json_document(self._name, formats.read_whole(self._name, self._path))
            if har.is_capture(document):
                yield from self._capture(document)
            else:
                yield Part(self._path, self._rounds(self._best_list(self._name, document, strict=False)))

    def _rounds(self, tables: Iterable[Table], strict: bool = False) -> Iterator[Rounds]:
        for table in tables:
            if layout := self._layout(table, strict):
                for rounds in RoundReader(table, layout, self._options, self.notes):
                    self._found = True
                    yield rounds

    def _layout(self, table: Table, strict: bool) -> Layout | None:
        """Pages and captures hold many tables about other things, so `strict` asks for two telling columns."""
        try:
            layout = table.layout(self._options)
        except InputError:
            if not strict:
                raise
            return None
        if layout and strict and not self._options.columns:
            named = layout.roles.keys() - {"time", *layout.guessed} | layout.roles.keys() & {"hash"}
            return layout if len(named) > 1 else None
        return layout

    def _best_list(self, name: str, document: Any, strict: bool) -> list[Table]:
        """The list that looks most like rounds. A single object counts only if no list does."""
        best, unclear = None, None
        for path, rows in documents.tables(document):
            table = Table.of(name if path == "$" else f"{name}, {path}", rows, first_line=0)
            try:
                layout = self._layout(table, strict)
            except InputError as problem:
                unclear = unclear or problem
                continue
            if layout and len(layout.roles) > len(layout.guessed) - ("hash" in layout.roles):
                rank = (len(rows) > 2, layout.score[:2], len(rows))
                best = (rank, table) if best is None or rank > best[0] else best
        if unclear and not (best and best[0][0]):
            raise unclear
        return [best[1]] if best else []

    def _page(self, name: str, body: bytes) -> Part:
        tree = markup.parse(body)
        tables = [
            Table.of(f"{name}, table {index}", markup.table_rows(node))
            for index, node in enumerate(tree.css("table"), 1)
            if not node.css_first("td table")  # one that holds another is layout
        ]
        readings = [pages.read(body, page) for page in self._pages if page.select]
        reading = next((each for each in readings if not each.lost), None) or pages.read(body)
        return Part(body, self._rounds(tables, strict=True), reading.claims)

    def _capture(self, document: Any) -> Iterator[Part]:
        for address, body in har.replies(document):
            name = f"{self._name}, {address}"
            try:
                if body.lstrip().startswith(b"<"):
                    part = self._page(name, body)
                else:
                    part = Part(body, self._rounds(self._best_list(name, documents.parse(body.decode()), strict=True)))
            except (SourceError, documents.Malformed):
                continue
            rounds = iter(part.rounds)
            first = next(rounds, None)
            if first or part.claims:
                yield Part(body, chain([first] if first else [], rounds), part.claims)
