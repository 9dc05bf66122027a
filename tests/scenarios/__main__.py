"""Audits invented casinos, prints a Markdown table, and exits 1 if any was misjudged."""

import argparse
import sys

from scenarios import driver, kinds, tables


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m scenarios", description=__doc__)
    parser.add_argument("--count", type=int, default=kinds.FULL, metavar="N", help="scenarios to plan (%(default)s)")
    parser.add_argument("--seed", type=int, default=1, metavar="S", help="another seed gives other casinos")
    parser.add_argument(
        "--only", action="append", metavar="KIND", help="of those planned, only KIND[/VARIANT[/INDEX]]; may be repeated"
    )
    options = parser.parse_args(arguments)
    wanted = tuple(f"{name}/" for name in options.only or ()) or ""
    chosen = [each for each in kinds.plan(max(0, options.count), options.seed) if f"{each}/".startswith(wanted)]
    if not chosen:
        parser.error(f"no scenario is left. The kinds are {', '.join(kinds.CHEATS | kinds.HONEST)}")
    trials = []
    for trial in driver.audit(chosen):
        trials.append(trial)
        if trial.miss:
            print(f"{trial.scenario} ({' '.join(sorted(trial.script.traits))}) {trial.miss}", file=sys.stderr)
    print(tables.markdown(trials))
    return int(any(trial.miss for trial in trials))


if __name__ == "__main__":
    sys.exit(main())
