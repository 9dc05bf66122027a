"""Long trials with real processes and loopback servers. The tests run each briefly; `make endurance` in full."""
