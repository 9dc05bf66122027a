"""Records to findings. No I/O: `verifier.py` is the way in."""
