"""Timing, and running the installed command."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

REPEATS = 3
COMMAND = Path(sys.executable).with_name("auditor")

# A child's peak memory starts from its parent's, so a small process starts the command.
_LAUNCHER = """
import os, subprocess, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
print(time.perf_counter() - start, usage.ru_maxrss / 1000, os.waitstatus_to_exitcode(status))
"""


@dataclass
class Cost:
    seconds: float
    megabytes: float


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def paired(baseline, ours, repeats=5):
    """Of some back-to-back pairs of times, the one with the median ratio: a shared machine's speed drifts."""
    pairs = sorted(((baseline(), ours()) for _ in range(repeats)), key=lambda pair: pair[0] / pair[1])
    return pairs[repeats // 2]


def command(*arguments, expect=0):
    launch = [sys.executable, "-S", "-c", _LAUNCHER, COMMAND, *map(str, arguments)]
    done = subprocess.run(launch, capture_output=True, text=True, check=True)
    elapsed, megabytes, status = done.stdout.split()
    assert int(status) == expect, done.stderr
    return Cost(float(elapsed), float(megabytes))


def on_cores(count, work):
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(cores)[:count])
    try:
        return work()
    finally:
        os.sched_setaffinity(0, cores)


def show(work, figure, target, met, detail):
    print(f"| {work} | {figure} | {target} | {'yes' if met else 'NO'} | {detail} |", flush=True)
