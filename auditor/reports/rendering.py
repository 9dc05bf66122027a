"""Fills in a template, in one language, with its styles and scripts inline."""

import base64
import functools
import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jinja2
from jinja2.bccache import Bucket
from markupsafe import Markup

from auditor import cache
from auditor.messages import Language
from auditor.reports import filters
from auditor.reports.masthead import Masthead
from auditor.untrusted import is_web_address
from auditor.version import VERSION

ASSETS = Path(__file__).parent / "assets"

_PLAIN_FILTERS = (filters.markdown, filters.markdown_address, filters.with_code, is_web_address)


@dataclass(frozen=True)
class Inline:
    code: Markup
    source: str
    """What allows it in a content security policy."""


class _CompiledTemplates(jinja2.BytecodeCache):
    """Kept by language, because compiling already applies filters to constants."""

    def __init__(self, language: Language) -> None:
        self._prefix = f"template-{jinja2.__version__}-{language.code}-"

    def load_bytecode(self, bucket: Bucket) -> None:
        compiled = cache.read(self._prefix + bucket.key)
        if compiled is not None:
            bucket.bytecode_from_string(compiled)

    def dump_bytecode(self, bucket: Bucket) -> None:
        cache.write(self._prefix + bucket.key, bucket.bytecode_to_string())


def render(template: str, language: Language, masthead: Masthead | None = None, **values: Any) -> str:
    page = _environment(language).get_template(f"{template}.j2")
    return page.render(values, masthead=masthead or Masthead())


@functools.cache
def inline(*names: str) -> Inline:
    code = "\n".join((ASSETS / name).read_text("utf-8") for name in names)
    digest = base64.b64encode(hashlib.sha256(code.encode()).digest()).decode()
    return Inline(Markup(code), f"'sha256-{digest}'")


def _printable(value: Any) -> Any:
    if isinstance(value, Markup):
        return Markup(filters.printable(value))
    if isinstance(value, str):
        return filters.printable(value)
    return value


@functools.cache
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
        bytecode_cache=_CompiledTemplates(language),
    )
    for plain in _PLAIN_FILTERS:
        environment.filters[plain.__name__] = plain
    environment.globals |= {"language": language, "text": language.text, "inline": inline, "version": VERSION}
    return environment
