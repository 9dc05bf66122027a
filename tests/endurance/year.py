"""Hourly runs on two honest casinos, on a simulated clock, through everything harmless that a year brings."""

import gc
import random
from collections import Counter
from contextlib import closing
from pathlib import Path

import loopback
import operators
from conftest import Desk

ROUNDS_AN_HOUR = 20


class Honest(loopback.Casino):
    def __init__(self, secret, length):
        super().__init__(played=100, page_size=50, hashes=operators.chain(length, secret))
        self.first_anchor, self.length, self.mood, self.layout = self.anchor, length, "well", 0
        self.routes = {path: self._by_mood(route) for path, route in self.routes.items()}

    def _by_mood(self, route):
        replies = {"down": (503, "Busy"), "challenge": (403, "Just a moment...", {"cf-mitigated": "challenge"})}
        return lambda request: replies.get(self.mood) or route(request)

    def history(self, request):
        return {f"data{self.layout or ''}": super().history(request)["data"]}

    def page(self):
        return super().page().replace("final-hash", f"final-hash{self.layout or ''}")

    def profile(self):
        n = self.layout or ""
        page = self.page_table(f'select = {{ anchor = "#final-hash{n}", rtp = ".rtp" }}')
        return operators.profile(self.first_anchor, length=self.length) + page + self.feed_table(rows=f'"$.data{n}[*]"')


def _resident_megabytes():
    gc.collect()
    return round(int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / 1e6)


def _store_bytes(desk):
    return sum(path.stat().st_size for path in desk.root.glob("auditor.db*"))


def _troubles(hours, chance):
    """By hour, the moods of both casinos: outages and challenges of up to two days, and our own line going down."""
    moods = [["well", "well"] for _ in range(hours)]
    for _ in range(max(3, hours // 150)):
        start, length = chance.randrange(hours), chance.choice([1, 2, 4, 8, 48][: 3 if hours < 500 else 5])
        mood, sides = chance.choice([("down", [0]), ("down", [1]), ("challenge", [0]), ("down", [0, 1])])
        for hour in range(start, min(start + length, hours - 5)):
            for side in sides:
                moods[hour][side] = mood
    return moods


def trial(folder, hours=8760, seed=1):
    desk, length, memory = Desk(folder / "year"), 200 + hours * ROUNDS_AN_HOUR, []
    redesigns, announcement = (hours // 4, 3 * hours // 4), hours // 2
    with closing(loopback.Webhook()) as hook, closing(Honest("a", length)) as one, closing(Honest("b", length)) as two:
        desk.configure(hooks=[hook])
        desk.add(one.profile(), "one")
        desk.add(two.profile(), "two")
        successor = operators.chain(length, "next")
        for hour, moods in enumerate(_troubles(hours, random.Random(seed))):
            if hour in redesigns:
                one.layout += 1
            if hour - max(4, hours // 300) in redesigns:  # the auditor mends the profile a day or so later
                desk.add(one.profile(), "one")
            if hour == announcement:
                two.anchor, moods[1] = successor[0], "well"
            if hour == announcement + 3:
                two.hashes[two.played + 1 :] = successor[1:]
            for casino, mood in zip((one, two), moods, strict=True):
                casino.played, casino.mood, casino.footer = casino.played + ROUNDS_AN_HOUR, mood, f"Hour {hour}"
                casino.seen.clear()
            desk.run(hours=59 / 60)
            assert desk.sql("SELECT title FROM alerts WHERE kind = 'fairness'") == [], f"hour {hour}"
            if (hour + 1) % (hours // 4) == 0:
                memory.append(_resident_megabytes())
        (rounds,), size = desk.count("rounds"), _store_bytes(desk)
        assert rounds == one.played + two.played and "failed" not in [each.verdict for each in desk.result.reports]
        for _ in range(idle := max(2, hours // 10)):  # runs that find nothing new
            desk.run(hours=-1 / 60)
        return {
            "runs, rounds": (hours, rounds),
            "alerts": dict(Counter(kind for (kind,) in desk.sql("SELECT kind FROM alerts"))),
            "messages": len(hook.alerts),
            "resident MB after each quarter": memory,
            "store": f"{size / 1e6:.1f} MB, {size / rounds:.0f} bytes a round",
            "bytes per run that finds nothing": round((_store_bytes(desk) - size) / idle),
        }
