"""A workspace's audit: each method is one command."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import datetime
from os import PathLike, fspath
from pathlib import Path
from typing import Self

import filelock

from auditor import catalog
from auditor.catalog import Casino
from auditor.checks.atlas import Progress, no_progress
from auditor.errors import InputError, WorkspaceError
from auditor.jobs import alerting, inputs, publishing, verifying
from auditor.jobs.inputs import Location
from auditor.jobs.result import RunResult
from auditor.records import Finding, Report
from auditor.store import audits, imports, runs, snapshots
from auditor.store.database import Database
from auditor.store.imports import Import
from auditor.workspace import Workspace, now

LOCK_WAIT = 5


class Auditor:
    """Casinos are slugs or paths of profiles. With none, a method covers every casino of the workspace."""

    def __init__(
        self, workspace: Location = ".", *, progress: Progress = no_progress, clock: Callable[[], datetime] = now
    ) -> None:
        self._workspace = replace(Workspace.open(Path(workspace)), clock=clock)
        self._progress = progress

    @classmethod
    def init(cls, workspace: Location = ".") -> Self:
        """Makes the folder a workspace, if it is not one."""
        return cls(Workspace.create(Path(workspace)).root)

    def run(self, *casinos: Location, offline: bool = False) -> RunResult:
        """Crawls, verifies, writes the reports, and delivers alerts."""
        with self._changing("run") as (database, result):
            chosen = self._choose(database, casinos, result)
            if not offline:
                self._crawl(database, chosen, bool(casinos), result)
            self._verify(database, chosen, result)
            result.blocked = sum(f.values.get("status") == "blocked" for each in result.reports for f in each.findings)
            with result.apart("reports"):
                self._write(database, result.reports)
            alerting.deliver(self._workspace, database, result)
        return result

    def crawl(self, *casinos: Location) -> RunResult:
        with self._changing("crawl") as (database, result):
            self._crawl(database, self._choose(database, casinos, result), bool(casinos), result)
        return result

    def verify(self, *casinos: Location, full: bool = False) -> RunResult:
        """Judges what is new. `full` trusts nothing from earlier runs but the stored rows."""
        with self._changing("verify") as (database, result):
            self._verify(database, self._choose(database, casinos, result), result, full)
        return result

    def report(self, *casinos: Location) -> RunResult:
        """Writes the reports from the latest verification."""
        with self._changing("report") as (database, result):
            for casino in self._choose(database, casinos, result):
                with database.transaction() as session:
                    report = verifying.stored_report(session, casino)
                if report:
                    result.reports.append(report)
                else:
                    self._verify(database, [casino], result)
            self._write(database, result.reports)
        return result

    def import_files(
        self,
        casino: Location,
        files: Location | Iterable[Location],
        *,
        game: str | None = None,
        chain: str | None = None,
        columns: Mapping[str, str] | None = None,
        skip_damaged: bool = False,
    ) -> RunResult:
        """Stores files for the next verification. Each is stored whole or not at all."""
        from auditor.jobs import importing

        found = catalog.load(fspath(casino), self._workspace)
        options = inputs.reading_options(columns, skip_damaged, *inputs.game_and_chain(found, game, chain))
        with self._changing("import") as (database, result):
            for each in [files] if isinstance(files, str | PathLike) else files:
                with result.apart(fspath(each)):
                    with inputs.file(each) as file, database.transaction() as session:
                        stored = importing.store_file(
                            session, found, file, options, self._workspace.clock(), self._progress
                        )
                    result.imports.append(stored)
        return result

    def imports(self) -> list[Import]:
        with self._open() as database, database.transaction() as session:
            return imports.listed(session)

    def withdraw(self, import_id: int) -> RunResult:
        """Removes an import, with the findings that rested on it."""
        with self._changing("withdraw") as (database, result):
            with database.transaction() as session:
                imported = next((each for each in imports.listed(session) if each.id == import_id), None)
                if imported is None:
                    raise InputError(f"No import has the id {import_id}. `auditor imports` lists them.")
                imports.withdraw(session, imported)
                for casino in self._loadable([imported.casino]):
                    result.reports.append(
                        verifying.verify(self._workspace, session, casino, self._progress, withdrawn=True)
                    )
                if not result.reports:
                    audits.replace_findings(session, imported.casino, (), self._workspace.clock(), keep_closed=False)
            result.notes.append(f"Withdrew import {import_id} ({imported.file}) from {imported.casino}.")
            self._write(database, result.reports)
        return result

    def findings(self, *casinos: Location) -> dict[str, list[Finding]]:
        """By casino, the findings of its latest verification."""
        with self._open() as database, database.transaction() as session:
            slugs = [catalog.load(fspath(name), self._workspace).slug for name in casinos] or audits.casinos(session)
            return {slug: audits.findings(session, slug) for slug in slugs}

    def snapshot(self, digest: str) -> Iterator[bytes]:
        """The stored bytes whose SHA-256 starts with `digest`, in parts."""
        with self._open() as database, database.transaction() as session:
            yield from snapshots.read(session, digest.lower())

    def _open(self) -> closing[Database]:
        return closing(Database(self._workspace))

    @contextmanager
    def _changing(self, command: str) -> Iterator[tuple[Database, RunResult]]:
        """One command at a time changes a workspace, and each leaves a line in `runs`."""
        lock, result = filelock.FileLock(self._workspace.root / "auditor.lock"), RunResult()
        try:
            lock.acquire(LOCK_WAIT)
        except filelock.Timeout:
            raise WorkspaceError(
                f"{self._workspace.root}: another auditor is at work here. Try again when it ends."
            ) from None
        except OSError as problem:
            raise WorkspaceError(f"{self._workspace.root}: {problem.strerror}. Check its permissions.") from None
        try:
            with self._open() as database:
                with database.transaction() as session:
                    run_id = runs.start(session, command, self._workspace.clock())
                yield database, result
                with database.transaction() as session:
                    verdicts = {report.casino: str(report.verdict) for report in result.reports}
                    runs.finish(session, run_id, self._workspace.clock(), result.exit_status, verdicts)
        finally:
            lock.release()

    def _choose(self, database: Database, names: Iterable[Location], result: RunResult) -> list[Casino]:
        """Those named; or else those followed, and any with an import."""
        chosen = []
        for name in [fspath(name) for name in names] or catalog.followed(self._workspace):
            with result.apart(name):
                chosen.append(catalog.load(name, self._workspace))
        if not names:
            with database.transaction() as session:
                chosen += self._loadable({each.casino for each in imports.listed(session)} - {c.slug for c in chosen})
            if not chosen and not result.errors:
                result.notes.append(
                    "There is nothing to audit yet: fill in `follow` in auditor.toml, or add a profile to casinos/."
                )
        return list({casino.slug: casino for casino in chosen}.values())

    def _loadable(self, slugs: Iterable[str]) -> list[Casino]:
        found = []
        for slug in sorted(slugs):
            with RunResult().apart(slug):
                found.append(catalog.load(slug, self._workspace))
        return found

    def _crawl(self, database: Database, casinos: list[Casino], named: bool, result: RunResult) -> None:
        from auditor.crawl import finish
        from auditor.jobs import crawling

        # Importing a file of a built-in casino is no reason to contact it.
        followed = {Path(name).name.removesuffix(".toml").lower() for name in catalog.followed(self._workspace)}
        casinos = [casino for casino in casinos if named or casino.slug.lower() in followed]
        finish(crawling.crawl(self._workspace, database, casinos, result, self._progress))

    def _verify(self, database: Database, casinos: list[Casino], result: RunResult, full: bool = False) -> None:
        for casino in casinos:
            with result.apart(casino.slug):
                with database.transaction() as session:
                    if full:
                        result.notes.append(verifying.reprove(session, casino, self._progress))
                    report = verifying.verify(self._workspace, session, casino, self._progress, recount=full)
                result.reports.append(report)

    def _write(self, database: Database, fresh: list[Report]) -> None:
        publishing.publish(self._workspace, database, fresh)
