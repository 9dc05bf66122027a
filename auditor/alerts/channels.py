"""Delivery through Apprise. A channel's URL often holds a token, so it is never stored or shown."""

import hashlib
import logging
from collections.abc import Sequence

from auditor.errors import WorkspaceError
from auditor.records import Alert
from auditor.workspace import SETTINGS_FILE, Channel

TIMEOUT = 60


def key_of(channel: Channel) -> str:
    return hashlib.sha256(channel.url.encode()).hexdigest()[:16]


class Channels:
    """The configured channels that Apprise understands, and an error for each that it does not."""

    def __init__(self, channels: Sequence[Channel]) -> None:
        import apprise

        logging.getLogger("apprise").propagate = False  # its messages quote URLs
        self._senders: dict[str, apprise.Apprise] = {}
        self.names: dict[str, str] = {}
        self.errors: list[WorkspaceError] = []
        for index, channel in enumerate(channels, 1):
            sender = apprise.Apprise()
            if sender.add(channel.url):
                self._senders[key_of(channel)] = sender
                self.names[key_of(channel)] = f"alerts[{index}] ({channel.url.partition(':')[0]})"
            else:
                remedy = "not an Apprise URL. For a webhook, write json://host/path or jsons://host/path."
                self.errors.append(WorkspaceError(f"{SETTINGS_FILE}: alerts[{index}].url: {remedy}"))

    def send(self, key: str, alert: Alert) -> bool:
        kind = "failure" if alert.outcome == "fail" else "warning"
        return bool(self._senders[key].notify(alert.body, alert.title, kind, body_format="text", timeout=TIMEOUT))
