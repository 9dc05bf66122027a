"""The status as a Prometheus textfile."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any, get_args

from prometheus_client import CollectorRegistry, Gauge, generate_latest

from auditor.records import AlertKind, Verdict

Row = Mapping[str, Any]


def render(status: Row) -> bytes:
    registry = CollectorRegistry()

    def gauge(name: str, meaning: str, rows: Iterable[Row], key: str, *labels: str) -> None:
        metric = Gauge(f"auditor_{name}", meaning, labels, registry=registry)
        for row in (each for each in rows if each[key] is not None):
            value = row[key].timestamp() if isinstance(row[key], datetime) else row[key]
            (metric.labels(*(row[label] for label in labels)) if labels else metric).set(value)

    runs, casinos, chains = [status["last_run"]] * bool(status["last_run"]), status["casinos"], status["chains"]
    verdicts = [{**row, "verdict": each, "is": row["verdict"] == each} for row in casinos for each in get_args(Verdict)]
    sources = [{**row, "up": row["status"] == "ok"} for row in status["sources"]]
    opened = [alert["kind"] for alert in status["alerts"] if alert["state"] == "open"]
    alerts = [{"kind": kind, "count": opened.count(kind)} for kind in get_args(AlertKind)]

    gauge("last_run_timestamp_seconds", "When the last run ended.", runs, "finished_at")
    gauge("last_run_exit_status", "Its exit status.", runs, "exit_status")
    gauge("verdict", "1 for the casino's verdict.", verdicts, "is", "casino", "verdict")
    gauge("verified_timestamp_seconds", "When the casino was last verified.", casinos, "verified_at", "casino")
    gauge("rounds", "Rounds and bets checked.", casinos, "rounds", "casino")
    gauge("source_up", "1 if the last attempt succeeded.", sources, "up", "casino", "source")
    gauge("source_success_timestamp_seconds", "When it was last read.", sources, "last_success", "casino", "source")
    gauge("chain_observed_round", "The newest round seen.", chains, "observed_round", "casino", "chain")
    gauge("chain_verified_round", "The newest round proved.", chains, "verified_round", "casino", "chain")
    gauge("alerts_open", "Alerts that nobody has acknowledged.", alerts, "count", "kind")
    gauge("alerts_undelivered", "Notices that a channel has yet to get.", [{"n": len(status["undelivered"])}], "n")
    return generate_latest(registry)
