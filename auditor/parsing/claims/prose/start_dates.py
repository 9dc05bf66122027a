"""The day from which a figure is said to hold. A page is read without a clock, so the day goes with the figure."""

import re

from auditor.parsing.claims.prose.sentences import Sentence

_MONTH = r"(?:jan|feb|fev|mar|apr|avr|may|mai|jun|jui|jul|aug|aou|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY = r"\d\d?(?:st|nd|rd|th|er)?"
_YEAR = r"20\d\d"
# "From 1 March 2027", "à compter du 01/03/2027"
_FROM_A_DAY = re.compile(
    rf"""
    \b(?: from | starting(?:\ on|\ from|\ in)? | beginning(?:\ on)? | effective(?:\ from|\ on)?
        | a\ (?:partir|compter)\ d[eu] | des\ le )[ ]
    (?: {_DAY}\ {_MONTH}(?:,?\ {_YEAR})? | {_MONTH}\ (?:{_YEAR}|{_DAY}(?:,?\ {_YEAR})?)
      | {_YEAR}-\d\d-\d\d | \d\d?[/.]\d\d?[/.]{_YEAR} )
    (?![\w%])
    """,
    re.VERBOSE,
)


def in_sentence(sentence: Sentence) -> str | None:
    """In the page's own words, as they would stand within a sentence."""
    found = _FROM_A_DAY.search(sentence.folded)
    if found is None:
        return None
    words = sentence.text[found.start() : found.end()].rstrip(".")
    return words[0].lower() + words[1:]
