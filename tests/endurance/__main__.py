"""python -m endurance [kills] [workers] [year]"""

import sys
import tempfile
from pathlib import Path

import postgres
from endurance import kills, workers, year

if __name__ == "__main__":
    for name in sys.argv[1:] or ("kills", "workers", "year"):
        with tempfile.TemporaryDirectory() as folder:
            if name == "workers":
                with postgres.server() as create:
                    figures = workers.trial(Path(folder), create(), casinos=200)
            else:
                figures = {"kills": kills.trial, "year": year.trial}[name](Path(folder))
        print(name, *(f"  {label}: {value}" for label, value in figures.items()), sep="\n", flush=True)
