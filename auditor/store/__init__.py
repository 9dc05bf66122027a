"""The SQLite store: its tables, its migrations and every query."""
