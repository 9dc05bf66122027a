"""Importing and verifying large files, and a small run on a large store."""

import csv
import shutil
import sqlite3
from contextlib import closing

import loopback
import operators
from benchmarks import measure, subject


def plain_import(path, database):
    database.unlink(missing_ok=True)
    with path.open(newline="") as file, closing(sqlite3.connect(database)) as connection, connection:
        rows = csv.reader(file)
        next(rows)
        connection.execute("CREATE TABLE rounds (round INTEGER, hash TEXT, crash TEXT)")
        connection.executemany("INSERT INTO rounds VALUES (?, ?, ?)", rows)


def import_and_verify(folder, path):
    shutil.rmtree(folder, ignore_errors=True)
    subject.workspace(folder)
    steps = [measure.command("-C", folder, "import", "bench", path), measure.command("-C", folder, "verify")]
    return measure.Cost(sum(step.seconds for step in steps), max(step.megabytes for step in steps))


def imports(scratch):
    path, folder = subject.csv_file(scratch, 1_000_000), scratch / "import"
    costs = []

    def timed():
        costs.append(import_and_verify(folder, path))
        return costs[-1].seconds

    baseline, ours = measure.paired(
        lambda: measure.seconds(lambda: plain_import(path, scratch / "plain.db")), timed, repeats=9
    )
    work, detail = "`import` and `verify` of 1 million rounds", f"{ours:.2f} s against {baseline:.2f} s"
    measure.show(work, f"{ours / baseline:.1f}x", "at most 3x", ours <= 3 * baseline, detail)
    peak = max(cost.megabytes for cost in costs)
    measure.show("Their memory", f"{peak:.0f} MB", "400 MB", peak < 400, "")


def large_import(scratch):
    path, folder = subject.csv_file(scratch, 10_000_000), scratch / "large"
    cost = import_and_verify(folder, path)
    detail = f"{cost.seconds:.0f} s; the store takes {(folder / 'auditor.db').stat().st_size / 1e7:.0f} bytes a round"
    measure.show("Their memory at 10 million", f"{cost.megabytes:.0f} MB", "400 MB", cost.megabytes < 400, detail)
    path.unlink()
    shutil.rmtree(folder)


def small_run(scratch, stored):
    """The best of some runs that each find 200 rounds."""
    hashes = {n: value for n, value, _ in subject.history(scratch).rows(max(1, stored - 1000), stored + 2000)}
    casino = loopback.Casino(stored, page_size=50, hashes={0: subject.anchor(), **hashes})
    casino.shown = {n: {"crash": operators.crash(value, subject.SALT)} for n, value in hashes.items()}
    with closing(casino):
        folder = subject.workspace(scratch / f"run-{stored}", casino.page_table() + casino.feed_table(backfill_pages=5))
        measure.command("-C", folder, "import", "bench", subject.csv_file(scratch, stored))
        measure.command("-C", folder, "run")
        times = []
        for _ in range(5):
            casino.played += 200
            times.append(measure.command("-C", folder, "run").seconds)
    shutil.rmtree(folder)
    return min(times)


def runs(scratch):
    few, many = small_run(scratch, 5_000), small_run(scratch, 5_000_000)
    work, detail = "`run` with 200 new rounds, 5 million stored", f"{many:.2f} s against {few:.2f} s with 5,000"
    measure.show(work, f"{many / few:.2f}x", "at most 1.5x", many / few <= 1.5, detail)


def random_hashes(scratch):
    folder, path = subject.workspace(scratch / "random"), scratch / "random.csv"
    path.write_text("round,hash\n" + "".join(f"{n},{operators.stray(n)}\n" for n in range(1, 100_001)))
    walk = measure.command("-C", folder, "round", "bench", operators.stray()).seconds
    cost = measure.command("-C", folder, "check", "bench", path, expect=1)
    detail = f"{cost.seconds:.1f} s against {walk:.1f} s; {cost.megabytes:.0f} MB"
    measure.show(
        "`check` of 100,000 random hashes",
        f"{cost.seconds / walk:.1f} full walks",
        "a few",
        cost.seconds < 7 * walk,
        detail,
    )
