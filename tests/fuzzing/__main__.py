import argparse
import sys
from pathlib import Path
from random import Random

from fuzzing.mutation import mutate

WORK = Path(__file__).parents[2] / "build" / "fuzzing"
PATIENCE = 10
"""Seconds for one input."""


def fuzz(name: str, minutes: float, flags: list[str]) -> None:
    import atheris

    with atheris.instrument_imports(include=["auditor", "jsonpath"], enable_loader_override=False):
        import jsonpath  # noqa: F401

        from fuzzing.targets import TARGETS

    if name not in TARGETS:
        sys.exit(f"Choose among: {', '.join(TARGETS)}, growth.")
    target, corpus, words = TARGETS[name], WORK / name, WORK / f"{name}.dict"
    corpus.mkdir(parents=True, exist_ok=True)
    for index, seed in enumerate(target.corpus()):
        (corpus / f"seed-{index}").write_bytes(seed)
    pieces = [*target.words.encode().split(), b" ", b""]
    escaped = ("".join(f"\\x{byte:02x}" for byte in word) for word in pieces if word)
    words.write_text("".join(f'"{word}"\n' for word in escaped))
    options = {
        "max_total_time": max(1, round(minutes * 60)),
        "max_len": target.longest,
        "timeout": PATIENCE,
        "dict": words,
        "artifact_prefix": f"{corpus}-",
        "print_final_stats": 1,
    }
    replaying = any(not flag.startswith("-") for flag in flags)
    arguments = [*(f"-{key}={value}" for key, value in options.items()), *flags, *([] if replaying else [str(corpus)])]

    def either(data: bytes, longest: int, seed: int) -> bytes:
        return mutate(data, pieces, Random(seed))[:longest] if seed % 3 else atheris.Mutate(data, longest)

    atheris.Setup([sys.argv[0], *arguments], target.run, custom_mutator=either)
    atheris.Fuzz()


parser = argparse.ArgumentParser(
    "python -m fuzzing", allow_abbrev=False, epilog="Other arguments go to libFuzzer: a find's file replays it."
)
parser.add_argument("target", help="a name from fuzzing.targets.TARGETS, or `growth`")
parser.add_argument("--minutes", type=float, default=10)
parser.add_argument("--only", default="", help="for `growth`: a pattern for the cases to run")
chosen, rest = parser.parse_known_args()
if chosen.target == "growth":
    from fuzzing import growth

    sys.exit(growth.main(chosen.only))
fuzz(chosen.target, chosen.minutes, rest)
