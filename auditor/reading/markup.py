"""HTML to a tree, within a limit on nesting; and whether a page is a wall rather than the page asked for."""

import re
from collections import Counter

from selectolax.lexbor import LexborHTMLParser, LexborNode

from auditor.catalog.sources import split_selector
from auditor.errors import SourceError
from auditor.reading import confined, text
from auditor.reading.columns import Row

MAX_DEPTH = 400
SMALL_TAGS, SMALL_CHARACTERS = 1000, 32_000
"""Within both, even the worst markup is parsed in a moment."""

_TOO_DEEP = f"its markup is nested more than {MAX_DEPTH} levels deep"
_TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z0-9-]{0,30})")
_RAW = re.compile(r"<(script|style)\b.*?(?:</\1|\Z)", re.DOTALL | re.IGNORECASE)
_NEVER_NESTED = {
    *("area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param", "source", "track", "wbr"),
    *("a", "p", "li", "dt", "dd", "tr", "td", "th", "option", "path", "circle", "rect", "line", "stop", "use"),
}
_CHARSET = re.compile(rb"charset\s*=\s*[\"']?([\w-]{1,20})", re.IGNORECASE)
_CHALLENGE_TITLE = re.compile(
    r"just a moment|un instant|un momento|attention required|access denied|acces refuse|ddos-guard"
    r"|security check|checking your browser|are you (a )?(human|robot)|verify(ing)? (that )?you are|captcha"
)
_CHALLENGE_TEXT = re.compile(
    r"(verify|verifying|confirm|confirming|prove|make sure|checking)\b.{0,25}\b(human|not a (ro)?bot)"
    r"|checking your browser|checking if the site connection|complete the (captcha|security check)"
    r"|you have been blocked"
    r"|(verifi|confirm|prouv)\w+ que vous (etes (un |bien )?humain|n'etes pas un robot)|unusual traffic"
)
_PLACE = r"(country|region|jurisdiction|location|territory|area|pays|juridiction|territoire|pais|regiao|ubicacion)"
_REGION_TEXT = re.compile(
    r"(not (currently )?(available|accessible|permitted|allowed|supported|offered)|n't (available"
    r"|accessible|accept|offer)"
    r"|unavailable|restricted|blocked|prohibited|(cannot|can't|unable to|do not) (accept|offer|serve"
    r"|provide|operate)"
    r"|pas (disponible|accessible|autorise|propose|offert|ouvert)|indisponible|inaccessible|restreint|interdit|bloque"
    r"|n'acceptons pas"
    rf"|no esta disponible|nao esta disponivel|indisponivel)[^.]{{0,50}}\b(your|votre|tu|su|seu"
    rf"|sua) (current )?{_PLACE}"
    rf"|\b(your|votre) {_PLACE} (is (not supported|restricted|blocked)|n'est pas (autorise|pris))"
    rf"|(restricted|blocked|unsupported) {_PLACE}\b|{_PLACE} (restricted|blocked|not supported)"
    r"|geo-?(blocked|restricted)"
)


_CLOSED_DOOR = re.compile(
    r"(access|acces|acceso|acesso)\b[^.]{0,40}(restricted|denied|blocked|restreint|refuse|bloque|restringid|negad)"
    r"|(not|n't|cannot|unable to) (licensed|operate|serve|accept|offer|let you|allowed|available|permitted)"
    r"|ne (pouvons|peut|couvre|sommes) pas|n'(est|opere|accept\w+) pas|no (podemos|opera)|nao (podemos|opera)"
)
_YOUR_PLACE = re.compile(
    rf"\b(your|votre|tu|su|seu|sua) (current )?({_PLACE}|ip\b|adresse ip|localisation)|where you (are|live|connect)"
    r"|d'ou vous"
)


def parse(body: bytes, charset: str | None = None) -> LexborHTMLParser:
    declared = _CHARSET.search(body[:2048])
    source = text.decode(body, charset or (declared[1].decode() if declared else None))
    _check_depth(source)
    if len(source) > SMALL_CHARACTERS or source.count("<") > SMALL_TAGS:
        _try_out(source.encode())
    tree: LexborHTMLParser = confined.parse_html(source)
    _check_tree(tree, len(source))
    return tree


def _try_out(source: bytes) -> None:
    """HTML's rules for repairing bad markup take quadratic time or memory in more ways than can be foreseen."""
    try:
        confined.run("html", source, len(source))
    except confined.Refused:
        raise SourceError("unreadable", "its markup takes too much time or memory for its size") from None


def _check_tree(tree: LexborHTMLParser, size: int) -> None:
    """Repairs can nest elements that look closed, and copy unclosed ones into every paragraph."""
    level, elements = [tree.root] if tree.root else [], 0
    for _ in range(MAX_DEPTH):
        if not (level := [child for node in level for child in node.iter()]):
            return
        if (elements := elements + len(level)) > size + 10:
            raise SourceError("unreadable", "its markup leaves too many tags unclosed")
    raise SourceError("unreadable", _TOO_DEEP)


def _check_depth(source: str) -> None:
    """The parser's work per tag grows with the depth, so this is estimated first."""
    stack: list[str] = []
    still_open: Counter[str] = Counter()
    for match in _TAG.finditer(_RAW.sub("", source)):
        name = match[2].lower()
        if name in _NEVER_NESTED:
            continue
        if not match[1]:
            stack.append(name)
            still_open[name] += 1
            if len(stack) > MAX_DEPTH:
                raise SourceError("unreadable", _TOO_DEEP)
        elif still_open[name]:
            while (closed := stack.pop()) != name:
                still_open[closed] -= 1
            still_open[name] -= 1


def wall(tree: LexborHTMLParser, visible: str) -> str | None:
    """What stands in the page's place: a bot challenge or a region block. Both are short pages."""
    if len(visible) > 1500:
        return None
    headline = text.fold(" . ".join(node.text()[:200] for node in tree.css("title, h1")[:5]))
    folded = text.fold(visible)
    scripts = "".join(node.text()[:2000] for node in tree.css("script")[:20])
    marked = "_cf_chl_opt" in scripts or tree.css_first("#challenge-form, #challenge-running, #px-captcha")
    if marked or _CHALLENGE_TITLE.search(headline) or _CHALLENGE_TEXT.search(folded):
        return "it answers with a bot challenge"
    opening = f"{headline} . {folded[:400]}"
    if _REGION_TEXT.search(opening) or (_YOUR_PLACE.search(opening) and _CLOSED_DOOR.search(opening)):
        return "it is closed to this region"
    return None


def select(root: LexborHTMLParser | LexborNode, selector: str) -> str | None:
    """The text of the first match, or the attribute named after `@`."""
    css, attribute = split_selector(selector)
    node = root.css_first(css) if css else root
    if not isinstance(node, LexborNode):
        return None
    if attribute or node.tag == "input":
        return node.attributes.get(attribute or "value")
    return " ".join(node.text().split())


def table_rows(table: LexborNode) -> list[Row]:
    rows = (row for part in table.iter() for row in ([part] if part.tag == "tr" else part.iter()))
    found = [[cell for cell in row.iter() if cell.tag in ("td", "th")] for row in rows if row.tag == "tr"]
    return [[text for cell in row for text in (_cell(cell), *[""] * _extra_columns(cell))] for row in found]


def _extra_columns(cell: LexborNode) -> int:
    span = cell.attributes.get("colspan") or ""
    return int(span) - 1 if re.fullmatch("[0-9]{1,2}", span) else 0


def _cell(node: LexborNode) -> str:
    """A hash that is shortened for display is often whole in a tooltip."""
    shown = " ".join(node.text().split())
    for button in node.css("button")[:10]:
        shown = shown.removesuffix(label := button.text().strip()).removeprefix(label).strip() or shown
    if "…" in shown or "..." in shown:
        for holder in (node, *node.css("[title]")):
            if re.fullmatch(r"(0x)?[0-9a-fA-F]{64,128}", title := holder.attributes.get("title") or ""):
                return title
    return shown
