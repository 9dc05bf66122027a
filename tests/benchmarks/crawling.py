"""Many slow hosts at once, and a quick start."""

import subprocess
import sys
import urllib.request
from contextlib import ExitStack, closing

import loopback
import operators
from benchmarks import measure, subject

CASINOS = 200
LATENCY = 0.2


def crawl(scratch):
    folder, hashes = subject.workspace(scratch / "crawl"), operators.chain()
    with ExitStack() as stack:
        casinos = [stack.enter_context(closing(loopback.Casino(20, hashes=hashes, poll=0.1))) for _ in range(CASINOS)]
        for index, casino in enumerate(casinos):
            casino.latency, casino.routes["/robots.txt"] = LATENCY, ""
            (folder / "casinos" / f"casino-{index}.toml").write_text(casino.profile())
        ours = measure.command("-C", folder, "crawl").seconds
        # One by one: the same requests for a tenth of the casinos, scaled up.
        urls = [f"{c.url}{request.path}?page={request.query.get('page')}" for c in casinos[::10] for request in c.seen]
        baseline = 10 * measure.seconds(lambda: [urllib.request.urlopen(url).close() for url in urls])
    detail = f"{ours:.1f} s against {baseline:.0f} s"
    measure.show(
        "`crawl` of 200 casinos at 200 ms", f"{ours / baseline:.3f} of the time", "0.1", ours < baseline / 10, detail
    )


def start(scratch):
    profile, hashes = scratch / "short.toml", operators.chain()
    profile.write_text(operators.profile(hashes[0]))
    for name, arguments in (("--help", ["--help"]), ("round", ["round", profile, hashes[500]])):
        traced = subprocess.run(
            [sys.executable, "-X", "importtime", "-m", "auditor", *arguments], capture_output=True, text=True
        )
        heavy = [module for module in ("sqlalchemy", "httpx") if module in traced.stderr]
        elapsed = min(measure.command(*arguments).seconds for _ in range(measure.REPEATS))
        measure.show(
            f"Imports of `{name}`",
            ", ".join(heavy) or "neither",
            "no SQLAlchemy or httpx",
            not heavy,
            f"{elapsed:.2f} s",
        )
