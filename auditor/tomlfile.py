"""Reads and writes TOML. A file is read into a validated model, with errors that give the place and the remedy."""

import codecs
import difflib
import re
import tomllib
from datetime import timedelta
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, TypeVar, get_args

import tomli_w
from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from auditor.errors import InputError

MAX_BYTES = 1_000_000
MAX_DEPTH = 32
MAX_TEXT = 20_000
# tomllib's work on a dotted key grows with the square of its parts.
_LONG_KEY = re.compile(
    rf"""(?:^|[\[{{,])(?:[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.){{{MAX_DEPTH}}}""", re.MULTILINE
)
_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400}


class Table(BaseModel):
    """A TOML table. An unknown key is an error, since it is nearly always a typo."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)


Model = TypeVar("Model", bound=Table)


def duration(value: object) -> timedelta:
    if isinstance(value, timedelta):
        return value
    match = re.fullmatch(r"(\d{1,6}(?:\.\d+)?) ?(s|m|h|d)(?:ec(?:ond)?|in(?:ute)?|our|ay)?s?", str(value))
    if not match or not float(match[1]):
        raise ValueError('give a duration with its unit, such as "90s", "30m", "24h" or "7d"')
    return timedelta(seconds=float(match[1]) * _SECONDS[match[2]])


Duration = Annotated[timedelta, BeforeValidator(duration)]


def load(path: Path, model: type[Model], error: type[InputError]) -> Model:
    """The file as `model`, or `error` listing everything wrong with it."""
    return validate(read(path, error), path, model, error)


def parse(raw: bytes, name: str, model: type[Model], error: type[InputError]) -> Model:
    return validate(_tables(raw, name, error), name, model, error)


def read(path: Path, error: type[InputError]) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            return _tables(file.read(MAX_BYTES + 1), path, error)
    except OSError as problem:
        raise error(f"{path}: {problem.strerror}. Check the path.") from None


def _tables(raw: bytes, name: Path | str, error: type[InputError]) -> dict[str, Any]:
    if len(raw) > MAX_BYTES:
        raise error(f"{name}: larger than {MAX_BYTES:,} bytes. Is it the right file?")
    try:
        return _parse(decode(raw))
    except (tomllib.TOMLDecodeError, UnicodeError, RecursionError) as problem:
        raise error(f"{name}: not valid TOML: {problem}. Correct that line; text needs quotes.") from None
    except ValueError as problem:
        raise error(f"{name}: {str(problem).partition(';')[0]}. Correct it.") from None


def validate(tables: dict[str, Any], name: Path | str, model: type[Model], error: type[InputError]) -> Model:
    try:
        return model.model_validate(tables)
    except ValidationError as problem:
        raise error("\n".join(f"{name}: {_explain(e, model)}" for e in problem.errors()[:10])) from None


def _parse(text: str) -> dict[str, Any]:
    if _LONG_KEY.search(text):
        raise ValueError(f"a key has more than {MAX_DEPTH} parts")
    document = tomllib.loads(text)
    _check_sizes(document, "", 0)
    return document


def _check_sizes(value: object, key: str, depth: int) -> None:
    if depth > MAX_DEPTH:
        raise ValueError(f"`{key}` is nested more than {MAX_DEPTH} levels deep")
    if (isinstance(value, str) and len(value) > MAX_TEXT) or (isinstance(value, int) and value.bit_length() > 256):
        raise ValueError(f"the value of `{key}` is too long")
    if isinstance(value, dict):
        for name, item in value.items():
            _check_sizes(item, name, depth + 1)
    elif isinstance(value, list):
        for item in value:
            _check_sizes(item, key, depth + 1)


def dump(tables: dict[str, Any]) -> str:
    """A model's fields as TOML that loads to an equal model."""
    return tomli_w.dumps(_writable(tables))


def _writable(value: Any) -> Any:
    if isinstance(value, dict):
        return {str(key): _writable(item) for key, item in value.items() if item is not None}
    if isinstance(value, list | tuple):
        return list(map(_writable, value))
    if isinstance(value, timedelta):
        seconds = value.total_seconds()
        return f"{seconds:f}s" if seconds < 10**6 else f"{seconds / 86400!r}d"
    return format(value, "f") if isinstance(value, Decimal) else value


def decode(raw: bytes) -> str:
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return raw.decode("utf-16")
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        return raw.decode("cp1252")


def _explain(error: ErrorDetails, model: type[Table]) -> str:
    place = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in error["loc"])
    if error["type"] == "missing":
        remedy = "this key is required. Add it."
    elif error["type"] == "extra_forbidden":
        close = difflib.get_close_matches(str(error["loc"][-1]), _keys(model) - {error["loc"][-1]}, n=1)
        remedy = f"unknown key. Did you mean `{close[0]}`?" if close else "unknown key. Remove it."
    else:
        remedy = error["msg"].removeprefix("Value error, ").replace("Input should be", "should be")
        remedy = remedy.replace("tuple", "list").rstrip(".") + "."
    return f"{place.lstrip('.')}: {remedy}" if place else remedy


def _keys(annotation: Any) -> set[str]:
    if isinstance(annotation, type) and issubclass(annotation, Table):
        fields = annotation.model_fields
        return set(fields).union(*(_keys(field.annotation) for field in fields.values()))
    return set().union(*map(_keys, get_args(annotation)))
