"""When most sources cannot be reached at once, the trouble is ours, and one alert says so."""

from collections.abc import Collection, Sequence
from urllib.parse import urlsplit

from auditor.alerts.lifecycle import Desk
from auditor.store import outbox, periods, sources
from auditor.store.tables import AlertRow


def review(desk: Desk, casinos: Collection[str]) -> Sequence[AlertRow]:
    """Gives the unresolved alerts that may speak: while we are offline, no unreachable source does."""
    latest = [period for slug, period in periods.latest(desk.session).items() if slug in casinos]
    statuses = [each for period in latest for each in period.sources.items()]
    down = [name for name, status in statuses if status == "unreachable"]
    offline = 2 * len(down) > len(statuses) and len({urlsplit(name).netloc for name in down}) > 1

    alerts = outbox.alerts(desk.session)
    hushed = [alert for alert in alerts if alert.status == "unreachable"]
    own = next((alert for alert in alerts if not alert.casino), None)
    if offline:
        own = own or outbox.add(desk.session, "", "health", "offline", desk.now)
        own.events, own.due = ["offline"], own.due or any(alert.due and not alert.notified_at for alert in hushed)
        own.title = desk.language.text("alert.offline.title")
        own.body = desk.language.text("alert.offline.body", down=len(down), sources=len(statuses))
        return [own, *(alert for alert in alerts if alert.casino and alert.status != "unreachable")]
    if own:  # a source that has not been tried since starts its count afresh
        desk.resolve(own)
        for alert in hushed:
            alert.due = bool(alert.notified_at)
        for source in sources.watched(desk.session):
            source.failures *= source.status != "unreachable"
    return [alert for alert in alerts if alert.casino]
