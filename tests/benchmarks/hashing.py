"""Walking, proving again, and recomputing a history."""

import hashlib
import hmac
import os

from auditor import catalog
from auditor.checks import reproof
from auditor.checks.atlas import no_progress
from auditor.checks.survey import Survey

from benchmarks import measure, subject
from benchmarks.subject import LINKS

SAMPLE = 1_000_000
"""The plain loops run this many links, and are scaled up."""


def hashlib_loop():
    value, sha256 = subject.TOP, hashlib.sha256
    for _ in range(SAMPLE):
        value = sha256(value.encode()).hexdigest()


def hmac_loop():
    value, sha256, salt, doubled = subject.TOP.encode(), hashlib.sha256, subject.SALT.encode(), 0
    for _ in range(SAMPLE):
        word = int.from_bytes(hmac.digest(value, salt, "sha256")[:4])
        doubled += max(100, 99 * 2**32 // (word + 1)) >= 200
        value = sha256(value).hexdigest().encode()


def ratio(work, baseline, ours, target, detail=""):
    figures = f"{ours:.2f} s against {baseline:.1f} s{detail}"
    measure.show(work, f"{baseline / ours:.1f}x", f"{target}x", baseline / ours >= target, figures)


def walks(scratch):
    chains = catalog.load(str(subject.workspace(scratch / "walks") / "casinos" / "bench.toml")).profile.chains
    checkpoints = []

    def first_walk():
        survey = Survey((), no_progress)
        survey.watch(chains)
        atlas = survey.atlas("sha256-text")
        assert atlas.descend(atlas.add([bytes.fromhex(subject.TOP)]), 2 * LINKS).pinned
        checkpoints[:] = survey.checkpoints()

    def again():
        links, broken = reproof.check(checkpoints, no_progress)
        assert links >= LINKS and not broken

    baseline = measure.best(hashlib_loop, 5) * LINKS / SAMPLE
    ratio("First walk of 10 million links", baseline, measure.best(first_walk), 6)
    ratio("Again from checkpoints, one core", baseline, measure.on_cores(1, lambda: measure.best(again, 5)), 15)
    if len(os.sched_getaffinity(0)) > 1:
        ratio("Again from checkpoints, two cores", baseline, measure.on_cores(2, lambda: measure.best(again, 5)), 28)


def history(scratch):
    folder = subject.workspace(scratch / "history")
    costs = [measure.command("-C", folder, "history", "bench", subject.TOP) for _ in range(measure.REPEATS)]
    baseline = measure.best(hmac_loop) * LINKS / SAMPLE
    ratio("`history` of 10 million rounds", baseline, min(cost.seconds for cost in costs), 20)
    peak = max(cost.megabytes for cost in costs)
    measure.show("Its memory", f"{peak:.0f} MB", "200 MB", peak < 200, "")
