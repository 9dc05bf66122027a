"""A fact with its qualifiers and its credit. It prints whole in every format, so a template cannot drop a part."""

import re
from dataclasses import dataclass

from markupsafe import Markup

from auditor.reports import filters
from auditor.untrusted import is_web_address


@dataclass(frozen=True)
class Credit:
    """Whose something is, where it can be read, and when it held."""

    whose: str
    source: str = ""
    """An address, or a description."""
    when: str = ""
    copy: tuple[str, str] | None = None
    """The words and the address of a link to the copy that was read."""
    is_own_word: bool = False
    """Whether it rests on the auditor's own notes, which cite nothing."""

    @property
    def brief(self) -> str:
        """With only the site of its source, for a sentence that has no room for an address."""
        source = _site_of(self.source) if is_web_address(self.source) else self.source
        return self._around(self.whose, source, self.when)

    def _around(self, whose: str, source: str, when: str) -> str:
        cited = f"{whose} ({source})" if source else whose
        return f"{cited}, {when}" if when else cited

    def __str__(self) -> str:
        return self._around(self.whose, self.source, self.when)

    def __html__(self) -> Markup:
        words = Markup(self._around(filters.html(self.whose), link(self.source), filters.html(self.when)))
        if self.copy:
            label, address = self.copy
            words += Markup(" ({})").format(link(address, label))
        return words

    @property
    def markdown(self) -> str:
        source = filters.markdown_address(self.source)
        words = self._around(filters.markdown(self.whose), source, filters.markdown(self.when))
        if self.copy:
            label, address = self.copy
            words += f" ({label} {filters.markdown_address(address)})"
        return words


@dataclass(frozen=True)
class Statement:
    words: str
    qualifiers: tuple[str, ...] = ()
    credits: tuple[Credit, ...] = ()
    past: str = ""
    """If it no longer holds, the words that say so."""

    def _joined(self, words: str, notes: list[str]) -> str:
        notes = [note for note in notes if note]
        if not notes:
            return words
        return f"{words} ({' · '.join(notes)})".strip()

    def __str__(self) -> str:
        return self._joined(self.words, [self.past, *self.qualifiers, *map(str, self.credits)])

    def __html__(self) -> Markup:
        parts = [Markup('<span class="words">{}</span>').format(filters.with_code(self.words))]
        if self.past:
            parts.append(Markup('<span class="tag past">{}</span>').format(self.past))
        if self.qualifiers:
            parts.append(Markup('<small class="qualifiers">{}</small>').format(" · ".join(self.qualifiers)))
        parts += [Markup('<small class="credit">{}</small>').format(credit) for credit in self.credits]
        return Markup(filters.printable(Markup(" ").join(parts)))

    @property
    def markdown(self) -> str:
        notes = [filters.markdown(note) for note in (self.past, *self.qualifiers)]
        return self._joined(filters.markdown(self.words), [*notes, *(credit.markdown for credit in self.credits)])


def link(source: str, label: str = "") -> Markup:
    """Only a web address becomes a link."""
    if not is_web_address(source):
        return filters.html(source)
    return Markup('<a href="{}" rel="nofollow noreferrer">{}</a>').format(source, label or _site_of(source))


def _site_of(address: str) -> str:
    """Its host; on GitHub, its repository too."""
    host, *path = re.split(r"[/?#]", address)[2:]
    if host == "github.com":
        return "/".join([host, *path[:2]])
    return host.removeprefix("www.")
