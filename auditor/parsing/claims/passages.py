"""A page's own text as passages, each with the headings above it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from auditor.parsing import markup
from auditor.parsing.claims import figure_cards, forums, furniture, grids, intercom, panels, signs, tables
from auditor.parsing.claims.tables import LABEL

_HEADING_LEVELS = {"h1": 1, "h2": 2, "h3": 3, "h4": 4, "h5": 5, "h6": 6, "summary": 7, "caption": 7, "legend": 7}
_INVISIBLE = re.compile("[\u200b\u00ad\u2060]")
_HEX = "[0-9a-fA-F]"
# A line break between a word and a word in lower case. Around a link's words, a space stays beside the break.
_WRAPPED = re.compile(r"(?<=[a-zà-ÿ,])(?:\n(?=[a-zà-ÿ]+[ ,.])| \n ?(?=[a-zà-ÿ])|\n (?=[a-zà-ÿ]))")
_ENDS_A_FIGURE_OR_LABEL = re.compile(r"(%|\b[Mm](ax|in)\.)$")
# "https://explorer.example/block/0000…", with the whole hash
_BLOCK_LINK = re.compile(rf"block[\w/-]{{0,20}}/(?P<hash>(?:0x)?{_HEX}{{64}})(?!{_HEX})")


@dataclass(frozen=True)
class Passage:
    text: str
    """A paragraph, list item or table cell. Line breaks within it are kept."""
    headings: tuple[str, ...] = ()
    is_heading: bool = False
    cell: tables.Line | None = None
    """Its place in a table of data."""
    titles_a_game: bool = False
    """Whether it is the title of a card in a grid of games."""


def of_html(tree: LexborHTMLParser) -> list[Passage]:
    """The passages of the body. If it is nearly empty, those of an article that its scripts would draw."""
    found = _of_body(tree)
    if sum(len(passage.text) for passage in found) >= 200:
        return found
    article = intercom.article(tree)
    if article is None:
        return found
    return _of_body(markup.parse(article.encode()))


def of_markdown(text: str) -> list[Passage]:
    from auditor.parsing.articles import markdown  # slow to import, and most pages are HTML

    source = markdown.as_html("\n".join(text.strip().splitlines()))
    return _of_body(markup.parse(source.encode(), "utf-8"))


def of_text(text: str) -> list[Passage]:
    """Each line is a passage, unless it was broken in mid-sentence to fit a width."""
    unwrapped = _WRAPPED.sub(" ", "\n".join(text.splitlines()))
    return [Passage(line) for line in _tidy_lines(unwrapped.split("\n"))]


def _of_body(tree: LexborHTMLParser) -> list[Passage]:
    signs.put_in_words(tree)
    collector = _Collector(tree)
    if tree.body:
        collector.walk(tree.body)
    collector.end_passage()
    return collector.passages


def _tidy_lines(lines: list[str]) -> list[str]:
    """Without blank lines or runs of spaces."""
    return [" ".join(line.split()) for line in lines if line.strip()]


class _Visit(NamedTuple):
    node: LexborNode
    in_link: bool
    in_pre: bool


class _Collector:
    """Walks a tree in reading order. Text is gathered in pieces until a block ends the passage."""

    def __init__(self, tree: LexborHTMLParser) -> None:
        self.passages: list[Passage] = []
        self._headings: dict[float, str] = {}
        self._tab_titles = panels.titles_of_tabs(tree)
        self._replies = forums.replies_by_others(tree)
        self._titles_of_games: set[int] = set()
        self._pieces: list[str] = []
        self._has_own_words = False
        self._field_labels = {
            label.attributes.get("for"): label.text().strip()[:LABEL] for label in tree.css("label[for]")
        }

    def walk(self, root: LexborNode) -> None:
        """With a stack of its own, since a page may nest its elements more deeply than Python nests calls."""
        open_elements = [self._visit(_Visit(root, in_link=False, in_pre=False))]
        while open_elements:
            child = next(open_elements[-1], None)
            if child is None:
                open_elements.pop()
            else:
                open_elements.append(self._visit(child))

    def _visit(self, visit: _Visit) -> Iterator[_Visit]:
        """Yields each child when its turn comes, and goes on once that child has been walked."""
        node = visit.node
        if node.is_text_node:
            self._text(node.text_content or "", visit.in_link, visit.in_pre)
            return
        if not node.is_element_node or node.mem_id in self._replies:
            return
        if panels.unfolds_a_section(node):
            self._heading(_HEADING_LEVELS["summary"], " ".join(node.text().split()))
        elif not furniture.is_furniture(node):
            yield from self._element(visit)

    def _element(self, visit: _Visit) -> Iterator[_Visit]:
        node = visit.node
        if node.id in self._tab_titles:
            yield from self._panel(visit, self._tab_titles[node.id])
        elif node.tag == "br":
            self._add("\n")
        elif node.tag == "input":
            self._field(node)
        elif node.mem_id in self._titles_of_games:
            self._card_title(node, titles_a_game=True)
        elif node.tag in _HEADING_LEVELS:
            self._heading(_HEADING_LEVELS[node.tag], " ".join(node.text().split()))
        elif node.tag == "table" and tables.holds_data(node):
            self._table(node)
        else:
            yield from self._card_or_container(visit)

    def _card_or_container(self, visit: _Visit) -> Iterator[_Visit]:
        node = visit.node
        card = None
        if not visit.in_link and node.tag not in markup.INLINE:
            card = figure_cards.read(node)
        if card:
            self._card(card)
            return
        outside = self._headings
        grid = grids.read(node)
        if grid and grid.is_of_games and not visit.in_link:
            self._titles_of_games.update(title.mem_id for title in grid.titles)
        yield from self._container(visit)
        if grid:
            self._headings = outside

    def _card_title(self, title: LexborNode, titles_a_game: bool = False) -> None:
        level = _HEADING_LEVELS.get(title.tag or "", _HEADING_LEVELS["caption"])
        self._heading(level, " ".join(title.text().split()), titles_a_game)

    def end_passage(
        self, is_heading: bool = False, cell: tables.Line | None = None, titles_a_game: bool = False
    ) -> None:
        gathered = _INVISIBLE.sub("", "".join(self._pieces))
        text = "\n".join(_tidy_lines(gathered.split("\n")))
        headings = tuple(self._headings.values())
        # A passage that is nothing but a link is a menu entry, or a teaser for another page.
        only_a_link = not self._has_own_words and not is_heading
        among_teasers = bool(headings) and furniture.heads_teasers(headings[-1])
        among_comments = any(map(furniture.heads_comments, headings))
        if text and not only_a_link and not among_teasers and not among_comments:
            self.passages.append(Passage(text, headings, is_heading, cell, titles_a_game))
        self._pieces = []
        self._has_own_words = False

    def _add(self, text: str, in_link: bool = False) -> None:
        self._pieces.append(text)
        # A link's words are not the page's own, unless they are a hash.
        if in_link and not re.search("[0-9a-f]{64}", text):
            return
        if any(map(str.isalnum, text)):
            self._has_own_words = True

    def _text(self, text: str, in_link: bool, in_pre: bool) -> None:
        if not in_pre:
            text = text.replace("\n", " ")
        self._add(text, in_link)

    def _container(self, visit: _Visit) -> Iterator[_Visit]:
        """A block is a passage of its own. A term (`dt`) and its definition (`dd`) share one."""
        element = visit.node
        in_link = visit.in_link or element.tag == "a"
        in_pre = visit.in_pre or element.tag == "pre"
        is_block = element.tag not in markup.INLINE
        if is_block and element.tag != "dd":
            self.end_passage()
        for child in panels.with_title_first(element):
            if not in_pre and _needs_a_space(child):
                self._add(" ")
            yield _Visit(child, in_link, in_pre)
        if element.tag == "a":
            self._linked_block_hash(element)
        elif element.tag == "dt":
            self._add(": ")
        elif is_block:
            self.end_passage()

    def _panel(self, visit: _Visit, title: str) -> Iterator[_Visit]:
        """Its tab is its heading: below those around it, and above those of the next level within it."""
        outside = self._headings
        self._heading(max(outside, default=0) + 0.5, title)
        yield from self._container(visit)
        self._headings = outside

    def _card(self, card: figure_cards.Card) -> None:
        self.end_passage()
        outside = self._headings
        if card.title is not None:
            self._card_title(card.title)
        for line in card.lines:
            self._add(line)
            self.end_passage()
        self._headings = outside

    def _linked_block_hash(self, link: LexborNode) -> None:
        """A salt may be given only as a link to its block."""
        address = link.attributes.get("href") or ""
        block = _BLOCK_LINK.search(address[:1000])
        if block and block["hash"] not in link.text():
            self._add(f" ({block['hash']})")

    def _heading(self, level: float, text: str, titles_a_game: bool = False) -> None:
        self.end_passage()
        self._headings = {above: heading for above, heading in self._headings.items() if above < level}
        self._add(text)
        self.end_passage(is_heading=True, titles_a_game=titles_a_game)
        self._headings[level] = text[:LABEL]

    def _field(self, field: LexborNode) -> None:
        """A filled-in field reads as "label: value"."""
        value = field.attributes.get("value")
        if value and field.attributes.get("type") not in ("hidden", "password", "number"):
            self._add(f"{self._unsaid_label(field)}: {value}")
        self.end_passage()

    def _unsaid_label(self, field: LexborNode) -> str:
        """The field's label, or else its name; nothing if the text just before it already does that job."""
        label = self._field_labels.get(field.attributes.get("id")) or ""
        follows_text = bool(self._pieces and self._pieces[-1].strip())
        if not label and not follows_text:
            label = field.attributes.get("name") or ""
        just_said = "".join(self._pieces[-3:]).strip()
        if just_said.endswith(label.strip()):
            return ""
        return label

    def _table(self, table: LexborNode) -> None:
        self.end_passage()
        outside = self._headings
        caption = table.css_first("caption")
        if caption:
            self._heading(_HEADING_LEVELS["caption"], " ".join(caption.text().split()))
        for line in tables.lines(table):
            self._add(line.text)
            self.end_passage(cell=line)
        self._headings = outside


def _needs_a_space(node: LexborNode) -> bool:
    """Whether only a style sheet separates this inline element from the one before, as a value from its label."""
    before = node.prev
    if before is None or node.tag not in markup.INLINE or "wbr" in (node.tag, before.tag):
        return False
    left = (before.text() or "")[-12:]
    right = node.text()[:64]
    if _ENDS_A_FIGURE_OR_LABEL.search(left) and right[:1].isalnum():
        return before.is_element_node
    if not left[-1:].isalnum() or not right[:1].isalnum() or left.endswith("0x"):
        return False
    # Hex on both sides is one hash, split over two elements.
    if re.fullmatch(_HEX + "{64}", right):
        return not re.fullmatch(_HEX + "{12}", left)
    if re.search(_HEX + "{4}$", left) and re.match(_HEX + "{4}", right):
        return False
    return before.is_element_node
