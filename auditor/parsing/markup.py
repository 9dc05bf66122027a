"""HTML to a tree, within a limit on nesting, and text out of that tree."""

import re
from collections import Counter

from selectolax.lexbor import LexborHTMLParser, LexborNode

from auditor import decoding
from auditor.errors import SourceError
from auditor.messages import Phrase
from auditor.parsing import sandbox
from auditor.profiles.sources import split_selector

MAX_DEPTH = 400
SMALL_TAGS = 1000
SMALL_CHARACTERS = 32_000
"""Within both, even the worst markup is parsed in a moment."""

INLINE = {
    *("a", "abbr", "b", "bdi", "big", "cite", "code", "em", "font", "i", "kbd", "label", "mark", "q", "samp"),
    *("small", "span", "strong", "sub", "sup", "time", "tt", "u", "var", "wbr", "ins"),
}

_TAG = re.compile(r"<(?P<closing>/?)(?P<name>[a-zA-Z][a-zA-Z0-9-]{0,30})")
_SCRIPT_OR_STYLE = re.compile(r"<(script|style)\b.*?(?:</\1|\Z)", re.DOTALL | re.IGNORECASE)
_NEVER_NESTED = {
    *("area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param", "source", "track", "wbr"),
    *("a", "p", "li", "dt", "dd", "tr", "td", "th", "option", "path", "circle", "rect", "line", "stop", "use"),
}
_WHOLE_HASH = re.compile(r"(0x)?[0-9a-fA-F]{64,128}")


def parse(body: bytes, charset: str | None = None) -> LexborHTMLParser:
    source = decoding.page_text(body, charset)
    _check_depth(source)
    if len(source) > SMALL_CHARACTERS or source.count("<") > SMALL_TAGS:
        _try_in_sandbox(source.encode())
    tree: LexborHTMLParser = sandbox.parse_html(source)
    _check_tree(tree, len(source))
    return tree


def _check_depth(source: str) -> None:
    """The parser's work per tag grows with the depth, so this is estimated first."""
    stack: list[str] = []
    still_open: Counter[str] = Counter()
    for tag in _TAG.finditer(_SCRIPT_OR_STYLE.sub("", source)):
        name = tag["name"].lower()
        if name in _NEVER_NESTED:
            continue
        if not tag["closing"]:
            stack.append(name)
            still_open[name] += 1
        elif still_open[name]:
            _close(name, stack, still_open)
        if len(stack) > MAX_DEPTH:
            raise _too_deep()


def _close(name: str, stack: list[str], still_open: Counter[str]) -> None:
    """A closing tag also closes all that was opened inside its element."""
    closed = None
    while closed != name:
        closed = stack.pop()
        still_open[closed] -= 1


def _try_in_sandbox(source: bytes) -> None:
    """HTML's rules for repairing bad markup take quadratic time or memory in more ways than can be foreseen."""
    try:
        sandbox.run("html", source, len(source))
    except sandbox.Refused:
        raise SourceError("unreadable", Phrase("page.too_costly")) from None


def _check_tree(tree: LexborHTMLParser, size: int) -> None:
    """Repairs can nest elements that look closed, and copy unclosed ones into every paragraph."""
    level = [tree.root] if tree.root else []
    elements = 0
    for _ in range(MAX_DEPTH):
        level = [child for node in level for child in node.iter()]
        if not level:
            return
        elements += len(level)
        if elements > size + 10:
            raise SourceError("unreadable", Phrase("page.unclosed_tags"))
    raise _too_deep()


def _too_deep() -> SourceError:
    return SourceError("unreadable", Phrase("page.too_deep", limit=MAX_DEPTH))


def select(root: LexborHTMLParser | LexborNode, selector: str) -> str | None:
    """The text of the first match, or the attribute named after `@`."""
    css, attribute = split_selector(selector)
    node = root.css_first(css) if css else root
    if not isinstance(node, LexborNode):
        return None
    if attribute:
        return node.attributes.get(attribute)
    if node.tag == "input":
        return node.attributes.get("value")
    return " ".join(node.text().split())


def table_rows(table: LexborNode) -> list[list[str]]:
    """The text of each cell. The rows of a table nested in this one are not its own."""
    rows = []
    for child in table.iter():
        if child.tag == "tr":
            rows.append(child)
        else:
            rows.extend(row for row in child.iter() if row.tag == "tr")
    return [_cells(row) for row in rows]


def _cells(row: LexborNode) -> list[str]:
    """A cell that spans several columns is followed by empty ones."""
    cells = []
    for cell in row.iter():
        if cell.tag in ("td", "th"):
            cells.append(_cell_text(cell))
            cells.extend("" for _ in range(1, _columns_spanned(cell)))
    return cells


def _columns_spanned(cell: LexborNode) -> int:
    span = cell.attributes.get("colspan") or ""
    return int(span) if re.fullmatch("[0-9]{1,2}", span) else 1


def _cell_text(cell: LexborNode) -> str:
    """A hash that is shortened for display is often whole in a tooltip."""
    shown = _without_buttons(cell)
    if "…" in shown or "..." in shown:
        return _hash_in_tooltip(cell) or shown
    return shown


def _without_buttons(cell: LexborNode) -> str:
    """A cell's text without a "Copy" at either end, unless that is all it holds."""
    shown = " ".join(cell.text().split())
    for button in cell.css("button")[:10]:
        label = button.text().strip()
        shown = shown.removesuffix(label).removeprefix(label).strip() or shown
    return shown


def _hash_in_tooltip(cell: LexborNode) -> str | None:
    for element in (cell, *cell.css("[title]")):
        tooltip = element.attributes.get("title") or ""
        if _WHOLE_HASH.fullmatch(tooltip):
            return tooltip
    return None
