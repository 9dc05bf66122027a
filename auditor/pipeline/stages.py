"""One command's work on a workspace: the stages that it takes its casinos through."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from os import fspath
from pathlib import Path
from typing import TYPE_CHECKING

from auditor import profiles
from auditor.errors import AuditorError, ProfileError
from auditor.messages import Phrase
from auditor.pipeline import inputs, locking, suspect_imports, timestamping, verifying
from auditor.pipeline.inputs import Location
from auditor.pipeline.publish import alerts, monitoring, reports
from auditor.pipeline.result import RunResult
from auditor.profiles import Casino
from auditor.progress import Progress, no_progress
from auditor.records import Report
from auditor.store import imports, journal, runs, tokens
from auditor.store.database import Database, Transaction
from auditor.store.imports import Import
from auditor.workspace import Workspace

if TYPE_CHECKING:
    from auditor.parsing.files.tables import Options


@dataclass
class Pipeline:
    workspace: Workspace
    database: Database
    progress: Progress
    result: RunResult = field(default_factory=RunResult)

    def hold(self, casino: str) -> None:
        """Once one casino was busy, the others are not waited for."""
        wait = 0 if self.result.errors else locking.WAIT
        locking.casino(self.database, casino, wait)

    def choose(self, names: Iterable[Location]) -> list[Casino]:
        """Those named; or else those followed, and any with an import."""
        named = [fspath(name) for name in names]
        chosen: dict[str, Casino] = {}
        for name in named or casino_slugs(self.workspace, self.database):
            with self.result.collect_errors(name):
                casino = profiles.load(name, self.workspace)
                self.hold(casino.slug)
                chosen[casino.slug] = casino
        if not named:
            for path in self.workspace.casinos.glob("*.toml.txt"):
                self.result.errors.append(ProfileError(Phrase("usage.misnamed_profile", path=str(path))))
        if not chosen and not self.result.errors:
            self.result.notes.append(Phrase("usage.nothing_to_audit"))
        return list(chosen.values())

    def crawl(self, casinos: list[Casino], followed_only: bool) -> None:
        """Importing a file of a built-in casino is no reason to contact it."""
        from auditor.pipeline.collect import crawling
        from auditor.sources import finish

        if followed_only:
            followed = followed_slugs(self.workspace)
            casinos = [casino for casino in casinos if casino.slug.lower() in followed]
        finish(crawling.crawl(self.workspace, self.database, casinos, self.result, self.progress))

    def import_files(self, casino: Casino, files: list[Location], options: "Options") -> None:
        """Each file is stored whole or not at all."""
        from auditor.pipeline.collect import importing

        self.hold(casino.slug)
        for location in files:
            with self.result.collect_errors(fspath(location)), inputs.file(location) as file:
                with self.database.transaction() as session:
                    now = self.workspace.clock()
                    stored = importing.store_file(session, casino, file, options, now, self.progress)
                    stored = imports.with_its_page(session, stored)
                    notes = suspect_imports.notes_on_namesakes(session, stored)
                self.result.imports.append(stored)
                self.result.notes += notes
                _, path = file
                self.result.notes += suspect_imports.notes_on_owner(self.workspace, casino, stored, path)

    def withdraw(self, imported: Import) -> None:
        self.hold(imported.casino)
        with self.database.transaction() as session:
            imports.withdraw(session, imported)
            self.result.reports += verifying.after_withdrawal(self.workspace, session, imported.casino, self.progress)
        self.result.notes.append(Phrase("editors.withdrew", id=imported.id, file=imported.file, casino=imported.casino))

    def verify(self, casinos: list[Casino], full: bool = False) -> None:
        for casino in casinos:
            with self.result.collect_errors(casino.slug):
                with self.database.transaction() as session:
                    if full:
                        self.result.notes.append(verifying.reprove(session, casino, self.progress))
                        self.result.notes.append(_prove_log(session, casino))
                    report = verifying.verify_stored(self.workspace, session, casino, self.progress, recount=full)
                self.result.reports.append(report)

    def recall(self, casinos: list[Casino]) -> None:
        """Takes each casino's latest verification. One is made if there is none, or a watch has heard rounds since."""
        for casino in casinos:
            with self.database.transaction() as session:
                report = verifying.stored_report(session, casino)
                has_heard_more = bool(journal.waiting(session, casino.slug))
            if report and not has_heard_more:
                self.result.reports.append(report)
            else:
                self.verify([casino])

    def publish(self) -> None:
        with self.result.collect_errors("reports"):
            self.result.notes += reports.publish(self.workspace, self.database, self.result.reports)

    def alert(self) -> None:
        with self.result.collect_errors("alerts"), locking.delivery(self.workspace, self.database):
            alerts.deliver(self.workspace, self.database, self.result)

    def ask_for_token(self) -> timestamping.Request | None:
        with self.result.collect_errors("the timestamp"):
            return timestamping.begin(self.workspace, self.database)
        return None

    def timestamp(self, request: timestamping.Request | None) -> bool:
        """Gives whether a token came for entries that had none. An authority that is down is only noted."""
        with self.result.collect_errors("the timestamp"):
            stamping = timestamping.conclude(self.workspace, self.database, request)
            if stamping.trouble:
                self.result.notes.append(stamping.trouble)
            if stamping.casinos:
                self.result.reports = [self._dated(report) for report in self.result.reports]
                return True
        return False

    def _dated(self, report: Report) -> Report:
        with self.database.reading() as session:
            return replace(report, findings=tuple(tokens.dated(session, report.casino, report.findings)))

    def audit(self, names: Iterable[Location], offline: bool, followed_only: bool) -> None:
        """The whole of `run`."""
        casinos = self.choose(names)
        # An authority that was silent is tried during the crawl, so that finding it still silent takes no time.
        retry = self.ask_for_token() if timestamping.is_silent(self.workspace, self.database) else None
        if not offline:
            self.crawl(casinos, followed_only)
        self.verify(casinos)
        self.result.blocked = sum(blocked_sources(report) for report in self.result.reports)
        # The authority works while we do. Its answer is taken last, so that it cannot hold up a report or an alert.
        request = retry or self.ask_for_token()
        self.publish()
        self.alert()
        has_token = self.timestamp(request)
        if has_token and retry:  # it is back, and has not yet dated what this run found
            self.timestamp(self.ask_for_token())
        if has_token:
            self.publish()


def _prove_log(session: Transaction, casino: Casino) -> str:
    from auditor.evidence import heads

    return f"{casino.slug}: the log was proved again, up to entry {heads.prove_again(session, casino.slug):,}."


def blocked_sources(report: Report) -> int:
    """How many were blocked when last tried, and are not acknowledged."""
    blocked = [finding for finding in report.findings if finding.values.get("status") == "blocked"]
    return len([finding for finding in blocked if not report.is_acknowledged(finding)])


def followed_slugs(workspace: Workspace) -> set[str]:
    """In lower case."""
    return {Path(name).name.removesuffix(".toml").lower() for name in profiles.followed(workspace)}


def casino_slugs(workspace: Workspace, database: Database) -> list[str]:
    """The casinos that the workspace follows, and the others with an import."""
    with database.reading() as session:
        imported = {each.casino for each in imports.listed(session)}
    return with_imported(workspace, imported)


def with_imported(workspace: Workspace, imported: Iterable[str]) -> list[str]:
    with_profile = sorted(set(imported).intersection(profiles.known(workspace)))
    return list(dict.fromkeys([*profiles.followed(workspace), *with_profile]))


@contextmanager
def start(workspace: Workspace, command: str, progress: Progress = no_progress) -> Iterator[Pipeline]:
    """One command at a time changes a casino, and each leaves a line in `runs`."""
    with ExitStack() as stack:
        try:
            if not workspace.settings.database:
                stack.enter_context(locking.by_file(workspace.root / "auditor.lock", locking.WAIT))
            pipeline = Pipeline(workspace, stack.enter_context(Database.open(workspace)), progress)
            with pipeline.database.transaction() as session:
                run_id = runs.start(session, command, workspace.clock())
            yield pipeline
            if command in ("crawl", "import", "verify"):
                pipeline.timestamp(pipeline.ask_for_token())
        except AuditorError as problem:
            monitoring.log(workspace, command, RunResult(errors=[problem]))
            raise
        with pipeline.result.collect_errors("the store"), pipeline.database.transaction() as session:
            runs.finish(session, run_id, workspace.clock(), pipeline.result.exit_status)
        monitoring.tell(workspace, pipeline.database, command, pipeline.result)
