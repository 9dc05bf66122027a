"""Delivery, through Apprise or to a command. A channel's address often holds a token, so it is never shown."""

import hashlib
import json
import logging
import re
import subprocess
from pathlib import Path

from auditor.alerts.composing import Message
from auditor.errors import WorkspaceError
from auditor.settings import SETTINGS_FILE, Channel, expand
from auditor.workspace import Workspace

TIMEOUT = 60


class Sender:
    def __init__(self, channel: Channel, place: int, folder: Path) -> None:
        self.channel, self._place, self._folder = channel, f"alerts[{place}]", folder
        self.key = hashlib.sha256(repr((channel.url, channel.command)).encode()).hexdigest()[:16]
        scheme = re.match(r"[a-z0-9]{1,20}(?=://)", channel.url or "command://")
        self.name = f"{self._place} ({scheme[0]})" if scheme else self._place
        self.problem: WorkspaceError | None = None
        try:
            self._command = [expand(part, f"{self._place}.command") for part in channel.command]
            if channel.url:
                self._connect(expand(channel.url, f"{self._place}.url"))
        except WorkspaceError as problem:
            self.problem = problem

    def _connect(self, url: str) -> None:
        import apprise

        logging.getLogger("apprise").propagate = False  # its messages quote URLs
        self._service = apprise.Apprise()
        if not self._service.add(url):
            remedy = "not an Apprise URL. For a webhook, write json://host/path or jsons://host/path."
            raise WorkspaceError(f"{SETTINGS_FILE}: {self._place}.url: {remedy}")

    def send(self, message: Message) -> str | None:
        """Gives why it did not arrive, if it did not."""
        if self.problem:
            return "its setting is faulty"
        if self._command:
            return self._run(json.dumps(message.data).encode() + b"\n")
        sent = self._service.notify(message.body, message.title, message.tone, body_format="text", timeout=TIMEOUT)
        return None if sent else "it could not be reached, or refused the message"

    def _run(self, data: bytes) -> str | None:
        quiet = subprocess.DEVNULL
        try:
            done = subprocess.run(
                self._command, input=data, stdout=quiet, stderr=quiet, cwd=self._folder, timeout=TIMEOUT, check=False
            )
        except subprocess.TimeoutExpired:
            return f"it did not end within {TIMEOUT} seconds"
        except (OSError, ValueError) as problem:
            return f"it could not be started: {getattr(problem, 'strerror', 'an argument holds a NUL')}"
        return f"it exited with status {done.returncode}" if done.returncode else None


def senders(workspace: Workspace) -> list[Sender]:
    return [Sender(channel, place, workspace.root) for place, channel in enumerate(workspace.settings.alerts, 1)]
