"""Fills in a template, in one language, with its styles and scripts inline."""

import base64
import hashlib
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
from markupsafe import Markup

from auditor.messages import Language
from auditor.reports import chain_picture, charts, filters, sections
from auditor.version import VERSION

ASSETS = Path(__file__).parent / "assets"

_PLAIN = (
    filters.markdown,
    filters.markdown_address,
    filters.with_code,
    filters.is_web_address,
    filters.day,
    filters.minute,
    sections.grouped,
    sections.warned,
    sections.shown_claims,
    sections.headline,
    sections.notes_on,
    sections.other_notes,
)
_WORDED = (
    filters.percent,
    filters.rounds,
    filters.coverage,
    filters.attention,
    filters.check_name,
    filters.scope,
    filters.origins,
    filters.evidence,
    filters.claim_value,
    filters.claim_scope,
    filters.claim_origin,
    chain_picture.chain_picture,
    charts.count_rows,
    charts.return_chart,
)


class Inline(NamedTuple):
    code: Markup
    source: str
    """What allows it in a content security policy."""


def render(template: str, language: Language, **values: Any) -> str:
    return _environment(language).get_template(f"{template}.j2").render(values)


@cache
def inline(*names: str) -> Inline:
    code = "\n".join((ASSETS / name).read_text("utf-8") for name in names)
    return Inline(Markup(code), f"'sha256-{base64.b64encode(hashlib.sha256(code.encode()).digest()).decode()}'")


def _printable(value: Any) -> Any:
    return type(value)(filters.printable(value)) if isinstance(value, str) else value


@cache
def _environment(language: Language) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=jinja2.select_autoescape(["html.j2", "xml.j2"]),
        undefined=jinja2.StrictUndefined,
        finalize=_printable,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    environment.filters |= {each.__name__: each for each in _PLAIN}
    environment.filters |= {each.__name__: partial(each, language=language) for each in _WORDED}
    environment.globals |= {"language": language, "text": language.text, "inline": inline, "version": VERSION}
    return environment
