"""Speed and memory, as ratios to plain Python in the same run: `make bench`."""
