"""Seeded honest and cheating casinos, and what the auditor must say of each. See docs/detection.md."""
