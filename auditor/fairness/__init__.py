"""The mathematics: chains and crash formulas. No I/O, no clock."""
