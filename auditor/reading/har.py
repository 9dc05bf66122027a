"""A browser's HAR capture to the replies in it. Requests, headers and cookies go no further than here."""

import base64
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import parse_qsl, urlsplit

_SECRET_NAME = re.compile(r"auth|token|cookie|session|secret|passw|api.?key|csrf|xsrf|jwt|signature", re.IGNORECASE)
_SECRET_FIELD = re.compile(
    r'("[\w-]{0,30}(?:token|session|secret|passw|api_?key|csrf|jwt)[\w-]{0,30}"\s*:\s*")[^"\\]*', re.IGNORECASE
)
SHORTEST_SECRET = 8


def is_capture(document: Any) -> bool:
    return isinstance(_get(document, "log", "entries"), list)


def replies(document: Any) -> Iterator[tuple[str, bytes]]:
    """Each successful text reply: its address without the query, and its body with credentials blanked."""
    entries = document["log"]["entries"]
    secrets = sorted({secret for entry in entries for secret in _secrets(entry)}, key=len, reverse=True)
    pattern = re.compile("|".join(map(re.escape, secrets)) or "(?!)")
    for entry in entries:
        content, body = _get(entry, "response", "content"), _get(entry, "response", "content", "text")
        if _get(entry, "response", "status") != 200 or not isinstance(body, str):
            continue
        try:
            if content.get("encoding") == "base64":
                body = base64.b64decode(body).decode()
            parts = urlsplit(str(_get(entry, "request", "url") or ""))
        except ValueError:
            continue
        if body.lstrip()[:1] in ("{", "[", "<"):
            body = pattern.sub("[removed]", _SECRET_FIELD.sub(r"\1[removed]", body))
            yield (pattern.sub("[removed]", f"{parts.hostname or ''}{parts.path}"), body.encode(errors="replace"))


def _get(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _secrets(entry: Any) -> Iterator[str]:
    named: list[tuple[Any, Any]] = parse_qsl(str(_get(entry, "request", "url")).partition("?")[2])
    for side in ("request", "response"):
        for part in ("headers", "cookies"):
            pairs = _get(entry, side, part)
            for pair in pairs if isinstance(pairs, list) else ():
                named.append(("cookie" if part == "cookies" else _get(pair, "name"), _get(pair, "value")))
    for name, value in named:
        if _SECRET_NAME.search(str(name)):
            words = (word.partition("=")[2] or word for word in re.split(r"[;,\s]+", str(value)))
            yield from (
                word for word in words if len(word) >= SHORTEST_SECRET and re.search(r"\d|[A-Z].*[A-Z]|.{16}", word)
            )
