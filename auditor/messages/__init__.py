"""The wording of findings. A finding stores a key and values; this turns them into sentences."""

import string
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any


class _Formatter(string.Formatter):
    """Adds `{n:round}` for a round's name, `{n:#link}` for a counted noun, and `{k:@kind}` for a term."""

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec == "round":
            return text("word.unnumbered_round") if value is None else text("word.round", number=value)
        if format_spec.startswith("#"):
            one, many = text(f"noun.{format_spec[1:]}").split("|")
            return f"{value:,} {one if value == 1 else many}"
        if format_spec.startswith("@"):
            return text(f"{format_spec[1:]}.{value}")
        return format(value, format_spec)


@cache
def _catalogue() -> dict[str, str]:
    files = (Path(__file__).parent / "en").glob("*.toml")
    return {key: value for file in files for key, value in tomllib.loads(file.read_text(encoding="utf-8")).items()}


def text(key: str, /, **values: Any) -> str:
    return _Formatter().vformat(_catalogue()[key], (), values)


def describe(key: str, values: Mapping[str, Any], user_file: bool) -> str:
    """A finding's message: its main sentence, then one for each qualification that its values carry."""
    sentences = [text(key, **values)]
    if "assumption" in values:
        sentences.append(text(f"assumption.{values['assumption']}", **values))
    sentences += [text(f"reason.{name}", rows=rows) for name, rows in values.get("reasons", {}).items()]
    sentences += [text("note.cause", cause=cause, count=count) for cause, count in values.get("causes", {}).items()]
    if values.get("variants"):
        sentences.append(text("note.variants", names="; ".join(values["variants"])))
    if values.get("confirmed") is False and "doubt" not in values:
        sentences.append(text("note.rules_unconfirmed" if "assumption" in values else "note.documented"))
    if "latest" in values:
        sentences.append(text("note.latest", **values["latest"]))
    for name in (
        "round_inferred",
        "uncomputed",
        "known_rounds",
        "uncommitted",
        "sequence_only",
        "commitment_first_seen",
        "facts_from",
    ):
        if values.get(name) and not key.endswith(".no_era"):
            sentences.append(text(f"note.{name}", **values))
    sentences += [
        text(f"{name}.{values[name]}", **values) for name in ("sample", "timing", "doubt", "hint") if name in values
    ]
    if user_file:
        sentences.append(text("note.user_file"))
    return " ".join(
        sentence[:1].upper() + sentence[1:] if sentence[:4] != "http" else sentence for sentence in sentences
    )
