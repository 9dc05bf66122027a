"""A table as Markdown, an HTML fragment, CSV, JSON or a workbook. Text stays text in each."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from html import escape
from typing import Any

from auditor.messages import Language
from auditor.reports import filters
from auditor.reports.tables.model import OUR_AUDIT, OUR_CORRECTION, THE_PROFILE, Cell, Citation, Grid
from auditor.untrusted import is_web_address

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_ENDS_WITH_A_QUOTED_SENTENCE = re.compile(r"[.!?]\s?[”»]$")
_WIDEST_COLUMN = 70
_SEPARATORS = {"comma": ",", "semicolon": ";"}

Markup = Callable[[str], str]
"""Makes outside text safe in one format."""


def _one_line(text: str) -> str:
    return filters.printable(re.sub(r"[\t\r\n]", " ", text))


def _markdown_row(texts: Iterable[str]) -> str:
    return f"| {' | '.join(texts)} |"


def _never_a_formula(text: str) -> str:
    """A spreadsheet shows what follows an apostrophe as text."""
    if _FORMULA.match(text):
        return f"'{text}"
    return text


def _html_link(text: str) -> str:
    if is_web_address(text):
        return f'<a href="{escape(text)}" rel="nofollow noopener">{escape(text)}</a>'
    return escape(text)


def _json_cell(cell: Cell) -> dict[str, Any]:
    data = {"text": cell.text, "value": cell.value, "state": cell.state}
    if cell.citation:
        data["source"] = cell.citation.source
        data["origin"] = cell.citation.origin
        data["date"] = cell.citation.date.isoformat() if cell.citation.date else None
        data["stale"] = cell.stale
        data["quote"] = cell.citation.quote
        data["undated_copy"] = cell.citation.undated_copy
        data["unquoted"] = cell.citation.unquoted
        data["guide_only"] = cell.citation.guide_only
        data["copy_at"] = cell.citation.copy_at
        data["read_as"] = cell.citation.read_as
        against = cell.citation.against
        if against:
            day = against.date.isoformat() if against.date else None
            data["against"] = {"source": against.source, "date": day, "quote": against.quote}
    return data


@dataclass
class Writer:
    grid: Grid
    language: Language
    sources: bool
    separator: str = "comma"

    def write(self, form: str) -> str | bytes:
        writers = {"md": self.md, "html": self.html, "csv": self.csv, "json": self.json}
        if form == "xlsx":
            return self.xlsx()
        return writers[form]()

    def _text(self, cell: Cell) -> str:
        text = _one_line(cell.text)
        if cell.stale:
            return self.language.text("table.stale", value=text)
        return text

    def _source(self, citation: Citation, link: Markup = str) -> str:
        source = link(_one_line(self.language.phrase(citation.source)))
        if citation.against and citation.source == OUR_CORRECTION:
            return self.language.text("table.read_as.correction")
        if citation.source in (OUR_AUDIT, OUR_CORRECTION, THE_PROFILE):
            return source
        if citation.read_as in ("correction", "changed"):
            return f"{source} ({self.language.text('table.read_as.own_reading')})"
        if citation.page_of:
            return f"{source} ({self.language.text(f'origin.{citation.page_of}')})"
        if citation.read_as != "published":
            return f"{source} ({self.language.text(f'table.read_as.{citation.read_as}')})"
        return f"{source} ({self.language.text(f'origin.{citation.origin}')})"

    @cached_property
    def _footnotes(self) -> dict[Citation, int]:
        """Numbered from 1, in the order of reading. There are none unless sources were asked for."""
        numbers: dict[Citation, int] = {}
        if not self.sources:
            return numbers
        for row in self.grid.rows:
            for cell in row.values():
                if cell.citation:
                    numbers.setdefault(cell.citation, len(numbers) + 1)
        return numbers

    def footnote(self, citation: Citation, inert: Markup = str, link: Markup = str) -> str:
        """The source, the day on which it was read, its words, and where a copy is kept."""
        language = self.language
        note = self._source(citation, link)
        if citation.undated_copy:
            note = language.text("source.undated_copy", source=note, day=str(citation.date))
        elif citation.date:
            note = f"{note}, {citation.date}"
        if citation.unquoted:
            note = language.text("source.unquoted", source=note)
        if citation.quote:
            note = language.text("table.with_quote", source=note, quote=inert(_one_line(citation.quote)))
        if citation.copy_at:
            note = language.text("table.with_copy", source=note, copy=link(citation.copy_at))
        return self._with_other_reading(note, citation, inert, link)

    def _with_other_reading(self, note: str, citation: Citation, inert: Markup = str, link: Markup = str) -> str:
        if citation.against is None:
            return note
        page = self.footnote(citation.against, inert, link)
        relation = "another_page" if citation.against_another_page else citation.read_as
        sentence = self.language.text(f"table.against.{relation}", page=page)
        if _ENDS_WITH_A_QUOTED_SENTENCE.search(note):
            return f"{note} {sentence}"
        return f"{note}. {sentence}"

    def md(self) -> str:
        grid = self.grid
        table = [
            _markdown_row(filters.markdown(heading) for heading in grid.columns.values()),
            _markdown_row("---:" if grid.is_numeric(key) else "---" for key in grid.columns),
        ]
        for row in grid.rows:
            table.append(_markdown_row(self._markdown_cell(cell) for cell in row.values()))
        footnotes = []
        for citation, number in self._footnotes.items():
            footnotes.append(f"{number}. {self.footnote(citation, filters.markdown, filters.markdown_address)}")

        blocks = ["\n".join(table)]
        blocks += [filters.markdown(note) for note in grid.notes]
        if footnotes:
            blocks.append("\n".join(footnotes))
        return "\n\n".join(blocks) + "\n"

    def _markdown_cell(self, cell: Cell) -> str:
        text = filters.markdown(self._text(cell))
        if cell.citation in self._footnotes:
            text += rf" \[{self._footnotes[cell.citation]}\]"
        return text

    def html(self) -> str:
        grid = self.grid
        styles = {key: ' style="text-align: right"' if grid.is_numeric(key) else "" for key in grid.columns}
        headings = "".join(f'<th scope="col"{styles[key]}>{escape(text)}</th>' for key, text in grid.columns.items())
        lines = [
            f'<table class="auditor-table" lang="{self.language.code}">',
            f"<caption>{escape(grid.title)}</caption>",
            f"<thead><tr>{headings}</tr></thead>",
            "<tbody>",
        ]
        for row in grid.rows:
            cells = "".join(self._html_cell(cell, styles[key]) for key, cell in row.items())
            lines.append(f"<tr>{cells}</tr>")
        lines += ["</tbody>", "</table>"]
        lines += [f'<p class="auditor-note">{escape(note)}</p>' for note in grid.notes]
        if self._footnotes:
            lines.append('<ol class="auditor-sources">')
            lines += [f"<li>{self.footnote(citation, escape, _html_link)}</li>" for citation in self._footnotes]
            lines.append("</ol>")
        return "\n".join(lines) + "\n"

    def _html_cell(self, cell: Cell, style: str) -> str:
        classes: list[str] = []
        if cell.state != "known":
            classes.append(cell.state)
        if cell.stale:
            classes.append("stale")
        attributes = style
        if classes:
            attributes = f' class="{" ".join(classes)}"{style}'
        content = escape(self._text(cell))
        if cell.citation and cell.citation in self._footnotes:
            mark = f"[{self._footnotes[cell.citation]}]"
            if is_web_address(cell.citation.source):
                mark = f'<a href="{escape(cell.citation.source)}" rel="nofollow noopener">{mark}</a>'
            content += f"<sup>{mark}</sup>"
        return f"<td{attributes}>{content}</td>"

    def _sheet_columns(self) -> list[list[Cell]]:
        """Each starts with its heading. With sources, a cited column is followed by its sources, dates and quotes."""
        columns = []
        for key, heading in self.grid.columns.items():
            cells = [row[key] for row in self.grid.rows]
            columns.append([Cell(heading), *cells])
            if self.sources and any(cell.citation for cell in cells):
                columns += self._citation_columns(heading, cells)
        return columns

    def _citation_columns(self, heading: str, cells: list[Cell]) -> list[list[Cell]]:
        sources = [Cell(self.language.text("table.column.source_of", column=heading))]
        dates = [Cell(self.language.text("table.column.date_of", column=heading))]
        quotes = [Cell(self.language.text("table.column.quote_of", column=heading))]
        for cell in cells:
            if cell.citation:
                quotes.append(Cell(cell.citation.quote or ""))
                sources.append(Cell(self._with_other_reading(self._source(cell.citation), cell.citation)))
                dates.append(Cell(str(cell.citation.date or "")))
            else:
                quotes.append(Cell(""))
                sources.append(Cell(""))
                dates.append(Cell(""))
        return [sources, dates, quotes]

    def csv(self) -> str:
        file = io.StringIO()
        writer = csv.writer(file, delimiter=_SEPARATORS[self.separator])
        for line in zip(*self._sheet_columns(), strict=True):
            writer.writerow([_never_a_formula(self._text(cell)) for cell in line])
        return file.getvalue()

    def xlsx(self) -> bytes:
        import xlsxwriter

        file = io.BytesIO()
        with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
            sheet = book.add_worksheet(self.grid.name)
            sheet.freeze_panes(1, 0)
            for x, column in enumerate(self._sheet_columns()):
                self._write_column(book, sheet, x, column)
            if self.grid.notes:
                notes = book.add_worksheet("Notes")
                for y, note in enumerate(self.grid.notes):
                    notes.write_string(y, 0, note)
        return file.getvalue()

    def _write_column(self, book: Any, sheet: Any, x: int, column: list[Cell]) -> None:
        longest = max(len(self._text(cell)) for cell in column)
        # A column of text stays text when it is edited, or else 3:2 would become a time of day.
        as_text = None if any(cell.pattern for cell in column) else book.add_format({"num_format": "@"})
        sheet.set_column(x, x, min(_WIDEST_COLUMN, longest + 3), as_text)
        sheet.write_string(0, x, self._text(column[0]), book.add_format({"bold": True}))
        for y, cell in enumerate(column[1:], 1):
            if cell.pattern is None or cell.stale:
                sheet.write_string(y, x, self._text(cell))
                continue
            number = cell.value
            if cell.pattern.endswith("%"):  # a spreadsheet holds 99% as 0.99
                number /= 100
            sheet.write_number(y, x, number, book.add_format({"num_format": cell.pattern}))

    def json(self) -> str:
        grid = self.grid
        rows = []
        for row in grid.rows:
            rows.append({key: _json_cell(cell) for key, cell in row.items()})
        table = {
            "table": grid.name,
            "title": grid.title,
            "lang": self.language.code,
            "columns": [{"key": key, "label": label} for key, label in grid.columns.items()],
            "rows": rows,
            "notes": grid.notes,
        }
        return json.dumps(table, indent=2, ensure_ascii=False) + "\n"
