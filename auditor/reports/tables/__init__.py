"""The editors' tables: comparisons of casinos, and odds."""

from auditor.reports.tables import blackjack, casinos, crash, examples, hilo

COMPARISONS = casinos.TABLES
CALCULATIONS = {**crash.TABLES, **hilo.TABLES, **blackjack.TABLES, **examples.TABLES}
