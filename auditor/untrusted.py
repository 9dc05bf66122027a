"""Makes text from a page or a file safe to show in a terminal, a plain-text file or a chat."""

import re

REPLACEMENT = "\ufffd"

_CONTROLS = r"\x00-\x09\x0b-\x1f\x7f-\x9f"
_SEPARATORS = r"\u2028\u2029"
_DIRECTION_MARKS = r"\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069"
_SURROGATES = r"\ud800-\udfff"
_UNPRINTABLE = re.compile(f"[{_CONTROLS}{_SEPARATORS}{_DIRECTION_MARKS}{_SURROGATES}]")

_MARKUP = str.maketrans({"@": "(at)", "<": "‹", ">": "›", "*": "∗", "~": "∼", "`": "'", "|": "¦"})
_LOOSE_UNDERSCORE = re.compile(r"(?<![^\W_])_|_(?![^\W_])")
"""Between two letters, as in `from_round`, an underscore is not emphasis."""
_DOT_IN_DOMAIN = r"(?<=\w)\.(?=[^\W\d_]{2})(?!(?:csv|tsv|txt|json|jsonl|toml|html|xlsx|har)(?![\w.-]))"

_LIVE_IN_COMMAND = re.compile(rf"@(?=\w)|<(?=\S)|\](?=\()|:(?=//)|{_DOT_IN_DOMAIN}")
_SHELL_PART = re.compile(r"""\$'(?:\\.|[^'\\])*'|'[^']*'|"[^"]*"|\\.|(?:(?!\$')[^'"\\])+""")


def printable(text: str) -> str:
    """Replaces each character that could drive a terminal or reorder what is shown. Line breaks are kept."""
    return _UNPRINTABLE.sub(REPLACEMENT, text)


def one_line(text: str) -> str:
    """Printable, and unable to pass for a line of ours."""
    return printable(re.sub(r"[\r\n]+", " ", text))


def without_markup(text: str) -> str:
    """One line with no mention, tag, emphasis or explicit link. A name such as "BC.Game" stays as it is."""
    text = one_line(text).translate(_MARKUP)
    text = _LOOSE_UNDERSCORE.sub("ˍ", text)
    return text.replace("://", "[:]//").replace("](", "] (")


def for_chat(text: str) -> str:
    """Without markup, and with each domain written as "evil[.]example", since chats link those too."""
    return re.sub(_DOT_IN_DOMAIN, "[.]", without_markup(text))


def command_for_chat(command: str) -> str:
    """The same shell command, with empty quotes inside each mention, tag and link: `@''everyone`."""
    return one_line(_SHELL_PART.sub(_break_up, command))


def _break_up(part: re.Match[str]) -> str:
    text = part[0]
    quotes = "''"
    if text.startswith("$'"):
        quotes = "'$'"
    elif text.startswith('"'):
        quotes = '""'
    return _LIVE_IN_COMMAND.sub(lambda live: live[0] + quotes, text)


def is_web_address(value: str) -> bool:
    """Whether it can be a link, as it stands, in HTML and in Markdown."""
    return re.fullmatch(r"https?://[^\s<>\"`|\\]+", value) is not None and value.isprintable()
