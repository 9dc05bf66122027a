"""Casinos described as data: the profile model, and the built-in profiles."""

import difflib
import functools
import hashlib
import os
import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any

from auditor import cache, tomlfile
from auditor.errors import ProfileError
from auditor.messages import Phrase
from auditor.profiles import names, overlay
from auditor.profiles.profile import Profile
from auditor.workspace import Workspace

BUILT_IN = Path(__file__).parent / "casinos"
SLUG = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,79}")


@dataclass(frozen=True)
class Casino:
    slug: str
    profile: Profile
    reference: str
    """How the user named it, for commands that they can paste."""
    edited: date | None = None
    """When the user's file was last changed, if there is one."""
    overrides: bool = False
    """Whether that file is laid over a built-in profile."""

    @functools.cached_property
    def text(self) -> str:
        """The profile's content, whatever its comments or layout. Headers may hold secrets, and are left out."""
        secret = {"__all__": {"headers"}}
        return tomlfile.dump(self.profile.model_dump(exclude_unset=True, exclude={"pages": secret, "feeds": secret}))

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()

    @classmethod
    def from_text(cls, slug: str, text: str) -> "Casino":
        return cls(
            slug, tomlfile.parse(text.encode(), Phrase("profile.of_casino", slug=slug), Profile, ProfileError), slug
        )


def built_in() -> list[str]:
    return list(_built_in_slugs())


@functools.cache
def _built_in_slugs() -> tuple[str, ...]:
    return tuple(sorted(name.removesuffix(".toml") for name in _file_names(BUILT_IN)))


@functools.cache
def catalogue() -> list[Casino]:
    """The built-in casinos."""
    return cache.remember("profiles", lambda: [load(slug) for slug in built_in()])


def followed(workspace: Workspace) -> list[str]:
    """The slugs that a workspace audits by default."""
    own = [path.stem for path in _own_files(workspace)]
    return list(dict.fromkeys([*workspace.settings.follow, *own]))


def known(workspace: Workspace | None) -> list[str]:
    """The slugs of the built-in casinos, and of the workspace's own."""
    own = [path.stem for path in _own_files(workspace)]
    return sorted({*built_in(), *own})


def load(name: str, workspace: Workspace | None = None) -> Casino:
    """The casino with this slug, or the profile at this path. A user's file overrides a built-in one."""
    if name.endswith(".toml") or Path(name).name != name:
        return _load_file(Path(name), reference=name)
    path = _find(name, workspace)
    casino = _load_file(path, reference=path.stem)
    given = names.given(workspace).get(casino.slug)
    if given:
        return replace(casino, profile=casino.profile.model_copy(update={"name": given}))
    return casino


def called(name: str, workspace: Workspace | None) -> str | None:
    """The slug of the casino with this slug or name, whatever its case, accents and punctuation."""
    wanted = names.bare(name)
    slugs = known(workspace)
    for slug, spelling in _spellings(slugs, workspace):
        if wanted and slug in slugs and names.bare(spelling) == wanted:
            return slug
    return None


def _spellings(slugs: list[str], workspace: Workspace | None) -> Iterator[tuple[str, str]]:
    """Slugs come first, then the user's names, then the built-in ones. A faulty profile has no name."""
    for slug in slugs:
        yield slug, slug
    yield from names.given(workspace).items()
    for path in _own_files(workspace):
        with suppress(ProfileError):
            yield path.stem, str(tomlfile.read(path, ProfileError).get("name", ""))
    for casino in catalogue():
        yield casino.slug, casino.profile.name


def _find(name: str, workspace: Workspace | None) -> Path:
    """By exact slug, then by slug in any case, then by any spelling of its name."""
    file_name = f"{name}.toml"
    if workspace and file_name in _file_names(workspace.casinos):
        return workspace.casinos / file_name
    if file_name in _file_names(BUILT_IN):
        return BUILT_IN / file_name

    paths = {path.stem: path for path in (*BUILT_IN.glob("*.toml"), *_own_files(workspace))}
    by_lower_slug = {slug.lower(): path for slug, path in paths.items()}
    if name.lower() in by_lower_slug:
        return by_lower_slug[name.lower()]
    slug = called(name, workspace)
    if slug:
        return paths[slug]

    close = difflib.get_close_matches(name.lower(), paths, n=1)
    if close:
        raise ProfileError(Phrase("editors.no_casino_but_close", name=name, close=close[0]))
    raise ProfileError(Phrase("editors.no_casino", name=name, known=", ".join(sorted(paths))))


def _load_file(path: Path, reference: str) -> Casino:
    slug = path.stem
    if not SLUG.fullmatch(slug):
        raise ProfileError(Phrase("profile.file_name", path=path))
    if path.parent == BUILT_IN:
        return Casino(slug, _built_in_profile(path), reference)

    tables = tomlfile.read(path, ProfileError)
    overrides = slug in built_in() and not overlay.is_whole(tables)
    if overrides:
        base = _built_in_tables(BUILT_IN / f"{slug}.toml")
        tables = overlay.merge(base, tables)
    profile = tomlfile.validate(tables, path, Profile, ProfileError)
    edited = datetime.fromtimestamp(path.stat().st_mtime, UTC).date()
    return Casino(slug, profile, reference, edited, overrides)


@functools.cache
def _built_in_profile(path: Path) -> Profile:
    return tomlfile.validate(_built_in_tables(path), path, Profile, ProfileError)


def _built_in_tables(path: Path) -> dict[str, Any]:
    """Our own files are UTF-8, so their encoding need not be found."""
    return tomllib.loads(path.read_text(encoding="utf-8"))


def _own_files(workspace: Workspace | None) -> list[Path]:
    if workspace is None:
        return []
    return [workspace.casinos / name for name in sorted(_file_names(workspace.casinos))]


def _file_names(folder: Path) -> list[str]:
    """A folder's profiles, without the hidden copies that editors and macOS leave beside the real files."""
    if not folder.is_dir():
        return []
    with os.scandir(folder) as entries:
        return [entry.name for entry in entries if entry.name.endswith(".toml") and not entry.name.startswith(".")]
