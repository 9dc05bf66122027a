"""Kills runs at random moments. The next run must end as an undisturbed one does."""

import random
import re
import shutil
import time
from contextlib import closing

import auditor

import loopback
import operators
from conftest import Desk
from processes import WARM


def _run(root, started):
    started.send(True)
    auditor.Auditor(root).run()


def _start(root):
    """A warm process, so that kills land in the work rather than in imports."""
    ours, theirs = WARM.Pipe()
    (process := WARM.Process(target=_run, args=(root, theirs))).start()
    with ours, theirs:
        ours.recv()
    return process


def _outcome(desk, hook):
    rounds = "SELECT casino, number, hash, crash FROM rounds JOIN sources ON feed_id = id ORDER BY 1, 2, 3"
    findings = {
        slug: [
            (each.check, each.outcome, each.values.get("first_bad_round"), each.values.get("rounds")) for each in found
        ]
        for slug, found in desk.auditor.findings().items()
    }
    heard = {re.search(r"Alert id: (\w+)", alert["message"])[1] for alert in hook.alerts}
    return desk.sql(rounds), findings, heard, desk.count("notices", "claims")


def _copy(desk, root):
    shutil.rmtree(root, ignore_errors=True)
    shutil.copytree(desk.root, (copy := Desk(root)).root, dirs_exist_ok=True)
    return copy


def trial(folder, kills=200, seed=1):
    """Half are of a first run, and half of a later one that catches up over several pages."""
    chance, start, repeats, killed = random.Random(seed), Desk(folder / "start"), 0, 0
    with closing(loopback.Webhook()) as hook, closing(loopback.Casino()) as one, closing(loopback.Casino()) as two:
        start.configure(hooks=[hook])
        start.add(one.profile(), "one")
        start.add(two.profile(), "two")
        one.hashes[37], two.shown[61] = operators.stray(), {"crash": "777.77"}
        for share in (kills // 2, kills):
            hook.alerts.clear()
            calm = _copy(start, folder / "calm")
            process, began = _start(calm.root), time.monotonic()
            process.join()
            duration, expected = time.monotonic() - began, _outcome(calm, hook)
            assert len(expected[2]) == 2
            while killed < share:
                hook.alerts.clear()
                process = _start((desk := _copy(start, folder / "killed")).root)
                time.sleep(chance.uniform(0, duration))
                process.kill()
                process.join()
                if process.exitcode == 0:
                    continue
                killed += 1
                assert desk.sql("PRAGMA integrity_check") == [("ok",)]
                assert auditor.Auditor(desk.root).run().errors == []
                assert _outcome(desk, hook) == expected, f"kill {killed}"
                repeats += len(hook.alerts) - len(expected[2])
            start = _copy(calm, folder / "start")
            one.played = two.played = 260
            one.shown[150], two.hashes[201:] = {"crash": "888.88"}, operators.chain(secret="swap")[201:]
    return {"runs killed": killed, "alerts repeated, under the same id": repeats}
