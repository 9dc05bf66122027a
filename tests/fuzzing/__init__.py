"""Fuzzes the parsers, and measures how their time grows: `python -m fuzzing --help`."""
