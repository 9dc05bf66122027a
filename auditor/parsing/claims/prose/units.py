"""Figures whose unit stands in their label, as in "Maximum bet (EUR): 100"."""

from collections.abc import Sequence
from dataclasses import replace

from auditor.parsing.claims import table_headers
from auditor.parsing.claims.passages import Passage

LONGEST_LABEL = 60


def written_out(passages: Sequence[Passage]) -> list[Passage]:
    """Each bare figure gets the unit of its label, which is before it on its line or else on the line above."""
    found = []
    above = ""
    for passage in passages:
        lines = []
        for line in passage.text.split("\n"):
            lines.append(_with_unit(above, line))
            above = line
        found.append(replace(passage, text="\n".join(lines)))
    return found


def _with_unit(above: str, line: str) -> str:
    label, colon, value = line.rpartition(": ")
    name = label.rstrip() if colon else above.rstrip(" :")
    if not name.endswith(")") or len(name) > LONGEST_LABEL:
        return line
    return label + colon + table_headers.with_unit(name, value)
