"""A table as Markdown, an HTML fragment, CSV, JSON or a workbook. Text stays text in each."""

import csv
import io
import json
import re
from dataclasses import dataclass
from functools import cached_property
from html import escape
from typing import Any

from auditor.messages import Language
from auditor.reports import filters
from auditor.reports.tables.model import OUR_AUDIT, THE_PROFILE, Cell, Citation, Grid

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")


def _one_line(text: str) -> str:
    return filters.printable(re.sub(r"[\t\r\n]", " ", text))


@dataclass
class Writer:
    """Each format is the method of that name."""

    grid: Grid
    language: Language
    sources: bool

    def _text(self, cell: Cell) -> str:
        text = _one_line(cell.text)
        return self.language.text("table.stale", value=text) if cell.stale else text

    def _source(self, citation: Citation) -> str:
        source = _one_line(self.language.phrase(citation.source))
        if citation.source in (OUR_AUDIT, THE_PROFILE):
            return source
        return f"{source} ({self.language.text(f'origin.{citation.origin}')})"

    @cached_property
    def _footnotes(self) -> dict[Citation, int]:
        cited = (cell.citation for row in self.grid.rows for cell in row.values() if self.sources)
        return {citation: number for number, citation in enumerate(dict.fromkeys(filter(None, cited)), 1)}

    def _footnote(self, citation: Citation) -> str:
        return self._source(citation) + (f", {citation.date}" if citation.date else "")

    def _mark(self, cell: Cell, template: str) -> str:
        return template.format(self._footnotes[cell.citation]) if cell.citation in self._footnotes else ""

    def md(self) -> str:
        grid = self.grid
        table = [
            map(filters.markdown, grid.columns.values()),
            ("---:" if grid.is_numeric(key) else "---" for key in grid.columns),
            *([filters.markdown(self._text(c)) + self._mark(c, r" \[{}\]") for c in row.values()] for row in grid.rows),
        ]
        cited = [f"{n}. {filters.markdown(self._footnote(citation))}" for citation, n in self._footnotes.items()]
        blocks = ["\n".join(f"| {' | '.join(line)} |" for line in table), *map(filters.markdown, grid.notes)]
        return "\n\n".join(filter(None, [*blocks, "\n".join(cited)])) + "\n"

    def html(self) -> str:
        grid, aligned = (
            self.grid,
            {key: ' style="text-align: right"' * self.grid.is_numeric(key) for key in self.grid.columns},
        )

        def data(key: str, cell: Cell) -> str:
            classes = " ".join([cell.state] * (cell.state != "known") + ["stale"] * cell.stale)
            attributes = f' class="{classes}"' * bool(classes) + aligned[key]
            return f"<td{attributes}>{escape(self._text(cell))}{self._mark(cell, '<sup>[{}]</sup>')}</td>"

        headings = "".join(f'<th scope="col"{aligned[key]}>{escape(text)}</th>' for key, text in grid.columns.items())
        lines = [
            f'<table class="auditor-table" lang="{self.language.code}">',
            f"<caption>{escape(grid.title)}</caption>",
        ]
        lines += [f"<thead><tr>{headings}</tr></thead>", "<tbody>"]
        lines += [f"<tr>{''.join(data(*each) for each in row.items())}</tr>" for row in grid.rows]
        lines += ["</tbody>", "</table>", *(f'<p class="auditor-note">{escape(note)}</p>' for note in grid.notes)]
        if cited := [f"<li>{escape(self._footnote(citation))}</li>" for citation in self._footnotes]:
            lines += ['<ol class="auditor-sources">', *cited, "</ol>"]
        return "\n".join(lines) + "\n"

    def _sheet(self) -> list[list[Cell]]:
        """The headings and the rows. With sources, each cited column is followed by its source and its date."""
        grid, text = self.grid, self.language.text
        cited = {key for row in grid.rows for key, cell in row.items() if cell.citation and self.sources}
        lines: list[list[Cell]] = [[] for _ in range(len(grid.rows) + 1)]
        for key, heading in grid.columns.items():
            more = [text(f"table.column.{part}_of", column=heading) for part in ("source", "date") if key in cited]
            lines[0] += map(Cell, (heading, *more))
            for line, cell in zip(lines[1:], (row[key] for row in grid.rows), strict=True):
                about = (self._source(cell.citation), str(cell.citation.date or "")) if cell.citation else ("", "")
                line += [cell, *map(Cell, about[: len(more)])]
        return lines

    def csv(self) -> str:
        texts = (map(self._text, line) for line in self._sheet())
        csv.writer(file := io.StringIO()).writerows(["'" * bool(_FORMULA.match(t)) + t for t in line] for line in texts)
        return file.getvalue()

    def xlsx(self) -> bytes:
        import xlsxwriter

        file, lines = io.BytesIO(), self._sheet()
        with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
            sheet, bold = book.add_worksheet(self.grid.name), book.add_format({"bold": True})
            for y, line in enumerate(lines):
                for x, cell in enumerate(line):
                    if cell.pattern and not cell.stale:
                        number = cell.value / 100 if cell.pattern.endswith("%") else cell.value
                        sheet.write_number(y, x, number, book.add_format({"num_format": cell.pattern}))
                    else:
                        sheet.write_string(y, x, self._text(cell), None if y else bold)
            for x, column in enumerate(zip(*lines, strict=True)):
                sheet.set_column(x, x, min(70, 3 + max(len(self._text(cell)) for cell in column)))
            sheet.freeze_panes(1, 0)
            for y, note in enumerate(self.grid.notes):
                (book.get_worksheet_by_name("Notes") or book.add_worksheet("Notes")).write_string(y, 0, note)
        return file.getvalue()

    def json(self) -> str:
        def data(cell: Cell) -> dict[str, Any]:
            shown = {"text": cell.text, "value": cell.value, "state": cell.state}
            if (citation := cell.citation) is None:
                return shown
            day = citation.date and citation.date.isoformat()
            return {**shown, "source": citation.source, "origin": citation.origin, "date": day, "stale": cell.stale}

        grid = self.grid
        table = {
            "table": grid.name,
            "title": grid.title,
            "lang": self.language.code,
            "columns": [{"key": key, "label": label} for key, label in grid.columns.items()],
            "rows": [{key: data(cell) for key, cell in row.items()} for row in grid.rows],
            "notes": grid.notes,
        }
        return json.dumps(table, indent=2, ensure_ascii=False) + "\n"
