"""A million dice bets."""

import csv
import hashlib
import hmac

from benchmarks import measure

BETS = 1_000_000
PER_SEED = 1000


def roll(seed, client, nonce):
    digest = hmac.digest(seed.encode(), f"{client}:{nonce}:0".encode(), "sha256")
    return int.from_bytes(digest[:4]) * 10001 >> 32


def bare_loop(path):
    with path.open(newline="") as file:
        rows = csv.reader(file)
        next(rows)
        assert all(roll(seed, client, nonce) == round(float(shown) * 100) for _, seed, _, client, nonce, shown in rows)


def dice(scratch):
    path, costs = scratch / "dice.csv", []
    with path.open("w") as file:
        file.write("game,server_seed,server_seed_hash,client_seed,nonce,result\n")
        for pair in range(BETS // PER_SEED):
            seed = hashlib.sha256(b"%d" % pair).hexdigest()
            start = f"dice,{seed},{hashlib.sha256(seed.encode()).hexdigest()},client"
            file.writelines(f"{start},{n},{roll(seed, 'client', n) / 100:.2f}\n" for n in range(PER_SEED))

    def timed():
        costs.append(measure.command("check", "stake", path))
        return costs[-1].seconds

    baseline, ours = measure.paired(lambda: measure.seconds(lambda: bare_loop(path)), timed, repeats=3)
    detail = f"{ours:.1f} s against {baseline:.1f} s"
    measure.show(
        "`check` of 1 million dice bets", f"{ours / baseline:.1f}x", "at most 3x", ours <= 3 * baseline, detail
    )
    peak = max(cost.megabytes for cost in costs)
    measure.show("Its memory", f"{peak:.0f} MB", "400 MB", peak < 400, "")
