"""Reads an editor's draft, in text, Markdown or HTML, into headings, paragraphs and tables that know their lines."""

import re
import unicodedata

from auditor.parsing.articles import badges, html, markdown
from auditor.parsing.articles.model import Article

_STARTS_AS_HTML = re.compile(r"\s*<(!doctype|html|head|body|\?xml|article|main|section|div|h1|h2|p|table)\b", re.I)


def read(text: str, suffix: str) -> Article:
    """`suffix` ends the file's name. A text file that starts with a tag is HTML too."""
    text = unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")
    suffix = suffix.lower()
    is_html = suffix in (".html", ".htm", ".xhtml")
    if suffix not in (".md", ".markdown", ".mdx") and _STARTS_AS_HTML.match(text):
        is_html = True
    if not is_html:
        text = markdown.as_html(markdown.with_tabs_between_columns(text))
    return Article(badges.under_their_titles(html.blocks(text)))
